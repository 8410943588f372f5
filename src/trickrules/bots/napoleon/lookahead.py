"""The Napoleon bots that look ahead, in the deals that `analysis.advise` would draw."""

from __future__ import annotations

from random import Random

from attrs import frozen

from trickrules.analysis.napoleon.advice import try_actions
from trickrules.bots.napoleon import heuristic
from trickrules.bots.napoleon.learner import Learner
from trickrules.bots.turns import check_turn
from trickrules.core.checks import checked_rng, whole
from trickrules.napoleon import Action, Phase, Play, View

# Wins alone are too noisy to choose by, so points and the heuristic's opinion count too.
_ALL_POINTS = 2.0  # taking every point, as against winning
_OPINION = 0.1  # a point that the heuristic expects, as against one that is taken


def _best_play(view: View, rng: Random, samples: int, tricks: int) -> Play:
    values = heuristic.play_values(view)
    if len(values) > 1:
        a_point = _ALL_POINTS / (view.rules.total_points or 1)
        for play, ends in try_actions(view, list(values), rng, samples, tricks).items():
            mean = sum(end.wins + a_point * end.gain for end in ends) / samples
            values[play] = mean + a_point * _OPINION * values[play]
    return max(values, key=values.__getitem__)


@frozen(kw_only=True)
class Expert(Learner):
    """A `Learner` that chooses each card as `analysis.advise` does, by trying it in likely deals.

    It plays the same without the `fast` extra, but takes seconds for a card.

    Attributes:
        boldness: As in `Learner`.
        samples: How many deals it tries for one play. Its time grows in step.
        tricks: How many of the last tricks of each deal it solves exactly. Those before are played
            by rule of thumb. Each further trick costs several times as much.
    """

    samples: int = 20
    tricks: int = 5

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        whole("samples", self.samples, 1)
        whole("tricks", self.tricks, 1)

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose the action of the seat whose view this is."""
        check_turn("Expert", view, View)
        checked_rng(rng)
        if view.phase is Phase.PLAY:
            return _best_play(view, rng, self.samples, self.tricks)
        return super().__call__(view, rng)


@frozen(kw_only=True)
class MonteCarlo:
    """A lighter `Expert`, which plays its deals out by rule of thumb and needs no practice.

    It bids, calls and discards as `heuristic` does.

    Attributes:
        samples: How many deals it tries for one play. Its time grows in step.
    """

    samples: int = 20

    def __attrs_post_init__(self) -> None:
        whole("samples", self.samples, 1)

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose the action of the seat whose view this is."""
        check_turn("MonteCarlo", view, View)
        checked_rng(rng)
        if view.phase is Phase.PLAY:
            return _best_play(view, rng, self.samples, tricks=2)
        return heuristic.choose(view)
