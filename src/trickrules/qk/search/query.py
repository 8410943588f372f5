"""What a search is given: its cards, its filters, and its limit."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypedDict, TypeVar

from trickrules.core.checks import did_you_mean, flag, items, whole
from trickrules.core.errors import NotationError, SearchLimitError
from trickrules.core.i18n import say
from trickrules.core.text import half_width, keyword, quoted
from trickrules.qk.actions import MOST_CARDS, Play
from trickrules.qk.cards import JOKER, Card, Cards, Row, as_row
from trickrules.qk.laws import field
from trickrules.qk.laws.field import LARGEST
from trickrules.qk.laws.referee import special_numbers
from trickrules.qk.notation import as_play
from trickrules.qk.options import Options
from trickrules.qk.public_state import Situation
from trickrules.qk.search.stock import Stock, Values, stock_of

DEFAULT_LIMIT = 1_000_000  # a step is a few microseconds of work, so this is a few seconds
_LIMIT_OF_EACH_SIZE = 100_000  # under `best_effort`, where every size may use it up

T_co = TypeVar("T_co", covariant=True)


class Steps:
    """Counts a search's work in steps, so that it ends the same way on every machine."""

    __slots__ = ("_advice", "_deadline", "gave_up", "limit", "spent")

    def __init__(self, limit: int | None, advice: str = "", default: int = DEFAULT_LIMIT) -> None:
        self.limit = self._deadline = default if limit is None else whole("limit", limit, 1)
        self._advice = advice
        self.spent = 0
        self.gave_up = False

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.spent > self._deadline:
            raise SearchLimitError(
                say("qk.error.search_limit", limit=f"{self.limit:,}", advice=self._advice)
            )

    def renew(self) -> None:
        """Allow `limit` more steps from now."""
        self._deadline = self.spent + self.limit

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Give a block a fresh limit. If it reaches that, abandon it and set `gave_up`."""
        self.renew()
        try:
            yield
        except SearchLimitError:
            self.gave_up = True


class Search(Iterator[T_co]):
    """The answers of `plays` or `ways_out`. It is an iterator that finds each one on demand."""

    __slots__ = ("_answers", "_steps")

    def __init__(self, answers: Iterator[T_co], steps: Steps) -> None:
        self._answers, self._steps = answers, steps

    def __next__(self) -> T_co:
        answer = next(self._answers)
        self._steps.renew()
        return answer

    def __contains__(self, answer: object) -> bool:
        """Look for a play, or a tuple of plays, among the answers to come. It takes text too."""
        try:
            wanted = tuple(map(as_play, answer)) if isinstance(answer, tuple) else as_play(answer)
        except NotationError:
            return False
        self._answers, ahead = itertools.tee(self._answers)
        return any(it == wanted for it in Search(ahead, self._steps))

    @property
    def is_exact(self) -> bool:
        """Whether nothing has been skipped so far. Only a `best_effort` search skips anything.

        Once it is false, every answer is still legal, but better ones may be missing.
        """
        return not self._steps.gave_up


SPECIAL, PRIME, COMPOSITE = KINDS = ("special", "prime", "composite")
ALL_KINDS, PLAIN = frozenset(KINDS), frozenset([SPECIAL, PRIME])

Prefix = tuple[tuple[Card, Values], ...]
"""The cards that a number must start with, each with the values that it may stand for."""

Numbered = Iterator[tuple[int, Iterable[Play]]]
"""Numbers in order, each with its plays. These are found when asked for, and may be none."""


class Filters(TypedDict, total=False):
    """The filters of `Rules.plays`."""

    size: int | None
    kinds: str | Iterable[str] | None
    prefix: Play | Cards | None
    at_least: int | None
    at_most: int | None
    weakest_first: bool
    known: Iterable[int] | None
    limit: int | None
    best_effort: bool


class Query(NamedTuple):
    """One search. The field, `max_cards` and the filters are all folded into its bounds."""

    rules: Options
    situation: Situation
    hand: Stock
    sizes: range
    kinds: frozenset[str]
    steps: Steps
    descending: bool
    low: int = 1
    high: int = LARGEST
    prefix: Prefix = ()
    numbers_only: bool = False  # the strongest joker is within no bounds
    whole_hand: bool = False  # every card must be used
    known: tuple[int, ...] | None = None  # the only numbers to try, specials aside, in order

    def within(self, least: int, most: int) -> Query:
        """Narrow the search to numbers of `least` to `most` cards."""
        start, stop = max(self.sizes.start, least), min(self.sizes.stop, most + 1)
        return self._replace(sizes=range(start, stop))


class Knowledge(NamedTuple):
    """The numbers that a player can play: those on a list, and of at most so many cards."""

    known: tuple[int, ...] | None = None
    max_size: int = MOST_CARDS

    @classmethod
    def read(cls, rules: Options, known: object, max_size: object) -> Knowledge:
        most = MOST_CARDS if max_size is None else whole("max_size", max_size, 1)
        return cls(read_known(rules, known), most)

    @property
    def is_limited(self) -> bool:
        return self != Knowledge()

    def narrow(self, query: Query) -> Query:
        return query._replace(known=self.known).within(1, self.max_size)


def every_play(
    rules: Options, hand: Row, situation: Situation, kinds: frozenset[str], steps: Steps
) -> Query:
    """Make the search for everything that the hand may play here, strongest first."""
    if len(hand) > MOST_CARDS:
        raise NotationError(say("qk.error.large_hand", most=MOST_CARDS, count=len(hand)))
    if not field.takes_composites(rules, situation):
        kinds -= {COMPOSITE}
    sizes, (low, high) = field.sizes(rules, situation.field), field.stronger(situation)
    sizes, descending = range(sizes.start, min(sizes.stop, len(hand) + 1)), not situation.revolution
    return Query(rules, situation, stock_of(hand), sizes, kinds, steps, descending, low or 1, high)


def filtered(rules: Options, hand: Row, situation: Situation, filters: Filters) -> Query:
    """Check a caller's filters, and make the search that they ask for."""
    for name in filters:
        if name not in Filters.__optional_keys__:
            hint = did_you_mean(name, Filters.__annotations__)
            raise NotationError(f"There is no filter {quoted(name)}. {hint}")
    advice = "best_effort=True, kinds='prime', size=, prefix=, at_least= or at_most="
    best_effort = flag("best_effort", filters.get("best_effort", False))
    steps = Steps(
        filters.get("limit"), advice, _LIMIT_OF_EACH_SIZE if best_effort else DEFAULT_LIMIT
    )
    query = every_play(rules, hand, situation, read_kinds(filters.get("kinds")), steps)
    if (known := filters.get("known")) is not None:
        query = query._replace(known=read_known(rules, known))
    if (size := filters.get("size")) is not None:
        query = query.within(whole("size", size, 1), size)
    if (low := filters.get("at_least")) is not None:
        query = query._replace(low=max(query.low, whole("at_least", low, 0)), numbers_only=True)
    if (high := filters.get("at_most")) is not None:
        query = query._replace(high=min(query.high, whole("at_most", high, 0)), numbers_only=True)
    if flag("weakest_first", filters.get("weakest_first", False)):
        query = query._replace(descending=not query.descending)
    if (prefix := filters.get("prefix")) is not None:
        query = _starting_with(query, prefix)
    return query


def read_known(rules: Options, known: object) -> tuple[int, ...] | None:
    """Sort a player's list, and add the specials where they are played as composites."""
    if known is None:
        return None
    listed = items("known numbers such as [1213, 1009]", known)
    numbers = {it if type(it) is int and it > 0 else whole("known", it, 1) for it in listed}
    return tuple(
        sorted(numbers.union(special_numbers(rules) if rules.compiled.only_composites else ()))
    )


def read_kinds(kinds: object) -> frozenset[str]:
    """Read one kind, several in a list or between commas, or `None` for all."""
    if kinds is None:
        return ALL_KINDS
    if isinstance(kinds, str):
        kinds = half_width(kinds).replace(",", " ").split() or [kinds]
    names = items("kinds such as ['prime', 'special']", kinds)
    for name in names:
        if not isinstance(name, str) or keyword(name) not in KINDS:
            hint = did_you_mean(name if isinstance(name, str) else "", KINDS)
            raise NotationError(say("qk.error.kind", name=quoted(name), hint=hint))
    return frozenset([keyword(str(name)) for name in names])


def _starting_with(query: Query, start: Play | Cards) -> Query:
    jokers: Values = ()
    if isinstance(start, Play | Card) or (isinstance(start, str) and "=" in half_width(start)):
        play = as_play(start)
        if play.factors:
            raise NotationError(say("qk.error.prefix", play=play))
        cards, jokers = play.cards, play.jokers
    else:
        cards = as_row(start)
    declared = iter(jokers)

    def values(card: Card) -> Values:
        value = next(declared, None) if card is JOKER else int(card)
        return tuple(range(JOKER)) if value is None else (value,)

    prefix = tuple((card, values(card)) for card in cards)
    query = query._replace(prefix=prefix, numbers_only=query.numbers_only or bool(jokers))
    return query.within(len(prefix), MOST_CARDS)
