"""Experiments on rules: play many games with bots, and put intervals on what happened.

It needs the `lab` extra: `pip install ".[lab]"` in a clone of the project.
"""

from trickrules.lab.estimates import Difference, Estimate
from trickrules.lab.experiments import compare, replay, simulate, sweep
from trickrules.lab.extra import require_extra
from trickrules.lab.games import BotError
from trickrules.lab.results import Comparison, Simulation, Sweep

__all__ = [
    "BotError",
    "Comparison",
    "Difference",
    "Estimate",
    "Simulation",
    "Sweep",
    "compare",
    "replay",
    "simulate",
    "sweep",
]

require_extra()
