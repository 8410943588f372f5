"""What is certain at the start of a trick, whatever is then played."""

from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.bits import count, top
from trickrules.analysis.napoleon.kernel.layout import Ints


def intact(book: Ints, deal: Ints, left: int, fragile: int) -> int:
    """Those of these cards that are still special."""
    cards = fragile
    while cards:
        card = top(cards)
        cards ^= 1 << card
        prey = left & book[at.PREY + card] & ~deal[at.HANDS + deal[at.OWNER + card]]
        fitting = left & book[at.FITTING + card] if prey else 0
        for hand in range(at.HANDS, at.HANDS + book[at.PLAYERS]):
            if not deal[hand] & fitting:
                fragile ^= 1 << card
                break
    return fragile


def most_lost(book: Ints, deal: Ints, here: Ints, ours: int, bearable: int) -> int:
    """A bound on the points that the other side can take. If it is bearable, the care is set."""
    left, beaters = here[at.LEFT], at.BEATERS + here[at.NUMBER] * at.CARDS
    cards, safe = ours & book[at.HIGH + here[at.NUMBER]], 0
    theirs = left & ~ours
    powers = theirs & (here[at.INTACT] | ~book[at.FRAGILE])
    while cards:
        card = top(cards)
        cards ^= 1 << card
        outranking = theirs & book[at.ABOVE + card] & book[at.RANKED]
        if not (powers & book[beaters + card] or (outranking and book[at.RANKED] >> card & 1)):
            safe |= 1 << card
    lost = lost_beside(book, deal, left, safe) if safe else at.CARDS
    if lost > bearable:
        return lost
    # The fewer ranks it rests on, the more positions a verdict will fit.
    ranked = safe & book[at.RANKED]
    while ranked:
        safe ^= ranked & -ranked
        more = lost_beside(book, deal, left, safe)
        if more > bearable:
            break
        lost = more
        ranked &= ranked - 1
    while ranked:
        here[at.CARE] |= book[at.ABOVE + top(ranked)]
        ranked ^= 1 << top(ranked)
    return lost


def lost_beside(book: Ints, deal: Ints, left: int, safe: int) -> int:
    """Each safe card of one hand takes a trick. Every hand gives a card to each of the others."""
    tricks, at_stake = count(left), left & book[at.POINTS] & ~safe
    hands = range(at.HANDS, at.HANDS + book[at.PLAYERS])
    for hand in hands:
        tricks = min(tricks, count(deal[hand] & left & ~safe))
    lost = 0
    for hand in hands:
        lost += min(tricks, count(deal[hand] & at_stake))
    return lost
