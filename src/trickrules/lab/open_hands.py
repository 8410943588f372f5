"""Measures that no bot's card play affects: the deal, solved from its first lead."""

from __future__ import annotations

from trickrules import analysis
from trickrules.core.errors import NotationError
from trickrules.core.text import quoted
from trickrules.napoleon import Phase, Play, State


def open_hand_points(state: State) -> int | None:
    """A measure: the points of Napoleon's side, had all played perfectly with open hands.

    The auction, the call and the discards are those of the game. It needs the `fast` extra to be
    affordable, and then takes a fraction of a second a deal.
    """
    opening = _at_first_lead(state)
    return None if opening is None else analysis.solve(opening).points


def open_hand_made(state: State) -> bool | None:
    """A measure like `open_hand_points`: whether Napoleon's side could force a win."""
    opening = _at_first_lead(state)
    return None if opening is None else analysis.can_make(opening)


def _at_first_lead(state: State) -> State | None:
    if not isinstance(state, State):
        raise NotationError(f"Expected the state of a deal of Napoleon, not {quoted(state)}.")
    actions = [action for _, action in state.actions]
    led = next((n for n, it in enumerate(actions) if isinstance(it, Play)), len(actions))
    opening = state.at(led)
    return opening if opening.phase is Phase.PLAY else None
