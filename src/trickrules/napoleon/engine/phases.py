"""One object for each phase of a deal. Each lists its actions, and makes the next state."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import define, evolve

from trickrules.core.i18n import say
from trickrules.napoleon.actions import (
    MISDEAL,
    PASS,
    PLAYS,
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
from trickrules.napoleon.cards import NO_CARDS, CardSet, cards_in, mask_of
from trickrules.napoleon.engine.choices import Exchanges
from trickrules.napoleon.engine.public_state import (
    AUCTION,
    CALL,
    EXCHANGE,
    OVER,
    PLAY,
    TRUMP,
    Discarding,
    FaceDown,
    Move,
    PublicState,
    Secrets,
    Setup,
    Showing,
    Stage,
)
from trickrules.napoleon.laws import auction, exchange, following, leading, powers, scoring, sides
from trickrules.napoleon.laws.leading import Lead, TrickStart
from trickrules.napoleon.laws.rulings import rests_on_reading
from trickrules.napoleon.laws.scoring import Result
from trickrules.napoleon.laws.special_cards import OpenTrick, special_cards
from trickrules.napoleon.option_values import Stopping
from trickrules.napoleon.options import once_per_rules

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules


def initial_state(rules: Rules, first: int, blind: CardSet) -> PublicState:
    public = _initial_state(rules, first)
    return evolve(public, setup=Setup(shown_blind=blind)) if rules.blind_open else public


@once_per_rules
def _initial_state(rules: Rules, first: int) -> PublicState:
    return PublicState(rules, Bidding(), first, auction.Auction(first, first), Setup())


def stage_for(public: PublicState, move: Move | Action) -> Stage:
    """Return the stage that handles a move. A resignation interrupts whichever is under way."""
    action = move.action if isinstance(move, Showing) else move
    return _RESIGNING if isinstance(action, Resign) else public.stage


class Bidding(Stage):
    phase, takes = AUCTION, (Pass, Bid, Misdeal)

    def choices(self, public: PublicState, seat: int, own: CardSet) -> Sequence[Action]:
        rules, bidding = public.rules, public.auction
        words: tuple[Action, ...] = auction.choices(rules, bidding.bid)
        if rules.misdeal is not None and auction.may_throw_in(rules, bidding, seat, own):
            words += (MISDEAL,)
        if seat == public.to_act and not rules.first_must_bid:
            return words
        if not auction.may_bid(rules, bidding, seat):
            return ()
        return words if auction.may_pass(rules, bidding, seat) else words[1:]

    def public_move(
        self, public: PublicState, seat: int, action: Pass | Bid | Misdeal, secrets: Secrets
    ) -> Move:
        rules = public.rules
        if isinstance(action, Misdeal):
            return Showing(action, cards=secrets.dealt[seat])
        if rules.all_pass == "mighty" and isinstance(action, Pass):
            ace = auction.shown_ace(rules, auction.after(rules, public.auction, seat, action))
            for holder, hand in enumerate(secrets.dealt):
                if hand & ace:
                    return Showing(action, holder=holder)
        return action

    def after(
        self, public: PublicState, seat: int, move: Pass | Bid | Showing, secrets: Secrets
    ) -> PublicState:
        rules = public.rules
        if not isinstance(move, Showing):
            bidding = auction.after(rules, public.auction, seat, move)
        elif move.action == MISDEAL:
            cause = scoring.void(rules, say("napoleon.rule.misdeal.void", seat=seat), "misdeal")
            return evolve(public, stage=Void(cause, (seat, move.cards)), to_act=None)
        else:  # the last pass has shown who was dealt A♠
            bidding = auction.after(rules, public.auction, seat, PASS)
            if auction.shown_ace(rules, bidding) and move.holder is not None:
                bidding = auction.forced_on(rules, bidding, move.holder)
        setup = Setup(shown_blind=secrets.blind) if bidding.blind_is_open else public.setup
        if bidding.turn is not None:
            return PublicState(rules, self, bidding.turn, bidding, setup)
        if bidding.bid is None or bidding.bidder is None:
            return PublicState(rules, Void(scoring.passed_out(rules)), None, bidding, setup)
        setup = Setup(trump=bidding.bid.suit, shown_blind=setup.shown_blind)
        return _next_preparation(rules, bidding, bidding.bidder, setup, secrets)


class _Preparing(Stage):
    """The phases in which Napoleon acts alone, before the first lead."""

    def after(
        self, public: PublicState, seat: int, move: NameTrump | Call | Discarding, secrets: Secrets
    ) -> PublicState:
        setup = public.setup.copy()
        if isinstance(move, Call):
            setup.called = move.card
        elif isinstance(move, Discarding):
            setup.has_discarded, setup.shown_discards = True, move.shown
        else:
            setup.trump, setup.changed_trump = move.suit, setup.trump is not None
        return _next_preparation(public.rules, public.auction, seat, setup, secrets)


class NamingTrump(_Preparing):
    phase, takes = TRUMP, (NameTrump,)

    def choices(self, public: PublicState, seat: int, own: CardSet) -> Sequence[Action]:
        return exchange.trump_namings(public.rules)


class Calling(_Preparing):
    phase, takes = CALL, (Call,)

    def choices(self, public: PublicState, seat: int, own: CardSet) -> Sequence[Action]:
        return exchange.call_choices(public.rules, own)


class Exchanging(_Preparing):
    phase, takes = EXCHANGE, (NameTrump, Discard)

    def choices(self, public: PublicState, seat: int, own: CardSet) -> Exchanges:
        rules, setup = public.rules, public.setup
        must, may = map(cards_in, exchange.discardable(rules, own))
        changes = exchange.trump_changes(rules, setup.trump, setup.changed_trump)
        return Exchanges(changes, must, may, rules.blind_size - len(must))

    def public_move(
        self, public: PublicState, seat: int, action: NameTrump | Discard, secrets: Secrets
    ) -> Move:
        if isinstance(action, Discard):
            return Discarding(exchange.shown_discards(public.rules, mask_of(action.cards)))
        return action


def _next_preparation(
    rules: Rules, bidding: auction.Auction, seat: int, setup: Setup, secrets: Secrets
) -> PublicState:
    """Go on to whatever Napoleon (`seat`) has yet to do, or else to the first trick."""
    if setup.trump is None:
        return PublicState(rules, _NAMING_TRUMP, seat, bidding, setup)
    may_exchange = setup.called or not exchange.calls_first(rules)
    if may_exchange and rules.blind_size and not setup.has_discarded:
        setup.blind_taken = True
        setup.shown_blind = secrets.blind if rules.blind_shown else setup.shown_blind
        return PublicState(rules, _EXCHANGING, seat, bidding, setup)
    if setup.called is None:
        return PublicState(rules, _CALLING, seat, bidding, setup)
    leader, special = leading.opener(rules, seat), special_cards(rules, setup.trump, setup.called)
    start = TrickStart(special, 1, NO_CARDS, leader == seat, leader, seat)
    return PublicState(rules, Leading(start), leader, bidding, setup)


@define(weakref_slot=False)
class Leading(Stage):
    phase, takes = PLAY, (Play,)
    start: TrickStart

    def choices(self, public: PublicState, seat: int, own: CardSet) -> Sequence[Action]:
        return leading.choices(self.start, own)

    def shortcut_cards(self, hand: CardSet) -> CardSet:
        return leading.plain_leads(self.start, hand)

    def after(self, public: PublicState, seat: int, move: Play, secrets: Secrets) -> PublicState:
        rules, start, card = public.rules, self.start, move.card
        kind = Following if start.special.is_plain else FollowingWithChecks
        stage, to_act = kind(Lead.of(start, seat, move)), (seat + 1) % rules.players
        played = public.played | card.bit
        return PublicState(
            rules, stage, to_act, public.auction, public.setup, public.taken, played, (card,)
        )


@define(weakref_slot=False)
class Following(Stage):
    phase, takes = PLAY, (Play,)
    lead: Lead

    def choices(self, public: PublicState, seat: int, own: CardSet) -> Sequence[Action]:
        cards = self.shortcut_cards(own) or following.playable(self.lead, own, public.trick)
        return tuple([PLAYS[card] for card in cards_in(cards)])

    def shortcut_cards(self, hand: CardSet) -> CardSet:
        return following.by_suit(self.lead, hand)

    def after(self, public: PublicState, seat: int, move: Play, secrets: Secrets) -> PublicState:
        rules, bidding, setup = public.rules, public.auction, public.setup
        lead, card = self.lead, move.card
        cards, played = public.trick + (card,), public.played | card.bit
        if (to_act := (seat + 1) % rules.players) != lead.seat:
            return PublicState(rules, self, to_act, bidding, setup, public.taken, played, cards)
        special, number, napoleon = lead.special, lead.number, lead.napoleon
        mask = played ^ lead.played  # quicker than `lead.trick`, which works it out
        trick = OpenTrick(special, cards, mask, lead.seat, lead.asked, number, napoleon)
        winner = (lead.seat + cards.index(powers.winning(trick)[0])) % rules.players
        taken = public.taken + ((lead, cards, winner),)
        if number == rules.cards_per_hand:
            return PublicState(rules, _PLAYED_OUT, None, bidding, setup, taken, played)
        start = TrickStart(special, number + 1, played, winner == napoleon, winner, napoleon)
        return PublicState(rules, Leading(start), winner, bidding, setup, taken, played)


class FollowingWithChecks(Following):
    """Following under rules by which each card may change what comes next, so with no shortcut.

    Such rules have bans, face-down cards, a suit set by a later card, or an early stop.
    """

    __slots__ = ()

    def shortcut_cards(self, hand: CardSet) -> CardSet:
        return NO_CARDS

    def public_move(self, public: PublicState, seat: int, action: Play, secrets: Secrets) -> Move:
        if len(public.trick) + 1 < public.rules.players:
            return FaceDown() if action.card.bit & following.face_down(self.lead) else action
        move = Showing(action, secrets.unturned)
        if public.rules.stop_when_decided is not Stopping.NEVER:
            after = self.after(public, seat, move, secrets)
            if public.rules.stop_when_decided is Stopping.ANNOUNCED and after.stage.phase is PLAY:
                holder = sides.called_holder(public, secrets.dealt)
                move = evolve(move, holder=holder) if sides.stops(after, holder) else move
            if move.holder is not None or isinstance(after.stage, Stopped):
                move = evolve(move, cards=sides.turned_at_stop(after, secrets.discards))
        return move if move.turned or move.cards or move.holder is not None else action

    def after(
        self, public: PublicState, seat: int, move: Play | FaceDown | Showing, secrets: Secrets
    ) -> PublicState:
        rules, holder, discards = public.rules, None, NO_CARDS
        if isinstance(move, FaceDown):
            return evolve(public, to_act=(seat + 1) % rules.players, trick=(*public.trick, None))
        if isinstance(move, Showing):
            assert isinstance(move.action, Play)
            public, holder, discards = public.with_turned(move.turned), move.holder, move.cards
            move = move.action
        stage = FollowingWithChecks(self.lead.given((*public.trick, move.card)))
        after = Following.after(stage, public, seat, move, secrets)
        if after.trick or after.stage.phase is not PLAY:
            return after
        if rules.stop_when_decided is Stopping.PUBLIC:
            holder = sides.public_holder(after)
        if holder is not None and sides.stops(after, holder):
            setup = evolve(after.setup, shown_discards=after.setup.shown_discards | discards)
            return evolve(after, stage=Stopped(holder), to_act=None, setup=setup)
        return after


class Resigning(Stage):
    def public_move(self, public: PublicState, seat: int, action: Resign, secrets: Secrets) -> Move:
        if sides.resignation_is_void(public, seat):
            return Showing(action)
        hidden = secrets.discards & ~public.setup.shown_discards
        holder = sides.called_holder(public, secrets.dealt)
        return Showing(action, secrets.unturned, holder, hidden & public.rules.compiled.point_mask)

    def after(self, public: PublicState, seat: int, move: Showing, secrets: Secrets) -> PublicState:
        if sides.resignation_is_void(public, seat):
            why = say("napoleon.rule.resign.void", seat=seat)
            void = Void(scoring.void(public.rules, why, resigned=seat))
            return evolve(public, stage=void, to_act=None)
        setup, stage = public.setup.copy(), Conceded(seat, move.holder, public.stage.lead)
        setup.shown_discards |= move.cards
        return evolve(public.with_turned(move.turned), stage=stage, to_act=None, setup=setup)


@define
class Void(Stage):
    """The deal ended early, with no winner."""

    phase = OVER
    cause: Result
    thrown_in: tuple[int, CardSet] | None = None

    def result(self, public: PublicState) -> Result:
        return self.cause


class PlayedOut(Stage):
    """The last trick has been played."""

    phase, is_played_out = OVER, True

    def result(self, public: PublicState) -> Result:
        return _settled(public)


@define
class Stopped(Stage):
    """Play stopped because the result could no longer change."""

    phase = OVER
    holder: int

    def result(self, public: PublicState) -> Result:
        result, option = _settled(public), "stop_when_decided"
        return evolve(
            result,
            options=(option, *result.options),
            is_reading=result.is_reading or rests_on_reading(public.rules, [option]),
            why=(say("napoleon.rule.stop.decided", trick=len(public.taken)), *result.why),
        )


@define
class Conceded(Stage):
    """A seat resigned, and its side lost."""

    phase = OVER
    seat: int
    holder: int | None
    lead: Lead | None

    def result(self, public: PublicState) -> Result:
        result = _settled(public, *sides.resignation_outcome(public, self.seat, self.holder))
        why = (say("napoleon.rule.resign.by", seat=self.seat), *result.why)
        return evolve(result, why=why, resigned=self.seat)


def _settled(
    public: PublicState, conceded: bool | None = None, points: int | None = None
) -> Result:
    napoleon, bid, holder = public.napoleon, public.auction.bid, sides.shown_holder(public)
    assert napoleon is not None
    assert bid
    settlement = scoring.settle(
        public.rules,
        bid.count,
        sides.reach(public, holder, public.known_discards)[0] if points is None else points,
        changed_trump=public.setup.changed_trump,
        discarded=public.known_discards,
        discards_count=sides.taker_of_discards(public) in (napoleon, holder),
        alone=holder == napoleon,
        trump=public.setup.trump,
        conceded=conceded,
    )
    adjutant = None if holder == napoleon else holder
    return scoring.result_of(public.rules, settlement, napoleon, adjutant)


_NAMING_TRUMP, _CALLING, _EXCHANGING = NamingTrump(), Calling(), Exchanging()
_RESIGNING, _PLAYED_OUT = Resigning(), PlayedOut()
