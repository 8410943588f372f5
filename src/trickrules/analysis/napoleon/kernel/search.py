"""The search itself, and the order in which it tries moves."""

from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.bits import count, top
from trickrules.analysis.napoleon.kernel.layout import Ints, Stack
from trickrules.analysis.napoleon.kernel.positions import (
    ask,
    intact,
    keep,
    most_lost,
    page_of,
    play,
    playable,
    recall,
    shape,
    story,
    way_after,
    winner,
)

# Null-window alpha-beta: can Napoleon's side end with between `LEAST` and `MOST` points?
#
# It keeps its own stack, so that it can return at any node and go on from there: to let Ctrl-C in,
# to be stopped at a limit, or to have the engine answer a question.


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


# Guessing which move is best. A bad guess costs time, and never changes a verdict.


# How a trick looks like ending after a card: it wins; a friend's card before it does; a friend's
# card after it does; or the trick is lost.
_WINS, _IS_OURS, _IS_SAVED, _IS_LOST = range(4)

# A row for each of those. The weights were fitted to the count of nodes on bots' deals. They are
# for the case itself, and for: a point card; the points in the trick; the card's worth; the length
# of its suit; no foe having a higher one; and its being the move that last succeeded here.
_FOLLOWING = (
    (982, 395, 158, -38, 44, -145, 92),
    (801, 770, 154, -21, -42, -150, 81),
    (290, 1029, 89, -9, -8, -143, 227),
    (-135, -340, -283, -44, -91, -13, 109),
)
_LEADING = (
    (566, 452, 179, -21, 52, -200, 747),
    (219, -152, 160, 0, 50, -6, 364),
    (482, 335, 132, -3, -46, -217, 422),
    (378, -2, -102, -15, -63, 68, 497),
)
# And for a lead: the choices that it leaves the foes; its having done well in a like position; and
# its asking for trumps.
_ASKING = (
    (-100, 380, -271),
    (-38, 464, 0),
    (-105, 328, -212),
    (-101, 354, -98),
)
_DRAWING_TRUMPS = 80  # early, by Napoleon's side
_SUITLESS = 640
_TO_A_FRIEND, _TO_A_FOE = -500, 950  # an order
_RUFFING, _SPENDING_A_POWER = -130, -280  # in place of the suit asked for


def score_moves(book: Ints, deal: Ints, here: Ints, led: int) -> None:
    """Put each move of a frame under a score."""
    place, points = here[at.PLACE], book[at.POINTS]
    hand = deal[at.HANDS + here[at.SEAT]] & here[at.LEFT]
    ours = deal[at.SIDE] if hand & deal[at.SIDE] else ~deal[at.SIDE]
    theirs, way = here[at.LEFT] & ~ours, -1
    page = trick = beating = outlook = won = lost = choices = 0
    for index in range(at.MOVES, at.MOVES + here[at.UNTRIED]):
        move = here[index]
        card = move & 63
        if move >> 6 != way:
            way = move >> 6
            page = page_of(book, here[at.NUMBER], way)
            trick, friends, won, lost, choices = foresee(book, deal, here, way, ours)
            beating, outlook = prospect(book, page, trick, led, friends, ours)
        case = _WINS if beating >> card & 1 else outlook
        if book[page + at.POWERED] >> card & 1:
            ahead = winner(book, page, trick | 1 << card, led if place else card) & 63
            case = outlook if ours >> ahead & 1 else max(outlook, _IS_SAVED)
            case = _WINS if ahead == card else case
        weights = _FOLLOWING[case] if place else _LEADING[case]
        score, point, pot, worth, length, master, killer = weights
        score += point * (points >> card & 1) + pot * (lost if case == _IS_LOST else won)
        score += worth * book[at.WORTH + card] + length * count(hand & book[at.SUIT + card])
        if not theirs & book[at.ABOVE + card]:
            score += master
        if move == here[at.KILLER]:
            score += killer
        if place and book[at.SETS + card] != way & 7:
            score += _RUFFING * (book[page + at.TRUMPS] >> card & 1)
            score += _SPENDING_A_POWER * (book[page + at.POWERED] >> card & 1)
        if not place:
            choice, hint, trump = _ASKING[case]
            score += choice * choices + hint * (move == here[at.HINT])
            score += trump * (book[page + at.TRUMPS] >> card & 1)
            trumps = book[page + at.TRUMPS]
            if trumps >> card & 1 and theirs & trumps and ours == deal[at.SIDE] and count(hand) > 5:
                score += _DRAWING_TRUMPS
            score += _SUITLESS * (book[at.SETS + card] == at.NO_SUIT)
            wanted = book[at.WANTED + (way >> 3)]
            if wanted:
                score += _TO_A_FRIEND if wanted & ours else _TO_A_FOE
        here[index] = score << at.MOVE_BITS | move


def foresee(
    book: Ints, deal: Ints, here: Ints, way: int, ours: int
) -> tuple[int, int, int, int, int]:
    """What the seats after this one can do.

    That is: the trick with what the foes may play; what the friends may play; the points in the
    trick if it is won, and if it is lost; and how many choices the foes have.
    """
    number, place, seat, left = here[at.NUMBER], here[at.PLACE], here[at.SEAT], here[at.LEFT]
    players, points, page = book[at.PLAYERS], book[at.POINTS], page_of(book, number, way)
    of_suit, trick = book[page + at.OF_SUIT], here[at.TRICK] if place else 0
    is_mixed = place > 0 and not deal[at.HANDS + seat] & left & of_suit
    won = lost = count(trick & points)
    friends = choices = 0
    for _ in range(place + 1, players):
        seat = seat + 1 if seat + 1 < players else 0
        cards = playable(book, number, way, deal[at.HANDS + seat] & left)
        if cards & ours:
            friends |= cards
            is_mixed |= not cards & of_suit
            won += cards & points != 0
            lost += cards & ~points == 0
        else:
            # A joker can take any trick but only one, so fearing it in all would blind us.
            usual = cards & (of_suit | ~book[page + at.POWERED])
            trick |= usual if usual else cards
            won += cards & ~points == 0
            lost += cards & points != 0
            choices += count(cards)
    if is_mixed:  # any idle card will stand for one of ours that does not follow suit
        idle = book[at.RANKED] & ~(of_suit | book[page + at.TRUMPS] | book[page + at.POWERED])
        trick |= idle & -idle
    return trick, friends, won, lost, choices


def prospect(
    book: Ints, page: int, trick: int, led: int, friends: int, ours: int
) -> tuple[int, int]:
    """The cards that would win by their rank, and how the trick goes after any other."""
    beating, of_suit = book[page + at.TRUMPS], book[page + at.OF_SUIT]
    ahead = winner(book, page, trick, led)
    by_power, ahead = ahead & at.BY_POWER, ahead & 63
    if by_power:
        beating = 0
    elif beating >> ahead & 1:
        beating &= book[at.ABOVE + ahead]
    else:
        beating |= of_suit & book[at.ABOVE + ahead] if of_suit >> ahead & 1 else of_suit
    if ours >> ahead & 1:
        return beating, _IS_OURS
    is_saved = friends and ours >> (winner(book, page, trick | friends, led) & 63) & 1
    return beating, _IS_SAVED if is_saved else _IS_LOST


def next_move(here: Ints) -> int:
    """Take the best of the moves not yet tried."""
    here[at.UNTRIED] -= 1
    best = last = at.MOVES + here[at.UNTRIED]
    for index in range(at.MOVES, last):
        if here[index] > here[best]:
            best = index
    move = here[best]
    here[best] = here[last]
    return move & at.MOVE_MASK


def drop_equals(book: Ints, deal: Ints, here: Ints, care: int) -> int:
    """Drop the moves that must fail as the last one did. Gives the care that this rests on."""
    move = here[at.MOVE]
    card = move & 63
    kin = deal[at.WEAK_KIN + card] & here[at.LEFT] & ~here[at.INTACT]
    if not kin >> card & 1 or kin == 1 << card:
        return care
    # Kin with no live card between them are equal. Of those on the table, one may be ahead.
    between = here[at.LEFT]
    laid = here[at.TRICK] & book[at.RANKED] & book[at.SUIT + card]
    if here[at.PLACE] and laid:
        between |= 1 << top(laid)
    between &= book[at.RANKED] & ~kin
    higher, lower = between >> card << card, between & ((1 << card) - 1)
    equals = kin & ((higher & -higher) - 1)
    if lower:
        equals &= -1 << top(lower)
    # So are all those too low for their rank to have counted.
    low = 0 if care >> card & 1 else kin & ~care
    if equals & care:
        care |= book[at.ABOVE + top(equals & -equals)]
    equals |= low
    kept = at.MOVES
    for index in range(at.MOVES, at.MOVES + here[at.UNTRIED]):
        other = here[index]
        if not equals >> (other & 63) & 1 or (other ^ move) & at.MOVE_MASK >= 64:
            here[kept] = other
            kept += 1
    here[at.UNTRIED] = kept - at.MOVES
    return care
