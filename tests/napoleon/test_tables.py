"""The documented tables, against what their own programs refereed."""

import json
from pathlib import Path

import pytest

import trickrules
from trickrules import napoleon

FILES = sorted((Path(trickrules.__file__).parent / "tables").glob("*.toml"))
LOADED = {path.stem: trickrules.load_rules(path) for path in FILES}
TABLES = {name: rules for name, rules in LOADED.items() if isinstance(rules, napoleon.Rules)}


@pytest.fixture(scope="module")
def refereed(data_dir):
    lines = (data_dir / "napoleon-tables.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def test_there_are_thirteen_and_each_gives_its_source():
    assert len(set(TABLES.values())) == 13
    for path in (path for path in FILES if path.stem in TABLES):
        assert "# Source: " in path.read_text(encoding="utf-8")
        assert "# Still differs: " in path.read_text(encoding="utf-8")


def test_tricks_go_as_their_programs_said(refereed):
    tricks = [line for line in refereed if line["kind"] == "trick"]
    assert len(tricks) == 2000
    for line in tricks:
        rules = TABLES[line["table"]]
        trick = rules.resolve_trick(line["cards"], trump=line["trump"], number=line["number"])
        assert trick.winner == line["winner"], line


def test_deals_end_as_their_programs_said(refereed):
    deals = [line for line in refereed if line["kind"] == "deal"]
    assert len(deals) == 134
    for line in deals:
        state = TABLES[line["table"]].start(line["hands"], line["blind"], first=line["first"])
        for action in line["actions"]:
            state = state.apply(action)
        ours = {key: getattr(state.result, key) for key in line["result"]}
        assert json.loads(json.dumps(ours)) == line["result"], line
