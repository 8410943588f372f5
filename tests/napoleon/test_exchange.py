import itertools
import math
from collections import Counter
from random import Random

import pytest
from setups import BRIDGE, JP, TW, after, dealt, grounds, text

from trickrules import napoleon

HAND = "AS KS QS JS 9S 8S 7S 6S 5S 4S"


def test_a_japanese_deal_runs_as_the_account_tells():
    state = after(dealt(JP, HAND, "JC", blind="2C 2D"), "bid 12S; passes")
    assert (state.hand_sizes, state.phase) == ((10,) * 5, "call")
    state = state.apply("call JC")
    assert (state.adjutant, state.phase, state.hand_sizes[0]) == (1, "exchange", 12)
    state = state.apply("discard 2C 4S")
    assert (state.phase, state.to_act) == ("play", 0)
    assert text(state.hands[0]) == "2D 5S 6S 7S 8S 9S JS QS KS AS"


def test_a_taiwanese_deal_runs_as_the_account_tells():
    state = after(dealt(TW, HAND), "bid 12; passes")
    assert (state.phase, len(state.view(0).hand), state.view(0).blind) == ("trump", 10, ())
    assert text(state.legal_actions()) == "trump C trump D trump H trump S"
    state = state.apply("trump S")
    assert (state.phase, len(state.hands[0])) == ("exchange", 14)
    state = state.apply("discard 4S 5S 6S 7S")
    assert len(state.legal_actions()) == 54
    assert state.apply("call BJ").to_act == 1


@pytest.mark.parametrize(
    ("rules", "actions", "contract"),
    [
        (TW, "discard 4S 5S 6S 7S", 12),
        (TW, "discard 4S 5S 6S KS", 13),
        (TW, "trump H; discard 4S 5S 6S 7S", 14),
        (TW, "trump H; discard AS KS QS JS", 18),  # above the 16 in the pack
        (TW.replace(trump_change_cost=0), "trump H; discard 4S 5S 6S 7S", 12),
        (TW.replace(discarded_points_raise_contract=False), "discard 4S 5S 6S KS", 12),
    ],
)
def test_contract(rules, actions, contract):
    assert after(dealt(rules, HAND), f"bid 12; passes; trump S; {actions}").contract == contract


@pytest.mark.parametrize(
    ("rules", "before", "suit", "expected"),
    [
        (TW, "bid 12; passes", "N", "illegal name_trump"),
        (TW, "bid 12; passes; trump S", "H", "legal change_trump"),
        (TW, "bid 12; passes; trump S", "S", "illegal change_trump"),
        (TW, "bid 12; passes; trump S", "N", "illegal change_trump"),
        (TW, "bid 12; passes; trump S; trump H", "D", "illegal change_trump"),
        (TW, "bid 12; passes; trump S; discard blind", "H", "illegal phase"),
        (BRIDGE, "bid 12S; passes", "H", "illegal change_trump"),
        (BRIDGE.replace(trump_change_cost=1), "bid 12S; passes", "N", "legal change_trump"),
    ],
)
def test_change_trump(rules, before, suit, expected):
    assert grounds(after(rules.deal(1), before).judge(f"trump {suit}")) == expected


def test_no_blind_means_no_exchange_and_no_change():
    state = after(TW.replace(players=6, hand_size=9).deal(1), "bid 12; passes; trump S")
    assert state.phase == "call"
    assert state.apply("call BJ").phase == "play"


@pytest.mark.parametrize(("card", "adjutant"), [("2H", 3), ("AS", None), ("2C", None)])
def test_who_is_the_adjutant(card, adjutant):
    state = after(dealt(JP, HAND, "", "", "2H", blind="2C"), f"bid 12S; passes; call {card}")
    assert (state.adjutant, state.is_alone) == (adjutant, adjutant is None)


def test_may_call_own_card():
    before = after(dealt(JP.replace(may_call_own_card=False), HAND, blind="2C"), "bid 12S; passes")
    assert grounds(before.judge("call AS")) == "illegal call"
    assert grounds(before.judge("call 2C")) == "legal call"  # he has not seen the blind
    assert grounds(before.judge("call BJ")) == "illegal call"
    later = dealt(TW.replace(may_call_own_card=False), HAND, blind="2C")
    later = after(later, "bid 12; passes; trump S; discard 4S 5S 6S 7S")
    assert [later.judge(f"call {card}").verdict for card in ("2C", "4S")] == ["illegal"] * 2
    assert len(later.legal_actions()) == 54 - 14


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("4S", "illegal discard"),
        ("4S 5S 6S", "illegal discard"),
        ("4S 4S", "illegal discard"),
        ("4S 9H", "illegal hand"),
        ("2C 4S", "legal discard"),
        ("AS KS", "legal discarded_points"),
    ],
)
def test_discard(cards, expected):
    state = after(dealt(JP, HAND, blind="2C 2D"), "bid 12S; passes; call JC")
    assert grounds(state.judge(f"discard {cards}")) == expected


def test_forbidden_discards_are_as_few_as_he_can():
    rules = JP.replace(discarded_points="forbidden")
    plenty = after(dealt(rules, HAND, blind="2C 2D"), "bid 12S; passes; call JC")
    assert grounds(plenty.judge("discard 2C JS")) == "illegal discarded_points"
    assert text(plenty.discardable_cards) == "2C 2D 4S 5S 6S 7S 8S 9S"
    rich = dealt(rules, "AS KS QS JS TS AH KH QH JH TH", blind="2C AC")
    rich = after(rich, "bid 12S; passes; call JC")
    assert [rich.judge(f"discard {cards}").verdict for cards in ("2C AC", "TH AC")] == [
        "legal",
        "illegal",
    ]
    assert len(rich.legal_actions()) == 11


@pytest.mark.parametrize(("shown", "seen"), [("points", "KS"), ("all", "4S KS"), ("none", "")])
def test_discards_shown(shown, seen):
    state = after(
        dealt(JP.replace(discards_shown=shown), HAND), "bid 12S; passes; call JC; discard 4S KS"
    )
    assert (text(state.view(1).discards), text(state.view(0).discards)) == (seen, "4S KS")


@pytest.mark.parametrize(("shown", "seen"), [(True, "2C 2D"), (False, "")])
def test_blind_shown(shown, seen):
    state = after(dealt(JP.replace(blind_shown=shown), blind="2C 2D"), "bid 12S; passes")
    assert state.view(1).blind == state.view(0).blind == ()
    assert text(state.apply("call JC").view(1).blind) == seen


def test_the_exchanges_are_a_sequence():
    state = after(TW.deal(1), "bid 12; passes; trump S")
    actions = state.legal_actions()
    expected = [napoleon.NameTrump(suit) for suit in "CDH"]
    expected += map(napoleon.Discard, itertools.combinations(state.hands[0], 4))
    assert len(actions) == 3 + math.comb(14, 4)
    assert list(actions) == [actions[n] for n in range(len(actions))] == expected
    assert (actions[-1], list(actions[2:5])) == (expected[-1], expected[2:5])


@pytest.mark.parametrize(
    "actions",
    ["bid 19S", "bid 12S; passes; call JC", "bid 12S; passes; call JC; discard blind; 4S"],
)
def test_random_actions_are_uniform(actions):
    state, rng = after(dealt(JP, HAND, "TS 3S 2S"), actions), Random(1)
    legal = state.legal_actions()
    counts = Counter(state.random_action(rng) for _ in range(400 * len(legal)))
    assert set(counts) == set(legal)
    assert all(320 < count < 480 for count in counts.values())  # four standard deviations
