"""Sending an action to the law that judges it. Both `judge` and `apply` ask here.

`own` is the acting seat's hand. In the call, it is the cards that the seat may not call.
A seat of `None` is the seat to act.
"""

from collections.abc import Sequence

from trickrules.core.game import SPECTATOR, turn_fault
from trickrules.core.ruling import Ruling, Verdict
from trickrules.napoleon.actions import (
    Action,
    Bid,
    Call,
    Discard,
    Misdeal,
    NameTrump,
    Pass,
    Play,
    Resign,
)
from trickrules.napoleon.cards import CardSet
from trickrules.napoleon.engine.phases import Leading
from trickrules.napoleon.engine.public_state import AUCTION, TRUMP, PublicState
from trickrules.napoleon.laws import auction, exchange, following, leading, sides
from trickrules.napoleon.laws.rulings import illegal
from trickrules.napoleon.option_values import BidOrder


def choices(public: PublicState, own: CardSet, seat: int | None) -> Sequence[Action]:
    if seat is None:
        seat = public.to_act
    if seat is None or not (seat == public.to_act or _is_free_auction(public)):
        return ()
    return public.stage.choices(public, seat, own)


def judge(public: PublicState, own: CardSet, action: Action, seat: int | None) -> Ruling:
    refused = refusal(public, own, action, seat)
    return _approval(public, own, action, public.actor(seat)) if refused is None else refused


def refusal(public: PublicState, own: CardSet, action: Action, seat: int | None) -> Ruling | None:
    """Say why an action is illegal. For a legal one, no time is spent on building a ruling."""
    rules, stage, to_act = public.rules, public.stage, public.to_act
    if seat is None:
        seat = to_act
    if seat is None or (seat != to_act and not _may_interrupt(public, seat, action)):
        fault = turn_fault("napoleon", to_act, seat)
        assert fault
        return Ruling(verdict=Verdict.ILLEGAL, rule="napoleon.turn", why=(fault,))
    if not isinstance(action, stage.takes):
        return None if isinstance(action, Resign) else illegal(rules, f"phase.{stage.phase}")
    if type(action) is Play:
        if type(stage) is Leading:
            return leading.refusal(stage.start, action, own)
        assert stage.lead
        return following.refusal(stage.lead, action, own, public.trick)
    if type(action) is Pass or type(action) is Bid:
        if seat != to_act or rules.first_must_bid:  # else the seat may both pass and bid
            refused = auction.seat_refusal(rules, public.auction, seat, action)
            if refused is not None:
                return refused
        return auction.refusal(rules, action, public.auction.bid)
    if isinstance(action, Call):
        return exchange.call_refusal(rules, action.card, own)
    if isinstance(action, Discard):
        return exchange.discard_refusal(rules, action.cards, own)
    if isinstance(action, NameTrump):
        if stage.phase is TRUMP:
            return exchange.naming_refusal(rules, action.suit)
        setup = public.setup
        return exchange.change_refusal(rules, action.suit, setup.trump, setup.changed_trump)
    ruling = auction.misdeal_ruling(rules, public.auction, seat, own)
    return None if ruling.verdict is Verdict.LEGAL else ruling


def _approval(public: PublicState, own: CardSet, action: Action, seat: int) -> Ruling:
    rules, stage = public.rules, public.stage
    match action:
        case Pass() | Bid():
            return auction.approval(rules, public.auction, seat, action)
        case Misdeal():
            return auction.misdeal_ruling(rules, public.auction, seat, own)
        case NameTrump(suit) if stage.phase is TRUMP:
            return exchange.naming_approval(rules, suit)
        case NameTrump(suit):
            return exchange.change_approval(rules, suit)
        case Call(card):
            return exchange.call_approval(rules, card)
        case Discard(cards):
            return exchange.discard_approval(rules, cards)
        case Play() if isinstance(stage, Leading):
            return leading.approval(stage.start, action, own)
        case Play(card) if stage.lead:
            return following.approval(stage.lead, card, own, public.trick)
    return sides.resignation_approval(public, seat)


def _may_interrupt(public: PublicState, seat: int, action: Action) -> bool:
    if public.to_act is None or seat == SPECTATOR:
        return False
    return isinstance(action, Resign) or _is_free_auction(public)


def _is_free_auction(public: PublicState) -> bool:
    return public.stage.phase is AUCTION and public.rules.bid_order is BidOrder.FREE
