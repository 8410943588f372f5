"""The Napoleon bots that look ahead, in deals that fit what they have seen."""

from __future__ import annotations

from random import Random

from attrs import frozen

from trickrules import analysis
from trickrules.analysis.napoleon.strength import expected_points
from trickrules.bots.napoleon import heuristic
from trickrules.bots.napoleon.learner import Learner
from trickrules.bots.turns import check_turn
from trickrules.core.checks import checked_rng, whole
from trickrules.napoleon import Action, Phase, Play, State, View
from trickrules.napoleon.cards import cards_in

# A Napoleon bot that looks ahead, in deals that fit what it has seen.


_CANDIDATES = 4
_DRAWS_A_SAMPLE = 8
_POINTS_WEIGHT = 1.0  # taking every point, as against winning


@frozen(kw_only=True)
class MonteCarlo:
    """A Napoleon bot that tries its plays in deals drawn from `view.sample`.

    It plays each deal out with `heuristic` in every seat, and takes the play that did best. It
    bids, calls and discards as `heuristic` does.

    Attributes:
        samples: How many deals it draws for one play. Its time grows in step.
    """

    samples: int = 20

    def __attrs_post_init__(self) -> None:
        whole("samples", self.samples, 1)

    def __call__(self, view: View, rng: Random) -> Action:
        """The action of the seat whose view this is."""
        check_turn("MonteCarlo", view, View)
        checked_rng(rng)
        if view.phase is not Phase.PLAY:
            return heuristic.choose(view)
        totals = dict.fromkeys(heuristic.ranked_plays(view)[:_CANDIDATES], 0.0)
        for done in range(self.samples if len(totals) > 1 else 0):
            if done and done == self.samples // 2:
                # The rest of the time is better spent on telling the best two apart.
                best = sorted(totals, key=totals.__getitem__, reverse=True)[:2]
                totals = {play: total for play, total in totals.items() if play in best}
            deal = _likely_deal(view, rng)
            for play in totals:
                totals[play] += _outcome(deal, play)
        return max(totals, key=totals.__getitem__)


def _likely_deal(view: View, rng: Random) -> State:
    """A sample in which Napoleon's bid and call make sense, or else the nearest to that."""
    nearest, least = None, float("inf")
    for _ in range(_DRAWS_A_SAMPLE):
        deal = view.sample(rng)
        doubt = 0.0 if view.seat == view.napoleon else _doubt(deal)
        if doubt < least:
            nearest, least = deal, doubt
        if doubt == 0:
            break
    assert nearest
    return nearest


def _doubt(deal: State) -> float:
    """By how many points Napoleon would have overbid this deal. Calling his own card counts too."""
    assert deal.napoleon is not None
    assert deal.trump
    assert deal.bid
    hand = cards_in(deal.secrets.held[deal.napoleon])
    overbid = deal.bid.count - expected_points(deal.rules, hand, deal.trump)
    return max(0.0, overbid) + 3 * (deal.called in hand)


def _outcome(deal: State, play: Play) -> float:
    """How well the deal ends for the seat that makes this play."""
    seat, state = deal.to_act, deal.apply(play)
    while (result := state.result) is None:
        state = state.apply(heuristic.choose(state.view(state.to_act)))
    # Points tell plays apart far sooner than wins alone do.
    share = (result.points or 0) / (deal.rules.total_points or 1)
    side = 1 if seat in (result.napoleon, result.adjutant) else -1
    return (seat in result.winners) + side * _POINTS_WEIGHT * share


# A Napoleon bot that solves its endings.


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
        plays = heuristic.ranked_plays(view)
        if len(plays) == 1 or len(view.hand) > self.tricks or view.decided is not None:
            return plays[0]
        advice = analysis.advise(view, rng, samples=self.samples, tricks=self.tricks)
        figures = {each.action: (each.estimate, each.points) for each in advice}
        return next(play for play in plays if figures[play] == figures[advice[0].action])
