"""Players that see only a view. A bot is any callable `(view, rng) -> action`."""

from trickrules.bots.hints import Hint, hint
from trickrules.bots.napoleon.learner import Learner
from trickrules.bots.napoleon.lookahead import Expert, MonteCarlo
from trickrules.bots.players import Bot, heuristic, random
from trickrules.bots.qk.club import ClubPlayer
from trickrules.bots.qk.planner import Planner
from trickrules.core.pickling import publish

__all__ = [
    "Bot",
    "ClubPlayer",
    "Expert",
    "Hint",
    "Learner",
    "MonteCarlo",
    "Planner",
    "heuristic",
    "hint",
    "random",
]
publish(globals())
