"""What a state and a view both show: the things that lie open on the table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from trickrules.core.game import checked_rng, no_action
from trickrules.core.history import Log, unwind
from trickrules.napoleon.actions import PLAY_OF_BIT, Action, Bid
from trickrules.napoleon.book import discards, sides, stopping
from trickrules.napoleon.book.card_names import naming
from trickrules.napoleon.book.open_trick import TrickCards
from trickrules.napoleon.book.scoring import Result
from trickrules.napoleon.book.tricks import Trick
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, Suit, cards_in
from trickrules.napoleon.engine import bidding, defaults, log
from trickrules.napoleon.engine.exchanges import Actions, Exchanges
from trickrules.napoleon.engine.table import EXCHANGE, OVER, Move, Phase, Secrets, Table
from trickrules.napoleon.events import Event, with_its_joker

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules


class Standpoint:
    __slots__ = ("_bare_plays", "_log", "_table")

    _table: Table
    _log: Log[Move]
    _bare_plays: CardSet

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._table.rules

    @property
    def phase(self) -> Phase:
        """`auction`, `trump`, `call`, `exchange`, `play` or `over`."""
        return self._table.stage.phase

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
        return self._table.stage.phase is OVER

    @property
    def result(self) -> Result | None:
        """How the deal ended, or `None` until it has."""
        return self._table.stage.result(self._table)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds. In the exchange, Napoleon holds the blind too."""
        return self._table.hand_sizes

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

    def _cards_named(self, name: str) -> Sequence[Card]:
        return naming(self.rules, self.trump, self.called)(name)

    @property
    def called(self) -> Card | None:
        """The called card, once Napoleon has named it."""
        return self._table.setup.called

    @property
    def trick(self) -> Trick | None:
        """The trick in progress, with who is ahead. `None` until a card is led to it."""
        lead = self._table.stage.lead
        return self._table.resolved(lead, self._trick_cards) if lead else None

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return tuple(self._table.resolved(lead, cards) for lead, cards, _ in self._table.taken)

    @property
    def points(self) -> tuple[int, ...]:
        """The point cards in front of each seat.

        Discards that go to a seat count once everyone knows them: when shown, or at the end.
        """
        return sides.points(self._table, self._table.known_discards)

    @property
    def decided(self) -> bool | None:
        """Whether Napoleon's side wins, once no way of sharing the remaining points can alter it.

        It is `None` until then, and in a void deal. A view says it only when its seat can tell.
        A resignation can still throw a win away.
        """
        if result := self.result:
            return result.won
        discarded = self._seen().discards | self._table.known_discards
        return stopping.decided(self._table, self._holders(), discarded)

    @property
    def playable_cards(self) -> tuple[Card, ...]:
        """The cards that may be played now. A view has none out of turn."""
        return cards_in(self._table.stage.playable_at(self._table, self._hand_to_act()))

    @property
    def discardable_cards(self) -> tuple[Card, ...]:
        """The cards that Napoleon may now discard. A view has none out of turn."""
        hand = self._hand_to_act() if self.phase is EXCHANGE else NO_CARDS
        must, may = discards.must_and_may(self.rules, hand)
        return cards_in(must | may)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, oldest first. In a view, an unseen card is `None`."""
        return tuple(event for chapter in self._chapters() for event in chapter)

    def default_action(self) -> Action:
        """What to do for the seat to act if it runs out of time: pass, or give up its least card.

        It never bids, gives an order or changes the trump. A view has none out of turn.
        """
        if not self._hand_to_act():
            raise no_action(self.to_act)
        table = self._table
        own = self._hand_to_act() | self._seen().discards
        return defaults.default_action(table, own, self._choices(table.to_act))

    def random_action(self, rng: Random) -> Action:
        """One of the legal actions, each as likely as the others."""
        fraction = (rng if type(rng) is Random else checked_rng(rng)).random()
        if not (mask := self._bare_plays):
            if not (choices := self._choices(None)):
                raise no_action(self.to_act)
            return choices[int(fraction * len(choices))]
        skip = int(fraction * mask.bit_count())
        while skip:
            mask &= mask - 1
            skip -= 1
        return PLAY_OF_BIT[mask & -mask]

    @property
    def _trick_cards(self) -> TrickCards:
        """The cards of the trick in progress, as far as they can be seen from here."""
        table = self._table
        if None not in table.trick:
            return table.trick
        seen = dict(self._seen().face_down)
        return table.with_turned(map(seen.get, table.face_down_seats())).trick

    def _legal(self, seat: int | None) -> Sequence[Action]:
        choices = self._choices(seat)
        return choices if isinstance(choices, Exchanges) else Actions(choices)

    def _choices(self, seat: int | None) -> Sequence[Action]:
        """A seat's legal actions. `None` is the seat to act; but a view has only its own."""
        raise NotImplementedError

    def _hand_to_act(self) -> CardSet:
        """The hand of the seat to act, if it can be seen from here."""
        raise NotImplementedError

    def _holders(self) -> Iterable[int | None]:
        """The seats that may have the called card, as far as can be seen from here."""
        raise NotImplementedError

    def _seen(self) -> Secrets:
        """The face-down cards, as far as they can be seen from here."""
        raise NotImplementedError

    def _chapters(self) -> Iterator[list[Event]]:
        seen = self._seen()
        moves = log.uncovered(self._table, unwind(self._log), seen)
        chapters = log.tell(bidding.laid(self.rules, self.first, seen.blind), moves, seen)
        if self.rules.jokers == 1:
            return (list(map(with_its_joker, chapter)) for chapter in chapters)
        return chapters
