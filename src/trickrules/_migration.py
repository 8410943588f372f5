"""Opening the pickles of 0.1.0 and 0.2.0, which name internal modules, classes and fields.

Later pickles name only public paths (see `core.pickling`), so nothing is ever added here.
"""

import functools
import importlib
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from trickrules import napoleon, qk
from trickrules.core.draft import Draft
from trickrules.core.i18n import Message
from trickrules.match.match import Match
from trickrules.match.standings import MatchView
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
    "trickrules.analysis": "results",
    "trickrules.bots": """napoleon.expert napoleon.monte_carlo""",
}


class _Fields(tuple[Any, ...]):
    """Stands in for a tuple class of which only the items matter."""

    def __new__(cls, *items: Any) -> "_Fields":
        return super().__new__(cls, items)


_INTERNAL: dict[str, type] = {
    it.__name__: it for it in (Discarding, Exchanges, FaceDown, Gaps, Message, Showing, TrumpCard)
}
_INTERNAL |= dict.fromkeys(["Actions", "Entry", "Tally", "Terms"], _Fields)


def install() -> None:
    for package, modules in _GONE.items():
        for name in modules.split():
            module = sys.modules[f"{package}.{name}"] = ModuleType(f"{package}.{name}")
            vars(module)["__getattr__"] = functools.partial(_find_class, package)
    for kind in (napoleon.State, napoleon.View, qk.State, qk.View):
        kind._retold = kind.replay  # type: ignore[union-attr]  # noqa: SLF001
    for draft in Draft.__subclasses__():
        _convert_fields(draft, lambda old: (old["view"], old["tapped"]))
    _convert_fields(Match, _match)
    _convert_fields(MatchView, _match_view)


def _find_class(package: str, name: str) -> Any:
    if name.startswith("__"):  # tools that inspect every module ask for these
        raise AttributeError(name)
    return _INTERNAL.get(name) or getattr(importlib.import_module(package), name)


def _convert_fields(kind: Any, convert: Callable[[dict[str, Any]], object]) -> None:
    """Teach a class to open old pickles, which hold a dict of fields in place of a tuple."""
    restore = kind.__setstate__
    kind.__setstate__ = lambda self, it: restore(self, convert(it) if isinstance(it, dict) else it)


def _terms(old: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    rules, *terms = old["_tally"][0]
    names = ("deals", "first_to", "target", "opener", "first", "names")
    return rules, dict(zip(names, terms, strict=True))


def _match(old: dict[str, Any]) -> object:
    history = [dict(deal[0]) if isinstance(deal, _Fields) else deal for deal in old["_history"]]
    return *_terms(old), history


def _match_view(old: dict[str, Any]) -> object:
    return *_terms(old), old["_tally"][1], old["seat"], old["deal"], old["action_count"]
