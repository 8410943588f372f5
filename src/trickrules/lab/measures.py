"""What is written down about each game."""

from __future__ import annotations

import numbers
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from attrs import frozen

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules, AnyState
from trickrules.core.errors import NotationError, TrickrulesError
from trickrules.core.text import quoted
from trickrules.lab.estimates import Number

Measures = Mapping[str, Callable[[Any], object]]
Values = dict[str, Number | None]

UNFINISHED = "unfinished"
WINS = "wins_seat_"
TRICKS = "tricks_by_"
_LARGEST = 1e150  # whose square is still a float


@frozen
class Observer:
    """Takes the same measures of every game in a run, so that its rule sets can be compared."""

    built_in: tuple[str, ...]
    own: Measures

    @classmethod
    def of(
        cls, rule_sets: Sequence[AnyRules], own: object, *, by_seat: bool, taken: Iterable[str]
    ) -> Observer:
        """`by_seat` adds each seat's wins to Napoleon. `taken` are the names of other columns."""
        wins = [f"{WINS}{seat}" for seat in range(max(rules.players for rules in rule_sets))]
        if isinstance(rule_sets[0], qk.Rules):
            names = [*wins, "turns", "fouls", "cuts", "revolutions", "stalemate"]
        else:
            rankings = (rules.ranking for rules in rule_sets if isinstance(rules, napoleon.Rules))
            powers = dict.fromkeys(chain(*sorted(rankings, key=len, reverse=True)))
            names = ["made", "bid", "points", "redeal", "alone"]
            names += [f"{TRICKS}{power}" for power in [*powers, "trump"]]
            names += wins if by_seat else []
        return cls(tuple(names), _checked(own, {UNFINISHED, *taken}))

    @property
    def names(self) -> tuple[str, ...]:
        return (*dict.fromkeys([*self.built_in, *self.own]), UNFINISHED)

    def __call__(self, state: AnyState, seed: int) -> Values:
        if (result := state.result) is None:
            return {**dict.fromkeys(self.names), UNFINISHED: True}
        found: Values = {
            f"{WINS}{seat}": seat in result.winners for seat in range(state.rules.players)
        }
        found |= (
            _of_qk(state) if isinstance(state, qk.State) else _of_napoleon(state, self.built_in)
        )
        values = {name: found.get(name) for name in self.built_in}
        for name, function in self.own.items():
            values[name] = _measured(name, function, state, seed)
        return {**values, UNFINISHED: False}


def _of_napoleon(state: napoleon.State, names: Iterable[str]) -> Values:
    result = state.result
    if result is None or state.bid is None:
        return {"redeal": True}
    decided = Counter(TRICKS + trick.rule.rpartition(".")[2] for trick in state.tricks)
    return {
        "made": result.won,
        "bid": state.bid.count,
        "points": result.points,
        "redeal": False,
        "alone": result.adjutant is None,
        **{name: decided[name] for name in names if name.startswith(TRICKS)},
    }


def _of_qk(state: qk.State) -> Values:
    events = state.events
    kinds = Counter(map(type, events))
    plays = (event.play for event in events if isinstance(event, qk.Played))
    return {
        "turns": kinds[qk.Played] + kinds[qk.Fouled] + kinds[qk.Passed],
        "fouls": kinds[qk.Fouled],
        "cuts": sum(state.rules.judge_play(play).rule == "qk.cut" for play in plays),
        "revolutions": kinds[qk.Revolved],
        "stalemate": state.result is not None and state.result.rule == "qk.stalemate",
    }


def _checked(measures: object, taken: set[str]) -> Measures:
    if measures is None:
        return {}
    if not isinstance(measures, Mapping):
        raise NotationError(
            f"measures must map names to functions of the final state, not {quoted(measures)}."
        )
    for name, function in measures.items():
        if not isinstance(name, str) or not name:
            raise NotationError(f"A measure's name must be text, not {quoted(name)}.")
        if name in taken:
            raise NotationError(f"Rows have a column {name!r} already. Rename your measure.")
        if not callable(function):
            raise NotationError(f"The measure {name!r} needs a function, not {quoted(function)}.")
    return dict(measures)


def _measured(
    name: str, function: Callable[[Any], Any], state: AnyState, seed: int
) -> Number | None:
    where = f"In the game with seed {seed}, the measure {name!r}"
    try:
        value = function(state)
    except Exception as error:
        is_redeal = state.result is not None and not state.result.winners
        hint = " That deal was passed out: give None for such a game." if is_redeal else ""
        raise TrickrulesError(f"{where} raised {error!r}.{hint}") from error
    if getattr(value, "shape", None) == ():
        value = value.item()  # a NumPy scalar
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, numbers.Real) and -_LARGEST < value < _LARGEST:  # type: ignore[operator]
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    raise TrickrulesError(
        f"{where} gave {quoted(value)}. It must give True, False, None, "
        f"or a finite number within ±{_LARGEST:g}."
    )
