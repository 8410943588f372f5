"""Sets of cards. When compiled, each of these is one instruction."""


def count(cards: int) -> int:
    return cards.bit_count()


def top(cards: int) -> int:
    """The highest card of a set that has some."""
    return cards.bit_length() - 1
