"""Programs and files that were written for a release keep working. Never edit its samples."""

import functools
import inspect
import io
import json
import lzma
import pickle
import pkgutil
from pathlib import Path

import attrs
import pytest
from released import OWN_RULES, ask, linked, page, plain, public_api
from setups import JP, after

import trickrules
from trickrules import Draft, GameRules, GameState, GameView, Match, MatchView, RecordError
from trickrules.core.i18n import LANGUAGES, Translator

STORED = Path(__file__).parent / "stored"
RELEASES = pytest.mark.parametrize("folder", sorted(STORED.glob("[0-9]*")), ids=lambda it: it.name)
LATER_RELEASES = pytest.mark.parametrize(
    "folder", [it.parent for it in sorted(STORED.glob("*/samples.json.xz"))], ids=lambda it: it.name
)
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
def test_every_method_and_property_keeps_its_docstring(folder):
    """The API pages show only what has one."""
    for name in promised(folder, "api"):
        owner, _, member = name.rpartition(".")
        thing = owner and " " not in name and getattr(pkgutil.resolve_name(owner), member, None)
        if inspect.isfunction(thing) or isinstance(thing, property):
            assert inspect.getdoc(thing), name


def test_a_pickle_names_only_public_classes():
    homes = set()

    class Noting(pickle.Unpickler):
        def find_class(self, module, name):
            homes.add(module)
            return super().find_class(module, name)

    for _, pickled in samples(STORED / "0.2.0")["things"]:
        Noting(io.BytesIO(pickle.dumps(unpickled(pickled)))).load()
    ours = {home for home in homes if home.startswith("trickrules")}
    assert ours == {"trickrules", "trickrules.napoleon", "trickrules.qk"}


def unpickled(text):
    return pickle.loads(text.encode("latin-1"))


def loaded(text, onto=None):
    return trickrules.loads(text, extensions=OWN_RULES, onto=onto)


@functools.cache
def samples(folder):
    return json.loads(lzma.decompress((folder / "samples.json.xz").read_bytes()))


def check_same(thing, line):
    assert loaded(line, thing.view if isinstance(thing, Draft) else None) == thing, line
    assert pickle.loads(pickle.dumps(thing)) == thing
    if isinstance(thing, GameRules | GameState | Match):
        assert trickrules.dumps(thing) == line  # nothing new is used, so nothing new is written
    elif not isinstance(thing, GameView | MatchView | Draft):
        assert all(thing.explain(lang) for lang in LANGUAGES)
        assert attrs.evolve(thing) == thing  # so it has every field
        assert all(str(card) in thing.cards for card in getattr(thing, "cards", ()) if card)


def test_pickles_and_json_of_the_first_release_give_the_same_things():
    things, enums = pickle.loads((STORED / "0.1.0" / "things.pickle").read_bytes())
    lines = (STORED / "0.1.0" / "things.jsonl").read_text(encoding="utf-8").splitlines()
    assert enums == ["play", "ally", "turn"]
    for thing, line in zip(things, lines, strict=True):
        check_same(thing, line)


@LATER_RELEASES
def test_pickles_and_json_give_the_same_things(folder):
    for line, pickled in samples(folder)["things"]:
        check_same(unpickled(pickled), line)


def is_kept(old, new):
    """Whether plain data is the same, but for keys that were added."""
    if isinstance(old, dict):
        return all(key in new and is_kept(old[key], new[key]) for key in old)
    if isinstance(old, list):
        return len(old) <= len(new) and all(map(is_kept, old, new))
    return old == new


@LATER_RELEASES
def test_pickles_of_what_has_no_json_keep_their_content(folder):
    for content, pickled in samples(folder)["others"]:
        assert is_kept(content, plain(unpickled(pickled))), content


@LATER_RELEASES
def test_records_and_rules_files_open(folder, tmp_path):
    for kind, text, line in samples(folder)["files"]:
        expected = loaded(line)
        if kind == "rules":
            (tmp_path / "rules.toml").write_text(text, encoding="utf-8")
            assert trickrules.load_rules(tmp_path / "rules.toml") == expected
        elif kind == "match":
            assert trickrules.read_match(text) == expected
            assert trickrules.write_match(expected) == text
        elif kind == "sufu":
            assert trickrules.read_record(text, rules=expected.rules).state == expected
        else:
            read = trickrules.read_record(text, extensions=OWN_RULES)
            assert read.state == expected
            again = trickrules.write_record(expected, names=read.names, comments=read.comments)
            if "qk-semiprime" in text and expected.rules.primes != "semiprime":
                # Such rules are now written as changes to another preset.
                assert trickrules.read_record(again, extensions=OWN_RULES) == read
            else:
                assert again == text


@LATER_RELEASES
def test_the_referee_page_opens_what_it_kept_in_the_browser(folder, tmp_path):
    for kept in samples(folder)["storage"]:
        if kept["key"] == "trickrules.pad":
            assert page("pad", record=kept["value"])["totals"] == kept["totals"]
        elif kept["key"] == "trickrules.replay":
            [game] = page("games", text=kept["value"], rules=None)["games"]
            assert game["is_sound"]
        else:
            rules, _ = linked(kept["value"])
            (tmp_path / "rules.toml").write_text(page("rules", rules=rules)["toml"], "utf-8")
            assert trickrules.load_rules(tmp_path / "rules.toml") == loaded(kept["rules"])


@LATER_RELEASES
def test_links_to_the_referee_page_get_the_same_answers(folder):
    for link, status, rule in samples(folder)["links"]:
        answer = ask(link)
        assert (answer["status"], answer["rule"]["id"]) == (status, rule), link


@pytest.mark.parametrize("folder", sorted(STORED.glob("format-1/*")), ids=lambda it: it.name)
def test_a_game_that_uses_nothing_new_is_stored_byte_for_byte_as_it_was(folder):
    for line in (folder / "things.jsonl").read_text(encoding="utf-8").splitlines():
        if isinstance(thing := trickrules.loads(line), GameRules | GameState):
            assert trickrules.dumps(thing) == line
    read = trickrules.read_record((folder / "game.toml").read_bytes())
    written = trickrules.write_record(read.state, names=read.names, comments=read.comments)
    assert written == (folder / "game.toml").read_text(encoding="utf-8")


@RELEASES
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_stored_reason_can_still_be_told(folder, lang):
    shared = dict.fromkeys(["play", "number", "read", "penalty"], 1)  # a QK ruling adds these
    for key, styles in promised(folder, "reasons").items():
        facts = {name: ANY_FACT.get(style, 1) for name, style in styles.items()}
        assert Translator(lang)(key, **(shared if key.startswith("qk") else {}) | facts)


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
