import functools
import json
import os
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner
from records.test_sufu import CLEAN
from setups import JP, after, dealt, finished

import trickrules
from trickrules.cli.main import cli

TRICK = "trick 5C AS QH JH 3C --trump H"


def run(command, **env):
    env = {"LC_ALL": None, "LC_MESSAGES": None, "LANG": "C", "TRICKRULES_RULES": None} | env
    return CliRunner().invoke(cli, command, env=env, catch_exceptions=False)


def commands(group=cli, path=()):
    for name, command in group.commands.items():
        yield from (
            commands(command, (*path, name))
            if isinstance(command, click.Group)
            else [((*path, name), command)]
        )


@functools.cache
def napoleon_record():
    start = dealt(
        JP,
        "5C",
        "AS 2S 3S 4S 5S 6S 7S 8S 9S TS",
        "QH 3H 4H 5H 6H 7H 8H 9H TH KH",
        "6C",
        "7C",
        blind="2C 2D",
    )
    game = finished(after(start, "bid 12D; passes; call AS; discard blind; 5C; AS; QH; 6C; 7C"))
    names = ["Aki", "Ben\x1b[2J", "Chie", "Dai", "Emi"]
    return trickrules.write_record(game, names=names)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deal.toml").write_text(napoleon_record(), encoding="utf-8")
    (tmp_path / "game.txt").write_text(CLEAN, encoding="utf-8")
    (tmp_path / "club-night").mkdir()
    (tmp_path / "club-night" / "final.txt").write_text(CLEAN, encoding="utf-8")
    (tmp_path / "broken.txt").write_text(CLEAN.replace("B:X[IN]", "B:9"), encoding="utf-8")
    (tmp_path / "garbled.txt").write_text(CLEAN.replace("B:X[IN]", "B:Z"), encoding="utf-8")
    (tmp_path / "house.toml").write_text(
        'preset = "napoleon-jp"\nranking = ["mighty"]', encoding="utf-8"
    )


@pytest.mark.usefixtures("_one_survey")
@pytest.mark.parametrize(
    ("command", "said"),
    [
        (TRICK, "Rule: Yoromeki"),
        (f"{TRICK} --without yoromeki", "Rule: Mighty"),
        (f"{TRICK} --rules house.toml", "Rule: Mighty"),
        (f"{TRICK} --set ranking=right-jack,mighty", "Rule: The right jack"),
        (f"{TRICK} --set 'ranking=[\"right_jack\"]'", "Rule: The right jack"),
        (f"{TRICK} --compare", "Without yoromeki, A♠ would win."),
        (f"{TRICK} --compare", "[napoleon-tw-bridge]\n    Q♥ wins as the highest trump"),
        ("trick 5C 2C AC --trump H --with same-two", "Rule: Same two"),
        ("trick 5C BJ --trump H --compare", "BJ is not in the pack"),
        ("follow 9D --hand '3C 9D' --trick KC --trump H", "Illegal."),
        ("follow BJ as S --hand 'BJ 9D' --trump H --rules napoleon-tw", "Legal."),
        ("bid 13D --after 'pass 13H'", "Illegal."),
        ("score --bid 13 --points 13", "so it wins"),
        (
            "score --bid 13 --taken 12 --discards KS --won-first-trick --compare",
            "Napoleon would win",
        ),
        ("judge 91", "91 = 7 × 13"),
        ("judge 1213", "QK (1213) is a prime"),
        ("judge 12 13", "QK (1213) is a prime"),
        ("judge TA --field QK --revolution", "Legal."),
        ("judge 23 --compare", "[qk-quadruplet]\n    Foul."),
        (
            "plays 23456 --size 5 --kinds prime -n 2",
            "65423  65423\n54623  54623\nThese are the first 2",
        ),
        ("plays 677Q --size 4 --kinds prime", "There is none."),
        ("plays KKKKXXQQJTJQJ --size 13 --kinds prime -n 1", "probable prime"),
        ("ways-out 572 --max-size 2 --all", "57"),
        ("rules show napoleon-tw", "Taiwanese Napoleon"),
        ("rules list", "sites and tournaments:\ncard-together"),
        (f"{TRICK} --rules gamefarm", "The rules of gamefarm.jp [gamefarm]"),
        (f"{TRICK} --rules ナポレオン", "[napoleon-jp]"),
        ("trick 5C AS 4C --trump H --with club_four", "highest is 4♣"),
        # These two tables have no yoromeki.
        (f"{TRICK} --compare", "- Documented tables: shuffleup, wikipedia\n    A♠ wins as mighty"),
        ("rules show house.toml", "mighty *"),
        ("rules options qk", "cut_number = 57"),
        ("rules diff qk qk-online", "short_deck"),
        ("rules diff qk", "The rules are the same."),
        ("replay game.txt", "[qk.revolution]"),
        ("replay game.txt --until 2", "A is to act"),
        ("replay game.txt --against qk", "every move and its outcome are the same"),
        ("replay game.txt --against qk-quadruplet", "first difference is at action 10, 6=2*3"),
        ("replay deal.toml --against house.toml", "first difference is at action 12"),
        ("replay deal.toml --against napoleon-jp-common", "below the lowest bid"),
        ("replay deal.toml --against napoleon-tw", "first difference is at action 1"),
        ("replay deal.toml --set scoring=flat --summary", "napoleon-jp with changes"),
        ("replay game.txt deal.toml", "2 accepted, 0 refused."),
    ],
)
def test_answers(command, said):
    result = run(command)
    assert (result.exit_code, result.stderr) == (0, "")
    assert said in result.stdout
    assert isinstance(json.loads(run(f"{command} --json").stdout), dict | list)
    for lang in ("ja", "zh-Hant"):
        assert (
            run(f"{command} --lang {lang}").stdout not in ("", result.stdout)
            or "ways-out" in command
        )


def test_a_dispute_in_japanese():
    said = run(f"{TRICK} --compare --lang ja").stdout
    assert all(part in said for part in ("♥Qがよろめきで勝ちます", "ルール「よろめき」", "♠Aが勝"))


@pytest.mark.parametrize(
    ("locale", "word"), [("ja_JP.UTF-8", "よろめき"), ("zh_TW.UTF-8", "規則"), ("de_DE", "Rule")]
)
def test_the_language_comes_from_the_locale(locale, word):
    assert word in run(TRICK, LANG=locale).stdout


def test_json_holds_the_answer_as_it_is_stored():
    data = json.loads(run(f"{TRICK} --compare --json").stdout)
    assert trickrules.loads(json.dumps(data["answer"])) == JP.resolve_trick(
        "5C AS QH JH 3C", trump="H"
    )
    assert data["changes"][0]["value"] == ["mighty", "right_jack", "left_jack"]


@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        ("replay broken.txt", 1, "broken.txt: line 7: The hand lacks 9"),
        ("replay broken.txt --lang ja", 1, "7行目"),
        ("replay deal.toml --rules napoleon-jp-common", 1, "below the lowest bid"),
        ("replay garbled.txt", 2, "line 7"),
        ("replay nothing.txt", 2, "Cannot read nothing.txt"),
        ("replay .", 2, "Cannot read ."),
        ("replay game.txt --seat Zoe", 2, "--seat is one of"),
        ("replay game.txt --html game.txt", 2, "write over"),
        ("replay game.txt --html no/such/page.html", 2, "page.html"),
        ("replay game.txt --against napoleon-jp", 2, "compare only"),
        ("trick 5C ZZ --trump H", 2, "'ZZ' is not a card"),
        ("trick 5C BJ --trump H", 2, "not in the pack"),
        (f"{TRICK} --rules qk", 2, "about Napoleon, but qk is"),
        (f"{TRICK} --rules napolean-jp", 2, "Did you mean 'napoleon-jp'"),
        (f"{TRICK} --rules game.txt", 2, "game.txt: line"),
        (f"{TRICK} --set min_bids=3", 2, "Did you mean 'min_bid'"),
        (f"{TRICK} --set min_bid", 2, "option=value"),
        (f"{TRICK} --set min_bid=3 --set min-bid=4", 2, "min_bid is given twice"),
        (f"{TRICK} --lang fr", 2, "no language"),
        ("judge 57 --with mighty", 2, "QK has none"),
    ],
)
def test_refusals(command, code, cause):
    result = run(command)
    assert (result.exit_code, cause in result.stderr) == (code, True), result.stderr


@pytest.mark.parametrize(
    "command",
    [
        "play --save house.toml",
        "play --extensions own.py --save own.py",
        "replay deal.toml --extensions own.py --html own.py",
        "simulate --games 1 --bots random --csv house.toml",
    ],
)
def test_no_output_replaces_the_rules_in_use(command, tmp_path):
    (tmp_path / "own.py").write_text("import trickrules\nA = trickrules.napoleon.Power('a', min)")
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    result = run(command, TRICKRULES_RULES="house.toml")
    assert (result.exit_code, "write over" in result.stderr) == (2, True), result.stderr
    assert {path: path.read_bytes() for path in before} == before


def test_a_seat_is_shown_only_what_it_saw():
    for extra in ("", "--json"):
        said = run(f"replay deal.toml --seat Dai --until 8 {extra}").stdout
        assert "6♣" in said
        assert not any(card in said for card in ("Q♥", "QH", "2♣", "2C"))


def test_names_cannot_send_control_codes():
    said = CliRunner().invoke(cli, "replay deal.toml", color=True).stdout
    assert ("Ben" in said, "\x1b" in said) == (True, False)


def test_the_replay_page(tmp_path):
    assert run("replay deal.toml --html page.html").exit_code == 0
    assert "Chie" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_replay_accepts_the_tournament_games_and_refuses_the_bad_ones(data_dir):
    # The `tournament_games` fixture reads all 548 of them.
    result = run(["replay", *sorted(map(str, (data_dir / "qk-games").iterdir()))[::20]])
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "28 accepted, 0 refused.")
    result = run(["replay", *sorted(map(str, (data_dir / "qk-bad-games").iterdir()))])
    assert (result.exit_code, "line 8" in result.stderr, "line 11" in result.stderr) == (
        1,
        True,
        True,
    )


def test_demo_plays_each_game_to_its_end():
    games = json.loads(run("demo --json").stdout)
    assert [game["rules"] for game in games] == ["napoleon-jp", "napoleon-tw", "qk"]
    assert {game["steps"][-1]["events"][-1]["event"] for game in games} == {"ended"}
    assert "[napoleon.follow_suit]" in run("demo").stdout


def briefly(example):
    """A search gets few nodes. An experiment gets few games, and bots with nothing to learn."""
    if example.startswith("analyze"):
        return f"{example} --limit 300"
    if not example.startswith(("simulate", "compare")) or "--records" in example:
        return example
    bots = " heuristic,random" if example.rstrip().endswith("--panel") else " --bots heuristic"
    return f"{example}{bots} --games 4 --jobs 1"


@pytest.mark.parametrize(
    ("path", "command"), list(commands()), ids=lambda each: getattr(each, "name", "")
)
def test_every_command_has_an_example_and_the_common_options(path, command):
    said = run([*path, "--help"]).stdout
    assert all(
        part in said
        for part in (f"  trickrules {' '.join(path)}", "--rules", "--set", "--lang", "--json")
    )
    for example in command.epilog.split("  trickrules ")[1:]:
        assert run(briefly(example)).exit_code == 0


@pytest.mark.parametrize(("encoding", "flag"), [("cp932", "--lang=zh-Hant"), ("ascii", "--json")])
def test_a_console_that_cannot_print_everything(encoding, flag):
    command = [sys.executable, "-m", "trickrules", *TRICK.split(), "--compare", flag]
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run(command, env=environment, capture_output=True, check=False)
    assert (done.returncode, done.stderr, b"napoleon-tw-bridge" in done.stdout) == (0, b"", True)
