"""Experiments on rules: play many games with bots, and put intervals on what happened.

It needs the `lab` extra: `pip install ".[lab]"` in a clone of the project.
"""

from trickrules.core.pickling import publish
from trickrules.lab.estimates import Difference, Estimate
from trickrules.lab.experiments import compare, grid, panel, replay, simulate, survey, sweep
from trickrules.lab.extra import require_extra
from trickrules.lab.games import BotError, Start
from trickrules.lab.measures import open_hand_made, open_hand_points
from trickrules.lab.results import Comparison, Grid, Panel, Simulation, Sweep

__all__ = [
    "BotError",
    "Comparison",
    "Difference",
    "Estimate",
    "Grid",
    "Panel",
    "Simulation",
    "Start",
    "Sweep",
    "compare",
    "grid",
    "open_hand_made",
    "open_hand_points",
    "panel",
    "replay",
    "simulate",
    "survey",
    "sweep",
]
publish(globals())

require_extra()
