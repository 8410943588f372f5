"""Making Napoleon's rulings. Each module of rules says why it refuses, and why it allows."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve

from trickrules.core.messages import Fact, Message, say
from trickrules.core.ruling import Ruling, Verdict
from trickrules.napoleon.options import Options


def rests_on_reading(rules: Options, options: Iterable[str]) -> bool:
    return not rules._readings.isdisjoint(options)


def with_one_joker(message: Message) -> Message:
    """Where there is one joker, players do not call it the big one."""

    def renamed(fact: Fact) -> Fact:
        if isinstance(fact, Message):
            return with_one_joker(fact)
        return fact.replace("BJ", "JK") if isinstance(fact, str) else fact

    named = ("", "card", "cards", "wanted")
    facts = ((name, renamed(fact) if name in named else fact) for name, fact in message.facts)
    return Message(message.key, tuple(facts))


def told(rules: Options, message: Message) -> Message:
    return with_one_joker(message) if rules.jokers == 1 else message


def legal(
    rules: Options, case: str, /, *options: str, reading: bool = False, **facts: object
) -> Ruling:
    """`case` is a rule and one of its messages, such as `follow_suit.void`."""
    return Ruling(
        verdict=Verdict.LEGAL,
        rule=f"napoleon.{case.partition('.')[0]}",
        options=options,
        is_reading=bool(reading) or rests_on_reading(rules, options),
        book=rules._book,
        why=(told(rules, say(f"napoleon.rule.{case}", **facts)),),
    )


def illegal(
    rules: Options, case: str, /, *options: str, reading: bool = False, **facts: object
) -> Ruling:
    ruling = legal(rules, case, *options, reading=reading, **facts)
    return evolve(ruling, verdict=Verdict.ILLEGAL)
