"""All that every seat knows. No secret ever enters a `PublicState`."""

from __future__ import annotations

from enum import StrEnum, auto
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from attrs import define

from trickrules.qk.actions import Play
from trickrules.qk.cards import Row, without
from trickrules.qk.events import Event, Result, Seen, SetUp
from trickrules.qk.options import Sweep

if TYPE_CHECKING:
    from trickrules.qk.rules import Rules


class Batch(NamedTuple):
    """A stretch of the deck in no known order, and the cards that are certain to lie in it."""

    size: int
    certain: Row = ()

    @property
    def seen(self) -> Seen:
        """Its cards from the top. They are known only where their order cannot matter."""
        is_known = len(self.certain) == self.size and len(set(self.certain)) == 1
        return self.certain if is_known else (None,) * self.size

    def part(self, size: int) -> Batch:
        """Return what is certain of so many of its cards, whichever they are."""
        return Batch(size, certain_among(self.certain, self.size - size))


def certain_among(cards: Row, left_out: int) -> Row:
    """Return the cards that are sure to remain when any `left_out` of them are taken away."""
    return tuple(card for card in sorted(set(cards)) for _ in range(cards.count(card) - left_out))


T = TypeVar("T")
News = list[Event]


class Situation(NamedTuple):
    """What a play must answer."""

    field: Play | None = None
    revolution: bool = False
    locked: bool = False


class Phase(StrEnum):
    """The part of a game of QK that is under way."""

    TURN = auto()
    DISCARD = auto()
    OVER = auto()


def replaced(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


@define(eq=False, weakref_slot=False)
class PublicState:
    """Only a fresh `copy` is ever changed, and only by `laws.turns`."""

    rules: Rules
    first: int
    turn: int  # whose turn it is; while others discard, still the offender
    hand_sizes: tuple[int, ...]
    known: tuple[Row, ...]  # the cards that everyone knows each hand to hold
    deck_size: int
    under: Row = ()  # the foot of the deck: cards that went under it in order
    batches: tuple[Batch, ...] = ()  # or, if sweeps are shuffled, the whole deck from its top
    pile: tuple[Play, ...] = ()
    yet_to_pass: frozenset[int] = frozenset()  # before the field clears
    revolution: bool = False
    locked: bool = False
    has_drawn: bool = False
    shortfall: int = 0
    has_paid_part: bool = False  # of the penalty that the shortfall is left from
    discarders: tuple[int, ...] = ()
    idle_turns: int = 0
    gone_out: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()
    result: Result | None = None
    set_up: SetUp | None = None

    @classmethod
    def opening(
        cls, rules: Rules, hand_sizes: tuple[int, ...], first: int, set_up: SetUp | None = None
    ) -> PublicState:
        deck_size = len(rules.pack) - sum(hand_sizes)
        public = cls(rules, first, first, hand_sizes, ((),) * rules.players, deck_size)
        public.revolution, public.set_up = rules.start_in_revolution, set_up
        if set_up:
            public.revolution, public.locked = set_up.revolution, set_up.locked
            public.deck_size -= len(set_up.aside)
            if set_up.field:
                public.deck_size -= len(set_up.field.cards)
                public.pile = (set_up.field,)
                public.yet_to_pass = frozenset(public.others((first - 1) % rules.players))
        if rules.sweep is not Sweep.IN_ORDER and public.deck_size:
            public.batches = (Batch(public.deck_size),)
        return public

    @property
    def phase(self) -> Phase:
        return Phase.OVER if self.result else Phase.DISCARD if self.discarders else Phase.TURN

    @property
    def to_act(self) -> int | None:
        return None if self.result else self.actor

    @property
    def actor(self) -> int:
        return self.discarders[0] if self.discarders else self.turn

    @property
    def field(self) -> Play | None:
        return self.pile[-1] if self.pile else None

    @property
    def situation(self) -> Situation:
        return Situation(self.field, self.revolution, self.locked)

    @property
    def deck(self) -> Seen:
        if self.batches:
            return tuple(card for batch in self.batches for card in batch.seen)
        return (None,) * (self.deck_size - len(self.under)) + self.under

    @property
    def players_in(self) -> int:
        return self.rules.players - len(self.gone_out) - len(self.lost)

    @property
    def discard_count(self) -> int:
        return min(self.shortfall, self.hand_sizes[self.actor]) if self.discarders else 0

    def others(self, seat: int) -> tuple[int, ...]:
        """Return the other players still in, from this seat's left."""
        players = self.rules.players
        seats = (*range(seat + 1, players), *range(seat))
        return tuple([it for it in seats if self.hand_sizes[it] and it not in self.lost])

    def is_in(self, seat: int) -> bool:
        return seat not in self.gone_out and seat not in self.lost

    def copy(self) -> PublicState:
        return PublicState(*_FIELDS(self))

    def take(self, count: int) -> Seen:
        """Give the player cards from the top of the deck, and return them as everyone sees them."""
        seat, unseen = self.turn, min(count, self.deck_size - len(self.under))
        self.deck_size -= count
        self.hand_sizes = replaced(self.hand_sizes, seat, self.hand_sizes[seat] + count)
        if self.batches:
            return self._take_shuffled(count)
        seen, self.under = self.under[: count - unseen], self.under[count - unseen :]
        self.learn(seat, seen)
        return (None,) * unseen + seen

    def learn(self, seat: int, cards: Row) -> None:
        """Record that everyone now knows a hand to hold these cards too."""
        if cards:
            self.known = replaced(self.known, seat, tuple(sorted(self.known[seat] + cards)))

    def spend(self, seat: int, cards: Row) -> None:
        """Take cards out of a hand, face up."""
        self.known = replaced(self.known, seat, without(self.known[seat], cards))
        self.hand_sizes = replaced(self.hand_sizes, seat, self.hand_sizes[seat] - len(cards))

    def sweep(self, cards: Row) -> None:
        """Put cards under the deck."""
        self.deck_size += len(cards)
        if self.rules.sweep is Sweep.IN_ORDER:
            self.under += cards
        elif self.rules.sweep is Sweep.SHUFFLED:
            self.batches += (Batch(len(cards), cards),)
        else:
            there = self.batches[0].certain if self.batches else ()
            self.batches = (Batch(self.deck_size, there + cards),)

    def _take_shuffled(self, count: int) -> Seen:
        seen: Seen = ()
        while len(seen) < count:
            top = self.batches[0]
            taken = min(count - len(seen), top.size)
            seen += top.seen[:taken]
            self.learn(self.turn, top.part(taken).certain)
            self.batches = (top.part(top.size - taken),) * (taken < top.size) + self.batches[1:]
        return seen


_FIELDS = attrgetter(*PublicState.__slots__)
