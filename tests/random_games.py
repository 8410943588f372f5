"""Whole games: drawn move by move for properties, or from a seed for examples."""

from random import Random

from hypothesis import strategies as st

from trickrules import testing
from trickrules.testing.choosing import choose_action, choose_move
from trickrules.testing.strategies import deals, moves

SEEDS = st.integers(0, 2**32)


def _every_state(start, next_move, max_actions):
    game = [start]
    while not (state := game[-1]).is_over and len(game) <= max_actions:
        seat, action = next_move(state)
        game.append(state.apply(action, seat=seat))
    return game


@st.composite
def games(draw, rules=None, length=120):
    """Draw every state of one game."""
    start = draw(deals(testing.any_rules() if rules is None else rules))
    return _every_state(start, lambda state: draw(moves(state)), length)


def played_out(rules, seed, max_actions):
    """Return every state of one random game."""
    rng = Random(seed)
    start = rules.deal(seed, first=rng.randrange(rules.players))
    return _every_state(start, lambda state: choose_move(state, rng.choice), max_actions)


def any_action(state, rng):
    return choose_action(state, rng.choice)
