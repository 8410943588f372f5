"""The fast Napoleon bot."""

from __future__ import annotations

from trickrules.bots.napoleon import cardplay, contracts
from trickrules.napoleon import Action, View
from trickrules.napoleon.engine.table import AUCTION, CALL, PLAY, TRUMP


def choose(view: View, points: contracts.Valuation = contracts.expected_points) -> Action:
    """The action of a seat whose turn it is."""
    phase = view.phase
    if phase is PLAY:
        return cardplay.ranked_plays(view)[0]
    if phase is AUCTION:
        return contracts.bid(view)
    if phase is TRUMP:
        return contracts.name_trump(view, points)
    return contracts.call(view) if phase is CALL else contracts.change_or_discard(view, points)
