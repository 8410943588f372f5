"""`trickrules analyze`."""

import json
from pathlib import Path

import pytest
from analysis.endings import replayed, two_tricks
from click.testing import CliRunner

import trickrules
from trickrules.cli.main import cli

NAMES = ["Aki", "Ben\x1b[31m", "Chie", "Dai"]
UNKNOWN = """
rules = "napoleon-jp"
hands = ["AS KS QS JS 9S 8S 2H 3H 4D 5C", "?", "?", "?", "?"]
rest = "2C 3C"
actions = ["bid 13S", "pass", "pass", "pass", "pass", "call JC"]
"""


def run(*arguments):
    return CliRunner().invoke(
        cli, ["analyze", *arguments], env={"LC_ALL": "C"}, catch_exceptions=False
    )


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    """Aki leads mighty, and so cannot help taking every point, which loses."""
    monkeypatch.chdir(tmp_path)
    start = two_tricks(["AS TS", "KS 3C", "2D 3D", "2H 3H"], all_points="lose")
    game = replayed(start, ["AS", "KS", "2D", "2H", "TS", "3C", "3D", "3H"])
    Path("deal.toml").write_text(trickrules.write_record(game, names=NAMES), encoding="utf-8")


def test_it_names_the_move_and_the_better_one_and_calls_it_hindsight():
    result = run("deal.toml")
    assert result.stdout.splitlines()[0] == (
        "6. Trick 1: Aki played A♠, and Napoleon's side could no longer force a win. Better: 10♠."
    )
    assert "hindsight" in result.stdout
    assert (result.exit_code, result.stderr) == (0, "")
    assert "結果論" in run("deal.toml", "--lang", "ja").stdout


def test_a_seat_gets_only_its_own_moves_and_names_stay_text():
    text = run("deal.toml", "--seat", "1").stdout
    assert "No play by Ben" in text
    assert "Better" not in text
    assert "\x1b" not in text


def test_a_position_is_solved_and_its_seat_advised():
    data = json.loads(run("deal.toml", "--until", "5", "--seat", "aki", "--json").stdout)
    assert data["review"]["turning_points"] == []
    assert data["solution"]["values"] == {"play AS": 3, "play TS": 1}
    assert data["solution"]["made"] is True
    assert [it["action"] for it in data["advice"]] == ["play TS", "play AS"]
    assert " 3  play AS" in run("deal.toml", "--until", "5").stdout


def test_the_page_has_the_finding_and_never_replaces_the_record():
    assert run("deal.toml", "--html", "deal.html").exit_code == 0
    assert "Better: 10♠" in Path("deal.html").read_text(encoding="utf-8")
    before = Path("deal.toml").read_bytes()
    assert run("deal.toml", "--html", "deal.toml").exit_code == 2
    assert Path("deal.toml").read_bytes() == before


def test_a_search_that_is_cut_short_says_so():
    text = run("deal.toml", "--until", "5", "--limit", "1").stdout
    assert "too long to search" in text
    assert "force a win" not in text


def test_made_up_hands_are_not_analysed():
    Path("some.toml").write_text(UNKNOWN, encoding="utf-8")
    for flags in ([], ["--seat", "1"], ["--seat", "1", "--until", "1"]):
        result = run("some.toml", *flags)
        assert (result.exit_code, result.stdout) == (2, "")
        assert "needs every hand" in result.stderr


def test_a_known_hand_among_unknown_ones_is_advised():
    Path("some.toml").write_text(UNKNOWN, encoding="utf-8")
    data = json.loads(run("some.toml", "--until", "0", "--seat", "0", "--json").stdout)
    assert (data["review"], data["solution"]) == (None, None)
    assert data["advice"][0]["action"] == "bid 10S"


def test_a_game_of_qk_is_reviewed():
    game = replayed(trickrules.preset("qk").start(["23", "468"]), ["2", "pass"])
    Path("qk.toml").write_text(trickrules.write_record(game), encoding="utf-8")
    data = json.loads(run("qk.toml", "--until", "0", "--json").stdout)
    assert (data["forced_win"]["verdict"], data["forced_win"]["line"]) == ("win", ["23"])


def test_what_the_players_know_reaches_the_review_and_the_advice():
    Path("qk.txt").write_text("A:(23456)\nB:(7)\nA:2\nB:7#\n", encoding="utf-8")
    Path("known.txt").write_text("2 3 5 # 一枚出し", encoding="cp932")
    assert "had a forced win" in run("qk.txt").stdout
    assert "had a forced win" not in run("qk.txt", "--max-size", "1").stdout
    flags = ["--known", "known.txt", "--encoding", "cp932", "--until", "0", "--seat", "A", "--json"]
    assert [it["action"] for it in json.loads(run("qk.txt", *flags).stdout)["advice"]] == [
        "draw",
        "pass",
    ]
    assert "--max-size is for QK" in run("deal.toml", "--max-size", "4").stderr


@pytest.mark.parametrize(
    ("text", "code"), [("rules = 3", 2), (UNKNOWN.replace("bid 13S", "bid 3S"), 1), (None, 2)]
)
def test_a_bad_record_gets_its_exit_code(text, code):
    if text:
        Path("bad.toml").write_text(text, encoding="utf-8")
    result = run("bad.toml")
    assert (result.exit_code, result.stdout) == (code, "")
    assert result.stderr
