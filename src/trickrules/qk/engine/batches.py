"""What everyone knows of a deck whose sweeps are shuffled."""

from typing import NamedTuple

from trickrules.qk.cards import Row
from trickrules.qk.events import Seen


class Batch(NamedTuple):
    """A stretch of the deck in no known order, and the cards that are certain to lie in it."""

    size: int
    certain: Row = ()

    @property
    def seen(self) -> Seen:
        """Its cards from the top. They are known only where their order cannot matter."""
        is_known = len(self.certain) == self.size and len(set(self.certain)) == 1
        return self.certain if is_known else (None,) * self.size

    def part(self, size: int) -> "Batch":
        """What is certain of so many of its cards, whichever they are."""
        return Batch(size, certain_among(self.certain, self.size - size))


def certain_among(cards: Row, left_out: int) -> Row:
    """The cards that remain, whichever so many of them are left out."""
    return tuple(card for card in sorted(set(cards)) for _ in range(cards.count(card) - left_out))
