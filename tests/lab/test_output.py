"""Tables, CSV and plots."""

import csv
import io

import pytest

from trickrules import TrickrulesError, lab, napoleon

JP = napoleon.JAPANESE


@pytest.fixture(scope="module")
def comparison():
    return lab.compare(JP, JP.replace(min_bid=14), games=20, seed=1)


def written(result):
    result.write_csv(file := io.StringIO())
    return list(csv.reader(io.StringIO(file.getvalue(), newline="")))


def drawn_interval(axes, axis):
    [segment] = axes.containers[-1].lines[2][0].get_segments()
    return tuple(segment[:, axis])


def test_each_line_of_a_table_has_its_interval_and_count(comparison):
    for result, figures in (
        (comparison, comparison.differences),
        (comparison.b, comparison.b.summary),
    ):
        lines = {
            line.split()[0]: " ".join(line.split()) for line in str(result).split("\n") if line
        }
        for name in ("made", "points", "redeal"):
            figure = figures[name]
            assert str(figure).replace("n=", "") in lines[name]
    assert str(comparison).count("  *") == sum(
        it.excludes_zero for it in comparison.differences.values()
    )


def test_csv_has_a_line_a_game(comparison, tmp_path):
    comparison.write_csv(tmp_path / "games.csv")
    with (tmp_path / "games.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["rules"] for row in rows] == ["a"] * 20 + ["b"] * 20
    assert [int(row["seed"]) for row in rows] == [row["seed"] for row in comparison.rows]
    assert {row["made"] for row in rows} == {"True", "False", ""}


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "\tx", "\r=1", " =1", "＝1"])
def test_a_name_that_looks_like_a_formula_stays_text(name):
    heading, row = written(lab.simulate(JP, games=1, seed=1, measures={name: lambda _: -1}))
    assert row[heading.index(f"'{name}")] == "-1"


def test_a_name_is_not_split_at_a_semicolon():
    lab.simulate(JP, games=1, seed=1, measures={"x;=1": lambda _: 1}).write_csv(
        file := io.StringIO()
    )
    assert '"x;=1"' in file.getvalue()


def test_csv_needs_rows(tmp_path):
    with pytest.raises(TrickrulesError, match="rows=False"):
        lab.simulate(JP, games=1, seed=1, rows=False).write_csv(tmp_path / "games.csv")
    assert not list(tmp_path.iterdir())


def test_plots_draw_the_intervals(comparison):
    for result, figures in (
        (comparison, comparison.differences),
        (comparison.a, comparison.a.summary),
    ):
        panels = {axes.get_ylabel(): axes for axes in result.plot(measures=["made", "redeal"]).axes}
        assert list(panels) == ["contract made", "dealt again"]
        for name, axes in zip(["made", "redeal"], panels.values(), strict=True):
            assert drawn_interval(axes, 0) == pytest.approx((figures[name].low, figures[name].high))


def test_a_withheld_interval_is_drawn_hollow():
    figure = lab.simulate(JP, games=3, seed=1).plot(measures=["made", "points"])
    fills = [axes.containers[-1].lines[0].get_markerfacecolor() for axes in figure.axes]
    assert [fill == "white" for fill in fills] == [False, True]


def test_a_sweep_over_lists_is_written_and_drawn():
    sweep = lab.sweep(JP, "ranking", [[], ["mighty", "same_two"]], games=20, seed=1)
    assert sweep.values == ("none", "mighty same_two")
    assert [row[0] for row in written(sweep)] == [
        "ranking",
        *["none"] * 20,
        *[sweep.values[1]] * 20,
    ]
    [axes] = sweep.plot(measures="points").axes
    points = sweep.simulations[1].summary["points"]
    assert drawn_interval(axes, 1) == pytest.approx((points.low, points.high))


def test_empty_measures_and_odd_names_can_be_drawn():
    measures = {r"$\frac$": lambda _: None, "one": lambda _: -2.5}
    figure = lab.simulate(JP, games=1, seed=1, measures=measures).plot(measures=measures.keys())
    figure.savefig(file := io.BytesIO(), format="png")
    assert file.getvalue().startswith(b"\x89PNG")


def test_an_unknown_measure_cannot_be_drawn(comparison):
    with pytest.raises(TrickrulesError, match="Did you mean 'made'"):
        comparison.plot(measures="mad")


def test_measures_that_never_vary_are_named_in_a_note_and_not_drawn(comparison):
    table, note = comparison.describe().rsplit("\n\n", 1)
    assert "unfinished" not in table
    assert "unfinished 0%" in note
    assert "unfinished" not in [axes.get_ylabel() for axes in comparison.plot().axes]
    assert "\nunfinished " in comparison.describe(measures="unfinished")


def test_a_measure_that_is_constant_on_each_side_but_differs_is_shown():
    measures = {"lowest": lambda state: state.rules.min_bid}
    result = lab.compare(JP, JP.replace(min_bid=11), games=2, seed=1, measures=measures)
    assert "\nlowest " in result.describe("ja")


def test_a_power_card_is_counted_under_its_label():
    card = napoleon.PowerCard("lucky", "7C", label="Lucky seven")
    run = lab.simulate(JP.replace(ranking=[card]), games=3, seed=1)
    assert run.summary["tricks_by_lucky"].value > 0
    assert "tricks won by Lucky seven" in run.describe(measures="tricks_by_lucky")
