import copy
import json
import tomllib
from pathlib import Path
from random import Random

import pytest
from apps.things import dumped
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from setups import JP, QK

from trickrules import RecordError, dumps, json_schema, napoleon, testing
from trickrules.cli.main import cli

jsonschema = pytest.importorskip("jsonschema")

ROOT = Path(__file__).parents[2]
SCHEMA = json_schema()
ANYTHING = jsonschema.Draft7Validator(SCHEMA)


def is_valid(data):
    """By its own type's branch alone, which is many times quicker."""
    definitions = SCHEMA["definitions"]
    for root in SCHEMA["anyOf"]:
        head = definitions[root["$ref"].split("/")[-1]] if "$ref" in root else root["allOf"][0]
        if head["properties"]["type"]["const"] == data.get("type"):
            return ANYTHING.evolve(schema=root).is_valid(data)
    return False


def test_it_is_a_schema_and_the_command_prints_it():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    assert json.loads(CliRunner().invoke(cli, "schema --lang en").output) == SCHEMA
    of_qk = json.loads(CliRunner().invoke(cli, "schema --rules qk-online --lang ja").output)
    assert of_qk["anyOf"] == [root for root in SCHEMA["anyOf"] if "/Qk" in str(root)]
    assert not of_qk["definitions"]["QkOptions"]["properties"]["packs"]["description"].isascii()
    view, one_type = json.loads(dumps(QK.deal(1).view(0))), json_schema("qk.update")
    assert ANYTHING.is_valid(view)
    assert not jsonschema.Draft7Validator(one_type).is_valid(view)
    with pytest.raises(RecordError, match=r"Did you mean 'qk.view'"):
        json_schema("qk.veiw")


@settings(max_examples=6)
@given(testing.any_rules(), st.integers(0, 2**32))
def test_everything_dumped_validates_and_nothing_spoilt_does(rules, seed):
    rng = Random(seed)
    for data in map(json.loads, dumped(rules, seed)):
        assert is_valid(data), data
        assert not is_valid(spoilt(data, rng))


def spoilt(data, rng):
    """Somewhere, a key too many, or a value of a kind that nothing has."""
    data = target = copy.deepcopy(data)
    while True:
        key = rng.choice(list(target) if isinstance(target, dict) else range(len(target)))
        if not (target[key] and isinstance(target[key], dict | list) and rng.random() < 0.8):
            break
        target = target[key]
    target["surplus" if isinstance(target, dict) and rng.random() < 0.3 else key] = [{"x": 0.5}]
    return data


@pytest.mark.parametrize(
    ("thing", "path", "value"),
    [
        (JP, ["rules", "point_ranks"], ["A", "K"]),
        (JP, ["rules", "players"], 3),
        (JP, ["rules", "all_pass"], "never"),
        (JP, ["rules", "min_bid"], ...),
        (QK, ["rules", "cut_number"], "57"),
        (JP.deal(1), ["key"], "abc"),
        (JP.deal(1).view(0), ["hand", 0], "1S"),
        (JP.deal(1).view(0), ["phase"], "turn"),
        (JP.deal(1).view(0), ["events", 0, "event"], "passed"),
        (JP.deal(1).view(0), ["legal_actions", 1, "count"], ...),
        (QK.deal(1).view(0), ["hand", 0], None),
        (QK.deal(1).view(0), ["format"], 2),
        (QK.judge_play("57"), ["play", "number"], 57),
        (QK.judge_play("57"), ["format"], ...),
    ],
)
def test_a_likely_mistake_does_not_validate(thing, path, value):
    data = target = json.loads(dumps(thing))
    assert is_valid(data)
    for key in path[:-1]:
        target = target[key]
    if value is ...:
        del target[path[-1]]
    else:
        target[path[-1]] = value
    assert not is_valid(data)


def test_own_rules_and_positions_validate():
    rich = napoleon.Scoring("rich", lambda outcome: -(2**60))
    rules = JP.with_power(napoleon.Power("last", lambda trick: None)).replace(
        scoring=rich, bans=[napoleon.Ban("nothing", lambda trick: ())]
    )
    position = QK.replace(sweep="shuffled").start(
        ["2", "3"], "5", field="7", revolution=True, fill_deck=False, shuffles=["7"], key="k"
    )
    for thing in (rules, rules.settle(bid=13, points=13), position, position.view(0)):
        assert is_valid(json.loads(dumps(thing)))


def test_house_rules_files_validate():
    files = jsonschema.Draft7Validator(json_schema("house-rules"))
    paths = list((ROOT / "src" / "trickrules" / "tables").rglob("*.toml"))
    assert paths
    for path in paths:
        files.validate(tomllib.loads(path.read_text(encoding="utf-8")))
    assert files.is_valid({"preset": "qk", "cut_number": "unset"})
    for wrong in ({"min_bid": 13}, {"preset": "qk", "min_bid": 13}, {"preset": "qk", "packs": 9}):
        assert not files.is_valid(wrong)
