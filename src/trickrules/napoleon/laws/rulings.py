"""Making Napoleon's rulings. Each module of rules says why it refuses, and why it allows."""

import functools
from collections.abc import Iterable
from typing import Any

from trickrules.core.i18n import say
from trickrules.core.ruling import Ruling, Verdict
from trickrules.napoleon.cards import name_joker
from trickrules.napoleon.options import Options


def rests_on_reading(rules: Options, options: Iterable[str]) -> bool:
    return not rules.settings.readings.isdisjoint(options)


def _ruling(
    verdict: Verdict,
    rules: Options,
    case: str,
    /,
    *options: str,
    reading: Any = False,
    **facts: Any,
) -> Ruling:
    """`case` is a rule and one of its messages, such as `follow_suit.void`."""
    return Ruling(
        verdict=verdict,
        rule=f"napoleon.{case.partition('.')[0]}",
        options=options,
        is_reading=bool(reading) or rests_on_reading(rules, options),
        book=rules.settings.book,
        why=(name_joker(say(f"napoleon.rule.{case}", **facts), rules.jokers),),
    )


legal = functools.partial(_ruling, Verdict.LEGAL)
illegal = functools.partial(_ruling, Verdict.ILLEGAL)
