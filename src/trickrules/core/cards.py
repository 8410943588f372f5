"""A tuple of cards that understands their text, for both games."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar

CardT = TypeVar("CardT", covariant=True)


class CardTuple(tuple[CardT, ...]):
    """With a plain tuple, `"6D" in hand` would be false even when the card is there."""

    __slots__ = ()

    def _read(self, text: str) -> Sequence[object]:
        """Return the cards that a text stands for, or none if it is not cards."""
        raise NotImplementedError

    def _card(self, item: object) -> object:
        return cards[0] if isinstance(item, str) and len(cards := self._read(item)) == 1 else item

    def __contains__(self, item: object) -> bool:
        if not isinstance(item, str):
            return tuple.__contains__(self, item)
        wanted = Counter(self._read(item))
        return bool(wanted) and wanted <= Counter(self)

    def count(self, card: object, /) -> int:
        """Return how many copies there are of a card, which may be given as text."""
        return tuple.count(self, self._card(card))

    def index(self, card: object, /, *bounds: Any) -> int:
        """Return the place of the first copy of a card, which may be given as text."""
        return tuple.index(self, self._card(card), *bounds)

    if not TYPE_CHECKING:  # a checker keeps the overloads of `tuple`

        def __getitem__(self, place):
            found = tuple.__getitem__(self, place)
            return self._like(found) if type(place) is slice else found

    def __add__(self, other: tuple[Any, ...]) -> Self:
        return self._like(tuple.__add__(self, other))

    def _like(self, cards: tuple[Any, ...]) -> Self:
        """Return other cards that read text as these do."""
        return type(self)(cards)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (tuple(self),)
