"""Playing cards by the tables, and asking the engine what the tables cannot hold."""

from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.bits import top
from trickrules.analysis.napoleon.kernel.layout import Ints, Stack


def page_of(table: Ints, number: int, way: int) -> int:
    return table[at.PAGES + number * at.SUITS + (way & 7)]


def winner(table: Ints, page: int, trick: int, led: int) -> int:
    """Return the card that is ahead, a user's own powers aside, plus `BY_RANK` or `BY_POWER`."""
    if trick & table[page + at.POWERED]:
        for row in range(page + at.ROWS, table[page + at.END], at.ROW_SIZE):
            if trick & table[row + at.ROW_CARE] == table[row + at.ROW_WANT]:
                card = table[row + at.ROW_CARD]
                if card == led or not table[row + at.ROW_IS_LED]:
                    return card + at.BY_POWER
    rivals = trick & table[page + at.TRUMPS]
    if not rivals:
        rivals = trick & table[page + at.OF_SUIT]
    if not rivals:
        return led
    return top(rivals) + at.BY_RANK if rivals & (rivals - 1) else top(rivals)


def playable(table: Ints, number: int, way: int, hand: int) -> int:
    """Return what a follower may play, a user's own bans aside."""
    wanted = hand & table[at.WANTED + (way >> 3)]
    if wanted:
        return wanted
    suit = way & 7
    if hand & table[at.FORCING + suit]:
        hand &= table[at.FOLLOWING + suit]
    if number == 1 and hand & ~table[at.BARRED + suit]:
        hand &= ~table[at.BARRED + suit]
    return hand


def way_after(table: Ints, way: int, card: int) -> int:
    return way - at.NO_SUIT + table[at.SETS + card] if way & 7 == at.NO_SUIT else way


def play(table: Ints, deal: Ints, here: Ints, after: Ints, move: int) -> None:
    """Fill the next frame. If this ends a trick, the search then works out who leads."""
    card = move & 63
    here[at.MOVE] = move
    after[at.SEAT] = here[at.SEAT] + 1 if here[at.SEAT] + 1 < table[at.PLAYERS] else 0
    after[at.LEFT] = here[at.LEFT] ^ (1 << card)
    after[at.TRICK] = here[at.TRICK] | (1 << card) if here[at.PLACE] else 1 << card
    after[at.INTACT] = here[at.INTACT]
    after[at.WAY] = move >> 6
    after[at.CENSUS] = here[at.CENSUS] - deal[at.WEIGHT + card]


def packed_trick(stack: Stack, start: int, end: int) -> int:
    """Put all that a user's own rule can see of the trick between two plies in one number."""
    cards = 0
    for ply in range(start, end):
        cards = cards << 6 | (stack[ply][at.MOVE] & 63) + 1
    way = stack[end][at.WAY] if end > start else 0
    return ((cards << 5 | way) << 3 | stack[start][at.SEAT]) << 4 | stack[start][at.NUMBER]


def watched(table: Ints, left: int) -> int:
    """Say in three bits which of the watched cards are left."""
    cards, flags = table[at.WATCHED], 0
    while cards:
        flags = flags << 1 | (cards & -cards & left != 0)
        cards &= cards - 1
    return flags


def slot_of(answers: Ints, question: int) -> int:
    """Find where a question lies, with its answer after it, or else the free place for it."""
    size = len(answers) >> 1
    slot = question % size
    while answers[2 * slot] and answers[2 * slot] != question:
        slot = slot + 1 if slot + 1 < size else 0
    return 2 * slot


def ask(deal: Ints, answers: Ints, kind: int, facts: int) -> int:
    """Look up the engine's answer. Without one, the search must return and take this step again."""
    question = facts << 2 | kind
    slot = slot_of(answers, question)
    if answers[slot]:
        return answers[slot + 1]
    deal[at.QUESTION] = question
    return at.UNANSWERED
