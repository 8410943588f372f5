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
_LINK = 24  # `_REST` has the next entry, the context, the points needed, and the verdict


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
        suit = at.WHOLE_SUIT << start
        if covered & suit:
            cards = target & suit
            for _ in range(count(source & suit & ~care)):
                cards &= cards - 1
            result |= book[at.ABOVE + top(cards & -cards)]
    return result


def bucket(deal: Ints, here: Ints) -> int:
    return (here[at.CENSUS] + 1_000_003 * here[at.CONTEXT]) % deal[at.BUCKETS]


def recall(book: Ints, deal: Ints, memory: Ints, here: Ints, need: int) -> int:
    """The verdict of an entry that fits, whose care is then the frame's. Otherwise `OPEN`."""
    shaped, census, context = here[at.SHAPE], here[at.CENSUS], here[at.CONTEXT]
    first = bucket(deal, here)
    entry, before = memory[first], 0
    while entry:
        rest = memory[entry + _REST]
        if shaped & memory[entry + _CARE] == memory[entry + _WANT]:
            verdict, known = rest & 1, rest >> 1 & 63
            settles = need <= known if verdict else need >= known
            if settles and memory[entry + _CENSUS] == census and rest >> 7 & 0x1FFFF == context:
                if before:  # what fits once tends to fit again, so it goes to the front
                    memory[before + _REST] += ((rest >> _LINK) - entry) << _LINK
                    memory[entry + _REST] += (memory[first] - (rest >> _LINK)) << _LINK
                    memory[first] = entry
                left = here[at.LEFT] & book[at.RANKED]
                here[at.CARE] = carried(book, memory[entry + _CARE], shaped, left)
                return verdict
        entry, before = rest >> _LINK, entry
    return at.OPEN


def keep(book: Ints, deal: Ints, memory: Ints, here: Ints, need: int, verdict: int) -> None:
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
    memory[entry + _REST] = memory[first] << _LINK | here[at.CONTEXT] << 7 | need << 1 | verdict
    memory[first] = entry
