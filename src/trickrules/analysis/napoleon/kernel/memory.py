"""Verdicts on positions at the start of a trick, each kept for all the positions that it fits.

A verdict rests on the ranks of only the top few cards of each suit: its *care*. It holds wherever
those lie in the same order, and each hand has as many cards of each kin below them. This is
Ginsberg's partition search.
"""

from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.bits import count, top
from trickrules.analysis.napoleon.kernel.layout import Ints

# A small search is quicker with few buckets, so their number grows with the entries.
_BUCKETS = (61, 1021, 8191, 65521, 524287)  # primes
_SHARE = 24  # the buckets may use one part in so many of `memory`
LEAST_SIZE = _BUCKETS[0] * _SHARE

# `memory` starts with the first entry of each bucket, and the entries follow.
_CENSUS, _INTACT, _CARE, _WANT, _REST, ENTRY_SIZE = range(6)
# `_REST` has, from its lowest bit: the verdict, the points to come, the context, the last lead
# that was tried, and the next entry.
_GAIN, _CONTEXT, _LEAD, _LINK = 1, 8, 20, 32


def sort_hands(table: Ints, deal: Ints) -> None:
    """Work out the owner, the kin and the weight of each card."""
    weight = 1
    for seat in range(table[at.PLAYERS]):
        hand = deal[at.HANDS + seat]
        while hand:
            kin = cards = hand & table[at.KIND + top(hand)]
            while cards:
                card = top(cards)
                cards ^= 1 << card
                deal[at.OWNER + card], deal[at.KIN + card] = seat, kin
                deal[at.WEIGHT + card] = weight
            hand ^= kin
            weight *= count(kin) + 1


def forget(deal: Ints, memory: Ints) -> None:
    deal[at.STORED] = len(memory) // _SHARE
    rehash(deal, memory, _BUCKETS[0])


def rehash(deal: Ints, memory: Ints, buckets: int) -> None:
    deal[at.BUCKETS] = buckets
    for first in range(buckets):
        memory[first] = 0
    for entry in range(len(memory) // _SHARE, deal[at.STORED], ENTRY_SIZE):
        link(deal, memory, entry)


def link(deal: Ints, memory: Ints, entry: int) -> None:
    """Put an entry at the front of its bucket."""
    rest = memory[entry + _REST] & ((1 << _LINK) - 1)
    first = bucket(deal, memory[entry + _CENSUS], memory[entry + _INTACT], rest >> _CONTEXT & 4095)
    memory[entry + _REST], memory[first] = memory[first] << _LINK | rest, entry


def shape(table: Ints, deal: Ints, here: Ints, earlier: int, changed: int) -> int:
    """Move each card up to the highest of its kin that keeps the cards in order.

    Positions that differ only in which cards have gone thus get the same shape. A suit with no
    `changed` card keeps its `earlier` shape.
    """
    shaped, intact = earlier, here[at.INTACT]
    while changed:
        suit = table[at.SUIT + top(changed)]
        changed, shaped = changed & ~suit, shaped & ~suit
        cards, below = suit & here[at.LEFT] & table[at.RANKED], ~intact
        while cards:
            card = top(cards)
            cards ^= 1 << card
            bit = 1 << (card if intact >> card & 1 else top(deal[at.KIN + card] & below))
            shaped |= bit
            below &= bit - 1
    return shaped


def carried(table: Ints, care: int, source: int, target: int) -> int:
    """Return the care that covers as many cards of `target` in each suit as it does of `source`."""
    covered, result = care & source, 0
    while covered:
        suit = table[at.SUIT + top(covered)]
        covered &= ~suit
        cards = target & suit
        for _ in range(count(source & suit & ~care)):
            cards &= cards - 1
        result |= table[at.ABOVE + top(cards & -cards)]
    return result


def bucket(deal: Ints, census: int, intact: int, context: int) -> int:
    return (census + intact + 1_000_003 * context) % deal[at.BUCKETS]


def recall(table: Ints, deal: Ints, memory: Ints, here: Ints) -> int:
    """Give the verdict, care and bound of an entry that settles the question, or `OPEN`."""
    shaped, first = here[at.SHAPE], bucket(deal, here[at.CENSUS], here[at.INTACT], here[at.CONTEXT])
    entry, before = memory[first], 0
    while entry:
        rest = memory[entry + _REST]
        if (
            shaped & memory[entry + _CARE] == memory[entry + _WANT]
            and memory[entry + _CENSUS] == here[at.CENSUS]
            and memory[entry + _INTACT] == here[at.INTACT]
            and rest >> _CONTEXT & 4095 == here[at.CONTEXT]
        ):
            verdict, bound = rest & 1, here[at.HAVE] + (rest >> _GAIN & 127) - 64
            if verdict == (bound >= deal[at.LEAST]):
                if before:  # what fits once tends to fit again, so it goes to the front
                    memory[before + _REST] += ((rest >> _LINK) - entry) << _LINK
                    memory[entry + _REST] += (memory[first] - (rest >> _LINK)) << _LINK
                    memory[first] = entry
                left = here[at.LEFT] & table[at.RANKED]
                here[at.CARE] = carried(table, memory[entry + _CARE], shaped, left)
                here[at.BOUND] = bound
                return verdict
            if here[at.HINT] < 0 and verdict == deal[at.SIDE] >> (rest >> _LEAD & 63) & 1:
                here[at.HINT] = rest >> _LEAD & at.MOVE_MASK
        entry, before = rest >> _LINK, entry
    return at.OPEN


def keep(table: Ints, deal: Ints, memory: Ints, here: Ints, verdict: int) -> None:
    if deal[at.STORED] + ENTRY_SIZE > len(memory):
        forget(deal, memory)
    entry, room = deal[at.STORED], len(memory) // _SHARE
    if entry - room == deal[at.BUCKETS] * ENTRY_SIZE:
        for buckets in _BUCKETS:
            if deal[at.BUCKETS] < buckets <= room:
                rehash(deal, memory, buckets)
                break
    deal[at.STORED] += ENTRY_SIZE
    care = carried(table, here[at.CARE], here[at.LEFT] & table[at.RANKED], here[at.SHAPE])
    memory[entry + _CENSUS], memory[entry + _INTACT] = here[at.CENSUS], here[at.INTACT]
    memory[entry + _CARE], memory[entry + _WANT] = care, here[at.SHAPE] & care
    rest = here[at.CONTEXT] << _CONTEXT | (here[at.BOUND] - here[at.HAVE] + 64) << _GAIN | verdict
    memory[entry + _REST] = here[at.MOVE] << _LEAD | rest
    link(deal, memory, entry)
