"""From a list of numbers to the parts of a hand that may play them, without spelling each play."""

from collections import defaultdict

from trickrules.qk.book.referee import special_numbers
from trickrules.qk.primes import counts
from trickrules.qk.search.composites import factor_stocks
from trickrules.qk.search.query import COMPOSITE, Query
from trickrules.qk.search.spelling import readings
from trickrules.qk.search.stock import ONE_JOKER, Stock, copies, lengths, tally, with_stand_ins


def listed_parts(query: Query) -> dict[Stock, list[int]]:
    """Every part that plays a known or special number, and a few that turn out not to."""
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
