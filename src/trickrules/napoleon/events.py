"""What can happen in a deal of Napoleon. A card that the viewer has not seen is `None`."""

from collections.abc import Iterable

from attrs import evolve, field, frozen

from trickrules.core.i18n import Explainable, Message, say
from trickrules.core.ruling import later
from trickrules.napoleon.actions import Bid, Order, Play, write_bid
from trickrules.napoleon.cards import (
    Card,
    CardSet,
    Suit,
    card_tuple,
    cards_in,
    name_joker,
    write_cards,
)
from trickrules.napoleon.laws.scoring import Result
from trickrules.napoleon.laws.tricks import Trick

Seen = tuple[Card | None, ...]


def padded(known: CardSet, count: int) -> Seen:
    return cards_in(known) + (None,) * (count - known.bit_count())


def _moving(key: str, seat: int, cards: Seen) -> list[Message]:
    known = write_cards(filter(None, cards))
    extent = "" if all(cards) else "_partly" if known and key == "discarded" else "_unseen"
    return [say(f"napoleon.event.{key}{extent}", seat=seat, cards=known, count=len(cards))]


@frozen(kw_only=True)
class _OfCards(Explainable):
    """An event that may name the joker. It has no rules to ask whether there is another."""

    _one_joker: bool = later(False, is_shown=False)

    def as_message(self) -> Message:
        message = super().as_message()
        return name_joker(message, 1) if self._one_joker else message


def with_one_joker(event: "Event") -> "Event":
    """Mark an event that names the joker, in a pack that has only one."""
    if isinstance(event, _OfCards) and name_joker(message := event.as_message(), 1) != message:
        return evolve(event, one_joker=True)
    return event


@frozen
class Dealt(_OfCards):
    """A seat was dealt its hand."""

    seat: int
    cards: Seen = field(converter=card_tuple)

    def sentences(self) -> Iterable[Message]:
        return _moving("dealt", self.seat, self.cards)


@frozen
class Passed(Explainable):
    """A seat passed."""

    seat: int

    def sentences(self) -> Iterable[Message]:
        return [say("napoleon.event.passed", seat=self.seat)]


@frozen
class BidMade(Explainable):
    """A seat bid."""

    seat: int
    bid: Bid

    def sentences(self) -> Iterable[Message]:
        return [say("napoleon.event.bid", seat=self.seat, bid=write_bid(self.bid))]


@frozen
class BlindOpened(_OfCards):
    """The blind was shown to all: at the deal, or for a new auction because everyone passed."""

    cards: tuple[Card, ...] = field(converter=card_tuple)
    is_at_deal: bool = later(False)

    def sentences(self) -> Iterable[Message]:
        key = "napoleon.event.blind_open" if self.is_at_deal else "napoleon.event.blind_opened"
        return [say(key, cards=write_cards(self.cards))]


@frozen
class Misdealt(_OfCards):
    """A seat showed its hand and threw it in."""

    seat: int
    cards: tuple[Card, ...] = field(converter=card_tuple)

    def sentences(self) -> Iterable[Message]:
        return [say("napoleon.event.misdealt", seat=self.seat, cards=write_cards(self.cards))]


@frozen
class AuctionWon(Explainable):
    """A seat became Napoleon: by the highest bid, or by force because everyone passed."""

    seat: int
    bid: Bid
    is_forced: bool

    def sentences(self) -> Iterable[Message]:
        key = "napoleon.event.forced" if self.is_forced else "napoleon.event.auction_won"
        return [say(key, seat=self.seat, bid=write_bid(self.bid))]


@frozen
class TrumpNamed(Explainable):
    """Napoleon named trumps, or changed them."""

    seat: int
    suit: Suit
    is_change: bool

    def sentences(self) -> Iterable[Message]:
        key = "napoleon.event.trump_changed" if self.is_change else "napoleon.event.trump_named"
        return [say(key, seat=self.seat, suit=self.suit.value)]


@frozen
class Called(_OfCards):
    """Napoleon called a card."""

    seat: int
    card: Card

    def sentences(self) -> Iterable[Message]:
        return [say("napoleon.event.called", seat=self.seat, card=str(self.card))]


@frozen
class BlindTaken(_OfCards):
    """The blind joined Napoleon's hand."""

    seat: int
    cards: Seen = field(converter=card_tuple)

    def sentences(self) -> Iterable[Message]:
        return _moving("blind", self.seat, self.cards)


@frozen
class Discarded(_OfCards):
    """Napoleon discarded. The cards that were seen come first."""

    seat: int
    cards: Seen = field(converter=card_tuple)

    def sentences(self) -> Iterable[Message]:
        return _moving("discarded", self.seat, self.cards)


@frozen
class ContractRaised(Explainable):
    """A change of trump, or discarded points, raised the contract."""

    contract: int

    def sentences(self) -> Iterable[Message]:
        return [say("napoleon.event.contract_raised", contract=self.contract)]


@frozen
class Played(_OfCards):
    """A seat played a card."""

    seat: int
    play: Play

    def sentences(self) -> Iterable[Message]:
        yield say("napoleon.event.played", seat=self.seat, card=str(self.play.card))
        if self.play.suit:
            yield say("napoleon.action.asks", suit=self.play.suit.value)


@frozen
class PlayedFaceDown(_OfCards):
    """A seat played a card face down. Only that seat's view has the card here, even afterwards."""

    seat: int
    card: Card | None

    def sentences(self) -> Iterable[Message]:
        return _moving("face_down", self.seat, (self.card,))


@frozen
class Turned(_OfCards):
    """A seat's face-down card was turned up, because the trick or the deal had ended."""

    seat: int
    card: Card

    def sentences(self) -> Iterable[Message]:
        return [say("napoleon.event.turned", seat=self.seat, card=str(self.card))]


@frozen
class Resigned(Explainable):
    """A seat resigned. `discards` are the discarded point cards that this brought to light."""

    seat: int
    discards: tuple[Card, ...] = field(converter=card_tuple)

    def sentences(self) -> Iterable[Message]:
        yield say("napoleon.event.resigned", seat=self.seat)
        if self.discards:
            yield say("napoleon.event.discards_turned", cards=write_cards(self.discards))


@frozen
class Ordered(_OfCards):
    """A lead summoned a joker, by choice or automatically, or demanded the called card."""

    seat: int
    order: Order
    card: Card

    def sentences(self) -> Iterable[Message]:
        return [say(f"napoleon.event.{self.order}", seat=self.seat, card=str(self.card))]


@frozen
class SidesRevealed(Explainable):
    """Everyone now knows who the adjutant is. `None` means that Napoleon is alone."""

    adjutant: int | None

    def sentences(self) -> Iterable[Message]:
        if self.adjutant is None:
            return [say("napoleon.event.alone")]
        return [say("napoleon.event.adjutant", seat=self.adjutant)]


@frozen
class TrickWon(Explainable):
    """A trick was completed."""

    trick: Trick

    def sentences(self) -> Iterable[Message]:
        return self.trick.sentences()


@frozen
class Ended(_OfCards):
    """The deal is over. `discards` are those that were turned up to be counted at an early stop."""

    result: Result
    discards: tuple[Card, ...] = field(default=(), converter=card_tuple, metadata={"later": True})

    def sentences(self) -> Iterable[Message]:
        if self.discards:
            yield say("napoleon.event.discards_turned", cards=write_cards(self.discards))
        yield from self.result.sentences()


Event = (
    Dealt
    | Passed
    | BidMade
    | BlindOpened
    | Misdealt
    | AuctionWon
    | TrumpNamed
    | Called
    | BlindTaken
    | Discarded
    | ContractRaised
    | Played
    | PlayedFaceDown
    | Turned
    | Resigned
    | Ordered
    | SidesRevealed
    | TrickWon
    | Ended
)
"""Any event of Napoleon."""
