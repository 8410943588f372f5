"""A picture is a stack of strips on green felt, as wide as a phone.

It brings its own background, so it suits a light page and a dark one. It has no ids and no style
sheet, so any number of pictures can share a page.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from trickrules.pictures.lettering import escaped, wrapped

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
        words.append(strip.words)
        height += strip.height
    return Strip(height, "".join(markup), " / ".join(filter(None, words)))


def bare(strip: Strip) -> str:
    """A strip for a page that lays its own felt."""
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
