"""The strategies. Option values come from `rules.options()`, so a new option joins by itself."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from hypothesis import assume
from hypothesis import strategies as st

from trickrules import GameRules, GameState, Option, RulesError, napoleon, qk
from trickrules.testing.choosing import Choose, Move, choose_action, choose_move

RulesT = TypeVar("RulesT", bound=GameRules)
Values = Mapping[str, st.SearchStrategy[Any]]
_INDEX = st.integers(0, 119)  # many small numbers divide 120, so remainders are even

_CARD_NAMES = st.sampled_from(
    ["mighty", "right_jack", "left_jack", "called", "trump 7", "trump 2", "BJ", "LJ", "QH", "AS"]
) | st.sampled_from([str(card) for card in napoleon.JAPANESE.pack])

# These options declare a range that is too wide to be played, or to matter.
_NAPOLEON_VALUES: Values = {
    "hand_size": st.none() | st.integers(6, 12),
    "min_bid": st.integers(1, 13),
    "max_bid": st.none() | st.integers(13, 21),
    "forced_bid": st.builds(napoleon.Bid, st.integers(1, 10), st.sampled_from([None, *"SHC"])),
    "suit_order": st.just([]) | st.permutations("CDHS"),
    "double_from_bid": st.none() | st.integers(10, 15),
    "joker_summons": st.lists(
        st.sampled_from(["3C", "3S", "trump 3", "trump 5"]), max_size=2, unique=True
    ),
}
_QK_VALUES: Values = {
    "hand_size": st.sampled_from([*range(1, 14), 17, 25]),  # the last two leave a short deck
    "cut_number": st.sampled_from([57, None, 9, 13]),
    "revolution_number": st.sampled_from([1729, None, 4, 11]),
    "hand_limit": st.none() | st.integers(2, 25),
    "place_scores": st.lists(st.integers(-3, 5), min_size=1, max_size=7),
}


@functools.cache
def napoleon_rules() -> st.SearchStrategy[napoleon.Rules]:
    """Draw one of Napoleon's presets, with any options changed and any power cards added."""
    return _rules(napoleon.PRESETS, {**_NAPOLEON_VALUES, "ranking": _rankings()})


@functools.cache
def qk_rules() -> st.SearchStrategy[qk.Rules]:
    """Draw one of QK's presets, with any combination of options changed."""
    return _rules(qk.PRESETS, _QK_VALUES)


def any_rules() -> st.SearchStrategy[napoleon.Rules | qk.Rules]:
    """Draw the rules of any game."""
    return napoleon_rules() | qk_rules()


def states(
    rules: GameRules | st.SearchStrategy[GameRules] | None = None, *, max_actions: int = 120
) -> st.SearchStrategy[GameState]:
    """Draw a state from the deal to the end. QK fouls and resignations are among its actions.

    Args:
        rules: Rules, or a strategy for them. By default, any rules of any game.
        max_actions: The longest history.
    """
    if isinstance(rules, GameRules):
        rules = st.just(rules)
    return _states(any_rules() if rules is None else rules, max_actions)


def actions(state: GameState) -> st.SearchStrategy[Any]:
    """Draw an action of the state's game, which may be legal, a foul or illegal."""
    return _actions(state)


@st.composite
def deals(draw: st.DrawFn, rules: st.SearchStrategy[GameRules]) -> GameState:
    """Draw a state in which nobody has acted yet."""
    drawn = draw(rules)
    return drawn.deal(draw(st.integers(0, 2**16)), first=draw(st.integers(0, drawn.players - 1)))


@st.composite
def moves(draw: st.DrawFn, state: GameState, stop_one_in: int = 0) -> Move | None:
    """Draw a seat and an action that the state accepts, or now and then `None`.

    One draw holds both the decision to go on and the move, so that Hypothesis can delete a move
    from the middle of a game.
    """
    choose = _chooser(draw)
    return None if stop_one_in and not choose(range(stop_one_in)) else choose_move(state, choose)


@st.composite
def _states(draw: st.DrawFn, rules: st.SearchStrategy[GameRules], max_actions: int) -> GameState:
    state = draw(deals(rules))
    for _ in range(max_actions):
        if state.is_over or not (move := draw(moves(state, 2 + min(max_actions, 116) // 2))):
            break
        state = state.apply(move.action, seat=move.seat)
    return state


@st.composite
def _actions(draw: st.DrawFn, state: GameState) -> Any:
    return choose_action(state, _chooser(draw))


def _chooser(draw: st.DrawFn) -> Choose:
    def choose(things: Sequence[Any]) -> Any:
        # Hypothesis moves draws about, and replaces any that is then out of range by 0, which
        # would stop the game. So nearly all draws share one range.
        number = draw(_INDEX if len(things) <= 120 else st.integers(0, len(things) - 1))
        return things[number % len(things)]

    return choose


def _values(option: Option) -> st.SearchStrategy[Any]:
    """Return a strategy for the values that an option declares."""
    choices = [value for value, _ in option.choices]
    if option.minimum is not None and option.maximum is not None:
        return st.sampled_from([*choices, *range(option.minimum, option.maximum + 1)[:5]])
    if option.kind == "numbers":
        return st.lists(st.integers(-9, 9), min_size=5, max_size=5)
    if option.kind in ("set", "list"):
        # A list without choices takes only a user's own rules.
        return st.lists(st.sampled_from(choices), unique=True) if choices else st.just([])
    return st.sampled_from(choices)


@st.composite
def power_cards(draw: st.DrawFn, name: str = "house") -> napoleon.PowerCard:
    """Draw a power card. It mostly names cards that other rules single out too."""
    # One list keeps its cards apart, as a card both beside and in `unless` is refused.
    cards = draw(st.lists(_CARD_NAMES, min_size=1, max_size=4, unique=True))
    needed = draw(st.integers(1, len(cards)))
    return napoleon.PowerCard(
        name,
        cards[0],
        beside=cards[1:needed],
        unless=cards[needed:],
        led=draw(st.integers(0, 3)) == 1,
        label=draw(st.sampled_from([None, f"{name} <b>", {"ja": f"役{name}"}])),
    )


@st.composite
def _rankings(draw: st.DrawFn) -> list[Any]:
    ranking: list[Any] = draw(st.lists(st.sampled_from(napoleon.BuiltInPower), unique=True))
    cards = draw(st.lists(st.sampled_from(list(napoleon.POWER_CARDS)), unique=True, max_size=3))
    own = [draw(power_cards(f"house_{n}")) for n in range(draw(st.integers(0, 3)))]
    for power in (*cards, *own):
        ranking.insert(draw(st.integers(0, len(ranking))), power)
    return ranking


def _rules(presets: Mapping[str, RulesT], narrowed: Values) -> st.SearchStrategy[RulesT]:
    bases = list(presets.values())
    values = {it.name: _values(it) for it in bases[0].options()} | dict(narrowed)
    return _changed(st.sampled_from(bases), st.fixed_dictionaries({}, optional=values), values)


@st.composite
def _changed(
    draw: st.DrawFn, bases: st.SearchStrategy[RulesT], some: st.SearchStrategy[Any], values: Values
) -> RulesT:
    base, changes = draw(bases), draw(some)
    untried = set(values) - set(changes)
    while True:
        try:
            return base.replace(**changes)
        except RulesError as error:
            # A change may need another, as `scoring="table"` needs its scores. If no other
            # option is left to try, give up one of the changes that clash.
            if needed := [name for name in error.options if name in untried]:
                untried.remove(needed[0])
                changes[needed[0]] = draw(values[needed[0]])
            else:
                clashing = [name for name in error.options if name in changes]
                assume(clashing)
                del changes[clashing[0]]
