"""How strong each card is, and what a hand is worth.

Nothing here knows any power. It lays out tricks and asks the engine who wins them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from trickrules.napoleon import Bid, Card, Suit
from trickrules.napoleon.cards import PRINTED, SUITS, CardSet, cards_in, mask_of
from trickrules.napoleon.laws import auction, exchange, powers
from trickrules.napoleon.laws.special_cards import OpenTrick, SpecialCards, special_cards
from trickrules.napoleon.option_values import Power
from trickrules.napoleon.options import Options, once_per_rules


class Threats(dict[tuple[Card, Suit, bool], CardSet]):
    """The cards that would unseat a card, by the suit asked for and by whether it was led."""

    def __init__(self, special: SpecialCards, number: int) -> None:
        self._special = special
        self._number = number

    def __missing__(self, key: tuple[Card, Suit, bool]) -> CardSet:
        card, asked, is_led = key
        trick = (card,) if is_led else self._won_by(card, asked)
        rivals = (rival for rival in self._special.rules.compiled.pack if rival not in trick)
        mask = self[key] = mask_of(
            rival for rival in rivals if self._ahead((*trick, rival), asked) is not card
        )
        return mask

    def when_led(self, card: Card) -> CardSet:
        """Return the threats to a lead. A joker asks for trumps, if there are any."""
        trump = self._special.trump
        return self[card, card.suit or (trump if trump in SUITS else Suit.SPADES), True]

    def _won_by(self, card: Card, asked: Suit) -> tuple[Card, ...]:
        """Find a short trick in which the card is ahead. Some powers need a second card."""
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
    """Return the threats on one trick. Tricks with the same powers share them."""
    if number > 1 and not any(isinstance(power, Power) for power in rules.ranking):
        same = special.powerless[number] == special.powerless[number - 1]
        if same:
            return threats_on(rules, special, number - 1)
    return Threats(special, number)


def usual_threats(special: SpecialCards) -> Threats:
    """Return the threats on the second trick, which seldom has rules of its own."""
    return threats_on(special.rules, special, min(2, special.rules.cards_per_hand))


@once_per_rules
def pecking_order(rules: Options, trump: Suit) -> dict[Card, float]:
    """Give each card its place from the top, strongest first. Equals share their mean place."""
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


@once_per_rules
def implied_by_call(rules: Options, trump: Suit, called: Card) -> CardSet:
    """Return the cards that Napoleon would sooner have called, and so probably holds."""
    places = pecking_order(rules, trump)
    better = [card for card, place in places.items() if place < places[called]]
    return mask_of(better[: rules.cards_per_hand // 2])


@once_per_rules
def killers(rules: Options, trump: Suit) -> dict[Card, CardSet]:
    """Map each weak card that beats one of the top cards, as yoromeki does, to its prey."""
    threats = usual_threats(special_cards(rules, trump, None))
    places, prey = pecking_order(rules, trump), defaultdict[Card, CardSet](CardSet)
    for card in list(places)[: rules.players]:
        for rival in cards_in(threats.when_led(card)):
            if places[rival] > places[card]:
                prey[rival] |= card.bit
    return dict(prey)


@once_per_rules
def lowest_bids(rules: Options, top: Bid | None) -> tuple[Bid, ...]:
    bids = [choice for choice in auction.choices(rules, top) if isinstance(choice, Bid)]
    return tuple({offer.suit: offer for offer in reversed(bids)}.values())


# The share of the points that Napoleon's side takes: a least-squares fit to the heuristic's play.
_BASE = -0.025
_PER_SEAT = 1.76  # divided by the number of players
_CALLED_POWER = 0.09  # where being called makes a card strong
_PER_TOP_CARD = 1.07  # this and the next are divided by the number of tricks
_PER_TRUMP = 0.17
_BID_DECAY = 0.85  # a card is worth this much of the one above it


def expected_points(rules: Options, hand: Sequence[Card], trump: Suit) -> float:
    """Estimate the point cards that Napoleon's side takes, if Napoleon has this hand."""
    base, worth = valuation(rules, trump)
    return base + sum([worth[card] for card in hand])


@once_per_rules
def valuation(rules: Options, trump: Suit) -> tuple[float, dict[Card, float]]:
    """Return the points that any hand can expect, and what each card adds."""
    total, tricks = rules.total_points, rules.cards_per_hand
    trumps = special_cards(rules, trump, None).suits[trump]
    share = _BASE + _PER_SEAT / rules.players + _CALLED_POWER * ("called" in rules.ranking)
    worth = {
        card: (_PER_TOP_CARD * _BID_DECAY**place + _PER_TRUMP * bool(card.bit & trumps))
        * total
        / tricks
        for card, place in pecking_order(rules, trump).items()
    }
    return share * total, worth


def discard_costs(rules: Options, trump: Suit, hand: CardSet) -> dict[Card, float]:
    """Estimate what discarding each card gives up. It is less in a short suit, as a void helps."""
    costs = _costs_and_suits(rules, trump)
    return {it: costs[it][0] + 0.06 * (hand & costs[it][1]).bit_count() for it in cards_in(hand)}


@once_per_rules
def _costs_and_suits(rules: Options, trump: Suit) -> dict[Card, tuple[float, CardSet]]:
    # A discarded point may be Napoleon's, go with a trick, or be lost.
    point = exchange.discards_taker(rules, napoleon=-0.5, first_winner=-0.2) or 0.4
    point += 0.5 * rules.discarded_points_raise_contract
    points = rules.compiled.point_mask
    return {
        card: (worth + point * bool(card.bit & points), PRINTED[card.suit or trump])
        for card, worth in valuation(rules, trump)[1].items()
    }
