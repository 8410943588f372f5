"""Where each number lies in the kernel's lists.

A card is a number below 54, and a set of cards has a bit for each. Of two cards that can win a
trick by rank, the higher number wins. A suit is a number below 4. A *way* is what a lead asks of
the others: 8 * order + suit. A *move* is 64 * way + card. A *ply* is one card's turn.

Two cards of one hand are *kin* if the rules tell them apart by rank alone. A *fragile* card is
special only while the hands hold certain others, as yoromeki needs mighty. Until then it is
*intact*, and after that it joins its kin.
"""

from itertools import accumulate
from typing import TypeAlias

Ints: TypeAlias = list[int]  # or, when compiled, an array
Stack: TypeAlias = list[Ints]

CARDS, MOST_TRICKS, MOST_PLAYERS = 54, 13, 7
NO_SUIT, SUITS = 4, 5
NO_CARD = 62
_NUMBERS = MOST_TRICKS + 1


def _starts(*sizes: int) -> list[int]:
    return [0, *accumulate(sizes)]


# The `table` has what follows from the rules, the trump and the called card.
(
    PLAYERS,
    POINTS,
    TRUMP_SUIT,
    RANKED,  # the cards that can win or lose by their rank
    FRAGILE,
    UNRULY,  # the cards that can upset a run of plain winners, or -1 if the rules always can
    WITH_WAYS,  # the cards that can be led in more ways than asking for their suit
    DEMANDED,  # the called card, if Napoleon may demand it and can gain by that
    WATCHED,  # the cards whose absence changes what a lead may order, or when play stops
    HAS_OWN_POWER,
    OWN_BANS,  # how many
    WANTED,  # by order: the card that must be played
    MEMBERS,  # by suit: its cards
    FORCING,  # by suit asked for: the cards that oblige their holder to follow
    FOLLOWING,  # and those that may then be played
    BARRED,  # and those that may not follow to the first trick
    SETS,  # by card: the suit that it asks for, if none is asked for yet
    SUIT,  # by card: all the cards of its suit
    ABOVE,  # by card: itself, and the higher cards of its suit
    KIND,  # by card: those that would be its kin in one hand
    FITTING,  # by fragile card: every hand must have one of these
    PREY,  # by fragile card: another hand must have one of these
    WORTH,  # by card: a guess at what it costs to spend
    HIGH,  # by trick: the cards that, from then on, not every card can beat
    BEATERS,  # by trick and card: the cards whose power could beat it, from then on
    PAGES,  # by trick and suit asked for: where its page starts
    WEIGHTS,  # those of `ordering`. The pages follow them
) = _starts(
    *(1,) * 11, 4, *(SUITS,) * 4, *(CARDS,) * 7, _NUMBERS, _NUMBERS * CARDS, _NUMBERS * SUITS
)

# A page says what wins: the first of its rows that holds, or else the highest of `TRUMPS`, or else
# the highest of `OF_SUIT`, which has the suit asked for and any suit that outranks it.
TRUMPS, OF_SUIT, POWERED, END, ROWS = range(5)
BY_RANK, BY_POWER = 64, 128  # added to a winning card
ROW_CARE, ROW_WANT, ROW_CARD, ROW_IS_LED, ROW_SIZE = range(5)

# The `deal` has the hands, the question, and how far the search has got.
(
    NAPOLEON,
    SIDE,  # the cards of Napoleon's side
    PRIZE,  # discarded points that go with the first trick
    UNSHOWN,  # discarded points that the players cannot count when they decide whether to stop
    LEAST,  # the question: can Napoleon's side end with at least so many points,
    MOST,  # and at most so many?
    MAY_STOP,
    ROOT,  # the ply at which the search began
    EXACT_FROM,  # between the root and this ply, only the likeliest move is tried
    PLY,
    NODES,
    QUESTION,  # what the engine is being asked
    STORED,  # how much of `memory` is in use, or 0 if the hands are new
    BUCKETS,
    HANDS,  # by seat, with the cards already played
    OWNER,  # by card
    KIN,  # by card
    WEIGHT,  # by card: a sum of these tells how many of each kin are left
    GIVEN,  # a count, and then the moves that are to be tried at the root, or 0 for all
    DEAL_SIZE,
) = _starts(*(1,) * 14, MOST_PLAYERS, *(CARDS,) * 3, 192)

# The `stack` has a frame for each ply of the deal.
(
    NUMBER,  # of the trick, from 1
    PLACE,  # in the trick, from 0
    SEAT,
    LEFT,  # the cards in hands
    TRICK,
    WAY,
    CENSUS,  # the sum of the weights of the cards that are left
    INTACT,
    CARE,  # the cards whose rank the verdict has rested on
    BOUND,  # the points that the verdict has proved: at least so many, or at most
    MOVE,
    UNTRIED,  # how many moves
    KILLER,  # the move that last succeeded at this ply
    # The next six are kept only where a trick is led.
    HAVE,  # the points of Napoleon's side
    HAS_DISCARDS,  # whether the discarded points are among those
    WON_BY_RANK,  # the care for the trick before
    SHAPE,
    CONTEXT,
    HINT,  # a lead that succeeded in a similar position
    MOVES,  # each with its score in the higher bits
    FRAME_SIZE,
) = _starts(*(1,) * 19, 192)
MOVE_BITS = 11
MOVE_MASK = (1 << MOVE_BITS) - 1

NO, YES, OPEN, ASKING, PAUSED = range(5)
"""What a search or a step gives."""

WAYS, WINNER, BANNED, STOP = range(4)
"""The kinds of question. A question has its kind in its two lowest bits."""
UNANSWERED = -1
