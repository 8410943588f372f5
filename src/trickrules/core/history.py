"""A log that states share: each entry points back to the one before.

`==`, `hash`, `repr` and pickle would recurse along it, so nothing may hand a log to them.
Unwind it first.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")


class OutOfTurn(NamedTuple):
    """An action by a seat other than the one to act. Only these are stored with their seat."""

    seat: int
    action: Any

    def __str__(self) -> str:
        return f"{self.seat}: {self.action}"


Log: TypeAlias = tuple[Any, int, T | OutOfTurn] | None
"""The log before, a seat, and what that seat did or saw. `None` is the empty log."""

_SEAT = re.compile(r"\s*(\d{1,3})\s*[:：]")


def logged(log: Log[T], seat: int, action: T, to_act: int | None) -> Log[T]:
    return log, seat, action if seat == to_act else OutOfTurn(seat, action)


def entries(log: Log[T]) -> list[tuple[int, T | OutOfTurn]]:
    """Return the `(seat, entry)` pairs as they were logged, oldest first."""
    pairs = []
    while log is not None:
        log, seat, entry = log
        pairs.append((seat, entry))
    return pairs[::-1]


def bare(pairs: Iterable[tuple[int, T | OutOfTurn]]) -> tuple[tuple[int, T], ...]:
    return tuple([(seat, it.action if isinstance(it, OutOfTurn) else it) for seat, it in pairs])


def unwind(log: Log[T]) -> tuple[tuple[int, T], ...]:
    """Return who did what, oldest first."""
    return bare(entries(log))


def with_seat(stored: Any) -> tuple[int | None, Any]:
    """Split a stored entry, or its text, into seat and action. `None` is the seat to act."""
    if isinstance(stored, OutOfTurn):
        return stored
    if isinstance(stored, str) and (seat := _SEAT.match(stored)):
        return int(seat[1]), stored[seat.end() :]
    return None, stored
