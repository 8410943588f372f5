"""All that every seat knows. No secret ever enters a `Table`."""

from __future__ import annotations

from enum import StrEnum, auto
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar

from attrs import define

from trickrules.qk.actions import Play
from trickrules.qk.book.field import Situation
from trickrules.qk.cards import Row, without
from trickrules.qk.events import Event, Seen
from trickrules.qk.result import Result

if TYPE_CHECKING:
    from trickrules.qk.rules import Rules

T = TypeVar("T")
News = list[Event]


class Phase(StrEnum):
    """The part of a game of QK that is under way."""

    TURN = auto()
    DISCARD = auto()
    OVER = auto()


def replaced(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


@define(eq=False, weakref_slot=False)
class Table:
    """Only a fresh `copy` is ever changed, by the rules in `book`."""

    rules: Rules
    first: int
    turn: int  # whose turn it is; while others discard, still the offender
    hand_sizes: tuple[int, ...]
    known: tuple[Row, ...]  # the cards that everyone knows each hand to hold
    unseen: int  # the top of the deck, which nobody has seen
    under: Row = ()  # the rest of the deck: cards that went under it, face up
    pile: tuple[Play, ...] = ()
    yet_to_pass: frozenset[int] = frozenset()  # before the field clears
    revolution: bool = False
    locked: bool = False
    has_drawn: bool = False
    shortfall: int = 0
    discarders: tuple[int, ...] = ()
    idle_turns: int = 0
    gone_out: tuple[int, ...] = ()
    result: Result | None = None

    @classmethod
    def laid(cls, rules: Rules, hand_sizes: tuple[int, ...], first: int) -> Table:
        unseen = len(rules.pack) - sum(hand_sizes)
        known = ((),) * rules.players
        return cls(
            rules, first, first, hand_sizes, known, unseen, revolution=rules.start_in_revolution
        )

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
    def deck_size(self) -> int:
        return self.unseen + len(self.under)

    @property
    def discard_count(self) -> int:
        return min(self.shortfall, self.hand_sizes[self.actor]) if self.discarders else 0

    def others(self, seat: int) -> tuple[int, ...]:
        """The other players still in, from this seat's left."""
        players = self.rules.players
        seats = ((seat + step) % players for step in range(1, players))
        return tuple(other for other in seats if self.hand_sizes[other])

    def copy(self) -> Table:
        return Table(*_FIELDS(self))

    def take(self, count: int) -> Seen:
        """The player takes cards from the top of the deck. They are given as everyone sees them."""
        seat, unseen = self.turn, min(count, self.unseen)
        seen, self.under = self.under[: count - unseen], self.under[count - unseen :]
        self.unseen -= unseen
        self.hand_sizes = replaced(self.hand_sizes, seat, self.hand_sizes[seat] + count)
        self.learn(seat, seen)
        return (None,) * unseen + seen

    def learn(self, seat: int, cards: Row) -> None:
        """Everyone now knows that a hand holds these cards too."""
        if cards:
            self.known = replaced(self.known, seat, tuple(sorted(self.known[seat] + cards)))

    def spend(self, seat: int, cards: Row) -> None:
        """Cards leave a hand, face up."""
        self.known = replaced(self.known, seat, without(self.known[seat], cards))
        self.hand_sizes = replaced(self.hand_sizes, seat, self.hand_sizes[seat] - len(cards))

    def sweep(self, cards: Row) -> None:
        """Cards go under the deck."""
        self.under += cards


_FIELDS = attrgetter(*Table.__slots__)
