"""One suite that every game passes, under any options."""

import copy
import itertools
import pickle
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from properties.game_machine import all_cards
from random_games import SEEDS, any_action, games
from setups import JP, QK, after, dealt

import trickrules
from trickrules import IllegalActionError, NotationError, TrickrulesError, napoleon, qk, testing

UNLISTED = ("resign", "stop")


@given(games(length=80), SEEDS)
def test_judge_apply_and_legal_actions_agree(game, seed):
    rng = Random(seed)
    for state in game:
        legal = state.legal_actions()
        try:
            for listed in itertools.islice(legal, 30 if isinstance(state, napoleon.State) else 2):
                assert state.judge(listed).verdict == "legal"
        except trickrules.SearchLimitError:
            assert len(state.hands[state.to_act]) > 10
        for action in (any_action(state, rng) for _ in range(3)):
            ruling = state.judge(action)
            assert (ruling.verdict == "legal" and str(action) not in UNLISTED) == (action in legal)
            assert state.rules.parse_action(str(action)) == action
            if state.to_act is not None:
                assert state.view(state.to_act).judge(action) == ruling
            if ruling.verdict == "illegal":
                with pytest.raises(IllegalActionError) as refusal:
                    state.apply(action)
                assert refusal.value.ruling == ruling
            else:
                assert state.apply(action).actions[-1] == (state.to_act, action)


@settings(max_examples=40)
@given(games(length=80), SEEDS, st.sampled_from(["en", "ja", "zh-Hant"]))
def test_everything_can_be_explained(game, seed, lang):
    rng, last = Random(seed), game[-1]
    actions = [(state, any_action(state, rng)) for state in game]
    things = [*last.events, *last.view(None).events, *(action for _, action in actions)]
    for thing in things + [state.judge(action) for state, action in actions]:
        text = thing.explain(lang, names=[f"N{seat}" for seat in range(last.rules.players)])
        assert text
        assert "{" not in text
        assert "None" not in text.replace("None of", "")


@given(testing.states(), st.data())
def test_apply_leaves_the_old_state_as_it_was(state, data):
    def snapshot():
        return pickle.dumps(state), state.hands, state.position, state.events, state.to_act

    before = snapshot()
    for action in data.draw(st.lists(testing.actions(state), min_size=3, max_size=3)):
        if state.judge(action).verdict != "illegal":
            assert state.apply(action) != state
    assert snapshot() == before


@given(testing.states())
def test_only_the_seat_to_act_may_act(state):
    for seat in range(state.rules.players):
        is_free = state.phase == "auction" and state.rules.bid_order == "free"
        if seat != state.to_act and not is_free:
            view = state.view(seat)
            assert not list(view.legal_actions())
            with pytest.raises(IllegalActionError) as refusal:
                state.apply("pass", seat=seat)
            assert refusal.value.ruling == view.judge("pass") == state.judge("pass", seat=seat)
            assert refusal.value.ruling.rule.endswith(".turn")
            with pytest.raises(TrickrulesError, match="no legal action"):
                view.random_action(Random(1))


@settings(max_examples=40)
@given(testing.states(), SEEDS)
def test_any_seat_is_judged_as_it_is_treated(state, seed):
    """Out of turn too: by the state, by its own view, and by what is listed for it."""
    rng = Random(seed)
    for seat in range(state.rules.players):
        view = state.view(seat)
        listed = list(itertools.islice(view.legal_actions(), 2))
        for action in [*listed, *map(state.rules.parse_action, ["resign", "pass"])]:
            ruling = state.judge(action, seat=seat)
            assert view.judge(action) == ruling
            is_listed = ruling.verdict == "legal" and str(action) not in UNLISTED
            assert (action in view.legal_actions()) == is_listed
            if ruling.verdict == "illegal":
                with pytest.raises(IllegalActionError):
                    state.apply(action, seat=seat)
                continue
            later = state.apply(action, seat=seat)
            assert (later.actions[-1], later.at(-1)) == ((seat, action), state)
            assert all_cards(later) == Counter(state.rules.pack)
        assert state.is_over or str(state.random_action(rng)) not in UNLISTED


@settings(max_examples=30)
@given(testing.states(), SEEDS)
def test_resignations_end_any_game_and_are_stored(state, seed):
    seats = Random(seed).sample(range(state.rules.players), state.rules.players)
    for seat in seats:
        if state.judge("resign", seat=seat).verdict == "legal":
            state = state.apply("resign", seat=seat)
            assert not state.is_over or seat not in state.result.winners
    assert state.is_over
    assert all(event.explain("ja") for event in state.events[-3:])
    for thing in (state, state.view(seats[0]), state.view(None)):
        assert trickrules.loads(trickrules.dumps(thing)) == thing
    assert trickrules.read_record(trickrules.write_record(state, format="toml")).state == state


@settings(max_examples=20)
@given(testing.states())
def test_the_default_action_is_legal_and_needs_only_a_view(state):
    if not state.is_over:
        action = state.default_action()
        assert action in state.legal_actions()
        assert action == state.view(state.to_act).default_action()


@given(games(), SEEDS)
def test_replaying_gives_an_equal_state(game, seed):
    state, last = game[0], game[-1]
    for seat, action in last.actions:
        state = state.apply(str(action), seat=seat)
    assert (state, hash(state), state.position) == (last, hash(last), last.position)
    n = seed % len(game)
    assert (last.at(n), last.at(n).hands, last.at(-1)) == (game[n], game[n].hands, game[-2])
    for thing in (last, game[n].view(0), game[n].view(None), last.rules, last.actions, last.events):
        assert pickle.loads(pickle.dumps(thing)) == copy.deepcopy(thing) == thing
        assert hash(pickle.loads(pickle.dumps(thing))) == hash(thing)


def test_a_position_forgets_how_it_was_reached():
    start = dealt(JP, "9D 9C", "8D 8C", "7D 7C", "6D 6C", "5D 5C")
    jump, climb = (
        after(start, f"{bids}; passes; call AS; discard blind")
        for bids in ("bid 13H", "bid 10C; bid 11C; pass; pass; pass; bid 13H")
    )
    diamonds, clubs = "9D; 8D; 7D; 6D; 5D;", "9C; 8C; 7C; 6C; 5C;"
    one, other = after(jump, diamonds + clubs), after(climb, clubs + diamonds)
    assert (one != other, len({one.position, other.position})) == (True, 1)
    assert after(jump, diamonds).position != after(jump, clubs).position

    start = QK.replace(stalemate=False).start(["232", "44"])
    assert after(start, "pass; pass").position == start.position != after(start, "pass").position
    assert after(start, "23").position != after(start, "2").position


@pytest.mark.parametrize(("rules", "foreign"), [(JP, qk.Pass()), (QK, napoleon.Pass())])
def test_what_is_no_action_is_refused_with_what_was_expected(rules, foreign):
    for thing in (None, 3, foreign, b"pass", ["pass"]):
        with pytest.raises(NotationError, match=r"Expected a \w+ action"):
            rules.deal(1).apply(thing)


@pytest.mark.parametrize("rules", [JP, QK])
def test_states_views_and_rules_cannot_be_changed(rules):
    state = rules.deal(1)
    for thing, name in [
        (state, "to_act"),
        (state, "extra"),
        (state.view(0), "hand"),
        (rules, "players"),
    ]:
        with pytest.raises(AttributeError):
            setattr(thing, name, 1)
