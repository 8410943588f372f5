"""The public functions for JSON. Each imports cattrs when called, to keep importing light."""

from collections.abc import Iterable
from types import UnionType
from typing import Any, TypeVar, overload

from trickrules.core.errors import RecordError
from trickrules.core.game import GameView
from trickrules.core.messages import Names
from trickrules.core.own_rule import OwnRule
from trickrules.core.text import quoted
from trickrules.match.view import MatchView

T = TypeVar("T")


def dumps(
    thing: object, *, lang: str | None = None, names: Names = None, since: int | None = None
) -> str:
    """Rules, a state, a match, a view, a draft, an action, an event or a decision, as JSON.

    A state or a match holds every secret, so send a player only his view.

    Args:
        thing: What to store or send.
        lang: Adds an `explanation` in this language to each event, ruling, trick and result,
            and a label to each legal action, tap, phase and role.
        names: The players' names, for those explanations.
        since: Makes a view an update, for a client that has the view at this `action_count`:
            it leaves out the rules, and the events, tricks and results until then.
    """
    from trickrules.records import json_writing

    return json_writing.dumps(thing, lang=lang, names=names, since=since)


@overload
def loads(
    text: str | bytes,
    *,
    extensions: Iterable[OwnRule] = (),
    expect: type[T],
    onto: GameView | MatchView | None = None,
) -> T: ...
@overload
def loads(
    text: str | bytes,
    *,
    extensions: Iterable[OwnRule] = (),
    expect: UnionType | None = None,
    onto: GameView | MatchView | None = None,
) -> Any: ...
def loads(
    text: str | bytes,
    *,
    extensions: Iterable[OwnRule] = (),
    expect: type | UnionType | None = None,
    onto: GameView | MatchView | None = None,
) -> Any:
    """What `dumps` stored. Safe on text from strangers: any fault is a `RecordError`.

    Args:
        text: The JSON.
        extensions: Your own powers, scorings and prime filters, which are stored only by name.
        expect: A class such as `qk.View`, or a union such as `qk.Action`. Anything else is refused.
        onto: The view that an update continues, or that a draft was made from.
    """
    from trickrules.records import json_reading

    if not isinstance(expect, type | UnionType | None):
        raise RecordError(f"expect must be a class, such as qk.View, not {quoted(expect)}.")
    return json_reading.loads(text, extensions=extensions, expect=expect, onto=onto)


def json_schema(name: str | None = None, *, lang: str = "en") -> dict[str, Any]:
    """JSON Schema (draft 7) for all that `dumps` writes.

    Args:
        name: Narrows it to one `type` such as `qk.view`, to a game such as `qk`, or to
            `house-rules` for such a file.
        lang: The language in which the options are described.
    """
    from trickrules.records import json_schema

    return json_schema.json_schema(name, lang)
