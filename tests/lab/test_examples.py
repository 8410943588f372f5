import runpy
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("yoromeki", "the share of contracts made changes by"),
        ("going_first", "from 7 to 11"),
        ("must_ruff", "By the house rule must ruff, 9♦ may not be played"),
    ],
)
def test_an_example_runs(name, phrase, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [name, "4"])
    runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
    output = capsys.readouterr().out
    assert phrase in output
    assert "n=4" in output or "4 pairs" in output


@pytest.mark.parametrize(
    ("hand", "trick", "playable"),
    [
        ("9D 4H", "KC", "4H"),
        ("9D 4H 2C", "KC", "2C"),
        ("9D 4S", "KC", "9D 4S"),
        ("9D 4H", None, "9D 4H"),
    ],
)
def test_must_ruff_follows_its_rule(hand, trick, playable):
    rules = runpy.run_path(str(EXAMPLES / "must_ruff.py"))["RUFFING"]
    rulings = {it: rules.judge_play(it, hand=hand, trick=trick, trump="H") for it in hand.split()}
    assert [card for card in rulings if rulings[card].verdict == "legal"] == playable.split()
