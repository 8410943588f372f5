"""Experiments on rules: play many games with bots, and put intervals on what happened.

It needs the `lab` extra: `pip install ".[lab]"` in a clone of the project.
"""

from importlib.util import find_spec

from trickrules.core.pickling import publish
from trickrules.lab.estimates import Difference, Estimate
from trickrules.lab.experiments import compare, grid, panel, replay, simulate, survey, sweep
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

# These are imported where they are used, as some take a second to load. A missing one must fail
# now, and not at the end of a long run.
for _name in ("cloudpickle", "joblib", "matplotlib", "scipy", "tqdm"):
    if find_spec(_name) is None:
        _how = 'Install it from a clone of the project with: pip install ".[lab]"'
        raise ModuleNotFoundError(
            f"Experiments need the lab extra, for {_name}. {_how}", name=_name
        )
