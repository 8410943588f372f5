"""A whole state that fits a view."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from trickrules.core.history import entries
from trickrules.qk.hidden.ledger import Ledger
from trickrules.qk.state import State

if TYPE_CHECKING:
    from trickrules.qk.view import View


def sample(view: View, rng: Random) -> State:
    ledger = Ledger(view._opening, rng)
    for chapter in view._bare_chapters():
        for event in chapter:
            ledger.follow(event)
    ledger.mix()
    actions = [action for _, action in entries(view._log)]
    return State._retold(view.rules, ledger.deal(key=rng.randbytes(16).hex()), actions)
