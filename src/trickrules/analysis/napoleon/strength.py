"""How strong each card is, and what a hand is worth.

Nothing here knows any power. It lays out tricks and asks the engine who wins them.
"""

from __future__ import annotations

from collections.abc import Sequence

from trickrules.napoleon import Card, Suit
from trickrules.napoleon.cards import PRINTED, SUITS, CardSet, cards_in, mask_of
from trickrules.napoleon.laws import powers
from trickrules.napoleon.laws.special_cards import OpenTrick, SpecialCards, special_cards
from trickrules.napoleon.option_values import Power
from trickrules.napoleon.options import Options, once_per_rules


class Threats(dict[tuple[Card, Suit], CardSet]):
    """For a card that is ahead and the suit asked for, the mask of cards that would unseat it."""

    def __init__(self, special: SpecialCards, number: int) -> None:
        self._special = special
        self._number = number

    def __missing__(self, key: tuple[Card, Suit]) -> CardSet:
        card, asked = key
        trick = self._won_by(card, asked)
        rivals = (rival for rival in self._special.rules.compiled.pack if rival not in trick)
        mask = self[key] = mask_of(
            rival for rival in rivals if self._ahead((*trick, rival), asked) is not card
        )
        return mask

    def when_led(self, card: Card) -> CardSet:
        """The threats to a card that asks for its own suit. A joker asks for trumps, if it can."""
        trump = self._special.trump
        return self[card, card.suit or (trump if trump in SUITS else Suit.SPADES)]

    def _won_by(self, card: Card, asked: Suit) -> tuple[Card, ...]:
        """A short trick in which the card is ahead. Some powers need company, as yoromeki does."""
        others = self._special.rules.compiled.pack_mask & ~card.bit
        for lead in cards_in(others & PRINTED[asked]) + cards_in(others & ~PRINTED[asked]):
            if self._ahead((lead, card), asked) is card:
                return lead, card
        return (card,)

    def _ahead(self, cards: tuple[Card, ...], asked: Suit) -> Card:
        trick = OpenTrick(self._special, cards, mask_of(cards), 0, asked, self._number, 0)
        return powers.winning(trick)[0]


@once_per_rules
def threats_on(rules: Options, special: SpecialCards, number: int) -> Threats:
    """The threats on one trick. Tricks with the same powers share them."""
    if number > 1 and not any(isinstance(power, Power) for power in rules.ranking):
        same = special.powerless[number] == special.powerless[number - 1]
        if same:
            return threats_on(rules, special, number - 1)
    return Threats(special, number)


def usual_threats(special: SpecialCards) -> Threats:
    """The threats on the second trick, which is the least likely to have rules of its own."""
    return threats_on(special.rules, special, min(2, special.rules.cards_per_hand))


@once_per_rules
def pecking_order(rules: Options, trump: Suit) -> dict[Card, float]:
    """Each card's place from the top, strongest first. Equals share the mean of their places."""
    threats = usual_threats(special_cards(rules, trump, None))
    beaten_by = {card: threats.when_led(card) for card in rules.compiled.pack}

    def weakness(card: Card) -> tuple[int, int]:
        # Mighty and the right jack each fear one card, but the one that the jack fears is mighty.
        count = beaten_by[card].bit_count()
        peers = cards_in(beaten_by[card])
        return count, sum(beaten_by[peer].bit_count() <= count for peer in peers)

    weaknesses = {card: weakness(card) for card in reversed(rules.compiled.pack)}
    ladder = sorted(weaknesses.values())
    return {
        card: ladder.index(weaknesses[card]) + (ladder.count(weaknesses[card]) - 1) / 2
        for card in sorted(weaknesses, key=weaknesses.__getitem__)
    }


# The share of the points that Napoleon's side takes: a least-squares fit to this bot's own play.
_BASE = -0.025
_PER_SEAT = 1.76  # divided by the number of players
_CALLED_POWER = 0.09  # where being called makes a card strong
_PER_TOP_CARD = 1.07  # this and the next are divided by the number of tricks
_PER_TRUMP = 0.17
_BID_DECAY = 0.85  # a card is worth this much of the one above it


def expected_points(rules: Options, hand: Sequence[Card], trump: Suit) -> float:
    """The point cards that a Napoleon with this hand can expect his side to take."""
    base, worth = valuation(rules, trump)
    return base + sum([worth[card] for card in hand])


@once_per_rules
def valuation(rules: Options, trump: Suit) -> tuple[float, dict[Card, float]]:
    total, tricks = rules.total_points, rules.cards_per_hand
    share = _BASE + _PER_SEAT / rules.players + _CALLED_POWER * ("called" in rules.ranking)
    worth = {
        card: (_PER_TOP_CARD * _BID_DECAY**place + _PER_TRUMP * (card.suit is trump))
        * total
        / tricks
        for card, place in pecking_order(rules, trump).items()
    }
    return share * total, worth
