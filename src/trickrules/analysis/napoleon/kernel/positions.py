"""Playing cards in the kernel, what is certain of a position, and remembering its verdict."""

from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.bits import count, top
from trickrules.analysis.napoleon.kernel.layout import Ints, Stack

# Playing cards by the tables, and asking the engine what they cannot hold.


def page_of(book: Ints, number: int, way: int) -> int:
    return book[at.PAGES + number * at.SUITS + (way & 7)]


def winner(book: Ints, page: int, trick: int, led: int) -> int:
    """The card that is ahead by the built-in powers. `BY_RANK` or `BY_POWER` may be added."""
    if trick & book[page + at.POWERED]:
        for row in range(page + at.ROWS, book[page + at.END], at.ROW_SIZE):
            if trick & book[row + at.ROW_CARE] == book[row + at.ROW_WANT]:
                card = book[row + at.ROW_CARD]
                if card == led or not book[row + at.ROW_IS_LED]:
                    return card + at.BY_POWER
    rivals = trick & book[page + at.TRUMPS]
    if not rivals:
        rivals = trick & book[page + at.OF_SUIT]
    if not rivals:
        return led
    return top(rivals) + at.BY_RANK if rivals & (rivals - 1) else top(rivals)


def playable(book: Ints, number: int, way: int, hand: int) -> int:
    """What a follower may play, a user's own bans aside."""
    wanted = hand & book[at.WANTED + (way >> 3)]
    if wanted:
        return wanted
    suit = way & 7
    if hand & book[at.FORCING + suit]:
        hand &= book[at.FOLLOWING + suit]
    if number == 1 and hand & ~book[at.BARRED + suit]:
        hand &= ~book[at.BARRED + suit]
    return hand


def way_after(book: Ints, way: int, card: int) -> int:
    return way - at.NO_SUIT + book[at.SETS + card] if way & 7 == at.NO_SUIT else way


def play(book: Ints, deal: Ints, here: Ints, after: Ints, move: int) -> None:
    """Fill the next frame. If this ends a trick, the search then works out who leads."""
    card = move & 63
    here[at.MOVE] = move
    after[at.SEAT] = here[at.SEAT] + 1 if here[at.SEAT] + 1 < book[at.PLAYERS] else 0
    after[at.LEFT] = here[at.LEFT] ^ (1 << card)
    after[at.TRICK] = here[at.TRICK] | (1 << card) if here[at.PLACE] else 1 << card
    after[at.INTACT] = here[at.INTACT]
    after[at.WAY] = move >> 6
    after[at.CENSUS] = here[at.CENSUS] - deal[at.WEIGHT + card]


def story(stack: Stack, start: int, end: int) -> int:
    """All that a user's own rule can see of the trick between two plies, as one number."""
    told = 0
    for ply in range(start, end):
        told = told << 6 | (stack[ply][at.MOVE] & 63) + 1
    way = stack[end][at.WAY] if end > start else 0
    return ((told << 5 | way) << 3 | stack[start][at.SEAT]) << 4 | stack[start][at.NUMBER]


def slot_of(answers: Ints, question: int) -> int:
    """Where a question lies, with its answer after it; or else the free place for it."""
    size = len(answers) >> 1
    slot = question % size
    while answers[2 * slot] and answers[2 * slot] != question:
        slot = slot + 1 if slot + 1 < size else 0
    return 2 * slot


def ask(deal: Ints, answers: Ints, kind: int, facts: int) -> int:
    """The engine's answer. Without one, the search must return, and take this step again."""
    question = facts << 2 | kind
    slot = slot_of(answers, question)
    if answers[slot]:
        return answers[slot + 1]
    deal[at.QUESTION] = question
    return at.UNANSWERED


# What is certain at the start of a trick, whatever is then played.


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


# Verdicts on positions at the start of a trick, each kept for all the positions that it fits.
#
# A verdict rests on the ranks of only the top few cards of each suit: its *care*. It holds wherever
# those lie in the same order, and each hand has as many cards of each kin below them. This is
# Ginsberg's partition search.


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
