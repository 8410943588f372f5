"""The measures under every option and ending."""

from collections import Counter

import pytest
from hypothesis import given, settings

from trickrules import analysis, bots, lab, napoleon, testing

JP = napoleon.JAPANESE


@settings(max_examples=10)
@given(testing.napoleon_rules())
def test_at_the_same_contract_any_rules_play_as_themselves(rules):
    result = lab.compare(rules, rules, games=2, seed=1, same_contract=True)
    assert (result.differed, result.left_out) == (0, 0)


@settings(max_examples=10)
@given(testing.qk_rules())
def test_qk_measures_agree_with_the_game_step_by_step(rules):
    [row] = lab.simulate(rules, games=1, seed=1, bots=bots.random, max_steps=80).rows
    last = lab.replay(rules, seed=row["seed"], bots=bots.random, max_steps=80)
    assert row["unfinished"] != last.is_over
    state, ids, largest = last.at(0), Counter(), rules.hand_size
    for _, action in last.actions if last.is_over else ():
        ids[state.judge(action).rule] += 1
        state = state.apply(action)
        largest = max(largest, *state.hand_sizes)
    if last.is_over:
        assert (row["cuts"], row["largest_hand"]) == (ids["qk.cut"], largest)
        assert row.get("score_seat_1", row["wins_seat_1"]) == last.result.scores[1]


def test_a_misdeal_is_a_redeal_and_is_told_from_passing_out():
    def row(rules):
        return lab.simulate(rules.replace(min_bid=20), games=1, seed=1).rows[0]

    thrown_in, passed_out = row(JP.replace(misdeal=10)), row(JP.replace(misdeal=0))
    assert (thrown_in["redeal"], thrown_in["misdeal"], thrown_in["made"]) == (True, True, None)
    assert (passed_out["redeal"], passed_out["misdeal"]) == (True, False)


def test_stopping_early_changes_no_winner():
    result = lab.compare(JP, JP.replace(stop_when_decided="announced"), games=10, seed=1)
    assert result.differences["made"].differed == 0
    assert result.differences["points"].value < 0


@pytest.mark.parametrize(("phase", "made"), [("auction", None), ("call", False), ("play", False)])
def test_a_napoleon_who_resigns_has_lost_once_the_auction_is_over(phase, made):
    def quitter(view, rng):
        is_time = view.phase == phase and view.bidder is not None
        is_his = phase == "auction" or view.role == "napoleon"
        return "resign" if is_time and is_his else bots.heuristic(view, rng)

    result = lab.compare(JP, JP, games=1, seed=1, bots=quitter, same_contract=True)
    assert [(row["made"], row["redeal"]) for row in result.rows] == [(made, made is None)] * 2


def test_open_hand_measures_owe_nothing_to_the_card_play():
    def careless(view, rng):
        return (bots.random if view.phase == "play" else bots.heuristic)(view, rng)

    low = [card for card in JP.pack if card.rank not in "AKQJ9"]
    rules = JP.replace(players=4, removed_cards=low, min_bid=6)
    measures = {"open": lab.open_hand_points, "can": lab.open_hand_made}
    result = lab.compare(rules, rules, games=6, seed=1, bots_b=careless, measures=measures)
    changes = result.differences
    assert changes["points"].differed > changes["open"].differed == changes["can"].differed == 0
    row = result.a.rows[0]
    opening = lab.replay(rules, seed=row["seed"]).at(-4 * rules.cards_per_hand)
    solution = analysis.solve(opening)
    assert (row["open"], row["can"]) == (solution.points, solution.made)
    assert lab.open_hand_points(rules.deal(1)) is None


def test_trump_changes_summons_and_demands_are_counted():
    def bot(view, rng):
        return (bots.random if view.phase == "play" else bots.heuristic)(view, rng)

    rules = napoleon.TAIWANESE.replace(trump_change_cost=0)
    run = lab.simulate(rules, games=25, seed=1, bots=bot)
    for row in run.rows:
        state = lab.replay(rules, seed=row["seed"], bots=bot)
        words = Counter(word for _, action in state.actions for word in str(action).split())
        expected = (words["trump"] > 1, words["summon"], words["demand"])
        assert (row["trump_changed"], row["summons"], row["demands"]) == expected
    assert all(run.summary[name].value for name in ("trump_changed", "summons", "demands"))
    assert "summons" not in lab.simulate(JP, games=1, seed=1).summary
