"""Resigning. No source describes it, so all of this is our reading."""

from __future__ import annotations

from typing import TYPE_CHECKING

from trickrules.core.ruling import Ruling
from trickrules.napoleon.book import sides
from trickrules.napoleon.book.ruling import legal

if TYPE_CHECKING:
    from trickrules.napoleon.engine.table import Table


def is_void(table: Table, seat: int) -> bool:
    """Before the call there are no sides, so only Napoleon can lose by resigning."""
    return table.setup.called is None and seat != table.napoleon


def approval(table: Table, seat: int) -> Ruling:
    case = "resign.voids" if is_void(table, seat) else "resign.concedes"
    return legal(table.rules, case, reading=True)


def outcome(table: Table, seat: int, holder: int | None) -> tuple[bool, int]:
    """Whether Napoleon's side wins, and its points. All that is still open goes to the winners."""
    totals = sides.reach(table, holder, table.setup.shown_discards)
    return (False, totals[0]) if seat in (table.napoleon, holder) else (True, totals[-1])
