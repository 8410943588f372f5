"""The public functions for JSON. Each imports cattrs when called, to keep importing light."""

from collections.abc import Iterable
from types import UnionType
from typing import Any, TypeVar, overload

from trickrules.core.errors import RecordError
from trickrules.core.messages import Names
from trickrules.core.own_rule import OwnRule
from trickrules.core.text import quoted

T = TypeVar("T")


def dumps(thing: object, *, lang: str | None = None, names: Names = None) -> str:
    """Rules, a state, a view, an action, an event, a ruling, a trick or a result, as JSON.

    A state holds every secret, so send a player only his view.

    Args:
        thing: What to store or send.
        lang: Adds an `explanation` in this language to each event, ruling, trick and result.
        names: The players' names, for those explanations.
    """
    from trickrules.records import json_writing

    return json_writing.dumps(thing, lang=lang, names=names)


@overload
def loads(text: str | bytes, *, extensions: Iterable[OwnRule] = (), expect: type[T]) -> T: ...
@overload
def loads(
    text: str | bytes, *, extensions: Iterable[OwnRule] = (), expect: UnionType | None = None
) -> Any: ...
def loads(
    text: str | bytes, *, extensions: Iterable[OwnRule] = (), expect: type | UnionType | None = None
) -> Any:
    """What `dumps` stored. Safe on text from strangers: any fault is a `RecordError`.

    Args:
        text: The JSON.
        extensions: Your own powers, scorings and prime filters, which are stored only by name.
        expect: A class such as `qk.View`, or a union such as `qk.Action`. Anything else is refused.
    """
    from trickrules.records import json_reading

    if not isinstance(expect, type | UnionType | None):
        raise RecordError(f"expect must be a class, such as qk.View, not {quoted(expect)}.")
    return json_reading.loads(text, extensions=extensions, expect=expect)
