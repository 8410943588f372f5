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
        ("hunting_jack", "tricks_by_hunting_jack"),
    ],
)
def test_an_example_runs(name, phrase, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [name, "4"])
    runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
    output = capsys.readouterr().out
    assert phrase in output
    assert "n=4" in output or "4 pairs" in output


@pytest.mark.parametrize(
    ("trick", "trump", "winner"),
    [
        ("5H JS JH 2H 9H", "S", "JH"),
        ("5D JC JD 2D 9D", "S", "JD"),
        ("5H JC JH 2H 9H", "S", "JC"),
        ("5H JS JH AS 9H", "S", "AS"),
        ("5H JS JH JC 9H", "S", "JS"),
        ("5C JC JD 2C 9C", "D", "JC"),
    ],
)
def test_the_hunting_jack_follows_its_rule(trick, trump, winner):
    rules = runpy.run_path(str(EXAMPLES / "hunting_jack.py"))["HUNTING"]
    assert str(rules.resolve_trick(trick, trump=trump).card) == winner
