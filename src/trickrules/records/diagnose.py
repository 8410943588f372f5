"""Reading a record under other rules, to find those that accept it or where they differ."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from trickrules import napoleon, qk
from trickrules.catalog import PRESETS, AnyRules
from trickrules.core.dealing import left_over
from trickrules.core.errors import RecordError, TrickrulesError
from trickrules.core.game import GameRules, GameState
from trickrules.core.i18n import LANGUAGES, Explainable, Message, Translator, joined, say
from trickrules.records.record import Step, steps

_MOST_TEXT = 400_000  # characters of moves to replay, in all
_FIXED = {"qk": ("players", "hand_size"), "napoleon": ("players",)}  # facts of the record


def with_other_rules(
    fault: RecordError, rules: Callable[[], AnyRules], replay: Callable[[Any], object], *, size: int
) -> RecordError:
    """Return the fault, set to try other rules when it is first put into words."""
    if fault.breaks_rules:
        fault.advice = lambda: _advice(rules(), replay, _MOST_TEXT // max(size, 1))
    return fault


def _advice(rules: AnyRules, replay: Callable[[Any], object], tries: int) -> Message | None:
    def fits(other: AnyRules) -> bool:
        nonlocal tries
        tries -= 1
        with suppress(TrickrulesError):
            return tries >= 0 and bool(replay(other))
        return False

    presets = [(name, other) for name, other in _presets(rules) if fits(other)]
    changes: dict[tuple[str, object], AnyRules] = {}
    for name, member, run in _changes(rules):
        # For a count, or for a power's place in the ranking, only the nearest fit is reported.
        if tries > 0 and (name, member) not in changes and (other := next(filter(fits, run), None)):
            changes[name, member] = other
    said = [_change(name, other) for (name, _), other in changes.items()]
    said += [
        say("records.other.preset", **preset_name(name))
        for name, other in presets
        if not any(
            getattr(other, option) == getattr(it, option) for (option, _), it in changes.items()
        )
    ]
    if tries < 0:
        said.append(say("records.other.too_long"))
    return joined(*said) if said else None


def preset_name(name: str) -> dict[str, str]:
    """Return the facts that name a preset by its id, or by its title for those who type no ids."""
    return _labelled("name", name, lambda tr: tr(f"{PRESETS[name].game}.preset.{name}.title"))


def _change(name: str, rules: AnyRules) -> Message:
    value = _labelled("value", rules.settings.text(name), lambda tr: rules.settings.label(name, tr))
    return say("records.other.change", option=f"{rules.game}.{name}", **value)


def _labelled(fact: str, text: str, label: Callable[[Translator], str]) -> dict[str, str]:
    """Return a fact with its labels. In English, only the referee page shows the label."""
    labels = {f"{fact}.{lang}": label(Translator(lang)) for lang in LANGUAGES[1:]}
    return {fact: text, f"{fact}.label": label(Translator()), **labels}


def _presets(rules: AnyRules) -> Iterator[tuple[str, AnyRules]]:
    fixed = {name: getattr(rules, name) for name in _FIXED[rules.game]}
    for name, preset in rules.settings.presets.items():
        with suppress(TrickrulesError):
            if (other := preset.replace(**fixed)) != rules:
                yield name, other


def _changes(rules: AnyRules) -> Iterator[tuple[str, object, Iterator[AnyRules]]]:
    settings = rules.settings
    for name in settings.types:
        if name not in _FIXED[rules.game] and not settings.is_unused(name):
            for member, run in settings.variations(name):
                yield name, member, run


class Divergence(NamedTuple):
    """The first step that differs, with the rulings or events that differ, if any do."""

    step: Step
    ours: Sequence[Explainable]
    theirs: Sequence[Explainable]
    their_state: GameState


def first_divergence(last: GameState, other: GameRules) -> Divergence | None:
    """Find the first move that other rules would refuse, or decide differently.

    Raises `RulesError` if the other rules cannot even make the deal.
    """
    hands, rest, first, *_ = last.dealt
    later = last.dealt.later_arguments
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
        rulings = [] if step.ruling is None else [step.ruling]
        if theirs is None:
            return Divergence(step, rulings, refusals, state)
        if theirs.ruling is not None and any(it.verdict != theirs.ruling.verdict for it in rulings):
            return Divergence(step, rulings, [theirs.ruling], theirs.state)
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
    """Strip an event of its reasons, since the same winner by another rule is no difference."""
    match event:
        case napoleon.TrickWon(trick):
            return "trick", trick.winner, trick.points
        case napoleon.Ended(result) | qk.Ended(result):
            return "result", result.winners, result.scores
    return event
