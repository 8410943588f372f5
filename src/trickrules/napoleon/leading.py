"""Leading to a trick: the suit asked for, the opening bans, summons and demands.

Nothing here depends on where a wanted card is: an order may be a bluff.
"""

from __future__ import annotations

from attrs import define

from trickrules.core.ruling import Ruling
from trickrules.napoleon.actions import PLAYS, Order, Play
from trickrules.napoleon.cards import JOKERS, SUITS, Card, Suit, cards_in
from trickrules.napoleon.options import once_per_rules
from trickrules.napoleon.ruling import illegal, legal
from trickrules.napoleon.terms import Terms
from trickrules.napoleon.values import FreeCard


@define(weakref_slot=False)
class Opening:
    """A trick that is about to be led. It is never changed."""

    terms: Terms
    number: int
    played: int
    by_napoleon: bool


@define(weakref_slot=False)
class Lead:
    """What a lead asks of the others. It is never changed."""

    seat: int
    play: Play
    asked: Suit
    order: Order | None  # an automatic summon too
    wanted: Card | None
    binding: int  # the wanted card, unless it may ignore the order


def lead_of(opening: Opening, seat: int, play: Play) -> Lead:
    terms, card, order = opening.terms, play.card, play.order
    asked = play.suit or card.suit or terms.trump
    if order and order is Order.DEMAND and terms.called:
        return Lead(seat, play, asked, order, terms.called, terms.called._bit)
    if (order or terms.rules.summon_is_automatic) and (joker := summonable(opening, card)):
        ignores = joker is terms.called and FreeCard.CALLED in terms.rules.free_cards
        return Lead(seat, play, asked, Order.SUMMON, joker, 0 if ignores else joker._bit)
    return Lead(seat, play, asked, None, None, 0)


def bans_bind(opening: Opening, hand: int) -> bool:
    """The bans hold on the first trick, unless they would leave no lead."""
    return opening.number == 1 and hand & ~opening.terms.banned_cards != 0


def is_banned(terms: Terms, play: Play) -> bool:
    return bool(play.card._bit & terms.banned_cards) or play.suit in terms.banned_suits


def leadable(opening: Opening, hand: int) -> int:
    return hand & ~opening.terms.banned_cards if bans_bind(opening, hand) else hand


def summonable(opening: Opening, card: Card) -> Card | None:
    """The joker that this card can summon now."""
    joker = opening.terms.summoners.get(card)
    if joker and not joker._bit & opening.played and _is_time_to_summon(opening):
        return joker
    return None


def _is_time_to_summon(opening: Opening) -> bool:
    rules, number = opening.terms.rules, opening.number
    return rules.first_summon_trick <= number <= (rules.last_summon_trick or number)


def may_demand(opening: Opening) -> bool:
    terms = opening.terms
    if not (terms.rules.napoleon_may_demand and opening.by_napoleon and terms.called):
        return False
    return not terms.called._bit & opening.played


def orders_with(opening: Opening, card: Card) -> tuple[Order | None, ...]:
    """The orders that may be written on a lead of this card. `None` is no order."""
    orders: tuple[Order | None, ...] = (None,)
    if summonable(opening, card):
        if opening.terms.rules.summon_is_automatic:
            return orders
        orders += (Order.SUMMON,)
    if may_demand(opening) and card is not opening.terms.called:
        orders += (Order.DEMAND,)
    return orders


def leads(opening: Opening, hand: int) -> list[Play]:
    terms = opening.terms
    all_may_order = may_demand(opening)
    plays: list[Play] = []
    for card in cards_in(leadable(opening, hand)):
        if all_may_order or card._bit & terms.with_choices:
            names_suit = card._bit & terms.names_suit != 0
            barred = terms.banned_suits if names_suit and bans_bind(opening, hand) else ()
            plays += _ways(terms.rules, card, names_suit, barred, orders_with(opening, card))
        else:
            plays.append(PLAYS[card])
    return plays


@once_per_rules
def _ways(
    rules: object,
    card: Card,
    names_suit: bool,
    barred: tuple[Suit, ...],
    orders: tuple[Order | None, ...],
) -> tuple[Play, ...]:
    suits = [suit for suit in SUITS if suit not in barred] if names_suit else [None]
    return tuple(Play(card, suit, order) for suit in suits for order in orders)


def refusal(opening: Opening, play: Play, hand: int) -> Ruling | None:
    terms, card = opening.terms, play.card
    rules = terms.rules
    if not card._bit & hand:
        return illegal(rules, "hand.missing", cards=str(card))
    if play.suit not in (SUITS if card._bit & terms.names_suit else (None,)):
        return _naming_refusal(terms, play)
    if bans_bind(opening, hand) and is_banned(terms, play):
        asked = play.suit or card.suit or terms.trump
        if asked in terms.banned_suits:
            return illegal(rules, "opening_lead.suit", "opening_lead_bans", suit=asked.value)
        return illegal(rules, "opening_lead.card", "opening_lead_bans", card=str(card))
    if play.order is None or play.order in orders_with(opening, card):
        return None
    return (_summon_refusal if play.order is Order.SUMMON else _demand_refusal)(opening, card)


def approval(opening: Opening, play: Play, hand: int) -> Ruling:
    terms, card = opening.terms, str(play.card)
    rules, lead = terms.rules, lead_of(opening, 0, play)
    if opening.number == 1 and is_banned(terms, play):
        return legal(rules, "opening_lead.lifted", "opening_lead_bans", reading=True, card=card)
    if lead.order is Order.DEMAND:
        option = "napoleon_may_demand"
        return legal(rules, "demand.made", option, reading=True, card=card, wanted=str(lead.wanted))
    if lead.order:
        options = ["joker_summons"] if play.order else ["joker_summons", "summon_is_automatic"]
        case = "summon.made" if lead.binding else "summon.made_in_vain"
        return legal(rules, case, *options, card=card, wanted=str(lead.wanted))
    if not play.card._bit & terms.suitless:
        # Some tables ban this lead, so that these rules do not is what decides it.
        options = ["opening_lead_bans"] * (opening.number == 1 and lead.asked is terms.trump)
        return legal(rules, "lead.plain", *options, card=card, suit=lead.asked.value)
    option = _naming_option(terms, play.card)
    case = "named_suit.named" if play.suit else "named_suit.trump"
    return legal(
        rules, case, option, reading=option == "free_cards", card=card, suit=lead.asked.value
    )


def _naming_option(terms: Terms, card: Card) -> str:
    is_free_called = card is terms.called and FreeCard.CALLED in terms.rules.free_cards
    return "joker_lead" if card._bit & JOKERS and not is_free_called else "free_cards"


def _naming_refusal(terms: Terms, play: Play) -> Ruling:
    card = play.card
    if not card._bit & terms.suitless:
        options = ["free_cards"] if card is terms.called else []
        return illegal(terms.rules, "named_suit.own_suit", *options, card=str(card))
    case = "named_suit.needed" if card._bit & terms.names_suit else "named_suit.no_choice"
    return illegal(terms.rules, case, _naming_option(terms, card), card=str(card))


def _summon_refusal(opening: Opening, card: Card) -> Ruling:
    rules, joker = opening.terms.rules, opening.terms.summoners.get(card)
    if joker is None:
        return illegal(rules, "summon.no_summoner", "joker_summons", card=str(card))
    if joker._bit & opening.played:
        return illegal(rules, "summon.gone", wanted=str(joker))
    if opening.number < rules.first_summon_trick:
        return illegal(rules, "summon.early", "first_summon_trick", trick=rules.first_summon_trick)
    if not _is_time_to_summon(opening):
        return illegal(
            rules, "summon.late", "last_summon_trick", trick=rules.last_summon_trick or 0
        )
    return illegal(rules, "summon.automatic", "summon_is_automatic", card=str(card))


def _demand_refusal(opening: Opening, card: Card) -> Ruling:
    rules, called = opening.terms.rules, str(opening.terms.called)
    if not rules.napoleon_may_demand:
        return illegal(rules, "demand.never", "napoleon_may_demand")
    if not opening.by_napoleon:
        return illegal(rules, "demand.not_napoleon", "napoleon_may_demand", reading=True)
    if not may_demand(opening) or card is opening.terms.called:
        return illegal(rules, "demand.gone", wanted=called)
    return illegal(rules, "demand.summons", "summon_is_automatic", card=str(card))
