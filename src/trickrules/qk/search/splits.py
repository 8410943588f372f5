"""Ways out: a hand split into plays that can be made one after another."""

from collections.abc import Iterable, Iterator

from trickrules.core.text import whole
from trickrules.qk.actions import MOST_CARDS, Play
from trickrules.qk.book import referee
from trickrules.qk.book.field import Situation
from trickrules.qk.cards import Row
from trickrules.qk.options import Options
from trickrules.qk.search.parts import Parts
from trickrules.qk.search.query import every_play, read_kinds, read_known
from trickrules.qk.search.steps import Steps
from trickrules.qk.search.stock import ONE_JOKER, Stock, count, highest, selections

_Split = tuple[Stock, ...]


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
) -> Iterator[tuple[Play, ...]]:
    """The ways out of a hand, as `Rules.ways_out` gives them. The arguments are checked at once."""
    steps = Steps(limit, "kinds=['prime', 'special'], max_size= or max_plays=")
    wanted, listed = read_kinds(kinds), read_known(rules, known)
    sizes = range(1, 1 + (MOST_CARDS if max_size is None else whole("max_size", max_size, 1)))
    most = len(hand) if max_plays is None else min(len(hand), whole("max_plays", max_plays, 1))

    def parts(situation: Situation) -> Parts:
        query = every_play(rules, hand, situation, wanted, steps)
        return Parts.of(query.within(sizes)._replace(known=listed))

    leads = {flipped: parts(Situation(revolution=flipped)) for flipped in (False, True)}
    is_free = situation.field is None and not situation.locked
    first = leads[situation.revolution] if is_free else parts(situation)
    return _Planner(first, leads).ways_out(most)


class _Planner:
    """Finds splits, and puts each in an order in which it can be played.

    Args:
        first: The plays that answer the field.
        leads: The plays on an empty field, out of revolution and in it.
    """

    def __init__(self, first: Parts, leads: dict[bool, Parts]) -> None:
        self._first = first
        self._leads = leads
        self._query = first.query
        self._divisible: dict[tuple[Parts, Stock, int], bool] = {}

    def ways_out(self, most: int) -> Iterator[tuple[Play, ...]]:
        first, leads = self._first, self._leads[self._query.situation.revolution]
        # Splits without composites come first, so that a caller who wants one is not held up.
        passes = dict.fromkeys([(first.plain, leads.plain), (first, leads)])
        for plays in range(1, most + 1):
            given: set[_Split] = set()
            for opening, later in passes:
                for split, last in self._ended(opening, later, plays):
                    self._query.steps.spend(plays)
                    key = tuple(sorted(split + last))
                    if key not in given and (way := self._played(split, last, opening is later)):
                        given.add(key)
                        yield way
                        self._query.steps.renew()

    def _ended(self, opening: Parts, later: Parts, plays: int) -> Iterator[tuple[_Split, _Split]]:
        """Splits, each with any part that must be last because it has no factors."""
        hand = self._query.hand
        yield from ((split, ()) for split in self._opened(opening, later, hand, plays))
        if not self._query.rules._only_composites:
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

    def _played(self, split: _Split, last: _Split, is_free: bool) -> tuple[Play, ...] | None:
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
