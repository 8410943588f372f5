"""A view must not depend on anything that its seat has not seen."""

from random import Random

import pytest
from hypothesis import given, settings
from random_games import SEEDS, games, played_out
from secrecy import check_claims, check_no_path, check_samples, count_unleaked
from setups import JP, QK, TW

import trickrules
from trickrules import napoleon, qk, testing


@settings(max_examples=40)
@given(games(length=90), SEEDS)
def test_unseen_cards_change_nothing_under_any_rules(game, seed):
    count_unleaked(game, Random(seed), every=12)


@pytest.mark.parametrize("name", trickrules.PRESETS)
def test_unseen_cards_change_nothing_at_any_point(name):
    game = played_out(trickrules.preset(name), 1, 70)
    assert count_unleaked(game, Random(1)) > len(game) / 2


@settings(max_examples=20)
@given(testing.states(), SEEDS)
def test_resigning_out_of_turn_shows_no_more_than_it_must(state, seed):
    rng = Random(seed)
    seat = rng.randrange(state.rules.players)
    if state.judge("resign", seat=seat).verdict == "legal":
        resigned = state.apply("resign", seat=seat)
        count_unleaked([resigned], rng)
        check_samples([resigned], rng)
        check_claims(resigned)


@pytest.mark.parametrize("sweep", ["shuffled", "shuffled_with_deck"])
def test_shuffles_reach_no_view(sweep):
    """Fouls run through the deck, so that shuffled cards are drawn."""
    rng, game = Random(1), [QK.replace(sweep=sweep, players=3, hand_size=12).deal(1)]
    while len(game) < 50 and not (state := game[-1]).is_over:
        foul = next(state.fouls(penalty=4), None) if rng.random() < 0.3 else None
        game.append(state.apply(foul or state.random_action(rng)))
    assert sum(len(event.cards) for event in state.events if isinstance(event, qk.Drew)) > 25
    assert count_unleaked(game, rng, every=4) > 10
    for state in game:
        check_claims(state)
        check_no_path(state, rng)
        assert state.dealt.key not in trickrules.dumps(state.view(0))


class TellsTheAdjutant(napoleon.View):
    __slots__ = ("truth",)


class TellsTheDeck(qk.View):
    __slots__ = ("truth",)


@pytest.mark.parametrize(
    ("rules", "leaky", "secret"), [(JP, TellsTheAdjutant, "adjutant"), (QK, TellsTheDeck, "deck")]
)
def test_the_leak_test_can_fail(rules, leaky, secret):
    def view_of(state, seat):
        view = leaky.replay(*state.view(seat).replay_args())
        view.truth = getattr(state, secret)
        return view

    with pytest.raises(AssertionError, match="the view leaks"):
        count_unleaked(played_out(rules, 1, 70), Random(1), view_of)


@settings(max_examples=40)
@given(testing.states(), SEEDS)
def test_a_view_has_no_path_to_a_secret(state, seed):
    check_no_path(state, Random(seed))


def test_nothing_in_a_view_depends_on_what_the_leader_holds():
    rng = Random(1)
    for seed in range(8):
        for state in played_out(TW, seed, 90):
            for _ in range(5 if state.phase == "play" and state.trick is None else 0):
                check_no_path(state, rng)


@settings(max_examples=40)
@given(games(length=90), SEEDS)
def test_a_sample_has_an_equal_view_and_replays_legally(game, seed):
    check_samples([*game[seed % 10 :: 10], game[-1]], Random(seed))


@pytest.mark.parametrize("name", trickrules.PRESETS)
def test_samples_at_every_point(name):
    check_samples(played_out(trickrules.preset(name), 1, 70), Random(1))


@given(testing.states())
def test_what_a_view_claims_to_know_is_true(state):
    check_claims(state)


@pytest.mark.parametrize("seed", range(12))
def test_what_a_view_claims_is_true_where_every_order_is_given(seed):
    """Random play seldom gives one, and an order that goes unanswered is easy to misread."""
    rules = TW.replace(joker_summons=["3C", "4C"], first_summon_trick=1, opening_leader="napoleon")
    rng = Random(seed)
    for deal in range(10):
        state = rules.deal(f"{seed} {deal}")
        while not state.is_over:
            leads = state.legal_actions() if state.phase == "play" else ()
            summons = [lead for lead in leads if lead.order == "summon"]
            state = state.apply(summons[0] if summons else state.random_action(rng))
            check_claims(state)
