"""The types of value that an option can take, including a user's own rules.

A type is declared once, with its option. Parsing, errors, files, help, the rules sheet and
`what_would_change` all use it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, ClassVar, Literal

from attrs import field, frozen

from trickrules.core.checks import nearest
from trickrules.core.errors import RulesError, TrickrulesError
from trickrules.core.i18n import Message, joined, language, say
from trickrules.core.parse_words import folded, spellings
from trickrules.core.text import half_width, is_whole, keyword, quoted

UNSET = "unset"
Labels = tuple[tuple[str, str], ...]
Plain = bool | int | str | list[Any]
Run = tuple[Any, Iterable[Any]]
"""The member of a list that changes, if any, and new values, nearest first."""
Control = Literal["flag", "count", "choice", "text", "set", "list", "numbers"]
ControlAndRange = tuple[Control, int | None, int | None]
_NEARBY = 30  # how far a count is moved in search of another answer


def as_labels(label: str | Mapping[str, str] | Labels | None) -> Labels:
    try:
        texts = {"en": label} if isinstance(label, str) else {} if label is None else dict(label)
        if all(isinstance(text, str) and text.strip() for text in texts.values()):
            return tuple(sorted({language(lang): text for lang, text in texts.items()}.items()))
    except (TypeError, ValueError) as error:
        if isinstance(error, TrickrulesError):
            raise RulesError(error.as_message()) from None
    raise RulesError(say("core.error.rule_label", value=quoted(label)))


@frozen
class NamedRule:
    """A rule that is not built in. Options refer to it by its name.

    `label=` is what players read in place of the name: a string, or one for each language, as in
    `{"en": "Lucky seven", "ja": "ラッキー7"}`. A language that is left out gets the English one.
    """

    name: str
    label: Labels = field(default=(), converter=as_labels, kw_only=True, eq=False, repr=False)

    _built_in: ClassVar[tuple[str, ...]] = ()

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.isidentifier():
            raise RulesError(say("core.error.rule_name", name=quoted(self.name)))
        if keyword(self.name) in (*self._built_in, UNSET, "none"):
            raise RulesError(say("core.error.rule_name_taken", name=quoted(self.name)))

    def __str__(self) -> str:
        return self.name

    def label_in(self, lang: str) -> str:
        texts = dict(self.label)
        return texts.get(lang) or texts.get("en") or self.name


@frozen
class OwnRule(NamedRule):
    """A user's own rule in Python. It is equal by name, and only its name is stored."""

    function: Callable[..., Any] = field(eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if not callable(self.function):
            kind = type(self).__name__
            raise RulesError(f"{kind} {self.name!r} needs a function, not {quoted(self.function)}.")


def labelled(fact: str, value: object) -> dict[str, str]:
    """Return a message's fact that may be a `NamedRule`, whose labels go beside its name."""
    labels = value.label if isinstance(value, NamedRule) else ()
    return {fact: str(value), **{f"{fact}.{lang}": text for lang, text in labels}}


class OptionType:
    def read(self, value: object) -> Any:
        """Return the typed value, or raise a `TrickrulesError`, which may hold a hint."""
        raise NotImplementedError

    def accepts(self, value: object) -> bool:
        try:
            self.read(value)
        except TrickrulesError:
            return False
        return True

    def allowed(self) -> Message:
        raise NotImplementedError

    def plain(self, value: Any) -> Plain:
        """Return the value, or one member of a list, as TOML and JSON hold it."""
        if isinstance(value, tuple):
            return [self.plain(member) for member in value]
        return value if isinstance(value, int) else str(value)

    def choices(self) -> Sequence[Any]:
        """Return the built-in values, or the possible members of a list, if they are few."""
        return ()

    def control(self) -> ControlAndRange:
        """Say how a form asks for the value."""
        return "choice" if self.offered() else "text", None, None

    def offered(self) -> Sequence[Any]:
        """Return the values, or the members of a list, that a form offers."""
        return self.choices()

    def takes(self, rule: object) -> bool:
        """Whether this is a `NamedRule` that may be the value, or a member of it."""
        return False

    def others(self, value: Any) -> Iterator[Run]:
        """Yield single changes of a value, in runs. A run stops at the first that matters."""
        return ((None, [choice]) for choice in self.choices() if choice != value)


@frozen
class Flag(OptionType):
    def read(self, value: object) -> bool:
        if isinstance(value, bool):
            return value
        word = keyword(value) if isinstance(value, str) else None
        if word in ("true", "yes", "on", "false", "no", "off"):
            return word in ("true", "yes", "on")
        raise RulesError

    def allowed(self) -> Message:
        return say("core.allowed.flag")

    def control(self) -> ControlAndRange:
        return "flag", None, None

    def choices(self) -> Sequence[bool]:
        return (False, True)


@frozen
class Count(OptionType):
    low: int
    high: int
    usual: int | None = None  # for a number that is a name, not an amount: the only one to offer

    def read(self, value: object) -> int:
        if isinstance(value, str) and re.fullmatch("[0-9]{1,20}", keyword(value)):
            value = int(keyword(value))
        if is_whole(value) and self.low <= value <= self.high:
            return int(value)
        raise RulesError

    def allowed(self) -> Message:
        return say("core.allowed.count", low=self.low, high=self.high)

    def control(self) -> ControlAndRange:
        return "count", self.low, self.high

    def others(self, value: int | None) -> Iterator[Run]:
        if self.usual:
            yield None, [self.usual] * (value != self.usual)
        elif value is None:
            yield None, range(self.low, min(self.high, self.low + _NEARBY) + 1)
        else:
            yield None, range(value - 1, max(self.low, value - _NEARBY) - 1, -1)
            yield None, range(value + 1, min(self.high, value + _NEARBY) + 1)


@frozen
class Choice(OptionType):
    """One member of an enumeration, or a user's own rule of the class `own`."""

    enum: Iterable[StrEnum]
    own: type[OwnRule] | None = None

    def read(self, value: object) -> Any:
        if self.takes(value):
            return value
        if not isinstance(value, str):
            raise RulesError
        named = {str(member): member for member in self.choices()}
        if keyword(value) in named:
            return named[keyword(value)]
        own = say("core.error.own_rule", name=quoted(value)) if self.own else ""
        raise RulesError(joined(nearest(value, named) or "", own))

    def allowed(self) -> Message:
        built_in = say("core.allowed.choice", values=", ".join(map(str, self.choices())))
        if self.own and not self.choices():
            return say("core.allowed.own", kind=self.own.__name__)
        if self.own:
            return say("core.allowed.or_own", value=built_in, kind=self.own.__name__)
        return built_in

    def takes(self, rule: object) -> bool:
        return self.own is not None and isinstance(rule, self.own)

    def choices(self) -> Sequence[Any]:
        return tuple(self.enum)


@frozen
class Written(OptionType):
    """A value with a text of its own, such as a card."""

    parse: Callable[[Any], Any]
    description: str  # a key of the catalogues
    examples: Sequence[Any] = ()
    write: Callable[[Any], str] = str
    every: Sequence[Any] = ()  # where there are more than the examples, but few enough to offer

    def read(self, value: object) -> Any:
        return self.parse(value)

    def allowed(self) -> Message:
        return say(self.description)

    def plain(self, value: Any) -> Plain:
        return self.write(value)

    def choices(self) -> Sequence[Any]:
        return self.examples

    def offered(self) -> Sequence[Any]:
        return self.every or self.examples


@frozen
class Several(OptionType):
    """A list without repeats. Unless `ordered`, it is kept in one order, so that `==` works."""

    member: OptionType
    ordered: bool = False
    container: Callable[[list[Any]], tuple[Any, ...]] = tuple

    def read(self, value: object) -> tuple[Any, ...]:
        members = [self.member.read(member) for member in self.split(value)]
        for place, member in enumerate(members):
            if member in members[:place]:
                raise RulesError(say("core.error.there_twice", member=member))
        if not self.ordered:
            order = {choice: place for place, choice in enumerate(self.choices())}
            members.sort(key=lambda member: (order.get(member, len(order)), str(member)))
        return self.container(members)

    def split(self, value: object) -> list[object]:
        if isinstance(value, str):
            return [] if keyword(value) == "none" else [*self.words(half_width(value))]
        if self.ordered and isinstance(value, set | frozenset):
            raise RulesError("Their order matters, and a set has none.")
        if not isinstance(value, Iterable) or isinstance(value, bytes | Mapping):
            raise RulesError
        return list(value)

    def words(self, text: str) -> list[str]:
        return text.replace(",", " ").split()

    def allowed(self) -> Message:
        return say("core.allowed.list", member=self.member.allowed())

    def control(self) -> ControlAndRange:
        return "list" if self.ordered else "set", None, None

    def offered(self) -> Sequence[Any]:
        return self.member.offered()

    def takes(self, rule: object) -> bool:
        return self.member.takes(rule)

    def choices(self) -> Sequence[Any]:
        return self.member.choices()

    def others(self, value: tuple[Any, ...]) -> Iterator[Run]:
        for member in dict.fromkeys([*value, *self.choices()]):
            rest = tuple(other for other in value if other != member)
            if member in value:
                yield member, [rest]
            if self.ordered:
                home = value.index(member) if member in value else len(rest)
                places = sorted(range(len(rest) + 1), key=lambda place: abs(place - home))
                moved = ((*rest[:place], member, *rest[place:]) for place in places)
                yield member, [order for order in moved if order != value]
            elif member not in value:
                yield member, [(*value, member)]


@frozen
class Numbers(OptionType):
    """A list of whole numbers, such as scores. They may repeat, and be below zero."""

    lengths: Sequence[int]
    description: str  # a key of the catalogues

    def read(self, value: object) -> tuple[int, ...]:
        if isinstance(value, str):
            value = half_width(value).replace("−", "-")
        numbers: list[Any] = [
            int(it) if isinstance(it, str) and re.fullmatch("[-+]?[0-9]{1,9}", it) else it
            for it in Several(self).split(value)
        ]
        if len(numbers) in self.lengths and all(is_whole(it) and abs(it) < 10**9 for it in numbers):
            return tuple(map(int, numbers))
        raise RulesError

    def allowed(self) -> Message:
        return say(self.description)

    def control(self) -> ControlAndRange:
        return "numbers", None, None


@frozen
class Unsettable(OptionType):
    kind: OptionType

    def read(self, value: object) -> Any:
        word = folded(value) if isinstance(value, str) else ""
        is_unset = word == UNSET if word.isascii() else word in spellings("core", UNSET)
        return None if value is None or is_unset else self.kind.read(value)

    def allowed(self) -> Message:
        return say("core.allowed.or_unset", value=self.kind.allowed())

    def control(self) -> ControlAndRange:
        return self.kind.control()

    def offered(self) -> Sequence[Any]:
        return [None, *self.kind.offered()]

    def plain(self, value: Any) -> Plain:
        return UNSET if value is None else self.kind.plain(value)

    def others(self, value: Any) -> Iterator[Run]:
        if value is not None:
            yield None, [None]
        yield from self.kind.others(value)
