"""The bidder that learns. Its figures under many rule sets are in `benchmarks/bots.py`."""

import functools
import pickle
from random import Random

import pytest
from hypothesis import example, given, settings
from setups import JP, QK, dealt

from trickrules import TrickrulesError, bots, lab, napoleon
from trickrules.bots.napoleon import learner
from trickrules.napoleon import Card
from trickrules.testing import napoleon_rules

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

    summary = lab.simulate(SHORT, games=800, seed=1, measures={"chance": chance}).summary
    assert summary["chance"].value == pytest.approx(summary["made"].value, abs=0.06)


@pytest.fixture
def _little_practice(monkeypatch):
    monkeypatch.setattr(learner, "_TRIALS", 20)
    monkeypatch.setattr(learner, "_AUCTIONS", 24)
    monkeypatch.setattr(learner, "_AUCTIONS_A_REHEARSAL", 2)
    # A cache of its own, so that no other test is given so poor a lesson.
    monkeypatch.setattr(learner, "_practised", functools.cache(learner._practised.__wrapped__))


@pytest.mark.usefixtures("_little_practice")
@settings(max_examples=2)
@given(napoleon_rules())
@example(JP.replace(point_ranks="none", min_bid=1, max_bid=1))
@example(JP.replace(min_bid=20, all_pass="forced", forced_bid="9S", blind_open=True, misdeal=2))
@example(JP.replace(min_bid=20, all_pass="mighty", forced_bid="9S", suit_order="C D H S"))
@example(JP.replace(min_bid=19, first_must_bid=True, jokers=1, joker_is_trump=True))
@example(JP.with_power("club_four"))
@example(JP.with_power(napoleon.Power("needs_a_trump", lambda it: Card("2", it.trump) and None)))
def test_it_learns_and_plays_any_rules(rules):
    fresh = rules.replace()  # a preset would keep what it learned
    assert lab.simulate(fresh, games=2, seed=1).summary["unfinished"].value == 0


def test_a_chance_falls_with_the_bid_and_rises_with_the_hand():
    def chances(hand):
        view = dealt(SHORT, hand).view(0)
        return [bots.Learner().chance(view, f"{count}S") for count in range(2, 9)]

    assert chances(STRONG) == sorted(chances(STRONG), reverse=True)
    assert all(map(float.__gt__, chances(STRONG), chances(WEAK)))


@pytest.mark.usefixtures("_little_practice")
def test_it_bids_for_the_best_score_under_a_scoring_of_the_users_own():
    def paid(function):
        return SHORT.replace(scoring=napoleon.Scoring("house", function))

    assert opening(paid(lambda it: -1 if it.won else 1), STRONG).count == 2
    # Rules of one name are equal, but they are not learned as one.
    assert opening(paid(lambda it: -(it.bid**2) if it.won else 1), STRONG).count > 4
    assert opening(paid(lambda it: 1), STRONG) == napoleon.Pass()


@pytest.mark.usefixtures("_little_practice")
def test_it_throws_in_a_poor_hand_but_not_a_good_one():
    scores = {"scoring": "table", "scores_won": [5, 5, 0, 5, 0], "scores_lost": [-9, 0, 0, -9, 0]}
    rules = SHORT.replace(hand_size=4, misdeal=1, min_bid=6, **scores)
    assert opening(rules, "QC QD QS KC") == napoleon.Misdeal()
    assert isinstance(opening(rules, f"{STRONG} QS"), napoleon.Bid)


@pytest.mark.usefixtures("_little_practice")
def test_it_bids_the_trump_that_a_scoring_pays_for():
    rules = SHORT.replace(
        scoring=napoleon.Scoring("hearts", lambda it: -9 if it.trump == "H" else 9)
    )
    assert opening(rules, STRONG).suit == "H"


def test_boldness_raises_its_bids():
    def mean_bid(boldness):
        run = lab.simulate(SHORT, games=30, seed=1, bots=bots.Learner(boldness=boldness))
        return run.summary["bid"].value

    assert mean_bid(-1) + 0.5 < mean_bid(0) < mean_bid(1) - 0.5


def test_the_lab_widens_an_interval_by_the_luck_of_the_practice(monkeypatch):
    """If the eight parts of its practice disagree, 200 games are worth little more than 8."""
    monkeypatch.setattr(
        learner.Learner,
        "__call__",
        lambda bot, view, rng: "pass" if bot.part % 2 else bots.heuristic(view, rng),
    )
    redeal = lab.simulate(SHORT, games=200, seed=1, bots=bots.Learner()).summary["redeal"]
    assert redeal.high - redeal.low > 0.7


@pytest.mark.usefixtures("_little_practice")
def test_a_rule_that_never_comes_into_play_changes_no_bid():
    never, costly = SHORT.replace(), SHORT.replace(trump_change_cost=8)
    assert lab.compare(never, costly, games=40, seed=1).differed == 0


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
        (lambda: bots.Learner(part=8), "part must"),
        (lambda: bots.Expert(tricks=0), "tricks"),
        (lambda: bots.Expert(boldness=None), "boldness must"),
        (lambda: bots.Learner()(QK.deal(1).view(0), Random()), r"needs a napoleon\.View"),
        (lambda: bots.Learner().chance(JP.deal(1).view(0), "9S"), "10"),
        (lambda: bots.Learner().chance(JP.deal(1).view(None), "10S"), "spectator"),
    ],
)
def test_bad_input_is_named(ask, cause):
    with pytest.raises(TrickrulesError, match=cause):
        ask()
