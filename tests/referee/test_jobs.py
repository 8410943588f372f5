"""The Python behind the referee page, without a browser."""

import base64
import contextlib
import io
import json
import re
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import trickrules
from trickrules import napoleon, qk, testing
from trickrules.catalog import tables
from trickrules.core.i18n import LANGUAGES
from trickrules.disputes.asking import QUESTIONS
from trickrules.referee import table_rules
from trickrules.referee.jobs import respond
from trickrules.referee.start import start

ROOT = Path(__file__).parents[2]
JP, TW, QK = ({"preset": name} for name in ("napoleon-jp", "napoleon-tw", "qk"))


def call(job, lang="en", **request):
    with contextlib.redirect_stderr(io.StringIO()) as faults:
        reply = json.loads(respond(json.dumps({"job": job, "lang": lang, **request})))
    assert not faults.getvalue()
    return reply


def as_file(text, encoding="utf-8"):
    return base64.b64encode(text.encode(encoding)).decode()


def keys_of(keypad):
    return [key["text"] for it in keypad["groups"] for key in it["keys"]] + [
        key["text"] for key in keypad["always"]
    ]


@settings(max_examples=10)
@given(testing.any_rules(), st.sampled_from(LANGUAGES))
def test_any_rules_survive_the_form_the_address_and_the_file(rules, lang):
    preset = next(iter(rules.settings.presets))
    file = tomli_w.dumps({"preset": preset} | rules.settings.plain())
    opened = call("open_rules", lang, text=file)
    assert table_rules.read(opened["rules"]) == rules
    assert call("rules", lang, rules=opened["rules"]) == opened
    assert call("open_rules", lang, text=opened["toml"]) == opened
    form = {option["name"]: option["value"] for option in opened["options"]}
    form = opened["rules"] | {name: form[name] for name in form if name in rules.settings.types}
    assert call("rules", lang, rules=form) == opened


@pytest.mark.parametrize("name", trickrules.PRESETS)
def test_the_forms_have_every_argument_and_every_card(name):
    rules, forms = trickrules.preset(name), call("rules", rules={"preset": name})["forms"]
    for question, asked in QUESTIONS.items():
        if asked.game == rules.game:
            names = {field["name"] for field in forms["questions"][question]}
            # Only a scoring rule that is written in Python can ask for the trump.
            unused = {"points", "trump"} if question == "score" else set()
            assert names == {*asked.required, *asked.optional} - unused
    cards = keys_of(forms["keypads"]["row" if isinstance(rules, qk.Rules) else "cards"])
    assert sorted(cards) == sorted(set(map(str, rules.pack)))
    if isinstance(rules, napoleon.Rules):
        legal = {str(it).removeprefix("bid ") for it in rules.deal(1).legal_actions()}
        assert legal <= set(keys_of(forms["keypads"]["bids"]))


def test_the_page_has_its_words_and_every_table():
    scripts = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("web/page/*.js"))
    begun = start("ja")
    assert set(re.findall(r'say\("([\w.]+)"', scripts)) <= begun["words"].keys()
    unused = {key for key in begun["words"] if "." not in key and key not in scripts}
    assert unused == set()
    assert begun["presets"].keys() == {*trickrules.PRESETS, *tables()}
    assert {it["like"] for it in begun["presets"].values()} == begun["forms"].keys()
    for sample in begun["samples"].values():
        assert [it["is_sound"] for it in call("games", text=sample, rules=None)["games"]] == [True]


@pytest.mark.parametrize(
    ("facts", "status"),
    [
        ({"play": "BJ"}, "needs"),
        ({"play": "BJ", "asked": "S"}, "legal"),
        ({"play": "BJ", "asked": "C", "number": "1"}, "illegal"),  # trumps, to the first trick
        ({"play": "3C", "order": "summon"}, "legal"),
        ({"play": "5H", "order": "summon"}, "illegal"),
        ({"play": "5H", "trick": "LJ", "asked": "C"}, "illegal"),
    ],
)
def test_the_suit_and_order_are_the_leads_whoever_leads(facts, status):
    facts = {"trump": "C", "hand": "BJ 3C 5H", **facts}
    if "order" in facts:
        facts["hand"] = "3C 5H"
    assert call("ask", rules=TW, question="follow", facts=facts)["status"] == status


@pytest.mark.parametrize(
    ("rules", "facts", "offered"),
    [
        (JP, {"cards": "3C 5C"}, {}),
        (TW, {}, {}),
        (TW, {"trick": "3C", "play": "BJ"}, {"order": ["none", "summon", "demand"]}),
        (TW, {"trick": "3D"}, {"order": ["", "demand"]}),
        (TW, {"play": "BJ"}, {"asked": [*"SHDC"], "order": ["", "demand"]}),
        ({"preset": "napoleon-jp-joker"}, {"cards": "3C"}, {}),  # it summons without a word
    ],
)
def test_what_is_asked_about_the_led_card(rules, facts, offered):
    fields = call("lead", rules=rules, facts={"trump": "C", **facts})["fields"]
    assert {it["name"]: list(dict(it["choices"])) for it in fields} == offered


def test_a_sheet_is_read_under_a_preset_that_is_named_in_words():
    sheet = start("en")["samples"]["napoleon"].replace("Rules: napoleon-jp\n", "")
    [game] = call("games", text=sheet, rules=None)["games"]
    said = " ".join(game["notes"])
    assert "Japanese Napoleon" in said
    assert "napoleon-jp" not in said


def test_an_unfinished_play_points_to_what_finishes_it():
    lead = call(
        "ask", rules=TW, question="follow", facts={"trump": "C", "hand": "BJ 5H", "play": "BJ"}
    )
    assert lead["needs"] == "asked"
    assert "X=" in call("ask", rules=QK, question="judge", facts={"play": "5X"})["notes"][-1]
    two_jokers = call("ask", rules=QK, question="judge", facts={"play": "XX3|X=A|X=0"})
    assert (two_jokers["status"], "103" in two_jokers["explanation"]) == ("legal", True)


@pytest.mark.parametrize("lang", LANGUAGES[1:])
@pytest.mark.parametrize(
    ("job", "request_"),
    [
        ("rules", {"rules": JP | {"players": "99"}}),
        ("rules", {"rules": JP | {"players": ""}}),
        ("rules", {"rules": JP | {"ranking": "mighty,,"}}),
        ("rules", {"rules": QK | {"place_scores": "a"}}),
        ("open_rules", {"text": ""}),
        ("open_rules", {"text": "preset = ["}),
        ("ask", {"rules": JP, "question": "trick", "facts": {"trump": "H", "cards": "yes"}}),
        ("ask", {"rules": JP, "question": "score", "facts": {"bid": "13", "taken": "no"}}),
        ("ask", {"rules": JP, "question": "score", "facts": {"bid": "13", "taken": "x"}}),
        ("ask", {"rules": QK, "question": "judge", "facts": {"play": "7", "revolution": "x"}}),
        ("ask", {"rules": QK, "question": "judge", "facts": {"play": "7="}}),
    ],
)
def test_bad_input_is_answered_in_the_players_language(lang, job, request_):
    error = call(job, lang, **request_)["error"]
    assert re.search("[ぁ-鿿]", error)
    assert not re.search("[a-z]+ [a-z]+ [a-z]+ [a-z]+", error) or job == "open_rules"


def test_a_post_with_a_good_game_and_a_bad_one():
    game = "太郎:(A2457QK)\n花子:(3469TJX)\n太郎:{}\n"
    post = f"1本目\n{game.format('57[GC]')}\n2本目\n{game.format('99')}"
    assert call("decode", file=as_file(post, "cp932")) == {"text": None}
    text = call("decode", file=as_file(post, "cp932"), encoding="cp932")["text"]
    good, bad = call("games", text=text, rules=None)["games"]
    assert (good["is_sound"], bad["is_sound"]) == (True, False)
    assert good["title"].endswith("太郎, 花子")
    assert bad["line"] == 9
    page = call("replay", text=text, rules=None, number=0, base="/manual/")["page"]
    assert 'href="/manual/en/qk/#qk.' in page


def test_a_fault_of_ours_is_told_and_does_not_stop_the_page(capsys):
    reply = json.loads(respond('{"job": "ask", "lang": "en"}'))
    assert reply["error"] == "The referee has a fault here, and gives no answer. (TypeError)"
    assert "Traceback" in capsys.readouterr().err
