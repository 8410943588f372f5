"""The strategies shrink to small games, and still reach whole games and rare events.

To see how often each event comes up, run this file with `--hypothesis-show-statistics`.
"""

from random import Random

import pytest
from hypothesis import Phase, event, find, given, settings
from setups import JP, QK

from trickrules import napoleon, testing


def smallest(strategy, condition):
    patient = settings(max_examples=2000, derandomize=False, phases=list(Phase))
    return find(strategy, condition, settings=patient, random=Random(1))


@pytest.mark.parametrize(
    ("kind", "rules", "actions"),
    # A call needs a bid, and a pass by each of the four other seats.
    [(napoleon.BidMade, JP, 1), (napoleon.Called, JP, 6)],
)
def test_a_state_shrinks_to_the_fewest_actions_under_a_preset(kind, rules, actions):
    state = smallest(testing.states(), lambda it: kind in map(type, it.events))
    assert (state.rules, state.action_count) == (rules, actions)


def test_rules_shrink_to_the_fewest_changes():
    rules = smallest(testing.napoleon_rules(), lambda it: it.blind_open and it.yoromeki_counter)
    assert rules == JP.replace(blind_open=True, yoromeki_counter=True)


@pytest.mark.parametrize(
    ("base", "rule_sets"), [(JP, testing.napoleon_rules), (QK, testing.qk_rules)]
)
def test_every_option_is_varied(base, rule_sets):
    varied = {"bans"}  # it takes only a user's own rules

    @settings(max_examples=200)
    @given(rule_sets())
    def collect(rules):
        varied.update(rules.diff(base))

    collect()
    assert {option.name for option in base.options()} <= varied


def happenings(state):
    for each in state.events:
        yield str(each.order) if isinstance(each, napoleon.Ordered) else type(each).__name__
    if state.result:
        yield state.result.rule


@pytest.mark.parametrize(
    ("rule_sets", "wanted"),
    [
        (
            testing.napoleon_rules,
            "napoleon.contract napoleon.all_pass napoleon.misdeal napoleon.resign summon demand "
            "BlindOpened ContractRaised PlayedFaceDown",
        ),
        (
            testing.qk_rules,  # seats discard when the deck is too short for a penalty
            "qk.going_out qk.resign qk.stop qk.hand_limit Fouled Revolved Discarded TwinLocked",
        ),
    ],
    ids=["napoleon", "qk"],
)
def test_whole_games_and_rare_events_are_reached(rule_sets, wanted):
    missing = set(wanted.split())

    @settings(max_examples=400)
    @given(testing.states(rule_sets()))
    def collect(state):
        for name in set(happenings(state)).intersection(wanted.split()):
            event(name)
            missing.discard(name)

    collect()
    assert not missing
