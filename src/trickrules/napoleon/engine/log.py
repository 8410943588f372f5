"""Turning the public log into events, and events back into the log."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve

from trickrules.core.checks import optional_seat
from trickrules.core.errors import IllegalActionError, RulesError
from trickrules.core.history import OutOfTurn
from trickrules.core.i18n import say
from trickrules.napoleon import actions, events
from trickrules.napoleon.actions import MISDEAL, PASS, RESIGN, Action, Play
from trickrules.napoleon.cards import NO_CARDS, cards_in, mask_of
from trickrules.napoleon.engine import judging, phases
from trickrules.napoleon.engine.public_state import (
    EXCHANGE,
    Discarding,
    FaceDown,
    Move,
    PublicState,
    Secrets,
    Showing,
)
from trickrules.napoleon.events import Event
from trickrules.napoleon.laws import exchange, following, sides
from trickrules.napoleon.laws.scoring import Result
from trickrules.napoleon.option_values import Stopping
from trickrules.napoleon.options import Options

Moves = Sequence[tuple[int, Any]]
"""Who made each move."""


def events_by_move(public: PublicState, moves: Moves, seen: Secrets) -> Iterator[list[Event]]:
    """Yield the events of the deal and of each move, for someone who has seen just these cards."""
    size, blind = public.rules.cards_per_hand, cards_in(public.setup.shown_blind)
    dealt = [events.Dealt(seat, events.padded(hand, size)) for seat, hand in enumerate(seen.dealt)]
    yield [*dealt, *([events.BlindOpened(blind, is_at_deal=True)] if blind else [])]
    for seat, move in moves:
        before, stage = public, phases.stage_for(public, move)
        public = stage.after(before, seat, move, seen)
        yield [*_events_of(before, public, seat, move, seen), *_consequences(before, public, seen)]


def uncovered(end: PublicState, moves: Moves, seen: Secrets) -> Moves:
    """Fill in the face-down cards of the moves, for each seat whose hand is known."""
    if not end.rules.off_suit_face_down:
        return moves
    turned = [card for _, move in moves if isinstance(move, Showing) for card in move.turned]
    cards = iter([*turned, *map(dict(seen.face_down).get, end.face_down_seats())])
    history = []
    for seat, move in moves:
        card = next(cards) if isinstance(move, FaceDown) else None
        history.append((seat, FaceDown(card) if card and seen.dealt[seat] else move))
    return history


def moves_of(rules: Options, history: Iterable[Event]) -> list[OutOfTurn]:
    """Rebuild the public log from events. Each move comes with its seat."""
    moves: list[OutOfTurn] = []
    for event in history:
        seat, last = moves[-1] if moves else (0, None)
        showing = Showing(last) if isinstance(last, Play) else last
        if (move := _move_of(rules, event)) is not None:
            moves.append(OutOfTurn(event.seat, move))  # type: ignore[union-attr]
        elif isinstance(event, events.AuctionWon) and event.is_forced and last == PASS:
            if rules.all_pass == "mighty":
                moves[-1] = OutOfTurn(seat, Showing(PASS, holder=event.seat))
        elif not isinstance(showing, Showing):
            continue
        elif isinstance(event, events.Turned):
            moves[-1] = OutOfTurn(seat, evolve(showing, turned=(*showing.turned, event.card)))
        elif isinstance(event, events.Ended):
            result = event.result
            if showing.action == RESIGN or _was_announced(rules, result):
                holder = result.napoleon if result.adjutant is None else result.adjutant
                last = showing = evolve(showing, holder=holder)
            last = evolve(showing, cards=mask_of(event.discards)) if event.discards else last
            moves[-1] = OutOfTurn(seat, last)
    return moves


def _was_announced(rules: Options, result: Result) -> bool:
    """Say whether the called card's holder spoke up to stop a decided deal."""
    is_stopped = any(reason.key == "napoleon.rule.stop.decided" for reason in result.why)
    return is_stopped and rules.stop_when_decided is Stopping.ANNOUNCED


def _events_of(
    before: PublicState, after: PublicState, seat: int, move: Move, seen: Secrets
) -> Iterator[Event]:
    """Yield the events that say what a move was. `_move_of` goes the other way."""
    match move:
        case Play():
            yield events.Played(seat, move)
            if len(after.trick) == 1 and (lead := after.stage.lead) and lead.order and lead.wanted:
                yield events.Ordered(seat, lead.order, lead.wanted)
        case actions.Pass() | Showing(actions.Pass()):
            yield events.Passed(seat)
        case actions.Bid():
            yield events.BidMade(seat, move)
        case actions.NameTrump(suit):
            yield events.TrumpNamed(seat, suit, is_change=after.setup.changed_trump)
        case actions.Call(card):
            yield events.Called(seat, card)
        case Discarding(shown):
            known = events.padded(shown | seen.discards, after.rules.blind_size)
            yield events.Discarded(seat, known)
        case FaceDown(hidden):
            yield events.PlayedFaceDown(seat, hidden)
        case Showing(action, turned, _, cards):
            if isinstance(action, Play):
                yield events.Played(seat, action)
            else:
                kind = events.Resigned if action == RESIGN else events.Misdealt
                yield kind(seat, cards_in(cards))
            yield from map(events.Turned, before.face_down_seats(), turned)


def _move_of(rules: Options, event: Event) -> Move | None:
    move: Move | None = None
    match event:
        case events.Passed():
            move = PASS
        case events.BidMade(_, move) | events.Played(_, move):
            pass
        case events.TrumpNamed(_, suit):
            move = actions.NameTrump(suit)
        case events.Called(_, card):
            move = actions.Call(card)
        case events.Discarded(_, cards):
            move = Discarding(exchange.shown_discards(rules, mask_of(filter(None, cards))))
        case events.PlayedFaceDown():
            move = FaceDown()
        case events.Misdealt(_, hand):
            move = Showing(MISDEAL, cards=mask_of(hand))
        case events.Resigned(_, points):
            move = Showing(RESIGN, cards=mask_of(points))
    return move


def action_of(move: Move, secrets: Secrets) -> Action:
    """Turn a move from `uncovered` into its action, with what it kept from the other seats."""
    if isinstance(move, Discarding):
        return actions.Discard(cards_in(secrets.discards))
    if isinstance(move, FaceDown):
        assert move.card
        return actions.PLAYS[move.card]
    return move.action if isinstance(move, Showing) else move


def checked_actor(public: PublicState, move: Move | Action, seat: int | None) -> int:
    """Check that some hand could make this move or action, and return who makes it."""
    action = move.action if isinstance(move, Showing) else move
    seat = optional_seat(seat, public.rules.players)
    if isinstance(action, FaceDown):
        lead, is_last = public.stage.lead, len(public.trick) + 1 == public.rules.players
        if is_last or not (lead and following.face_down(lead) and seat in (None, public.to_act)):
            raise no_deal()
    elif isinstance(action, Discarding | actions.Discard):
        is_due = public.stage.phase is EXCHANGE and seat in (None, public.to_act)
        fault = None if is_due else judging.refusal(public, NO_CARDS, actions.Discard("2C"), seat)
        if fault is not None:
            raise IllegalActionError(fault)
    else:
        hand = action.card.bit & ~public.played if isinstance(action, Play) else NO_CARDS
        if (fault := judging.refusal(public, hand, action, seat)) is not None:
            raise IllegalActionError(fault)
    return public.actor(seat)


def check_shown(public: PublicState, seat: int, move: Move) -> None:
    """Check that a move from untrusted data shows what the rules make it show."""
    if not isinstance(move, Play | Showing):
        return
    showing, rules = Showing(move) if isinstance(move, Play) else move, public.rules
    action, holder = showing.action, showing.holder
    is_last = len(public.trick) + 1 == rules.players
    concedes = action == RESIGN and not sides.resignation_is_void(public, seat)
    face_down = public.trick.count(None) if concedes or is_last else 0
    gone = public.played | (action.card.bit if type(action) is Play else NO_CARDS)
    unseen = rules.compiled.pack_mask & ~gone
    if (
        not len(showing.turned) == (mask_of(showing.turned) & unseen).bit_count() == face_down
        or holder not in (range(rules.players) if concedes else (None, *range(rules.players)))
        or (showing is move and isinstance(action, Play) and not is_last)
    ):
        raise no_deal()


def no_deal() -> RulesError:
    return RulesError(say("napoleon.error.no_deal"))


def _consequences(before: PublicState, public: PublicState, seen: Secrets) -> Iterator[Event]:
    """Yield the events that follow from a move."""
    napoleon, holder, bidding = public.napoleon, sides.shown_holder(public), public.auction
    if bidding.blind_is_open and not before.auction.blind_is_open:
        yield events.BlindOpened(cards_in(seen.blind))
    if napoleon is not None and before.napoleon is None and bidding.bid:
        yield events.AuctionWon(napoleon, bidding.bid, bidding.is_forced)
    if before.contract and public.contract and public.contract != before.contract:
        yield events.ContractRaised(public.contract)
    if napoleon is not None and public.setup.blind_taken and not before.setup.blind_taken:
        yield events.BlindTaken(napoleon, events.padded(seen.blind, public.rules.blind_size))
    if holder is not None and sides.shown_holder(before) is None:
        yield events.SidesRevealed(None if holder == napoleon else holder)
    for lead, cards, _ in public.taken[len(before.taken) :]:
        yield events.TrickWon(public.resolved(lead, cards))
    if result := public.stage.result(public):
        is_stopped = isinstance(public.stage, phases.Stopped)
        turned = public.setup.shown_discards & ~before.setup.shown_discards
        yield events.Ended(result, cards_in(turned) if is_stopped else ())
