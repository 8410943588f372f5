"""The verdict on any action in a game: whose turn it is, draws, passes and discards."""

from __future__ import annotations

from collections.abc import Sequence

from trickrules.core.errors import IllegalActionError
from trickrules.core.game import turn_fault
from trickrules.qk import referee
from trickrules.qk.actions import Action, Discard, Draw, Pass, Play
from trickrules.qk.cards import Card, missing_from, write_row
from trickrules.qk.referee import ILLEGAL, LEGAL, Finding
from trickrules.qk.ruling import Ruling
from trickrules.qk.table import Table

Hand = Sequence[Card] | None
"""The hand of the seat to act, or `None` to judge by what everyone knows."""


def judge(table: Table, hand: Hand, action: Action, seat: int | None) -> Ruling:
    return _ruling(table, action, _find(table, hand, action, seat))


def allowed(table: Table, hand: Hand, action: Action, seat: int | None) -> Finding:
    """The finding on an action that is about to be applied."""
    finding = _find(table, hand, action, seat)
    if finding.verdict is ILLEGAL:
        raise IllegalActionError(_ruling(table, action, finding))
    return finding


def _ruling(table: Table, action: Action, finding: Finding) -> Ruling:
    play = action if isinstance(action, Play) else None
    return referee.ruling_on(table.rules, finding, play, table.deck_size)


def _find(table: Table, hand: Hand, action: Action, seat: int | None) -> Finding:
    if fault := turn_fault("qk", table.to_act, seat):
        return Finding(ILLEGAL, "turn", fault.key.rpartition(".")[2], facts=fault.facts)
    if table.discarders:
        return _discard(table, hand, action)
    match action:
        case Play():
            size = table.hand_sizes[table.turn]
            if hand is None and len(action.all_cards) > size:
                return Finding(ILLEGAL, "hand", "too_few").about(size=size)
            return referee.find(table.rules, action, table.situation, hand, size)
        case Draw() if table.may_draw:
            return Finding(LEGAL, "draw", "allowed")
        case Draw():
            return Finding(ILLEGAL, "draw", "twice" if table.has_drawn else "empty")
        case Pass():
            return Finding(LEGAL, "pass", "allowed")
        case Discard():
            return Finding(ILLEGAL, "short_deck", "not_due", ("short_deck",))


def _discard(table: Table, hand: Hand, action: Action) -> Finding:
    count = table.discard_count
    finding = Finding(LEGAL, "short_deck", "discards", ("short_deck",), is_reading=True)
    if not isinstance(action, Discard) or len(action.cards) != count:
        finding = finding._replace(verdict=ILLEGAL, case="due")
    elif hand is not None and (missing := missing_from(hand, action.cards)):
        return Finding(ILLEGAL, "hand", "missing").about(cards=write_row(missing))
    return finding.about(count=count)
