"""A joker as a trump, suits that rank in tricks, and the ways of making somebody play."""

from collections import Counter
from random import Random

import pytest
from setups import JOKER, JP, TW, after, dealt, grounds, text

import trickrules
from trickrules import RulesError, napoleon

TRUMP_JOKER = JP.replace(jokers=2, joker_is_trump=True, bid_suits="C D H S N")
ORDERED = JP.replace(suit_order="C D H S", jokers=1)
BY_ACE = JP.replace(all_pass="mighty", forced_bid="12S", mighty_when_spades="AC")
ACE = napoleon.Card("AS")


@pytest.mark.parametrize(
    ("play", "hand", "trick", "ruling"),
    [
        ("9C", "BJ 9C", "KH", "illegal joker_is_trump"),
        ("BJ", "BJ 9C", "KH", "legal follow_suit"),
        ("BJ", "BJ 9C", "KC", "illegal joker_is_trump"),
        ("BJ", "BJ 9D", "KC", "legal follow_suit"),
        ("9C", "2H 9C", "BJ", "illegal follow_suit"),
        ("BJ", "BJ 9C", None, "legal joker_is_trump"),
        ("BJ as C", "BJ 9C", None, "illegal joker_is_trump"),
    ],
)
def test_a_joker_leads_and_follows_as_a_trump(play, hand, trick, ruling):
    assert grounds(TRUMP_JOKER.judge_play(play, hand=hand, trick=trick, trump="H")) == ruling


def test_where_a_joker_is_still_no_trump():
    assert TRUMP_JOKER.judge_play("BJ as C", hand="BJ 9C", trump="N").is_legal
    rules = TW.replace(joker_is_trump=True)
    for called, is_legal in (("BJ", True), ("2C", False)):
        ruling = rules.judge_play("9C", hand="BJ 9C", trick="KH", trump="H", called=called)
        assert ruling.is_legal == is_legal
    assert not rules.judge_play("BJ", hand="BJ 9C", trump="H", number=1).is_legal


@pytest.mark.parametrize(
    ("rules", "cards", "winner"),
    [
        (TRUMP_JOKER, "AC LJ KC", "LJ"),
        (TRUMP_JOKER, "AC LJ BJ", "BJ"),
        (TRUMP_JOKER, "BJ LJ 2H", "2H"),
        (TRUMP_JOKER.with_power("joker"), "AC LJ AH", "LJ"),
        (ORDERED, "AC 2D KC", "2D"),
        (ORDERED, "AC 2D 3S 4S", "4S"),
        (ORDERED, "KS 2H AD", "2H"),
        (ORDERED, "2D AC BJ", "2D"),
        (ORDERED.replace(first_trick_off="trump"), "AC AH 2S", "2S"),
        (ORDERED.replace(first_trick_off="trump"), "AC 2H AD", "2H"),
    ],
)
def test_who_wins(rules, cards, winner):
    assert str(rules.resolve_trick(cards, trump="H", number=1).card) == winner


def test_a_led_joker_is_the_lowest_of_its_suit_in_the_order():
    winners = [ORDERED.resolve_trick("BJ AC 2D", trump="H", asked=it).winner for it in "CDS"]
    assert winners == [2, 2, 0]
    with pytest.raises(RulesError, match="all four suits"):
        JP.replace(suit_order="C D H")


def test_a_joker_without_a_power_says_so():
    rules = JP.replace(jokers=1)
    trick = rules.resolve_trick("6C BJ 4C 3C 5C", trump="H")
    assert (trick.winner, trick.options) == (0, ("ranking",))
    assert "A joker has no power under these rules." in trick.explain()
    assert "ジョーカーの枚数：1（役なし）" in rules.describe("ja")
    assert "no power" not in JOKER.describe() + JOKER.resolve_trick("6C BJ AS", trump="H").explain()


def test_the_first_bidder_must_bid():
    state = JP.replace(first_must_bid=True, bid_order="free", misdeal=20).deal(1, first=2)
    assert grounds(state.judge("pass")) == "illegal pass"
    assert state.judge("misdeal").is_legal
    assert str(state.default_action()) == "bid 10C"
    state = state.apply("pass", seat=0)
    assert not state.judge("pass", seat=2).is_legal
    assert state.apply("bid 10C", seat=3).judge("pass", seat=2).is_legal


def test_whoever_was_dealt_the_ace_must_play_and_everyone_knows():
    state = after(dealt(BY_ACE, "AC", "", "", "AS"), "passes")
    assert (state.napoleon, state.contract, state.trump) == (3, 12, "S")
    assert ACE not in state.view(None).unseen
    state = after(state, "call AS; discard blind")
    for view in map(state.view, [None, 0, 3]):
        assert view.is_alone
        assert trickrules.loads(trickrules.dumps(view)) == view
        assert all(ACE in view.sample(Random(n)).at(0).hands[3] for n in range(20))


def test_he_may_have_discarded_the_ace_unseen():
    state = after(dealt(BY_ACE.replace(discards_shown="none"), "", "AS"), "passes; call 2H")
    view, rng = after(state, "discard blind").view(None), Random(1)
    assert ACE in view.unseen
    places = Counter(ACE in view.sample(rng).discards for _ in range(600))
    assert 70 < places[True] < 130  # 2 of his 12 cards


def test_with_the_ace_in_the_blind_the_deal_is_void():
    state = after(dealt(BY_ACE, blind="AS"), "passes")
    assert (state.result.winners, state.result.rule) == ((), "napoleon.all_pass")
    assert "nobody was dealt A♠" in state.result.explain()
    assert all(ACE in state.view(0).sample(Random(n)).blind for n in range(20))
    assert trickrules.loads(trickrules.dumps(state.view(0))) == state.view(0)


def test_a_record_must_say_who_had_the_ace():
    record = 'actions = ["pass", "pass", "pass", "pass", "pass", "call 2H"]'
    with pytest.raises(trickrules.RecordError, match="whoever was dealt A♠"):
        trickrules.read_record(record, rules=BY_ACE)
    hands = f"hands = {[text(hand) for hand in dealt(BY_ACE, '', '', 'AS').hands]}\n"
    assert trickrules.read_record(hands + record, rules=BY_ACE).state.napoleon == 2


def test_a_scoring_is_told_the_trump():
    seen = []
    rules = TW.replace(scoring=napoleon.Scoring("spy", lambda it: seen.append(it.trump) or 0))
    assert after(rules.deal(1), "bid 9; passes; trump D; resign").result
    rules.settle(bid=9, points=9, trump="H")
    rules.settle(bid=9, points=9)
    rules.replace(bid_suits="C S").settle(bid="9S", points=9)
    rules.replace(bid_suits="C S").settle(bid="9S", points=9, changed_trump=True)
    assert seen == ["D", "H", None, "S", None]


def test_settling_by_a_count_of_discards_or_a_resignation():
    assert TW.settle(bid=10, taken=11, discards=2).contract == 12
    assert not JP.settle(bid=13, points=15, resigned="adjutant").won
    with pytest.raises(trickrules.NotationError, match="from 0 to 2"):
        JP.settle(bid=13, taken=13, discards=3)


@pytest.mark.parametrize(
    ("lang", "words"),
    [("en", "the called card never has"), ("ja", "副官カードには"), ("zh-Hant", "♣3是秘書牌")],
)
def test_the_reason_says_why_a_card_is_free(lang, words):
    ruling = TW.judge_play("9D", hand="3C 9D", trick="KC", trump="S", called="3C")
    assert words in ruling.explain(lang)
