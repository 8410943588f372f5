"""The hunting jack (狩りJ) as a power of your own, and what it does to the game.

Spades pair with hearts, and clubs with diamonds. The right or left jack loses the trick to the jack
of its paired suit, unless the ace of spades, or both the right and the left jack, are in the trick.

Usage: python examples/hunting_jack.py [GAMES]
"""

import sys

from trickrules import lab, napoleon
from trickrules.napoleon import Card, Power, TrickSoFar

PAIRED = {"S": "H", "H": "S", "C": "D", "D": "C"}
SAME_COLOUR = {"S": "C", "C": "S", "H": "D", "D": "H"}
JACKS = {suit: Card("J", suit) for suit in PAIRED}
MIGHTY = Card("AS")


def hunting_jack(trick: TrickSoFar) -> Card | None:
    if trick.trump not in PAIRED or MIGHTY in trick.cards:
        return None
    prey = [suit for suit in (trick.trump, SAME_COLOUR[trick.trump]) if JACKS[suit] in trick.cards]
    if len(prey) != 1:
        return None
    hunter = JACKS[PAIRED[prey[0]]]
    return hunter if hunter in trick.cards else None


HUNTING = napoleon.JAPANESE.with_power(Power("hunting_jack", hunting_jack), above="right_jack")

if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    print(HUNTING.resolve_trick("5H JS JH 2H 9H", trump="S").explain(), end="\n\n")
    print(lab.compare(napoleon.JAPANESE, HUNTING, games=games, seed=1, jobs=2))
