"""A deal of Napoleon from a record that leaves cards unknown."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from trickrules.core.errors import RulesError
from trickrules.core.history import OutOfTurn, with_seat
from trickrules.core.messages import say
from trickrules.napoleon.actions import Action
from trickrules.napoleon.cards import NO_CARDS, Card, cards_in, mask_of
from trickrules.napoleon.engine import bidding, log
from trickrules.napoleon.engine.table import Secrets
from trickrules.napoleon.hidden.sampling import fitting
from trickrules.napoleon.state import State

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules


def fitting_start(
    rules: Rules,
    hands: Sequence[Sequence[Card]],
    blind: Sequence[Card],
    first: int,
    actions: Sequence[Action | OutOfTurn],
) -> State:
    """A start that has the known cards where they were, and in which the actions could be made."""
    table = bidding.laid(rules, first)
    known = Secrets.at(table, tuple(map(mask_of, hands)), mask_of(blind), NO_CARDS)
    for seat, action in map(with_seat, actions):
        stage, actor = table.stage, log.checked_actor(table, action, seat)
        table = stage.after(table, actor, stage.public(table, action), known)
        known = stage.kept(known, table, action)
    secrets = fitting(table, known, Random(0))
    for given, dealt in zip((*hands, blind), (*secrets.dealt, secrets.blind), strict=True):
        if moved := cards_in(mask_of(given) & ~dealt):
            raise RulesError(say("napoleon.error.dealt_elsewhere", card=moved[0]))
    return rules.start(map(cards_in, secrets.dealt), first=first)
