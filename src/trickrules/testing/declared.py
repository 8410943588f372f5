"""What both games' strategies share. Values come from the options' own declarations."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Any

from hypothesis import strategies as st

from trickrules.core.game import GameState
from trickrules.core.option_types import Count, OptionType, Several, Unsettable

Strategies = Mapping[str, st.SearchStrategy[Any]]


def changes(
    kinds: Mapping[str, OptionType], special: Strategies
) -> st.SearchStrategy[dict[str, Any]]:
    values = {name: special[name] if name in special else _values(kinds[name]) for name in kinds}
    return st.fixed_dictionaries({}, optional=values)


def _values(kind: OptionType) -> st.SearchStrategy[Any]:
    match kind:
        case Unsettable():
            return st.none() | _values(kind.kind)
        case Count():
            return st.integers(kind.low, min(kind.high, kind.low + 4))
        case Several():
            return st.lists(_values(kind.member), unique=True)
    return st.sampled_from(kind.offered())  # with none to offer, this fails and is not passed over


def some_cards(state: GameState, rng: Random, count: int) -> list[Any]:
    """Mostly from the hand of the seat to act."""
    hand = () if state.to_act is None else state.hands[state.to_act]
    cards = hand if hand and rng.random() < 0.85 else state.rules.pack
    return rng.sample(cards, max(1, min(count, len(cards))))
