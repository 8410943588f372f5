"""QK cards. Suits never matter, so a card is a rank."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from operator import itemgetter
from typing import TYPE_CHECKING, Self

from trickrules.core import cards as core
from trickrules.core.checks import ReadingEnum, items
from trickrules.core.errors import NotationError
from trickrules.core.i18n import say
from trickrules.core.parse_words import Vocabulary, as_typed
from trickrules.core.text import half_width, is_whole, quoted

_LETTERS = "0A23456789TJQKX"


class Card(IntEnum, metaclass=ReadingEnum):
    """A card is worth 1 to 13, or is the joker. `Card("Q")` and `Card(12)` are both the queen."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    JOKER = 14

    if TYPE_CHECKING:  # `_missing_` reads text, which a type checker cannot see

        def __new__(cls, value: int | str) -> Self: ...

    def __str__(self) -> str:
        return _LETTERS[self]

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @classmethod
    def _missing_(cls, value: object) -> Card:
        card = _BY_TEXT.get(plain_words(value)) if isinstance(value, str) else None
        if card is None:
            raise NotationError(say("qk.error.card", text=quoted(value)))
        return card


JOKER = Card.JOKER
Row = tuple[Card, ...]
Cards = str | Iterable[Card | str | int]
"""Cards as a caller may give them."""

_BY_LETTER = {str(card): card for card in Card}
_BY_TEXT = _BY_LETTER | {str(int(card)): card for card in Card if card is not JOKER}
_CARD_LETTERS = _LETTERS[1:]
_RANKS = bytes.maketrans(_LETTERS.encode(), bytes(range(len(_LETTERS))))
_SEQUENCES = (tuple, list)
_ONLY_CARDS = frozenset([Card])
_SEPARATORS = re.compile(r"[\s,]+")
_CARD = re.compile("10|.", re.DOTALL)


@functools.cache
def _vocabulary() -> Vocabulary:
    verbs = {verb: verb.upper() for verb in ("pass", "draw", "discard", "resign")}
    return Vocabulary("qk", {"joker": "X", "times": "*"} | verbs)


def plain_words(text: str) -> str:
    """Return the text in upper case and half width, with notation for words of any language."""
    text = half_width(text).strip().upper()
    return text if text.isascii() and "JOKER" not in text else _vocabulary()(text)


def plain_row(text: str) -> Row | None:
    """Read cards that are written as we write them, which is by far the commonest case."""
    try:
        row: Row = itemgetter(*text)(_BY_LETTER) if len(text) > 1 else (_BY_LETTER[text],)
    except KeyError:
        return None
    return row


def read_row(text: str) -> Row:
    """Read cards. `10` is always a ten, and `11` to `13` are one card only between separators."""
    if plain := plain_row(text):
        return plain
    words = [word for word in _SEPARATORS.split(plain_words(text)) if word]
    row = []
    for word in words:
        for piece in [word] if len(words) > 1 and word in _BY_TEXT else _CARD.findall(word):
            if piece not in _BY_TEXT:
                hint = say("qk.error.zero") if piece == "0" else ""
                cause = say("qk.error.card_in", piece=repr(piece), text=quoted(text), hint=hint)
                typed = as_typed(cause, text) if hint or len(text) > 1 else ""
                raise NotationError(typed or say("qk.error.card", text=quoted(text)))
            row.append(_BY_TEXT[piece])
    return tuple(row)


def as_row(cards: Cards) -> Row:
    """Read cards from text, or from a list of cards, strings or ranks."""
    if isinstance(cards, str):
        return plain_row(cards) or read_row(cards)
    if isinstance(cards, _SEQUENCES) and _ONLY_CARDS.issuperset(map(type, cards)):
        return tuple(cards)
    return tuple(map(_as_card, items("QK cards, such as 'A23QK'", cards)))


def as_ranks(cards: Cards) -> Sequence[int]:
    """Read cards that need only be counted, which for plain text is far quicker than `as_row`."""
    if isinstance(cards, str) and not cards.strip(_CARD_LETTERS):
        return cards.encode().translate(_RANKS)
    return as_row(cards)


class CardTuple(core.CardTuple[core.CardT]):
    """This tuple of cards, such as a hand, takes text in `in`, `count` and `index`.

    Text for several cards is in it if they all are. Text that is not cards is not in it.

    Examples:
        >>> hand = qk.STANDARD.start(["3QKK", "57"]).view(0).hand
        >>> "K" in hand, "KQK" in hand, "QQ" in hand, hand.count("K")
        (True, True, False, 2)
    """

    __slots__ = ()

    def _read(self, text: str) -> Row:
        try:
            return (card,) if (card := _BY_TEXT.get(plain_words(text))) else read_row(text)
        except NotationError:
            return ()


def _as_card(card: object) -> Card:
    if isinstance(card, Card):
        return card
    if isinstance(card, str) or (is_whole(card) and 1 <= card <= Card.KING):
        return Card(card)
    raise NotationError(say("qk.error.card", text=quoted(card)))


def write_row(cards: Iterable[int]) -> str:
    """Return the text of cards, or of the values that jokers stand for."""
    return "".join([_LETTERS[card] for card in cards])


def missing_from(hand: Iterable[int], cards: Iterable[Card]) -> Row:
    """Return those of the cards that the hand cannot supply."""
    held = bytearray(hand)  # far quicker to search than a list of enums
    missing = []
    for card in cards:
        try:
            held.remove(card)
        except ValueError:
            missing.append(card)
    return tuple(missing)


def without(hand: Iterable[Card], cards: Iterable[Card]) -> Row:
    """Return the hand, less whichever of the cards it has."""
    return missing_from(cards, hand)
