"""`advise` and `review` in Napoleon."""

import pickle
from itertools import islice
from random import Random
from statistics import mean

import pytest
from analysis.endings import ending, endings, minimax, replayed, two_tricks
from hypothesis import given, settings
from hypothesis import strategies as st

import trickrules
from trickrules import analysis, bots, napoleon
from trickrules.analysis.napoleon.likely import likely_deals
from trickrules.core.i18n import LANGUAGES
from trickrules.testing import napoleon_rules


def finished(state, rng):
    while not state.is_over:
        state = state.apply(state.random_action(rng))
    return state


def at_first_lead(name, seeds):
    for seed in seeds:
        state = trickrules.preset(name).deal(seed)
        while state.phase not in ("play", "over"):
            state = state.apply(bots.heuristic(state.view(state.to_act), Random(seed)))
        if not state.is_over:
            yield state


@settings(max_examples=12)
@given(state=endings(most=30))
def test_advice_is_the_mean_of_a_minimax_over_the_samples(state):
    view = state.view(state.to_act)
    deals = list(islice(likely_deals(view, Random(5)), 2))
    is_his = view.role != "ally"
    advice = analysis.advise(view, Random(5), samples=2)
    assert {it.action for it in advice} == set(view.legal_actions())
    values = [minimax(deal) for deal in deals]
    for it in advice:
        ends = [value(deal.apply(it.action)) for value, deal in zip(values, deals, strict=True)]
        assert it.points == sum(points for points, _ in ends) / 2
        assert it.estimate == sum(made == is_his for _, made in ends) / 2
    order = [(it.estimate, it.points if is_his else -it.points) for it in advice]
    assert order == sorted(order, reverse=True)


@settings(max_examples=25)
@given(napoleon_rules(), st.integers(0, 2**32), st.integers(0, 50))
def test_a_likely_deal_could_have_been_played_and_looks_the_same(rules, seed, steps):
    state, rng = rules.deal(seed), Random(seed)
    for _ in range(steps):
        later = state.apply(state.random_action(rng))
        state = state if later.is_over else later
    view = state.view(state.to_act)
    for deal in islice(likely_deals(view, rng), 0, 12, 11):
        start = rules.start(deal.at(0).hands, first=deal.first)
        assert replayed(start, [action for _, action in deal.actions]).view(view.seat) == view


@pytest.mark.parametrize("name", ["napoleon-jp-common", "napoleon-tw"])
def test_an_allys_likely_deals_give_napoleon_the_hand_that_bidders_have(name):
    real, drawn, rng = [], [], Random(0)
    for state in at_first_lead(name, range(100)):
        ally = min({0, 1, 2} - {state.napoleon, state.adjutant})
        real.append(state)
        drawn += islice(likely_deals(state.view(ally), rng), 2)

    def points(deals):
        cards = (card for it in deals for card in it.hands[it.napoleon])
        return sum(card.rank in deals[0].rules.point_ranks for card in cards) / len(deals)

    def trumps(deals):
        return mean(sum(card.suit is it.trump for card in it.hands[it.napoleon]) for it in deals)

    # A uniform sample is two trumps short, and leaves Napoleon alone one time in four.
    assert trumps(drawn) == pytest.approx(trumps(real), abs=0.7)
    # Napoleon keeps the point cards where discarding them loses them, and otherwise does not.
    assert points(drawn) == pytest.approx(points(real), abs=0.5)
    assert mean(deal.is_alone for deal in drawn) < 0.12


def test_winning_every_open_deal_is_no_promise_until_the_contract_is_decided():
    def best(state):
        return analysis.advise(state.view(state.to_act), Random(0), samples=6, tricks=1)[0]

    hopeful, certain = [], []
    for state in at_first_lead("napoleon-tw", range(3)):
        while len(state.tricks) < 9:
            view = state.view(state.to_act)
            if view.role == "napoleon" and "won 6 of 6" in (advice := best(state)).explain():
                (certain if view.decided else hopeful).append(advice.estimate)
            state = state.apply(bots.heuristic(view, Random(0)))
    assert set(certain) == {1}
    assert 0.6 < min(hopeful) < 0.9


def test_stopping_early_changes_no_estimate():
    [state] = at_first_lead("napoleon-jp", [1])
    stopping = replayed(
        state.rules.replace(stop_when_decided="announced").start(state.at(0).hands),
        [action for _, action in state.actions],
    )
    one, two = (
        analysis.advise(it.view(it.to_act), Random(0), samples=4, tricks=2)
        for it in (state, stopping)
    )
    assert [(it.action, it.estimate) for it in one] == [(it.action, it.estimate) for it in two]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_moves_that_all_lose_have_different_reasons(lang):
    hopeless = ending(napoleon.JAPANESE.replace(min_bid=20), Random(1), 20)
    advice = analysis.advise(hopeless.view(hopeless.to_act), Random(0), samples=2, tricks=2)
    assert len({it.explain(lang) for it in advice}) == len(advice) == 4
    assert len({it.estimate for it in advice}) == 1


def test_a_seat_that_must_bid_is_not_told_to_pass():
    view = napoleon.JAPANESE.replace(first_must_bid=True).deal(1).view(0)
    advice = analysis.advise(view, Random(0), samples=1, tricks=1)
    assert [type(it.action) for it in advice] == [napoleon.Bid] * 4


def test_advice_depends_on_the_view_alone_and_not_on_the_speed(speed):
    state = ending(napoleon.JAPANESE, Random(4), 33)
    view = state.view(state.to_act)
    other = view.sample(Random(1))
    assert other.hands != state.hands
    one, two = (
        analysis.advise(it.view(view.seat), Random(2), samples=3, tricks=2) for it in (state, other)
    )
    assert one == two == pickle.loads(pickle.dumps(one))
    assert "last 2 tricks" in one[0].explain()


@pytest.mark.parametrize("name", ["napoleon-jp-joker", "napoleon-tw"])
def test_advice_can_be_followed_through_a_whole_deal(name):
    state, rng = trickrules.preset(name).deal(3), Random(0)
    state = state.apply(analysis.advise(state.view(0), rng, samples=1, tricks=1)[-1].action)
    state = state if state.bid else state.apply(state.legal_actions()[1])
    while state.phase == "auction":
        state = state.apply("pass")
    while not state.is_over:
        best, *_ = analysis.advise(state.view(state.to_act), rng, samples=1, tricks=1)
        assert all(best.explain(lang) for lang in LANGUAGES)
        state = state.apply(best.action)
    assert len(state.tricks) == 10


def test_a_strong_hand_is_told_to_bid_its_suit_and_a_weak_one_to_pass():
    rules = trickrules.preset("napoleon-jp-common")
    strong, weak = "AH KH QH JH TH 9H 8H JD AS 2C", "3C 4C 5C 3D 4D 5D 3S 4S 3H 4H"
    rest = [card for card in rules.pack if str(card) not in f"{strong} {weak}".split()]
    state = rules.start([strong, weak, rest[:10], rest[10:20], rest[20:30]])
    assert (
        str(analysis.advise(state.view(0), Random(0), samples=12, tricks=1)[0].action) == "bid 13H"
    )
    view = state.apply("pass").view(1)
    assert str(analysis.advise(view, Random(0), samples=12, tricks=1)[0].action) == "pass"


def test_there_is_no_advice_out_of_turn():
    state = ending(napoleon.JAPANESE, Random(4), 10)
    for view in (
        state.view((state.to_act + 1) % 5),
        state.view(None),
        finished(state, Random(0)).view(0),
    ):
        assert analysis.advise(view, Random(0)) == ()


def test_advice_refuses_a_state_and_bad_numbers():
    state = ending(napoleon.JAPANESE, Random(4), 10)
    with pytest.raises(trickrules.NotationError, match="view"):
        analysis.advise(state, Random(0))
    for name in ("samples", "tricks", "limit"):
        with pytest.raises(trickrules.NotationError, match=name):
            analysis.advise(state.view(state.to_act), Random(0), **{name: 0})


def small_deal(seed):
    removed = [card for card in napoleon.JAPANESE.pack if card.rank not in "AQ2"]
    rules = napoleon.Rules(players=4, removed_cards=removed, hand_size=3, min_bid=4)
    return ending(rules, Random(seed), 12)


def test_a_review_lists_the_plays_at_which_a_minimax_changes_its_mind(speed):
    count = 0
    for seed in range(16):
        start = small_deal(seed)
        value, game = minimax(start), finished(start, Random(seed))
        expected = []
        for index in range(len(start.actions), len(game.actions)):
            before, (seat, play) = game.at(index), game.actions[index]
            made = value(before)[1]
            if value(before.apply(play))[1] != made:
                keep = [it for it in before.legal_actions() if value(before.apply(it))[1] == made]
                expected.append((index, seat, play, tuple(keep)))
        review = analysis.review(game)
        assert [
            (it.index, it.seat, it.action, it.better) for it in review.turning_points
        ] == expected
        assert review.unknown == ()
        assert ("first lead, Napoleon's side" in review.explain()) == value(start)[1]
        for it in review.turning_points:
            assert "Ann" in it.explain("ja", names={it.seat: "Ann"})
            assert it in analysis.review(game, seat=it.seat).turning_points
            assert it not in analysis.review(game, seat=(it.seat + 1) % 4).turning_points
            assert it in analysis.review(game.at(it.index + 1)).turning_points
        count += len(expected)
    assert count >= 3


def test_resigning_a_won_deal_is_a_turning_point():
    state = two_tricks(["AS KS", "2C 3C", "2D 3D", "2H 3H"])
    [point] = analysis.review(state.apply("resign", seat=0)).turning_points
    assert (point.seat, str(point.action), point.better) == (0, "resign", state.legal_actions())
    assert "resigned" in point.explain()
    assert analysis.review(state.apply("resign", seat=2)).turning_points == ()


def test_a_review_says_what_it_could_not_judge():
    game, told = finished(ending(napoleon.JAPANESE, Random(3), 50), Random(3)), []
    review = analysis.review(game, limit=30, progress=lambda *it: told.append(it))
    first = len(game.actions) - 50
    assert review.unknown == tuple(range(first, first + len(review.unknown))) != ()
    assert told[-1] == (50, 50)
    text = review.explain()
    assert f"unjudged: {first + 1}-{review.unknown[-1] + 1}." in text
    assert "hindsight" in text
    assert "No play changed" not in text


def test_a_deal_without_play_has_nothing_to_review():
    review = analysis.review(replayed(napoleon.JAPANESE.deal(1), ["pass"] * 5))
    assert review.turning_points == ()
    assert "nothing to review" in review.explain()


def test_each_game_takes_only_its_own_arguments():
    view = trickrules.preset("qk").start(["23", "468"]).view(0)
    assert str(analysis.advise(view, Random(0), samples=2)[0].action) == "23"
    assert str(analysis.advise(view, Random(0), samples=2, known=[2, 3])[0].action) in ("2", "3")
    with pytest.raises(trickrules.NotationError, match="tricks is for Napoleon"):
        analysis.advise(view, Random(0), tricks=3)
    with pytest.raises(trickrules.NotationError, match="known is for QK"):
        analysis.advise(napoleon.JAPANESE.deal(1).view(0), Random(0), known=[2])
    with pytest.raises(trickrules.NotationError, match="state"):
        analysis.review(view)
    with pytest.raises(trickrules.NotationError, match="max_size is for QK"):
        analysis.review(napoleon.JAPANESE.deal(1), max_size=4)
