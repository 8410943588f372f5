"""What every game's options can do: be declared, copied, compared, stored and described."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, cast

import attrs

from trickrules.core.checks import did_you_mean, items
from trickrules.core.errors import RulesError, TrickrulesError
from trickrules.core.forms import Option, described, sheet
from trickrules.core.i18n import Translator, say
from trickrules.core.labels import option_named, value_named
from trickrules.core.option_types import NamedRule, OptionType, OwnRule
from trickrules.core.text import quoted

RulesT = TypeVar("RulesT", bound="GameOptions")


class Reading:
    """A value of an option that is our own interpretation (†).

    One source may state it where another does not. The options in `beside` tell the two apart.
    """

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
            if isinstance(value, list):  # names and labels may have been looked up already
                value = [str(it) if isinstance(it, str | NamedRule) else it for it in value]
            facts = {"value": quoted(value), "allowed": kind.allowed(), "hint": hint}
            cause = say("core.error.bad_value", name=f"{rules.game}.{field.name}", **facts)
            raise RulesError(cause, options=[field.name]) from None

    declaration = Declaration(kind, kind.read(default), needs, readings)
    return attrs.field(
        default=declaration.default,
        converter=attrs.Converter(convert, takes_self=True, takes_field=True),
        metadata={"option": declaration},
    )


class GameOptions:
    """The base of each game's frozen attrs class of options."""

    game: ClassVar[str]
    """Which game these rules are for: `napoleon` or `qk`."""

    other_keys: ClassVar[tuple[str, ...]] = ()  # what `replace` and files take besides the options
    # The options that give a preset its title, as `primes` does for Semiprime Daifugo.
    title_options: ClassVar[tuple[str, ...]] = ()

    def __new__(cls, *args: object, **options: object) -> Self:
        # attrs would refuse a wrong name too, but without offering the right one.
        for name in options:
            if name not in cls.declarations():
                raise cls.no_such_option(name)
        return super().__new__(cls)

    def replace(self, /, **options: Any) -> Self:
        """Return a checked copy with other options.

        Values may be typed, or plain as TOML holds them. `None` or `"unset"` unsets.
        """
        return self.settings.replaced(options)

    def diff(self, other: Self) -> dict[str, tuple[Any, Any]]:
        """Return the options in which two rule sets differ, as `{name: (mine, theirs)}`."""
        if not isinstance(other, GameOptions) or other.game != self.game:
            raise RulesError(say("core.error.other_game", game=self.game, other=quoted(other)))
        pairs = ((name, getattr(self, name), getattr(other, name)) for name in self.settings.types)
        return {name: (mine, theirs) for name, mine, theirs in pairs if mine != theirs}

    def options(self, lang: str = "en") -> tuple[Option, ...]:
        """Every option with its words, its choices and its value: enough to make a form."""
        tr = Translator(lang)
        return tuple(described(self, name, tr) for name in self.settings.types)

    def describe(self, lang: str = "en") -> str:
        """Return a one-page sheet to agree on. `†` marks our readings, and `*` house rules."""
        return sheet(self, Translator(lang))

    def __repr__(self) -> str:
        preset, changed = self.settings.nearest_preset
        changes = ", ".join(f"{name}={value!r}" for name, value in self.settings.changes().items())
        return f"preset({preset!r})" + (f".replace({changes})" if changed else "")

    def __reduce__(self) -> tuple[Callable[[], Self], tuple[()]]:
        # Plain values name no internal class, and leave the caches behind.
        values = {
            name: value
            if self.settings.named_rules(name)
            else self.settings.types[name].plain(value)
            for name, value in self.settings.values().items()
        }
        return functools.partial(type(self), **values), ()

    def __attrs_post_init__(self) -> None:
        """Refuse options that do not go together."""

    @classmethod
    @functools.cache
    def declarations(cls) -> dict[str, Declaration]:
        return {field.name: field.metadata["option"] for field in attrs.fields(cast("Any", cls))}

    @classmethod
    def no_such_option(cls, name: str) -> RulesError:
        hint = did_you_mean(name, [*cls.declarations(), *cls.other_keys])
        cause = say("core.error.no_option", game=cls.game, name=quoted(name), hint=hint)
        return RulesError(cause, options=[name])

    def _clash(self, case: str, options: str, /, **facts: object) -> RulesError:
        """Make an error that blames these options, and whose message may name any of them."""
        names = {name: f"{self.game}.{name}" for name in options.split()}
        return RulesError(say(f"{self.game}.error.{case}", **names | facts), options=names)

    @functools.cached_property
    def settings(self) -> Settings[Self]:
        return Settings(self)


_PRESETS: dict[str, Mapping[str, Any]] = {}


def register_presets(game: str, presets: dict[str, RulesT]) -> Mapping[str, RulesT]:
    """Make these the game's presets. Any other rules are named after the nearest of them."""
    _PRESETS[game] = MappingProxyType(presets)
    return _PRESETS[game]


class Settings(Generic[RulesT]):
    """A rule set's options by name, for library code that must work with any option.

    Users never see this. It reads, varies, stores and words the options of `rules`.
    """

    def __init__(self, rules: RulesT) -> None:
        self.rules, self.game = rules, rules.game
        self.declared = rules.declarations()
        self.types = {name: declared.kind for name, declared in self.declared.items()}

    @property
    def presets(self) -> Mapping[str, Any]:
        return _PRESETS[self.game]

    def values(self) -> dict[str, Any]:
        return {name: getattr(self.rules, name) for name in self.declared}

    def plain(self) -> dict[str, Any]:
        """Return every option as files hold it."""
        return {name: kind.plain(getattr(self.rules, name)) for name, kind in self.types.items()}

    def changes(self) -> dict[str, Any]:
        """Return what `plain` has that differs from the nearest preset."""
        same = self.declared.keys() - self.nearest_preset[1]
        return {name: value for name, value in self.plain().items() if name not in same}

    def text(self, name: str) -> str:
        """Return an option's value as `--set` takes it."""
        value = self.types[name].plain(getattr(self.rules, name))
        if isinstance(value, list):
            return " ".join(map(str, value)) or "none"
        return str(value).lower() if isinstance(value, bool) else str(value)

    def members(self, name: str) -> tuple[Any, ...]:
        value = getattr(self.rules, name)
        return value if isinstance(value, tuple) else (value,)

    def named_rules(self, *names: str) -> list[NamedRule]:
        """Return the rules that are not built in, of these options or else of all."""
        members = (member for name in names or self.declared for member in self.members(name))
        return [member for member in members if isinstance(member, NamedRule)]

    def own_rules(self) -> list[OwnRule]:
        """Return the rules that are Python functions, and so cannot be stored."""
        return [rule for rule in self.named_rules() if isinstance(rule, OwnRule)]

    def replaced(self, options: Mapping[str, Any], extensions: Iterable[NamedRule] = ()) -> RulesT:
        """Do `replace`. Values may also name any of the user's own rules in `extensions`."""
        own = [*self.named_rules(), *own_rules(extensions)]
        changes: dict[str, object] = {}
        for written, value in options.items():
            if (name := option_named(self, written)) not in self.types:
                raise self.rules.no_such_option(written)
            if name in changes:
                raise RulesError(say("core.error.given_twice", name=name), options=[name])
            changes[name] = value_named(self, name, value, own)
        return type(self.rules)(**self._values_after(changes))

    def _values_after(self, changes: dict[str, Any]) -> dict[str, Any]:
        return self.values() | changes

    def varied(self, name: str, values: Iterable[object]) -> Iterator[RulesT]:
        """Yield the rules with each of these values for one option, skipping impossible ones.

        This avoids `replace`, because reading all the other options again is slow.
        """
        for value in values:
            other = object.__new__(type(self.rules))
            try:
                vars(other).update(self._values_after({name: self.types[name].read(value)}))
                other.__attrs_post_init__()
            except TrickrulesError:
                continue
            other.settings.book = self.book
            yield other

    def variations(self, name: str) -> Iterator[tuple[object, Iterator[RulesT]]]:
        """Yield the single changes of an option in runs, nearest first.

        Each run comes with the member of a list that it adds, moves or removes, if any.
        """
        for member, values in self.types[name].others(getattr(self.rules, name)):
            yield member, self.varied(name, values)

    @functools.cached_property
    def nearest_preset(self) -> tuple[str, tuple[str, ...]]:
        """Of the presets whose title fits, the one that differs least, and in which options."""

        def title_fits(preset: GameOptions) -> bool:
            return all(
                getattr(preset, name) in (getattr(self.rules, name), self.declared[name].default)
                for name in preset.title_options
            )

        fitting = {name: it for name, it in self.presets.items() if title_fits(it)}
        differences = ((name, tuple(self.rules.diff(it))) for name, it in fitting.items())
        return min(differences, key=lambda pair: len(pair[1]))

    @functools.cached_property
    def book(self) -> str:
        """The rule book for these rules. Each is named after a preset, and covers its variants."""
        return "-".join(self.nearest_preset[0].split("-")[:2])

    @functools.cached_property
    def readings(self) -> frozenset[str]:
        """The options whose value is our own interpretation."""

        def has(name: str, value: object) -> bool:
            return bool(getattr(self.rules, name) == self.types[name].read(value))

        return frozenset(
            name
            for name, declared in self.declared.items()
            for reading in declared.readings
            if has(name, reading.value) and all(has(*pair) for pair in reading.beside.items())
        )

    def is_unused(self, name: str) -> bool:
        """Whether an option has nothing to act on under these rules."""
        needs, members = self.declared[name].needs, self.members(name)
        return bool(
            (needs and not needs(self.rules)) or (members and not self.active_members(name))
        )

    def active_members(self, name: str) -> tuple[Any, ...]:
        """Return a value's members, without any that name a card which the pack lacks."""
        return self.members(name)

    def label(self, name: str, tr: Translator) -> str:
        """Return an option's value in the players' words."""
        return self._listed(name, self.members(name), tr)

    def effect_label(self, name: str, tr: Translator) -> str:
        """Return what an option's value amounts to under these rules, in the players' words."""
        return self._listed(name, self.active_members(name), tr)

    def _listed(self, name: str, members: tuple[Any, ...], tr: Translator) -> str:
        if not members and tr.has(empty := f"{self.game}.option.{name}.values.none"):
            return tr(empty)
        return tr.listing(self.member_label(name, it, tr) for it in members)

    def member_label(self, name: str, member: object, tr: Translator) -> str:
        if isinstance(member, NamedRule):
            return member.label_in(tr.lang)
        if isinstance(member, bool):
            return tr("core.yes" if member else "core.no")
        key = f"{self.game}.option.{name}.values.{'unset' if member is None else member}"
        return tr(key) if tr.has(key) else tr.word(self.game, str(member))


def own_rules(extensions: object) -> list[Any]:
    """Check the `extensions=` argument of a loader."""
    is_one = isinstance(extensions, NamedRule)
    given = [extensions] if is_one else items("a list of rules", extensions)
    if not all(isinstance(rule, NamedRule) for rule in given):
        raise RulesError(f"extensions are your own rules, such as a Power: {quoted(given)}.")
    return given
