"""What every game's options can do: be declared, copied, compared, stored and described."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple, Self, cast

import attrs

from trickrules.core.checks import did_you_mean, items
from trickrules.core.errors import RulesError, TrickrulesError
from trickrules.core.forms import Option, described, sheet
from trickrules.core.i18n import Translator, say
from trickrules.core.labels import option_named, value_named
from trickrules.core.option_types import OptionType, OwnRule, Plain, Several
from trickrules.core.text import keyword, quoted


class Reading:
    """A value that is our own reading (†). If one source states it and another does not, further
    options of the same rule tell the two apart."""

    def __init__(self, value: object, **beside: object) -> None:
        self.value = value
        self.beside = beside


class Declaration(NamedTuple):
    kind: OptionType
    default: Any
    needs: Callable[[Any], object] | None
    readings: tuple[Reading, ...]


def option(
    default: object,
    kind: OptionType,
    *readings: Reading,
    needs: Callable[[Any], object] | None = None,
) -> Any:
    """Declare an option.

    Args:
        default: Its value in the game's first preset, and in any file that leaves it out.
        kind: The values that it may take.
        readings: Those of them that are our own reading.
        needs: Is given the rules, and says whether the option has anything to act on.
    """

    def convert(value: object, rules: Any, field: Any) -> Any:
        try:
            return kind.read(value)
        except TrickrulesError as hint:
            facts = {"value": quoted(value), "allowed": kind.allowed(), "hint": hint}
            cause = say("core.error.bad_value", name=f"{rules._game}.{field.name}", **facts)
            raise RulesError(cause, options=[field.name]) from None

    declaration = Declaration(kind, kind.read(default), needs, readings)
    return attrs.field(
        default=declaration.default,
        converter=attrs.Converter(convert, takes_self=True, takes_field=True),
        metadata={"option": declaration},
    )


class GameOptions:
    """The base of each game's frozen attrs class of options."""

    _game: ClassVar[str]
    _presets: ClassVar[Mapping[str, Any]]

    def __new__(cls, *args: object, **options: object) -> Self:
        # attrs would refuse a wrong name too, but without offering the right one.
        for name in options:
            if name not in cls._declared():
                raise cls._no_such_option(name)
        return super().__new__(cls)

    def replace(self, /, **options: Any) -> Self:
        """A checked copy with other options.

        Values may be typed, or plain as TOML holds them. `None` or `"unset"` unsets.
        """
        return self._replaced(options)

    def diff(self, other: Self) -> dict[str, tuple[Any, Any]]:
        """The options in which two rule sets differ, as `{name: (mine, theirs)}`."""
        if not isinstance(other, GameOptions) or other._game != self._game:
            raise RulesError(say("core.error.other_game", game=self._game, other=quoted(other)))
        pairs = ((name, getattr(self, name), getattr(other, name)) for name in self._kinds())
        return {name: (mine, theirs) for name, mine, theirs in pairs if mine != theirs}

    def options(self, lang: str = "en") -> tuple[Option, ...]:
        """Every option with its words, its choices and its value: enough to make a form."""
        voice = Translator(lang)
        return tuple(described(self, name, voice) for name in self._declared())

    def describe(self, lang: str = "en") -> str:
        """A one-page sheet for a table to agree on. `†` marks our readings, `*` house rules."""
        return sheet(self, Translator(lang))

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
    def _declared(cls) -> dict[str, Declaration]:
        fields = attrs.fields(cast("type[attrs.AttrsInstance]", cls))
        return {field.name: field.metadata["option"] for field in fields}

    @classmethod
    @functools.cache
    def _kinds(cls) -> dict[str, OptionType]:
        return {name: declared.kind for name, declared in cls._declared().items()}

    @classmethod
    def _named(cls, presets: dict[str, Self]) -> Mapping[str, Self]:
        """Make these the game's presets, by which any other rules are named."""
        cls._presets = MappingProxyType(presets)
        return cls._presets

    @classmethod
    def _no_such_option(cls, name: str) -> RulesError:
        hint = did_you_mean(name, cls._kinds())
        cause = say("core.error.no_option", game=cls._game, name=quoted(name), hint=hint)
        return RulesError(cause, options=[name])

    def _values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._kinds()}

    def _plain(self) -> dict[str, Plain]:
        """Every option, as files hold it."""
        return {name: kind.plain(getattr(self, name)) for name, kind in self._kinds().items()}

    def _members(self, name: str) -> tuple[Any, ...]:
        value = getattr(self, name)
        return value if isinstance(value, tuple) else (value,)

    def _own_rules(self) -> list[OwnRule]:
        members = (member for name in self._kinds() for member in self._members(name))
        return [member for member in members if isinstance(member, OwnRule)]

    def _replaced(self, options: Mapping[str, object], extensions: Iterable[OwnRule] = ()) -> Self:
        """`replace`, with more of a user's own rules that values may name."""
        own = [*self._own_rules(), *own_rules(extensions)]
        changes: dict[str, object] = {}
        for written, value in options.items():
            name = keyword(written)
            if name not in self._kinds():
                name = option_named(self, written)
            if name in changes:
                raise RulesError(say("core.error.given_twice", name=name), options=[name])
            kind, value = self._kinds()[name], value_named(self, name, value)
            changes[name] = _resolved(kind, value, own) if own else value
        return type(self)(**{**self._values(), **changes})

    def _varied(self, name: str, value: object) -> Self:
        """`replace` for one option. Reading the others again costs more than a question."""
        other = object.__new__(type(self))
        vars(other).update(self._values(), _book=self._book)
        vars(other)[name] = self._kinds()[name].read(value)
        other.__attrs_post_init__()
        return other

    def __attrs_post_init__(self) -> None:
        """Refuse options that do not go together."""

    @functools.cached_property
    def _nearest_preset(self) -> tuple[str, tuple[str, ...]]:
        """The preset that differs least, and the options in which it does."""
        differences = ((name, tuple(self.diff(rules))) for name, rules in self._presets.items())
        return min(differences, key=lambda pair: len(pair[1]))

    @functools.cached_property
    def _book(self) -> str:
        """The rule book for these rules: each is named after a preset, and covers its variants."""
        return "-".join(self._nearest_preset[0].split("-")[:2])

    @functools.cached_property
    def _readings(self) -> frozenset[str]:
        """The options whose value is our reading."""

        def has(name: str, value: object) -> bool:
            return bool(getattr(self, name) == self._kinds()[name].read(value))

        return frozenset(
            name
            for name, declared in self._declared().items()
            for reading in declared.readings
            if has(name, reading.value) and all(has(*pair) for pair in reading.beside.items())
        )

    def _is_idle(self, name: str) -> bool:
        needs, members = self._declared()[name].needs, self._members(name)
        return bool((needs and not needs(self)) or (members and not self._active_members(name)))

    def _active_members(self, name: str) -> tuple[Any, ...]:
        """A value's members, without any that name a card which the pack lacks."""
        return self._members(name)

    def _shown(self, name: str, voice: Translator) -> str:
        """An option's value in the players' words."""
        return voice.listing(self._shown_member(name, it, voice) for it in self._members(name))

    def _in_effect(self, name: str, voice: Translator) -> str:
        """What an option's value comes to under these rules, in the players' words."""
        members = self._active_members(name)
        return voice.listing(self._shown_member(name, member, voice) for member in members)

    def _shown_member(self, name: str, member: object, voice: Translator) -> str:
        if isinstance(member, OwnRule):
            return member._label_in(voice.lang)
        if isinstance(member, bool):
            return voice("core.yes" if member else "core.no")
        key = f"{self._game}.option.{name}.values.{'unset' if member is None else member}"
        return voice(key) if voice.has(key) else voice.word(self._game, str(member))


def _resolved(kind: OptionType, value: object, own: Iterable[OwnRule]) -> object:
    """A value with a user's own rule for each of their names, where this kind takes such a rule."""
    named = {keyword(rule.name): rule for rule in own if kind.takes(rule)}
    if named and isinstance(kind, Several) and isinstance(value, str | list | tuple):
        return [_resolved(kind.member, member, named.values()) for member in kind.split(value)]
    return named.get(keyword(value), value) if isinstance(value, str) else value


def own_rules(extensions: object) -> list[OwnRule]:
    """The `extensions=` argument of a loader, checked."""
    given = (
        [extensions] if isinstance(extensions, OwnRule) else items("a list of rules", extensions)
    )
    rules = [rule for rule in given if isinstance(rule, OwnRule)]
    if len(rules) < len(given):
        raise RulesError(f"extensions are your own rules, such as a Power: {quoted(given)}.")
    return rules
