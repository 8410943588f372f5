"""What holds for every bot, under any options."""

import pickle
import subprocess
import sys
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from trickrules import TrickrulesError, bots, napoleon, qk
from trickrules.testing import napoleon_rules, qk_rules

seeded = settings(derandomize=True, deadline=None, database=None)
seeds = st.integers(0, 10**6)


def steps(rules, seed, bot, *, most=3000, noise=0.0):
    """Each view and the bot's action. Some random actions lead it into odd positions."""
    state, rng = rules.deal(seed), Random(seed)
    for _ in range(most):
        if state.is_over:
            return
        view = state.view(state.to_act)
        action = bot(view, rng)
        yield view, action
        state = state.apply(view.random_action(rng) if rng.random() < noise else action)


@settings(seeded, max_examples=50)
@given(napoleon_rules(), seeds, st.sampled_from([0, 0.3]))
def test_the_heuristic_plays_napoleon_legally(rules, seed, noise):
    for view, action in steps(rules, seed, bots.heuristic, noise=noise):
        assert action in view.legal_actions()


@settings(seeded, max_examples=4)
@given(napoleon_rules(), seeds)
def test_monte_carlo_plays_legally(rules, seed):
    for view, action in steps(rules, seed, bots.MonteCarlo(samples=1), noise=0.2):
        assert action in view.legal_actions()


@settings(seeded, max_examples=40)
@given(qk_rules(), seeds, st.sampled_from([1, 2, 4, None]))
# Here a way out ends in a play that is allowed only as the last.
@example(qk.Rules(even_copies=2, composites_only="refuse", start_in_revolution=True), 109, 2)
def test_the_planner_plays_no_illegal_move_and_no_prime_it_does_not_know(rules, seed, size):
    for view, action in steps(rules, seed, bots.Planner(max_size=size), most=14, noise=0.2):
        verdict = view.judge(action).verdict
        assert verdict != "illegal"
        if verdict == "legal" and size and isinstance(action, qk.Play):
            assert len(action.cards) <= size


@pytest.mark.parametrize(
    "rules",
    [
        napoleon.JAPANESE.replace(point_ranks="none", min_bid=1, max_bid=1),
        napoleon.JAPANESE.replace(ranking=[], bid_suits="N", min_bid=1),
        napoleon.TAIWANESE.replace(
            min_bid=1,
            removed_cards=[card for card in napoleon.JAPANESE.pack if card.rank != "A"],
            players=4,
        ),
    ],
    ids=["no points", "no powers or trumps", "one trick"],
)
def test_napoleon_bots_play_bare_rules(rules):
    forced = rules.replace(all_pass="forced", forced_bid=napoleon.Bid(1, *rules.bid_suits[:1]))
    played = list(steps(forced, 1, bots.MonteCarlo(samples=1)))
    assert played[-1][0].phase == "play"


@pytest.mark.parametrize(
    ("rules", "bot"),
    [
        (napoleon.TAIWANESE, bots.random),
        (napoleon.TAIWANESE, bots.heuristic),
        (napoleon.JAPANESE.replace(players=7), bots.MonteCarlo(samples=1)),
        (qk.STANDARD, bots.random),
        (qk.STANDARD, bots.Planner(max_size=3)),
    ],
)
def test_a_pickled_bot_with_cold_tables_plays_the_same(rules, bot):
    list(steps(rules, 4, bot, most=40))
    cold_rules, copy = pickle.loads(pickle.dumps((rules, bot)))
    assert copy == bot
    assert list(steps(cold_rules, 5, copy, most=40)) == list(steps(rules, 5, bot, most=40))


@pytest.mark.parametrize(
    ("rules", "bot"),
    [
        (napoleon.JAPANESE, bots.random),
        (napoleon.JAPANESE, bots.heuristic),
        (napoleon.JAPANESE, bots.MonteCarlo()),
        (qk.STANDARD, bots.heuristic),
    ],
)
def test_a_bot_takes_only_the_view_of_the_seat_to_act(rules, bot):
    state = rules.deal(1)
    with pytest.raises(TrickrulesError, match=r"state\.view\(seat\)"):
        bot(state, Random())
    for seat in (1, None):
        with pytest.raises(TrickrulesError, match="seat 0's turn"):
            bot(state.view(seat), Random())


def test_a_bot_of_one_game_refuses_the_other():
    with pytest.raises(TrickrulesError, match=r"MonteCarlo needs a napoleon\.View"):
        bots.MonteCarlo()(qk.STANDARD.deal(1).view(0), Random())
    with pytest.raises(TrickrulesError, match=r"Planner needs a qk\.View"):
        bots.Planner()(napoleon.JAPANESE.deal(1).view(0), Random())


@pytest.mark.parametrize("value", [0, 2.5, "3", True])
def test_settings_are_checked(value):
    with pytest.raises(TrickrulesError, match="samples"):
        bots.MonteCarlo(samples=value)
    with pytest.raises(TrickrulesError, match="max_size"):
        bots.Planner(max_size=value)


def test_bots_need_none_of_the_labs_dependencies():
    code = "import sys, trickrules.bots; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "scipy", "joblib", "tqdm", "matplotlib"}.isdisjoint(loaded)
