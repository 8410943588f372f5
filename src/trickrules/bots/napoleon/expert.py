"""A Napoleon bot that solves its endings."""

from __future__ import annotations

from random import Random

from attrs import frozen

from trickrules import analysis
from trickrules.bots.napoleon import cardplay
from trickrules.bots.napoleon.learner import Learner
from trickrules.bots.turns import check_turn
from trickrules.core.game import checked_rng
from trickrules.core.text import whole
from trickrules.napoleon import Action, Phase, View


@frozen(kw_only=True)
class Expert(Learner):
    """A `Learner` that plays the last tricks by `analysis.advise`.

    It plays the same without the `fast` extra, but some twenty times more slowly.

    Attributes:
        boldness: As in `Learner`.
        samples: How many deals it solves for one play. Its time grows in step.
        tricks: How many of the last tricks it solves. Each further one costs several times more.
    """

    samples: int = 20
    tricks: int = 5

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        whole("samples", self.samples, 1)
        whole("tricks", self.tricks, 1)

    def __call__(self, view: View, rng: Random) -> Action:
        """The action of the seat whose view this is."""
        check_turn("Expert", view, View)
        checked_rng(rng)
        if view.phase is not Phase.PLAY:
            return super().__call__(view, rng)
        plays = cardplay.ranked_plays(view)
        if len(plays) == 1 or len(view.hand) > self.tricks or view.decided is not None:
            return plays[0]
        advice = analysis.advise(view, rng, samples=self.samples, tricks=self.tricks)
        figures = {each.action: (each.estimate, each.points) for each in advice}
        return next(play for play in plays if figures[play] == figures[advice[0].action])
