"""Equal positions have equal actions, equal verdicts and equal successors."""

import itertools
from random import Random

import pytest
from setups import JOKER, QK, TW, after, dealt

from trickrules import qk


def future(state, tries):
    actions = {*map(str, itertools.islice(state.legal_actions(), 40)), *tries}
    verdicts = {action: state.judge(action).verdict for action in actions}
    return verdicts, {
        action: state.apply(action).position
        for action, verdict in verdicts.items()
        if verdict != "illegal"
    }


def check(states, tries=()):
    """Gives how many of the states had the position of an earlier one."""
    first, twins = {}, 0
    for state in states:
        if (twin := first.setdefault(state.position, state)) is not state:
            assert future(twin, tries) == future(state, tries)
            twins += 1
    return twins


def tree(state, depth, width, rng):
    yield state
    actions = list(state.legal_actions()) if depth else []
    for action in rng.sample(actions, min(width, len(actions))):
        yield from tree(state.apply(action), depth - 1, width, rng)


@pytest.mark.parametrize(
    ("rules", "actions"),
    [
        (JOKER, "bid 13H; passes; call AS; discard blind"),
        (
            TW.replace(opening_leader="napoleon", first_summon_trick=1, opening_lead_bans=[]),
            "bid 9; passes; trump H; discard blind; call AS",
        ),
    ],
)
def test_napoleon_whatever_a_lead_asks_for(rules, actions):
    start = dealt(rules, "BJ 3H 3C", "AS")
    ways = (
        [actions, "pass; " * 5 + actions]
        if rules is JOKER
        else [
            actions,
            "bid 9; bid 10; pass; pass; pass;" + actions.replace("9", "11"),
            actions.replace("9", "11"),
        ]
    )
    states = [each for way in ways for each in tree(after(start, way), 2, 40, Random(1))]
    assert check(states) > 20


def test_qk_whatever_the_direction_and_the_draw():
    """The same cards are reached in several ways, from starts that hold the whole pack."""
    rules = QK.replace(
        twin_lock=True, stalemate=False, revolution_number=4, even_copies=1, jokers=0
    )
    rules = rules.replace(cut_number=None, short_deck="forgive")

    def start(hand, other, deck=""):
        used = qk.Play(hand + other + deck).cards
        rest = rules.start([used, "K"]).deck
        return rules.start([hand, [*other, "K", *rest]], deck)

    states = [
        # With and without a draw.
        after(start("23", "5", "79"), "draw"),
        start("237", "5", "9"),
        after(start("237", "5", "9"), "pass; pass"),
        # With and without a revolution.
        after(start("234", "5"), "4; pass"),
        start("23", "5", "4"),
    ]
    assert check(states, tries=["draw", "2", "7"]) == 1


def test_qk_the_lock_is_part_of_a_position():
    """Both piles are X and 7, but only where the joker was a 5 has a prime met its twin."""
    start = QK.replace(twin_lock=True, lone_joker="number").start(["X2X", "78"])
    states = [after(start, f"X|X={value}; 7") for value in (5, 3, 2)]
    assert [state.locked for state in states] == [True, False, False]
    assert check(states, tries=["X|X=J", "X|X=K"]) == 1
