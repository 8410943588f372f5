"""What a state and a view both show: the things that lie open on the table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from trickrules.core.game import checked_rng, no_action
from trickrules.core.history import Log, unwind
from trickrules.napoleon import exchange, story, tally, turn
from trickrules.napoleon.actions import PLAY_OF_BIT, Action, Bid
from trickrules.napoleon.cards import Card, Suit, cards_in
from trickrules.napoleon.events import Event
from trickrules.napoleon.scoring import Result
from trickrules.napoleon.table import EXCHANGE, OVER, Move, Phase, Table
from trickrules.napoleon.trick import Trick

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules


class Tabletop:
    __slots__ = ("_acting_hand", "_bare_plays", "_log", "_table")

    _table: Table
    _log: Log[Move]
    _acting_hand: int | None  # of the seat to act, as `turn` takes it, if it can be seen from here
    _bare_plays: int

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._table.rules

    @property
    def phase(self) -> Phase:
        """`auction`, `trump`, `call`, `exchange`, `play` or `over`."""
        return self._table.phase

    @property
    def first(self) -> int:
        """The seat that bid first."""
        return self._table.auction.first

    @property
    def to_act(self) -> int | None:
        """The seat that must act, or `None` once the deal is over."""
        return self._table.to_act

    @property
    def is_over(self) -> bool:
        """Whether the deal has ended."""
        return self._table.phase is OVER

    @property
    def result(self) -> Result | None:
        """How the deal ended, or `None` until it has."""
        return tally.result(self._table)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds. In the exchange, Napoleon holds the blind too."""
        return tally.hand_sizes(self._table)

    @property
    def bid(self) -> Bid | None:
        """The highest bid so far."""
        return self._table.auction.bid

    @property
    def bidder(self) -> int | None:
        """The seat that made the highest bid so far."""
        return self._table.auction.bidder

    @property
    def napoleon(self) -> int | None:
        """Napoleon's seat, once the auction is won."""
        return self._table.napoleon

    @property
    def contract(self) -> int | None:
        """The point cards that Napoleon needs, as things stand."""
        return self._table.contract

    @property
    def trump(self) -> Suit | None:
        """The trump suit or `Suit.NO_TRUMP`, once it is settled."""
        return self._table.setup.trump

    @property
    def called(self) -> Card | None:
        """The called card, once Napoleon has named it."""
        return self._table.setup.called

    @property
    def trick(self) -> Trick | None:
        """The trick in progress, with who is ahead. `None` until a card is led to it."""
        table = self._table
        return tally.trick_at(table, len(table.taken) + 1) if table.lead else None

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        table = self._table
        return tuple(tally.trick_at(table, done + 1) for done in range(len(table.taken)))

    @property
    def points(self) -> tuple[int, ...]:
        """The point cards in front of each seat.

        Discards that go to a seat count once everyone knows them: when shown, or at the end.
        """
        return tally.points(self._table)

    @property
    def playable_cards(self) -> tuple[Card, ...]:
        """The cards that may be played now. A view has none out of turn."""
        return cards_in(turn.playable(self._table, self._acting_hand or 0))

    @property
    def discardable_cards(self) -> tuple[Card, ...]:
        """The cards that Napoleon may now discard. A view has none out of turn."""
        hand = self._acting_hand if self._table.phase is EXCHANGE else None
        return cards_in(sum(exchange.discard_range(self.rules, hand or 0)))

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, oldest first. In a view, an unseen card is `None`."""
        return tuple(event for chapter in self._chapters() for event in chapter)

    def legal_actions(self) -> Sequence[Action]:
        """Every legal action, in a fixed order. A view has none out of turn."""
        hand = self._acting_hand
        return () if hand is None else turn.choices(self._table, hand)

    def random_action(self, rng: Random) -> Action:
        """One of the legal actions, each as likely as the others."""
        fraction = (rng if type(rng) is Random else checked_rng(rng)).random()
        if not (mask := self._bare_plays):
            if self._acting_hand is None:
                raise no_action(self.to_act)
            choices = turn.choices(self._table, self._acting_hand)
            return choices[int(fraction * len(choices))]
        skip = int(fraction * mask.bit_count())
        while skip:
            mask &= mask - 1
            skip -= 1
        return PLAY_OF_BIT[mask & -mask]

    def _seen(self) -> tuple[Sequence[int], int, int]:
        """The dealt hands, the blind and the discards, as far as they can be seen from here."""
        raise NotImplementedError

    def _chapters(self) -> Iterator[list[Event]]:
        return story.tell(Table.laid(self.rules, self.first), unwind(self._log), *self._seen())
