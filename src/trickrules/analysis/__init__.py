"""Could it have been made, and can this be beaten? Solvers, odds, advice and reviews."""

from trickrules.analysis.results import Advice, Review, TurningPoint

__all__ = ["Advice", "Review", "TurningPoint"]
