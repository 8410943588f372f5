"""What `advise` and `review` give, in either game."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any, TypeAlias

from attrs import field, frozen

from trickrules.core.i18n import Explainable, Message, say

Progress: TypeAlias = Callable[[int, int], object]
"""A function that is given how many moves have been looked at, and out of how many."""


@frozen(kw_only=True)
class Advice(Explainable):
    """One action that a seat could take. `explain` gives the reason.

    Attributes:
        action: The action.
        estimate: From 0 to 1, and higher is better. It is the chance that the seat's side wins in
            Napoleon, and the chance that the plan goes through in QK.
        points: In Napoleon, the mean of the points that Napoleon's side ends with.
        plan: In QK, the plays that empty the hand, starting with `action`.
    """

    action: Any
    estimate: float
    points: float | None = None
    plan: tuple[Any, ...] = ()
    why: tuple[Message, ...] = field(repr=False)

    def sentences(self) -> Iterable[Message]:
        return self.why


@frozen(kw_only=True)
class TurningPoint(Explainable):
    """A move that gave away a forced win, as seen with all cards open.

    Attributes:
        index: How many actions came before it, so that `state.at(index)` is where it was made.
        seat: Who made it.
        action: The move.
        better: Moves that would have kept the win.
        line: In QK, the win that was given up: both players' actions to the end, against one
            defence.
    """

    index: int
    seat: int
    action: Any
    better: tuple[Any, ...]
    line: tuple[Any, ...] = ()
    why: tuple[Message, ...] = field(repr=False)

    def sentences(self) -> Iterable[Message]:
        return self.why


@frozen(kw_only=True)
class Review(Explainable):
    """The moves that changed a game's result. `explain` says what was searched, and how.

    Attributes:
        turning_points: The moves, in order.
        unknown: The `index` of each move that could not be judged within the limit.
    """

    turning_points: tuple[TurningPoint, ...]
    unknown: tuple[int, ...] = ()
    why: tuple[Message, ...] = field(default=(), repr=False)

    def sentences(self) -> Iterable[Message]:
        yield from self.why
        if self.unknown:
            yield say("analysis.review.unknown", count=len(self.unknown), moves=_runs(self.unknown))
        yield say("analysis.review.hindsight")


def _runs(indexes: Iterable[int]) -> str:
    """Number moves from 1, and write consecutive ones as a range: `3, 7-12`."""
    runs = groupby(enumerate(indexes), key=lambda pair: pair[1] - pair[0])
    numbers = ([index + 1 for _, index in run] for _, run in runs)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in numbers)
