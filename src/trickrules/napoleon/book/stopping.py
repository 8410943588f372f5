"""When the result is certain, and when a table stops playing because it is."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from trickrules.napoleon.book import scoring, sides
from trickrules.napoleon.cards import CardSet
from trickrules.napoleon.options import Options
from trickrules.napoleon.options.values import BuiltInScoring

if TYPE_CHECKING:
    from trickrules.napoleon.engine.table import Table


def decided(table: Table, holders: Iterable[int | None], discarded: CardSet) -> bool | None:
    """Whether Napoleon's side wins, if that is so whichever of these seats has the called card."""
    if (contract := table.contract) is None:
        return None
    totals = {total for holder in holders for total in sides.reach(table, holder, discarded)}
    ends = {scoring.judged(table.rules, contract, total)[0] for total in totals}
    return ends.pop() if len(ends) == 1 else None


def all_alike(rules: Options, contract: int, totals: range) -> bool:
    """Whether these totals give one winner, and under `table` one list of scores."""
    ends = {scoring.judged(rules, contract, total)[0] for total in totals}
    if ends == {True} and rules.scoring is BuiltInScoring.TABLE and rules.scores_all_points:
        return len(totals) == 1 or rules.total_points not in totals
    return len(ends) == 1


def stops(table: Table, holder: int | None) -> bool:
    """Whether play ends after this trick, if the table stops and this seat has the called card."""
    assert table.contract is not None
    totals = sides.reach(table, holder, table.setup.shown_discards)
    return all_alike(table.rules, table.contract, totals)


def public_holder(table: Table) -> int | None:
    """Who had the called card, once it is played or is a shown discard. `public` waits for that."""
    called = table.setup.called
    is_out = called and called._bit & (table.played | table.setup.shown_discards)
    return sides.shown_holder(table) if is_out else None
