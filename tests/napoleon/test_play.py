"""Leading and following."""

import pytest
from setups import BRIDGE, JOKER, JP, TW, after, dealt, grounds, text

from trickrules import RulesError

ASKS_TRUMP = TW.replace(joker_lead="trump")


def ask(rules, play, hand, trick="", **table):
    table = {"trump": "H", "called": "3C", "number": 3} | table
    return rules.judge_play(play, hand=hand, trick=trick, **table)


@pytest.mark.parametrize(
    ("rules", "trick", "hand", "play", "expected"),
    [
        (JP, "KC", "2C 9D", "2C", "legal follow_suit"),
        (JP, "KC", "2C 9D", "9D", "illegal follow_suit"),
        (JP, "KC", "2C 9H", "9H", "illegal follow_suit"),
        (JP, "KC", "2S 9H", "9H", "legal follow_suit"),
        (JP, "KC", "2C 9D", "5C", "illegal hand"),
        (JP, "KC", "2C 9D", "2C as S", "illegal lead"),
        (JP, "KC", "2C 9D", "2C summon", "illegal lead"),
        # Mighty and the jacks belong to their printed suits.
        (JP, "KC", "2C AS", "AS", "illegal follow_suit"),
        (JP, "KS", "2C AS", "2C", "illegal follow_suit"),
        (JP, "KH", "2C JD", "2C", "legal follow_suit"),
        (JP, "KD", "2C JD", "2C", "illegal follow_suit"),
        (JP.replace(free_cards="mighty"), "KC", "2C AS", "AS", "legal free_card"),
        (JP.replace(free_cards="mighty"), "KS", "2C AS", "2C", "legal free_card"),
        (JP.replace(free_cards="mighty"), "KS", "2C 2S AS", "2C", "illegal follow_suit"),
        (JOKER, "KC", "2C BJ", "BJ", "legal free_card"),
        (JOKER, "KC", "2D BJ", "2D", "legal follow_suit"),
        (JOKER.replace(free_cards=[]), "KC", "2C BJ", "BJ", "illegal follow_suit"),
        (JOKER.replace(free_cards=[]), "KC", "2D BJ", "BJ", "legal follow_suit"),
        # The account's 3♣, as the called card and the only club.
        (TW, "KC", "3C 9D", "9D", "legal free_card"),
        (TW, "KD", "3C 9D", "3C", "legal free_card"),
        (TW, "KC", "3C 4C 9D", "9D", "illegal follow_suit"),
        (JP, "KC", "3C 9D", "9D", "illegal follow_suit"),
    ],
)
def test_following(rules, trick, hand, play, expected):
    assert grounds(ask(rules, play, hand, trick)) == expected


@pytest.mark.parametrize(
    ("rules", "trick", "table", "hand", "play", "expected"),
    [
        (JOKER, "3C", {}, "BJ 9C", "9C", "illegal summon"),
        (JOKER, "3C", {}, "BJ 9C", "BJ", "legal summon"),
        (JOKER, "3C", {}, "9C 5H", "5H", "illegal follow_suit"),
        (JOKER, "3C", {"called": "BJ"}, "BJ 9C", "9C", "illegal summon"),
        (JOKER.replace(summon_is_automatic=False), "3C", {}, "BJ 9C", "9C", "legal follow_suit"),
        (TW, "3H", {"order": "summon"}, "BJ 9H", "9H", "illegal summon"),
        (TW, "3H", {"order": "summon"}, "LJ 9H", "9H", "legal follow_suit"),
        (TW, "5H", {"order": "summon"}, "LJ 9H", "9H", "illegal summon"),
        (TW, "3H", {"order": "summon", "called": "BJ"}, "BJ 9H", "9H", "legal summon"),
        (TW, "3H", {"order": "summon", "called": "BJ"}, "BJ 9H 2S", "2S", "illegal follow_suit"),
        (TW, "4S", {"order": "demand"}, "3C 9S", "9S", "illegal demand"),
        (TW, "4S", {"order": "demand"}, "3C 9S", "3C", "legal demand"),
        (TW, "BJ", {"asked": "S"}, "2S 9H", "9H", "illegal follow_suit"),
        (TW, "3C", {"asked": "H"}, "2C 9H", "2C", "illegal follow_suit"),
        (ASKS_TRUMP, "BJ", {}, "2S 9H", "2S", "illegal follow_suit"),
    ],
)
def test_answering_a_lead(rules, trick, table, hand, play, expected):
    assert grounds(ask(rules, play, hand, trick, **table)) == expected


@pytest.mark.parametrize(
    ("rules", "table", "play", "expected"),
    [
        (TW, {}, "BJ", "illegal named_suit"),
        (TW, {}, "BJ as S", "legal named_suit"),
        (BRIDGE, {}, "BJ as N", "illegal named_suit"),
        (TW, {}, "4S as H", "illegal named_suit"),
        (TW, {}, "3C", "illegal named_suit"),
        (TW, {}, "3C as H", "legal named_suit"),
        (JP, {}, "3C as H", "illegal named_suit"),
        (ASKS_TRUMP, {}, "BJ", "legal named_suit"),
        (ASKS_TRUMP, {}, "BJ as H", "illegal named_suit"),
        (ASKS_TRUMP, {"called": "BJ"}, "BJ as S", "legal named_suit"),
        (BRIDGE.replace(joker_lead="trump"), {"trump": "N"}, "BJ as S", "legal named_suit"),
        (TW, {}, "3H summon", "legal summon"),
        (TW, {}, "3H", "legal lead"),
        (TW, {}, "4S summon", "illegal summon"),
        (TW, {"called": "3H"}, "3H as S summon", "legal summon"),
        (TW, {"played": "BJ"}, "3H summon", "illegal summon"),
        (TW, {"played": "BJ"}, "5H summon", "legal summon"),
        (TW.replace(jokers=1), {}, "5H summon", "illegal summon"),
        (BRIDGE, {"number": 3}, "2H summon", "legal summon"),
        (BRIDGE, {"number": 4}, "2H summon", "illegal summon"),
        (BRIDGE, {"trump": "N"}, "2H summon", "illegal summon"),
        (TW.replace(joker_summons="3H, trump 3"), {"played": "BJ"}, "3H summon", "illegal summon"),
        (JOKER, {}, "3C", "legal summon"),
        (JOKER, {}, "3C summon", "illegal summon"),
        (TW, {}, "4S demand", "legal demand"),
        (TW, {}, "3H demand", "legal demand"),
        (TW.replace(summon_is_automatic=True), {}, "3H demand", "illegal demand"),
        (TW, {"by_napoleon": False}, "4S demand", "illegal demand"),
        (TW, {"played": "3C"}, "4S demand", "illegal demand"),
        (TW, {}, "3C as S demand", "illegal demand"),
        (JP, {}, "4S demand", "illegal demand"),
    ],
)
def test_leading(rules, table, play, expected):
    assert grounds(ask(rules, play, f"{play.split()[0]} 9D", **table)) == expected


@pytest.mark.parametrize(
    ("bans", "hand", "play", "expected"),
    [
        ("trump", "4H 9D", "4H", "illegal opening_lead"),
        ("none", "4H 9D", "4H", "legal lead"),
        ("trump", "BJ 9D", "BJ as H", "illegal opening_lead"),
        ("trump", "BJ 9D", "BJ as S", "legal named_suit"),
        ("trump", "4H 3H", "4H", "legal opening_lead"),
        ("trump", "4H 3H", "3H summon", "illegal summon"),
        ("trump", "4H BJ", "4H", "illegal opening_lead"),
        ("trump", "4H 3C", "4H", "illegal opening_lead"),
        ("spades", "4S 9D", "4S", "illegal opening_lead"),
        ("joker", "BJ 9D", "BJ as D", "illegal opening_lead"),
        ("called", "3C 9D", "3C as D", "illegal opening_lead"),
        ("trump joker", "4H BJ", "BJ as H", "legal opening_lead"),
    ],
)
def test_opening_lead_bans(bans, hand, play, expected):
    assert grounds(ask(TW.replace(opening_lead_bans=bans), play, hand, number=1)) == expected


def test_the_bans_bind_neither_a_follower_nor_a_later_lead():
    assert ask(TW, "4H", "4H 9D", "KC", number=1).verdict == "legal"
    assert ask(TW, "4H", "4H 9D", number=2).verdict == "legal"


@pytest.mark.parametrize(("leader", "seat"), [("napoleon", 4), ("left", 0)])
def test_opening_leader(leader, seat):
    start = JP.replace(opening_leader=leader).deal(1, first=4)
    assert after(start, "bid 12S; passes; call JC; discard blind").to_act == seat


def test_the_winner_of_a_trick_leads_the_next():
    state = dealt(JP, "9D", "TD", "AD", "KD", "8D")
    state = after(state, "bid 12S; passes; call JC; discard blind; 9D; TD; AD; KD")
    assert (state.trick.winner, state.trick.is_complete, state.tricks) == (2, False, ())
    state = state.apply("8D")
    assert (state.to_act, state.trick, state.points) == (2, None, (0, 0, 3, 0, 0))


def test_a_leader_may_summon_his_own_joker_and_keep_it():
    rules = TW.replace(first_summon_trick=1, opening_lead_bans=[])
    state = dealt(rules, "4H", "3H BJ", "6H", "7H", "8H", blind="2C 2D 2S 3S")
    state = after(
        state, "bid 12; passes; trump H; discard blind; call AS; 3H summon; 6H; 7H; 8H; 4H"
    )
    assert "BJ" in text(state.hands[1])


def test_calling_the_summoner_does_not_stop_it_summoning():
    assert ask(TW, "9S", "BJ 9S", "3H", called="3H", asked="S", order="summon").verdict == "illegal"


@pytest.mark.parametrize(
    ("ruling", "options", "is_reading"),
    [
        (ask(JP, "9D", "2C 9D", "KC"), (), False),
        (ask(JP, "2C", "2C JD", "KH"), (), True),
        (ask(TW, "9D", "3C 9D", "KC"), ("free_cards",), False),
        (ask(TW, "4H", "4H 3H", number=1), ("opening_lead_bans",), True),
        (ask(BRIDGE, "4H", "4H 9D", number=1), ("opening_lead_bans",), True),
        (ask(JP, "4H", "4H 9D", number=1), ("opening_lead_bans",), False),
        (JP.judge_bid("9S"), ("min_bid",), True),
        (JOKER.replace(min_bid=10).judge_bid("9S"), ("min_bid",), True),
        (JOKER.judge_bid("9S"), ("min_bid",), False),
        (JP.replace(min_bid=11).judge_bid("9S"), ("min_bid",), False),
    ],
)
def test_a_ruling_names_its_options_and_marks_a_reading(ruling, options, is_reading):
    assert (ruling.options, ruling.is_reading) == (options, is_reading)
    assert ("†" in ruling.explain()) == is_reading


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (lambda: ask(JP, "BJ", "BJ 9D"), "BJ is not in the pack"),
        (lambda: ask(JP, "9D", "KC 9D", "KC"), "KC appears 2 times"),
        (lambda: ask(TW, "9D", "9D 2C", "BJ"), "which suit was asked"),
        (lambda: ask(JP, "9D", "9D", "KC", asked="S"), "asks for clubs"),
        (lambda: ask(JP, "9D", "9D", "KC", order="summon"), "summons no joker"),
        (lambda: ask(TW, "9D demand", "9D", called=None), "say which"),
        (lambda: ask(JP, "9D", "9D", trump="N"), "no no-trump"),
        (lambda: ask(JP, "9D", "9D", number=11), "no trick 11"),
        (lambda: ask(JP, "9D", "9D", "2C 3C 4C 5C 6C"), "already has 5"),
    ],
)
def test_questions_that_make_no_sense(question, cause):
    with pytest.raises(RulesError, match=cause):
        question()
