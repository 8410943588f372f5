"""Checks that a view does not depend on anything that its seat has not seen."""

import gc
import pickle
import types
from random import Random

from napoleon import knowledge as napoleon_knowledge
from qk import knowledge as qk_knowledge
from random_games import any_action

import trickrules
from trickrules import GameRules, GameState, IllegalActionError, napoleon, qk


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
    # These compare by identity. `fingerprint` looks inside them.
    public = [name for name in public if name not in ("public_state", "opening")]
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


def check_claims(state):
    for view in map(state.view, (*range(state.rules.players), None)):
        knowing(state).check_claims(view, state)
