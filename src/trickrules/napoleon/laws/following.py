"""Following a lead. `trick` is the cards before this one, face down or not."""

from trickrules.core.ruling import Ruling
from trickrules.napoleon.actions import Order, Play
from trickrules.napoleon.cards import (
    ANY_CARD,
    JOKERS,
    NO_CARDS,
    PRINTED,
    Card,
    CardSet,
    cards_in,
    write_cards,
)
from trickrules.napoleon.laws import bans
from trickrules.napoleon.laws.leading import Lead, is_banned
from trickrules.napoleon.laws.rulings import illegal, legal
from trickrules.napoleon.laws.special_cards import SpecialCards, TrickCards, joker_lead_option
from trickrules.napoleon.option_values import FreeCard


def by_suit(lead: Lead, hand: CardSet) -> CardSet:
    """Return what may follow before any ban: the wanted card, the suit asked for, or anything."""
    if lead.binding and hand & lead.binding:
        return lead.binding
    special, asked = lead.special, lead.asked
    if hand & special.forces[asked]:
        return hand & (special.follows[asked] | special.free)
    return hand


def playable(lead: Lead, hand: CardSet, trick: TrickCards = ()) -> CardSet:
    """Return what may follow. `trick` matters only to own bans, or a lead with no suit yet."""
    lead = lead.given(trick) if trick else lead
    return bans.left(by_suit(lead, hand), bans_on(lead, trick))


def bans_on(lead: Lead, trick: TrickCards) -> bans.Bans:
    special = lead.special
    opening = [(special.banned_follows[lead.asked], None)] if lead.number == 1 else []
    if not special.rules.bans:
        return opening
    seen = (
        None if card and place and card.bit & face_down(lead.given(trick[:place])) else card
        for place, card in enumerate(trick)
    )
    return [*opening, *bans.own(lead.trick(tuple(seen), lead.napoleon))]


def face_down(lead: Lead) -> CardSet:
    """Return the cards that would follow face down."""
    if not (lead.special.rules.off_suit_face_down and lead.asked):
        return NO_CARDS
    return ~(PRINTED[lead.asked] | JOKERS | lead.binding)


def denied_by(lead: Lead, card: Card, banned: bans.Bans) -> tuple[CardSet, CardSet]:
    """Return the cards that a seat cannot have held, if it followed with this one.

    The second set it can have held only beside a card that `forces` it to follow suit.
    """
    if card.bit == lead.binding:
        return NO_CARDS, NO_CARDS
    special = lead.special
    forces, follows = special.forces[lead.asked], special.follows[lead.asked] | special.free
    if not card.bit & follows:
        return lead.binding | forces | bans.denied_by(card, ANY_CARD, banned), NO_CARDS
    if not banned:
        return lead.binding, NO_CARDS
    if_void = NO_CARDS if card.bit & forces else bans.denied_by(card, ~follows, banned)
    return lead.binding | bans.denied_by(card, follows, banned), if_void


def refusal(lead: Lead, play: Play, hand: CardSet, trick: TrickCards) -> Ruling | None:
    special, rules, card = lead.special, lead.special.rules, play.card
    if not card.bit & hand:
        return illegal(rules, "hand.missing", cards=str(card))
    if play.suit or play.order:
        return illegal(rules, "lead.only_leader")
    if card.bit & (could := by_suit(lead, hand)):
        banned = bans_on(lead, trick)
        is_left = card.bit & bans.left(could, banned)
        return None if is_left else bans.ruling(rules, card, could, banned)
    if hand & lead.binding:
        option, reading = _order_grounds(lead)
        return illegal(rules, f"{lead.order}.defied", option, reading=reading, wanted=lead.wanted)
    forcing = hand & special.forces[lead.asked]
    # The answer would change if this card were free, or if all those that force the suit were.
    freeable = (JOKERS | special.mighty.bit | special.named["called"]) & ~special.trump_jokers
    options = ["free_cards"] if card.bit & freeable or not forcing & ~freeable else []
    facts = {"card": card, "suit": lead.asked, "cards": write_cards(cards_in(forcing))}
    case, reading = "follow_suit.broken", _printed_suit_decides(lead, card, hand)
    if not forcing & ~special.trump_jokers:
        case, options = "joker_is_trump.forced", ["joker_is_trump"]
    elif card.bit & special.trump_jokers and FreeCard.JOKER in rules.free_cards:
        case, options = "joker_is_trump.not_free", ["joker_is_trump"]
    return illegal(rules, case, *options, reading=reading, **facts)


def approval(lead: Lead, card: Card, hand: CardSet, trick: TrickCards) -> Ruling:
    rules = lead.special.rules
    if card.bit == lead.binding:
        option, reading = _order_grounds(lead)
        return legal(rules, f"{lead.order}.obeyed", option, reading=reading, wanted=card)
    if lifted := bans.ruling(rules, card, by_suit(lead, hand), bans_on(lead, trick)):
        return lifted
    if lead.wanted and lead.wanted.bit & hand and card is not lead.wanted:
        return legal(rules, "summon.ignored", "free_cards", card=card, wanted=lead.wanted)
    if lead.asked is None:
        option = joker_lead_option(rules, lead.number)
        return legal(rules, "follow_suit.no_suit_yet", option, card=card)
    return _approval_by_suit(lead, card, hand)


def _approval_by_suit(lead: Lead, card: Card, hand: CardSet) -> Ruling:
    special, rules, suit = lead.special, lead.special.rules, lead.asked
    reading = _printed_suit_decides(lead, card, hand)
    if card.bit & special.follows[suit]:
        # That the suit asked for escapes the opening bans is our reading.
        reading |= lead.number == 1 and bool(
            card.bit & special.banned_follows[None] and hand & special.free
        )
        return legal(rules, "follow_suit.followed", reading=reading, card=card, suit=suit)
    spared = hand & PRINTED[suit] & ~card.bit
    facts = {"card": card, "suit": suit, "cards": write_cards(cards_in(spared))}
    if card.bit & special.free and (hand & special.follows[suit] or not spared):
        why = _why_free(special, card.bit)
        return legal(rules, "free_card.played", "free_cards", card=card, suit=suit, roles=why)
    if spared & ~special.free:
        return legal(rules, "unforced.spared", "unforced_cards", **facts)
    if spared:
        why = _why_free(special, spared)
        return legal(rules, "free_card.not_forced", "free_cards", roles=why, **facts)
    # That the bans on the opening lead never bind a follower is our reading.
    reading |= lead.number == 1 and not rules.opening_follow_bans and is_banned(special, Play(card))
    return legal(rules, "follow_suit.void", reading=reading, card=card, suit=suit)


def _why_free(special: SpecialCards, cards: CardSet) -> str:
    """Name the members of `free_cards` that make these cards free."""
    # A card that is free twice over needs only one reason.
    roles = special.rules.free_cards[::-1]
    why = (next(it for it in roles if card.bit & special.named[it]) for card in cards_in(cards))
    return " ".join(dict.fromkeys(why))


def _order_grounds(lead: Lead) -> tuple[str, bool]:
    """Return the option behind an order, and whether its force is our interpretation."""
    if lead.order is Order.DEMAND:
        return "napoleon_may_demand", True
    return "joker_summons", False


def _printed_suit_decides(lead: Lead, card: Card, hand: CardSet) -> bool:
    """Whether the verdict would change if mighty had no suit and the left jack were a trump."""
    special, ranking = lead.special, lead.special.rules.ranking
    left_jack = special.named["left_jack"] if "left_jack" in ranking else NO_CARDS
    mighty = special.mighty.bit if "mighty" in ranking else NO_CARDS
    of_suit = special.follows[lead.asked] & ~left_jack
    of_suit |= left_jack & ~special.free if lead.asked is special.trump else NO_CARDS
    of_suit &= hand & ~mighty
    is_forced = any(of_suit & forces for forces in special.forces.values())
    otherwise = of_suit | special.free | mighty if is_forced else hand
    return bool(card.bit & (otherwise ^ by_suit(lead, hand)))
