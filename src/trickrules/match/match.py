"""A whole match, secrets included."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self, Unpack, cast

from attrs import frozen

from trickrules.catalog import AnyRules
from trickrules.core.dealing import Seed
from trickrules.core.errors import RulesError
from trickrules.core.game import GameRules, GameState, optional_seat
from trickrules.core.messages import say
from trickrules.core.text import quoted
from trickrules.match.entering import Entry, Facts, entered
from trickrules.match.tally import Tally
from trickrules.match.terms import MOST_DEALS, Terms
from trickrules.match.view import MatchView, Standings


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

    _tally: Tally
    _history: tuple[GameState | Entry, ...]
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
        latest = self._history[-1] if self._history else None
        return None if isinstance(latest, Entry) else latest

    @property
    def states(self) -> tuple[GameState | None, ...]:
        """Every deal, oldest first, with `None` for each that was entered by its result."""
        return tuple(None if isinstance(deal, Entry) else deal for deal in self._history)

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
        elif start._deal.first != first:
            raise RulesError(say("match.error.other_opener", seat=first, given=start._deal.first))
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
        return self._with(entered(self._tally.terms.rules, self._next_opener(), facts))

    def undo(self) -> Self:
        """The match before its last step: an action, a `next_deal` or an `enter`."""
        if not self._history:
            raise RulesError(say("match.error.no_undo"))
        tally, state = self._tally, self.state
        if not self._is_under_way:
            tally = Tally.of(tally.terms, tally.results[:-1])
        before = self._made(
            tally, self._history[:-1], self._steps - 1 - (state.action_count if state else 0)
        )
        if state is None or not state.action_count:
            return before
        return before._with(state.at(-1), steps=state.action_count)

    def view(self, seat: int | None) -> MatchView:
        """What a seat knows. `None` is a spectator."""
        seat, state = optional_seat(seat, self.rules.players), self.state
        return MatchView(self._tally, seat, state.view(seat) if state else None, self._steps)

    @property
    def _is_under_way(self) -> bool:
        return len(self._history) > len(self.results)

    def _next_opener(self) -> int:
        if self.next_first is None:
            raise RulesError(say("match.error.over" if self.is_over else "match.error.under_way"))
        if len(self._history) == MOST_DEALS:
            raise RulesError(say("match.error.too_long", most=f"{MOST_DEALS:,}"))
        return self.next_first

    def _with(self, deal: GameState | Entry, *, steps: int = 1, replacing: bool = False) -> Self:
        result, kept = deal.result, len(self._history) - replacing
        return self._made(
            self._tally if result is None else self._tally.after(result),
            (*self._history[:kept], deal),
            self._steps + steps,
        )

    @classmethod
    def _made(cls, tally: Tally, history: tuple[GameState | Entry, ...], steps: int) -> Self:
        match = object.__new__(cls)
        match.__attrs_init__(tally, history, steps)
        return match

    def __repr__(self) -> str:
        return f"<Match of {self._progress()}>"
