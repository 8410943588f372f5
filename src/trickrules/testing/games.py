"""Strategies for states and actions."""

from __future__ import annotations

from random import Random
from typing import Any

from hypothesis import strategies as st

from trickrules import napoleon, qk
from trickrules.core.game import GameRules, GameState
from trickrules.testing.rules import any_rules

_SEEDS = st.integers(0, 2**32)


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
        action = state.random_action(rng)
        if rng.random() < quirk:
            odd = _qk_action(state, rng) if isinstance(state, qk.State) else napoleon.Pass()
            action = action if state.judge(odd).verdict == "illegal" else odd
        game.append(state.apply(action))
    return game


def any_action(state: GameState, rng: Random) -> Any:
    if not state.is_over and rng.random() < 0.25:
        return state.random_action(rng)
    return _qk_action(state, rng) if isinstance(state, qk.State) else _napoleon_action(state, rng)


def _some_way_in(rules: GameRules, seed: int, max_actions: int) -> GameState:
    game = played_out(rules, seed, max_actions)
    return game[-1] if seed % 5 == 1 else game[seed % len(game)]


def _some_cards(state: GameState, rng: Random, count: int) -> list[Any]:
    """Mostly from the hand of the seat to act."""
    hand = () if state.to_act is None else state.hands[state.to_act]
    cards = hand if hand and rng.random() < 0.85 else state.rules.pack
    return rng.sample(cards, max(1, min(count, len(cards))))


def _napoleon_action(state: Any, rng: Random) -> napoleon.Action:
    [card], suit = _some_cards(state, rng, 1), rng.choice(list(napoleon.Suit))
    size = state.rules.blind_size + rng.choice([0, 0, 0, 1])
    order = rng.choice([None, None, *napoleon.Order])
    candidates: dict[str, list[napoleon.Action]] = {
        "auction": [
            napoleon.Pass(),
            napoleon.Bid(rng.randint(0, 22), rng.choice([None, suit, suit])),
        ],
        "trump": [napoleon.NameTrump(suit)],
        "call": [napoleon.Call(card), napoleon.Call(rng.choice(["BJ", "LJ", "AS"]))],
        "exchange": [napoleon.NameTrump(suit), napoleon.Discard(_some_cards(state, rng, size))],
        "play": [napoleon.Play(card), napoleon.Play(card, rng.choice([None, suit]), order)],
    }
    is_timely = state.phase in candidates and rng.random() < 0.85
    return rng.choice(candidates[state.phase if is_timely else rng.choice(list(candidates))])


def _qk_action(state: qk.State, rng: Random) -> qk.Action:
    if rng.random() < (0.7 if state.discard_count else 0.05):
        return qk.Discard(_some_cards(state, rng, state.discard_count + rng.choice([0, 0, 1])))
    if rng.random() < 0.2:
        return qk.Draw() if rng.random() < 0.5 else qk.Pass()
    size = len(state.field.cards) if state.field and rng.random() < 0.9 else rng.randint(1, 12)
    cards = _some_cards(state, rng, size + rng.choice([0, 0, 0, 1, 2, 3]))
    towers: list[list[list[qk.Card]]] = []
    for card in cards[size:]:
        if not towers or rng.random() < 0.5:
            towers.append([])
        towers[-1].append([card])
    jokers = [rng.randint(0, 13) for _ in range(cards.count(qk.Card.JOKER)) if rng.random() < 0.9]
    return qk.Play(cards[:size], towers, jokers)
