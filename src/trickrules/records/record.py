"""A game as people keep it, and walking through it move by move."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import frozen

from trickrules.core.game import GameState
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

    state: Any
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
        seen = (action, state.judge(action)) if seat in (None, actor) else (None, None)
        state = state.apply(action)
        yield Step(number, state, tuple(next(chapters)), actor, *seen)
