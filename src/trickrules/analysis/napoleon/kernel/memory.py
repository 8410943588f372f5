"""Verdicts on positions at the start of a trick, each kept for all the positions that it fits.

A verdict rests on the ranks of only the top few cards of each suit: its *care*. It holds wherever
those lie in the same order, and each hand has as many cards of each kin below them. This is
Ginsberg's partition search.
"""

from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.bits import count, top
from trickrules.analysis.napoleon.kernel.layout import Ints

# `memory` starts with the first entry of each bucket, and the entries follow.
_CENSUS, _CARE, _WANT, _REST, ENTRY_SIZE = range(5)
# `_REST` has, from its lowest bit: the verdict, the points to come, the context, the last lead
# that was tried, and the next entry.
_GAIN, _CONTEXT, _LEAD, _LINK = 1, 8, 20, 32


def shape(book: Ints, deal: Ints, left: int) -> int:
    """The cards, each moved up to the highest of its kin that keeps their order.

    Positions that differ only in which cards have gone thus get the same shape.
    """
    shaped, below = 0, -1
    left &= book[at.RANKED]
    while left:
        card = top(left)
        left ^= 1 << card
        bit = 1 << top(deal[at.KIN + card] & below)
        shaped |= bit
        below = bit - 1
    return shaped


def carried(book: Ints, care: int, source: int, target: int) -> int:
    """The care that covers as many cards of `target` in each suit as it does of `source`."""
    covered, result = care & source, 0
    for start in range(0, 4 * at.SUIT_SIZE, at.SUIT_SIZE):
        suit = book[at.SUIT + start]
        if covered & suit:
            cards = target & suit
            for _ in range(count(source & suit & ~care)):
                cards &= cards - 1
            result |= book[at.ABOVE + top(cards & -cards)]
    return result


def bucket(deal: Ints, here: Ints) -> int:
    return (here[at.CENSUS] + 1_000_003 * here[at.CONTEXT]) % deal[at.BUCKETS]


def recall(book: Ints, deal: Ints, memory: Ints, here: Ints) -> int:
    """The verdict of an entry that settles the question, with its care and bound; or `OPEN`."""
    shaped, first = here[at.SHAPE], bucket(deal, here)
    entry, before = memory[first], 0
    while entry:
        rest = memory[entry + _REST]
        if (
            shaped & memory[entry + _CARE] == memory[entry + _WANT]
            and memory[entry + _CENSUS] == here[at.CENSUS]
            and rest >> _CONTEXT & 4095 == here[at.CONTEXT]
        ):
            verdict, bound = rest & 1, here[at.HAVE] + (rest >> _GAIN & 127) - 64
            if verdict == (bound >= deal[at.LEAST]):
                if before:  # what fits once tends to fit again, so it goes to the front
                    memory[before + _REST] += ((rest >> _LINK) - entry) << _LINK
                    memory[entry + _REST] += (memory[first] - (rest >> _LINK)) << _LINK
                    memory[first] = entry
                left = here[at.LEFT] & book[at.RANKED]
                here[at.CARE] = carried(book, memory[entry + _CARE], shaped, left)
                here[at.BOUND] = bound
                return verdict
            if here[at.HINT] < 0 and verdict == deal[at.SIDE] >> (rest >> _LEAD & 63) & 1:
                here[at.HINT] = rest >> _LEAD & at.MOVE_MASK
        entry, before = rest >> _LINK, entry
    return at.OPEN


def keep(book: Ints, deal: Ints, memory: Ints, here: Ints, verdict: int) -> None:
    if deal[at.STORED] + ENTRY_SIZE > len(memory):
        for first in range(deal[at.BUCKETS]):
            memory[first] = 0
        deal[at.STORED] = deal[at.BUCKETS]
    entry, first = deal[at.STORED], bucket(deal, here)
    deal[at.STORED] += ENTRY_SIZE
    care = carried(book, here[at.CARE], here[at.LEFT] & book[at.RANKED], here[at.SHAPE])
    memory[entry + _CENSUS] = here[at.CENSUS]
    memory[entry + _CARE] = care
    memory[entry + _WANT] = here[at.SHAPE] & care
    rest = here[at.CONTEXT] << _CONTEXT | (here[at.BOUND] - here[at.HAVE] + 64) << _GAIN | verdict
    memory[entry + _REST] = memory[first] << _LINK | here[at.MOVE] << _LEAD | rest
    memory[first] = entry
