"""Options describe themselves: enough for a form, a sheet and an error."""

import json
import pickle
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import played_out
from setups import BRIDGE, JOKER, JP, QK, TW

import trickrules
from trickrules import RulesError, napoleon, testing


def by_name(rules, lang="en"):
    return {option.name: option for option in rules.options(lang)}


@given(testing.any_rules(), st.sampled_from(["en", "ja", "zh-Hant"]))
def test_a_form_sent_back_as_json_gives_the_same_rules(rules, lang):
    form = json.loads(json.dumps(list(map(attrs.asdict, rules.options(lang)))))
    default = type(rules)()
    cards = {key: it for key, it in rules.settings.plain().items() if key == "power_cards"}
    assert default.replace(**{field["name"]: field["value"] for field in form}, **cards) == rules
    assert rules.replace(**{field["name"]: field["default"] for field in form}) == default
    assert hash(pickle.loads(pickle.dumps(rules.options(lang)))) == hash(rules.options(lang))
    for option in rules.options(lang):
        values = [value for value, _ in option.choices]
        if option.kind in ("flag", "choice"):
            assert option.value in values
        elif option.kind in ("set", "list") and values:
            assert set(option.value) <= set(values)
        elif option.kind == "count" and option.value is not None:
            assert option.minimum <= option.value <= option.maximum


def test_what_a_form_is_told():
    form = by_name(JP.with_power(napoleon.Power("mine", print)), "ja")
    players, ranking = form["players"], form["ranking"]
    assert (players.label, players.kind, players.minimum, players.maximum) == (
        "人数",
        "count",
        4,
        7,
    )
    assert (ranking.kind, form["free_cards"].kind, form["forced_bid"].kind) == (
        "list",
        "set",
        "text",
    )
    assert {("yoromeki", "よろめき"), ("mine", "mine")} <= set(ranking.choices)
    assert "mine" not in dict(form["scoring"].choices)
    assert form["max_bid"].choices[0][0] is None


def test_the_sheet_leaves_out_what_is_idle():
    sheet = JP.describe()
    assert "10 cards each, a blind of 2" in sheet
    for idle in ("Same two", "Free cards", "summons", "Forced bid", "led joker"):
        assert idle not in sheet
    assert "Same two works in trumps: yes" in JOKER.describe()
    assert "Free cards: the called card" in TW.replace(jokers=0).describe().splitlines()
    assert "Going out clears" not in QK.describe()


@settings(max_examples=30)
@given(testing.any_rules(), st.integers(0, 2**32))
def test_an_idle_option_changes_no_game(rules, seed):
    game, rng = played_out(rules, seed, 90), Random(seed)
    for option in rules.options():
        # A list is idle only as it stands: a further member may act.
        if option.is_idle and option.kind in ("flag", "choice"):
            try:
                other = rules.replace(**{option.name: rng.choice(option.choices)[0]})
            except RulesError:
                continue
            twin = played_out(other, seed, 90)[-1]
            assert (twin.actions, twin.hands) == (game[-1].actions, game[-1].hands), option.name
            assert (twin.result and twin.result.scores) == (
                game[-1].result and game[-1].result.scores
            )


@pytest.mark.parametrize(
    ("rules", "readings"),
    [
        (JP, "min_bid bid_suits suit_breaks_ties bid_direction discards_shown discarded_points"),
        (JOKER, "bid_suits suit_breaks_ties bid_direction discards_shown"),
        (TW, "min_bid discarded_points joker_lead"),
        (BRIDGE, "bid_suits opening_lead_bans joker_lead"),
    ],
)
def test_the_readings_of_the_presets(rules, readings):
    everywhere = {"pass_is_final", "all_pass_rounds", "all_pass"}
    everywhere |= set() if rules is BRIDGE else {"blind_shown"}
    everywhere -= {"all_pass_rounds"} if rules is JOKER else set()
    marked = {option.name for option in rules.options() if option.is_reading}
    assert marked == everywhere | set(readings.split())


def test_rules_are_not_named_after_a_variant_that_they_do_not_play():
    standard = trickrules.preset("std-11-n-c")  # it differs from qk-semiprime only in its primes
    assert "semiprime" not in (repr(standard) + standard.describe()).lower()
    assert standard.replace(primes="semiprime", players=3).describe().startswith("Semiprime")


def test_a_reading_does_not_depend_on_the_nearest_preset():
    """From one preset to another, an option at a time, with the jokers and their lead kept."""
    rules, nearest = JOKER.replace(jokers=2), set()
    for name, (_, value) in reversed(rules.diff(TW).items()):
        rules = rules.replace(**{name: value})
        nearest.add(repr(rules).partition(".")[0])
        assert rules.judge_play("BJ as S", hand="BJ 2C", trump="H").is_reading
    assert len(nearest) > 1


@pytest.mark.parametrize(
    ("rules", "options", "at_fault"),
    [
        (JP, {"min_bid": "x"}, "min_bid"),
        (JP, {"min_bidd": 13}, "min_bidd"),
        (JP, {"max_bid": 9}, "min_bid max_bid"),
        (JP, {"all_pass": "forced"}, "forced_bid all_pass bid_suits"),
        (TW, {"discards_shown": "none"}, "discarded_points_raise_contract discards_shown"),
        (QK, {"cut_number": 1729}, "cut_number revolution_number"),
    ],
)
def test_an_error_names_the_options_at_fault(rules, options, at_fault):
    with pytest.raises(RulesError) as refusal:
        rules.replace(**options)
    twin = pickle.loads(pickle.dumps(refusal.value))
    assert (twin.options, twin.explain("ja")) == (
        tuple(at_fault.split()),
        refusal.value.explain("ja"),
    )


def test_every_preset_has_a_sheet_of_one_page():
    for rules in trickrules.PRESETS.values():
        assert len(rules.describe().splitlines()) <= 50


def test_a_sheet_names_its_preset_as_players_do():
    sheet = TW.replace(min_bid=11).describe("zh-Hant")
    assert (sheet.count("台灣拿破崙"), "napoleon" in sheet) == (2, False)
