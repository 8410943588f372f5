"""Could it have been made, and can this be beaten? Solvers, odds, advice and reviews."""

from trickrules.analysis.api import advise, review
from trickrules.analysis.napoleon.solving import Solution, can_make, solve
from trickrules.analysis.qk import Chance, ForcedWin, beat_chance, forced_win
from trickrules.core.advice import Advice, Review, TurningPoint
from trickrules.core.pickling import publish

__all__ = [
    "Advice",
    "Chance",
    "ForcedWin",
    "Review",
    "Solution",
    "TurningPoint",
    "advise",
    "beat_chance",
    "can_make",
    "forced_win",
    "review",
    "solve",
]
publish(globals())
