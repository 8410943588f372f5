"""`trickrules replay` on posts, on awkward names, and on games under other tables' rules."""

import json
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from random_games import played_out
from records.test_posts import GAME, SECOND
from setups import JP, QK

from trickrules import Match, dumps, write_match, write_record
from trickrules.cli.main import cli


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def replay(data, *flags):
    Path("game").write_bytes(data.encode() if isinstance(data, str) else data)
    return CliRunner().invoke(cli, ["replay", "game", "--lang", "en", *flags], color=True)


def test_one_bad_game_does_not_hide_the_others():
    result = replay(f"A final.\nIt was close.\n{GAME}{SECOND.replace('65423', '7')}", "--summary")
    assert (result.exit_code, result.stdout.splitlines()[1:]) == (
        1,
        ["Lines taken as remarks: 2.", "1 accepted, 1 refused."],
    )
    assert result.stderr.startswith("game, game 2: line 11: The hand lacks 7.")


def test_a_page_is_of_one_game():
    assert "has 2 games" in replay(GAME + SECOND, "--html", "page.html").stderr
    assert "has 2 games" in replay(GAME + SECOND, "--game", "3").stderr
    assert replay(GAME + SECOND, "--html", "page.html", "--game", "2").exit_code == 0
    assert "65423" in Path("page.html").read_text(encoding="utf-8")


def test_a_page_is_never_written_over_the_rules():
    Path("house.toml").write_text(rules := 'preset = "qk"')
    assert replay(GAME, "--rules", "house.toml", "--html", "house.toml").exit_code == 2
    assert Path("house.toml").read_text() == rules


def test_an_encoding_may_be_named():
    data = GAME.replace("A:", "Renée:").encode("cp1252")
    assert replay(data).exit_code == 2
    assert "Won by: Renée" in replay(data, "--encoding", "cp1252").stdout


@pytest.mark.parametrize(
    "flags", [(), ("--json",), ("--seat", "nobody"), ("--set", "cut_number=unset")]
)
def test_names_and_remarks_stay_text(flags):
    name = "A\x9b2J\u202e\nforged"
    state = QK.start(["5723", "46"]).apply("57").apply("2")
    result = replay(
        write_record(state, names=[name, name + "2"], comments=[(1, "\x9b\u202e")]), *flags
    )
    assert "forged" in result.output
    assert not any(bad in result.output for bad in ("\x9b", "\u202e", "\nforged"))
    if flags == ("--json",):
        assert json.loads(result.stdout)["records"][0]["names"][0] == name


def test_json_links_each_ruling_to_the_rule_book():
    [report] = json.loads(replay(GAME, "--json", "--manual", "https://x.test").stdout)["records"]
    assert report["steps"][1]["link"] == "https://x.test/en/qk/#qk.cut"


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_seat_is_not_told_of_a_face_down_card(flags):
    games = (played_out(JP.replace(off_suit_face_down=True), seed, 60) for seed in range(30))
    state = next(
        state
        for game in games
        for state in game
        if not state.is_over and state.view(None).trick and None in state.view(None).trick.cards
    )
    twins = (state.view(state.to_act).sample(Random(seed)) for seed in range(30))
    twin = next(it for it in twins if it.trick.cards != state.trick.cards)
    said = [replay(write_record(it), "--seat", str(state.to_act), *flags) for it in (state, twin)]
    assert (said[0].exit_code, said[0].output) == (0, said[1].output)


def test_the_same_rules_never_differ_from_themselves():
    Path("house.toml").write_text('preset = "qk"\nsweep = "shuffled_with_deck"')
    rules = QK.replace(sweep="shuffled_with_deck")
    state = rules.start(["57234", "46"], key="secret").apply("57").apply("draw")
    text = write_record(state.apply("resign", seat=1))
    assert "are the same" in replay(text, "--against", "house.toml").stdout
    assert "secret" not in replay(text, "--seat", "1", "--json").stdout


@pytest.mark.parametrize("write", [write_match, dumps])
def test_a_match_is_shown_as_its_score_sheet(write):
    match = Match(QK, deals=2).next_deal(seed=1).apply("resign", seat=0)
    assert replay(write(match)).stdout.strip() == match.score_sheet("en").strip()
    assert replay(write(match), "--seat", "0").exit_code == 2
