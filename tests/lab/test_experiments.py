import json
import pickle
from collections import Counter

import numpy as np
import pytest

from trickrules import TrickrulesError, bots, lab, napoleon, qk

JP = napoleon.JAPANESE
HIGH_BIDS = JP.replace(min_bid=14)
SMALL_QK = qk.STANDARD.replace(hand_size=5)


def passing(view, rng):
    return "pass"


def test_napoleon_rows_say_what_the_replayed_game_says():
    run = lab.simulate(HIGH_BIDS, games=30, seed=1)
    assert json.loads(json.dumps(run.rows)) == run.rows
    assert [row["game"] for row in run.rows] == list(range(30))
    for row in run.rows:
        state = lab.replay(HIGH_BIDS, seed=np.int64(row["seed"]))
        assert state.at(0) == HIGH_BIDS.deal(row["seed"])
        assert (row["made"], row["points"]) == (state.result.won, state.result.points)
        assert row["redeal"] == (state.napoleon is None)
        if not row["redeal"]:
            assert (row["bid"], row["alone"]) == (state.bid.count, state.is_alone)
            rules = Counter(trick.rule for trick in state.tricks)
            for power in ("mighty", "left_jack", "trump"):
                assert row[f"tricks_by_{power}"] == rules[f"napoleon.{power}"]


def test_qk_rows_say_what_the_replayed_game_says():
    def clumsy(view, rng):
        foul = "4" in map(str, view.hand) and view.judge("4").verdict == "foul"
        return "4" if foul and rng.random() < 0.3 else bots.random(view, rng)

    rules = SMALL_QK.replace(cut_number=7, revolution_number=13)
    run = lab.simulate(rules, games=12, seed=1, bots=clumsy)
    for row in run.rows:
        state = lab.replay(rules, seed=row["seed"], bots=clumsy)
        rulings = [state.at(step).judge(it) for step, (_, it) in enumerate(state.actions)]
        ids = Counter(ruling.rule for ruling in rulings)
        assert row[f"wins_seat_{state.result.winners[0]}"] is True
        assert row["wins_seat_0"] != row["wins_seat_1"]
        assert row["fouls"] == sum(ruling.verdict == "foul" for ruling in rulings)
        assert (row["cuts"], row["revolutions"]) == (ids["qk.cut"], ids["qk.revolution"])
        assert row["turns"] == len(rulings) - ids["qk.draw"] - ids["qk.short_deck"]
    assert all(run.summary[name].value for name in ("fouls", "cuts", "revolutions"))


def test_the_seed_decides_the_games_and_a_longer_run_starts_with_them():
    def rows(games, seed):
        return lab.simulate(JP, games=games, seed=seed, bots=bots.random).rows

    assert rows(5, 1) == rows(8, 1)[:5]
    seeds = [row["seed"] for seed in (1, 2, "1", -1) for row in rows(5, seed)]
    assert len(set(seeds)) == 20


def test_none_leaves_a_game_or_a_pair_out():
    result = lab.compare(JP, HIGH_BIDS, games=30, seed=1)
    pairs = [(a["made"], b["made"]) for a, b in zip(result.a.rows, result.b.rows, strict=True)]
    both = [(a, b) for a, b in pairs if a is not None and b is not None]
    made = result.differences["made"]
    assert 0 < made.count == result.b.summary["made"].count == len(both) < 30
    assert made.a == pytest.approx(np.mean([a for a, _ in both]))
    assert made.value == pytest.approx(np.mean([b - a for a, b in both]))
    assert result.differences["redeal"].count == 30


def test_own_measures_join_the_built_in_ones():
    measures = {"spades": lambda state: np.bool_(state.trump == "S"), "half": lambda _: 0.5}
    run = lab.simulate(JP, games=4, seed=1, measures=measures)
    assert {"made", "spades", "half"} <= run.summary.keys()
    assert type(run.rows[0]["spades"]) is bool
    assert run.summary["half"].value == 0.5


def test_without_rows_the_summary_is_the_same():
    kept, dropped = (lab.simulate(JP, games=9, seed=1, rows=rows) for rows in (True, False))
    assert dropped.summary == kept.summary
    assert dropped.rows == []


@pytest.mark.parametrize("rules", [JP, SMALL_QK])
@pytest.mark.parametrize("bot", [bots.heuristic, bots.random])
def test_rules_do_not_differ_from_themselves(rules, bot):
    result = lab.compare(rules, rules.replace(), games=8, seed=1, bots=bot)
    assert result.a.rows == result.b.rows
    assert result.same_deals
    assert {(it.value, it.low, it.high) for it in result.differences.values()} == {(0, 0, 0)}


def test_own_powers_of_one_name_are_not_taken_for_the_same():
    a, b = (JP.with_power(napoleon.Power("rare", lambda _: None)) for _ in range(2))
    assert lab.compare(a, b, games=2, seed=1).differences["made"].high > 0


def test_a_power_that_one_side_lacks_wins_no_tricks_there():
    result = lab.compare(JP.without_power("mighty"), JP, games=10, seed=1)
    mighty = result.differences["tricks_by_mighty"]
    assert (mighty.a, mighty.count) == (0, 10)
    assert mighty.value > 0.5


def test_other_packs_are_still_paired_by_seed():
    result = lab.compare(JP, napoleon.TAIWANESE, games=2, seed=1)
    assert not result.same_deals
    assert "The deals differ" in str(result)


@pytest.mark.parametrize(("rules", "games"), [(JP, 60), (SMALL_QK, 150)])
def test_the_heuristic_beats_random_play(rules, games):
    result = lab.compare(rules, rules, games=games, seed=1, bots={0: bots.random}, bots_b={})
    assert result.differences["wins_seat_0"].low > 0


def test_a_sweep_is_a_comparison_of_each_value_with_the_first():
    result = lab.sweep(SMALL_QK, "players", [2, "3", 4], games=4, seed=1)
    assert result.values == (2, 3, 4)
    assert [row["players"] for row in result.rows] == [2] * 4 + [3] * 4 + [4] * 4
    pair = lab.compare(SMALL_QK, SMALL_QK.replace(players=4), games=4, seed=1)
    assert result.comparisons[1] == pair
    assert [run.summary["wins_seat_2"].count for run in result.simulations] == [0, 4, 4]


def test_a_game_at_the_step_limit_is_counted_as_unfinished():
    endless = SMALL_QK.replace(stalemate=False)
    measures = {"winner": lambda state: state.result.winners[0]}
    run = lab.simulate(endless, games=3, seed=1, bots=passing, measures=measures, max_steps=50)
    assert [(row["unfinished"], row["winner"]) for row in run.rows] == [(True, None)] * 3
    assert (run.summary["unfinished"].value, run.summary["unfinished"].count) == (1, 3)


def test_a_game_that_ends_on_its_last_step_is_finished():
    [row] = lab.simulate(JP, games=1, seed=1, bots=passing, max_steps=5).rows
    assert row["unfinished"] is False


def test_an_illegal_action_names_the_seed_the_seat_and_the_ruling():
    seated = {2: lambda view, rng: "bid 3H"}
    with pytest.raises(lab.BotError, match=r"seat 2 .*'bid 3H'.*napoleon\.bid") as caught:
        lab.simulate(JP, games=3, seed=1, bots=seated)
    error = pickle.loads(pickle.dumps(caught.value))
    assert f"seed {error.seed}" in str(error)
    assert error.ruling.explain() in str(error)
    state = lab.replay(JP, seed=error.seed, bots=seated, max_steps=error.step)
    assert (state.to_act, state.judge("bid 3H")) == (error.seat, error.ruling)


def test_a_bot_that_raises_keeps_its_traceback():
    with pytest.raises(lab.BotError, match=r"seed \d+.*seat 0.*ZeroDivisionError") as caught:
        lab.simulate(JP, games=3, seed=1, bots=lambda view, rng: 1 / 0)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"games": 0}, "games must"),
        ({"games": 1.5}, "games must"),
        ({"seed": None}, "A seed is a whole number"),
        ({"jobs": 0}, "jobs= must"),
        ({"jobs": "2"}, "jobs= must"),
        ({"rows": "no"}, "rows must"),
        ({"max_steps": 0}, "max_steps must"),
        ({"bots": "random"}, "bots must"),
        ({"bots": [bots.random]}, "5 bots, not 1"),
        ({"bots": {5: bots.random}}, "seat from 0 to 4"),
        ({"bots": {1: "random"}}, "bot of seat 1"),
        ({"bots": lambda view, rng: None}, "seat 0 .* gave no action"),
        ({"bots": bots.MonteCarlo}, r"MonteCarlo\(\)"),
        ({"measures": [len]}, "measures must"),
        ({"measures": {1: len}}, "name must be text"),
        ({"measures": {"seed": len}}, "column 'seed'"),
        ({"measures": {"x": 1}}, "'x' needs a function"),
        ({"measures": {"x": lambda state: state.trump}}, r"seed \d+, the measure 'x' gave"),
        ({"measures": {"x": lambda _: float("nan")}}, "gave nan"),
        ({"measures": {"x": lambda _: 10**400}}, "finite number"),
        ({"measures": {"x": lambda state: state.bid.count}, "bots": passing}, "passed out"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(TrickrulesError, match=cause):
        lab.simulate(JP, **{"games": 1, "seed": 1, **arguments})


@pytest.mark.parametrize(
    ("experiment", "arguments", "cause"),
    [
        (lab.simulate, ["qk"], "Expected rules"),
        (lab.compare, [JP, SMALL_QK], "different games"),
        (lab.sweep, [JP, "minbid", [1, 2]], "min_bid"),
        (lab.sweep, [JP, "min_bid", [10]], "at least two"),
        (lab.sweep, [JP, "min_bid", "10"], "list of values"),
        (lab.sweep, [JP, "min_bid", [10, "10"]], "twice"),
        (lab.sweep, [JP, "min_bid", [10, 0]], "min_bid cannot be 0"),
    ],
)
def test_bad_rules_are_named(experiment, arguments, cause):
    with pytest.raises(TrickrulesError, match=cause):
        experiment(*arguments, games=1, seed=1)


def test_an_own_power_that_raises_names_the_seed():
    rules = JP.with_power(napoleon.Power("broken", lambda trick: 1 / 0))
    with pytest.raises(TrickrulesError, match=r"seed \d+, the rules raised ZeroDivisionError"):
        lab.simulate(rules, games=1, seed=1, bots=bots.random)
