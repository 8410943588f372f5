"""Guessing which move is best. A bad guess costs time, and never changes a verdict."""

from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.bits import count, top
from trickrules.analysis.napoleon.kernel.layout import Ints
from trickrules.analysis.napoleon.kernel.tricks import page_of, playable, winner

W = at.DEAL_SIZE


WINS, IS_OURS, IS_SAVED, IS_LOST = range(4)


def score_moves(book: Ints, deal: Ints, here: Ints, led: int) -> None:
    """Put each move of a frame under a score, by how the trick looks like ending."""
    number, place, left = here[at.NUMBER], here[at.PLACE], here[at.LEFT]
    players, points = book[at.PLAYERS], book[at.POINTS]
    hand = deal[at.HANDS + here[at.SEAT]] & left
    ours = deal[at.SIDE] if hand & deal[at.SIDE] else ~deal[at.SIDE]
    way = -1
    page = trick = beating = outlook = won = lost = choices = 0
    for index in range(at.MOVES, at.MOVES + here[at.UNTRIED]):
        move = here[index]
        card = move & 63
        if move >> 6 != way:
            way, seat = move >> 6, here[at.SEAT]
            page, trick = page_of(book, number, way), here[at.TRICK] if place else 0
            won = lost = count(trick & points)
            friends = choices = 0
            of_suit = book[page + at.OF_SUIT]
            is_mixed = place > 0 and not hand & of_suit
            for _ in range(place + 1, players):
                seat = seat + 1 if seat + 1 < players else 0
                cards = playable(book, number, way, deal[at.HANDS + seat] & left)
                if cards & ours:
                    friends |= cards
                    is_mixed |= not cards & of_suit
                    won += cards & points != 0
                    lost += cards & ~points == 0
                else:
                    trick |= cards  # as if each foe could play all that he may
                    won += cards & ~points == 0
                    lost += cards & points != 0
                    choices += count(cards)
            beating = book[page + at.TRUMPS]
            if is_mixed:  # any idle card will stand for the one that does not follow suit
                idle = book[at.RANKED] & ~(of_suit | beating | book[page + at.POWERED])
                trick |= idle & -idle
            ahead = winner(book, page, trick, led)
            by_power, ahead = ahead & at.BY_POWER, ahead & 63
            if by_power:
                beating = 0
            elif beating >> ahead & 1:
                beating &= book[at.ABOVE + ahead]
            else:
                beating |= of_suit & book[at.ABOVE + ahead] if of_suit >> ahead & 1 else of_suit
            if ours >> ahead & 1:
                outlook = IS_OURS
            elif friends and ours >> (winner(book, page, trick | friends, led) & 63) & 1:
                outlook = IS_SAVED
            else:
                outlook = IS_LOST
        if book[page + at.POWERED] >> card & 1:
            ahead = winner(book, page, trick | 1 << card, led if place else card) & 63
            case = (
                WINS if ahead == card else outlook if ours >> ahead & 1 else max(outlook, IS_SAVED)
            )
        else:
            case = WINS if beating >> card & 1 else outlook
        suit = hand & book[at.SUIT + card]
        w = W + 10 * (case if place else 4 + case)
        score = (
            deal[w]
            + deal[w + 1] * (points >> card & 1)
            + deal[w + 2] * (lost if case == IS_LOST else won)
        )
        score += deal[w + 3] * book[at.WORTH + card] + deal[w + 4] * count(suit)
        if not book[at.ABOVE + card] & left & ~ours:
            score += deal[w + 5]
        if move == here[at.KILLER]:
            score += deal[w + 6]
        if not place:
            score += deal[w + 7] * choices + deal[w + 8] * (move == here[at.HINT])
            score += deal[w + 9] * (book[page + at.TRUMPS] >> card & 1)
        here[index] = score << at.MOVE_BITS | move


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
