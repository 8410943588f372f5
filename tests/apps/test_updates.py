import json
import statistics
from random import Random

import pytest
from apps.things import match_steps, merged
from hypothesis import given, settings
from hypothesis import strategies as st
from setups import JP, QK, TW, after

from trickrules import Match, RecordError, bots, dumps, loads, testing


@settings(max_examples=8)
@given(testing.any_rules(), st.integers(0, 2**32))
def test_a_client_that_applies_only_updates_has_what_the_whole_view_has(rules, seed):
    rng, steps = Random(seed), match_steps(rules, seed)
    seat, lang = rng.choice([None, *range(rules.players)]), rng.choice([None, "ja"])
    had = steps[0].view(seat)
    client, at = json.loads(dumps(had, lang=lang)), 0
    while at < len(steps) - 1:
        # It misses some steps, and some are undone.
        at = max(0, min(len(steps) - 1, at + rng.choice([1, 1, 1, 0, -1, -2, 3, 9, 40])))
        view = steps[at].view(seat)
        update = dumps(view, lang=lang, since=min(had.action_count, at))
        client = merged(client, json.loads(update))
        assert client == json.loads(dumps(view, lang=lang))
        if rng.random() < 0.15:
            assert loads(update, onto=had) == view
        had = view


def test_an_undo_can_go_back_into_an_earlier_deal():
    early = Match(QK).next_deal(1).apply("draw").apply("pass")
    had = early.apply("resign").next_deal(2).apply("pass").view(0)
    update = dumps(early.view(0), since=early.action_count)
    assert merged(json.loads(dumps(had)), json.loads(update)) == json.loads(dumps(early.view(0)))
    assert loads(update, onto=had) == early.view(0)


def test_an_update_is_small():
    rng, sizes = Random(1), []
    match = Match(JP).next_deal(1)
    while (state := match.state).to_act is not None:
        match = match.apply(bots.heuristic(state.view(state.to_act), rng))
        sizes.append(len(dumps(match.view(2), lang="ja", since=match.action_count - 1).encode()))
    assert len(sizes) > 50
    assert statistics.median(sizes) <= 2048


def test_an_update_has_just_the_news():
    state = after(QK.start(["2357", "46"]), "2; pass; 57")
    update = json.loads(dumps(state.view(1), since=2))
    assert (update["type"], update["kept"], "rules" in update) == (
        "qk.update",
        {"events": 5},
        False,
    )
    assert [event["event"] for event in update["events"]] == ["played", "field_cleared"]
    assert update["events"][0]["rule"] == "qk.cut"
    assert loads(json.dumps(update), onto=state.at(2).view(1)) == state.view(1)


def test_opponents_see_why_a_play_was_a_foul():
    view = QK.start(["KJ2", "46"]).apply("KJ").view(1)
    foul = json.loads(dumps(view, since=0, lang="en"))["events"][0]
    assert (foul["rule"], foul["factors"]) == ("qk.prime", "3 × 19 × 23")
    assert "1311 = 3 × 19 × 23" in foul["explanation"]


STATE = after(QK.deal(1), "draw; pass; draw")


@pytest.mark.parametrize("since", [4, -1, True, "1", 1.0])
def test_a_since_beyond_the_game_is_refused(since):
    with pytest.raises(RecordError, match="from 0 to 3"):
        dumps(STATE.view(0), since=since)


@pytest.mark.parametrize(
    ("onto", "cause"),
    [
        (None, "onto="),
        (STATE, "onto="),
        (STATE.view(1), "another view"),
        (JP.deal(1).view(0), "another view"),
        (STATE.at(1).view(0), "Ask for the whole view"),
        (after(QK.deal(2), "draw; pass").view(0), "hand"),
    ],
)
def test_an_update_that_does_not_follow_is_refused(onto, cause):
    with pytest.raises(RecordError, match=cause):
        loads(dumps(STATE.view(0), since=2), onto=onto)


def test_only_a_view_has_updates():
    with pytest.raises(RecordError, match="needs a view"):
        dumps(STATE, since=1)


def test_labels_are_added_when_asked_for():
    view = after(TW.deal(1), "bid 12; passes").view(0)
    data = json.loads(dumps(view, lang="zh-Hant"))
    assert (data["phase_label"], data["role_label"]) == ("定王牌", "拿破崙")
    assert data["taps"][0] == {"text": "C", "label": "梅花"}
    assert "梅花" in data["legal_actions"][0]["label"]
    assert (data["blind_size"], data["total_points"]) == (4, 16)
    assert "label" not in dumps(view)


def test_a_draft_is_sent_and_read_back():
    view = QK.start(["KQ254A", "3"]).view(0)
    draft = view.draft().add("K", "Q", "=", "2")
    data = json.loads(dumps(draft, lang="en"))
    assert (data["text"], data["number"], data["action"]) == ("KQ=2", "1312", None)
    assert {"text": "*", "label": "×"} in data["taps"]
    sent = json.dumps({"format": 1, "type": "qk.draft", "tapped": data["tapped"]})
    assert loads(json.dumps(data), onto=view) == loads(sent, onto=view) == draft
    with pytest.raises(RecordError, match=r"tapped\[0\].*cannot be tapped"):
        loads(sent, onto=QK.start(["2", "3"]).view(0))
    with pytest.raises(RecordError, match="action_count"):
        loads(dumps(draft), onto=QK.start(["KQ254A", "3"]).apply("draw").view(0))
