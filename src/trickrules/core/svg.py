"""Drawing cards as SVG. Each game's `picture` module lays out its own table with these parts.

A picture is a stack of strips on green felt, as wide as a phone. It brings its own background, so
it suits a light page and a dark one. It has no ids and no style sheet, so any number of pictures
can share a page.
"""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# XML cannot carry most controls, and a direction override would reverse the rest of a sentence.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]"
)
# A line may break after a space or a CJK character, but not before closing punctuation.
_UNBREAKABLE = re.compile(r"[（「]*(?:[^\s\u2e80-\uffef]+|\S)[、。，：；）」]*\s*")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def escaped(text: str) -> str:
    """Make text safe between tags, and in a quoted attribute."""
    return html.escape(printable(text))


def width(text: str, size: float) -> float:
    """Guess a text's width generously, because the reader's font is unknown."""
    return size * sum(map(_ems, text))


def clipped(text: str, size: float, room: float) -> str:
    """Return one line, cut short with an ellipsis if need be. SVG does not clip on its own."""
    text = " ".join(printable(text).split())
    if width(text, size) <= room:
        return text
    return _head(text, size, room - width("…", size)) + "…"


def wrapped(text: str, size: float, room: float) -> list[str]:
    lines = [""]
    for word in _UNBREAKABLE.findall(" ".join(printable(text).split())):
        if lines[-1] and width(lines[-1] + word.rstrip(), size) > room:
            lines.append("")
        while len(head := _head(word, size, room)) < len(word.rstrip()):
            lines[-1:] = [head, ""]
            word = word[len(head) :]
        lines[-1] += word
    return [line.rstrip() for line in lines if line.strip()]


def _head(text: str, size: float, room: float) -> str:
    """Return as much of the start as fits, and at least one character."""
    for count, character in enumerate(text):
        room -= size * _ems(character)
        if room < 0:
            return text[: max(count, 1)]
    return text


def _ems(character: str) -> float:
    if character in " !'(),.:;Ifijlrt|·":
        return 0.35
    if character in "%@MWmw":
        return 0.98
    if character.isascii():
        return 0.72 if character.isupper() else 0.62
    if unicodedata.combining(character):
        return 0
    return 0.7 if character < "\u1100" else 1.0 if character <= "\uffff" else 1.3


WIDTH, MARGIN = 360, 12
ROOM = WIDTH - 2 * MARGIN
FELT, BAND, CHALK, FAINT, GOLD = "#1d5c45", "#2a7358", "#fff", "#cfe8dc", "#ffd75e"
_PADDING = 8


class Picture(str):
    """SVG text that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


class Strip(NamedTuple):
    """A band across the picture. `words` says what it shows, for a screen reader."""

    height: float
    markup: str
    words: str = ""


def text(
    words: str, x: float, y: float, size: float, *, fill: str = CHALK, anchor: str = "start"
) -> str:
    anchored = "" if anchor == "start" else f' text-anchor="{anchor}"'
    place = f'x="{x:g}" y="{y:g}" font-size="{size:g}"'
    return f'<text {place} fill="{fill}"{anchored}>{escaped(words)}</text>'


def paragraph(words: str, *, size: float = 13, fill: str = CHALK, centred: bool = False) -> Strip:
    lines, leading = wrapped(words, size, ROOM), round(size * 1.4)
    x, anchor = (WIDTH / 2, "middle") if centred else (MARGIN, "start")
    markup = (
        text(line, x, size + 2 + row * leading, size, fill=fill, anchor=anchor)
        for row, line in enumerate(lines)
    )
    return Strip(len(lines) * leading + 4, "".join(markup), words)


def stacked(strips: Iterable[Strip]) -> Strip:
    height, markup, words = 0.0, [], []
    for strip in strips:
        markup.append(f'<g transform="translate(0 {height:g})">{strip.markup}</g>')
        words.append(strip.words.strip())
        height += strip.height
    return Strip(height, "".join(markup), " / ".join(filter(None, words)))


def bare(strip: Strip) -> str:
    """Return a strip's markup, for a page that lays its own felt."""
    box = f'viewBox="0 0 {WIDTH} {strip.height:g}"'
    return f'<svg {box} role="img" aria-label="{escaped(strip.words)}">{strip.markup}</svg>'


def framed(strips: Iterable[Strip], lang: str) -> Picture:
    whole = stacked(strips)
    height = f"{whole.height + 2 * _PADDING:g}"
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" style="max-width:100%;height:auto" '
        f'font-family="sans-serif" lang="{lang}" xml:lang="{lang}" '
        f'role="img" aria-label="{escaped(whole.words)}">'
        f'<rect width="{WIDTH}" height="{height}" rx="10" fill="{FELT}"/>'
        f'<g transform="translate(0 {_PADDING})">{whole.markup}</g></svg>'
    )


SMALL, LARGE = 24, 44  # widths of a card
TALL = 1.4  # its height, over its width
_GAP = 2
_HELD = 21  # the width of a card in a hand
_NAMES = 134  # where the cards of a hand begin
BLACK, RED, PURPLE = "#1c1c1c", "#c4161c", "#6b2fa0"

# A card is drawn 40 by 56, and then scaled.
STAR = "M20 29l3 8h8l-6 5 2 9-7-5-7 5 2-9-6-5h8z"
BLANK = '<rect width="40" height="56" rx="5" fill="#fff"/>'
BACK = BLANK + '<rect x="3" y="3" width="34" height="50" rx="3" fill="#35569b"/>'


class Face(NamedTuple):
    markup: str
    words: str


def unseen(count: int) -> Face:
    """Draw one back that stands for many cards."""
    number = card_index(f"+{count}", 35, (22, 18, 14)[len(str(count)) - 1], CHALK)
    return Face(BACK + number, f"?×{count}")


def placed(card: Face, x: float, y: float, size: float) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({size / 40:.3g})">{card.markup}</g>'


def spread(
    cards: Sequence[Face], largest: float = SMALL, *, centred: bool = False, left: float = MARGIN
) -> Strip:
    """Lay cards side by side. They shrink to fit, and wrap once they are small."""
    room = WIDTH - MARGIN - left + _GAP
    size = max(largest * 0.6, min(largest, room // max(len(cards), 1) - _GAP))
    across, down = size + _GAP, round(size * TALL) + 4
    per_row = int(room // across)
    if centred:
        left = (WIDTH - min(len(cards), per_row) * across + _GAP) / 2
    markup = (
        placed(card, left + place % per_row * across, 2 + place // per_row * down, size)
        for place, card in enumerate(cards)
    )
    rows = -(-len(cards) // per_row)
    return Strip(rows * down, "".join(markup), " ".join(card.words for card in cards))


def holding(
    name: str, cards: Sequence[Face], hidden: int, *, note: str = "", is_lit: bool = False
) -> Strip:
    """Draw a seat or a pile: its name above a note, and beside them the cards that can be seen.

    One back stands for the rest of the cards. The row keeps its height as a hand is played out.
    """
    row = spread([*cards, unseen(hidden)] if cards and hidden else cards, _HELD, left=_NAMES)
    words = f"{'▸' if is_lit else ' '} {name}" + f" ({note})" * bool(note)
    words += f": {row.words}" * bool(cards)
    room = _NAMES - MARGIN if cards else ROOM
    label = clipped(f"▸ {name}" if is_lit else name, 14, room)
    height = max(row.height, round(_HELD * TALL) + 4)
    band = f'<rect x="5" width="{WIDTH - 10}" height="{height:g}" rx="6" fill="{BAND}"/>'
    markup = text(label, MARGIN, 15 if note else 22, 14, fill=GOLD if is_lit else CHALK)
    markup += text(clipped(note, 11, room), MARGIN, 29, 11, fill=FAINT)
    return Strip(height, band * is_lit + markup + row.markup, words)


def card_index(words: str, y: float, size: float, ink: str) -> str:
    return f'<g font-weight="700">{text(words, 20, y, size, fill=ink, anchor="middle")}</g>'
