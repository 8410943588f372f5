"""A trick as it lies on the table: for the built-in powers, and for a user's own."""

from attrs import define

from trickrules.napoleon.book.special_cards import SpecialCards
from trickrules.napoleon.cards import Card, CardSet, Suit


@define(weakref_slot=False)
class OpenTrick:
    """It is never changed."""

    special: SpecialCards
    cards: tuple[Card, ...]
    mask: CardSet
    leader: int
    asked: Suit
    number: int
    napoleon: int | None

    def seat_of(self, card: Card) -> int:
        return (self.leader + self.cards.index(card)) % self.special.rules.players


@define(weakref_slot=False, repr=False)
class TrickSoFar:
    """What a `Power` is given: a trick, or the start of one. It holds no secret."""

    _trick: OpenTrick

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards, in the order of play."""
        return self._trick.cards

    @property
    def seats(self) -> tuple[int, ...]:
        """Who played each card."""
        return tuple(map(self._trick.seat_of, self.cards))

    @property
    def trump(self) -> Suit:
        """The trump suit, or `Suit.NO_TRUMP`."""
        return self._trick.special.trump

    @property
    def asked(self) -> Suit:
        """The suit that the lead asks for."""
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
