"""Null-window alpha-beta: can Napoleon's side end with between `LEAST` and `MOST` points?

It keeps its own stack, so that it can return at any node and go on from there: to let Ctrl-C in,
to be stopped at a limit, or to have the engine answer a question.
"""

from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.bits import count, top
from trickrules.analysis.napoleon.kernel.certainties import intact, most_lost
from trickrules.analysis.napoleon.kernel.layout import Ints, Stack
from trickrules.analysis.napoleon.kernel.memory import keep, recall, shape
from trickrules.analysis.napoleon.kernel.ordering import drop_equals, next_move, score_moves
from trickrules.analysis.napoleon.kernel.tricks import (
    ask,
    page_of,
    play,
    playable,
    story,
    way_after,
    winner,
)

_UNSET = -2


def search(book: Ints, deal: Ints, stack: Stack, memory: Ints, answers: Ints, until: int) -> int:
    """`YES` or `NO`; or `ASKING`; or `PAUSED`, once so many nodes have been counted."""
    root, ply, nodes = deal[at.ROOT], deal[at.PLY], deal[at.NODES]
    guessed, verdict = max(root, deal[at.EXACT_FROM] - 1), at.PAUSED
    while nodes < until:
        here = stack[ply]
        here[at.CARE], here[at.BOUND], here[at.HINT] = 0, _UNSET, -1
        verdict = at.OPEN
        if ply > root and not here[at.PLACE]:
            verdict = end_trick(book, deal, stack, answers, ply)
            if verdict == at.OPEN:
                verdict = foreseen(book, deal, memory, here)
        if verdict == at.OPEN:
            verdict = list_moves(book, deal, stack, answers, ply)
        if verdict == at.ASKING:
            break
        nodes += 1
        while verdict != at.OPEN and ply > root:
            care = here[at.CARE] if here[at.PLACE] else here[at.CARE] | here[at.WON_BY_RANK]
            bound, ply = here[at.BOUND], ply - 1
            here = stack[ply]
            verdict = learn(book, deal, here, verdict, bound, care)
            if verdict != at.OPEN and ply > guessed and not here[at.PLACE]:
                keep(book, deal, memory, here, verdict)
        if verdict != at.OPEN:
            break
        play(book, deal, here, stack[ply + 1], next_move(here))
        if root < ply <= guessed:
            here[at.UNTRIED] = 0
        ply += 1
        verdict = at.PAUSED
    deal[at.PLY], deal[at.NODES] = ply, nodes
    return verdict


def end_trick(book: Ints, deal: Ints, stack: Stack, answers: Ints, ply: int) -> int:
    """Give the trick just finished to its winner, and see whether the points now decide."""
    here, start = stack[ply], ply - book[at.PLAYERS]
    lead, trick = stack[start], here[at.TRICK]
    if book[at.HAS_OWN_POWER]:
        card = ask(deal, answers, at.WINNER, story(stack, start, ply))
        if card == at.UNANSWERED:
            return at.ASKING
    else:
        card = winner(book, page_of(book, lead[at.NUMBER], here[at.WAY]), trick, lead[at.MOVE] & 63)
    here[at.WON_BY_RANK] = book[at.ABOVE + (card & 63)] if card & at.BY_RANK else 0
    card &= 63
    have, has_discards = lead[at.HAVE], lead[at.HAS_DISCARDS]
    if deal[at.SIDE] >> card & 1:
        have += count(trick & book[at.POINTS])
        if lead[at.NUMBER] == 1 and deal[at.PRIZE]:
            have, has_discards = have + deal[at.PRIZE], 1
    here[at.SEAT], here[at.HAVE], here[at.HAS_DISCARDS] = deal[at.OWNER + card], have, has_discards

    to_come = count(here[at.LEFT] & book[at.POINTS])
    # While all the points may yet be too many, a position is another question.
    context = here[at.SEAT] << 1 | (have + to_come > deal[at.MOST])
    least, most = have, have + to_come
    if deal[at.MAY_STOP] and here[at.LEFT]:
        least -= deal[at.UNSHOWN] * has_discards
        context |= ((least + 1) << 1 | has_discards) << 4
        facts = (least << 6 | to_come + deal[at.UNSHOWN]) << 3 | watched(book, here[at.LEFT])
        stops = ask(deal, answers, at.STOP, facts)
        if stops == at.UNANSWERED:
            return at.ASKING
        if stops:
            most = least
    here[at.CONTEXT] = context
    if most < deal[at.LEAST] or least > deal[at.MOST]:
        here[at.BOUND] = most if most < deal[at.LEAST] else -1
        return at.NO
    if least >= deal[at.LEAST] and most <= deal[at.MOST]:
        here[at.BOUND] = least
        return at.YES
    return at.OPEN


def watched(book: Ints, left: int) -> int:
    """Which of the watched cards are left, as three bits."""
    cards, flags = book[at.WATCHED], 0
    while cards:
        flags = flags << 1 | (cards & -cards & left != 0)
        cards &= cards - 1
    return flags


def foreseen(book: Ints, deal: Ints, memory: Ints, here: Ints) -> int:
    """The verdict before a lead, if cards that cannot lose a trick give it, or memory does."""
    left, side = here[at.LEFT], deal[at.SIDE]
    to_come, need = count(left & book[at.POINTS]), deal[at.LEAST] - here[at.HAVE]
    here[at.INTACT] = intact(book, deal, left, here[at.INTACT] & left)
    gain = most_lost(book, deal, here, left & ~side, need - 1)
    if gain < need:
        here[at.BOUND] = here[at.HAVE] + gain
        return at.NO
    # His side can count on points to come only if the deal goes on, and they cannot be too many.
    if not (deal[at.MAY_STOP] or here[at.CONTEXT] & 1):
        gain = to_come - most_lost(book, deal, here, left & side, to_come - need)
        if gain >= need:
            here[at.BOUND] = here[at.HAVE] + gain
            return at.YES
    here[at.SHAPE] = shape(book, deal, left)
    return recall(book, deal, memory, here)


def list_moves(book: Ints, deal: Ints, stack: Stack, answers: Ints, ply: int) -> int:
    here = stack[ply]
    start, end = ply - here[at.PLACE], at.MOVES
    if ply == deal[at.ROOT]:
        for index in range(deal[at.GIVEN]):
            here[end + index] = deal[at.GIVEN + 1 + index]
        end += deal[at.GIVEN]
    else:
        cards = deal[at.HANDS + here[at.SEAT]] & here[at.LEFT]
        if ply > start:
            cards = playable(book, here[at.NUMBER], here[at.WAY], cards)
        for ban in range(book[at.OWN_BANS] if cards & (cards - 1) else 0):
            banned = ask(deal, answers, at.BANNED, story(stack, start, ply) << 12 | ban)
            if banned == at.UNANSWERED:
                return at.ASKING
            if cards & ~banned:
                cards &= ~banned
        by_napoleon = here[at.SEAT] == deal[at.NAPOLEON]
        with_ways = -1 if by_napoleon and book[at.MAY_DEMAND] else book[at.WITH_WAYS]
        while cards:
            card = top(cards)
            cards ^= 1 << card
            if ply > start:
                ways = 1 << way_after(book, here[at.WAY], card)
            elif with_ways >> card & 1:
                facts = (watched(book, here[at.LEFT]) << 1 | by_napoleon) << 4 | here[at.NUMBER]
                ways = ask(deal, answers, at.WAYS, facts << 6 | card)
                if ways == at.UNANSWERED:
                    return at.ASKING
                ways = effective(book, ways, here[at.LEFT] & ~deal[at.HANDS + here[at.SEAT]])
            else:
                ways = 1 << book[at.SETS + card]
            while ways:
                here[end] = top(ways) << 6 | card
                ways ^= 1 << top(ways)
                end += 1
    here[at.UNTRIED] = end - at.MOVES
    if ply < deal[at.EXACT_FROM]:
        here[at.KILLER] = -1  # so that the guess is the same each time
    if here[at.UNTRIED] > 1:
        score_moves(book, deal, here, stack[start][at.MOVE] & 63 if ply > start else at.NO_CARD)
    return at.OPEN


def effective(book: Ints, ways: int, others: int) -> int:
    """An order for a card that no other hand has is the same as no order."""
    for order in range(1, 4):
        if not book[at.WANTED + order] & others:
            idle = ways >> 8 * order & 255
            ways = ways ^ idle << 8 * order | idle
    return ways


def learn(book: Ints, deal: Ints, here: Ints, verdict: int, bound: int, care: int) -> int:
    """A frame's verdict once its last move has had this one, or `OPEN` if there is more to try."""
    if verdict == deal[at.SIDE] >> (here[at.MOVE] & 63) & 1:
        here[at.CARE], here[at.BOUND], here[at.KILLER] = care, bound, here[at.MOVE]
        return verdict
    if here[at.BOUND] == _UNSET or verdict == (bound < here[at.BOUND]):
        here[at.BOUND] = bound
    here[at.CARE] |= drop_equals(book, deal, here, care) if here[at.UNTRIED] else care
    return at.OPEN if here[at.UNTRIED] else verdict
