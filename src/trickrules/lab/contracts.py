"""A contract that the bots are given, instead of bidding for one."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from attrs import frozen

from trickrules.bots.napoleon.contracts import discard
from trickrules.core.errors import IllegalActionError
from trickrules.napoleon import Action, Bid, Call, Card, NameTrump, Pass, Phase, State, Suit


@frozen(kw_only=True)
class Contract:
    """What is `None` or empty is left to Napoleon. With no `bid`, nobody became Napoleon.

    Attributes:
        napoleon: His seat.
        bid: His bid.
        trumps: The trump, and then any that he changes to.
        called: The called card.
        auction: How it came about.
    """

    napoleon: int | None
    bid: Bid | None
    trumps: tuple[Suit, ...] = ()
    called: Card | None = None
    auction: tuple[tuple[int, Action], ...] = ()

    @classmethod
    def of(cls, states: Sequence[State]) -> Contract:
        """The contract of a deal, from each of its states up to the first lead."""
        last, bidding = states[-1], sum(state.phase is Phase.AUCTION for state in states)
        return cls(
            napoleon=last.napoleon,
            bid=None if last.napoleon is None else last.bid,
            trumps=tuple(dict.fromkeys(state.trump for state in states if state.trump)),
            called=last.called,
            auction=last.actions[len(states[0].actions) :][:bidding],
        )

    def won(self, start: State) -> State:
        """The state after the auction. Where its course is illegal, the others simply pass.

        Raises:
            IllegalActionError: If these rules do not allow the bid.
        """
        with suppress(IllegalActionError):
            state = start
            for seat, action in self.auction:
                state = state.apply(action, seat=seat)
            is_same = state.napoleon == self.napoleon and (not self.bid or state.bid == self.bid)
            if is_same and state.phase is not Phase.AUCTION:
                return state
        state, due = start, self._bid_under(start)
        while state.phase is Phase.AUCTION:
            if due and state.to_act == self.napoleon:
                state, due = state.apply(due), None
            else:
                state = state.apply(Pass())
        return state

    def is_kept_by(self, state: State) -> bool:
        if self.bid is None or state.bid is None:
            return self.napoleon == state.napoleon
        has_trump = not self.trumps or state.trump == self.trumps[-1]
        return (state.napoleon, state.bid.count) == (self.napoleon, self.bid.count) and has_trump

    def dictated(self, state: State) -> Action | None:
        """Napoleon's next action, if it is part of the contract."""
        if state.phase is Phase.CALL and self.called:
            return Call(self.called)
        if state.phase is Phase.TRUMP and self.trumps:
            return NameTrump(self.trumps[0])
        if state.phase is Phase.EXCHANGE and self.trumps and state.trump != self.trumps[-1]:
            return NameTrump(self.trumps[-1])
        return None

    def held_to(self, before: State, after: Any) -> Any:
        """A Napoleon who would change a given trump discards instead, as the heuristic does."""
        if before.phase is Phase.EXCHANGE and self.trumps and after.trump != before.trump:
            return before.apply(discard(before.view(before.to_act)))
        return after

    def _bid_under(self, state: State) -> Bid | None:
        if self.bid is None or not self.trumps:
            return self.bid
        return Bid(self.bid.count, self.trumps[0] if state.rules.bid_suits else None)
