"""A null-window alpha-beta search: can Napoleon's side end with `LEAST` to `MOST` points?

It keeps its own stack, so that it can return at any node and go on from there: to let Ctrl-C in,
to stop at a limit, or to have the engine answer a question.
"""

from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.bits import count, top
from trickrules.analysis.napoleon.kernel.bounds import intact, most_lost
from trickrules.analysis.napoleon.kernel.layout import Ints, Stack
from trickrules.analysis.napoleon.kernel.memory import forget, keep, recall, shape, sort_hands
from trickrules.analysis.napoleon.kernel.ordering import next_move, score_moves
from trickrules.analysis.napoleon.kernel.tricks import (
    ask,
    packed_trick,
    page_of,
    play,
    playable,
    watched,
    way_after,
    winner,
)

_UNSET = -2


def search(table: Ints, deal: Ints, stack: Stack, memory: Ints, answers: Ints, until: int) -> int:
    """Give `YES`, `NO` or `ASKING`, or else `PAUSED` once the count of nodes reaches `until`."""
    if not deal[at.STORED]:
        sort_hands(table, deal)
        forget(deal, memory)
    root, ply, nodes = deal[at.ROOT], deal[at.PLY], deal[at.NODES]
    guessed, verdict = max(root, deal[at.EXACT_FROM] - 1), at.PAUSED
    cards, stack[root][at.CENSUS] = stack[root][at.LEFT], 0
    while cards:
        stack[root][at.CENSUS] += deal[at.WEIGHT + top(cards)]
        cards ^= 1 << top(cards)
    while nodes < until:
        here = stack[ply]
        here[at.CARE], here[at.BOUND], here[at.HINT] = 0, _UNSET, -1
        verdict = at.OPEN
        if ply > root and not here[at.PLACE]:
            verdict = end_trick(table, deal, stack, answers, ply)
            if verdict == at.OPEN:
                verdict = foreseen(table, deal, stack, memory, ply)
        if verdict == at.OPEN:
            verdict = list_moves(table, deal, stack, answers, ply)
        if verdict == at.ASKING:
            break
        nodes += 1
        while verdict != at.OPEN and ply > root:
            care = here[at.CARE] if here[at.PLACE] else here[at.CARE] | here[at.WON_BY_RANK]
            bound, ply = here[at.BOUND], ply - 1
            here = stack[ply]
            verdict = learn(table, deal, here, verdict, bound, care)
            if verdict != at.OPEN and ply > guessed and not here[at.PLACE]:
                keep(table, deal, memory, here, verdict)
        if verdict != at.OPEN:
            break
        play(table, deal, here, stack[ply + 1], next_move(here))
        if root < ply <= guessed:
            here[at.UNTRIED] = 0
        ply += 1
        verdict = at.PAUSED
    deal[at.PLY], deal[at.NODES] = ply, nodes
    return verdict


def end_trick(table: Ints, deal: Ints, stack: Stack, answers: Ints, ply: int) -> int:
    """Give the trick just finished to its winner, and see whether the points now decide."""
    here, start = stack[ply], ply - table[at.PLAYERS]
    lead, trick = stack[start], here[at.TRICK]
    if table[at.HAS_OWN_POWER]:
        card = ask(deal, answers, at.WINNER, packed_trick(stack, start, ply))
        if card == at.UNANSWERED:
            return at.ASKING
    else:
        card = winner(
            table, page_of(table, lead[at.NUMBER], here[at.WAY]), trick, lead[at.MOVE] & 63
        )
    here[at.WON_BY_RANK] = table[at.ABOVE + (card & 63)] if card & at.BY_RANK else 0
    card &= 63
    have, has_discards = lead[at.HAVE], lead[at.HAS_DISCARDS]
    if deal[at.SIDE] >> card & 1:
        have += count(trick & table[at.POINTS])
        if lead[at.NUMBER] == 1 and deal[at.PRIZE]:
            have, has_discards = have + deal[at.PRIZE], 1
    here[at.SEAT], here[at.HAVE], here[at.HAS_DISCARDS] = deal[at.OWNER + card], have, has_discards

    to_come = count(here[at.LEFT] & table[at.POINTS])
    # While all the points may yet be too many, a position is another question.
    context = here[at.SEAT] << 1 | (have + to_come > deal[at.MOST])
    least, most = have, have + to_come
    if deal[at.MAY_STOP] and here[at.LEFT]:
        shown = have - deal[at.UNSHOWN] * has_discards
        context |= ((shown + 1) << 1 | has_discards) << 4
        facts = (shown << 6 | to_come + deal[at.UNSHOWN]) << 3 | watched(table, here[at.LEFT])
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


def foreseen(table: Ints, deal: Ints, stack: Stack, memory: Ints, ply: int) -> int:
    """Give the verdict before a lead, if sure tricks or an earlier verdict settle it."""
    here, start = stack[ply], ply - table[at.PLAYERS]
    left, side, were_intact = here[at.LEFT], deal[at.SIDE], stack[ply - 1][at.INTACT]
    to_come, need = count(left & table[at.POINTS]), deal[at.LEAST] - here[at.HAVE]
    here[at.INTACT] = intact(table, deal, left, were_intact & left)
    gain = most_lost(table, deal, here, left & ~side, need - 1)
    if gain < need:
        here[at.BOUND] = here[at.HAVE] + gain
        return at.NO
    # Napoleon can count on points to come only if the deal goes on, and they cannot be too many.
    if not (deal[at.MAY_STOP] or here[at.CONTEXT] & 1):
        gain = to_come - most_lost(table, deal, here, left & side, to_come - need)
        if gain >= need:
            here[at.BOUND] = here[at.HAVE] + gain
            return at.YES
    earlier, changed = 0, left
    if start > deal[at.ROOT]:
        earlier, changed = stack[start][at.SHAPE], here[at.TRICK] | were_intact ^ here[at.INTACT]
    here[at.SHAPE] = shape(table, deal, here, earlier, changed)
    return recall(table, deal, memory, here)


def list_moves(table: Ints, deal: Ints, stack: Stack, answers: Ints, ply: int) -> int:
    here = stack[ply]
    start, end = ply - here[at.PLACE], at.MOVES
    if ply == deal[at.ROOT] and deal[at.GIVEN]:
        for index in range(deal[at.GIVEN]):
            here[end + index] = deal[at.GIVEN + 1 + index]
        end += deal[at.GIVEN]
    else:
        cards = deal[at.HANDS + here[at.SEAT]] & here[at.LEFT]
        if ply > start:
            cards = playable(table, here[at.NUMBER], here[at.WAY], cards)
        for ban in range(table[at.OWN_BANS] if cards & (cards - 1) else 0):
            banned = ask(deal, answers, at.BANNED, packed_trick(stack, start, ply) << 12 | ban)
            if banned == at.UNANSWERED:
                return at.ASKING
            if cards & ~banned:
                cards &= ~banned
        by_napoleon = here[at.SEAT] == deal[at.NAPOLEON]
        others = here[at.LEFT] & ~deal[at.HANDS + here[at.SEAT]]
        may_demand = by_napoleon and table[at.DEMANDED] & others
        with_ways = -1 if may_demand else table[at.WITH_WAYS]
        while cards:
            card = top(cards)
            cards ^= 1 << card
            if ply > start:
                ways = 1 << way_after(table, here[at.WAY], card)
            elif with_ways >> card & 1:
                facts = (watched(table, here[at.LEFT]) << 1 | by_napoleon) << 4 | here[at.NUMBER]
                ways = ask(deal, answers, at.WAYS, facts << 6 | card)
                if ways == at.UNANSWERED:
                    return at.ASKING
                ways = effective(table, ways, others)
            else:
                ways = 1 << table[at.SETS + card]
            while ways:
                here[end] = top(ways) << 6 | card
                ways ^= 1 << top(ways)
                end += 1
    here[at.UNTRIED] = end - at.MOVES
    if ply < deal[at.EXACT_FROM]:
        here[at.KILLER] = -1  # so that the guess is the same each time
    if here[at.UNTRIED] > 1:
        score_moves(table, deal, here, stack[start][at.MOVE] & 63 if ply > start else at.NO_CARD)
    return at.OPEN


def effective(table: Ints, ways: int, others: int) -> int:
    """Treat an order for a card that no other hand has as no order."""
    for order in range(1, 4):
        if not table[at.WANTED + order] & others:
            idle = ways >> 8 * order & 255
            ways = ways ^ idle << 8 * order | idle
    return ways


def learn(table: Ints, deal: Ints, here: Ints, verdict: int, bound: int, care: int) -> int:
    """Pass a move's verdict to its frame. Give the frame's, or `OPEN` if there is more to try."""
    if verdict == deal[at.SIDE] >> (here[at.MOVE] & 63) & 1:
        here[at.CARE], here[at.BOUND], here[at.KILLER] = care, bound, here[at.MOVE]
        return verdict
    if here[at.BOUND] == _UNSET or verdict == (bound < here[at.BOUND]):
        here[at.BOUND] = bound
    here[at.CARE] |= drop_equals(table, deal, here, care) if here[at.UNTRIED] else care
    return at.OPEN if here[at.UNTRIED] else verdict


def drop_equals(table: Ints, deal: Ints, here: Ints, care: int) -> int:
    """Drop the moves that must fail as the last one did. Return the care that this rests on."""
    move = here[at.MOVE]
    card = move & 63
    kin = deal[at.KIN + card] & here[at.LEFT] & ~here[at.INTACT]
    if not kin >> card & 1 or kin == 1 << card:
        return care
    # Kin with no live card between them are equal. Of those on the table, one may be ahead.
    between = here[at.LEFT]
    laid = here[at.TRICK] & table[at.RANKED] & table[at.SUIT + card]
    if here[at.PLACE] and laid:
        between |= 1 << top(laid)
    between &= table[at.RANKED] & ~kin
    higher, lower = between >> card << card, between & ((1 << card) - 1)
    equals = kin & ((higher & -higher) - 1)
    if lower:
        equals &= -1 << top(lower)
    # So are all those too low for their rank to have counted.
    low = 0 if care >> card & 1 else kin & ~care
    # Elsewhere the equals may be apart, unless the care covers them or a lower card stands in.
    if equals & care and not (care >> card & 1 and kin & ((equals & -equals) - 1)):
        care |= table[at.ABOVE + top(equals & -equals)]
    equals |= low
    kept = at.MOVES
    for index in range(at.MOVES, at.MOVES + here[at.UNTRIED]):
        other = here[index]
        if not equals >> (other & 63) & 1 or (other ^ move) & at.MOVE_MASK >= 64:
            here[kept] = other
            kept += 1
    here[at.UNTRIED] = kept - at.MOVES
    return care
