"""The kinds of value that an option can take.

A kind is declared once, with its field. Reading, errors, files, help, the rules sheet and
`what_would_change` all ask it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any

import attrs
from attrs import frozen

from trickrules.core.errors import RulesError, TrickrulesError
from trickrules.core.own_rule import OwnRule
from trickrules.core.text import did_you_mean, half_width, is_whole, items, keyword, quoted

UNSET = "unset"
Plain = bool | int | str | list[str]
Run = tuple[Any, Iterable[Any]]
"""The member of a list that changes, if any, and new values, nearest first."""
_NEARBY = 30  # how far a count is moved in search of another answer


class Kind:
    def read(self, value: object) -> Any:
        """The typed value. Raises `RulesError`, with a hint or with nothing to add."""
        raise NotImplementedError

    def allowed(self) -> str:
        raise NotImplementedError

    def plain(self, value: Any) -> Plain:
        """The value as TOML and JSON hold it."""
        return value if isinstance(value, int) else str(value)

    def choices(self) -> Sequence[Any]:
        """The built-in values, or the members of a list, where they are few."""
        return ()

    def others(self, value: Any) -> Iterator[Run]:
        """Single changes of a value, in runs. Of a run, only the first that matters is news."""
        return ((None, [choice]) for choice in self.choices() if choice != value)


@frozen
class Flag(Kind):
    def read(self, value: object) -> bool:
        if isinstance(value, bool):
            return value
        word = keyword(value) if isinstance(value, str) else None
        if word in ("true", "yes", "on", "false", "no", "off"):
            return word in ("true", "yes", "on")
        raise RulesError

    def allowed(self) -> str:
        return "true or false"

    def choices(self) -> Sequence[bool]:
        return (False, True)


@frozen
class Count(Kind):
    low: int
    high: int
    usual: int | None = None  # for a number that is a name, not an amount: the only one to offer

    def read(self, value: object) -> int:
        if isinstance(value, str) and re.fullmatch("[0-9]{1,20}", keyword(value)):
            value = int(keyword(value))
        if is_whole(value) and self.low <= value <= self.high:
            return int(value)
        raise RulesError

    def allowed(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def others(self, value: int | None) -> Iterator[Run]:
        if self.usual:
            yield None, [self.usual] * (value != self.usual)
        elif value is None:
            yield None, range(self.low, min(self.high, self.low + _NEARBY) + 1)
        else:
            yield None, range(value - 1, max(self.low, value - _NEARBY) - 1, -1)
            yield None, range(value + 1, min(self.high, value + _NEARBY) + 1)


@frozen
class Choice(Kind):
    """One member of an enumeration, or a user's own rule of the class `own`."""

    enum: Iterable[StrEnum]
    own: type[OwnRule] | None = None

    def read(self, value: object) -> StrEnum | OwnRule:
        if self.own and isinstance(value, self.own):
            return value
        if not isinstance(value, str):
            raise RulesError
        for member in self.enum:
            if keyword(member) == keyword(value):
                return member
        hint = did_you_mean(value, map(str, self.enum))
        hints = [hint] if hint.endswith("?") else []
        if self.own:
            hints.append(f"If {quoted(value)} is your own rule, hand it over in extensions=.")
        raise RulesError(" ".join(hints))

    def allowed(self) -> str:
        own = f", or your own {self.own.__name__}" if self.own else ""
        return f"one of {', '.join(self.enum)}{own}"

    def choices(self) -> Sequence[StrEnum]:
        return tuple(self.enum)


@frozen
class Written(Kind):
    """A value with a text of its own, such as a card."""

    parse: Callable[[Any], Any]
    description: str
    examples: Sequence[Any] = ()
    write: Callable[[Any], str] = str

    def read(self, value: object) -> Any:
        try:
            return self.parse(value)
        except TrickrulesError as error:
            raise RulesError(str(error)) from None

    def allowed(self) -> str:
        return self.description

    def plain(self, value: Any) -> Plain:
        return self.write(value)

    def choices(self) -> Sequence[Any]:
        return self.examples


@frozen
class Several(Kind):
    """A list without repeats. Unless `ordered`, it is kept in one order, so that `==` works."""

    member: Kind
    ordered: bool = False

    def read(self, value: object) -> tuple[Any, ...]:
        members = [self.member.read(member) for member in self.split(value)]
        for place, member in enumerate(members):
            if member in members[:place]:
                raise RulesError(f"{member} is there twice.")
        if not self.ordered:
            order = {choice: place for place, choice in enumerate(self.choices())}
            members.sort(key=lambda member: (order.get(member, len(order)), str(member)))
        return tuple(members)

    def split(self, value: object) -> list[object]:
        if isinstance(value, str):
            return (
                [] if keyword(value) == "none" else [*half_width(value).replace(",", " ").split()]
            )
        if self.ordered and isinstance(value, set | frozenset):
            raise RulesError("Their order matters, and a set has none.")
        return items("a list", value)

    def allowed(self) -> str:
        return f"a list, each item {self.member.allowed()}"

    def plain(self, value: Iterable[Any]) -> Plain:
        return [str(member) for member in value]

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
class Unsettable(Kind):
    kind: Kind

    def read(self, value: object) -> Any:
        if value is None or (isinstance(value, str) and keyword(value) == UNSET):
            return None
        return self.kind.read(value)

    def allowed(self) -> str:
        return f"{self.kind.allowed()}, or {UNSET}"

    def plain(self, value: Any) -> Plain:
        return UNSET if value is None else self.kind.plain(value)

    def others(self, value: Any) -> Iterator[Run]:
        if value is not None:
            yield None, [None]
        yield from self.kind.others(value)


def option(default: object, kind: Kind) -> Any:
    """Declare an option: its value in the game's first preset, and the values it may take."""

    def convert(value: object, field: Any) -> Any:
        try:
            return kind.read(value)
        except TrickrulesError as hint:
            refusal = f"{field.name} cannot be {quoted(value)}: it is {kind.allowed()}. {hint}"
            raise RulesError(refusal.strip()) from None

    return attrs.field(
        default=kind.read(default),
        converter=attrs.Converter(convert, takes_field=True),
        metadata={"kind": kind},
    )
