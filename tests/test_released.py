"""Programs and files that were written for a release keep working. Never edit its samples."""

import json
import pickle
from pathlib import Path

import attrs
import pytest
from released import public_api
from setups import JP, after

import trickrules
from trickrules import GameRules, GameState, GameView, RecordError
from trickrules.core.voice import LANGUAGES, Voice

STORED = Path(__file__).parent / "stored"
RELEASES = pytest.mark.parametrize("folder", sorted(STORED.glob("[0-9]*")), ids=lambda it: it.name)
ANY_FACT = {"cards": "AS", "bid": "13H", "word": "S"}


def promised(folder, part):
    return json.loads((folder / "promised.json").read_text())[part]


@RELEASES
def test_every_name_and_signature_is_kept(folder):
    api = public_api()
    for name, old in promised(folder, "api").items():
        assert name in api
        new = api[name] or []
        for place, (parameter, kind, default) in enumerate(old or []):
            if kind.startswith("VAR"):
                assert kind in [it[1] for it in new], name
                continue
            [(_, new_kind, new_default)] = [it for it in new if it[0] == parameter]
            assert default in (None, new_default), (name, parameter)
            if kind != "KEYWORD_ONLY":
                assert new[place][0] == parameter, name
            assert new_kind in (kind, "POSITIONAL_OR_KEYWORD"), (name, parameter)
        for parameter, kind, default in new if old is not None else ():
            is_old = parameter in [it[0] for it in old]
            assert is_old or default or kind.startswith("VAR"), (name, parameter)


@RELEASES
def test_pickles_and_json_give_the_same_things(folder):
    things, enums = pickle.loads((folder / "things.pickle").read_bytes())
    lines = (folder / "things.jsonl").read_text(encoding="utf-8").splitlines()
    assert enums == ["play", "ally", "turn"]
    for thing, line in zip(things, lines, strict=True):
        assert trickrules.loads(line) == thing
        if not isinstance(thing, GameRules | GameState | GameView):
            assert all(thing.explain(lang) for lang in LANGUAGES)
            assert attrs.evolve(thing) == thing  # so it has every field


@pytest.mark.parametrize(
    "path", sorted(STORED.rglob("things.jsonl")), ids=lambda it: it.parent.name
)
def test_a_game_that_uses_nothing_new_is_stored_byte_for_byte_as_it_was(path):
    for line in path.read_text(encoding="utf-8").splitlines():
        if isinstance(thing := trickrules.loads(line), GameRules | GameState):
            assert trickrules.dumps(thing) == line
    for record in path.parent.glob("game.toml"):
        read = trickrules.read_record(record.read_bytes())
        written = trickrules.write_record(read.state, names=read.names, comments=read.comments)
        assert written == record.read_text(encoding="utf-8")


@RELEASES
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_stored_reason_can_still_be_told(folder, lang):
    shared = dict.fromkeys(["play", "number", "read", "penalty"], 1)  # a QK ruling adds these
    for key, styles in promised(folder, "reasons").items():
        facts = {name: ANY_FACT.get(style, 1) for name, style in styles.items()}
        assert Voice(lang)(key, **(shared if key.startswith("qk") else {}) | facts)


def test_an_option_that_is_left_out_has_its_default_and_an_unknown_one_is_named():
    data = json.loads(trickrules.dumps(JP.replace(min_bid=13, jokers=1)))
    del data["rules"]["min_bid"]
    assert trickrules.loads(json.dumps(data)) == JP.replace(jokers=1)
    data["rules"]["betrayal"] = True
    with pytest.raises(RecordError, match="no option 'betrayal'"):
        trickrules.loads(json.dumps(data))


def test_what_a_view_derives_may_be_missing_but_not_wrong():
    view = after(JP.deal(1), "bid 13H; passes").view(2)
    data = json.loads(trickrules.dumps(view))
    del data["hand_sizes"], data["role"]
    assert trickrules.loads(json.dumps(data)) == view
    with pytest.raises(RecordError, match="contract"):
        trickrules.loads(json.dumps(data | {"contract": 14}))


def test_a_stored_action_may_name_its_seat():
    def record(action):
        return trickrules.read_record(f'rules = "napoleon-jp"\nactions = ["pass", "{action}"]')

    assert record("1: bid 13H").state.actions == record("bid 13H").state.actions
    with pytest.raises(RecordError, match="Seat 2 must wait"):
        record("2: bid 13H")
