"""Both arms at the same contract, and games from a given start."""

import pytest
from setups import after

from trickrules import TrickrulesError, bots, lab, napoleon, qk

JP, TW = napoleon.JAPANESE, napoleon.TAIWANESE
HAND = "AS KS QS JS 9S 7S JC AH 2D 3D"


def contract(state):
    return state.napoleon, state.bid, state.trump, state.called


def pairs(a, b, games, **arguments):
    result = lab.compare(a, b, games=games, seed=1, same_contract=True, **arguments)
    bots_a = arguments.get("bots")
    for row in result.b.rows:
        first = lab.replay(a, seed=row["seed"], bots=bots_a)
        second = lab.replay(
            b, seed=row["seed"], bots=arguments.get("bots_b", bots_a), contract_of=(a, bots_a)
        )
        assert (row["made"], row["points"]) == (second.result.won, second.result.points)
        yield first, second


@pytest.mark.parametrize(
    ("a", "b", "seated"),
    [
        (JP, JP.with_power("called"), {}),
        (JP, JP.replace(call_timing="after_exchange"), {"bots_b": bots.random}),
        (JP, JP.replace(bid_direction="counterclockwise", pass_is_final=True), {}),
        (JP, JP.replace(first_must_bid=True), {}),
        (TW, TW.replace(trump_change_cost=0), {"bots_b": bots.random}),
        (TW, TW.without_power("joker"), {"bots": bots.random, "bots_b": bots.heuristic}),
    ],
)
def test_b_has_the_napoleon_bid_trump_and_call_of_a(a, b, seated):
    for first, second in pairs(a, b, 8, **seated):
        assert contract(first) == contract(second)
        assert second.rules == b


def test_b_repeats_the_whole_auction_where_it_is_legal():
    for both in pairs(JP, JP.with_power("called"), 3):
        first, second = ([it for it in s.actions if str(it[1])[:3] in "bid pas"] for s in both)
        assert first == second


def test_a_bid_is_put_into_the_form_that_b_uses():
    for first, second in pairs(JP, JP.replace(bid_suits=[]), 4):
        assert (second.bid, second.trump) == (napoleon.Bid(first.bid.count), first.trump)


@pytest.mark.parametrize("rules", [JP, TW])
def test_bots_that_use_chance_keep_their_luck(rules):
    result = lab.compare(rules, rules, games=10, seed=1, bots=bots.random, same_contract=True)
    assert result.a.rows == result.b.rows
    assert (result.differed, result.hardly_differs) == (0, True)


def test_a_contract_that_b_does_not_allow_is_left_out_and_counted():
    b = JP.replace(min_bid=13)
    result = lab.compare(JP, b, games=20, seed=1, same_contract=True)
    low = [row for row in result.a.rows if row["bid"] < 13]
    assert 0 < result.left_out == len(low) == 20 - result.differences["made"].count
    assert {result.b.rows[row["game"]]["unfinished"] for row in low} == {None}
    assert f"do not allow the contract in {len(low)} pairs" in str(result)
    with pytest.raises(TrickrulesError, match="left out"):
        lab.replay(b, seed=low[0]["seed"], contract_of=JP)


def test_a_deal_that_a_passed_out_is_no_contract_in_b():
    a, options = JP.replace(min_bid=20), {"games": 3, "seed": 1, "same_contract": True}
    assert lab.compare(a, JP, **options).b.summary["redeal"].value == 1
    assert lab.compare(a, a.replace(all_pass="forced", forced_bid="9S"), **options).left_out == 3


def test_a_stricter_ending_can_only_hurt_at_the_same_contract():
    start = lab.Start("AS KS QS JS TS 9S 8S JC AH KH", bid="13S")
    result = lab.compare(
        JP, JP.replace(all_points="lose"), games=40, seed=1, start=start, same_contract=True
    )
    assert result.differences["made"].high < 0
    assert (result.differences["bid"].low, result.differences["bid"].high) == (0, 0)


@pytest.mark.parametrize(
    ("a", "b", "cause"), [(JP, TW, "different hands"), (qk.STANDARD, qk.STANDARD, "Only Napoleon")]
)
def test_the_same_contract_needs_the_same_hands(a, b, cause):
    with pytest.raises(TrickrulesError, match=cause):
        lab.compare(a, b, games=1, seed=1, same_contract=True)


def replays(rules, start, games=6):
    run = lab.simulate(rules, games=games, seed=1, start=start)
    return [lab.replay(rules, seed=row["seed"], start=start) for row in run.rows]


def test_a_given_hand_plays_its_bid_against_other_hands_each_time():
    states = replays(JP, lab.Start({0: HAND, 3: ["2C"]}, rest="4H", bid="14S", call="KH"))
    for state in states:
        hands = state.at(0).hands
        assert sorted(map(str, hands[0])) == sorted(HAND.split())
        assert napoleon.Card("2C") in hands[3]
        assert napoleon.Card("4H") in state.blind
        assert contract(state) == (0, napoleon.Bid(14, "S"), "S", napoleon.Card("KH"))
    assert len({state.at(0).hands[1] for state in states}) == len(states)


def test_a_given_trump_is_never_changed():
    free = TW.replace(trump_change_cost=0)
    assert {state.trump for state in replays(free, lab.Start(HAND, bid=9, trump="C"))} == {"C"}


def test_the_other_cards_are_dealt_evenly():
    # Of the 42 other cards, seat 1 gets 10.
    measures = {"has": lambda state: napoleon.Card("KH") in state.hands[1]}
    run = lab.simulate(
        JP, games=400, seed=1, start=lab.Start(HAND), bots=lambda *_: "pass", measures=measures
    )
    assert run.summary["has"].low < 10 / 42 < run.summary["has"].high


def test_a_qk_start_has_its_hand_and_the_top_of_its_deck():
    for state in replays(qk.STANDARD.replace(hand_size=4), lab.Start(["KQ", None], rest="X7"), 3):
        start = state.at(0)
        assert {"K", "Q"} <= set(map(str, start.hands[0]))
        assert (start.hand_sizes, list(map(str, start.deck[:2]))) == ((4, 4), ["X", "7"])


def test_a_qk_start_may_have_uneven_hands():
    for state in replays(qk.STANDARD, lab.Start(["KKK"], sizes=[3, 13]), 2):
        assert (state.at(0).hand_sizes, state.at(0).deck_size) == ((3, 13), 38)
        assert set(map(str, state.at(0).hands[0])) == {"K"}


def test_a_view_keeps_what_its_seat_knows_and_a_state_keeps_all():
    state = after(JP.deal(3), "bid 12H; passes; call AS; discard blind")
    count, view = len(state.actions), state.view(2)
    games = replays(JP, view)
    assert all(game.at(count).view(2) == view for game in games)
    assert len({game.at(0) for game in games}) == len(games)
    assert {game.at(count) for game in replays(JP, state, 2)} == {state}
    b = JP.with_power("called")
    assert lab.compare(JP, b, games=2, seed=1, start=view, same_contract=True).left_out == 0


@pytest.mark.parametrize(
    ("rules", "start", "cause"),
    [
        (JP, lab.Start(f"{HAND} 4D"), "11 cards, but a hand has 10"),
        (JP, lab.Start(["AS", "AS"]), "AS|A♠"),
        (JP, lab.Start({5: "AS"}), "seat from 0 to 4"),
        (JP, lab.Start(rest="2C 3C 4C"), "only 2 are left"),
        (JP, lab.Start(bid="9S"), "10"),
        (JP, lab.Start(bid="14S", trump="H"), "another"),
        (JP, lab.Start(call="AS"), "needs one"),
        (JP, lab.Start(bid="14S", call="BJ"), "pack"),
        (qk.STANDARD, lab.Start(bid="14S"), "Only Napoleon"),
        (qk.STANDARD, JP.deal(1), "start must be"),
        (JP, HAND, "start must be"),
    ],
)
def test_a_bad_start_is_named(rules, start, cause):
    with pytest.raises(TrickrulesError, match=cause):
        lab.simulate(rules, games=1, seed=1, start=start)
