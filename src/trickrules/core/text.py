"""Reading what people type, and quoting it back in errors."""

from __future__ import annotations

import re
import reprlib
import unicodedata
from numbers import Integral
from typing import TypeGuard

# Phones add these to ♠ and ♥, and web pages leave them in copied text.
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b"))
# Normalizing sorts each run of accents in quadratic time, so it is done a piece at a time. A piece
# takes in the accents of its last letter, up to the 30 that Unicode calls stream-safe.
_PIECE = re.compile(r"(?s).{1,128}(?:[^\w\x00-\x7f]|[\uff9e\uff9f\u1160-\u11ff]){0,30}")
_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60


def half_width(text: str) -> str:
    """Turn full-width forms into plain ones, and `、` into a comma."""
    if text.isascii():
        return text
    plain = "".join([unicodedata.normalize("NFKC", piece) for piece in _PIECE.findall(text)])
    return plain.translate(_INVISIBLE).replace("、", ",")


def keyword(text: str) -> str:
    """Return the one spelling of a name: `Min-Bid` is `min_bid`."""
    return half_width(text).strip().lower().replace("-", "_")


def quoted(value: object) -> str:
    """Return a value as an error shows it: short, however large it is."""
    try:
        return _SHORT.repr(value)
    except ValueError:  # an integer with more digits than Python will print
        return "a huge number"


def as_text(value: object) -> str:
    """Call `str`, without its `ValueError` for an integer of thousands of digits."""
    try:
        return str(value)
    except ValueError:
        return quoted(value)


def is_whole(value: object) -> TypeGuard[int]:
    """Say whether this is an integer, Python's or NumPy's. `True` is not one."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def with_red_suits(text: str) -> str:
    """Colour the hearts and diamonds in a sentence or a position, for a terminal."""
    red = r"(?a)(?:\b(?:[0-9]+|[JQKA]))?[♥♦](?:[0-9]+|[JQKA])?"
    return re.sub(red, "\x1b[31m\\g<0>\x1b[39m", text)


def columns(text: str) -> int:
    """Return how many columns a text takes in a fixed-width font."""
    from wcwidth import wcwidth  # its tables are slow to import

    return sum(max(0, wcwidth(character)) for character in text)
