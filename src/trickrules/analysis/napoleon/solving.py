"""`solve` and `can_make`."""

from __future__ import annotations

import functools
from collections.abc import Iterable

from attrs import field, frozen

from trickrules.analysis.napoleon.searching import Search
from trickrules.core.errors import NotationError, RulesError
from trickrules.core.messages import Explainable, Message, say
from trickrules.core.text import quoted, whole
from trickrules.napoleon import Phase, Play, State
from trickrules.napoleon.book import scoring


@frozen(kw_only=True)
class Solution(Explainable):
    """How a deal of Napoleon ends, if all hands are open and nobody errs.

    Attributes:
        points: The most that Napoleon's side can be sure of, as `Result.points` counts them.
        made: Whether it can force a win. Where taking every point loses, this is another question
            than `points >= contract`, and may need other play than `line`.
        line: Plays to the end, with which each side takes as many points as it can.
    """

    points: int
    made: bool
    line: tuple[Play, ...]
    _state: State = field(repr=False)
    _limit: int | None = field(repr=False, eq=False)

    @property
    def values(self) -> dict[Play, int]:
        """`points` after each legal play, best first for the seat to act.

        It is worked out when first asked for, by a search with the same `limit`.
        """
        return dict(self._values)

    @functools.cached_property
    def _values(self) -> list[tuple[Play, int]]:
        if self._state.is_over:
            return []
        search = Search(self._state, self._limit)
        search.guess = self.points
        values = [(play, search.points([play])) for play in search.plays]
        return sorted(values, key=lambda pair: pair[1], reverse=search.is_his_turn)

    def _messages(self) -> Iterable[Message]:
        case = "made" if self.made else "beaten"
        yield say(f"analysis.solved.{case}", points=self.points, contract=self._state.contract)
        rules, contract = self._state.rules, self._state.contract or 0
        if contract <= self.points and not scoring.judged(rules, contract, self.points)[0]:
            yield say("analysis.solved.too_many")


def solve(state: State, *, limit: int | None = None) -> Solution:
    """Solve a deal of Napoleon exactly, with all hands open, from any point of the play.

    A whole deal needs the `fast` extra. With it, the first search ever made compiles for some
    seconds, and the result is kept on disk.

    Args:
        state: A deal in the phase `play`, or one that has been played.
        limit: The most nodes to search, before it raises `SearchLimitError`. A node is a card.
    """
    _check("solve", state, limit)
    if result := state.result:
        assert result.points is not None
        return Solution(
            points=result.points, made=bool(result.won), line=(), state=state, limit=limit
        )
    search = Search(state, limit)
    points = search.points()
    made = search.is_made(points)
    line, later = [], state
    while not later.is_over:
        search.go_to(later)
        line.append(search.play_for(points))
        later = later.apply(line[-1])
    return Solution(points=points, made=made, line=tuple(line), state=state, limit=limit)


def can_make(state: State, *, limit: int | None = None) -> bool:
    """Whether Napoleon's side can force a win: `solve(state).made`, at a fraction of the cost."""
    _check("can_make", state, limit)
    return bool(state.result.won) if state.result else Search(state, limit).can_make()


def check_limit(limit: int | None) -> None:
    if limit is not None:
        whole("limit", limit, 1)


def _check(name: str, state: State, limit: int | None) -> None:
    if not isinstance(state, State):
        raise NotationError(
            f"{name} needs a napoleon.State, with every hand in it, not {quoted(state)}. "
            "For a view, use advise; for QK, forced_win."
        )
    check_limit(limit)
    if state.result and state.result.points is None:
        raise RulesError(say("analysis.error.void"))
    if state.phase not in (Phase.PLAY, Phase.OVER):
        raise RulesError(say("analysis.error.too_early"))
