"""`trickrules simulate` and `trickrules compare`."""

import csv
import errno
import json
import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from click.testing import CliRunner

from trickrules import bots, lab, napoleon, qk
from trickrules.cli import common, experiments
from trickrules.cli.main import cli
from trickrules.lab.games import PANELS

JP = napoleon.JAPANESE


@pytest.fixture(autouse=True)
def _in_a_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, code=0):
    result = CliRunner(env={"LC_ALL": "C"}).invoke(cli, line)
    assert result.exit_code == code, result.output
    return result.output


def figures(estimates):
    return {name: attrs.asdict(estimate) for name, estimate in estimates.items()}


def test_simulate_gives_the_librarys_figures():
    line = "simulate --rules qk --set hand_size=5 --games 6 --seed 3 --bots planner:2,random --json"
    seated = [bots.Planner(max_size=2), bots.random]
    expected = lab.simulate(qk.STANDARD.replace(hand_size=5), games=6, seed=3, bots=seated)
    assert json.loads(run(line))["summary"] == figures(expected.summary)


@pytest.mark.parametrize(
    ("flags", "b", "bots_b"),
    [
        (
            "--drop yoromeki --add same_two",
            JP.without_power("yoromeki").with_power("same_two"),
            None,
        ),
        ("--against napoleon-tw --change min_bid=11", napoleon.TAIWANESE.replace(min_bid=11), None),
        ("--bots-b random", JP, bots.random),
    ],
)
def test_compare_gives_the_librarys_figures(flags, b, bots_b):
    data = json.loads(run(f"compare {flags} --games 5 --json"))
    expected = lab.compare(JP, b, games=5, seed=0, bots_b=bots_b)
    assert data["differences"] == figures(expected.differences)
    assert JP.replace(**data["b"]["options"]) == b
    assert ("at_same_contract" in data) == expected.same_deals


def test_the_same_contract_is_shown_beside_the_bots_own_bids_unless_one_is_chosen():
    line, b = "compare --add called --games 5 --json", JP.with_power("called")
    both, same, own = (
        json.loads(run(f"{line} {it}")) for it in ("", "--same-contract", "--own-bids")
    )
    expected = lab.compare(JP, b, games=5, seed=0, same_contract=True)
    assert same["differences"] == figures(expected.differences) != own["differences"]
    assert both == own | {"at_same_contract": same}


def test_a_hand_and_bots_by_role_reach_the_library():
    line = "simulate --hand 'AS KS' --hand JS --bid 14S --call JC --bots Ally=random --games 4"
    start = lab.Start(["AS KS", "JS"], bid="14S", call="JC")
    expected = lab.simulate(JP, games=4, seed=0, start=start, bots={"ally": bots.random})
    assert json.loads(run(f"{line} --json"))["summary"] == figures(expected.summary)


def test_a_panel_and_a_grid_are_written_and_drawn(tmp_path):
    line = "compare --drop mighty --games 2 --panel heuristic,random --plot panel.svg --json"
    assert list(json.loads(run(line))["comparisons"]) == ["heuristic", "random"]
    assert "random: " in (tmp_path / "panel.svg").read_text(encoding="utf-8")
    grid = json.loads(run("compare --sweep min_bid=10,13 --sweep jokers=0,1 --games 1 --json"))
    assert (grid["options"], grid["values"][-1]) == (["min_bid", "jokers"], [13, 1])


def test_the_names_of_a_panels_bots_are_those_of_the_command():
    for game, panel in PANELS.items():
        assert experiments.by_name(",".join(panel), game) == panel


def test_records_are_measured_and_never_overwritten(tmp_path):
    (tmp_path / "=1+1.txt").write_text("A:(23)\nB:(57)\nA:23#\n")
    assert '\n0,"\'=1+1.txt",True,False,' in run("simulate --records . --csv -")
    assert "=1+1.txt" in run("simulate --records . --csv =1+1.txt", code=2)
    assert (tmp_path / "=1+1.txt").read_text().startswith("A:")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_file_that_fails_costs_neither_the_other_nor_the_figures(tmp_path):
    output = run("compare --sweep min_bid=10,13 --games 1 --csv /dev/full --plot a.svg", code=2)
    assert "contract made" in output
    assert "/dev/full" in output
    assert "</svg>" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_files_are_written_before_anything_is_printed(tmp_path, monkeypatch):
    def closed_pipe(*_, **__):
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")

    monkeypatch.setattr(common, "echo", closed_pipe)
    CliRunner().invoke(cli, "simulate --games 2 --csv rows.csv")
    assert len((tmp_path / "rows.csv").read_text().splitlines()) == 3


def test_b_starts_from_a():
    assert "b: napoleon-jp, players=4, min_bid=12\n" in run(
        "compare --set players=4 --change min_bid=12 --games 1"
    )


def test_a_sweep_writes_its_table_rows_and_plot(tmp_path):
    output = run("compare --sweep min_bid=10,13 --games 3 --csv rows.csv --plot sweep.svg")
    assert "Each change is from min_bid=10" in output
    rows = csv.DictReader((tmp_path / "rows.csv").read_text().splitlines())
    assert [row["min_bid"] for row in rows] == ["10"] * 3 + ["13"] * 3
    assert "<svg" in (tmp_path / "sweep.svg").read_text(encoding="utf-8")


def test_csv_can_take_the_place_of_the_summary():
    heading, *rows = run("simulate --games 2 --csv -").splitlines()
    assert heading.startswith("game,seed,made,")
    assert len(rows) == 2


@pytest.mark.parametrize(
    ("lang", "word"), [("en", "interval"), ("ja", "信頼区間"), ("zh-Hant", "信賴區間")]
)
@pytest.mark.parametrize(
    "line",
    [
        "simulate --rules qk --rotate",
        "compare --against napoleon-tw",
        "compare --sweep players=4,5",
        "compare --change min_bid=20",
    ],
)
def test_every_table_speaks_each_language(line, lang, word):
    output = run(f"{line} --games 1 --bots random --lang {lang}")
    assert word in output
    assert "tricks_by" not in output
    assert "wins_seat" not in output


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate --games 0", "--games"),
        ("simulate --jobs 0", "--jobs must"),
        ("simulate --bots huristic", "Did you mean 'heuristic'"),
        ("simulate --bots random,random", "5 bots, not 2"),
        ("simulate --bots monte-carlo:0", "monte-carlo:20"),
        ("simulate --bots planner", "does not play napoleon"),
        ("simulate --plot plot.doc", ".png"),
        ("simulate --csv nowhere/rows.csv", "no folder nowhere"),
        ("simulate --bots learner:bold", "learner:0.5"),
        ("simulate --bots ally=random,ally=random", "twice"),
        ("simulate --records . --games 5", "--games cannot be used with --records"),
        ("simulate --records .", "no records"),
        ("compare --drop mighty --panel --bots random", "--bots cannot be used with --panel"),
        ("compare --against napoleon-tw --same-contract", "different hands"),
        ("compare --sweep jokers=0,1 --sweep players=4,5 --sweep min_bid=9,10", "twice for a grid"),
        ("simulate --hand-sizes 9,11", "Only QK"),
        ("simulate --rules qk --hand-sizes 9", "each of the 2 players"),
        ("simulate --rules qk --hand-sizes 40,40", "at most 54"),
        ("simulate --rules qk --hand-sizes 9:11", "such as 11,9"),
        ("compare", "Say what to compare"),
        ("compare --sweep min_bid=10,11 --drop mighty", "Say what to compare"),
        ("compare --sweep min_bid=10", "at least two"),
        ("compare --sweep min_bid", "option=value"),
        ("compare --against qk", "different games"),
        ("compare --rules qk --drop mighty", "--add and --drop"),
        ("compare --against qk --drop mighty", "--add and --drop"),
        ("compare --add mighty --drop mighty", "--add and --drop"),
    ],
)
def test_bad_input_is_named(line, cause):
    assert cause in run(line, code=2)


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_the_commands_load_none_of_the_lab_until_they_run():
    loaded = python("import sys, trickrules.cli.experiments; print(*sys.modules)").stdout.split()
    assert "trickrules.cli.experiments" in loaded
    assert {"trickrules.lab", "numpy", "scipy", "joblib", "tqdm", "matplotlib"}.isdisjoint(loaded)


def test_a_missing_extra_is_explained():
    result = python(
        "import sys; sys.modules['scipy'] = None\n"
        "from trickrules.cli import experiments\n"
        "from trickrules.cli.main import cli\n"
        "type(cli)(commands=[experiments.simulate])(['simulate'])"
    )
    assert result.returncode == 2
    assert result.stderr.startswith("Error: Experiments need the lab extra, and scipy")
    assert 'pip install ".[lab]"' in result.stderr


def test_chosen_measures_are_all_that_the_table_and_the_plot_show(tmp_path):
    output = run("compare --drop mighty --games 3 --measure made,Points --plot a.svg")
    picture = (tmp_path / "a.svg").read_text(encoding="utf-8")
    for shown in (output, picture):
        assert "contract made" in shown
        assert "winning bid" not in shown
    assert "Did you mean 'made'" in run("simulate --games 99999999 --measure mad", code=2)


def test_hand_sizes_reach_the_library():
    data = json.loads(run("simulate --rules qk --hand-sizes 2,6 --bots random --games 3 --json"))
    expected = lab.simulate(
        qk.STANDARD, games=3, seed=0, bots=bots.random, start=lab.Start(sizes=[2, 6])
    )
    assert data["summary"] == figures(expected.summary)


def test_records_are_read_in_the_named_encoding(tmp_path):
    (tmp_path / "game.txt").write_text("山田:(23)\n佐藤:(57)\n山田:23#\n", encoding="cp932")
    assert "--encoding cp932" in run("simulate --records .", code=2)
    assert "1 game" in run("simulate --records . --encoding cp932")
