"""Random rules and actions of QK."""

from random import Random
from typing import Any

from hypothesis import strategies as st

from trickrules import qk
from trickrules.testing.declared import Strategies, changes, some_cards

# Where the declared range is too wide to be played, or to matter.
_QK: Strategies = {
    "players": st.integers(2, 6),
    "hand_size": st.integers(1, 11),
    "cut_number": st.sampled_from([57, None, 9, 13]),
    "revolution_number": st.sampled_from([1729, None, 4, 11]),
    "hand_limit": st.none() | st.integers(2, 25),
    "place_scores": st.lists(st.integers(-3, 5), min_size=1, max_size=7),
}


def qk_rules() -> st.SearchStrategy[qk.Rules]:
    """QK's presets, and any combination of its options."""
    return st.sampled_from(list(qk.PRESETS.values())) | _varied_qk() | _varied_qk()


@st.composite
def _varied_qk(draw: st.DrawFn) -> qk.Rules:
    options = qk.STANDARD._values() | draw(changes(qk.STANDARD._kinds(), _QK))
    cards = options["packs"] * (28 + 6 * options["even_copies"] + options["jokers"])
    options["hand_size"] = min(options["hand_size"], cards // options["players"])
    if options["hand_limit"]:
        options["hand_limit"] = max(options["hand_limit"], options["hand_size"] + 1)
    options["composites"] |= options["composites_only"] != "off"
    options["twin_lock"] &= options["primes"] != "semiprime"
    return qk.STANDARD.replace(**options)


def any_action(state: qk.State, rng: Random) -> qk.Action:
    if rng.random() < (0.7 if state.discard_count else 0.05):
        return qk.Discard(some_cards(state, rng, state.discard_count + rng.choice([0, 0, 1])))
    if rng.random() < 0.2:
        return qk.Draw() if rng.random() < 0.5 else qk.Pass()
    size = len(state.field.cards) if state.field and rng.random() < 0.9 else rng.randint(1, 12)
    cards = some_cards(state, rng, size + rng.choice([0, 0, 0, 1, 2, 3]))
    towers: list[list[list[qk.Card]]] = []
    for card in cards[size:]:
        if not towers or rng.random() < 0.5:
            towers.append([])
        towers[-1].append([card])
    jokers = [rng.randint(0, 13) for _ in range(cards.count(qk.Card.JOKER)) if rng.random() < 0.9]
    return qk.Play(cards[:size], towers, jokers)


def odd_move(state: Any, rng: Random) -> tuple[int | None, qk.Action]:
    """A seat, and an action that uniform play seldom takes. It may be illegal."""
    if rng.random() < 0.002 * state.rules.players**2:
        if rng.random() < 0.2:
            return None, qk.Stop()
        return rng.randrange(state.rules.players), qk.Resign()
    return None, any_action(state, rng)
