"""Text that stays text in markup, and that fits a width. SVG neither wraps nor clips on its own."""

from __future__ import annotations

import html
import re
import unicodedata

# XML cannot carry most controls, and a direction override would reverse the rest of a sentence.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]"
)
# A line may break after a space or a CJK character, but not before closing punctuation.
_UNBREAKABLE = re.compile(r"[（「]*(?:[^\s\u2e80-\uffef]+|\S)[、。，：；）」]*\s*")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def escaped(text: str) -> str:
    """Safe between tags, and in a quoted attribute."""
    return html.escape(printable(text))


def width(text: str, size: float) -> float:
    """A generous guess, because the reader's font is unknown."""
    return size * sum(map(_ems, text))


def clipped(text: str, size: float, room: float) -> str:
    """One line, cut short with an ellipsis if it has to be."""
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
    """As much of the start as fits, and at least one character."""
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
