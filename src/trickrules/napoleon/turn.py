"""Hands each action to the rule of its phase. `judge`, `apply` and `legal_actions` all come here.

`hand` is the mask of the seat to act. In the `call` phase it includes Napoleon's discards.
"""

from __future__ import annotations

from collections.abc import Sequence

from trickrules.core.errors import IllegalActionError
from trickrules.core.game import turn_fault
from trickrules.core.ruling import Ruling, Verdict
from trickrules.napoleon import auction, exchange, following, leading
from trickrules.napoleon.actions import PLAYS, Action, Bid, Call, Discard, NameTrump, Pass, Play
from trickrules.napoleon.cards import cards_in
from trickrules.napoleon.ruling import illegal, legal
from trickrules.napoleon.table import AUCTION, CALL, EXCHANGE, TRUMP, Discarding, Move, Table


def playable(table: Table, hand: int) -> int:
    if table.lead and table.terms:
        return following.playable(table.terms, table.lead, hand)
    return leading.leadable(table.opening, hand) if table.opening else 0


def bare_plays(table: Table, hand: int) -> int:
    """The playable cards, where playing one of them with nothing added is all that can be done.

    That is so on most steps, and then an action can be picked and checked by this mask alone.
    """
    if table.lead and table.terms:
        return following.playable(table.terms, table.lead, hand)
    opening = table.opening
    if opening is None or hand & opening.terms.with_choices or leading.may_demand(opening):
        return 0
    return leading.leadable(opening, hand)


def choices(table: Table, hand: int) -> Sequence[Action]:
    rules, phase, setup = table.rules, table.phase, table.setup
    if table.opening:
        return tuple(leading.leads(table.opening, hand))
    if table.lead:
        return tuple([PLAYS[card] for card in cards_in(playable(table, hand))])
    if phase is AUCTION:
        return auction.choices(rules, table.auction.bid)
    if phase is TRUMP:
        return exchange.namings(rules)
    if phase is CALL:
        return exchange.calls(rules, hand)
    if phase is EXCHANGE:
        return exchange.Exchanges.of(rules, hand, setup.trump, setup.changed_trump)
    return ()


def judge(table: Table, hand: int, action: Action, seat: int | None) -> Ruling:
    return (
        out_of_turn(table, seat) or refusal(table, hand, action) or _approval(table, hand, action)
    )


def out_of_turn(table: Table, seat: int | None) -> Ruling | None:
    fault = turn_fault("napoleon", table.to_act, seat)
    return fault and Ruling(verdict=Verdict.ILLEGAL, rule="napoleon.turn", why=(fault,))


def refusal(table: Table, hand: int, action: Action) -> Ruling | None:
    rules, phase, setup = table.rules, table.phase, table.setup
    if phase is AUCTION and isinstance(action, Pass):
        return None
    if phase is AUCTION and isinstance(action, Bid):
        return auction.refusal(rules, action, table.auction.bid)
    if table.opening and isinstance(action, Play):
        return leading.refusal(table.opening, action, hand)
    if table.lead and table.terms and isinstance(action, Play):
        return following.refusal(table.terms, table.lead, action, hand)
    if phase is TRUMP and isinstance(action, NameTrump):
        return exchange.naming_refusal(rules, action.suit)
    if phase is CALL and isinstance(action, Call):
        return exchange.call_refusal(rules, action.card, hand)
    if phase is EXCHANGE and isinstance(action, NameTrump):
        return exchange.change_refusal(rules, action.suit, setup.trump, setup.changed_trump)
    if phase is EXCHANGE and isinstance(action, Discard):
        return exchange.discard_refusal(rules, action.cards, hand)
    return illegal(rules, f"phase.{phase}")


def _approval(table: Table, hand: int, action: Action) -> Ruling:
    rules = table.rules
    match action:
        case Pass() | Bid():
            return auction.approval(rules, action, table.auction.bid)
        case NameTrump(suit) if table.phase is TRUMP:
            return legal(rules, "name_trump.named", suit=suit.value)
        case NameTrump(suit):
            cost = rules.trump_change_cost or 0
            return legal(
                rules, "change_trump.changed", "trump_change_cost", suit=suit.value, cost=cost
            )
        case Call(card):
            # The same words wherever the card is: Napoleon must not learn it from them.
            return legal(rules, "call.called", card=str(card))
        case Discard(cards):
            return exchange.discard_approval(rules, cards)
        case Play(card) if table.lead and table.terms:
            return following.approval(table.terms, table.lead, card, hand, len(table.taken) + 1)
        case Play():
            assert table.opening
            return leading.approval(table.opening, action, hand)


def checked_actor(table: Table, move: Move) -> int:
    """Who makes a move of the public log, which must be one that some hand could make."""
    if isinstance(move, Discarding):
        fault = None if table.phase is EXCHANGE else illegal(table.rules, f"phase.{table.phase}")
    else:
        hand = move.card._bit & ~table.played if isinstance(move, Play) else 0
        fault = refusal(table, hand, move)
    if fault := out_of_turn(table, None) or fault:
        raise IllegalActionError(fault)
    assert table.to_act is not None
    return table.to_act
