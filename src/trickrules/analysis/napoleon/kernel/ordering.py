"""Guessing which move is best. A bad guess costs time, and never changes a verdict."""

from trickrules.analysis.napoleon.kernel import layout as at
from trickrules.analysis.napoleon.kernel.bits import count, top
from trickrules.analysis.napoleon.kernel.layout import Ints
from trickrules.analysis.napoleon.kernel.tricks import page_of, playable, winner

W = at.DEAL_SIZE


def score_moves(book: Ints, deal: Ints, here: Ints, led: int) -> None:
    """Put each move of a frame under a score, by how the trick looks like ending."""
    number, place, left = here[at.NUMBER], here[at.PLACE], here[at.LEFT]
    players, points = book[at.PLAYERS], book[at.POINTS]
    hand = deal[at.HANDS + here[at.SEAT]] & left
    ours = deal[at.SIDE] if hand & deal[at.SIDE] else ~deal[at.SIDE]
    trick = here[at.TRICK] if place else 0
    way, page, foes, friends, gifts, spoils, losses, choices = -1, 0, 0, 0, 0, 0, 0, 0
    for index in range(at.MOVES, at.MOVES + here[at.UNTRIED]):
        move = here[index]
        card = move & 63
        bit = 1 << card
        if move >> 6 != way:
            way, seat = move >> 6, here[at.SEAT]
            page = page_of(book, number, way)
            foes = friends = gifts = spoils = losses = choices = 0
            for _ in range(place + 1, players):
                seat = seat + 1 if seat + 1 < players else 0
                cards = playable(book, number, way, deal[at.HANDS + seat] & left)
                if cards & ours:
                    friends |= cards
                    gifts += cards & points != 0
                    losses += cards & ~points == 0
                else:
                    foes |= cards
                    spoils += cards & ~points == 0
                    losses += cards & points != 0
                    choices += count(cards)
        first = led if place else card
        best = winner(book, page, trick | bit | foes, first) & 63
        if best == card:
            w = 0
        elif ours >> best & 1:
            w = 1
        elif friends and ours >> (winner(book, page, trick | bit | foes | friends, first) & 63) & 1:
            w = 2
        else:
            w = 3
        pot = count(trick & points) + (gifts + spoils if w < 3 else losses)
        suit = at.WHOLE_SUIT << (card // at.SUIT_SIZE * at.SUIT_SIZE)
        is_point = points >> card & 1
        higher = book[at.ABOVE + card] & left & book[at.RANKED] & ~hand
        w = W + 14 * (w if place else 4 + w)
        score = deal[w] + deal[w + 1] * is_point + deal[w + 2] * pot
        score += deal[w + 3] * book[at.WORTH + card] >> 3
        score += deal[w + 4] * count(hand & suit) + deal[w + 5] * (higher & ~ours == 0)
        score += deal[w + 6] * (book[page + at.TRUMPS] >> card & 1)
        score += deal[w + 10] * (hand & suit == bit) + deal[w + 11] * (
            book[at.HIGH + number] >> card & 1
            and not book[at.BEATERS + number * at.CARDS + card] & left & ~ours
        )
        if place:
            score += deal[w + 9] * count(hand & suit & points) + deal[w + 12] * (
                book[page + at.POWERED] >> card & 1
            )
            score += deal[w + 7] * (winner(book, page, trick | bit, first) & 63 == card)
            score += deal[w + 8] * (move == here[at.KILLER])
        else:
            score += deal[w + 7] * choices + deal[w + 8] * (move == here[at.KILLER])
            score += deal[w + 9] * (book[at.WANTED + (way >> 3)] & left & ~ours != 0)
            score += deal[w + 12] * count(suit & left & ~ours & points) + deal[w + 13] * (
                move == here[at.HINT]
            )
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
    kin = deal[at.KIN + card] & here[at.LEFT]
    if kin == 1 << card:
        return care
    # Kin with no live card between them are equal. Of those on the table, one may be ahead.
    between = here[at.LEFT]
    laid = here[at.TRICK] & book[at.RANKED] & suit_of(card)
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


def suit_of(card: int) -> int:
    return at.WHOLE_SUIT << (card // at.SUIT_SIZE * at.SUIT_SIZE)
