"""Cards of either game, and rows of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trickrules import napoleon, qk
from trickrules.core.voice import Voice
from trickrules.napoleon.cards import as_said
from trickrules.pictures.canvas import BAND, CHALK, FAINT, GOLD, MARGIN, ROOM, WIDTH, Strip, text
from trickrules.pictures.lettering import clipped, width

SMALL, LARGE = 24, 44  # widths of a card
TALL = 1.4  # its height, over its width
_GAP = 2
_BLACK, _RED, _PURPLE = "#1c1c1c", "#c4161c", "#6b2fa0"

# Shapes, because phones turn ♥ and ♠ into emoji. A card is drawn 40 by 56, and then scaled.
_PIPS = {
    "C": "M20 30a5 5 0 0 1 4 8a5 5 0 1 1-3 7l2 6h-6l2-6a5 5 0 1 1-3-7a5 5 0 0 1 4-8z",
    "D": "M20 29l9 11-9 11-9-11z",
    "H": "M20 51c-4-6-10-9-10-15c0-7 8-8 10-2c2-6 10-5 10 2c0 6-6 9-10 15z",
    "S": "M20 29c4 6 10 8 10 13c0 5-6 6-9 2l2 7h-6l2-7c-3 4-9 3-9-2c0-5 6-7 10-13z",
}
_STAR = "M20 29l3 8h8l-6 5 2 9-7-5-7 5 2-9-6-5h8z"
_BLANK = '<rect width="40" height="56" rx="5" fill="#fff"/>'
_BACK = _BLANK + '<rect x="3" y="3" width="34" height="50" rx="3" fill="#35569b"/>'


class Face(NamedTuple):
    markup: str
    words: str


def face(card: napoleon.Card | qk.Card | None, voice: Voice, jokers: int = 2) -> Face:
    """`None` is a card that has not been seen."""
    if card is None:
        return Face(_BACK, "?")
    if isinstance(card, qk.Card):
        return qk_face(card)
    ink = _RED if card.suit in ("D", "H") or str(card) == "BJ" else _BLACK
    name = as_said(str(card), jokers)
    index = card.rank.replace("T", "10") if card.rank else voice(f"pictures.joker.{name}")
    pip = f'<path d="{_PIPS[card.suit] if card.suit else _STAR}" fill="{ink}"/>'
    return Face(_BLANK + _index(index, 24, 23, ink) + pip, voice.card(name))


def qk_face(card: qk.Card, declared: int | None = None) -> Face:
    """A letter has its number beneath it, as a joker has its declaration."""
    is_joker = card is qk.Card.JOKER
    ink, index = _PURPLE if is_joker else _BLACK, str(card).replace("T", "10")
    if is_joker and declared is None:
        return Face(_BLANK + _index("X", 25, 25, ink) + f'<path d="{_STAR}" fill="{ink}"/>', "X")
    if index.isdigit():
        return Face(_BLANK + _index(index, 37, 26, ink), index)
    value = f"={declared}" if is_joker else str(int(card))
    note = text(value, 20, 48, 17, fill=ink if is_joker else "#555", anchor="middle")
    return Face(_BLANK + _index(index, 27, 26, ink) + note, index + value if is_joker else index)


def unseen(count: int) -> Face:
    """One back that stands for many cards."""
    number = _index(f"+{count}", 35, (22, 18, 14)[len(str(count)) - 1], CHALK)
    return Face(_BACK + number, f"?×{count}")


def placed(card: Face, x: float, y: float, size: float) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({size / 40:.3g})">{card.markup}</g>'


def spread(cards: Sequence[Face], largest: float = SMALL, *, centred: bool = False) -> Strip:
    """Cards side by side. They shrink to fit, and wrap once they are small."""
    size = max(SMALL, min(largest, (ROOM + _GAP) // max(len(cards), 1) - _GAP))
    across, down = size + _GAP, round(size * TALL) + 4
    per_row = int((ROOM + _GAP) // across)
    left = (WIDTH - min(len(cards), per_row) * across + _GAP) / 2 if centred else MARGIN
    markup = (
        placed(card, left + place % per_row * across, 2 + place // per_row * down, size)
        for place, card in enumerate(cards)
    )
    rows = -(-len(cards) // per_row)
    return Strip(rows * down, "".join(markup), " ".join(card.words for card in cards))


def holding(
    name: str, cards: Sequence[Face], hidden: int, *, note: str = "", is_lit: bool = False
) -> Strip:
    """A seat or a pile: a heading, and the cards that can be seen, with one back for the rest."""
    note = clipped(note, 12, ROOM * 0.72)
    label = clipped(f"▸ {name}" if is_lit else name, 13, ROOM - width(note, 12) - 6)
    row = spread([*cards, unseen(hidden)] if cards and hidden else cards)
    height = 22 + row.height + (3 if cards else 0)
    band = f'<rect x="5" width="{WIDTH - 10}" height="{height:g}" rx="6" fill="{BAND}"/>'
    markup = (
        (band if is_lit else "")
        + text(label, MARGIN, 16, 13, fill=GOLD if is_lit else CHALK)
        + text(note, WIDTH - MARGIN, 16, 12, fill=FAINT, anchor="end")
        + f'<g transform="translate(0 21)">{row.markup}</g>'
    )
    return Strip(height + 1, markup, " ".join(filter(None, [label, note, row.words])))


def _index(words: str, y: float, size: float, ink: str) -> str:
    return f'<g font-weight="700">{text(words, 20, y, size, fill=ink, anchor="middle")}</g>'
