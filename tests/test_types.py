"""What a type checker catches, and that its list of options is the declared one."""

import json
import shutil
import subprocess
import sys
import typing
from enum import StrEnum

import pytest

from trickrules import napoleon, qk
from trickrules.core.option_types import Choice
from trickrules.napoleon.options import Changes as NapoleonChanges
from trickrules.qk.options import Changes as QKChanges

PROGRAM = """
import random
import trickrules
from trickrules import bots, lab, napoleon, qk

rules = trickrules.preset("napoleon-jp")
rules.replace(min_bidd=13)  # wrong
rules.replace(min_bid="x")  # wrong
rules.replace(all_pass="redael")  # wrong
napoleon.Rules(ranking=["mihgty"])  # wrong
qk.Rules(penalty="two")  # wrong
qk.STANDARD.replace(min_bid=13)  # wrong
napoleon.Rules(all_pass="redeal", ranking=["mighty"])
rules.replace(all_pass=napoleon.AllPass.OPEN_BLIND, max_bid=None).deal(1).trump
trickrules.loads("", expect=qk.View).known_cards
trickrules.loads("", expect=qk.View).trump  # wrong
trickrules.read_record("").state.hands
trickrules.read_record("").state.handz  # wrong


def play(name: str) -> tuple[int, ...]:
    state, rng = trickrules.preset(name).deal(1), random.Random(1)
    while state.result is None:
        state = state.apply(state.random_action(rng))
        state = state.apply(bots.heuristic(state.view(state.to_act), rng))
    lab.simulate(trickrules.preset(name), games=1, seed=1)
    return state.result.winners
"""
WRONG = {number for number, line in enumerate(PROGRAM.split("\n"), 1) if line.endswith("# wrong")}


def checked(tmp_path, module, *arguments):
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", module, *arguments, "program.py"]
    return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout


def test_mypy_finds_the_mistakes_and_nothing_else(tmp_path):
    pytest.importorskip("mypy", reason="mypy is not installed")
    found = map(json.loads, checked(tmp_path, "mypy", "--strict", "--output=json").splitlines())
    assert {each["line"] for each in found if each["severity"] == "error"} == WRONG


def test_pyright_finds_the_mistakes_and_nothing_else(tmp_path):
    pytest.importorskip("pyright", reason="pyright is not installed")
    if not shutil.which("node"):
        pytest.skip("pyright needs Node")
    report = checked(tmp_path, "pyright", "--outputjson", "--pythonpath", sys.executable)
    found = json.loads(report)["generalDiagnostics"]
    errors = [each for each in found if each["severity"] == "error"]
    assert {each["range"]["start"]["line"] + 1 for each in errors} == WRONG


def words(hint):
    if typing.get_origin(hint) is typing.Literal:
        return {word for word in typing.get_args(hint) if not isinstance(word, StrEnum)}
    return set().union(*map(words, typing.get_args(hint)))


@pytest.mark.parametrize(("game", "changes"), [(napoleon, NapoleonChanges), (qk, QKChanges)])
def test_the_typed_options_are_the_declared_ones(game, changes):
    hints, kinds = typing.get_type_hints(changes), game.Rules.settings.types
    assert list(hints) == list(kinds)
    for name, kind in kinds.items():
        inner = getattr(kind, "member", getattr(kind, "kind", kind))
        if isinstance(inner, Choice):
            assert set(map(str, inner.enum)) <= words(hints[name]), name
            assert {type(member).__name__ for member in inner.enum} <= set(game.__all__), name
            assert words(hints[name]) <= {*map(str, inner.enum), "unset", "trump"}, name
        assert (type(None) in typing.get_args(hints[name])) == (None in kind.offered()), name
