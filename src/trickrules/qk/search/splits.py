"""Ways out: a hand split into plays that can be made one after another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from trickrules.core.checks import flag, whole
from trickrules.qk.actions import Play
from trickrules.qk.cards import JOKER, Row
from trickrules.qk.laws import referee
from trickrules.qk.laws.referee import SMALL_HAND, special_numbers
from trickrules.qk.options import Options, Primes
from trickrules.qk.primes import counts
from trickrules.qk.public_state import Situation
from trickrules.qk.search.composites import factor_stocks
from trickrules.qk.search.finder import answers
from trickrules.qk.search.numbers import readings
from trickrules.qk.search.query import (
    COMPOSITE,
    DEFAULT_LIMIT,
    PLAIN,
    Knowledge,
    Query,
    Search,
    Steps,
    every_play,
    read_kinds,
)
from trickrules.qk.search.stock import (
    ALL,
    ONE,
    ONE_JOKER,
    Stock,
    copies,
    count,
    highest,
    holds,
    lengths,
    selections,
    stock_of,
    tally,
    with_stand_ins,
)


def listed_parts(query: Query) -> dict[Stock, list[int]]:
    """Map the parts of a hand to the known or special numbers that they may be able to play."""
    hand, specials = query.hand, special_numbers(query.rules)
    jokers, held = tally(hand)[2], copies(hand)
    high = min(query.high, 10 ** lengths(hand, query.sizes[-1]).stop) if query.sizes else 0
    leanest: defaultdict[Stock, list[int]] = defaultdict(list)  # with as few jokers as will do
    for number in (*(query.known or ()), *specials):
        if not query.low <= number <= high:
            continue
        digits = str(number)
        if sum([max(0, digits.count(str(card)) - held[card]) for card in range(4, 10)]) > jokers:
            continue
        is_plain = counts(query.rules.primes, number)
        for values, rest in readings(number, hand, query.steps):
            if len(values) not in query.sizes:
                continue
            if is_plain or number in specials:
                leanest[hand - rest].append(number)
            if not is_plain and COMPOSITE in query.kinds:
                for left in factor_stocks(query, number, rest):
                    leanest[hand - left].append(number)
    parts: defaultdict[Stock, list[int]] = defaultdict(list)
    parts |= {ONE_JOKER * size: [] for size in (1, 2)[:jokers]}
    for part, numbers in leanest.items():
        query.steps.spend(1 + jokers)
        for each in with_stand_ins(part, jokers - tally(part)[2]):
            parts[each] += numbers
    return parts


_SHORT = 4
"""Up to this size, listing all of a hand's composites costs less than asking part by part."""


class Parts:
    """Tells which parts of a hand can each be played at once, as a prime or a special."""

    def __init__(self, query: Query) -> None:
        self.query = self._whole = query
        self.plain: Parts = self
        self._longest = query.sizes[-1] if query.sizes else 0
        digits = {1, 3, 7, 9, *[number % 10 for number in special_numbers(query.rules)]}
        if query.rules.primes is Primes.SEMIPRIME:
            digits = set(range(10))
        self._last_cards = [JOKER, *[value for value in range(1, JOKER) if value % 10 in digits]]
        self._strongest: dict[Stock, Play | None] = {}

    @staticmethod
    def of(query: Query) -> Parts:
        """Choose the subclass that suits a query."""
        if query.known is not None:
            return _Known(query)
        if COMPOSITE not in query.kinds or not query.sizes:
            return Parts(query)
        return _WithListed(query) if query.sizes[-1] <= _SHORT else _WithComposites(query)

    def most_cards(self) -> int:
        """Return the most cards that a playable part can have."""
        return self._longest

    def may_cover(self, stock: Stock, plays: int) -> bool:
        """Whether there are last cards enough for so many plays to use every card."""
        held = copies(stock)
        with_last_card = min(plays, sum(held[card] for card in self._last_cards))
        lone = plays - with_last_card  # only 2 and 5 are primes that end in another digit
        return lone <= held[2] + held[5] and count(stock) - lone <= with_last_card * self._longest

    def candidates(self, stock: Stock, counts: range, card: int | None = None) -> Iterator[Stock]:
        """The parts of a stock that may be playable: of so many cards, with this one if given."""
        first = 0 if card is None else ONE[card]
        for cards in reversed(counts):
            if self.query.sizes.start <= cards <= self.most_cards():
                for others in selections(stock - first, cards - bool(first)):
                    self.query.steps.spend(2)
                    yield first + others

    def can_play(self, part: Stock) -> bool:
        return self.plain.strongest(part) is not None or self.strongest(part) is not None

    def strongest(self, part: Stock) -> Play | None:
        """The strongest play of just these cards, with other cards still in the hand."""
        if part not in self._strongest:
            self._strongest[part] = self._search(part)
        return self._strongest[part]

    def strongest_last(self, part: Stock) -> Play | None:
        """The strongest play that goes out with these cards."""
        if count(part) <= SMALL_HAND:  # only a few cards have rules for going out
            return _first(self._whole, part, goes_out=True)
        return self.strongest(part)

    def _search(self, part: Stock) -> Play | None:
        return _first(self.query, part) if count(part) in self.query.sizes else None


class _WithComposites(Parts):
    """Parts that may be composites too. Each part is searched when it is asked about."""

    def __init__(self, query: Query) -> None:
        super().__init__(query._replace(kinds=frozenset([COMPOSITE])))
        self.plain = Parts(query._replace(kinds=query.kinds - {COMPOSITE}))
        self._whole = query

    def most_cards(self) -> int:
        return count(self.query.hand)

    def may_cover(self, stock: Stock, plays: int) -> bool:
        return True

    def _search(self, part: Stock) -> Play | None:
        query, plain = self.query, self.plain.strongest(part)
        if count(part) < 3:
            return plain
        if plain and (number := plain.number):
            if query.descending:
                query = query._replace(low=number + 1)
            else:
                query = query._replace(high=number - 1)
        return _first(query, part) or plain


class _WithListed(_WithComposites):
    """Parts whose composites are short, and so are listed for the whole hand when first needed."""

    def __init__(self, query: Query) -> None:
        super().__init__(query)
        self._listed: dict[Stock, Play] | None = None
        self._long: dict[int | None, list[Stock]] = {}

    def most_cards(self) -> int:
        return max([self._longest, *map(count, self._long_parts(None)[:1])])

    def candidates(self, stock: Stock, counts: range, card: int | None = None) -> Iterator[Stock]:
        yield from self.plain.candidates(stock, counts, card)
        parts = self._long_parts(card)
        self.query.steps.spend(len(parts) // 8)
        yield from (part for part in parts if holds(stock, part) and count(part) in counts)

    def _search(self, part: Stock) -> Play | None:
        if self._listed is None or count(part) <= self._longest:
            return super()._search(part)
        return self._listed.get(part)

    def _long_parts(self, card: int | None) -> list[Stock]:
        """The parts that have this card, and more cards than a number may. Largest first."""
        if self._listed is None:
            listed: dict[Stock, Play] = {}
            for play in answers(self.query):
                listed.setdefault(stock_of(play.all_cards), play)
            self._listed = listed
        if card not in self._long:
            self._long[card] = [
                part
                for part in sorted(self._listed, key=count, reverse=True)
                if count(part) > self._longest and (card is None or holds(part, ONE[card]))
            ]
        return self._long[card]


class _Known(Parts):
    """Parts that play a number from a list. Each is tried only with the numbers that it spells."""

    @cached_property
    def _listed(self) -> dict[Stock, list[int]]:
        return listed_parts(self.query)

    @cached_property
    def _by_size(self) -> list[tuple[int, Stock]]:
        return sorted([(count(part), part) for part in self._listed], reverse=True)

    def most_cards(self) -> int:
        return self._by_size[0][0] if self._by_size else 0

    def may_cover(self, stock: Stock, plays: int) -> bool:
        return count(stock) <= plays * self.most_cards()

    def candidates(self, stock: Stock, counts: range, card: int | None = None) -> Iterator[Stock]:
        self.query.steps.spend(1 + len(self._by_size) // 16)
        mask = -1 if card is None else ALL[card]
        return (
            part
            for size, part in self._by_size
            if part & mask and size in counts and holds(stock, part)
        )

    def _search(self, part: Stock) -> Play | None:
        if part not in self._listed:
            return None
        return _first(self.query._replace(known=tuple(sorted(set(self._listed[part])))), part)


def _first(query: Query, part: Stock, *, goes_out: bool = False) -> Play | None:
    query.steps.spend(10)
    query = query._replace(hand=part, whole_hand=True).within(1, count(part))
    return next(answers(query, cards_elsewhere=0 if goes_out else 1), None)


_Split = tuple[Stock, ...]
Way = tuple[Play, ...]

_SHORT_LIMIT = 300_000  # under `best_effort`, so that the easy answers come within a second
_EASY_COMPOSITE = 3  # cards in its number
_MOST_FAILURES = 3  # of one easier search, each at a different count of plays


def ways_out(
    rules: Options,
    hand: Row,
    situation: Situation,
    *,
    kinds: str | Iterable[str] | None = None,
    max_plays: int | None = None,
    max_size: int | None = None,
    known: Iterable[int] | None = None,
    limit: int | None = None,
    best_effort: bool = False,
) -> Search[Way]:
    """Find the ways out of a hand, for `Rules.ways_out`. The arguments are checked at once."""
    advice = "best_effort=True, kinds=['prime', 'special'], max_size= or max_plays="
    steps = Steps(
        limit, advice, _SHORT_LIMIT if flag("best_effort", best_effort) else DEFAULT_LIMIT
    )
    wanted, knowledge = read_kinds(kinds), Knowledge.read(rules, known, max_size)
    most = len(hand) if max_plays is None else min(len(hand), whole("max_plays", max_plays, 1))
    play_counts = range(1, most + 1)
    given: set[_Split] = set()

    def splitter(kinds: frozenset[str], longest: int = len(hand)) -> _Splitter:
        def parts(situation: Situation) -> Parts:
            query = every_play(rules, hand, situation, kinds, steps)
            return Parts.of(knowledge.narrow(query).within(1, longest))

        leads = {flipped: parts(Situation(revolution=flipped)) for flipped in (False, True)}
        is_free = situation.field is None and not situation.locked
        return _Splitter(leads[situation.revolution] if is_free else parts(situation), leads, given)

    exact = splitter(wanted).ways_out(play_counts)

    def with_easier_searches() -> Iterator[Way]:
        with steps.attempt():
            yield from exact
            return
        for easier in (splitter(wanted & PLAIN), splitter(wanted, _EASY_COMPOSITE)):
            failures = 0
            for plays in play_counts:
                with steps.attempt():
                    yield from easier.ways_out([plays])
                    continue
                if (failures := failures + 1) == _MOST_FAILURES:
                    break

    return Search(with_easier_searches() if best_effort else exact, steps)


class _Splitter:
    """Finds splits, and puts each in an order in which it can be played.

    Args:
        first: The plays that answer the field.
        leads: The plays on an empty field, out of revolution and in it.
        given: The splits that have been given, which are not given again.
    """

    def __init__(self, first: Parts, leads: dict[bool, Parts], given: set[_Split]) -> None:
        self._given = given
        self._first = first
        self._leads = leads
        self._query = first.query
        self._divisible: dict[tuple[Parts, Stock, int], bool] = {}

    def ways_out(self, counts: Iterable[int]) -> Iterator[Way]:
        first, leads = self._first, self._leads[self._query.situation.revolution]
        # Splits without composites come first, so that a caller who wants one is not held up.
        passes = dict.fromkeys([(first.plain, leads.plain), (first, leads)])
        given = self._given
        for plays in counts:
            for opening, later in passes:
                for split, last in self._ended(opening, later, plays):
                    self._query.steps.spend(plays)
                    key = tuple(sorted(split + last))
                    if key not in given and (way := self._played(split, last, opening is later)):
                        given.add(key)
                        yield way

    def _ended(self, opening: Parts, later: Parts, plays: int) -> Iterator[tuple[_Split, _Split]]:
        """Splits, each with any part that must be last because it has no factors."""
        hand = self._query.hand
        yield from ((split, ()) for split in self._opened(opening, later, hand, plays))
        if not self._query.rules.compiled.only_composites:
            return
        if plays == 1:
            yield from [((), (hand,))] * (count(hand) <= referee.SMALL_HAND)
            return
        for size in range(1, min(referee.SMALL_HAND, count(hand) - 1) + 1):
            for last in selections(hand, size):
                if later.strongest_last(last):
                    for split in self._opened(opening, later, hand - last, plays - 1):
                        yield split, (last,)

    def _opened(self, opening: Parts, later: Parts, hand: Stock, plays: int) -> Iterator[_Split]:
        """Splits of some cards whose first part answers the field."""
        if opening is later or plays == 1:
            yield from self._splits(opening, hand, plays, hand)
            return
        for part in opening.candidates(hand, range(1, count(hand) - plays + 2)):
            if later.may_cover(hand - part, plays - 1) and opening.can_play(part):
                for others in self._splits(later, hand - part, plays - 1, hand):
                    yield part, *others

    def _splits(self, parts: Parts, stock: Stock, plays: int, ceiling: Stock) -> Iterator[_Split]:
        """Each split once: its parts fall in order, so each has the highest card that is left."""
        if plays == 1:
            if stock <= ceiling and parts.can_play(stock):
                yield (stock,)
        elif self._divisible.get((parts, stock, plays), True):
            for part in self._first_parts(parts, stock, plays):
                if part <= ceiling:
                    for others in self._splits(parts, stock - part, plays - 1, part):
                        yield part, *others

    def _first_parts(self, parts: Parts, stock: Stock, plays: int) -> Iterator[Stock]:
        """The playable parts with the stock's highest card that leave the other plays possible."""
        if not parts.may_cover(stock, plays):
            return
        held = count(stock)
        sizes = range(max(1, held - (plays - 1) * parts.most_cards()), held - plays + 2)
        is_divisible = False
        for part in parts.candidates(stock, sizes, highest(stock)):
            rest = stock - part
            # Fewer cards are cheaper to rule out.
            if count(part) * (plays - 1) <= count(rest):
                works = parts.can_play(part) and self._divides(parts, rest, plays - 1)
            else:
                works = self._divides(parts, rest, plays - 1) and parts.can_play(part)
            if works:
                is_divisible = self._divisible[parts, stock, plays] = True
                yield part
        self._divisible[parts, stock, plays] = is_divisible

    def _divides(self, parts: Parts, stock: Stock, plays: int) -> bool:
        if plays == 1:
            return parts.can_play(stock)
        known = self._divisible.get((parts, stock, plays))
        return any(self._first_parts(parts, stock, plays)) if known is None else known

    def _played(self, split: _Split, last: _Split, is_free: bool) -> Way | None:
        """The strongest play of each part in turn, or `None` if no part may be the last."""
        rules, revolution = self._query.rules, self._query.situation.revolution
        leads = self._leads[revolution]

        def turn(part: Stock) -> tuple[bool, bool, int]:
            # What keeps the lead goes first, and a revolution late, where it changes least.
            play = leads.strongest(part)
            keeps_lead = play is not None and (part == ONE_JOKER or referee.clears(rules, play))
            return not keeps_lead, play is not None and referee.flips(rules, play), -count(part)

        fixed = 0 if is_free else 1
        order = [*split[:fixed], *sorted(split[fixed:], key=turn), *last]
        way = []
        for place, part in enumerate(order):
            parts = self._leads[revolution] if place else self._first
            play = parts.strongest(part) if place < len(order) - 1 else parts.strongest_last(part)
            if play is None:
                return None
            way.append(play)
            revolution ^= referee.flips(rules, play)
        return tuple(way)
