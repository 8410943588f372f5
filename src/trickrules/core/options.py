"""What every game's options can do: be copied, compared, stored and described."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple, Self, cast

import attrs

from trickrules.core.errors import RulesError
from trickrules.core.kinds import Kind, Plain, Several
from trickrules.core.messages import Voice
from trickrules.core.own_rule import OwnRule
from trickrules.core.text import did_you_mean, items, keyword, quoted


class Source(NamedTuple):
    """A preset: how it differs from the defaults, and which of its values are our reading."""

    changes: Mapping[str, object]
    readings: frozenset[str] = frozenset()

    def varied(self, *readings: str, **changes: object) -> Source:
        """A further preset. A value that it leaves alone stays a reading, if it was one."""
        kept = self.readings.difference(changes)
        return Source({**self.changes, **changes}, kept.union(readings))


class GameOptions:
    """The base of each game's frozen attrs class of options."""

    _game: ClassVar[str]
    _sources: ClassVar[Mapping[str, Source]]

    def __new__(cls, *args: object, **options: object) -> Self:
        # attrs would refuse a wrong name too, but without offering the right one.
        for name in options:
            if name not in cls._kinds():
                raise cls._no_such_option(name)
        return super().__new__(cls)

    def replace(self, /, **options: object) -> Self:
        """A checked copy with other options.

        Values may be typed, or plain as TOML holds them. `None` or `"unset"` unsets.
        """
        return self._replaced(options)

    def diff(self, other: Self) -> dict[str, tuple[Any, Any]]:
        """The options in which two rule sets differ, as `{name: (mine, theirs)}`."""
        if not isinstance(other, GameOptions) or other._game != self._game:
            raise RulesError(f"{self._game} rules compare only with others, not {quoted(other)}.")
        pairs = ((name, getattr(self, name), getattr(other, name)) for name in self._kinds())
        return {name: (mine, theirs) for name, mine, theirs in pairs if mine != theirs}

    def describe(self, lang: str = "en") -> str:
        """A one-page sheet for a table to agree on. `†` marks our readings, `*` house rules."""
        voice = Voice(lang)
        preset, changed = self._nearest_preset
        lines = [f"{voice(f'{self._game}.preset.{preset}.title')} ({preset})", ""]
        for name in self._kinds():
            mark = " *" if name in changed else " †" if name in self._readings else ""
            label = voice(f"{self._game}.option.{name}.label")
            lines.append(
                voice("core.sheet.line", label=label, value=self._shown(name, voice)) + mark
            )
        notes = [voice("core.sheet.changed", preset=preset)] if changed else []
        notes += [voice("core.sheet.reading")] if self._readings else []
        return "\n".join([*lines, "", *notes]).rstrip()

    def __repr__(self) -> str:
        preset, changed = self._nearest_preset
        plain = self._plain()
        changes = ", ".join(f"{name}={plain[name]!r}" for name in changed)
        return f"preset({preset!r})" + (f".replace({changes})" if changes else "")

    def __reduce__(self) -> tuple[Callable[[], Self], tuple[()]]:
        # Options alone, so that cached tables are not stored.
        return functools.partial(type(self), **self._values()), ()

    @classmethod
    @functools.cache
    def _kinds(cls) -> dict[str, Kind]:
        fields = attrs.fields(cast("type[attrs.AttrsInstance]", cls))
        return {field.name: field.metadata["kind"] for field in fields}

    @classmethod
    def _no_such_option(cls, name: str) -> RulesError:
        hint = did_you_mean(name, cls._kinds())
        return RulesError(f"{cls._game} has no option {quoted(name)}. {hint}")

    def _values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._kinds()}

    def _plain(self) -> dict[str, Plain]:
        """Every option, as files hold it."""
        return {name: kind.plain(getattr(self, name)) for name, kind in self._kinds().items()}

    def _own_rules(self) -> list[OwnRule]:
        values = [
            value if isinstance(value, tuple) else [value] for value in self._values().values()
        ]
        return [member for value in values for member in value if isinstance(member, OwnRule)]

    def _replaced(self, options: Mapping[str, object], extensions: Iterable[OwnRule] = ()) -> Self:
        """`replace`, with more of a user's own rules that values may name."""
        own = {keyword(rule.name): rule for rule in [*self._own_rules(), *own_rules(extensions)]}

        def resolved(value: object) -> object:
            return own.get(keyword(value), value) if isinstance(value, str) else value

        changes: dict[str, object] = {}
        for written, value in options.items():
            name = keyword(written)
            if name not in self._kinds():
                raise self._no_such_option(written)
            if name in changes:
                raise RulesError(f"{name} is given twice.")
            kind = self._kinds()[name]
            if own and isinstance(kind, Several) and isinstance(value, str | list | tuple):
                changes[name] = [resolved(member) for member in kind.split(value)]
            else:
                changes[name] = resolved(value)
        return type(self)(**{**self._values(), **changes})

    @classmethod
    @functools.cache
    def _presets(cls) -> Mapping[str, Self]:
        return MappingProxyType({name: cls(**cls._sources[name].changes) for name in cls._sources})

    @functools.cached_property
    def _nearest_preset(self) -> tuple[str, tuple[str, ...]]:
        """The preset that differs least, and the options in which it does."""
        differences = ((name, tuple(self.diff(rules))) for name, rules in self._presets().items())
        return min(differences, key=lambda pair: len(pair[1]))

    @functools.cached_property
    def _readings(self) -> frozenset[str]:
        """The options whose value is our reading. Found from values, so equal rules agree."""
        preset, changed = self._nearest_preset
        readings = self._sources[preset].readings.difference(changed)
        # A further preset is named after its parent, whose readings return with their values.
        for name, parent in self._presets().items():
            if preset.startswith(name):
                readings |= (
                    self._sources[name].readings.intersection(changed).difference(self.diff(parent))
                )
        return readings

    def _shown(self, name: str, voice: Voice) -> str:
        """An option's value in the players' words."""
        value = getattr(self, name)
        members = value if isinstance(value, tuple) else [value]
        return voice.listing(self._shown_member(name, member, voice) for member in members)

    def _shown_member(self, name: str, member: object, voice: Voice) -> str:
        if isinstance(member, bool):
            return voice("core.yes" if member else "core.no")
        key = f"{self._game}.option.{name}.values.{'unset' if member is None else member}"
        return voice(key) if voice.has(key) else voice.word(self._game, str(member))


def own_rules(extensions: object) -> list[OwnRule]:
    """The `extensions=` argument of a loader, checked."""
    given = (
        [extensions] if isinstance(extensions, OwnRule) else items("a list of rules", extensions)
    )
    rules = [rule for rule in given if isinstance(rule, OwnRule)]
    if len(rules) < len(given):
        raise RulesError(f"extensions are Power, Scoring or PrimeFilter objects: {quoted(given)}.")
    return rules
