"""All that every seat knows, and what each phase must provide. No secret enters a `Table`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from attrs import define, evolve, frozen

from trickrules.core.game import SPECTATOR, turn_fault
from trickrules.core.ruling import Ruling, Verdict
from trickrules.napoleon.actions import Action, Bid, Call, Misdeal, NameTrump, Pass, Play, Resign
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, Suit, mask_of
from trickrules.napoleon.laws import exchange, sides, tricks
from trickrules.napoleon.laws.auction import Auction
from trickrules.napoleon.laws.leading import Lead
from trickrules.napoleon.laws.rulings import illegal
from trickrules.napoleon.laws.special_cards import TrickCards

if TYPE_CHECKING:
    from trickrules.napoleon.events import Event
    from trickrules.napoleon.laws.scoring import Result
    from trickrules.napoleon.rules import Rules

ActionT = TypeVar("ActionT", bound=Action)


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
    """An action that ends a trick or the deal, with the secrets that this brings to light."""

    action: Play | Misdeal | Resign
    turned: tuple[Card, ...] = ()  # the trick's face-down cards
    holder: int | None = None  # of the called card, if the deal ends early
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
        table: PublicState,
        dealt: tuple[CardSet, ...],
        blind: CardSet,
        discarded: CardSet,
        face_down: tuple[tuple[int, Card], ...] = (),
    ) -> Secrets:
        held = list(dealt)
        if table.setup.blind_taken and (napoleon := table.auction.bidder) is not None:
            held[napoleon] = (held[napoleon] | blind) & ~discarded
        return cls(dealt, blind, discarded, tuple(held), face_down)

    @property
    def unturned(self) -> tuple[Card, ...]:
        return tuple(card for _, card in self.face_down)

    def hands(self, table: PublicState) -> list[CardSet]:
        gone = table.played | mask_of(self.unturned)
        return [held & ~gone for held in self.held]


class Stage(Generic[ActionT]):
    """One phase: its choices, its refusal, what follows, and its events. Its rules are in `book`.

    `own` is what the acting seat holds. In the call it is those of his cards that he may not call.
    """

    __slots__ = ()
    phase: ClassVar[Phase]
    takes: ClassVar[tuple[type[Action], ...]] = ()
    is_played_out = False

    @property
    def holder(self) -> int | None:
        """The seat that was shown to have the called card, because the deal ended early."""
        return None

    @property
    def thrown_in(self) -> tuple[int, CardSet] | None:
        """The seat and the hand of a misdeal."""
        return None

    @property
    def lead(self) -> Lead | None:
        """That of the trick in progress."""
        return None

    def is_open_to(self, table: PublicState, seat: int, action: Action) -> bool:
        """Whether a seat may take such an action though it is not its turn."""
        return False

    def choices(self, table: PublicState, own: CardSet) -> Sequence[ActionT]:
        return ()

    def choices_out_of_turn(self, table: PublicState, seat: int, own: CardSet) -> Sequence[ActionT]:
        return ()

    def playable_at(self, table: PublicState, hand: CardSet) -> CardSet:
        return NO_CARDS

    def bare_plays(self, hand: CardSet) -> CardSet:
        """The playable cards, where playing one of them with nothing added is all that can be done.

        That is so on most steps, and then an action can be picked and checked by these alone.
        """
        return NO_CARDS

    def refusal(
        self, table: PublicState, seat: int, own: CardSet, action: ActionT
    ) -> Ruling | None:
        raise NotImplementedError

    def approval(self, table: PublicState, seat: int, own: CardSet, action: ActionT) -> Ruling:
        raise NotImplementedError

    def public(self, table: PublicState, seat: int, action: Any, secrets: Secrets) -> Any:
        """The `Move` that everyone sees of a legal action."""
        return action

    def after(self, table: PublicState, seat: int, move: Any, secrets: Secrets) -> PublicState:
        """The table after a legal move. It takes from `secrets` only what the rules now show."""
        raise NotImplementedError

    def kept(self, secrets: Secrets, after: PublicState, seat: int, action: ActionT) -> Secrets:
        """The secrets after an action, with whatever its move leaves out."""
        if not after.setup.blind_taken:
            return secrets
        return Secrets.at(after, secrets.dealt, secrets.blind, secrets.discards)

    def events(
        self, before: PublicState, after: PublicState, seat: int, move: Any, seen: Secrets
    ) -> Iterator[Event]:
        """A move's own events, for one who has seen these cards."""
        raise NotImplementedError

    def result(self, table: PublicState) -> Result | None:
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
    stage: Stage[Any]
    to_act: int | None
    auction: Auction
    setup: Setup
    taken: tuple[tuple[Lead, tuple[Card, ...], int], ...] = ()  # each with its cards and winner
    played: CardSet = NO_CARDS  # and seen
    trick: TrickCards = ()

    @property
    def napoleon(self) -> int | None:
        return self.auction.bidder if self.auction.turn is None else None

    @property
    def contract(self) -> int | None:
        bid, setup = self.auction.bid, self.setup
        if bid is None or self.napoleon is None:
            return None
        return exchange.contract(self.rules, bid.count, setup.changed_trump, setup.shown_discards)

    @property
    def known_discards(self) -> CardSet:
        """Those that were shown; after the last trick all, for they were never played."""
        if self.stage.is_played_out:
            return self.rules._pack_mask & ~self.played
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
        """The table with its face-down cards replaced by these, in order."""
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
        """The cards that each seat has been seen to play."""
        played = [NO_CARDS] * self.rules.players
        for lead, cards in self.tricks_begun():
            for seat, card in enumerate(cards, start=lead.seat):
                played[seat % len(played)] |= card._bit if card else NO_CARDS
        return played

    def actor(self, seat: int | None) -> int:
        """Who makes an action that was not refused."""
        actor = self.to_act if seat is None else seat
        assert actor is not None
        return actor

    def refusal(self, own: CardSet, action: Action, seat: int | None) -> Ruling | None:
        """`judge` and `apply` both ask here. A seat of `None` is the one to act."""
        stage, to_act = self.stage, self.to_act
        if to_act is None or (seat is not None and not self._may_act(seat, action)):
            fault = turn_fault("napoleon", to_act, seat)
            assert fault
            return Ruling(verdict=Verdict.ILLEGAL, rule="napoleon.turn", why=(fault,))
        if isinstance(action, stage.takes):
            return stage.refusal(self, to_act if seat is None else seat, own, action)
        return None if isinstance(action, Resign) else illegal(self.rules, f"phase.{stage.phase}")

    def judge(self, own: CardSet, action: Action, seat: int | None) -> Ruling:
        if refusal := self.refusal(own, action, seat):
            return refusal
        if isinstance(action, Resign):
            return sides.resignation_approval(self, self.actor(seat))
        return self.stage.approval(self, self.actor(seat), own, action)

    def _may_act(self, seat: int, action: Action) -> bool:
        if seat == self.to_act:
            return True
        is_seated = seat != SPECTATOR
        return is_seated and (
            isinstance(action, Resign) or self.stage.is_open_to(self, seat, action)
        )
