"""Following a lead."""

from __future__ import annotations

from trickrules.core.ruling import Ruling
from trickrules.napoleon.actions import Order, Play
from trickrules.napoleon.cards import MIGHTY, PRINTED, Card, cards_in, write_cards
from trickrules.napoleon.leading import Lead, is_banned
from trickrules.napoleon.ruling import illegal, legal
from trickrules.napoleon.terms import Terms
from trickrules.napoleon.values import BuiltInPower


def playable(terms: Terms, lead: Lead, hand: int) -> int:
    """The wanted card; or else the suit asked for, or a free card; or else anything."""
    if hand & lead.binding:
        return lead.binding
    of_suit = hand & terms.follows[lead.asked]
    return of_suit | hand & terms.free if of_suit else hand


def denied_by(terms: Terms, lead: Lead, card: Card) -> int:
    """The cards that a seat cannot have held, if it followed with this one."""
    if card._bit == lead.binding:
        return 0
    of_suit = terms.follows[lead.asked]
    return lead.binding if card._bit & (of_suit | terms.free) else lead.binding | of_suit


def refusal(terms: Terms, lead: Lead, play: Play, hand: int) -> Ruling | None:
    rules, card = terms.rules, play.card
    if not card._bit & hand:
        return illegal(rules, "hand.missing", cards=str(card))
    if play.suit or play.order:
        return illegal(rules, "lead.only_leader")
    if card._bit & playable(terms, lead, hand):
        return None
    if hand & lead.binding:
        option, reading = _order_grounds(terms, lead, hand)
        return illegal(
            rules, f"{lead.order}.defied", option, reading=reading, wanted=str(lead.wanted)
        )
    could_be_free = card.suit is None or card is terms.called
    return illegal(
        rules,
        "follow_suit.broken",
        *(["free_cards"] if could_be_free else []),
        reading=_printed_suit_decides(terms, lead, card, hand),
        card=str(card),
        suit=lead.asked.value,
        cards=write_cards(cards_in(hand & terms.follows[lead.asked])),
    )


def approval(terms: Terms, lead: Lead, card: Card, hand: int, number: int) -> Ruling:
    rules, of_suit = terms.rules, hand & terms.follows[lead.asked]
    text, suit = str(card), lead.asked.value
    if card._bit == lead.binding:
        option, reading = _order_grounds(terms, lead, hand)
        return legal(rules, f"{lead.order}.obeyed", option, reading=reading, wanted=text)
    if lead.wanted and lead.wanted._bit & hand and card is not lead.wanted:
        return legal(rules, "summon.ignored", "free_cards", card=text, wanted=str(lead.wanted))
    reading = _printed_suit_decides(terms, lead, card, hand)
    if card._bit & of_suit:
        return legal(rules, "follow_suit.followed", reading=reading, card=text, suit=suit)
    if of_suit:
        return legal(rules, "free_card.played", "free_cards", card=text, suit=suit)
    if spared := hand & PRINTED[lead.asked] & ~card._bit:
        cards = write_cards(cards_in(spared))
        return legal(rules, "free_card.not_forced", "free_cards", card=text, suit=suit, cards=cards)
    if card._bit & terms.free:
        return legal(rules, "free_card.played", "free_cards", card=text, suit=suit)
    # That the opening bans never bind a follower is our reading.
    reading |= number == 1 and is_banned(terms, Play(card))
    return legal(rules, "follow_suit.void", reading=reading, card=text, suit=suit)


def _order_grounds(terms: Terms, lead: Lead, hand: int) -> tuple[str, bool]:
    """The option behind an order, and whether obeying it here is our reading."""
    if lead.order is Order.DEMAND:
        return "napoleon_may_demand", True
    return "joker_summons", hand & terms.follows[lead.asked] != 0


def _printed_suit_decides(terms: Terms, lead: Lead, card: Card, hand: int) -> bool:
    """Whether the verdict would turn if mighty had no suit and the left jack were a trump."""
    ranking, of_suit = terms.rules.ranking, terms.follows[lead.asked]
    left_jack = terms.left_jack._bit if terms.left_jack and BuiltInPower.LEFT_JACK in ranking else 0
    mighty = MIGHTY._bit if BuiltInPower.MIGHTY in ranking else 0
    of_suit = (
        of_suit | left_jack & ~terms.free if lead.asked is terms.trump else of_suit & ~left_jack
    )
    of_suit &= hand & ~mighty
    otherwise = of_suit | terms.free | mighty if of_suit else hand
    return bool(card._bit & (otherwise ^ playable(terms, lead, hand)))
