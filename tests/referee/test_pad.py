"""The Python behind the score pad, without a browser."""

import re

import pytest
from referee.test_jobs import call
from setups import JP

import trickrules
from trickrules import Match, read_match, write_match

FLAT, TW = {"preset": "napoleon-jp", "scoring": "flat"}, {"preset": "napoleon-tw"}
QK = {"preset": "qk"}
DEAL = {"napoleon": "0", "adjutant": "1", "bid": "13", "taken": "13"}


def after(pad, **change):
    return call("pad", record=pad["record"], **change)


def test_a_qk_evening_goes_on_for_one_more_deal():
    setup = {"players": "3", "name1": " びび ", "first_to": "２", "opener": "winner"}
    pad = call("new_pad", rules=QK, setup=setup)
    for places in ("1,0", "2,1,0", "1,2"):
        pad = after(pad, entry={"places": places})
    assert (pad["names"], pad["totals"]) == (["A", "びび", "C"], ["0", "2", "1"])
    assert (pad["leaders"], pad["entry"], pad["is_over"]) == ([1], None, True)
    assert after(pad, delete={})["totals"] == ["0", "1", "1"]
    pad = after(after(pad, one_more={}), entry={"places": "2,0"})
    assert (pad["leaders"], pad["is_over"]) == ([1, 2], True)


def test_a_redeal_has_no_number_and_ignores_the_rest_of_the_form():
    pad = call("new_pad", rules=FLAT, setup={})
    pad = after(pad, entry={"bid": "x", "void": "yes"})
    pad = after(pad, entry=DEAL | {"bid": "１３枚", "taken": "13枚"})
    assert [row["number"] for row in pad["rows"]] == ["-", "1"]
    assert pad["totals"] == ["2", "1", "-1", "-1", "-1"]


def test_when_someone_leaves_the_rest_can_play_with_fewer_seats():
    pad = call("new_pad", rules=FLAT, setup={})
    pad = after(pad, people=pad["people"]["values"] | {"present": "0,1,3,4"})
    assert (pad["entry"], "only 4" in pad["status"]) == (None, True)
    pad = after(pad, people=pad["people"]["values"] | {"players": "4"})
    assert after(pad, entry=DEAL)["totals"] == ["1", "1", "0", "-1", "-1"]


def test_a_penalty_is_added_corrected_and_deleted():
    pad = call("new_pad", rules=FLAT, setup={})
    pad = after(after(pad, penalty={"adjust": "2", "points": "-5", "note": "12"}), entry=DEAL)
    assert (pad["rows"][0]["words"], pad["totals"][2]) == ("12", "-6")
    values = call("pad_row", record=pad["record"], line=0)["values"]
    assert after(pad, line=0, penalty=values)["record"] == pad["record"]
    assert after(pad, line=0, penalty=values | {"sign": "plus"})["totals"][2] == "4"
    assert after(pad, line=0, delete={})["totals"][2] == "-1"


@pytest.mark.parametrize("preset", ["napoleon-jp", "napoleon-jp-common", "napoleon-tw-bridge"])
@pytest.mark.parametrize(
    "facts",
    [
        {"adjutant": 1, "points": 14, "discards": "AS 2C"},
        {"alone": True, "taken": 13, "discards": 2, "won_first_trick": False},
        {"adjutant": 1, "resigned": 3, "points": 14},
    ],
)
def test_saving_a_filled_form_unchanged_keeps_the_result(preset, facts):
    match = Match(trickrules.preset(preset)).enter(napoleon=2, bid=13, **facts)
    record = write_match(match)
    values = call("pad_row", record=record, line=0)["values"]
    saved = read_match(call("pad", record=record, line=0, entry=values)["record"])
    [old], [new] = match.results, saved.results
    assert (new.points, new.contract, new.scores) == (old.points, old.contract, old.scores)


def test_the_pad_asks_only_when_our_rules_have_changed():
    pad = call("new_pad", rules=TW, setup={"players": "4"})

    def offer(ours, seen):
        reply = after(pad, ours={"napoleon": ours}, seen=seen)
        return len(reply["offer"]), reply["must_choose"]

    cheaper = TW | {"trump_change_cost": "1"}
    assert offer(TW, TW) == offer(TW, None) == offer(TW | {"players": "x"}, TW) == (0, False)
    assert (
        offer(cheaper, TW) == offer(cheaper, None) == offer(TW | {"players": "6"}, TW) == (1, True)
    )
    assert offer(cheaper, cheaper) == (1, False)
    used = read_match(after(pad, ours={"napoleon": cheaper}, seen=TW, use_ours={})["record"]).rules
    assert (used.players, used.trump_change_cost) == (4, 1)


def test_a_match_from_an_app_opens_and_its_unfinished_deal_can_be_deleted():
    pad = call("pad", record=trickrules.dumps(Match(JP).next_deal(1).apply("pass")))
    assert (pad["names"], pad["entry"], pad["rows"]) == ([*"ABCDE"], None, [])
    assert after(pad, delete={})["entry"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"entry": DEAL | {"adjutant": ""}}, "Adjutant"),
        ({"entry": DEAL | {"adjutant": "0"}}, "own adjutant"),
        ({"entry": DEAL | {"taken": "21"}}, "21"),
        ({"entry": DEAL | {"taken": "many"}}, "many"),
        ({"entry": DEAL | {"bid": "3"}}, "3"),
        ({"limits": {"deals": "0"}}, "from 1 to"),
        ({"limits": {"deals": "ten"}}, "ten"),
        ({"limits": {"deals": "10001"}}, "10000"),
        ({"penalty": {"points": "5"}}, "Who"),
        ({"people": {"joining": "B"}}, "both be called B"),
        ({"people": {"name2": " "}}, "empty"),
        ({"people": {"name2": "a\ud800"}}, "one line"),
    ],
)
def test_mistakes_are_explained_in_the_players_language(change, cause):
    pad = call("new_pad", rules=FLAT, setup={})
    if "people" in change:
        change = {"people": pad["people"]["values"] | change["people"]}
    assert cause in after(pad, **change)["error"]
    for lang in ("ja", "zh-Hant"):
        error = re.sub("'.*'", "", call("pad", lang, record=pad["record"], **change)["error"])
        assert not re.search("[a-z]{2}", error), error


def test_a_new_pad_refuses_a_repeated_name():
    assert "both be called B" in call("new_pad", rules=FLAT, setup={"name0": "B"})["error"]
