"""Guessing which move is best. A bad guess costs time, and never changes a verdict."""

from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.bits import count, top
from trickrules.analysis.napoleon.kernel.layout import Ints
from trickrules.analysis.napoleon.kernel.tricks import page_of, playable, winner

# How a trick looks like ending after a card: it wins; a friend's card before it does; a friend's
# card after it does; or the trick is lost.
_WINS, _IS_OURS, _IS_SAVED, _IS_LOST = range(4)
_LEAD, _TRUMP_LEAD, _FOLLOW, _RUFF, _DISCARD = range(0, 20, 4)  # spending a power counts as a ruff

# A move's score is a weighted sum, with a row for each kind of move and each ending, and a column
# for each term in `score_moves`. The weights were fitted to make searches of random deals small.
WEIGHTS = (
    (546, 205, -165, 40, 12, 44, 0, -54, 76, -31, 419, -23, -22, 996, -32),
    (393, 162, -89, 115, 96, 101, -492, 199, 187, -93, -535, 19, 277, 694, 331),
    (625, 97, -189, -19, 42, 48, -276, 14, 151, 120, 384, -12, 94, 787, -18),
    (295, -79, -184, -1, -3, 15, -280, -240, 197, -8, -109, 24, 442, 1035, -98),
    (452, 163, -173, 69, -74, 104, -192, 163, -101, 61, 438, -19, -393, 692, 600),
    (63, 286, -104, 51, -5, 122, -26, 321, 212, -182, -123, -29, 97, 371, 176),
    (352, 247, -175, -183, -45, 102, -159, 158, -21, -48, 246, 8, 51, 601, 21),
    (237, 8, -165, -99, -18, 81, -140, -248, -50, -4, -34, -8, -365, 573, 324),
    (1157, 152, 43, -63, -28, -15, 143, 157, -61, -23, 836, -67, -355, 27, 0),
    (549, 144, 31, -37, -14, 37, -20, 358, -154, -13, 1176, -52, -384, -36, 0),
    (310, 46, -1, -126, -82, -32, -193, 229, 43, -158, 1354, -33, -364, 85, 0),
    (-55, -382, 68, -91, -20, -24, -185, -1, 197, -207, 52, -107, -406, 78, 0),
    (890, 81, 82, -49, 14, -79, -166, 153, -47, -35, 552, -36, -531, 321, 0),
    (491, 138, 45, -44, 69, -6, -161, -220, 86, 72, 1219, -20, -737, 311, 0),
    (-334, 33, 47, -188, 52, -97, -172, 79, 27, -108, 1113, -49, -603, 228, 0),
    (-554, -354, 51, -102, 118, -43, -141, 82, -146, 249, -383, -31, -265, -40, 0),
    (1089, 231, 52, -24, -64, -5, 39, 76, -156, 30, 622, -85, -361, 228, 0),
    (980, 209, 53, 10, 8, 3, -195, -107, -29, 204, 961, -35, -92, 317, 0),
    (360, 94, 42, 89, -17, 11, -216, -77, -126, 10, 1528, -37, -310, 321, 0),
    (-438, -184, -16, -135, -32, -15, -1, 158, 35, 39, -339, -105, -191, 208, 0),
)
_TERMS = 15
_SUITLESS = 640
_TO_A_FRIEND, _TO_A_FOE = -500, 950  # an order


def score_moves(table: Ints, deal: Ints, here: Ints, led: int) -> None:
    """Give each move of a frame its score."""
    place, left, seat = here[at.PLACE], here[at.LEFT], here[at.SEAT]
    hand = deal[at.HANDS + seat] & left
    ours = deal[at.SIDE] if hand & deal[at.SIDE] else ~deal[at.SIDE]
    following = deal[at.HANDS + (seat + 1 if seat + 1 < table[at.PLAYERS] else 0)]
    way = -1
    page = trick = beating = outlook = won = lost = choices = row = suit = shared = 0
    for index in range(at.MOVES, at.MOVES + here[at.UNTRIED]):
        move = here[index]
        card = move & 63
        if move >> 6 != way:
            way, suit = move >> 6, 0
            page = page_of(table, here[at.NUMBER], way)
            trick, friends, won, lost, choices = foresee(table, deal, here, way, ours)
            beating, outlook = prospect(table, page, trick, led, friends, ours)
        ending = _WINS if beating >> card & 1 else outlook
        if (table[page + at.POWERED] & (here[at.INTACT] | ~table[at.FRAGILE])) >> card & 1:
            ahead = winner(table, page, trick | 1 << card, led if place else card) & 63
            ending = outlook if ours >> ahead & 1 else max(outlook, _IS_SAVED)
            ending = _WINS if ahead == card else ending
        if not place:
            kind = _TRUMP_LEAD if table[page + at.TRUMPS] >> card & 1 else _LEAD
        elif table[at.SETS + card] == way & 7:
            kind = _FOLLOW
        else:
            kind = _RUFF if table[at.HIGH + here[at.NUMBER]] >> card & 1 else _DISCARD
        if row != at.WEIGHTS + _TERMS * (kind + ending) or not suit >> card & 1:
            row, suit = at.WEIGHTS + _TERMS * (kind + ending), table[at.SUIT + card] & left
            best = top(suit)
            shared = (
                table[row]
                + table[row + 1] * (lost if ending == _IS_LOST else won)
                + table[row + 2] * choices
                + table[row + 3] * count(suit & hand)
                + table[row + 4] * count(suit & ours & ~hand)
                + table[row + 5] * count(suit & ~ours)
                + table[row + 6] * (hand >> best & 1)
                + table[row + 7] * (ours >> best & 1)
                + table[row + 8] * (ours >> top(suit ^ 1 << best | 1) & 1)
                + table[row + 9] * ((following & ~ours) >> best & 1)
            )
        score = (
            shared
            + table[row + 10] * (table[at.POINTS] >> card & 1)
            + table[row + 11] * table[at.WORTH + card]
            + table[row + 12] * (not suit & ~ours & table[at.ABOVE + card])
            + table[row + 13] * (move == here[at.KILLER])
        )
        if not place:
            score += table[row + 14] * (move == here[at.HINT])
            score += _SUITLESS * (table[at.SETS + card] == at.NO_SUIT)
            wanted = table[at.WANTED + (way >> 3)]
            if wanted:
                score += _TO_A_FRIEND if wanted & ours else _TO_A_FOE
        here[index] = score << at.MOVE_BITS | move


def foresee(
    table: Ints, deal: Ints, here: Ints, way: int, ours: int
) -> tuple[int, int, int, int, int]:
    """Work out what the seats after this one can do.

    Return the trick with what the foes may play; what the friends may play; the points in the
    trick if it is won, and if it is lost; and how many choices the foes have.
    """
    number, place, seat, left = here[at.NUMBER], here[at.PLACE], here[at.SEAT], here[at.LEFT]
    players, points, page = table[at.PLAYERS], table[at.POINTS], page_of(table, number, way)
    of_suit, trick = table[page + at.OF_SUIT], here[at.TRICK] if place else 0
    is_mixed = place > 0 and not deal[at.HANDS + seat] & left & of_suit
    won = lost = count(trick & points)
    friends = choices = 0
    for _ in range(place + 1, players):
        seat = seat + 1 if seat + 1 < players else 0
        cards = playable(table, number, way, deal[at.HANDS + seat] & left)
        if cards & ours:
            friends |= cards
            is_mixed |= not cards & of_suit
            won += cards & points != 0
            lost += cards & ~points == 0
        else:
            # A joker can take any trick but only one, so fearing it in all would blind us.
            usual = cards & (of_suit | ~table[page + at.POWERED])
            trick |= usual if usual else cards
            won += cards & ~points == 0
            lost += cards & points != 0
            choices += count(cards)
    if is_mixed:  # any harmless card will stand for one of ours that does not follow suit
        harmless = table[at.RANKED] & ~(
            of_suit | table[page + at.TRUMPS] | table[page + at.POWERED]
        )
        trick |= harmless & -harmless
    return trick, friends, won, lost, choices


def prospect(
    table: Ints, page: int, trick: int, led: int, friends: int, ours: int
) -> tuple[int, int]:
    """Return the cards that would win by their rank, and how the trick goes after any other."""
    beating, of_suit = table[page + at.TRUMPS], table[page + at.OF_SUIT]
    ahead = winner(table, page, trick, led)
    by_power, ahead = ahead & at.BY_POWER, ahead & 63
    if by_power:
        beating = 0
    elif beating >> ahead & 1:
        beating &= table[at.ABOVE + ahead]
    else:
        beating |= of_suit & table[at.ABOVE + ahead] if of_suit >> ahead & 1 else of_suit
    if ours >> ahead & 1:
        return beating, _IS_OURS
    is_saved = friends and ours >> (winner(table, page, trick | friends, led) & 63) & 1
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
