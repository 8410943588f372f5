"""What a search is asked for, checked and put in the search's own terms."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypedDict

from trickrules.core.errors import NotationError
from trickrules.core.messages import say
from trickrules.core.text import did_you_mean, flag, half_width, items, keyword, quoted, whole
from trickrules.qk.actions import MOST_CARDS, Play
from trickrules.qk.book import field
from trickrules.qk.book.field import LARGEST, Situation
from trickrules.qk.book.referee import special_numbers
from trickrules.qk.cards import JOKER, Card, Cards, Row, as_row
from trickrules.qk.notation import as_play
from trickrules.qk.options import Options
from trickrules.qk.search.steps import Steps
from trickrules.qk.search.stock import Stock, Values, stock_of

SPECIAL, PRIME, COMPOSITE = KINDS = ("special", "prime", "composite")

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

    def within(self, sizes: range) -> Query:
        """The same search, for those of its sizes that are also among these."""
        start, stop = max(self.sizes.start, sizes.start), min(self.sizes.stop, sizes.stop)
        return self._replace(sizes=range(start, stop))


def every_play(
    rules: Options, hand: Row, situation: Situation, kinds: frozenset[str], steps: Steps
) -> Query:
    """The search for all that the hand may play here, strongest first."""
    if len(hand) > MOST_CARDS:
        raise NotationError(say("qk.error.large_hand", most=MOST_CARDS, count=len(hand)))
    if not field.takes_composites(rules, situation):
        kinds -= {COMPOSITE}
    sizes, (low, high) = field.sizes(rules, situation.field), field.stronger(situation)
    sizes, descending = range(sizes.start, min(sizes.stop, len(hand) + 1)), not situation.revolution
    return Query(rules, situation, stock_of(hand), sizes, kinds, steps, descending, low or 1, high)


def filtered(rules: Options, hand: Row, situation: Situation, filters: Filters) -> Query:
    """The search that a caller's filters ask for."""
    for name in filters:
        if name not in Filters.__optional_keys__:
            hint = did_you_mean(name, Filters.__annotations__)
            raise NotationError(f"There is no filter {quoted(name)}. {hint}")
    steps = Steps(filters.get("limit"), "kinds='prime', size=, prefix=, at_least= or at_most=")
    query = every_play(rules, hand, situation, read_kinds(filters.get("kinds")), steps)
    if (known := filters.get("known")) is not None:
        query = query._replace(known=read_known(rules, known))
    if (size := filters.get("size")) is not None:
        query = query.within(range(whole("size", size, 1), size + 1))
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
    """A player's list in order, with the specials where they are played as composites."""
    if known is None:
        return None
    listed = items("known numbers such as [1213, 1009]", known)
    numbers = {it if type(it) is int and it > 0 else whole("known", it, 1) for it in listed}
    return tuple(sorted(numbers.union(special_numbers(rules) if rules._only_composites else ())))


def read_kinds(kinds: object) -> frozenset[str]:
    """One kind, several in a list or between commas, or `None` for all."""
    if kinds is None:
        return frozenset(KINDS)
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
    return query.within(range(len(prefix), MOST_CARDS + 1))
