"""What a type checker catches, that it accepts the manual, and that it knows every option."""

import json
import shutil
import subprocess
import sys
import typing
from enum import StrEnum
from pathlib import Path

import pytest

from trickrules import napoleon, qk
from trickrules.core.option_types import Choice
from trickrules.napoleon.options import Changes as NapoleonChanges
from trickrules.qk.options import Changes as QKChanges

ROOT = Path(__file__).parents[1]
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
match = trickrules.Match(rules).next_deal().replace(deals=3)
match.state.bid, match.view(0).deal.trump, match.results[0].contract
match.state.field  # wrong
match.view(0).deal.field  # wrong
match.results[0].places  # wrong
match.replace(dealz=3)  # wrong
trickrules.Match(qk.STANDARD).state.field
any_match: trickrules.Match = match


def play(name: str) -> tuple[int, ...]:
    state, rng = trickrules.preset(name).deal(1), random.Random(1)
    while state.result is None:
        state = state.apply(state.random_action(rng))
        state = state.apply(bots.heuristic(state.view(state.to_act), rng))
    lab.simulate(trickrules.preset(name), games=1, seed=1)
    return state.result.winners
"""
WRONG = {number for number, line in enumerate(PROGRAM.split("\n"), 1) if line.endswith("# wrong")}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One folder for both runs of mypy, so that the second has the cache of the first."""
    return tmp_path_factory.mktemp("mypy")


def checked(tmp_path, module, *arguments):
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", module, *arguments, "program.py"]
    return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout


def test_mypy_finds_the_mistakes_and_nothing_else(folder):
    pytest.importorskip("mypy", reason="mypy is not installed")
    found = map(json.loads, checked(folder, "mypy", "--strict", "--output=json").splitlines())
    assert {each["line"] for each in found if each["severity"] == "error"} == WRONG


def as_program(page):
    """A page's examples as one module, with each on the line that it has in the page."""
    lines, is_example = [], False
    for line in page.read_text(encoding="utf-8").splitlines():
        is_example = line.startswith(">>> ") or (is_example and line.startswith("..."))
        lines.append(line[4:] if is_example else "")
    return "\n".join(lines)


def test_the_manuals_examples_pass_mypy(folder):
    pytest.importorskip("mypy", reason="mypy is not installed")
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("docs/guides/*.md")]
    names = [f"{page.parent.name}_{page.stem}".replace("-", "_") + ".py" for page in pages]
    for name, page in zip(names, pages, strict=True):
        (folder / name).write_text(as_program(page), encoding="utf-8")
    assert "match.state.bid" in (folder / "guides_game_app.py").read_text(encoding="utf-8")
    # As at a prompt, an example may reuse a name, and need not annotate its functions.
    lenient = ["--allow-redefinition", "--allow-untyped-defs", "--allow-untyped-calls"]
    command = [sys.executable, "-m", "mypy", "--strict", *lenient, *names]
    report = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert report.returncode == 0, report.stdout + report.stderr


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
    hints, kinds = typing.get_type_hints(changes), game.Rules().settings.types
    assert list(hints) == list(kinds)
    for name, kind in kinds.items():
        inner = getattr(kind, "member", getattr(kind, "kind", kind))
        if isinstance(inner, Choice):
            assert set(map(str, inner.choices())) <= words(hints[name]), name
            assert {type(member).__name__ for member in inner.enum} <= set(game.__all__), name
            assert words(hints[name]) <= {*map(str, inner.choices()), "unset", "trump"}, name
        assert (type(None) in typing.get_args(hints[name])) == (None in kind.offered()), name
