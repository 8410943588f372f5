"""What everyone knows of a match, and what one seat knows besides."""

from __future__ import annotations

from typing import Any

from attrs import frozen

from trickrules.core.game import GameResult, GameRules, GameView
from trickrules.core.messages import Names
from trickrules.core.voice import Voice
from trickrules.match import sheet
from trickrules.match.tally import Tally


class Standings:
    """What a match and a view of it both show."""

    __slots__ = ()
    _tally: Tally

    @property
    def rules(self) -> GameRules:
        """The rules of every deal."""
        return self._tally.terms.rules

    @property
    def deals(self) -> int | None:
        """The number of deals that ends the match, if one does."""
        return self._tally.terms.deals

    @property
    def first_to(self) -> int | None:
        """The number of wins that ends the match, if one does."""
        return self._tally.terms.first_to

    @property
    def target(self) -> int | None:
        """The total that ends the match, if one does."""
        return self._tally.terms.target

    @property
    def opener(self) -> str:
        """How the seat that opens each deal is chosen."""
        return self._tally.terms.opener

    @property
    def first(self) -> int:
        """The seat that opens the first deal."""
        return self._tally.terms.first

    @property
    def names(self) -> tuple[str, ...] | None:
        """A name for each seat, if any were given."""
        return self._tally.terms.names

    @property
    def results(self) -> tuple[GameResult, ...]:
        """The result of each finished deal, oldest first. A void one has no `winners`."""
        return self._tally.results

    @property
    def deals_played(self) -> int:
        """How many deals are finished, without the void ones."""
        return self._tally.deals_played

    @property
    def totals(self) -> tuple[int | float, ...]:
        """Each seat's scores, added up."""
        return self._tally.totals

    @property
    def wins(self) -> tuple[int, ...]:
        """How many deals each seat has won."""
        return self._tally.wins

    @property
    def is_over(self) -> bool:
        """Whether a limit has been reached. A match without one never ends."""
        return self._tally.is_over

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seats with the highest total, or the most wins in a match that is played for wins.

        With both `first_to` and `target`, wins decide only once `first_to` is reached.
        """
        return self._tally.leaders

    @property
    def winners(self) -> tuple[int, ...]:
        """The `leaders` once the match is over, and nobody until then. Several seats are a tie."""
        return self.leaders if self.is_over else ()

    @property
    def next_first(self) -> int | None:
        """The seat to open the next deal. `None` while one is under way, and after the last."""
        return None if self.is_over or self._is_under_way else self._tally.next_first

    def score_sheet(self, lang: str = "en", *, names: Names = None) -> str:
        """A line for each finished deal, the totals, and who has won, for a fixed-width font."""
        return sheet.score_sheet(self._tally, Voice(lang, names or self.names))

    @property
    def _is_under_way(self) -> bool:
        raise NotImplementedError

    def _progress(self) -> str:
        return f"{self.rules._game} after {self.deals_played} deals, totals {self.totals}"


@frozen(repr=False)
class MatchView(Standings):
    """What one seat knows of a match: the score, and its view of the latest deal.

    Get one from `Match.view`. It has no seed, and no card of an earlier deal.

    Attributes:
        seat: Whose view this is. `None` is a spectator.
        deal: The seat's view of `Match.state`, or `None` where that is.
        action_count: As `Match.action_count`.
    """

    _tally: Tally
    seat: int | None
    deal: GameView | None
    action_count: int

    @property
    def _is_possible(self) -> bool:
        """Whether the deal fits the score, as it may not in a stranger's view."""
        deal: Any = self.deal
        if deal is None:
            return bool(self.results) or not self.action_count
        before = Tally.of(self._tally.terms, self.results[:-1]) if deal.is_over else self._tally
        last = [(it.winners, it.scores) for it in (deal.result, *self.results[-1:]) if it]
        return (
            (deal.rules, deal.seat, deal.first) == (self.rules, self.seat, before.next_first)
            and not before.is_over
            and (not deal.is_over or last[:1] == last[1:])
        )

    @property
    def _is_under_way(self) -> bool:
        return self.deal is not None and not self.deal.is_over

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<MatchView of {who}: {self._progress()}>"
