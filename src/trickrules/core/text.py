"""Reading what people type, and quoting it back in errors."""

from __future__ import annotations

import errno
import re
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping
from enum import EnumType
from numbers import Integral
from typing import TYPE_CHECKING, TypeGuard

from trickrules.core.errors import NotationError
from trickrules.core.messages import Message, say

# Phones add these to ♠ and ♥, and web pages leave them in copied text.
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b"))
# Normalizing sorts each run of accents in quadratic time, so it is done a piece at a time. A piece
# takes in the accents of its last letter, up to the 30 that Unicode calls stream-safe.
_PIECE = re.compile(r"(?s).{1,128}(?:[^\w\x00-\x7f]|[\uff9e\uff9f\u1160-\u11ff]){0,30}")
_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60


def half_width(text: str) -> str:
    """The text with full-width forms made plain, and `、` made a comma."""
    if text.isascii():
        return text
    plain = "".join([unicodedata.normalize("NFKC", piece) for piece in _PIECE.findall(text)])
    return plain.translate(_INVISIBLE).replace("、", ",")


def keyword(text: str) -> str:
    """The one spelling of a name: `Min-Bid` is `min_bid`."""
    return half_width(text).strip().lower().replace("-", "_")


def quoted(value: object) -> str:
    """A value as an error shows it: short, however large it is."""
    try:
        return _SHORT.repr(value)
    except ValueError:  # an integer with more digits than Python will print
        return "a huge number"


def as_text(value: object) -> str:
    """`str`, which by itself raises a bare `ValueError` on an integer of thousands of digits."""
    try:
        return str(value)
    except ValueError:
        return quoted(value)


class ReadingEnum(EnumType):
    """For an enumeration whose `_missing_` refuses: `Enum` fails in quoting a huge integer."""

    if not TYPE_CHECKING:

        def __call__(cls, value):
            try:
                return cls.__new__(cls, value)
            except ValueError:
                return cls._missing_(value)


def nearest(name: str, known: Iterable[str]) -> Message | None:
    """A sentence that offers the nearest known name, if any is near."""
    import difflib  # only errors need it

    near = difflib.get_close_matches(keyword(name)[:100], list(known), n=1, cutoff=0.5)
    return say("core.error.did_you_mean", name=repr(near[0])) if near else None


def did_you_mean(name: str, known: Iterable[str]) -> Message:
    """A sentence that offers the nearest known name, or else lists them all."""
    known = list(known)
    return nearest(name, known) or say("core.error.choose_from", names=", ".join(known))


def is_whole(value: object) -> TypeGuard[int]:
    """Whether this is an integer, Python's or NumPy's: keep `int(value)`. `True` is not one."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def whole(name: str | Message, value: object, low: int, high: int | None = None) -> int:
    """An argument that must be an integer within bounds."""
    if is_whole(value) and low <= value and (high is None or value <= high):
        return int(value)
    span = "at_least" if high is None else "between"
    facts = {"name": name, "low": low, "high": high, "value": quoted(value)}
    raise NotationError(say(f"core.error.whole.{span}", **facts))


def flag(name: str, value: object) -> bool:
    """An argument that must be true or false, so that `"no"` is not taken for yes."""
    if isinstance(value, bool):
        return value
    raise NotationError(f"{name} must be True or False, not {quoted(value)}.")


def items(what: str, value: object) -> list[object]:
    """An argument that must be a list of things."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return list(value)
    raise NotationError(f"Expected {what}, not {quoted(value)}.")


def file_fault(error: Exception) -> Message | str:
    """Why a file cannot be read or written."""
    code = errno.errorcode.get(getattr(error, "errno", None) or 0)
    if code in ("ENOENT", "EACCES", "EISDIR", "ENOTDIR", "ENOSPC", "EROFS"):
        return say(f"core.error.file.{code}")
    return str(getattr(error, "strerror", None) or error)
