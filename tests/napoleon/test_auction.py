import pytest
from setups import BRIDGE, JOKER, JP, TW, after, dealt, grounds

from trickrules import RulesError, napoleon


@pytest.mark.parametrize(
    ("rules", "earlier", "bid", "expected"),
    [
        (JP, "", "10H", "legal bid"),  # the account's opening bid
        (JP, "10H", "12S", "legal overcall"),  # and its jump
        (JP, "", "9S", "illegal bid"),
        (JP.replace(min_bid=9), "", "9S", "legal bid"),
        (JP, "", "20C", "legal bid"),
        (JP, "", "21C", "illegal bid"),
        (JP.replace(max_bid=15), "", "16C", "illegal bid"),
        (JP, "", "13", "illegal bid"),
        (JP, "", "13N", "illegal bid"),
        (BRIDGE, "13S", "13N", "legal overcall"),
        (TW, "", "12", "legal bid"),
        (TW, "", "12H", "illegal bid"),
        (TW, "", "17", "illegal bid"),
        (TW, "12", "12", "illegal overcall"),
        (JP, "pass 13D pass", "13H", "legal overcall"),
        (JP, "13H", "13D", "illegal overcall"),
        (JP, "13H", "13H", "illegal overcall"),
        (JP, "13C", "12S", "illegal overcall"),
        (JP.replace(suit_breaks_ties=False), "13D", "13H", "illegal overcall"),
        (JP.replace(bid_suits="S H D C"), "13H", "13D", "legal overcall"),
        (JP, "20S", "pass", "legal pass"),
        (JP, "13H pass pass pass pass", "14H", "illegal auction"),
        (JP, "pass pass pass pass pass", "14H", "illegal all_pass"),
        (JOKER, "pass pass pass pass pass", "14H", "legal bid"),
    ],
)
def test_bids(rules, earlier, bid, expected):
    assert grounds(rules.judge_bid(bid, after=earlier)) == expected


def test_earlier_bids_must_themselves_be_legal():
    with pytest.raises(RulesError, match="earlier bid of 12♦"):
        JP.judge_bid("14H", after="13D 12D")


@pytest.mark.parametrize(("rules", "seats"), [(JP, [1, 2, 3, 4, 0]), (TW, [1, 0, 4, 3, 2])])
def test_bid_direction(rules, seats):
    assert [seat for seat, _ in after(rules.deal(1, first=1), "passes").actions] == seats


def test_a_seat_that_passed_may_bid_again():
    state = after(JP.deal(1), "pass; bid 12H; pass; pass; pass; bid 13H; passes")
    assert (state.napoleon, len(state.actions)) == (0, 10)


def test_pass_is_final():
    start = JP.replace(pass_is_final=True).deal(1)
    assert after(start, "pass; bid 12H; pass; bid 13H; pass").to_act == 1
    assert after(start, "pass; bid 12H; pass; bid 13H; pass; pass").napoleon == 3
    assert after(start, "pass; pass; pass; pass; bid 12H").phase == "call"


def test_a_round_of_passes_puts_every_seat_back_in():
    state = after(JOKER.replace(pass_is_final=True).deal(1), "pass;" * 5 + "bid 12H")
    assert (state.phase, state.to_act) == ("auction", 1)


def test_an_unbeatable_bid_still_waits_for_the_passes():
    state = JP.deal(1).apply("bid 20S")
    assert state.legal_actions() == (napoleon.Pass(),)


@pytest.mark.parametrize(("rules", "passes"), [(JP, 5), (JOKER, 10)])
def test_redeal(rules, passes):
    state = after(rules.deal(1), "passes")
    assert (len(state.actions), state.to_act, state.legal_actions()) == (passes, None, ())
    result = state.result
    assert (result.winners, result.scores, result.napoleon) == ((), (0,) * 5, None)
    assert state.view(2).result == result
    assert state.view(2).blind == ()


@pytest.mark.parametrize(("rules", "bid", "phase"), [(JP, "8S", "call"), (TW, 8, "trump")])
def test_forced(rules, bid, phase):
    state = after(rules.replace(all_pass="forced", forced_bid=bid).deal(1, first=3), "passes")
    assert (state.napoleon, state.contract, state.phase) == (3, 8, phase)


def test_open_blind():
    state = after(
        dealt(JOKER.replace(all_pass="open_blind"), blind="2C 2D AS", first=2), "pass;" * 10
    )
    assert (state.phase, state.to_act, state.view(None).blind) == ("auction", 2, state.blind)
    assert state.at(-1).view(None).blind == ()
    assert after(state, "bid 12C; passes").napoleon == 2
    assert not after(state, "pass;" * 9).is_over
    assert after(state, "pass;" * 10).result.rule == "napoleon.all_pass"
