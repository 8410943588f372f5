"""The legal actions of one moment, as a lazy collection."""

from collections.abc import Iterator

from trickrules.core.errors import NotationError
from trickrules.qk.actions import Action, Resign, Stop
from trickrules.qk.book.ruling import LEGAL
from trickrules.qk.book.turns import may_draw
from trickrules.qk.cards import Row, write_row
from trickrules.qk.engine import phases
from trickrules.qk.engine.table import Table
from trickrules.qk.notation import as_action


class LegalActions:
    """The legal actions of one moment: draw, pass, specials, primes, then composites.

    It is lazy, and can be iterated again and again. It has `in`, which takes any spelling of an
    action, but no `len`. On a large hand, iterating far may raise `SearchLimitError`.
    """

    __slots__ = ("_hand", "_table")

    def __init__(self, table: Table, hand: Row | None) -> None:
        self._table = table
        self._hand = hand

    def __iter__(self) -> Iterator[Action]:
        if self._hand is not None:
            yield from phases.stage_of(self._table).choices(self._table, self._hand)

    def __contains__(self, action: object) -> bool:
        if self._hand is None:
            return False
        try:
            action = as_action(action)
        except NotationError:
            return False
        if isinstance(action, Resign | Stop):  # legal, but never listed
            return False
        return phases.judge(self._table, self._hand, action, None).verdict is LEGAL

    def __bool__(self) -> bool:
        return self._hand is not None  # whoever is to act can pass, or else discard

    def __repr__(self) -> str:
        table = self._table
        if self._hand is None:
            return "<LegalActions: none>"
        hand = write_row(self._hand)
        if table.discarders:
            return f"<LegalActions: discard {table.discard_count} of {hand}>"
        draw = "draw, " if may_draw(table) else ""
        field = f" on {table.field}" if table.field else ""
        return f"<LegalActions: {draw}pass, and any plays of {hand}{field}>"
