"""A whole `Match`, secrets included, and the `MatchView` that one seat has of it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self, Unpack, cast

from attrs import frozen

from trickrules.catalog import AnyRules
from trickrules.core.checks import optional_seat
from trickrules.core.dealing import Seed
from trickrules.core.errors import RulesError
from trickrules.core.game import GameResult, GameRules, GameState, GameView
from trickrules.core.i18n import Names, Translator, say
from trickrules.core.pickling import become
from trickrules.core.text import quoted
from trickrules.match import sheet
from trickrules.match.entries import Entry, Facts, entered
from trickrules.match.score import MOST_DEALS, TERMS, Tally, Terms

# What everyone knows of a match, and what one seat knows besides.


class Standings:
    """What a match and a view of it both show."""

    __slots__ = ()
    tally: Tally

    @property
    def rules(self) -> GameRules:
        """The rules of every deal."""
        return self.tally.terms.rules

    @property
    def deals(self) -> int | None:
        """The number of deals that ends the match, if one does."""
        return self.tally.terms.deals

    @property
    def first_to(self) -> int | None:
        """The number of wins that ends the match, if one does."""
        return self.tally.terms.first_to

    @property
    def target(self) -> int | None:
        """The total that ends the match, if one does."""
        return self.tally.terms.target

    @property
    def opener(self) -> str:
        """How the seat that opens each deal is chosen."""
        return self.tally.terms.opener

    @property
    def first(self) -> int:
        """The seat that opens the first deal."""
        return self.tally.terms.first

    @property
    def names(self) -> tuple[str, ...] | None:
        """A name for each seat, if any were given."""
        return self.tally.terms.names

    @property
    def results(self) -> tuple[GameResult, ...]:
        """The result of each finished deal, oldest first. A void one has no `winners`."""
        return self.tally.results

    @property
    def deals_played(self) -> int:
        """How many deals are finished, without the void ones."""
        return self.tally.deals_played

    @property
    def totals(self) -> tuple[int | float, ...]:
        """Each seat's scores, added up."""
        return self.tally.totals

    @property
    def wins(self) -> tuple[int, ...]:
        """How many deals each seat has won."""
        return self.tally.wins

    @property
    def is_over(self) -> bool:
        """Whether a limit has been reached. A match without one never ends."""
        return self.tally.is_over

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seats with the highest total, or the most wins in a match that is played for wins.

        With both `first_to` and `target`, wins decide only once `first_to` is reached.
        """
        return self.tally.leaders

    @property
    def winners(self) -> tuple[int, ...]:
        """The `leaders` once the match is over, and nobody until then. Several seats are a tie."""
        return self.leaders if self.is_over else ()

    @property
    def next_first(self) -> int | None:
        """The seat to open the next deal. `None` while one is under way, and after the last."""
        return None if self.is_over or self.is_under_way else self.tally.next_first

    def score_sheet(self, lang: str = "en", *, names: Names = None) -> str:
        """A line for each finished deal, the totals, and who has won, for a fixed-width font."""
        return sheet.score_sheet(self.tally, Translator(lang, names or self.names))

    @property
    def is_under_way(self) -> bool:
        raise NotImplementedError

    def _terms(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in TERMS}

    def _progress(self) -> str:
        return f"{self.rules.game} after {self.deals_played} deals, totals {self.totals}"


@frozen(repr=False)
class MatchView(Standings):
    """What one seat knows of a match: the score, and its view of the latest deal.

    Get one from `Match.view`. It has no seed, and no card of an earlier deal.

    Attributes:
        seat: Whose view this is. `None` is a spectator.
        deal: The seat's view of `Match.state`, or `None` where that is.
        action_count: As `Match.action_count`.
    """

    tally: Tally
    seat: int | None
    deal: GameView | None
    action_count: int

    @property
    def is_possible(self) -> bool:
        # Whether the deal fits the score, as it may not in a stranger's view.
        deal: Any = self.deal
        if deal is None:
            return bool(self.results) or not self.action_count
        before = Tally.of(self.tally.terms, self.results[:-1]) if deal.is_over else self.tally
        last = [(it.winners, it.scores) for it in (deal.result, *self.results[-1:]) if it]
        return (
            (deal.rules, deal.seat, deal.first) == (self.rules, self.seat, before.next_first)
            and not before.is_over
            and (not deal.is_over or last[:1] == last[1:])
        )

    @property
    def is_under_way(self) -> bool:
        return self.deal is not None and not self.deal.is_over

    def __getstate__(self) -> tuple[Any, ...]:
        return self.rules, self._terms(), self.results, self.seat, self.deal, self.action_count

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        rules, terms, results, *rest = stored
        become(self, MatchView(Tally.of(Match(rules, **terms).tally.terms, results), *rest))

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<MatchView of {who}: {self._progress()}>"


# A whole match, secrets included.


@frozen(init=False, repr=False)
class Match(Standings):
    """Several deals under one set of rules. Like a state, it is immutable and holds every secret.

    It ends at the first of its limits to be reached. A void deal counts towards none, and the
    same seat opens again.

    Args:
        rules: The rules of every deal.
        deals: End after this many deals.
        first_to: End when a seat has won this many.
        target: End when a seat's total is at least this.
        opener: Who opens each later deal: the seat to the `left` of the last opener, or the
            `same` one; in QK the `winner`, or the `loser` in last place; in Napoleon the last
            `napoleon`, or his `adjutant` (himself, if he was alone).
        first: Who opens the first deal.
        names: A name for each seat. They are stored with the match, and shown in its views.
    """

    tally: Tally
    history: tuple[GameState | Entry, ...]
    _steps: int

    def __init__(
        self,
        rules: GameRules,
        *,
        deals: int | None = None,
        first_to: int | None = None,
        target: int | None = None,
        opener: str = "left",
        first: int = 0,
        names: Sequence[str] | None = None,
    ) -> None:
        given = cast("tuple[str, ...] | None", names)
        terms = Terms(cast("AnyRules", rules), deals, first_to, target, opener, first, given)
        self.__attrs_init__(Tally.of(terms.checked()), (), 0)

    @property
    def state(self) -> GameState | None:
        """The latest deal, even once it is over. `None` before the first, and after `enter`."""
        latest = self.history[-1] if self.history else None
        return None if isinstance(latest, Entry) else latest

    @property
    def states(self) -> tuple[GameState | None, ...]:
        """Every deal, oldest first, with `None` for each that was entered by its result."""
        return tuple(None if isinstance(deal, Entry) else deal for deal in self.history)

    @property
    def action_count(self) -> int:
        """How many steps the match has had: each action, `next_deal` and `enter` is one."""
        return self._steps

    def next_deal(self, seed: Seed = None, *, start: GameState | None = None) -> Self:
        """The match with its next deal begun.

        Args:
            seed: As for `Rules.deal`. Leave it out in a real game.
            start: A given deal instead, under the same rules and opened by `next_first`.
                It may have been played, in part or to its end.
        """
        first = self._next_opener()
        if start is None:
            start = self.rules.deal(seed, first=first)
        elif seed is not None or not isinstance(start, GameState):
            raise RulesError(f"start must be a state, and given without a seed: {quoted(start)}.")
        elif start.rules != self.rules:
            raise RulesError(say("match.error.other_rules"))
        elif start.dealt.first != first:
            raise RulesError(say("match.error.other_opener", seat=first, given=start.dealt.first))
        return self._with(start, steps=1 + start.action_count)

    def apply(self, action: Any, *, seat: int | None = None) -> Self:
        """The match after an action in its latest deal, as `State.apply` takes it."""
        if (state := self.state) is None:
            raise RulesError(say("match.error.over" if self.is_over else "match.error.no_deal"))
        return self._with(state.apply(action, seat=seat), replacing=True)

    def enter(self, **facts: Unpack[Facts]) -> Self:
        """The match with one more deal, of which only the result is known.

        In QK, give `places`: the seats from first to last. The last may be left out.

        In Napoleon, give the seats of `napoleon` and the `adjutant` (or `alone=True`), the `bid`
        and the `points`, or whatever else `Rules.settle` takes; or just `void=True`.
        """
        return self._with(entered(self.tally.terms.rules, self._next_opener(), facts))

    def undo(self) -> Self:
        """The match before its last step: an action, a `next_deal` or an `enter`."""
        if not self.history:
            raise RulesError(say("match.error.no_undo"))
        tally, state = self.tally, self.state
        if not self.is_under_way:
            tally = Tally.of(tally.terms, tally.results[:-1])
        before = self._made(
            tally, self.history[:-1], self._steps - 1 - (state.action_count if state else 0)
        )
        if state is None or not state.action_count:
            return before
        return before.next_deal(start=state.at(-1))

    def view(self, seat: int | None) -> MatchView:
        """What a seat knows. `None` is a spectator."""
        seat, state = optional_seat(seat, self.rules.players), self.state
        return MatchView(self.tally, seat, state.view(seat) if state else None, self._steps)

    @property
    def is_under_way(self) -> bool:
        return len(self.history) > len(self.results)

    def _next_opener(self) -> int:
        if self.next_first is None:
            raise RulesError(say("match.error.over" if self.is_over else "match.error.under_way"))
        if len(self.history) == MOST_DEALS:
            raise RulesError(say("match.error.too_long", most=f"{MOST_DEALS:,}"))
        return self.next_first

    def _with(self, deal: GameState | Entry, *, steps: int = 1, replacing: bool = False) -> Self:
        result, kept = deal.result, len(self.history) - replacing
        return self._made(
            self.tally if result is None else self.tally.after(result),
            (*self.history[:kept], deal),
            self._steps + steps,
        )

    @classmethod
    def _made(cls, tally: Tally, history: tuple[GameState | Entry, ...], steps: int) -> Self:
        match = object.__new__(cls)
        match.__attrs_init__(tally, history, steps)
        return match

    def __getstate__(self) -> tuple[Any, ...]:
        history = [dict(it.facts) if isinstance(it, Entry) else it for it in self.history]
        return self.rules, self._terms(), history

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        rules, terms, history = stored
        match = Match(rules, **terms)
        for deal in history:
            match = (
                match.next_deal(start=deal) if isinstance(deal, GameState) else match.enter(**deal)
            )
        become(self, match)

    def __repr__(self) -> str:
        return f"<Match of {self._progress()}>"
