"""From a number back to cards: first its readings as values, then the places of the jokers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, combinations, combinations_with_replacement, product

from trickrules.qk.cards import JOKER, Card, Row
from trickrules.qk.search.query import Prefix, Query
from trickrules.qk.search.steps import Steps
from trickrules.qk.search.stock import ALL, ONE, ONE_JOKER, Stock, Values, copies, stock_of, take

_CARDS = (JOKER, *Card)  # by value: only a joker can be 0
_DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))
# Elevens go last, so that 113 leaves its 1 at the front and 1113 leaves none.
_PAIRS = [(bytes([1, value - 10]), bytes([value])) for value in (13, 12, 10, 11)]

_Fork = tuple[int, Stock]


def readings(
    number: int, stock: Stock, steps: Steps, size: int | None = None, prefix: Prefix = ()
) -> Iterable[tuple[Values, Stock]]:
    """Each way to cut a number's digits into values that the stock has, with what is left."""
    steps.spend()
    digits = (b"%d" % number).translate(_DIGITS)
    # Most numbers have only one cut: into the most values, or into the fewest.
    cut = digits
    if size != len(digits):
        for pair, value in _PAIRS:
            cut = cut.replace(pair, value)
        if size is not None and not len(cut) <= size < len(digits):
            return ()
        if len(cut) != (size or len(digits)) or (1 in cut and b"\1\1" in digits):
            return _every_reading(digits, stock, steps, size, prefix)
    if prefix:
        return _every_reading(digits, stock, steps, size, prefix)
    rest = take(stock, cut)
    return () if rest is None else [(tuple(cut), rest)]


def _every_reading(
    digits: bytes, stock: Stock, steps: Steps, size: int | None, prefix: Prefix
) -> Iterator[tuple[Values, Stock]]:
    end = len(digits)
    # Different cuts often reach one fork with the same cards left. A barren fork is tried once.
    tried: set[_Fork] = set()
    fruitful: set[_Fork] = set()
    waiting: list[tuple[int, Stock, Values, tuple[_Fork, ...], bool]] = [(0, stock, (), (), True)]
    while waiting:
        at, stock, values, forks, may_join = waiting.pop()
        steps.spend()
        while at < end:
            value = digits[at]
            if value == 1 and may_join and at + 1 < end and digits[at + 1] <= 3:
                cards_due = None if size is None else size - len(values)
                if cards_due is None or cards_due < end - at < 2 * cards_due:
                    fork = (at, stock)
                    if fork in tried and fork not in fruitful:
                        break
                    tried.add(fork)
                    forks += (fork,)
                    waiting.append((at, stock, values, forks, False))
                if cards_due != end - at:
                    at += 1
                    value = 10 + digits[at]
            if prefix and len(values) < len(prefix):
                card, allowed = prefix[len(values)]
                if value not in allowed:
                    break
            else:
                card = _CARDS[value] if stock & ALL[value] else JOKER
            if not stock & ALL[card]:
                break
            at, stock, values, may_join = at + 1, stock - ONE[card], (*values, value), True
        else:
            if size is None or len(values) == size:
                fruitful.update(forks)
                yield values, stock


def rows(query: Query, values: Values) -> Iterator[tuple[Row, Values]]:
    """Each row of the hand that reads as the values, with its declarations. Fewest jokers first."""
    if query.hand < ONE_JOKER:
        yield tuple([_CARDS[value] for value in values]), ()
        return
    start = [card for card, _ in query.prefix]
    fixed = [place for place, card in enumerate(start) if card is JOKER]
    places: dict[int, list[int]] = {}
    for place in range(len(start), len(values)):
        places.setdefault(values[place], []).append(place)
    for stand_ins in joker_values(values[len(start) :], query.hand - stock_of(start), query.steps):
        groups = [combinations(places[value], n) for value, n in stand_ins.items()]
        for chosen in product(*groups):
            yield with_jokers(values, sorted(chain(fixed, *chosen)))


def joker_values(values: Values, stock: Stock, steps: Steps) -> Iterator[Counter[int]]:
    """Each choice of the values that jokers stand for, fewest first. The stock must suffice."""
    held, wanted = copies(stock), Counter(values)
    missing = Counter({value: n - held[value] for value, n in wanted.items() if n > held[value]})
    yield missing
    real = wanted - missing
    for spare in range(1, min(held[JOKER] - missing.total(), real.total()) + 1):
        for replaced in map(Counter, combinations_with_replacement(sorted(real), spare)):
            steps.spend(2)
            if replaced <= real:
                yield missing + replaced


def with_jokers(values: Values, places: list[int]) -> tuple[Row, Values]:
    """The cards for the values, with jokers at some places, and what the jokers are declared."""
    cards = [_CARDS[value] for value in values]
    for place in places:
        cards[place] = JOKER
    return tuple(cards), tuple([values[place] for place in places])
