"""Opening the pickles of 0.1.0 and 0.2.0, which name internal modules, classes and fields.

Later pickles name only public paths (see `core.pickling`), so nothing is ever added here.
"""

import functools
import importlib
import sys
from types import ModuleType
from typing import Any

from trickrules.core.i18n import Message
from trickrules.match.entries import Entry
from trickrules.match.score import Tally, Terms
from trickrules.napoleon.engine.choices import Exchanges
from trickrules.napoleon.engine.public_state import Discarding, FaceDown, Showing
from trickrules.napoleon.option_values import TrumpCard
from trickrules.records.record import Gaps

# The modules that are gone, under the package that now exports their public classes.
_GONE = {
    "trickrules": """core.messages core.own_rule disputes.comparing match.entering match.tally
        match.terms match.view records.gaps""",
    "trickrules.napoleon": """auction scoring table trick values view book book.scoring book.sides
        book.tricks engine.exchanges engine.table options.values""",
    "trickrules.qk": """result ruling table view book book.ruling engine.table options.values""",
    "trickrules.bots": """napoleon.expert napoleon.monte_carlo""",
}


class _Fields(tuple[Any, ...]):
    """Stands in for a tuple class of which only the items matter."""

    def __new__(cls, *items: Any) -> "_Fields":
        return super().__new__(cls, items)


_INTERNAL: dict[str, type] = {
    it.__name__: it for it in (Discarding, Exchanges, FaceDown, Gaps, Message, Showing, TrumpCard)
}
_INTERNAL |= dict.fromkeys(["Actions"], _Fields) | {it.__name__: it for it in (Entry, Tally, Terms)}


def install() -> None:
    for package, modules in _GONE.items():
        for name in modules.split():
            module = sys.modules[f"{package}.{name}"] = ModuleType(f"{package}.{name}")
            vars(module)["__getattr__"] = functools.partial(_find_class, package)


def _find_class(package: str, name: str) -> Any:
    if name.startswith("__"):  # tools that inspect every module ask for these
        raise AttributeError(name)
    return _INTERNAL.get(name) or getattr(importlib.import_module(package), name)
