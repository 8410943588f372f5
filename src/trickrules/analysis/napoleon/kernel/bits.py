"""Operations on sets of cards. When compiled, each of these is one instruction."""


def count(cards: int) -> int:
    return cards.bit_count()


def top(cards: int) -> int:
    """Return the highest card of a set that is not empty."""
    return cards.bit_length() - 1
