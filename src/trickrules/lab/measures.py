"""What is measured in each game."""

from __future__ import annotations

import numbers
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from attrs import evolve, frozen

from trickrules import analysis, napoleon, qk
from trickrules.catalog import AnyRules, AnyState
from trickrules.core.errors import NotationError, TrickrulesError
from trickrules.core.text import quoted
from trickrules.lab.estimates import Number
from trickrules.napoleon import Phase, Play, State
from trickrules.records.record import Record, steps

Measures = Mapping[str, Callable[[Any], object]]
Values = dict[str, Number | None]

UNFINISHED = "unfinished"
TRICKS = "tricks_by_"
_LARGEST = 1e150  # whose square is still a float

# A measure of how often a rule comes into play is taken only if some rule set has that rule.
_IF_IN_FORCE: dict[str, Callable[[napoleon.Rules], object]] = {
    "misdeal": lambda rules: rules.misdeal is not None,
    "forced_bid": lambda rules: rules.compiled.forced_bid,
    "trump_changed": lambda rules: rules.trump_change_cost is not None,
    "summons": lambda rules: rules.settings.active_members("joker_summons"),
    "demands": lambda rules: rules.napoleon_may_demand,
    f"{TRICKS}joker_is_trump": lambda rules: rules.joker_is_trump and rules.jokers,
    f"{TRICKS}suit_order": lambda rules: rules.suit_order,
}
_OF_ACTIONS = ("forced_bid", "trump_changed", "summons", "demands")


@frozen
class Observer:
    """Takes the same measures of every game in a run, so that its rule sets can be compared."""

    built_in: tuple[str, ...]
    own: Measures

    @classmethod
    def of(
        cls, rule_sets: Sequence[AnyRules], own: object, *, by: Sequence[str], taken: Iterable[str]
    ) -> Observer:
        """Choose the measures. Wins are counted `by` seat or bot, and `taken` are other columns."""
        of_napoleon = [rules for rules in rule_sets if isinstance(rules, napoleon.Rules)]
        kinds = ["wins", "score"] if any(map(_scores_more_than_wins, rule_sets)) else ["wins"]
        by = by if of_napoleon else list(dict.fromkeys(["seat", *by]))
        seats = range(max(rules.players for rules in rule_sets))
        each = [f"{kind}_{who}_{seat}" for who in by for kind in kinds for seat in seats]
        if of_napoleon:
            rankings = sorted((rules.ranking for rules in of_napoleon), key=len, reverse=True)
            names = ["made", "bid", "points", "redeal", "alone"]
            names += [name for name, has in _IF_IN_FORCE.items() if any(map(has, of_napoleon))]
            names += [f"{TRICKS}{power}" for power in [*dict.fromkeys(chain(*rankings)), "trump"]]
            names += [*each, *(f"score_{role}" for role in napoleon.Role)]
        else:
            names = [*each, "turns", "fouls", "cuts", "revolutions", "stalemate"]
            names += ["composites", "largest_hand"]
        return cls(tuple(names), _checked(own, {UNFINISHED, *taken}))

    @property
    def names(self) -> tuple[str, ...]:
        return (*dict.fromkeys([*self.built_in, *self.own]), UNFINISHED)

    def __call__(self, state: AnyState | None, game: str, *, shift: int = 0) -> Values:
        """Measure a game, which errors call `game`. Bot 0 sat `shift` seats after the first."""
        if state is None or (result := state.result) is None:
            return {**dict.fromkeys(self.names), UNFINISHED: None if state is None else True}
        found = _of_qk(state) if isinstance(state, qk.State) else _of_napoleon(state, self.built_in)
        for who, origin in (("seat", state.first), ("bot", shift)):
            for seat, score in enumerate(result.scores):
                place = (seat - origin) % len(result.scores)
                found[f"wins_{who}_{place}"] = seat in result.winners
                found[f"score_{who}_{place}"] = score
        values = {name: found.get(name) for name in self.built_in}
        for name, function in self.own.items():
            values[name] = _measured(name, function, state, game)
        return {**values, UNFINISHED: False}

    def of_record(self, record: Record, game: str) -> Values:
        """Measure a real game, leaving out whatever could rest on something that was made up."""
        assert isinstance(record.state, AnyState)
        safe = self
        if record.filled_in:  # there is no telling what a user's own measure looks at
            solvers = (open_hand_points, open_hand_made) if _shows_all_play(record) else ()
            safe = evolve(self, own={name: it for name, it in self.own.items() if it in solvers})
        unknown = set(self.own) - set(safe.own)
        if not record.knows_sides:
            unknown.add("alone")
        if record.result is None:
            unknown |= {
                it for it in self.built_in if it.startswith(("made", "points", "wins", "score"))
            }
        if record.filled_in and (record.gaps is None or record.gaps.guesses):
            unknown |= {*_OF_ACTIONS, "largest_hand"}
        values = safe(record.state, game)
        return {name: None if name in unknown else values[name] for name in self.names}


def _shows_all_play(record: Record) -> bool:
    """Return whether a deal's record gives its result, and every card held at the first lead."""
    lead = next((step for step in steps(record) if step.state.phase == "play"), None)
    if lead is None or record.gaps is None or record.result is None:
        return False
    return lead.hands is None or tuple(map(len, lead.hands)) == lead.state.hand_sizes


def _scores_more_than_wins(rules: AnyRules) -> bool:
    return (
        rules.place_scores != (1,) if isinstance(rules, qk.Rules) else rules.scoring != "win_loss"
    )


def _of_napoleon(state: napoleon.State, names: Iterable[str]) -> Values:
    result = state.result
    if result is None or result.napoleon is None or state.bid is None:
        return {"redeal": True, "misdeal": result is not None and result.rule == "napoleon.misdeal"}
    decided = Counter(TRICKS + trick.rule.rpartition(".")[2] for trick in state.tricks)
    side = (result.napoleon, result.adjutant)
    events = () if set(names).isdisjoint(_OF_ACTIONS) else state.events  # they take time to build
    orders = Counter(str(it.order) for it in events if isinstance(it, napoleon.Ordered))
    return {
        "made": result.won,
        "bid": state.bid.count,
        "points": result.points,
        "redeal": False,
        "misdeal": False,
        "alone": result.adjutant is None,
        "forced_bid": any(isinstance(it, napoleon.AuctionWon) and it.is_forced for it in events),
        "trump_changed": any(isinstance(it, napoleon.TrumpNamed) and it.is_change for it in events),
        "summons": orders["summon"],
        "demands": orders["demand"],
        **{name: decided[name] for name in names if name.startswith(TRICKS)},
        "score_napoleon": result.scores[result.napoleon],
        "score_adjutant": None if result.adjutant is None else result.scores[result.adjutant],
        "score_ally": next(it for seat, it in enumerate(result.scores) if seat not in side),
    }


def _of_qk(state: qk.State) -> Values:
    events = state.events
    kinds = Counter(map(type, events))
    played = [event for event in events if isinstance(event, qk.Played)]
    return {
        "turns": kinds[qk.Played] + kinds[qk.Fouled] + kinds[qk.Passed],
        "fouls": kinds[qk.Fouled],
        "cuts": sum(event.rule == "qk.cut" for event in played),
        "revolutions": kinds[qk.Revolved],
        "stalemate": state.result is not None and state.result.rule == "qk.stalemate",
        "composites": sum(bool(event.play.factors) for event in played),
        "largest_hand": _largest_hand(events),
    }


def _largest_hand(events: Iterable[qk.Event]) -> int:
    sizes: Counter[int] = Counter()
    largest = 0
    for event in events:
        match event:
            case qk.Dealt(seat, cards) | qk.Drew(seat, cards):
                sizes[seat] += len(cards)
                largest = max(largest, sizes[seat])
            case qk.Played(seat, play):
                sizes[seat] -= len(play.all_cards)
            case qk.Discarded(seat, cards):
                sizes[seat] -= len(cards)
    return largest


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
    name: str, function: Callable[[Any], Any], state: AnyState, game: str
) -> Number | None:
    where = f"In {game}, the measure {name!r}"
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


def open_hand_points(state: State) -> int | None:
    """Measure the points of Napoleon's side, had everyone played perfectly with open hands.

    The auction, the call and the discards are those of the game. It needs the `fast` extra to be
    affordable, and then takes a fraction of a second a deal.
    """
    opening = _at_first_lead(state)
    return None if opening is None else analysis.solve(opening).points


def open_hand_made(state: State) -> bool | None:
    """Measure whether Napoleon's side could force a win, as `open_hand_points` does."""
    opening = _at_first_lead(state)
    return None if opening is None else analysis.can_make(opening)


def _at_first_lead(state: State) -> State | None:
    if not isinstance(state, State):
        raise NotationError(f"Expected the state of a deal of Napoleon, not {quoted(state)}.")
    actions = [action for _, action in state.actions]
    led = next((n for n, it in enumerate(actions) if isinstance(it, Play)), len(actions))
    opening = state.at(led)
    return opening if opening.phase is Phase.PLAY else None
