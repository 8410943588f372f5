"""All that every seat knows, and what each phase must provide. It holds no secret."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from attrs import define, evolve, frozen

from trickrules.napoleon.actions import (
    Action,
    Bid,
    Call,
    Discard,
    Misdeal,
    NameTrump,
    Pass,
    Play,
    Resign,
)
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, Suit, mask_of
from trickrules.napoleon.laws import exchange, tricks
from trickrules.napoleon.laws.auction import Auction
from trickrules.napoleon.laws.leading import Lead
from trickrules.napoleon.laws.special_cards import TrickCards, naming
from trickrules.napoleon.notation import as_action

if TYPE_CHECKING:
    from trickrules.napoleon.laws.scoring import Result
    from trickrules.napoleon.rules import Rules


class Phase(StrEnum):
    """The part of a deal of Napoleon that is under way."""

    AUCTION = auto()
    TRUMP = auto()
    CALL = auto()
    EXCHANGE = auto()
    PLAY = auto()
    OVER = auto()


# Reading a member off its enumeration is slow in Python 3.11.
AUCTION, TRUMP, CALL, EXCHANGE, PLAY, OVER = Phase


class Discarding(NamedTuple):
    """A discard as the others see it."""

    shown: CardSet


@frozen
class FaceDown:
    """A card played face down. The public log never has the `card`."""

    card: Card | None = None


@frozen
class Showing:
    """An action that ends a trick, the auction or the deal, with the secrets that it reveals."""

    action: Play | Pass | Misdeal | Resign
    turned: tuple[Card, ...] = ()  # the trick's face-down cards
    holder: int | None = None  # of the called card at an early end; of A♠ after a pass
    cards: CardSet = NO_CARDS  # a hand that is thrown in, or discarded points


Move = Pass | Bid | NameTrump | Call | Discarding | Play | FaceDown | Showing
"""An action as everyone sees it: an entry of the public log. `Secrets` keep what it leaves out."""


@define(eq=False, weakref_slot=False)
class Secrets:
    """The face-down cards, or as many as someone knows. A hand is what is held, less the played."""

    dealt: tuple[CardSet, ...]
    blind: CardSet
    discards: CardSet
    held: tuple[CardSet, ...]
    face_down: tuple[tuple[int, Card], ...] = ()  # in this trick, by seat. They are not yet played

    @classmethod
    def at(
        cls,
        public: PublicState,
        dealt: tuple[CardSet, ...],
        blind: CardSet,
        discarded: CardSet,
        face_down: tuple[tuple[int, Card], ...] = (),
    ) -> Secrets:
        held = list(dealt)
        if public.setup.blind_taken and (napoleon := public.auction.bidder) is not None:
            held[napoleon] = (held[napoleon] | blind) & ~discarded
        return cls(dealt, blind, discarded, tuple(held), face_down)

    def after(self, public: PublicState, seat: int, action: Action) -> Secrets:
        """Return the secrets once an action has led to `public`, with what its move left out."""
        if type(action) is Play and public.trick and public.trick[-1] is None:
            return evolve(self, face_down=(*self.face_down, (seat, action.card)))
        if self.face_down:  # they are turned up when the trick or the deal ends
            return self if None in public.trick else evolve(self, face_down=())
        if type(action) is Play or not public.setup.blind_taken:
            return self
        discarded = mask_of(action.cards) if type(action) is Discard else self.discards
        return Secrets.at(public, self.dealt, self.blind, discarded)

    @property
    def unturned(self) -> tuple[Card, ...]:
        return tuple(card for _, card in self.face_down)

    def hands(self, public: PublicState) -> list[CardSet]:
        gone = public.played | mask_of(self.unturned)
        return [held & ~gone for held in self.held]


class Stage:
    """The phase that is under way, with whatever it must remember. `phases` has one for each."""

    __slots__ = ()

    phase: ClassVar[Phase]
    takes: ClassVar[tuple[type[Action], ...]] = ()
    lead: Lead | None = None  # of the trick in progress
    holder: int | None = None  # the seat shown to have the called card, if the deal ended early
    thrown_in: tuple[int, CardSet] | None = None  # the seat and the hand of a misdeal
    is_played_out = False

    def choices(self, public: PublicState, seat: int, own: CardSet) -> Sequence[Action]:
        """List a seat's legal actions. `own` is its hand, or in the call what it may not call."""
        return ()

    def shortcut_cards(self, hand: CardSet) -> CardSet:
        """Return the playable cards, if playing one with nothing added is all that can be done.

        That holds on most steps, and then `apply` and `random_action` need only this mask.
        """
        return NO_CARDS

    def public_move(self, public: PublicState, seat: int, action: Any, secrets: Secrets) -> Any:
        """Return the `Move` that everyone sees when a legal action is made."""
        return action

    def after(self, public: PublicState, seat: int, move: Any, secrets: Secrets) -> PublicState:
        """Return the state after a legal move, taking from `secrets` only what is now shown."""
        raise NotImplementedError

    def result(self, public: PublicState) -> Result | None:
        return None


@define(weakref_slot=False)
class Setup:
    """What is settled before the first lead. Only a fresh `copy` is ever changed."""

    trump: Suit | None = None
    changed_trump: bool = False
    called: Card | None = None
    blind_taken: bool = False
    has_discarded: bool = False
    shown_blind: CardSet = NO_CARDS
    shown_discards: CardSet = NO_CARDS

    def copy(self) -> Setup:
        return Setup(*_SETUP_FIELDS(self))


_SETUP_FIELDS = attrgetter(*Setup.__slots__)


@define(eq=False, weakref_slot=False)
class PublicState:
    """Never changed, but not frozen either: one is made on every step, and freezing is slow."""

    rules: Rules
    stage: Stage
    to_act: int | None
    auction: Auction
    setup: Setup
    taken: tuple[tuple[Lead, tuple[Card, ...], int], ...] = ()  # each with its cards and winner
    played: CardSet = NO_CARDS  # and seen
    trick: TrickCards = ()

    @property
    def first(self) -> int:
        return self.auction.first

    @property
    def napoleon(self) -> int | None:
        return self.auction.bidder if self.auction.turn is None else None

    @property
    def contract(self) -> int | None:
        bid, setup = self.auction.bid, self.setup
        if bid is None or self.napoleon is None:
            return None
        return exchange.contract(self.rules, bid.count, setup.changed_trump, setup.shown_discards)

    def cards_named(self, name: str) -> Sequence[Card]:
        """Return the cards that a name such as `mighty` may stand for now."""
        return naming(self.rules, self.setup.trump, self.setup.called)(name)

    def read(self, action: object) -> Action:
        """Return the action that an argument of `apply` stands for now."""
        return as_action(action, self.cards_named, self.stage.phase)

    @property
    def known_discards(self) -> CardSet:
        """Those that were shown; after the last trick all, for they were never played."""
        if self.stage.is_played_out:
            return self.rules.compiled.pack_mask & ~self.played
        return self.setup.shown_discards

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        rules, lead = self.rules, self.stage.lead
        sizes = [rules.cards_per_hand - len(self.taken)] * rules.players
        for seat in range(lead.seat, lead.seat + len(self.trick)) if lead else ():
            sizes[seat % rules.players] -= 1
        if self.setup.blind_taken and not self.setup.has_discarded and self.napoleon is not None:
            sizes[self.napoleon] += rules.blind_size
        return tuple(sizes)

    def with_turned(self, turned: Iterable[Card | None]) -> PublicState:
        """Return a copy in which these cards, in order, replace the face-down ones."""
        faces = iter(turned)
        trick = tuple([card or next(faces) for card in self.trick])
        return evolve(self, trick=trick, played=self.played | mask_of(filter(None, trick)))

    def face_down_seats(self) -> list[int]:
        first, players = self.stage.lead.seat if self.stage.lead else 0, self.rules.players
        return [seat % players for seat, card in enumerate(self.trick, first) if card is None]

    def tricks_begun(self) -> list[tuple[Lead, TrickCards]]:
        unfinished = [(self.stage.lead, self.trick)] if self.stage.lead else []
        return [(lead, cards) for lead, cards, _ in self.taken] + unfinished

    def resolved(self, lead: Lead, cards: TrickCards) -> tricks.Trick:
        return tricks.resolve(lead, cards, self.napoleon, in_game=True)

    def played_by(self) -> list[CardSet]:
        """Return the cards that each seat has been seen to play."""
        played = [NO_CARDS] * self.rules.players
        for lead, cards in self.tricks_begun():
            for seat, card in enumerate(cards, start=lead.seat):
                played[seat % len(played)] |= card.bit if card else NO_CARDS
        return played

    def actor(self, seat: int | None) -> int:
        """Return who makes an action that was not refused."""
        actor = self.to_act if seat is None else seat
        assert actor is not None
        return actor
