"""What users stored with a release must open in every later one.

Never edit or regenerate the files in `tests/stored`: add a folder for each new format.
"""

import hashlib
import json
from pathlib import Path

import pytest
from setups import text

import trickrules

STORED = sorted((Path(__file__).parents[1] / "stored").glob("format-*/*"))


def test_every_first_preset_has_samples():
    assert len({path.name for path in STORED} & set(trickrules.PRESETS)) == 8


@pytest.mark.parametrize("folder", STORED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_stored_files_open_whole(folder):
    lines = (folder / "things.jsonl").read_text(encoding="utf-8").splitlines()
    rules, state, view, *others = map(trickrules.loads, lines)
    # Records name a preset instead of every option, so a preset may never change.
    assert (
        rules
        == state.rules
        == trickrules.preset(folder.name)
        == trickrules.load_rules(folder / "rules.toml")
    )
    assert state.at(0) == rules.deal(json.loads((folder / "facts.json").read_text())["seed"])
    assert view in [state.at(n).view(view.seat) for n in range(len(state.actions))]
    assert state.result.scores in [getattr(thing, "scores", None) for thing in others]
    assert list(state.result.scores) == json.loads((folder / "facts.json").read_text())["scores"]
    assert all(thing.explain() for thing in others)
    assert trickrules.read_record((folder / "game.toml").read_bytes()).state == state
    for path in folder.glob("*.sufu"):
        assert trickrules.read_record(path.read_bytes(), rules=rules).state.actions == state.actions


@pytest.mark.parametrize(
    ("seed", "key"), [(7, b"int:7"), (255, b"int:ff"), (-1, b"int:-1"), ("夏", "str:夏".encode())]
)
def test_a_seed_deals_by_the_documented_method(seed, key):
    for rules in map(trickrules.preset, ["napoleon-tw", "qk"]):
        noise = hashlib.shake_256(key).digest(8 * 54)
        cards = [
            rules.pack[at] for at in sorted(range(54), key=lambda at: noise[8 * at : 8 * at + 8])
        ]
        hand = rules.deal(seed).hands[0]
        assert text(hand) == text(sorted(cards[: len(hand)]))
