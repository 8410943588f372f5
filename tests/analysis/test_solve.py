"""`solve` and `can_make` are exact, at both speeds."""

import functools
import json
import pickle
import signal
from random import Random

import pytest
from analysis.endings import BANS, POWERS, ending, endings, minimax, replayed, small, two_tricks
from hypothesis import given, settings

import trickrules
from trickrules import analysis, napoleon, qk
from trickrules.analysis.napoleon import backends


def assert_solved(state):
    value, solution = minimax(state), analysis.solve(state)
    assert (solution.points, solution.made) == value(state)
    assert analysis.can_make(state) == solution.made
    assert solution.values == {it: value(state.apply(it))[0] for it in state.legal_actions()}
    for play in solution.line:
        state = state.apply(play)
        assert value(state)[0] == solution.points
    assert state.result.points == solution.points


@settings(max_examples=25)
@given(state=endings())
def test_it_equals_a_plain_minimax(speed, state):
    assert_solved(state)


JOKER = napoleon.JAPANESE.replace(players=4, jokers=2)
HIDDEN = {"discards_shown": "none", "discarded_points": "first_trick"}
HARD_CASES = {
    "a stop leaves out hidden discards": JOKER.replace(stop_when_decided="announced", **HIDDEN),
    "a stop waits for the called card": JOKER.replace(
        stop_when_decided="public", all_points="lose"
    ),
    "a ban sees cards face down": JOKER.replace(
        bans=BANS, joker_lead="next_card", off_suit_face_down=True, napoleon_may_demand=True
    ),
    "own powers": JOKER.replace(ranking=[POWERS[0], "mighty", POWERS[1]], joker_lead="next_card"),
    "jacks": JOKER.replace(
        plain_jacks_low=True, unforced_cards=["right_jack"], opening_follow_bans=["trump"]
    ).with_power("kari_jack"),
    "power cards": JOKER.replace(
        ranking=[
            napoleon.PowerCard("led", "KH", led=True, unless=["AH", "BJ"]),
            *("yoromeki_theft", "counter_counter", "yoromeki", "mighty", "right_jack"),
            napoleon.PowerCard("low", "trump 3", beside=["called"], unless=["2S"]),
        ]
    ),
    "jokers are trumps in ranked suits": JOKER.replace(
        joker_is_trump=True, suit_order=list("SCHD"), last_trick_off=["trump"]
    ),
}


@pytest.mark.parametrize("name", HARD_CASES)
def test_it_equals_a_plain_minimax_where_random_rules_seldom_go(speed, name):
    for seed in range(3 if speed == "plain" else 20):
        rng = Random(seed)
        state = ending(small(HARD_CASES[name], rng, 3), rng, 11)
        assert_solved(state)


def test_it_agrees_with_another_solver(speed, data_dir):
    lines = (data_dir / "napoleon-solved.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [it for it in map(json.loads, lines) if speed == "compiled" or it["tricks_left"] <= 5]
    assert len(cases) >= 9
    for case in cases:
        rules = trickrules.preset(case["preset"])
        start = rules.start(case["hands"], case["blind"], first=case["first"])
        state = replayed(start, case["actions"])
        solution = analysis.solve(state)
        assert (solution.points, solution.made) == (case["points"], case["made"])
        assert replayed(state, solution.line).result.points == case["points"]


KILLERS = ["club_four", "right_yoromeki", "left_yoromeki", "yoromeki_theft", "right_theft"]
LONGER = {
    **napoleon.PRESETS,
    "whist": napoleon.Rules(players=4, ranking=[], point_ranks="AKQJT98765432"),
    "killers": functools.reduce(napoleon.Rules.with_power, KILLERS, napoleon.JAPANESE),
}


@pytest.mark.parametrize("name", LONGER)
def test_shortcuts_change_no_value(speed, name):
    """A power of one's own, even one that never wins, turns off sure tricks and merging cards."""
    rules = LONGER[name]
    unmerged = rules.with_power(napoleon.Power("idle", lambda trick: None))
    for seed in range(4 if speed == "compiled" else 1):
        cards = 25 if speed == "compiled" else 20
        one, other = (ending(it, Random(seed), cards) for it in (rules, unmerged))
        assert analysis.solve(one).values == analysis.solve(other).values


def test_running_out_of_memory_changes_no_value(speed, monkeypatch):
    states = [ending(napoleon.JAPANESE, Random(seed), 25) for seed in range(2)]
    roomy = [analysis.solve(state).points for state in states]
    cramped = backends.fastest()._replace(most_entries=16)
    monkeypatch.setattr(backends, "fastest", lambda: cramped)
    assert [analysis.solve(state).points for state in states] == roomy


def test_taking_every_point_can_lose(speed):
    hands = ["AS KS", "2C 3C", "2D 3D", "2H 3H"]
    solution = analysis.solve(two_tricks(hands, all_points="lose"))
    assert (solution.points, solution.made) == (2, False)
    assert "every point loses" in solution.explain()
    assert analysis.solve(two_tricks(hands)).made
    assert "loses" not in analysis.solve(two_tricks(hands)).explain()


def test_a_side_gives_up_a_point_so_as_not_to_take_them_all(speed):
    # Leading the ten loses it to the king. Leading mighty draws the king, and then the ten is high.
    state = two_tricks(["AS TS", "KS 3C", "2D 3D", "2H 3H"], all_points="lose")
    solution = analysis.solve(state)
    assert solution.values == {napoleon.Play("AS"): 3, napoleon.Play("TS"): 1}
    assert solution.made
    assert not analysis.can_make(state.apply("play AS"))


@pytest.mark.parametrize(
    ("options", "points"),
    [
        ({}, 2),
        ({"napoleon_may_demand": True}, 3),
        ({"napoleon_may_demand": True, "free_cards": ["called"]}, 3),
    ],
)
def test_a_later_demand_lets_the_adjutant_ignore_the_suit_led(speed, options, points):
    # The king of hearts is caught only if mighty may be played to a heart.
    hands = ["AC 4H 5H", "2C KH 3D", "3C AS 3H", "4C 5D 4D"]
    removed = [card for card in napoleon.JAPANESE.pack if str(card) not in " ".join(hands)]
    rules = napoleon.Rules(players=4, removed_cards=removed, hand_size=3, min_bid=1, **options)
    state = replayed(rules.start(hands), ["bid 1C", "pass", "pass", "pass", "call AS", "AC"])
    assert analysis.solve(state).points == points


def test_a_finished_deal_is_its_result():
    state = ending(napoleon.JAPANESE, Random(1), 5)
    state = replayed(state, analysis.solve(state).line)
    solution = analysis.solve(state)
    assert (solution.points, solution.made) == (state.result.points, state.result.won)
    assert (solution.line, solution.values) == ((), {})


def test_a_solution_is_a_value():
    state = ending(napoleon.TAIWANESE, Random(2), 12)
    solution = analysis.solve(state)
    solution.values.clear()
    assert solution.values
    assert pickle.loads(pickle.dumps(solution)) == solution == analysis.solve(state)
    assert hash(solution) == hash(analysis.solve(state))
    assert str(solution.points) in solution.explain("ja")


@pytest.mark.parametrize("function", [analysis.solve, analysis.can_make])
def test_a_search_stops_at_its_limit(speed, function):
    with pytest.raises(trickrules.SearchLimitError, match="limit"):
        function(ending(napoleon.JAPANESE, Random(3), 50), limit=20)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that sends a signal")
def test_ctrl_c_stops_a_search(speed):
    rules = napoleon.TAIWANESE.replace(players=4)
    analysis.solve(ending(rules, Random(0), 4))  # so that compiling is over
    state = ending(rules.replace(suit_order=list("CDHS")), Random(0), 52)
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
        with pytest.raises(KeyboardInterrupt):
            analysis.solve(state, limit=10**8)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


@pytest.mark.parametrize("function", [analysis.solve, analysis.can_make])
def test_what_cannot_be_solved_is_refused(function):
    start = napoleon.JAPANESE.deal(1)
    state = ending(napoleon.JAPANESE, Random(1), 10)
    with pytest.raises(trickrules.RulesError, match="play has begun"):
        function(start)
    with pytest.raises(trickrules.RulesError, match="void"):
        function(replayed(start, ["pass"] * 5))
    for other in (state.view(0), qk.Rules().deal(1), None):
        with pytest.raises(trickrules.NotationError, match=r"napoleon\.State"):
            function(other)
    for limit in (0, 1.5, "9"):
        with pytest.raises(trickrules.NotationError, match="limit"):
            function(state, limit=limit)
