"""Roles, rotation, grids, panels and real games."""

import pickle

import pytest
from setups import after

import trickrules
from trickrules import RecordError, TrickrulesError, bots, lab, napoleon, qk
from trickrules.lab import games

JP = napoleon.JAPANESE
SMALL_QK = qk.STANDARD.replace(hand_size=5)


def test_each_role_has_its_score():
    run = lab.simulate(JP.replace(scoring="flat"), games=40, seed=1)
    for row in run.rows:
        stake = 1 if row["made"] else -1
        expected = (4 * stake, None) if row["alone"] else (2 * stake, stake)
        assert (row["score_napoleon"], row["score_adjutant"]) == expected
        assert row["score_ally"] == -stake
    assert 0 < run.summary["alone"].value < 1


def test_each_role_has_its_bot():
    asked = set()

    def named(name):
        return lambda view, rng: asked.add((name, view.role)) or bots.heuristic(view, rng)

    roles = ["napoleon", "adjutant", "ally"]
    lab.simulate(JP, games=3, seed=1, bots={name: named(name) for name in ["bidder", *roles]})
    assert asked == {("bidder", None), *zip(roles, roles, strict=True)}


def test_rotated_bots_sit_in_every_seat_and_keep_their_own_wins():
    def idle(view, rng):
        return "pass"

    rules, seated = SMALL_QK.replace(players=3), [idle, bots.heuristic, idle]
    run = lab.simulate(rules, games=6, seed=1, bots=seated, rotate=True)
    assert [run.summary[f"wins_bot_{bot}"].value for bot in range(3)] == [0, 1, 0]
    assert [run.summary[f"wins_seat_{seat}"].value for seat in range(3)] == [1 / 3] * 3
    for row in run.rows:
        [winner] = lab.replay(rules, seed=row["seed"], bots=seated, rotate=True).result.winners
        assert row[f"wins_seat_{winner}"]


def test_a_grid_has_each_pair_of_values():
    grid = lab.grid(JP, {"min-bid": [10, 13], "players": [4, 5, 6]}, games=3, seed=1)
    assert grid.options == ("min_bid", "players")
    assert grid.values == ((10, 4), (10, 5), (10, 6), (13, 4), (13, 5), (13, 6))
    assert grid.simulations[5] == lab.simulate(JP.replace(min_bid=13, players=6), games=3, seed=1)
    assert [(row["min_bid"], row["players"]) for row in grid.rows[::3]] == list(grid.values)
    [axes] = grid.plot(measures="redeal").axes
    lines = {line.get_label(): list(line.get_ydata()) for line in axes.lines}
    assert lines["players=6"] == [grid.simulations[n].summary["redeal"].value for n in (2, 5)]


def test_a_sweep_shows_the_baseline_of_its_own_pairs():
    sweep = lab.sweep(JP, "min_bid", [10, 14], games=40, seed=1)
    first, second = (run.rows for run in sweep.simulations)
    both = [a["made"] for a, b in zip(first, second, strict=True) if b["made"] is not None]
    baseline = sum(both) / len(both)
    assert baseline != sweep.simulations[0].summary["made"].value
    assert f" {baseline:.1%} " in next(it for it in str(sweep).splitlines() if " 14 " in it)


def test_pairs_that_differ_are_counted_and_an_idle_change_is_pointed_out():
    result = lab.compare(JP, JP.without_power("yoromeki"), games=30, seed=1)
    pairs = list(zip(result.a.rows, result.b.rows, strict=True))
    assert result.differences["points"].differed == sum(
        a["points"] != b["points"] for a, b in pairs
    )
    assert 30 > result.differed >= sum(a != b for a, b in pairs) > 0
    assert "hardly" not in str(result)
    idle = lab.compare(JP, JP.replace(max_bid=19), games=30, seed=1)
    assert (idle.differed, idle.hardly_differs) == (0, True)
    assert "hardly ever came into play" in str(idle)


def test_a_panel_marks_a_sign_that_depends_on_the_bot():
    def bids_if(wanted):
        def bot(view, rng):
            is_shy = view.phase == "auction" and view.rules.min_bid != wanted
            return "pass" if is_shy else bots.heuristic(view, rng)

        return bot

    def verdict(*wanted):
        named = {f"bot {n}": bids_if(bid) for n, bid in enumerate(wanted)}
        panel = lab.panel(JP, JP.replace(min_bid=11), games=8, seed=1, bots=named)
        [line] = [it for it in str(panel).splitlines() if it.startswith("redeal")]
        assert [row["bot"] for row in panel.rows[::16]] == list(named)
        return panel.verdicts["redeal"], line[-1].strip("0123456789")

    assert verdict(10, 11) == ("disputed", "!")
    assert verdict(10, 10) == ("agreed", "*")
    assert verdict(10, 12) == ("unconfirmed", "?")
    assert verdict(12, 12) == ("none", "")


def test_each_panel_is_led_by_its_games_default_bot():
    assert next(iter(games.PANELS["napoleon"].values())) == bots.Learner()


def test_real_games_get_the_measures_of_simulated_ones(tmp_path):
    run = lab.simulate(JP, games=5, seed=1)
    (tmp_path / "night").mkdir()
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8")
    for row in run.rows:
        record = trickrules.write_record(lab.replay(JP, seed=row["seed"]))
        (tmp_path / "night" / f"{row['game']}.toml").write_text(record, encoding="utf-8")
    real = lab.survey(tmp_path)
    assert (real.rules, real.summary) == (JP, run.summary)
    assert real.rows[3]["file"] == str(tmp_path / "night" / "3.toml")
    (tmp_path / "typo.txt").write_text("A:(23)\nB:(57)\nB:5\nB:7\n")
    with pytest.raises(RecordError, match=r"typo\.txt.*line 4"):
        lab.survey(tmp_path)


def test_real_games_are_counted_from_whoever_went_first():
    start = qk.STANDARD.start(["88", "236"], "7", first=1)
    won = after(start, "draw; 6=2*3; pass; 7")
    first, second = lab.survey([won, start]).rows
    assert (first["wins_seat_0"], first["composites"], first["largest_hand"]) == (True, 1, 4)
    assert second["unfinished"]
    assert "includes 1 game under other rules" in str(lab.survey([won, start, SMALL_QK.deal(1)]))


STOPPED = """
rules = "napoleon-jp"
hands = ["?", "?", "?", "?", "?"]
actions = ["bid 13S", "pass", "pass", "pass", "pass", "call AS", "discard 2C 3C", "KS", "resign"]
"""


def test_what_rests_on_made_up_cards_is_not_measured():
    record = trickrules.read_record(STOPPED)
    assert record.state.is_over
    run = lab.survey(record, measures={"first_card": lambda state: state.hands[1][0].rank == "2"})
    [row] = run.rows
    assert (row["bid"], row["unfinished"]) == (13, False)
    assert {row[name] for name in ("alone", "points", "score_adjutant", "first_card")} == {None}
    assert "leave cards or moves unknown" in str(run)


def test_the_tournament_games_show_their_published_shares(tournament_games):
    summary = lab.survey(state for _, state in tournament_games).summary
    assert round(summary["wins_seat_0"].value, 2) == 0.68
    assert round(summary["fouls"].value / summary["turns"].value, 2) == 0.21


@pytest.mark.parametrize(
    ("experiment", "cause"),
    [
        (lambda: lab.survey([]), "no records"),
        (lambda: lab.survey("nowhere"), "nowhere"),
        (lambda: lab.survey([1]), "Expected a path"),
        (lambda: lab.survey([JP.deal(1), SMALL_QK.deal(1)]), "different games"),
        (lambda: lab.grid(JP, {"players": [4, 5]}, games=1, seed=1), "two options"),
        (lambda: lab.grid(JP, {"players": [4, 5], "jokers": [1]}, games=1, seed=1), "at least two"),
        (lambda: lab.panel(JP, JP, games=1, seed=1, bots={"x": bots.random}), "at least two"),
        (lambda: lab.panel(JP, JP, games=1, seed=1, bots=[bots.random] * 2), "must map"),
        (lambda: lab.simulate(JP, games=1, seed=1, bots={"allies": bots.random}), "'ally'"),
        (lambda: lab.simulate(SMALL_QK, games=1, seed=1, bots={"ally": bots.random}), "by seat"),
        (lambda: lab.simulate(JP, games=10**5000, seed=1), "games must"),
        (lambda: lab.simulate(JP, games=1, seed=1, jobs=10**5000), "jobs= must"),
    ],
)
def test_bad_input_is_named(experiment, cause):
    with pytest.raises(TrickrulesError, match=cause):
        experiment()


def test_a_result_pickled_before_pairs_were_counted_still_opens():
    result = lab.compare(JP, JP.replace(min_bid=13), games=2, seed=1)
    old = lab.Comparison.__new__(lab.Comparison)
    old.__setstate__({"a": result.a, "b": result.b, "differences": result.differences})
    assert (old.differed, old.same_contract, old.hardly_differs) == (None, False, False)
    assert "redeal" in str(pickle.loads(pickle.dumps(old)))
