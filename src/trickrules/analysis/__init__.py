"""Could it have been made, and can this be beaten? Solvers, odds, advice and reviews."""

from trickrules.analysis.either import advise, review
from trickrules.analysis.napoleon.solving import Solution, can_make, solve
from trickrules.analysis.results import Advice, Review, TurningPoint

__all__ = ["Advice", "Review", "Solution", "TurningPoint", "advise", "can_make", "review", "solve"]
