"""`legal_actions` and `random_action`."""

import random
from collections import Counter
from itertools import groupby, islice, permutations

import pytest
from qk.brute_force import cards, identity, kind, legal_plays

from trickrules import qk

RULES = qk.STANDARD


def discarding(hand, foul):
    """Seat 1 holds `hand`, and must discard for a foul that found the deck empty."""
    others = (Counter(RULES.pack) - Counter(cards(hand))).elements()
    return RULES.start([list(others), hand]).apply(foul)


def test_draw_pass_specials_primes_then_composites():
    actions = RULES.start(["23567", "K"]).legal_actions()
    draw, pass_, *plays = actions
    assert (draw, pass_) == (qk.Draw(), qk.Pass())
    kinds = [name for name, _ in groupby(kind(RULES, play) for play in plays)]
    assert kinds == ["special", "prime", "composite"]
    assert Counter(map(identity, plays)) == Counter(map(identity, legal_plays(RULES, "23567")))
    assert list(actions) == [draw, pass_, *plays]


def test_in_takes_any_spelling_and_any_junk():
    state = RULES.start(["2236", "K"])
    actions = state.legal_actions()
    for action in ("6=2*3", "6=3×2", qk.Play("23"), qk.Card(2), "PASS", qk.Draw()):
        assert action in actions
    for other in ("6", "K", "discard 2", "", "6=", None, 23, ["2"], object()):
        assert other not in actions
    assert "draw" not in state.apply("draw").legal_actions()


def test_it_is_true_unless_empty_and_has_no_length():
    state = RULES.start(["23", "K"])
    assert state.legal_actions()
    assert repr(state.legal_actions()) == "<LegalActions: draw, pass, and any plays of 23>"
    with pytest.raises(TypeError):
        len(state.legal_actions())
    for nobody in (state.view(1), state.view(None), state.apply("23")):
        actions = nobody.legal_actions()
        assert (bool(actions), list(actions), "pass" in actions) == (False, [], False)
        assert list(nobody.plays()) == []


def test_the_first_few_of_a_huge_hand_come_at_once():
    state = RULES.start([RULES.pack[1:], "A"])
    for action in islice(state.legal_actions(), 400):
        assert state.judge(action).verdict == "legal"


def test_each_ordering_of_each_discard():
    state = discarding("2246X", "888")
    expected = Counter(set(map(qk.Discard, permutations(cards("2246X"), 3))))
    assert Counter(state.legal_actions()) == expected
    assert "discard X22" in state.legal_actions()
    assert "pass" not in state.legal_actions()
    rng = random.Random(0)
    assert {state.random_action(rng) for _ in range(400)} == set(expected)


def test_random_action_gives_every_kind():
    state, rng = RULES.start(["A235679X", "K"]), random.Random(0)
    actions = [state.random_action(rng) for _ in range(500)]
    rules = {state.judge(action).rule.removeprefix("qk.") for action in actions}
    assert rules == {"draw", "pass", "prime", "composite", "cut", "revolution", "strongest_joker"}


@pytest.mark.parametrize("primes", ["all", "quadruplet"])
def test_random_action_on_the_largest_hand(primes):
    rules, rng = RULES.replace(packs=4, primes=primes), random.Random(0)
    state = rules.start([rules.pack[1:], "A"])
    for _ in range(20):
        assert state.judge(state.random_action(rng)).verdict == "legal"


@pytest.mark.parametrize(
    "rules",
    [
        *qk.PRESETS.values(),
        RULES.replace(players=4, play_for_places=True, twin_lock=True, joker_finish="illegal"),
        RULES.replace(max_cards=1, stalemate=True, lone_joker="number", start_in_revolution=True),
    ],
    ids=repr,
)
def test_random_games_end(rules):
    for seed in range(4):
        state, rng = rules.deal(seed), random.Random(seed)
        for _ in range(2_000):
            action = state.random_action(rng)
            assert action in state.legal_actions()
            if (state := state.apply(action)).is_over:
                break
        assert state.is_over
