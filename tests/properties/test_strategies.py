"""The strategies shrink to small games, and still reach whole games and rare events.

To see how often each event comes up, run this file with `--hypothesis-show-statistics`.
"""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import Phase, event, find, given, settings
from hypothesis.errors import NoSuchExample
from setups import JP, QK

from trickrules import napoleon, testing


def smallest(strategy, condition):
    patient = settings(max_examples=2000, derandomize=False, phases=list(Phase))
    return find(strategy, condition, settings=patient, random=Random(1))


def test_the_smallest_state_with_a_bid_has_one_action():
    state = smallest(testing.states(), lambda it: napoleon.BidMade in map(type, it.events))
    assert (state.rules, state.action_count) == (JP, 1)


def test_the_smallest_state_with_a_call_has_one_bid_and_passes_before_it():
    state = smallest(testing.states(), lambda it: napoleon.Called in map(type, it.events))
    # One option may stay changed, since a smaller table needs a pass less.
    assert state.rules == JP.replace(players=state.rules.players)
    assert state.action_count == state.rules.players + 1 <= 6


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


RARE = {
    "napoleon": """napoleon.contract napoleon.all_pass napoleon.misdeal napoleon.resign summon
    demand BlindOpened ContractRaised PlayedFaceDown""",
    # Seats discard when the deck is too short for a penalty.
    "qk": "qk.going_out qk.resign qk.stop qk.hand_limit Fouled Revolved Discarded TwinLocked",
}


def rare_events(state):
    names = {getattr(each, "order", type(each).__name__) for each in state.events}
    names.add(state.result and state.result.rule)
    return names.intersection(RARE[state.rules.game].split())


@given(testing.states())
def test_a_drawn_state_is_one_that_its_actions_lead_to(state):
    for name in rare_events(state):
        event(str(name))
    assert state.replay(*state.replay_args()) == state


@pytest.mark.parametrize("game", RARE)
def test_whole_games_and_rare_events_are_reached(game):
    missing = set(RARE[game].split())

    def is_the_last(state):
        missing.difference_update(rare_events(state))
        return not missing

    # Even with a fixed seed, what Hypothesis draws depends on which modules have been imported.
    patient = settings(max_examples=10_000, phases=[Phase.generate])
    rules = testing.qk_rules() if game == "qk" else testing.napoleon_rules()
    with suppress(NoSuchExample):
        find(testing.states(rules), is_the_last, settings=patient, random=Random(1))
    assert not missing
