"""A deal of Napoleon from a record that leaves cards unknown."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from trickrules.core.errors import RulesError
from trickrules.napoleon import turn
from trickrules.napoleon.actions import Action, Discard
from trickrules.napoleon.cards import Card, cards_in, mask_of
from trickrules.napoleon.sampling import Known, fitting
from trickrules.napoleon.state import State
from trickrules.napoleon.table import Table, public_move

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules


def fitting_start(
    rules: Rules,
    hands: Sequence[Sequence[Card]],
    blind: Sequence[Card],
    first: int,
    actions: Sequence[Action],
) -> State:
    """A start that has the known cards where they were, and in which the actions could be made."""
    table, known = Table.laid(rules, first), Known(list(map(mask_of, hands)), mask_of(blind), 0)
    for action in actions:
        if isinstance(action, Discard):
            known = known._replace(discards=mask_of(action.cards))
        move = public_move(rules, action)
        table = table.after(turn.checked_actor(table, move), move, known.blind)
    secrets = fitting(table, known, Random(0))
    for given, dealt in zip((*hands, blind), (*secrets.dealt, secrets.blind), strict=True):
        if moved := cards_in(mask_of(given) & ~dealt):
            raise RulesError(f"{moved[0]} was dealt to another seat than the one that uses it.")
    return rules.start(map(cards_in, secrets.dealt), first=first)
