"""The score of a match, and whether it has ended. It holds no secret."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from trickrules import qk
from trickrules.core.errors import RulesError
from trickrules.core.game import GameResult
from trickrules.core.messages import say
from trickrules.match.terms import Terms, is_void


class Tally(NamedTuple):
    terms: Terms
    results: tuple[GameResult, ...]
    deals_played: int
    totals: tuple[int | float, ...]
    wins: tuple[int, ...]
    next_first: int

    @classmethod
    def of(cls, terms: Terms, results: Iterable[GameResult] = ()) -> Self:
        nothing = (0,) * terms.rules.players
        tally = cls(terms, (), 0, nothing, nothing, terms.first)
        for result in results:
            tally = tally.after(result)
        return tally

    def after(self, result: GameResult) -> Self:
        # Rounded, so that fractions from a user's own scoring can tie and reach a target.
        totals = (round(sum(pair), 9) for pair in zip(self.totals, result.scores, strict=True))
        return self._replace(
            results=(*self.results, result),
            deals_played=self.deals_played + (not is_void(result)),
            totals=tuple(totals),
            wins=tuple(wins + (seat in result.winners) for seat, wins in enumerate(self.wins)),
            next_first=self.terms.opener_after(self.next_first, result),
        )

    def after_a_strangers(self, result: Any) -> Self:
        """`after`, for a result that comes without its deal."""
        if self.is_over:
            raise RulesError(say("match.error.over"))
        seats = range(self.terms.rules.players)
        if isinstance(result, qk.Result):
            fits = sorted(result.places) == [*seats] and result.winners == result.places[:1]
        elif is_void(result):
            fits = not any(result.scores)
        else:
            side = {result.napoleon, result.adjutant}
            winners = tuple(seat for seat in seats if (seat in side) == result.won)
            fits = result.napoleon in seats and side <= {*seats, None} and result.winners == winners
        if not fits or len(result.scores) != len(seats) or max(map(abs, result.scores)) > 1e300:
            raise RulesError(say("match.error.result"))
        return self.after(result)

    @property
    def is_over(self) -> bool:
        return self._has_wins or self._has_target or self.deals_played == self.terms.deals

    @property
    def leaders(self) -> tuple[int, ...]:
        terms = self.terms
        by_wins = self._has_wins or (terms.first_to is not None and terms.target is None)
        scores = self.wins if by_wins else self.totals
        best = max(scores)
        return tuple(seat for seat, score in enumerate(scores) if score == best)

    @property
    def _has_wins(self) -> bool:
        return max(self.wins) == self.terms.first_to

    @property
    def _has_target(self) -> bool:
        return self.terms.target is not None and max(self.totals) >= self.terms.target
