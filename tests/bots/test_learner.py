"""The bidder that learns. Its figures under many rule sets are in `benchmarks/bots.py`."""

import pickle
from random import Random
from statistics import fmean

import pytest
from setups import JP, QK, dealt

from trickrules import TrickrulesError, bots, lab, napoleon

# Three tricks a deal make learning quick.
SHORT = JP.replace(
    players=4,
    removed_cards=[card for card in JP.pack if card.rank not in "AKQJ"],
    point_ranks="AK",
    min_bid=2,
)
STRONG, WEAK = "AS JS JC", "QC QD KD"


def opening(rules, hand, bot=bots.Learner()):  # noqa: B008
    return bot(dealt(rules, hand).view(0), Random(0))


def test_its_estimates_are_borne_out():
    def chance(state):
        return state.bid and bots.Learner().chance(state.view(state.napoleon), state.bid)

    rows = lab.simulate(SHORT, games=600, seed=1, measures={"chance": chance}).rows
    played = sorted((row["chance"], row["made"]) for row in rows if not row["redeal"])
    for half in (played[:300], played[300:]):
        chances, made = zip(*half, strict=True)
        assert fmean(chances) == pytest.approx(fmean(made), abs=0.08)


def test_a_chance_falls_with_the_bid_and_rises_with_the_hand():
    def chances(hand):
        view = dealt(SHORT, hand).view(0)
        return [bots.Learner().chance(view, f"{count}S") for count in range(2, 9)]

    assert chances(STRONG) == sorted(chances(STRONG), reverse=True)
    assert all(map(float.__gt__, chances(STRONG), chances(WEAK)))


def test_it_bids_for_the_best_score_under_a_scoring_of_the_users_own():
    def paid(function):
        return SHORT.replace(scoring=napoleon.Scoring("house", function))

    assert opening(SHORT, STRONG).count == 2
    # Rules of one name are equal, but they are not learned as one.
    assert opening(paid(lambda it: -(it.bid**2) if it.won else 1), STRONG).count > 4
    assert opening(paid(lambda it: 1), STRONG) == napoleon.Pass()


def test_boldness_raises_its_bids():
    def mean_bid(boldness):
        run = lab.simulate(SHORT, games=30, seed=1, bots=bots.Learner(boldness=boldness))
        return run.summary["bid"].value

    assert mean_bid(-1) + 0.5 < mean_bid(0) < mean_bid(1) - 0.5


def test_it_is_the_same_bidder_in_a_worker():
    bot = pickle.loads(pickle.dumps(bots.Learner()))
    runs = [lab.simulate(SHORT, games=20, seed=1, bots=bot, jobs=jobs) for jobs in (1, 2)]
    assert runs[0] == runs[1]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: bots.Learner(boldness="1"), "boldness must"),
        (lambda: bots.Learner(boldness=float("nan")), "boldness must"),
        (lambda: bots.Learner(boldness=10**5000), "boldness must"),
        (lambda: bots.Learner()(QK.deal(1).view(0), Random()), r"needs a napoleon\.View"),
        (lambda: bots.Learner().chance(JP.deal(1).view(0), "9S"), "10"),
        (lambda: bots.Learner().chance(JP.deal(1).view(None), "10S"), "spectator"),
    ],
)
def test_bad_input_is_named(ask, cause):
    with pytest.raises(TrickrulesError, match=cause):
        ask()
