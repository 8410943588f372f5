"""Strategies for states and actions."""

from __future__ import annotations

from random import Random
from typing import Any

from hypothesis import strategies as st

from trickrules import napoleon, qk
from trickrules.core.game import GameRules, GameState
from trickrules.testing import napoleon_strategies, qk_strategies

_SEEDS = st.integers(0, 2**32)


def any_rules() -> st.SearchStrategy[napoleon.Rules | qk.Rules]:
    """The rules of any game."""
    return napoleon_strategies.napoleon_rules() | qk_strategies.qk_rules()


def states(
    rules: GameRules | st.SearchStrategy[GameRules] | None = None, *, max_actions: int = 120
) -> st.SearchStrategy[GameState]:
    """States from the deal to the end, reached by random play with QK fouls among it.

    Args:
        rules: Rules, or a strategy for them. By default, any rules of any game.
        max_actions: The longest history.
    """
    chosen = (
        any_rules() if rules is None else st.just(rules) if isinstance(rules, GameRules) else rules
    )
    return st.builds(_some_way_in, chosen, _SEEDS, st.just(max_actions))


def actions(state: GameState) -> st.SearchStrategy[Any]:
    """Actions of the state's game: legal ones, fouls and illegal ones."""
    return _SEEDS.map(lambda seed: any_action(state, Random(seed)))


def played_out(rules: GameRules, seed: int, max_actions: int) -> list[GameState]:
    """Every state of one random game."""
    rng = Random(seed)
    # Uniform bidders never pass a deal out, and uniform QK players never foul.
    quirk = rng.choice([0.0, 0.3, 0.6, 0.9])
    game = [rules.deal(seed, first=rng.randrange(rules.players))]
    while not (state := game[-1]).is_over and len(game) <= max_actions:
        seat, action = None, state.random_action(rng)
        if rng.random() < quirk:
            by, odd = _strategies(state).odd_move(state, rng)
            if state.judge(odd, seat=by).verdict != "illegal":
                seat, action = by, odd
        game.append(state.apply(action, seat=seat))
    return game


def any_action(state: GameState, rng: Random) -> Any:
    if not state.is_over and rng.random() < 0.25:
        return state.random_action(rng)
    return _strategies(state).any_action(state, rng)


def _strategies(state: GameState) -> Any:
    return qk_strategies if isinstance(state, qk.State) else napoleon_strategies


def _some_way_in(rules: GameRules, seed: int, max_actions: int) -> GameState:
    game = played_out(rules, seed, max_actions)
    return game[-1] if seed % 5 == 1 else game[seed % len(game)]
