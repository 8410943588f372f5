"""QK: whether a play can be beaten, and whether a win can be forced."""

from trickrules.analysis.qk.advice import advise, review
from trickrules.analysis.qk.forcing import ForcedWin, forced_win
from trickrules.analysis.qk.odds import Chance, beat_chance

__all__ = ["Chance", "ForcedWin", "advise", "beat_chance", "forced_win", "review"]
