"""The cards and suits that the rules single out, once trumps and the called card are known."""

from collections.abc import Mapping
from typing import Any

from attrs import field, frozen

from trickrules.napoleon.book import trumps
from trickrules.napoleon.cards import (
    BIG_JOKER,
    JOKERS,
    LITTLE_JOKER,
    NO_CARDS,
    PRINTED,
    Card,
    CardSet,
    Suit,
    mask_of,
)
from trickrules.napoleon.options import Options, once_per_rules
from trickrules.napoleon.options.values import FreeCard, JokerLead, LeadBan, TrumpCard


@frozen(eq=False)
class SpecialCards:
    rules: Options
    trump: Suit
    called: Card | None
    mighty: Card
    right_jack: Card | None
    left_jack: Card | None
    free: CardSet  # may always be played, and are never forced by suit
    suitless: CardSet
    names_suit: CardSet  # when led
    follows: Mapping[Suit, CardSet]  # the cards that oblige their holder to follow each suit
    summoners: Mapping[Card, Card]  # each summoner's joker
    with_choices: CardSet  # when led, may name a suit or summon
    banned_suits: tuple[Suit, ...]  # on the opening lead
    banned_cards: CardSet  # leave no way to make an opening lead
    powerless: Mapping[int, frozenset[str]]  # on each trick
    rows: dict[Any, Any] = field(init=False, factory=dict)  # `powers` keeps its tables here


@once_per_rules
def special_cards(rules: Options, trump: Suit, called: Card | None) -> SpecialCards:
    mighty, (right_jack, left_jack) = trumps.mighty(rules, trump), trumps.jacks(trump)
    masks = {"joker": JOKERS, "called": called.bit if called else NO_CARDS, "mighty": mighty.bit}
    free = NO_CARDS
    for kind in rules.free_cards:
        free |= masks[kind]
    free_called = masks["called"] if FreeCard.CALLED in rules.free_cards else NO_CARDS
    suitless = JOKERS | free_called
    joker_asks_trump = rules.joker_lead is JokerLead.TRUMP and trump is not Suit.NO_TRUMP
    names_suit = free_called if joker_asks_trump else suitless

    suits = {LeadBan.TRUMP: trump, LeadBan.SPADES: Suit.SPADES}
    banned_suits = tuple(suits[ban] for ban in rules.opening_lead_bans if ban in suits)
    banned = JOKERS & ~names_suit if trump in banned_suits else NO_CARDS
    for ban in rules.opening_lead_bans:
        banned |= PRINTED[suits[ban]] & ~suitless if ban in suits else masks[ban]

    summoners = _summoners(rules, trump)
    return SpecialCards(
        rules=rules,
        trump=trump,
        called=called,
        mighty=mighty,
        right_jack=right_jack,
        left_jack=left_jack,
        free=free,
        suitless=suitless,
        names_suit=names_suit,
        follows={suit: printed & ~free for suit, printed in PRINTED.items()},
        summoners=summoners,
        with_choices=names_suit | mask_of(summoners),
        banned_suits=banned_suits,
        banned_cards=banned,
        powerless=_powerless(rules),
    )


def switched_off(rules: Options, number: int) -> dict[str, set[str]]:
    """The powers that do not work on this trick, by the option that says so."""
    tricks_left = rules.cards_per_hand - number
    is_late = tricks_left < rules.weak_joker_tricks
    return {
        "first_trick_off": set(map(str, rules.first_trick_off)) if number == 1 else set(),
        "last_trick_off": set(map(str, rules.last_trick_off)) if tricks_left == 0 else set(),
        "weak_joker_tricks": {"joker", "led_joker"} if is_late else set(),
    }


@once_per_rules
def _powerless(rules: Options) -> dict[int, frozenset[str]]:
    numbers = range(1, rules.cards_per_hand + 1)
    return {n: frozenset().union(*switched_off(rules, n).values()) for n in numbers}


def _summoners(rules: Options, trump: Suit) -> dict[Card, Card]:
    summoners: dict[Card, Card] = {}
    jokers = (BIG_JOKER, LITTLE_JOKER)[: rules.jokers]
    for summoner, joker in zip(rules.joker_summons, jokers, strict=False):
        if not isinstance(summoner, TrumpCard):
            summoners.setdefault(summoner, joker)
        elif trump is not Suit.NO_TRUMP:
            summoners.setdefault(Card(summoner.rank, trump), joker)
    return summoners
