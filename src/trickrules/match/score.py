"""What the players agree on before a match, and its running score. Neither holds a secret."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Self

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules
from trickrules.core.checks import checked_seat, did_you_mean, items, whole
from trickrules.core.errors import RulesError
from trickrules.core.game import GameResult
from trickrules.core.i18n import say
from trickrules.core.text import keyword, quoted

# What a table agrees on before a match: when it ends, and who opens each deal.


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
            opener=_opener(self.opener, rules.game),
            first=checked_seat("first", self.first, rules.players),
            names=None if self.names is None else _names(self.names, rules.players),
        )

    def opener_after(self, first: int, result: GameResult) -> int:
        return first if is_void(result) else OPENERS[self.rules.game][self.opener](first, result)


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


# The score of a match, and whether it has ended. It holds no secret.


class Tally(NamedTuple):
    terms: Terms
    results: tuple[GameResult, ...]
    deals_played: int
    totals: tuple[int | float, ...]
    wins: tuple[int, ...]
    next_first: int

    @classmethod
    def of(cls, terms: Terms, results: Iterable[GameResult] = ()) -> Self:
        nothing = (0,) * terms.rules.players
        tally = cls(terms, (), 0, nothing, nothing, terms.first)
        for result in results:
            tally = tally.after(result)
        return tally

    def after(self, result: GameResult) -> Self:
        # Rounded, so that fractions from a user's own scoring can tie and reach a target.
        totals = (round(sum(pair), 9) for pair in zip(self.totals, result.scores, strict=True))
        return self._replace(
            results=(*self.results, result),
            deals_played=self.deals_played + (not is_void(result)),
            totals=tuple(totals),
            wins=tuple(wins + (seat in result.winners) for seat, wins in enumerate(self.wins)),
            next_first=self.terms.opener_after(self.next_first, result),
        )

    def after_a_strangers(self, result: Any) -> Self:
        """`after`, for a result that comes without its deal."""
        if self.is_over:
            raise RulesError(say("match.error.over"))
        seats = range(self.terms.rules.players)
        if isinstance(result, qk.Result):
            fits = sorted(result.places) == [*seats] and result.winners == result.places[:1]
        elif is_void(result):
            fits = not any(result.scores)
        else:
            side = {result.napoleon, result.adjutant}
            winners = tuple(seat for seat in seats if (seat in side) == result.won)
            fits = result.napoleon in seats and side <= {*seats, None} and result.winners == winners
        if not fits or len(result.scores) != len(seats) or max(map(abs, result.scores)) > 1e300:
            raise RulesError(say("match.error.result"))
        return self.after(result)

    @property
    def is_over(self) -> bool:
        return self._has_wins or self._has_target or self.deals_played == self.terms.deals

    @property
    def leaders(self) -> tuple[int, ...]:
        terms = self.terms
        by_wins = self._has_wins or (terms.first_to is not None and terms.target is None)
        scores = self.wins if by_wins else self.totals
        best = max(scores)
        return tuple(seat for seat, score in enumerate(scores) if score == best)

    @property
    def _has_wins(self) -> bool:
        return max(self.wins) == self.terms.first_to

    @property
    def _has_target(self) -> bool:
        return self.terms.target is not None and max(self.totals) >= self.terms.target
