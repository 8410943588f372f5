"""A rough guess at whether a play keeps the lead."""

from __future__ import annotations

from trickrules.qk import Card, Play, Rules
from trickrules.qk.book.referee import clears, flips


def risk(rules: Rules, play: Play, revolution: bool, rival_hand: int) -> float:
    """The chance that the play is beaten, when the largest other hand has so many cards."""
    size = len(play.cards)
    if size > rival_hand or clears(rules, play):
        return 0.0
    # A number's length says most about it: each ten or court card adds a digit.
    digits = str(play.number)
    first = int(digits[:2]) / 14 if len(digits) == 2 * size else int(digits[0]) / 10
    height = (len(digits) - size + first) / (size + 1)
    room = height if revolution != flips(rules, play) else 1 - height
    choices = 1 + 0.5 * (rival_hand - size)
    return float(1 - (1 - room) ** choices)


def usefulness(card: Card) -> float:
    """A prime ends in 1, 3, 7 or 9, and a long number beats a short one."""
    if card is Card.JOKER:
        return 3
    return (card % 10 in (1, 3, 7, 9)) + card / 50 - 0.6
