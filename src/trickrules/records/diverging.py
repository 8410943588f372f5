"""The first move of a game that other rules would refuse, or decide differently."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from trickrules import napoleon, qk
from trickrules.core.dealing import left_over
from trickrules.core.game import GameRules, GameState
from trickrules.core.messages import Explainable
from trickrules.records.record import Step, steps


class Divergence(NamedTuple):
    """`ours` and `theirs` are the rulings or events that differ: none, if only the turn does."""

    step: Step
    ours: Sequence[Explainable]
    theirs: Sequence[Explainable]
    their_state: GameState


def first_divergence(last: GameState, other: GameRules) -> Divergence | None:
    """Raises `RulesError` if the other rules cannot even make the deal."""
    hands, rest, first, *_ = last._deal
    later = last._deal.later_arguments
    # Undrawn cards that the other pack lacks are no reason to stop before they turn up.
    spare = left_over(other.pack, [card for hand in hands for card in hand])
    deck = [spare.pop(spare.index(card)) for card in rest if card in spare]
    state = other.start(hands, deck if isinstance(other, qk.Rules) else rest, first=first, **later)

    refusals = []
    for seat, action in last.actions:
        if (ruling := state.judge(action, seat=seat)).verdict == "illegal":
            refusals.append(ruling)
            break
        state = state.apply(action, seat=seat)

    their_steps = steps(state)
    for step in steps(last):
        theirs = next(their_steps, None)
        if theirs is None:
            return Divergence(step, [step.ruling] if step.ruling else [], refusals, state)
        if step.ruling and theirs.ruling and step.ruling.verdict != theirs.ruling.verdict:
            return Divergence(step, [step.ruling], [theirs.ruling], theirs.state)
        ours_only, theirs_only = _lacking(step, theirs), _lacking(theirs, step)
        if ours_only or theirs_only or _turn(step.state) != _turn(theirs.state):
            return Divergence(step, ours_only, theirs_only, theirs.state)
    return None


def _turn(state: GameState) -> tuple[object, ...]:
    return state.phase, state.to_act


def _lacking(step: Step, other: Step) -> list[Any]:
    substance = list(map(_substance, other.events))
    return [event for event in step.events if _substance(event) not in substance]


def _substance(event: object) -> object:
    """An event without its reasons: the same winner by another rule is no difference."""
    match event:
        case napoleon.TrickWon(trick):
            return "trick", trick.winner, trick.points
        case napoleon.Ended(result) | qk.Ended(result):
            return "result", result.winners, result.scores
    return event
