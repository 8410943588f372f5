"""What the rules come to, once trumps and the called card are known."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import frozen

from trickrules.napoleon.cards import (
    BIG_JOKER,
    JOKERS,
    LITTLE_JOKER,
    MIGHTY,
    PRINTED,
    Card,
    Suit,
    mask_of,
)
from trickrules.napoleon.options import Options, once_per_rules
from trickrules.napoleon.values import FreeCard, JokerLead, LeadBan, TrumpCard

_SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}


@frozen(eq=False)
class Terms:
    """Each `int` is a mask of cards."""

    rules: Options
    trump: Suit
    called: Card | None
    right_jack: Card | None
    left_jack: Card | None
    free: int  # may always be played, and are never forced by suit
    suitless: int
    names_suit: int  # when led
    follows: Mapping[Suit, int]  # the cards that oblige their holder to follow each suit
    summoners: Mapping[Card, Card]  # each summoner's joker
    with_choices: int  # when led, may name a suit or summon
    banned_suits: tuple[Suit, ...]  # on the opening lead
    banned_cards: int  # leave no way to make an opening lead


@once_per_rules
def terms_for(rules: Options, trump: Suit, called: Card | None) -> Terms:
    masks = {"joker": JOKERS, "called": called._bit if called else 0, "mighty": MIGHTY._bit}
    free = 0
    for kind in rules.free_cards:
        free |= masks[kind]
    free_called = masks["called"] if FreeCard.CALLED in rules.free_cards else 0
    suitless = JOKERS | free_called
    joker_asks_trump = rules.joker_lead is JokerLead.TRUMP and trump is not Suit.NO_TRUMP
    names_suit = free_called if joker_asks_trump else suitless

    suits = {LeadBan.TRUMP: trump, LeadBan.SPADES: Suit.SPADES}
    banned_suits = tuple(suits[ban] for ban in rules.opening_lead_bans if ban in suits)
    banned = JOKERS & ~names_suit if trump in banned_suits else 0
    for ban in rules.opening_lead_bans:
        banned |= PRINTED[suits[ban]] & ~suitless if ban in suits else masks[ban]

    summoners = _summoners(rules, trump)
    has_jacks = trump is not Suit.NO_TRUMP
    return Terms(
        rules=rules,
        trump=trump,
        called=called,
        right_jack=Card("J", trump) if has_jacks else None,
        left_jack=Card("J", _SAME_COLOUR[trump]) if has_jacks else None,
        free=free,
        suitless=suitless,
        names_suit=names_suit,
        follows={suit: printed & ~free for suit, printed in PRINTED.items()},
        summoners=summoners,
        with_choices=names_suit | mask_of(summoners),
        banned_suits=banned_suits,
        banned_cards=banned,
    )


def _summoners(rules: Options, trump: Suit) -> dict[Card, Card]:
    summoners: dict[Card, Card] = {}
    jokers = (BIG_JOKER, LITTLE_JOKER)[: rules.jokers]
    for summoner, joker in zip(rules.joker_summons, jokers, strict=False):
        if not isinstance(summoner, TrumpCard):
            summoners.setdefault(summoner, joker)
        elif trump is not Suit.NO_TRUMP:
            summoners.setdefault(Card(summoner.rank, trump), joker)
    return summoners
