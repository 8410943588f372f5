import runpy
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test
from random_games import played_out
from secrecy import twin_of
from setups import JP, QK, TW, after, dealt

import trickrules
from trickrules import TrickrulesError, rl, testing

ROOT = Path(__file__).parents[2]
# PettingZoo advises against a dict, except in those of its own games that have a mask too.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each)")


def conforms(rules):
    api_test(rl.env(rules, max_actions=30 if rules.game == "qk" else 200), num_cycles=25)
    seed_test(lambda: rl.env(rules), num_cycles=3)


@pytest.mark.parametrize("name", trickrules.PRESETS)
def test_pettingzoo_accepts_each_preset(name):
    conforms(trickrules.preset(name))


LOCAL_RULES = {
    "joker_is_trump": True,
    "suit_order": "C D H S",
    "all_pass": "mighty",
    "forced_bid": "10S",
}


@settings(max_examples=8)
@example(JP.replace(jokers=1, **LOCAL_RULES).with_power("club_four"))
@example(JP.replace(first_must_bid=True))
@given(testing.any_rules())
def test_pettingzoo_accepts_any_rules(rules):
    conforms(rules)


@settings(max_examples=25)
@given(testing.any_rules(), st.integers(0, 2**32))
def test_unseen_cards_change_no_observation(rules, seed):
    rng, envs = Random(seed), (rl.env(rules), rl.env(rules))
    for state in played_out(rules, seed, 90)[:-1][rng.randrange(9) :: 9]:
        for seat in range(rules.players):
            if twin := twin_of(state, seat, rng):
                for env, start in zip(envs, (state, twin), strict=True):
                    env.reset(options={"start": start})
                np.testing.assert_equal(*(env.observe(f"player_{seat}") for env in envs))


def tap(env, *taps):
    for each in taps:
        env.step(env.rules.taps.index(each))


def test_a_half_made_move_is_seen_by_its_seat_alone():
    env = rl.env(QK)
    env.reset(options={"start": QK.start(["2357", "468"])})
    before = [env.observe(agent) for agent in env.agents]
    tap(env, "2")
    assert env.agent_selection == "player_0"
    assert (env.observe("player_0")["observation"] != before[0]["observation"]).any()
    np.testing.assert_equal(env.observe("player_1"), before[1])


def test_the_reward_is_each_seats_score():
    rules, rng, rewards = TW.replace(scoring="margin"), Random(1), {}
    env = rl.env(rules)
    env.reset(seed=7)
    assert env.game == rules.deal(7)
    for agent in env.agent_iter():
        seen, reward, is_over, _, _ = env.last()
        rewards[agent] = rewards.get(agent, 0) + reward
        env.step(None if is_over else rng.choice(np.flatnonzero(seen["action_mask"])))
    assert tuple(rewards[agent] for agent in env.possible_agents) == env.game.result.scores
    assert any(rewards.values())


def test_an_endless_game_is_truncated():
    env = rl.env(QK.replace(stalemate=False), max_actions=5, render_mode="ansi")
    env.reset(seed=1)
    tap(env, *["pass"] * 5)
    seen, *rest = env.last()
    assert (seen["action_mask"].any(), *rest) == (False, 0, False, True, {})
    assert env.render().count("passes") == 5


def test_a_seed_fixes_later_deals_too():
    def deals(seed):
        env = rl.env(JP)
        return [env.reset(seed=each) or env.game for each in (seed, None, None)]

    assert deals(1) == deals(np.int64(1))
    assert len({*deals(1), *deals(2), *deals(None)}) == 9


def parts(view, *taps):
    numbers = rl.observe(view.draft().add(*taps))["observation"]
    return {name: numbers[place] for name, place in rl.layout(view.rules).items()}


def ones(numbers):
    return np.flatnonzero(numbers).tolist()


def test_a_napoleon_observation_says_what_the_manual_says():
    start = dealt(JP, "2C AD", "AS 3C", blind="2H 3H")
    seen = parts(after(start, "bid 12H; passes; call AS; discard blind; 2C").view(1))
    # Seat 0 is four places after seat 1. Cards count from 2C, 13 to a suit.
    assert (ones(seen["bidder"]), ones(seen["adjutant"]), ones(seen["to_act"])) == ([4], [0], [0])
    assert seen["bids"].tolist() == pytest.approx([0, 0, 0, 0, 12 / 20])
    assert (ones(seen["trump"]), ones(seen["asked"]), ones(seen["called"])) == ([2], [0], [51])
    assert ones(seen["trick"]) == [4 * 54]
    assert {1, 51} < set(ones(seen["hand"]))
    assert ones(seen["blind"]) == []


def test_a_qk_observation_says_what_the_manual_says():
    seen = parts(after(QK.start(["23XA", "KKQ9"]), "X3|X=2").view(1), "Q", "K")
    assert seen["hand"].tolist() == [0] * 8 + [0.25, 0, 0, 0.25, 0.5, 0]
    assert ones(seen["field"]) == [2, 14 + 3]
    assert ones(seen["last_taps"]) == [QK.taps.index("K"), len(QK.taps) + QK.taps.index("Q")]
    assert (seen["hand_sizes"] * 54).tolist() == pytest.approx([4, 2])


@pytest.mark.parametrize(("rules", "size"), [(JP, 1186), (QK, 1114)])
def test_the_layout_is_that_of_its_version_and_is_in_the_manual(rules, size):
    manual = (ROOT / "docs" / "guides" / "learning.md").read_text(encoding="utf-8")
    layout = rl.layout(rules)
    assert (rl.VERSION, max(place.stop for place in layout.values())) == (1, size)
    assert [name for name in layout if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("action", [QK.taps.index("="), -1, 999, "pass", 1.0, None])
def test_a_bad_action_is_refused_and_changes_nothing(action):
    env = rl.env(QK)
    env.reset(seed=1)
    before = env.last()
    with pytest.raises(TrickrulesError):
        env.step(action)
    np.testing.assert_equal(env.last(), before)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: rl.env("qk"), "Expected rules"),
        (lambda: rl.env(QK, max_actions=0), "max_actions"),
        (lambda: rl.env(QK, render_mode="human"), "render_mode"),
        (lambda: rl.env(QK).reset(options={"start": JP.deal(1)}), "these rules"),
        (lambda: rl.observe(QK.deal(1).view(0)), r"view\.draft"),
    ],
)
def test_bad_input_is_named(ask, cause):
    with pytest.raises(TrickrulesError, match=cause):
        ask()


def test_the_example_runs(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["train_agent", "3"])
    names = runpy.run_path(str(ROOT / "examples" / "train_agent.py"), run_name="__main__")
    assert "of 3 new deals" in capsys.readouterr().out
    assert names["weights"].any()
