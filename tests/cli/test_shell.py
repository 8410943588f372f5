"""The command as a shell runs it: quotes, pipes, redirections, flags and files."""

import contextlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import click
import pytest
from cli.test_commands import commands, run

from trickrules import SearchLimitError, qk
from trickrules.cli.main import cli
from trickrules.cli.wording import CommandTranslator, explained, with_quoted_plays
from trickrules.core.i18n import LANGUAGES, catalogue

EXAMPLES = Path(__file__).parents[2] / "examples"
GAME = "山田:(23)\n鈴木:(57)\n山田:23#\n"
PARTS = ["analysis", "cli", "core", "disputes", "lab", "match", "napoleon", "qk", "records"]
needs_bash = pytest.mark.skipif(
    os.name != "posix" or not shutil.which("bash"), reason="needs bash and /dev/stdout"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.txt").write_text(GAME, encoding="utf-8")


def bash(line):
    program = f'trickrules() {{ {shlex.quote(sys.executable)} -m trickrules "$@"; }}; {line}'
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    return subprocess.run(
        ["bash", "-c", program], capture_output=True, encoding="utf-8", env=environment, check=False
    )


def unquoted(text):
    return re.sub(r'"[^"]*"', "", text)


@pytest.mark.parametrize(
    ("path", "command"), list(commands()), ids=lambda it: getattr(it, "name", "")
)
def test_examples_mean_the_same_in_bash_and_cmd(path, command):
    assert not re.search(r"""['|^*&<>()#;$%!]""", unquoted(command.epilog))
    assert not command.get_short_help_str(limit=66).endswith("...")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_message_has_a_bare_play_or_a_python_keyword(lang):
    flags = {flag for _, command in commands() for it in command.params for flag in it.opts}
    tr = CommandTranslator(lang)
    for part in PARTS:
        for key, entry in catalogue(lang, part).items():
            if isinstance(entry, str) and not re.search(r"\.(typed|instead|option)\.", key):
                text = unquoted(with_quoted_plays(tr._entry(key)))
                assert not re.search(r"\|X=|=\w+[*^]|read_(match|record)", text), key
                assert not re.search(r"(?<![a-z])(?!option=)[a-z_]{3,}=", text), key
                added = set(re.findall("--[a-z-]+", text)) - set(re.findall("--[a-z-]+", entry))
                assert added <= flags | {"--lost-first-trick"}, key


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_commands_own_texts_replace_real_messages(lang):
    for key, text in catalogue(lang, "cli").items():
        if (original := key.removeprefix("cli.instead.")) != key:
            theirs = str(catalogue(lang, original.partition(".")[0])[original])
            assert set(re.findall(r"\{(\w+)", text)) <= set(re.findall(r"\{(\w+)", theirs)), key


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("command", "flag"),
    [
        ("judge 7 --deck-size many", "--deck-size"),
        ("plays 23 --at-least -1", "--at-least"),
        ("ways-out 23 --max-size 0", "--max-size"),
        ("trick 5C --trump H --with lucky", "--extensions"),
        ("trick 5C --trump H --number 0", "--number"),
        ("score --bid 13", "--taken"),
        ("follow 5C --hand 5C --trick 2C --order demand --trump H --rules napoleon-tw", "--called"),
    ],
)
def test_errors_name_flags(command, flag, lang):
    result = run(f"{command} --lang {lang}")
    assert (result.exit_code, flag in result.stderr) == (2, True), result.stderr


def test_a_search_limit_is_explained_in_flags():
    with pytest.raises(SearchLimitError) as error:
        next(qk.STANDARD.plays("AA22334455667789TJQK", kinds="composite", limit=5))
    with click.Context(cli.commands["plays"]):
        said = explained(error.value, "en")
    assert ("--limit" in said, "--kinds prime" in said, "=" in said) == (True, True, False)


@needs_bash
def test_a_play_that_the_shell_splits_still_gets_a_hint_that_works():
    hint = re.search('"5X.*?"', bash("trickrules judge 5X|X=7").stderr)[0]
    assert "Legal." in run(f"judge {hint}").stdout


def test_a_caret_that_cmd_may_have_dropped_is_mentioned(monkeypatch):
    monkeypatch.setattr("trickrules.cli.ask.IS_WINDOWS", True)
    assert "double quotes" in run("judge KQ=25*4A").stdout
    assert "double quotes" not in run("judge KQ=2^5*4A").stdout + run("judge 9A").stdout


@needs_bash
@pytest.mark.parametrize("target", ["/dev/stdout", "/dev/fd/{}", "log"])
def test_writing_to_an_open_descriptor_keeps_what_it_had(target):
    Path("log").write_text("earlier\n")
    if target == "/dev/stdout":
        assert bash("trickrules replay game.txt --html /dev/stdout >> log").returncode == 0
    else:  # the same without a new process, which is slow to start
        with Path("log").open("ab") as file, as_standard_output(file if target == "log" else None):
            assert run(f"replay game.txt --html {target.format(file.fileno())}").exit_code == 0
    log = Path("log").read_text(encoding="utf-8")
    assert (log.startswith("earlier\n<!doctype html>"), log.endswith("</html>\n")) == (True, True)


@contextlib.contextmanager
def as_standard_output(file):
    before = os.dup(1)
    os.dup2(file.fileno() if file else before, 1)
    try:
        yield
    finally:
        os.dup2(before, 1)
        os.close(before)


@needs_bash
@pytest.mark.parametrize("command", ["--help", "replay game.txt --html /dev/stdout"])
def test_a_closed_pipe_is_not_a_broken_rule(command):
    done = bash(f"set -o pipefail; trickrules {command} | true")
    assert (done.returncode, done.stderr) == (141, "")


def test_a_closed_pipe_ends_a_command_quietly(monkeypatch):
    monkeypatch.setattr(click, "echo", mock.Mock(side_effect=BrokenPipeError))
    result = run("rules list")
    assert (result.exit_code, result.stderr) == (141, "")


@pytest.mark.parametrize(
    "command", ["--lang ja rules list", "rules --lang=ja list", "--json --lang ja rules list"]
)
def test_common_options_may_come_first(command):
    assert "ナポレオン" in run(command).stdout


def test_every_file_may_name_its_encoding():
    Path("old.txt").write_bytes(GAME.encode("cp932"))
    rules = 'preset = "qk-online"  # 札幌の例会\nhand_size = 2\n'
    Path("old.toml").write_bytes(rules.encode("cp932"))
    Path("new.toml").write_bytes(rules.encode())
    assert "--encoding" in run("rules show old.toml").stderr
    assert "same" in run("rules diff old.toml new.toml --encoding cp932").stdout
    assert "山田" in run("replay old.txt --rules new.toml --encoding cp932").stdout
    for path, command in commands():
        assert {"--encoding", "--extensions"} <= {it.opts[0] for it in command.params}, path


LUCKY = """from trickrules import napoleon
print("loading")
LUCKY = napoleon.Power("lucky", lambda trick: next((c for c in trick.cards if c.rank == "7"), None))
"""


def test_extensions_reach_flags_and_rules_files():
    Path("own.py").write_text(LUCKY)
    Path("house.toml").write_text('preset = "napoleon-jp"\nranking = ["lucky", "mighty"]')
    for rules in ("--with lucky", "--set ranking=lucky", "--rules house.toml --compare"):
        result = run(f"trick AS 7D --trump H --extensions own.py {rules} --json")
        assert json.loads(result.stdout)["answer"]["card"] == "7D"
    ruff = f"--extensions '{EXAMPLES / 'must_ruff.py'}' --set bans=must_ruff"
    assert "Illegal." in run(f"follow 9D --hand '9D 4H' --trick KC --trump H {ruff}").stdout


@pytest.mark.parametrize("flags", ["--with seven", "--set ranking=seven,mighty"])
def test_an_extension_may_be_a_power_card(flags):
    card = 'napoleon.PowerCard("seven", "7D", beside="mighty")'
    Path("own.py").write_text(f"from trickrules import napoleon\nSEVEN = {card}")
    result = run(f"trick AS 7D --trump H --extensions own.py {flags} --json")
    assert json.loads(result.stdout)["answer"]["card"] == "7D"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "No such file"),
        ("x = 1\n", "defines no rule"),
        ("x = 1\ndef f(:\n", "own.py: line 2: SyntaxError"),
        ("x = 1\n\nimport nowhere\n", "own.py: line 3: ModuleNotFoundError"),
        (LUCKY.replace("c.rank", "c.rnak"), "own.py: line 3: AttributeError"),
        ("x\0 = 1", "own.py: line 1: "),
        ("raise SystemExit(0)\n", "own.py: line 1: SystemExit"),
    ],
)
def test_a_bad_extension_is_refused_with_its_line(source, cause):
    if source:
        Path("own.py").write_text(source)
    result = run("trick AS 7D --trump H --extensions own.py --with lucky")
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
