"""A log that states share: each entry points back to the one before.

`==`, `hash`, `repr` and pickle would recurse along it, so nothing may hand a log to them.
Unwind it first.
"""

from __future__ import annotations

from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")

Log: TypeAlias = tuple[Any, int, T] | None
"""The log before, a seat, and what that seat did or saw. `None` is the empty log."""


def unwind(log: Log[T]) -> tuple[tuple[int, T], ...]:
    """The `(seat, entry)` pairs, oldest first."""
    entries = []
    while log is not None:
        log, seat, entry = log
        entries.append((seat, entry))
    return tuple(reversed(entries))
