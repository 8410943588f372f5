"""A trick as it lies on the table: for the built-in powers, and for a user's own rules."""

from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import define

from trickrules.napoleon.book.special_cards import SpecialCards
from trickrules.napoleon.cards import Card, CardSet, Suit

# `None` arises only under `next_card` or `off_suit_face_down`. A type checker does not make the
# users of other rules test for it.
if TYPE_CHECKING:
    MaybeNone: TypeAlias = Any
else:
    MaybeNone = None

TrickCards: TypeAlias = tuple[Card | MaybeNone, ...]
"""Cards in the order of play. One that lies face down may be `None`."""


@define(weakref_slot=False)
class OpenTrick:
    """It is never changed."""

    special: SpecialCards
    cards: TrickCards
    mask: CardSet
    leader: int
    asked: Suit | MaybeNone
    number: int
    napoleon: int | None

    @property
    def seats(self) -> tuple[int, ...]:
        players = self.special.rules.players
        return tuple((self.leader + place) % players for place in range(len(self.cards)))

    def seat_of(self, card: Card) -> int:
        return (self.leader + self.cards.index(card)) % self.special.rules.players


@define(weakref_slot=False, repr=False)
class TrickSoFar:
    """What a `Power` or a `Ban` is given: a trick, or the start of one. It holds no secret."""

    _trick: OpenTrick

    @property
    def cards(self) -> TrickCards:
        """The cards, in the order of play. To a ban, one that lies face down is `None`."""
        return self._trick.cards

    @property
    def seats(self) -> tuple[int, ...]:
        """Who played each card."""
        return self._trick.seats

    @property
    def to_act(self) -> int | None:
        """Who plays next to the trick, or leads to it. `None` once it is complete."""
        trick, players = self._trick, self._trick.special.rules.players
        return (trick.leader + len(trick.cards)) % players if len(trick.cards) < players else None

    @property
    def trump(self) -> Suit:
        """The trump suit, or `Suit.NO_TRUMP`."""
        return self._trick.special.trump

    @property
    def asked(self) -> Suit | MaybeNone:
        """The suit that the lead asks for, or `None` until a card has set one."""
        return self._trick.asked

    @property
    def number(self) -> int:
        """Which trick this is, from 1."""
        return self._trick.number

    @property
    def called(self) -> Card | None:
        """The called card. A question without a game may leave it out."""
        return self._trick.special.called

    @property
    def napoleon(self) -> int | None:
        """Napoleon's seat. A question without a game may leave it out."""
        return self._trick.napoleon

    def __repr__(self) -> str:
        return f"<TrickSoFar {self.number}: {self.cards}, asking for {self.asked}>"
