"""Checking a caller's arguments, with errors that say what is wrong."""

from __future__ import annotations

import errno
from collections.abc import Iterable, Mapping
from enum import EnumType
from random import Random
from typing import TYPE_CHECKING

from trickrules.core.errors import NotationError, RulesError
from trickrules.core.i18n import Message, say
from trickrules.core.text import is_whole, keyword, quoted


class ReadingEnum(EnumType):
    """For an enumeration whose `_missing_` refuses: `Enum` fails in quoting a huge integer."""

    if not TYPE_CHECKING:

        def __call__(cls, value):
            try:
                return cls.__new__(cls, value)
            except ValueError:
                return cls._missing_(value)


def nearest(name: str, known: Iterable[str]) -> Message | None:
    """Return a sentence that offers the nearest known name, if any is near."""
    import difflib  # only errors need it

    near = difflib.get_close_matches(keyword(name)[:100], list(known), n=1, cutoff=0.5)
    return say("core.error.did_you_mean", name=repr(near[0])) if near else None


def did_you_mean(name: str, known: Iterable[str]) -> Message:
    """Return a sentence that offers the nearest known name, or else lists them all."""
    known = list(known)
    return nearest(name, known) or say("core.error.choose_from", names=", ".join(known))


def whole(name: str | Message, value: object, low: int, high: int | None = None) -> int:
    """Check an argument that must be an integer within bounds."""
    if is_whole(value) and low <= value and (high is None or value <= high):
        return int(value)
    span = "at_least" if high is None else "between"
    facts = {"name": name, "low": low, "high": high, "value": quoted(value)}
    raise NotationError(say(f"core.error.whole.{span}", **facts))


def flag(name: str, value: object) -> bool:
    """Check an argument that must be true or false, so that `"no"` is not taken for yes."""
    if isinstance(value, bool):
        return value
    raise NotationError(f"{name} must be True or False, not {quoted(value)}.")


def items(what: str, value: object) -> list[object]:
    """Check an argument that must be a list of things."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return list(value)
    raise NotationError(f"Expected {what}, not {quoted(value)}.")


def wrong_type(action: str, given: object) -> NotationError:
    """Name the type in full, since both games have a `Pass`, a `Play` and a `Card`."""
    kind = f"{type(given).__module__}.{type(given).__name__}"
    return NotationError(f"Expected {action} or its text, not {quoted(given)} ({kind}).")


def file_fault(error: Exception) -> Message | str:
    """Say why a file cannot be read or written."""
    code = errno.errorcode.get(getattr(error, "errno", None) or 0)
    if code in ("ENOENT", "EACCES", "EISDIR", "ENOTDIR", "ENOSPC", "EROFS"):
        return say(f"core.error.file.{code}")
    return str(getattr(error, "strerror", None) or error)


def checked_seat(name: str, seat: object, players: int) -> int:
    if is_whole(seat) and 0 <= seat < players:
        return int(seat)
    raise RulesError(say("core.error.seat", name=name, last=players - 1, value=quoted(seat)))


def optional_seat(seat: object, players: int) -> int | None:
    return None if seat is None else checked_seat("seat", seat, players)


def checked_rng(rng: object) -> Random:
    if isinstance(rng, Random):
        return rng
    raise NotationError(f"rng must be a random.Random, not {quoted(rng)}.")
