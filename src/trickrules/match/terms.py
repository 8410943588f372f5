"""What a table agrees on before a match: when it ends, and who opens each deal."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules
from trickrules.core.dealing import checked_seat
from trickrules.core.errors import RulesError
from trickrules.core.game import GameResult
from trickrules.core.messages import say
from trickrules.core.text import did_you_mean, items, keyword, quoted, whole

MOST_DEALS = 10_000
_LARGEST_TARGET = 2**53 - 1  # what JSON carries exactly
_LONGEST_NAME = 100
# Whatever would move a terminal's cursor, turn the text round, or fail to be saved.
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

_Opener = Callable[[int, Any], int]
"""Who opens next, from who opened the last deal and its result."""

_BY_SEAT: dict[str, _Opener] = {
    "left": lambda first, result: (first + 1) % len(result.scores),
    "same": lambda first, _: first,
}
OPENERS: dict[str, dict[str, _Opener]] = {
    "napoleon": {
        **_BY_SEAT,
        "napoleon": lambda _, result: result.napoleon,
        "adjutant": lambda _, it: it.napoleon if it.adjutant is None else it.adjutant,
    },
    "qk": {
        **_BY_SEAT,
        "winner": lambda _, result: result.places[0],
        "loser": lambda _, result: result.places[-1],
    },
}


class Terms(NamedTuple):
    """The arguments of `Match`."""

    rules: AnyRules
    deals: int | None
    first_to: int | None
    target: int | None
    opener: str
    first: int
    names: tuple[str, ...] | None

    def checked(self) -> Self:
        rules = self.rules
        if not isinstance(rules, napoleon.Rules | qk.Rules):
            raise RulesError(f"Expected rules, such as preset('qk'), not {quoted(rules)}.")
        return self._replace(
            deals=_limit("deals", self.deals, MOST_DEALS),
            first_to=_limit("first_to", self.first_to, MOST_DEALS),
            target=_limit("target", self.target, _LARGEST_TARGET),
            opener=_opener(self.opener, rules._game),
            first=checked_seat("first", self.first, rules.players),
            names=None if self.names is None else _names(self.names, rules.players),
        )

    def opener_after(self, first: int, result: GameResult) -> int:
        return first if is_void(result) else OPENERS[self.rules._game][self.opener](first, result)


TERMS = Terms._fields[1:]
"""The names of those that follow the rules."""


def is_void(result: GameResult) -> bool:
    return not result.winners


def _limit(name: str, value: object, most: int) -> int | None:
    return None if value is None else whole(name, value, 1, most)


def _opener(given: object, game: str) -> str:
    name = keyword(given) if isinstance(given, str) else ""
    if name not in OPENERS[game]:
        hint = did_you_mean("", OPENERS[game])
        raise RulesError(say("match.error.opener", name=quoted(given), hint=hint))
    return name


def _names(given: Sequence[str], players: int) -> tuple[str, ...]:
    names = items("a list of names", given)
    if len(names) != players:
        raise RulesError(say("match.error.names", players=players, count=len(names)))
    for name in names:
        if not isinstance(name, str) or len(name) > _LONGEST_NAME or _NOT_TEXT.search(name):
            raise RulesError(say("match.error.name", name=quoted(name), most=_LONGEST_NAME))
    return tuple(map(str, names))
