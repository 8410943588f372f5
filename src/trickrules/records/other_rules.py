"""Which rules were they playing? Those under which a refused record would replay."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from trickrules.catalog import AnyRules
from trickrules.core.errors import RecordError, TrickrulesError
from trickrules.core.messages import Message, joined, say
from trickrules.core.voice import LANGUAGES, Voice

_MOST_TEXT = 400_000  # characters of moves to replay, in all
_AT_THE_TABLE = {"qk": ("players", "hand_size"), "napoleon": ("players",)}  # no matter of rules


def with_other_rules(
    fault: RecordError, rules: Callable[[], AnyRules], replay: Callable[[Any], object], *, size: int
) -> RecordError:
    """The fault, which will try other rules when it is first put into words."""
    if fault.breaks_rules:
        fault._advice = lambda: _advice(rules(), replay, _MOST_TEXT // max(size, 1))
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
        # Of a count, or of a power's places, only the nearest that fits is news.
        if tries > 0 and (name, member) not in changes and (other := next(filter(fits, run), None)):
            changes[name, member] = other
    said = [_change(name, other) for (name, _), other in changes.items()]
    said += [
        say("records.other.preset", name=name)
        for name, other in presets
        if not any(
            getattr(other, option) == getattr(it, option) for (option, _), it in changes.items()
        )
    ]
    if tries < 0:
        said.append(say("records.other.too_long"))
    return joined(*said) if said else None


def _change(name: str, rules: AnyRules) -> Message:
    labels = {f"value.{lang}": rules._shown(name, Voice(lang)) for lang in LANGUAGES[1:]}
    value = _written(rules._plain()[name])
    return say("records.other.change", option=f"{rules._game}.{name}", value=value, **labels)


def _presets(rules: AnyRules) -> Iterator[tuple[str, AnyRules]]:
    table = {name: getattr(rules, name) for name in _AT_THE_TABLE[rules._game]}
    for name, preset in rules._presets.items():
        with suppress(TrickrulesError):
            if (other := preset.replace(**table)) != rules:
                yield name, other


def _changes(rules: AnyRules) -> Iterator[tuple[str, object, Iterator[AnyRules]]]:
    def valid(name: str, values: Any) -> Iterator[AnyRules]:
        for value in values:
            with suppress(TrickrulesError):
                yield rules._replaced({name: value})

    for name, kind in rules._kinds().items():
        if name not in _AT_THE_TABLE[rules._game] and not rules._is_idle(name):
            for member, values in kind.others(getattr(rules, name)):
                yield name, member, valid(name, values)


def _written(value: object) -> str:
    """As `--set` takes it."""
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)
