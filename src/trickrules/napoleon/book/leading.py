"""Leading to a trick: who leads, the suit asked for, and the opening bans."""

import functools
from typing import Self

from attrs import define, evolve

from trickrules.core.ruling import Ruling
from trickrules.napoleon.actions import PLAYS, Order, Play
from trickrules.napoleon.book import bans, orders
from trickrules.napoleon.book.open_trick import MaybeNone, OpenTrick, TrickCards
from trickrules.napoleon.book.ruling import illegal, legal
from trickrules.napoleon.book.special_cards import SpecialCards, joker_lead, joker_lead_option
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
from trickrules.napoleon.options import Options
from trickrules.napoleon.options.values import FreeCard, JokerLead, LeadBan, OpeningLeader


@define(weakref_slot=False)
class Opening:
    """A trick that is about to be led. It is never changed."""

    special: SpecialCards
    number: int
    played: CardSet
    by_napoleon: bool
    seat: int = 0  # the leader. Only a user's own ban asks for these two
    napoleon: int | None = None

    def asked_by(self, play: Play) -> Suit | None:
        """The suit that a lead asks for. A joker may leave that to the next card."""
        if asked := play.suit or play.card.suit:
            return asked
        special = self.special
        is_open = joker_lead(special.rules, special.trump, self.number) is JokerLead.NEXT_CARD
        return None if is_open else special.trump


@define(weakref_slot=False)
class Lead:
    """What a lead asks of the others. It is never changed."""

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
    def of(cls, opening: Opening, seat: int, play: Play) -> Self:
        special, card, order = opening.special, play.card, play.order
        number, played, napoleon = opening.number, opening.played, opening.napoleon
        asked = play.suit or card.suit or opening.asked_by(play)
        if order or special.rules.summon_is_automatic:
            is_demand = order is Order.DEMAND
            wanted = orders.demanded(opening) if is_demand else orders.summoned(opening, card)
            if isinstance(wanted, Card):
                ignores = wanted is special.called and FreeCard.CALLED in special.rules.free_cards
                binding = wanted._bit if is_demand or not ignores else NO_CARDS
                order = order or Order.SUMMON
                return cls(
                    special, number, played, seat, play, asked, order, wanted, binding, napoleon
                )
        return cls(special, number, played, seat, play, asked, None, None, NO_CARDS, napoleon)

    def given(self, cards: TrickCards) -> Self:
        """The lead as it stands when the trick has these cards: the first with a suit sets one."""
        if self.asked:
            return self if len(cards) > self.set_by else evolve(self, asked=None, set_by=0)
        for place, card in enumerate(cards):
            if not card._bit & self.special.suitless:
                return evolve(self, asked=card.suit, set_by=place)
        return self

    def trick(self, cards: TrickCards, napoleon: int | None) -> OpenTrick:
        mask, asked = mask_of(filter(None, cards)), self.asked or self.given(cards).asked
        return OpenTrick(self.special, cards, mask, self.seat, asked, self.number, napoleon)


def opener(rules: Options, napoleon: int) -> int:
    return (napoleon + (rules.opening_leader is OpeningLeader.LEFT)) % rules.players


def bans_bind(opening: Opening, hand: CardSet) -> bool:
    """The bans hold on the first trick, unless they would leave no lead."""
    return opening.number == 1 and hand & ~opening.special.banned_cards != 0


def is_banned(special: SpecialCards, play: Play) -> bool:
    return bool(play.card._bit & special.banned_cards) or play.suit in special.banned_suits


def playable(opening: Opening, hand: CardSet) -> CardSet:
    could = _unbanned(opening, hand)
    return bans.left(could, _own_bans(opening)) if opening.special.rules.bans else could


def _unbanned(opening: Opening, hand: CardSet) -> CardSet:
    return hand & ~opening.special.banned_cards if bans_bind(opening, hand) else hand


def _own_bans(at: Opening | Lead) -> bans.Bans:
    if not at.special.rules.bans:
        return ()
    return bans.own(OpenTrick(at.special, (), NO_CARDS, at.seat, None, at.number, at.napoleon))


def bare_plays(opening: Opening, hand: CardSet) -> CardSet:
    """The playable cards, unless some lead can name a suit or give an order."""
    special = opening.special
    if hand & special.with_choices or special.rules.bans or type(orders.demanded(opening)) is Card:
        return NO_CARDS
    return _unbanned(opening, hand) if opening.number == 1 else hand


def denied_by(lead: Lead) -> CardSet:
    """The cards that a seat cannot have held, if it made this lead."""
    opening_bans = lead.special.banned_cards if lead.number == 1 else NO_CARDS
    return bans.denied_by(lead.play.card, ANY_CARD, [(opening_bans, None), *_own_bans(lead)])


def choices(opening: Opening, hand: CardSet) -> tuple[Play, ...]:
    special = opening.special
    plays: list[Play] = []
    all_may_order = type(orders.demanded(opening)) is Card
    for card in cards_in(playable(opening, hand)):
        if all_may_order or card._bit & special.with_choices:
            names_suit = card._bit & special.names_suit[opening.number] != 0
            barred = special.banned_suits if names_suit and bans_bind(opening, hand) else ()
            plays += _ways(card, names_suit, barred, orders.choices(opening, card))
        else:
            plays.append(PLAYS[card])
    return tuple(plays)


@functools.cache
def _ways(
    card: Card, names_suit: bool, barred: tuple[Suit, ...], ordered: tuple[Order | None, ...]
) -> tuple[Play, ...]:
    suits = [suit for suit in SUITS if suit not in barred] if names_suit else [None]
    return tuple(Play(card, suit, order) for suit in suits for order in ordered)


def refusal(opening: Opening, play: Play, hand: CardSet) -> Ruling | None:
    special, card = opening.special, play.card
    rules = special.rules
    if not card._bit & hand:
        return illegal(rules, "hand.missing", cards=str(card))
    if play.suit not in (SUITS if card._bit & special.names_suit[opening.number] else (None,)):
        return _naming_refusal(opening, play)
    if bans_bind(opening, hand) and is_banned(special, play):
        if (asked := opening.asked_by(play)) in special.banned_suits:
            is_trump = asked is special.trump and LeadBan.TRUMP in rules.opening_lead_bans
            case = "opening_lead.trump" if is_trump else "opening_lead.suit"
            return illegal(rules, case, "opening_lead_bans", suit=asked)
        return illegal(rules, "opening_lead.card", "opening_lead_bans", card=card)
    if rules.bans and not card._bit & playable(opening, hand):
        return bans.ruling(rules, card, _unbanned(opening, hand), _own_bans(opening))
    return orders.refusal(opening, card, play.order) if play.order else None


def approval(opening: Opening, play: Play, hand: CardSet) -> Ruling:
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
    if not play.card._bit & special.suitless:
        # Some tables ban this lead, so that these rules do not is what decides it.
        options = ["opening_lead_bans"] * (opening.number == 1 and lead.asked is special.trump)
        return legal(rules, "lead.plain", *options, card=card, suit=lead.asked)
    option = _naming_option(opening, card)
    if lead.asked is None:
        return legal(rules, "named_suit.next_card", option, card=card)
    case = "named_suit.named" if play.suit else "named_suit.trump"
    return legal(rules, case, option, reading=option == "free_cards", card=card, suit=lead.asked)


def _naming_option(opening: Opening, card: Card) -> str:
    special, rules = opening.special, opening.special.rules
    if card._bit & JOKERS and not (card is special.called and FreeCard.CALLED in rules.free_cards):
        return joker_lead_option(rules, opening.number)
    return "free_cards"


def _naming_refusal(opening: Opening, play: Play) -> Ruling:
    special, card = opening.special, play.card
    if not card._bit & special.suitless:
        options = ["free_cards"] if card is special.called else []
        return illegal(special.rules, "named_suit.own_suit", *options, card=card)
    if card._bit & special.names_suit[opening.number]:
        case = "needed"
    else:
        case = "no_choice" if opening.asked_by(PLAYS[card]) else "left_to_next"
    rules, option = special.rules, _naming_option(opening, card)
    refused = illegal(rules, f"named_suit.{case}", option, card=card)
    # A called joker would name its suit as any other joker does, so no one option decides that.
    any_joker_names = getattr(rules, joker_lead_option(rules, opening.number)) is JokerLead.NAMED
    is_twice_free = option == "free_cards" and not card.suit and any_joker_names
    return evolve(refused, options=()) if is_twice_free else refused
