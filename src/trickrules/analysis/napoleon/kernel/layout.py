"""Where each number lies in the kernel's lists.

A card is a number below 54, and a set of cards has a bit for each. Within a suit, a higher number
outranks a lower. A suit is a number below 4.
"""

from itertools import accumulate
from typing import TypeAlias

Ints: TypeAlias = list[int]  # or, when compiled, an array
Stack: TypeAlias = list[Ints]

CARDS, SUIT_SIZE, MOST_TRICKS, MOST_PLAYERS = 54, 13, 13, 7
NO_SUIT, SUITS = 4, 5
NO_CARD = 62
_NUMBERS = MOST_TRICKS + 1


def _starts(*sizes: int) -> list[int]:
    return [0, *accumulate(sizes)]


# The `book` has what follows from the rules, the trump and the called card.
(
    PLAYERS,
    POINTS,
    RANKED,  # the cards that can win or lose by their rank
    FRAGILE,  # those that are special only while the hands hold certain cards
    WITH_WAYS,  # those of which a lead may do more than ask for their suit
    MAY_DEMAND,  # whether that goes for all of Napoleon's cards
    WATCHED,  # the cards of which it matters to a lead, or to a stop, whether they have gone
    HAS_OWN_POWER,
    OWN_BANS,  # how many
    WANTED,  # by order: the card that must be played
    FORCING,  # by suit asked for: the cards that oblige their holder to follow
    FOLLOWING,  # and those that he may then play
    BARRED,  # and those that may not follow to the first trick
    SETS,  # by card: the suit that it asks for, if none is yet
    SUIT,  # by card: all those of its printed suit
    ABOVE,  # by card: itself, and the higher cards of its suit
    FITTING,  # by fragile card: every hand must have one of these
    PREY,  # by fragile card: another hand must have one of these
    WORTH,  # by card: a guess at what it costs to spend
    HIGH,  # by trick: the cards that, from then on, not every card can beat
    BEATERS,  # by trick and card: the cards whose power could beat it, from then on
    PAGES,  # by trick and suit asked for: where its page starts
    BOOK_SIZE,
) = _starts(
    *(1,) * 9, 4, *(SUITS,) * 3, *(CARDS,) * 6, _NUMBERS, _NUMBERS * CARDS, _NUMBERS * SUITS
)

# A page says what wins: the first of its rows that holds, or else a trump, or else the suit.
TRUMPS, OF_SUIT, POWERED, END, ROWS = range(5)
BY_RANK, BY_POWER = 64, 128  # added to a winning card
ROW_CARE, ROW_WANT, ROW_CARD, ROW_IS_LED, ROW_SIZE = range(5)

# The `deal` has the hands, the question, and how far the search has got.
(
    NAPOLEON,
    SIDE,  # the cards of Napoleon's side
    PRIZE,  # discarded points that go with the first trick
    UNSHOWN,  # discarded points that a deal which stops early leaves uncounted
    LEAST,  # the question: can his side end with at least so many points,
    MOST,  # and at most so many?
    MAY_STOP,
    ROOT,  # the ply at which the search began
    EXACT_FROM,  # between the root and this ply, only the likeliest move is tried
    PLY,
    NODES,
    QUESTION,  # what the engine is being asked
    STORED,  # how much of `memory` is in use
    BUCKETS,
    HANDS,  # by seat
    OWNER,  # by card
    KIN,  # by card: those of the same hand and suit that differ from it in rank alone
    WEAK_KIN,  # the same, once fragile cards are no longer special
    WEIGHT,  # by card: sums of these tell how many of each kin are left
    GIVEN,  # a count, and then the moves that are to be tried at the root
    DEAL_SIZE,
) = _starts(*(1,) * 14, MOST_PLAYERS, *(CARDS,) * 4, 192)

# The `stack` has a frame for each card of the deal, in the order of play.
(
    NUMBER,  # of the trick, from 1
    PLACE,  # in the trick, from 0
    SEAT,
    LEFT,  # the cards in hands
    TRICK,
    WAY,  # what the lead asks: 8 * order + suit
    CENSUS,  # the sum of the weights of the cards that are left
    INTACT,  # the fragile cards that are still special
    CARE,  # the cards whose rank the verdict has rested on
    BOUND,  # the points that the verdict has proved: at least so many, or at most
    MOVE,  # 64 * way + card
    UNTRIED,  # how many moves
    KILLER,  # the move that last succeeded at this ply
    # These are kept only where a trick is led.
    HAVE,  # the points of Napoleon's side
    HAS_DISCARDS,  # whether the discarded points are among those
    WON_BY_RANK,  # the care for the trick before
    SHAPE,
    CONTEXT,
    HINT,  # a lead that succeeded in a like position
    MOVES,  # each under its score
    FRAME_SIZE,
) = _starts(*(1,) * 19, 192)
MOVE_BITS = 11
MOVE_MASK = (1 << MOVE_BITS) - 1

NO, YES, OPEN, ASKING, PAUSED = range(5)
"""What a search or a step gives."""

WAYS, WINNER, BANNED, STOP = range(4)
"""The kinds of question: its two lowest bits."""
UNANSWERED = -1
