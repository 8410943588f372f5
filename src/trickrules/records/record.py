"""A game as people keep it, and walking through it move by move."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from attrs import frozen

from trickrules.catalog import AnyRules
from trickrules.core.errors import IllegalActionError, RecordError, RulesError, TrickrulesError
from trickrules.core.game import GameRules, GameState
from trickrules.core.messages import Names, say
from trickrules.core.ruling import Ruling

Comments = tuple[tuple[int, str], ...]


@frozen
class Record:
    """A game that was read from a record.

    Attributes:
        state: The state after the last move.
        names: A name for each seat, or `None` if the record has none.
        comments: `(n, text)` pairs: a title or remark that stands after the first `n` actions.
        filled_in: Whether cards that the record leaves unknown were made up, so as to fit.
            The part of a deck that nobody drew does not count.
    """

    state: GameState
    names: tuple[str, ...] | None = None
    comments: Comments = ()
    filled_in: bool = False


class Step(NamedTuple):
    """The deal (number 0, with no seat or action), or one action and what came of it."""

    number: int
    state: GameState
    events: tuple[Any, ...]
    seat: int | None = None
    action: Any = None
    ruling: Ruling | None = None


def steps(last: GameState, seat: int | None = None) -> Iterator[Step]:
    """A game step by step: all of it, or as one seat saw it.

    A ruling can speak of the hand of whoever acts, so a seat is given only its own actions and
    rulings. `state` is always the whole state: show a seat only its view.
    """
    chapters = iter((last if seat is None else last.view(seat))._chapters())
    state = last.at(0)
    yield Step(0, state, tuple(next(chapters)))
    for number, (actor, action) in enumerate(last.actions, start=1):
        seen = (action, state.judge(action, seat=actor)) if seat in (None, actor) else (None, None)
        state = state.apply(action, seat=actor)
        yield Step(number, state, tuple(next(chapters)), actor, *seen)


def comments_by_step(comments: Comments, seat: int | None = None) -> defaultdict[int, list[str]]:
    """A seat is given none, for whoever wrote them may have seen every hand."""
    grouped: defaultdict[int, list[str]] = defaultdict(list)
    for number, text in comments if seat is None else ():
        grouped[number].append(text)
    return grouped


@contextmanager
def located(
    *, line: int | None = None, path: str | None = None, names: Names = None, in_play: bool = False
) -> Iterator[None]:
    """Turn any refusal into a `RecordError` at this place.

    `in_play` says that the text has been read, so that a fault is a game that cannot have happened.
    """
    try:
        yield
    except IllegalActionError as error:
        ruling = error.ruling
        raise RecordError(
            ruling._message(), line=line, path=path, ruling=ruling, names=names
        ) from None
    except RecordError as error:
        if error.line is None and error.path is None:
            error.line, error.path = line, path
        raise
    except TrickrulesError as error:
        breaks_rules = in_play and isinstance(error, RulesError)
        raise RecordError(
            error._message(), line=line, path=path, breaks_rules=breaks_rules
        ) from None


def later_shuffles(data: dict[str, Any], rules: GameRules) -> dict[str, Any]:
    """What a stored game says of the shuffles after its deal, as `start` takes it."""
    given = {name: data[name] for name in ("shuffles", "key") if name in data}
    if given and rules._game != "qk":
        raise RecordError(say("records.json.extra", key=repr(min(given))))
    return given


class RulesChoice(NamedTuple):
    """How a caller overrules a record: with whole rules, or with changes to the record's own."""

    rules: AnyRules | None = None
    change: Callable[[AnyRules], AnyRules] | None = None

    def applied(self, own: Callable[[], AnyRules]) -> AnyRules:
        rules = self.rules or own()
        return self.change(rules) if self.change else rules
