"""The documented tables, and games that were refereed under them elsewhere."""

import json
from pathlib import Path

import pytest

import trickrules
from trickrules import qk

TABLES = Path(trickrules.__file__).parent / "tables"


@pytest.fixture(scope="module")
def served_games(data_dir):
    lines = (data_dir / "qk-tables.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def rules_of(game):
    return trickrules.preset(game["preset"]).replace(**game["options"])


def test_games_refereed_by_an_online_server(served_games):
    assert len(served_games) == 288
    for game in served_games:
        state, verdicts = rules_of(game).start(game["hands"], game["deck"]), []
        for seat, action in zip(game["seats"], game["actions"], strict=True):
            verdicts.append(state.judge(action, seat=seat).verdict)
            if verdicts[-1] != "illegal":
                state = state.apply(action, seat=seat)
        assert verdicts == game["verdicts"]
        assert [sorted(map(qk.Card, hand)) for hand in game["final_hands"]] == [
            list(hand) for hand in state.hands
        ]
        assert "".join(map(str, state.deck)) == game["final_deck"]
        assert (state.result and state.result.winners[0]) == game["winner"]


@pytest.mark.parametrize("name", ["std-11-n-c", "composite-practice-11-n", "semiprime-11-n-c"])
def test_a_servers_table_has_the_options_of_its_games(served_games, name):
    [rules] = {rules_of(game) for game in served_games if game["table"] == name}
    assert trickrules.load_rules(TABLES / f"{name}.toml") == rules


@pytest.mark.parametrize(
    ("name", "preset"),
    [
        ("sapporo-open", "qk-sapporo"),
        ("sapporo-light", "qk-sapporo-light"),
        ("hachi-composite", "qk-composite"),
        ("semiprime-11-n-c", "qk-semiprime"),
    ],
)
def test_a_table_that_players_know_by_name_is_a_preset(name, preset):
    assert trickrules.load_rules(TABLES / f"{name}.toml") == trickrules.preset(preset)
