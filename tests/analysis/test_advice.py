"""`advise` and `review` in Napoleon."""

import pickle
from random import Random

import pytest
from analysis.endings import ending, endings, minimax, replayed, two_tricks
from hypothesis import given, settings

import trickrules
from trickrules import analysis, napoleon
from trickrules.core.i18n import LANGUAGES


def finished(state, rng):
    while not state.is_over:
        state = state.apply(state.random_action(rng))
    return state


@settings(max_examples=12)
@given(state=endings(most=30))
def test_advice_is_the_mean_of_a_minimax_over_the_samples(state):
    view, rng = state.view(state.to_act), Random(5)
    deals = [view.sample(rng) for _ in range(2)]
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
    assert "unjudged" in text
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
