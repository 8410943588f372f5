"""A view must not depend on anything that its seat has not seen."""

import gc
import pickle
import types
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from napoleon import knowledge as napoleon_knowledge
from qk import knowledge as qk_knowledge
from setups import JP, QK, TW

import trickrules
from trickrules import GameRules, GameState, IllegalActionError, napoleon, qk, testing
from trickrules.testing.games import any_action, played_out

SEEDS = st.integers(0, 2**32)


def knowing(state):
    return qk_knowledge if isinstance(state, qk.State) else napoleon_knowledge


def twin_of(state, seat, rng):
    """The same game with two cards swapped that the seat has not seen, if it stays legal."""
    try:
        return knowing(state).twin(state, seat, rng)
    except IllegalActionError:
        return None


def all_it_tells(state, seat, actions, view_of):
    view = view_of(state, seat)
    public = [name for name in dir(view) if not name.startswith("_")]
    told = {name: getattr(view, name) for name in public if not callable(getattr(view, name))}
    errors = []
    for action in actions if seat is not None else ():
        try:
            state.apply(action, seat=seat)
        except IllegalActionError as error:
            errors.append((str(error), error.ruling))
    return (
        (view, hash(view), repr(view), trickrules.dumps(view), told),
        ([view.judge(action) for action in actions], errors, view.sample(Random(1))),
    )


def count_unleaked(game, rng, view_of=lambda state, seat: state.view(seat), every=1):
    """Compare each state with a twin, for each seat. Gives how many twins were compared."""
    compared = 0
    for state in [*game[rng.randrange(every) :: every], game[-1]]:
        actions = [*(any_action(state, rng) for _ in range(3)), "resign"]
        for seat in (*range(state.rules.players), None):
            if (twin := twin_of(state, seat, rng)) is not None:
                compared += twin != state
                real, other = (all_it_tells(each, seat, actions, view_of) for each in (state, twin))
                assert real == other, "the view leaks"
    return compared


@settings(max_examples=40)
@given(testing.any_rules(), SEEDS)
def test_unseen_cards_change_nothing_under_any_rules(rules, seed):
    count_unleaked(played_out(rules, seed, 90), Random(seed), every=12)


@settings(max_examples=3)
@given(testing.any_rules(), SEEDS)
def test_every_point_of_a_game_under_any_rules(rules, seed):
    """The tests around it skip points to reach more rules. This one skips nothing."""
    game, rng = played_out(rules, seed, 90), Random(seed)
    count_unleaked(game, rng)
    check_samples(game, rng)
    for state in game:
        for thing in (state, *map(state.view, (*range(rules.players), None))):
            assert trickrules.loads(trickrules.dumps(thing)) == thing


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
        assert state._deal.key not in trickrules.dumps(state.view(0))


class TellsTheAdjutant(napoleon.View):
    __slots__ = ("truth",)


class TellsTheDeck(qk.View):
    __slots__ = ("truth",)


@pytest.mark.parametrize(
    ("rules", "leaky", "secret"), [(JP, TellsTheAdjutant, "adjutant"), (QK, TellsTheDeck, "deck")]
)
def test_the_leak_test_can_fail(rules, leaky, secret):
    def view_of(state, seat):
        view = leaky._retold(*state.view(seat)._story())
        view.truth = getattr(state, secret)
        return view

    with pytest.raises(AssertionError, match="the view leaks"):
        count_unleaked(played_out(rules, 1, 70), Random(1), view_of)


def reachable(root):
    """Plain data that can be reached from an object, short of rules, which every game shares."""
    found, queue = {}, [root]
    while queue:
        thing = queue.pop()
        if id(thing) not in found and not isinstance(thing, type | types.ModuleType | GameRules):
            found[id(thing)] = thing
            queue += gc.get_referents(thing)
    return list(found.values())


def fingerprint(view):
    """Every number, text and row of cards inside a view, private fields and caches included."""
    cards = (qk.Card, napoleon.Card)
    return {
        repr(thing)
        for thing in reachable(view)
        if type(thing) in (int, str)
        or (type(thing) is tuple and all(type(part) in cards for part in thing))
    } | {type(thing).__name__ for thing in reachable(view)}


def check_no_path(state, rng):
    seat = rng.choice([*range(state.rules.players), None])
    view = state.view(seat)
    assert not any(isinstance(thing, GameState) for thing in reachable(view))
    if twin := twin_of(state, seat, rng):
        assert fingerprint(view) == fingerprint(twin.view(seat))
        assert pickle.loads(pickle.dumps(view)) == twin.view(seat)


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


def check_samples(states, rng):
    for state in states:
        for seat in (*range(state.rules.players), None):
            view = state.view(seat)
            sample = view.sample(rng)
            replayed = sample.at(0)
            for by, action in sample.actions:
                replayed = replayed.apply(action, seat=by)
            assert (replayed, replayed.hands) == (sample, sample.hands)
            assert replayed.view(seat) == view
            assert replayed.view(seat).events == view.events


@settings(max_examples=40)
@given(testing.any_rules(), SEEDS)
def test_a_sample_has_an_equal_view_and_replays_legally(rules, seed):
    game = played_out(rules, seed, 90)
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


def check_claims(state):
    for view in map(state.view, (*range(state.rules.players), None)):
        knowing(state).check_claims(view, state)
