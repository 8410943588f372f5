"""Sentences that are not yet in any language. A `Voice` puts them into one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

Names = Sequence[str] | Mapping[int, str] | None


class Message(NamedTuple):
    """A key of the catalogues, and what fills its placeholders. Only errors nest messages."""

    key: str
    facts: tuple[tuple[str, Fact], ...] = ()


Fact = int | str | Message


def say(key: str, /, **facts: object) -> Message:
    return Message(key, tuple([(name, _fact(fact)) for name, fact in facts.items()]))


def joined(*sentences: Message | str) -> Message:
    """Several sentences as one message, which has no key."""
    return Message("", tuple(("", sentence) for sentence in sentences))


def _fact(fact: object) -> Fact:
    if type(fact) is int and fact.bit_length() > 10_000:  # more than Python will print
        return "a huge number"
    if type(fact) is int or isinstance(fact, Message):
        return fact
    if isinstance(fact, Exception) and isinstance(fact, Explainable):
        return fact._message()
    return str(fact)


class Explainable:
    """An action, an event, a decision or an error: anything that can be put into words."""

    __slots__ = ()

    def explain(self, lang: str = "en", *, names: Names = None) -> str:
        """A sentence or two in `en`, `ja` or `zh-Hant`. `names` stand for the seats."""
        from trickrules.core.voice import Voice  # it raises errors, which are explained

        return Voice(lang, names).told(self._message())

    def _message(self) -> Message:
        shared = say("", **self._facts()).facts
        return joined(*(Message(key, shared + facts) for key, facts in self._messages()))

    def _messages(self) -> Iterable[Message]:
        raise NotImplementedError

    def _facts(self) -> dict[str, object]:
        """What every message of this object may mention."""
        return {}
