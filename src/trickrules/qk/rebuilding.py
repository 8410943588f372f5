"""A game of QK from a record that leaves cards unknown."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from attrs import evolve

from trickrules.core.errors import RulesError
from trickrules.core.history import OutOfTurn
from trickrules.core.i18n import say
from trickrules.qk import engine, starts
from trickrules.qk.actions import Action
from trickrules.qk.card_tracker import CardTracker
from trickrules.qk.cards import Row, missing_from, read_row, without, write_row
from trickrules.qk.events import Dealt, Drew, Event, Seen
from trickrules.qk.laws.ruling import Finding
from trickrules.qk.public_state import PublicState
from trickrules.qk.state import State

if TYPE_CHECKING:
    from trickrules.qk.rules import Rules


def read_seen(text: str) -> Seen:
    """Read cards, with `?` for an unknown one."""
    # Read twice with other cards in its place, so that every way of writing a row still works.
    aces, kings = (read_row(text.replace("?", card).replace("？", card)) for card in "AK")
    return tuple(card if card is other else None for card, other in zip(aces, kings, strict=True))


class Rebuilder:
    """Plays a game by what everyone knows, while a tracker keeps track of the face-down cards."""

    def __init__(
        self, rules: Rules, hands: Sequence[Seen], deck: Seen = (), first: int = 0
    ) -> None:
        sizes = tuple(map(len, hands))
        starts.check_sizes(rules, sizes)
        if sum(sizes) + len(deck) > len(rules.pack):
            raise RulesError(
                say("qk.error.too_many", count=sum(sizes) + len(deck), most=len(rules.pack))
            )
        self.public = PublicState.opening(rules, sizes, first)
        self.actions: list[Action | OutOfTurn] = []
        self.has_unknowns = not all(map(all, (*hands, deck)))
        self._tracker = CardTracker(self.public, Random(0), deck)
        for seat, hand in enumerate(hands):
            self._tracker.follow(Dealt(seat, hand))

    def act(
        self, seat: int | None, action: Action, drawn: Seen | None = None
    ) -> tuple[Finding, list[Event]]:
        """Make a move. `drawn` is what the record says it drew, in any order."""
        public = self.public
        self.public, finding, news = engine.step(
            public, self._tracker.hand(public.actor), action, seat
        )
        self.actions.append(action if seat is None else OutOfTurn(seat, action))
        for event in news:
            if isinstance(event, Drew):
                event = evolve(event, cards=_as_recorded(event.cards, drawn))
                self.has_unknowns |= not all(event.cards)
            self._tracker.follow(event)
        return finding, news

    def hand(self, seat: int) -> Row | None:
        """Return a seat's hand, if all of it is known."""
        return self._tracker.hand(seat)

    def show(self, seat: int, cards: Row) -> None:
        """Take the record's word that a seat holds these cards now."""
        self._tracker.show(seat, cards)

    def state(self) -> State:
        """Return the game so far, from a deal that fits every move."""
        return State.replay(self.public.rules, self._tracker.deal(sort_rest=True), self.actions)


def _as_recorded(public: Seen, written: Seen | None) -> Seen:
    """Name the face-down cards of a draw. Those that had gone under the deck must match."""
    if written is None:
        return public
    if len(written) != len(public):
        raise RulesError(say("qk.error.drawn", written=len(written), due=len(public)))
    under, named = tuple(filter(None, public)), tuple(filter(None, written))
    if len(missing_from(named, under)) > len(written) - len(named):
        raise RulesError(
            say("qk.error.deck_gives", cards=write_row(under), written=write_row(named))
        )
    fresh = iter(without(named[::-1], under)[::-1])  # written in deck order, they come last
    return tuple(card or next(fresh, None) for card in public)
