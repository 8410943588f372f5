"""Leading to a trick: who leads, the suit asked for, the opening bans, and orders."""

from __future__ import annotations

import functools
from typing import NamedTuple, Self

from attrs import define, evolve

from trickrules.core.ruling import Ruling
from trickrules.napoleon.actions import PLAYS, Order, Play
from trickrules.napoleon.cards import (
    ANY_CARD,
    JOKERS,
    NO_CARDS,
    SUITS,
    Card,
    CardSet,
    Suit,
    cards_in,
    mask_of,
)
from trickrules.napoleon.laws import bans
from trickrules.napoleon.laws.rulings import illegal, legal
from trickrules.napoleon.laws.special_cards import (
    MaybeNone,
    OpenTrick,
    SpecialCards,
    TrickCards,
    joker_lead_option,
)
from trickrules.napoleon.option_values import FreeCard, JokerLead, LeadBan, OpeningLeader
from trickrules.napoleon.options import Options


@define(weakref_slot=False)
class TrickStart:
    """A trick that is about to be led. It is never changed."""

    special: SpecialCards
    number: int
    played: CardSet
    by_napoleon: bool
    seat: int = 0  # the leader. Only a user's own ban asks for these two
    napoleon: int | None = None

    def asked_by(self, play: Play) -> Suit | None:
        """Return the suit that a lead asks for. A joker may leave that to the next card."""
        is_open = self.special.joker_leads[self.number] is JokerLead.NEXT_CARD
        return play.suit or play.card.suit or (None if is_open else self.special.trump)


@define(weakref_slot=False)
class Lead:
    """What a lead asks of the others. It is never changed once `of` has returned it."""

    special: SpecialCards
    number: int
    played: CardSet  # in earlier tricks
    seat: int
    play: Play
    asked: Suit | MaybeNone
    order: Order | None = None  # an automatic summon too
    wanted: Card | None = None
    binding: CardSet = NO_CARDS  # the wanted card, unless it may ignore the order
    napoleon: int | None = None
    set_by: int = 0  # the place in the trick of the card that set the suit

    @classmethod
    def of(cls, opening: TrickStart, seat: int, play: Play) -> Self:
        special, card, order = opening.special, play.card, play.order
        number, played, napoleon = opening.number, opening.played, opening.napoleon
        asked = play.suit or card.suit or opening.asked_by(play)
        lead = cls(special, number, played, seat, play, asked, None, None, NO_CARDS, napoleon)
        if order or special.rules.summon_is_automatic:
            wanted = demanded_card(opening) if order is _DEMAND else summoned_card(opening, card)
            if isinstance(wanted, Card):
                ignores = wanted is special.called and FreeCard.CALLED in special.rules.free_cards
                lead.order, lead.wanted = order or _SUMMON, wanted
                lead.binding = wanted.bit if order is _DEMAND or not ignores else NO_CARDS
        return lead

    def given(self, cards: TrickCards) -> Self:
        """Return the lead as it stands after these cards, of which one may have set the suit."""
        if self.asked:
            return self if len(cards) > self.set_by else evolve(self, asked=None, set_by=0)
        for place, card in enumerate(cards):
            if not card.bit & self.special.suitless:
                return evolve(self, asked=card.suit, set_by=place)
        return self

    def trick(self, cards: TrickCards, napoleon: int | None) -> OpenTrick:
        mask, asked = mask_of(filter(None, cards)), self.asked or self.given(cards).asked
        return OpenTrick(self.special, cards, mask, self.seat, asked, self.number, napoleon)


def opener(rules: Options, napoleon: int) -> int:
    return (napoleon + (rules.opening_leader is OpeningLeader.LEFT)) % rules.players


def bans_bind(opening: TrickStart, hand: CardSet) -> bool:
    """The bans hold on the first trick, unless they would leave no lead."""
    return opening.number == 1 and hand & ~opening.special.banned_cards != 0


def is_banned(special: SpecialCards, play: Play) -> bool:
    return bool(play.card.bit & special.banned_cards) or play.suit in special.banned_suits


def playable(opening: TrickStart, hand: CardSet) -> CardSet:
    could = _unbanned(opening, hand)
    return bans.left(could, _own_bans(opening)) if opening.special.rules.bans else could


def _unbanned(opening: TrickStart, hand: CardSet) -> CardSet:
    return hand & ~opening.special.banned_cards if bans_bind(opening, hand) else hand


def _own_bans(at: TrickStart | Lead) -> bans.Bans:
    if not at.special.rules.bans:
        return ()
    return bans.own(OpenTrick(at.special, (), NO_CARDS, at.seat, None, at.number, at.napoleon))


def plain_leads(opening: TrickStart, hand: CardSet) -> CardSet:
    """Return the playable cards, or none if some lead can name a suit or give an order."""
    special = opening.special
    may_demand = opening.by_napoleon and type(demanded_card(opening)) is Card
    if hand & special.with_choices or special.rules.bans or may_demand:
        return NO_CARDS
    return _unbanned(opening, hand) if opening.number == 1 else hand


def denied_by(lead: Lead) -> CardSet:
    """Return the cards that a seat cannot have held, if it made this lead."""
    opening_bans = lead.special.banned_cards if lead.number == 1 else NO_CARDS
    return bans.denied_by(lead.play.card, ANY_CARD, [(opening_bans, None), *_own_bans(lead)])


def choices(opening: TrickStart, hand: CardSet) -> tuple[Play, ...]:
    special = opening.special
    plays: list[Play] = []
    all_may_order = type(demanded_card(opening)) is Card
    for card in cards_in(playable(opening, hand)):
        if all_may_order or card.bit & special.with_choices:
            names_suit = card.bit & special.names_suit[opening.number] != 0
            barred = special.banned_suits if names_suit and bans_bind(opening, hand) else ()
            plays += _ways(card, names_suit, barred, order_choices(opening, card))
        else:
            plays.append(PLAYS[card])
    return tuple(plays)


@functools.cache
def _ways(
    card: Card, names_suit: bool, barred: tuple[Suit, ...], ordered: tuple[Order | None, ...]
) -> tuple[Play, ...]:
    suits = [suit for suit in SUITS if suit not in barred] if names_suit else [None]
    return tuple(Play(card, suit, order) for suit in suits for order in ordered)


def refusal(opening: TrickStart, play: Play, hand: CardSet) -> Ruling | None:
    special, card = opening.special, play.card
    rules = special.rules
    if not card.bit & hand:
        return illegal(rules, "hand.missing", cards=str(card))
    if play.suit not in (SUITS if card.bit & special.names_suit[opening.number] else (None,)):
        return _naming_refusal(opening, play)
    if bans_bind(opening, hand) and is_banned(special, play):
        if (asked := opening.asked_by(play)) in special.banned_suits:
            is_trump = asked is special.trump and LeadBan.TRUMP in rules.opening_lead_bans
            case = "opening_lead.trump" if is_trump else "opening_lead.suit"
            return illegal(rules, case, "opening_lead_bans", suit=asked)
        return illegal(rules, "opening_lead.card", "opening_lead_bans", card=card)
    if rules.bans and not card.bit & playable(opening, hand):
        return bans.ruling(rules, card, _unbanned(opening, hand), _own_bans(opening))
    if not play.order or not (bar := order_bar(opening, card, play.order)):
        return None
    wanted = special.summoners.get(card) if play.order is _SUMMON else special.called
    trick = rules.last_summon_trick if bar.case == "summon.late" else rules.first_summon_trick
    facts = {"card": card, "wanted": wanted, "trick": trick}
    return illegal(rules, bar.case, *bar.options, reading=bar.is_reading, **facts)


def approval(opening: TrickStart, play: Play, hand: CardSet) -> Ruling:
    special, card = opening.special, play.card
    rules, lead = special.rules, Lead.of(opening, 0, play)
    if opening.number == 1 and is_banned(special, play):
        return legal(rules, "opening_lead.lifted", "opening_lead_bans", reading=True, card=card)
    if lifted := bans.ruling(rules, card, _unbanned(opening, hand), _own_bans(opening)):
        return lifted
    if lead.order is Order.DEMAND:
        return legal(rules, "demand.made", "napoleon_may_demand", card=card, wanted=lead.wanted)
    if lead.order:
        options = ["joker_summons"] if play.order else ["joker_summons", "summon_is_automatic"]
        case = "summon.made" if lead.binding else "summon.made_in_vain"
        return legal(rules, case, *options, card=card, wanted=lead.wanted)
    if card.bit & special.trump_jokers:
        return legal(rules, "joker_is_trump.led", "joker_is_trump", card=card, suit=lead.asked)
    if not card.bit & special.suitless:
        # Some tables ban this lead, so that these rules do not is what decides it.
        options = ["opening_lead_bans"] * (opening.number == 1 and lead.asked is special.trump)
        return legal(rules, "lead.plain", *options, card=card, suit=lead.asked)
    option = _naming_option(opening, card)
    if lead.asked is None:
        return legal(rules, "named_suit.next_card", option, card=card)
    case = "named_suit.named" if play.suit else "named_suit.trump"
    return legal(rules, case, option, reading=option == "free_cards", card=card, suit=lead.asked)


def _naming_option(opening: TrickStart, card: Card) -> str:
    special, rules = opening.special, opening.special.rules
    if card.bit & JOKERS and not (card is special.called and FreeCard.CALLED in rules.free_cards):
        return joker_lead_option(rules, opening.number)
    return "free_cards"


def _naming_refusal(opening: TrickStart, play: Play) -> Ruling:
    special, card = opening.special, play.card
    if card.bit & special.trump_jokers:
        return illegal(special.rules, "joker_is_trump.no_choice", "joker_is_trump", card=card)
    if not card.bit & special.suitless:
        options = ["free_cards"] if card is special.called else []
        return illegal(special.rules, "named_suit.own_suit", *options, card=card)
    if card.bit & special.names_suit[opening.number]:
        case = "needed"
    else:
        case = "no_choice" if opening.asked_by(PLAYS[card]) else "left_to_next"
    rules, option = special.rules, _naming_option(opening, card)
    refused = illegal(rules, f"named_suit.{case}", option, card=card)
    # A called joker would name its suit as any other joker does, so no one option decides that.
    any_joker_names = special.joker_leads[opening.number] is JokerLead.NAMED
    is_twice_free = option == "free_cards" and not card.suit and any_joker_names
    return evolve(refused, options=()) if is_twice_free else refused


class Bar(NamedTuple):
    """Why a lead cannot order out a joker (ジョーカー請求, 請鬼) or the called card (要求秘書現身).

    It never depends on where the wanted card is, because an order may be a bluff.
    """

    case: str
    options: tuple[str, ...] = ()
    is_reading: bool = False


def summoned_card(opening: TrickStart, card: Card) -> Card | Bar:
    """Return the joker that this card can summon now, or why there is none."""
    rules, joker = opening.special.rules, opening.special.summoners.get(card)
    if joker is None:
        return _NO_SUMMONER if rules.jokers and card.suit else _NO_JOKER
    if joker.bit & opening.played:
        return Bar("summon.gone")
    if opening.number < rules.first_summon_trick:
        return Bar("summon.early", ("first_summon_trick",))
    if opening.number > (rules.last_summon_trick or opening.number):
        return Bar("summon.late", ("last_summon_trick",))
    return joker


def demanded_card(opening: TrickStart) -> Card | Bar:
    """Return the card that this leader can demand, or why there is none."""
    called = opening.special.called
    if not opening.special.rules.napoleon_may_demand:
        return _NO_DEMANDS
    if not opening.by_napoleon:
        return _NOT_NAPOLEON
    return _DEMAND_GONE if called is None or called.bit & opening.played else called


def order_bar(opening: TrickStart, card: Card, order: Order) -> Bar | None:
    """Say why this order may not be written on a lead of this card, if it may not."""
    wanted = summoned_card(opening, card) if order is _SUMMON else demanded_card(opening)
    if isinstance(wanted, Bar):
        return wanted
    if wanted is card:
        return _DEMAND_GONE
    if opening.special.rules.summon_is_automatic and isinstance(summoned_card(opening, card), Card):
        case = "summon.automatic" if order is _SUMMON else "demand.summons"
        return Bar(case, ("summon_is_automatic",))
    return None


def order_choices(opening: TrickStart, card: Card) -> tuple[Order | None, ...]:
    """Return the orders that may be written on a lead of this card. `None` is no order."""
    may_summon = card in opening.special.summoners and not order_bar(opening, card, _SUMMON)
    orders = (None, _SUMMON) if may_summon else (None,)
    return orders if order_bar(opening, card, _DEMAND) else orders + (_DEMAND,)


def shows_napoleon_alone(lead: Lead, napoleon: int | None) -> bool:
    """Whether a finished trick does, if the called card did not come.

    Only its leader can keep a card back from an order that binds; or else it was discarded.
    """
    called = lead.special.called
    return called is not None and lead.seat == napoleon and lead.binding == called.bit


# Made once, because every lead asks.
_SUMMON, _DEMAND = Order
_NO_JOKER = Bar("summon.no_summoner")
_NO_SUMMONER = Bar("summon.no_summoner", ("joker_summons",))
_NO_DEMANDS = Bar("demand.never", ("napoleon_may_demand",))
_NOT_NAPOLEON = Bar("demand.not_napoleon", ("napoleon_may_demand",), is_reading=True)
_DEMAND_GONE = Bar("demand.gone")
