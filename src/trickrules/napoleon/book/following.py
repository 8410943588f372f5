"""Following a lead."""

from trickrules.core.ruling import Ruling
from trickrules.napoleon.actions import Order, Play
from trickrules.napoleon.book.leading import Lead, is_banned
from trickrules.napoleon.book.ruling import illegal, legal
from trickrules.napoleon.cards import NO_CARDS, PRINTED, Card, CardSet, cards_in, write_cards


def playable(lead: Lead, hand: CardSet) -> CardSet:
    """The wanted card; or else the suit asked for, or a free card; or else anything."""
    if hand & lead.binding:
        return lead.binding
    of_suit = hand & lead.special.follows[lead.asked]
    return of_suit | hand & lead.special.free if of_suit else hand


def denied_by(lead: Lead, card: Card) -> CardSet:
    """The cards that a seat cannot have held, if it followed with this one."""
    if card.bit == lead.binding:
        return NO_CARDS
    of_suit = lead.special.follows[lead.asked]
    return lead.binding if card.bit & (of_suit | lead.special.free) else lead.binding | of_suit


def refusal(lead: Lead, play: Play, hand: CardSet) -> Ruling | None:
    special, rules, card = lead.special, lead.special.rules, play.card
    if not card.bit & hand:
        return illegal(rules, "hand.missing", cards=str(card))
    if play.suit or play.order:
        return illegal(rules, "lead.only_leader")
    if card.bit & playable(lead, hand):
        return None
    if hand & lead.binding:
        option, reading = _order_grounds(lead, hand)
        return illegal(rules, f"{lead.order}.defied", option, reading=reading, wanted=lead.wanted)
    could_be_free = card.suit is None or card is special.called
    return illegal(
        rules,
        "follow_suit.broken",
        *(["free_cards"] if could_be_free else []),
        reading=_printed_suit_decides(lead, card, hand),
        card=card,
        suit=lead.asked,
        cards=write_cards(cards_in(hand & special.follows[lead.asked])),
    )


def approval(lead: Lead, card: Card, hand: CardSet) -> Ruling:
    special, rules, suit = lead.special, lead.special.rules, lead.asked
    of_suit = hand & special.follows[suit]
    if card.bit == lead.binding:
        option, reading = _order_grounds(lead, hand)
        return legal(rules, f"{lead.order}.obeyed", option, reading=reading, wanted=card)
    if lead.wanted and lead.wanted.bit & hand and card is not lead.wanted:
        return legal(rules, "summon.ignored", "free_cards", card=card, wanted=lead.wanted)
    reading = _printed_suit_decides(lead, card, hand)
    if card.bit & of_suit:
        return legal(rules, "follow_suit.followed", reading=reading, card=card, suit=suit)
    if of_suit:
        return legal(rules, "free_card.played", "free_cards", card=card, suit=suit)
    if spared := hand & PRINTED[lead.asked] & ~card.bit:
        cards = write_cards(cards_in(spared))
        return legal(rules, "free_card.not_forced", "free_cards", card=card, suit=suit, cards=cards)
    if card.bit & special.free:
        return legal(rules, "free_card.played", "free_cards", card=card, suit=suit)
    # That the opening bans never bind a follower is our reading.
    reading |= lead.number == 1 and is_banned(special, Play(card))
    return legal(rules, "follow_suit.void", reading=reading, card=card, suit=suit)


def _order_grounds(lead: Lead, hand: CardSet) -> tuple[str, bool]:
    """The option behind an order, and whether obeying it here is our reading."""
    if lead.order is Order.DEMAND:
        return "napoleon_may_demand", True
    return "joker_summons", hand & lead.special.follows[lead.asked] != 0


def _printed_suit_decides(lead: Lead, card: Card, hand: CardSet) -> bool:
    """Whether the verdict would turn if mighty had no suit and the left jack were a trump."""
    special, ranking = lead.special, lead.special.rules.ranking
    left_jack = special.left_jack.bit if special.left_jack and "left_jack" in ranking else NO_CARDS
    mighty = special.mighty.bit if "mighty" in ranking else NO_CARDS
    of_suit = special.follows[lead.asked] & ~left_jack
    of_suit |= left_jack & ~special.free if lead.asked is special.trump else NO_CARDS
    of_suit &= hand & ~mighty
    otherwise = of_suit | special.free | mighty if of_suit else hand
    return bool(card.bit & (otherwise ^ playable(lead, hand)))
