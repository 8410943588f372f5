"""Whatever a player can cause is explained in his language."""

import ast
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from setups import JP, QK

import trickrules
from trickrules import RecordError, TrickrulesError, napoleon, qk
from trickrules.cli.main import cli

ENGLISH = re.compile(r"\b(the|is|not|must|cannot|Expected|Error)\b")


@pytest.mark.parametrize("lang", ["ja", "zh-Hant"])
@pytest.mark.parametrize(
    "command",
    [
        "trick 5C ZZ --trump H",
        "trick 5C 5C --trump H",
        "trick 5C --trump Z",
        "trick 5C",
        "trick 5C --trump H --number x",
        "trick 5C --trump H --number 0",
        "trick 5C --trmup H",
        "trick BJ 5C 6C 7C 8C 9C --trump H --compare",
        "follow 'play 5C as' --hand 5C --trump H",
        "bid 13H --after '14H 13S'",
        "score --bid 13",
        "judge 105Z",
        "judge 7 --set penalty=two",
        "judge 7 --set ranking=mighty",
        "judge 7 --rules napoleon-jp",
        "plays 23 --kinds primo",
        "rules show --set ranking=mighty,mighty",
        "rules show --set max_bid=3",
        "rules show nowhere.toml",
        "replay nowhere.txt",
        "rulez",
    ],
)
def test_the_command_refuses_in_the_players_language(command, lang):
    result = CliRunner().invoke(cli, [*shlex.split(command), "--lang", lang])
    assert result.exit_code == 2
    assert not result.stderr.isascii()
    assert not ENGLISH.search(result.stderr), result.stderr


def test_an_error_in_a_record_has_its_line_and_names_in_each_language():
    with pytest.raises(RecordError) as refusal:
        trickrules.read_record("Aki:(23)\nBen:(57)\nAki:2\nBen:5\nBen:7")
    error = refusal.value
    said = "line 5: Ben must wait: Aki is to act. The line is 'Ben:7'."
    assert str(error) == error.explain() == said
    assert error.cause == "Ben must wait: Aki is to act."
    assert re.fullmatch("5行目：.*Aki.*", error.explain("ja"))
    assert re.fullmatch("第5行：.*Aki.*", error.explain("zh-Hant"))


def test_an_error_of_a_users_own_is_left_as_it_is():
    error = TrickrulesError("Mine, with {braces}.")
    assert str(error) == error.explain("ja") == "Mine, with {braces}."


def test_loads_refuses_what_was_not_expected():
    state = QK.deal(1)
    assert trickrules.loads(trickrules.dumps(state.view(0)), expect=qk.View) == state.view(0)
    assert trickrules.loads(trickrules.dumps(qk.Pass()), expect=qk.Action) == qk.Pass()
    for thing, kind in [(state, qk.View), (JP, qk.Rules), (napoleon.Pass(), qk.Action)]:
        with pytest.raises(RecordError, match=r"\$\.type: Expected"):
            trickrules.loads(trickrules.dumps(thing), expect=kind)


# Only a program can hand these an argument of the wrong type, or a rule of its own that fails.
PROGRAMS_ONLY = re.compile(
    "is for QK|Expected|must (be|map|give)|needs (an? |rules)|is a function|A seed is|A comment is"
    "|extensions are"
    "|Cannot draw|A state holds|built in|name is made of|a set has none|no filter|class of bots"
    "|but this view is of|rows=False|Rows have|raised|pickled"
)


def test_no_other_error_is_written_in_english_alone():
    for path in Path(trickrules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            kind = ast.unparse(node.func) if isinstance(node, ast.Call) and node.args else ""
            is_ours = re.fullmatch("(Notation|Rules|Record|SearchLimit|Trickrules)Error", kind)
            if is_ours and isinstance(node.args[0], ast.Constant | ast.JoinedStr):
                assert PROGRAMS_ONLY.search(ast.unparse(node.args[0])), ast.unparse(node)


def test_a_wrong_value_is_refused_under_the_options_label():
    with pytest.raises(TrickrulesError) as refusal:
        QK.replace(jokers=99)
    assert str(refusal.value).startswith("jokers cannot be 99")
    assert refusal.value.explain("ja").startswith("「1組あたりのジョーカー」（jokers）に 99 は")
