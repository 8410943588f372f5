"""One object for each phase of a deal. Each lists its actions, and makes the next state."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from trickrules.core.i18n import say
from trickrules.core.ruling import Ruling, Verdict
from trickrules.napoleon import events
from trickrules.napoleon.actions import (
    MISDEAL,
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
    OVER,
    PLAY,
    Discarding,
    FaceDown,
    Phase,
    PublicState,
    Secrets,
    Setup,
    Showing,
    Stage,
)
from trickrules.napoleon.events import Event
from trickrules.napoleon.laws import auction, exchange, following, leading, powers, scoring, sides
from trickrules.napoleon.laws.auction import Auction
from trickrules.napoleon.laws.leading import Lead, TrickStart
from trickrules.napoleon.laws.rulings import rests_on_reading
from trickrules.napoleon.laws.scoring import Result
from trickrules.napoleon.laws.special_cards import OpenTrick, special_cards
from trickrules.napoleon.option_values import BidOrder, Stopping
from trickrules.napoleon.options import once_per_rules

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules

# The phase `over`: a stage for each cause, which knows the result. And resigning, which is one.


@frozen
class Void(Stage[Action]):
    """The deal ended early, with no winner."""

    phase = OVER
    cause: Result
    thrown_in: tuple[int, CardSet] | None = None

    def result(self, table: PublicState) -> Result:
        return self.cause


class PlayedOut(Stage[Action]):
    """The last trick has been played."""

    phase, is_played_out = OVER, True

    def result(self, table: PublicState) -> Result:
        return _settled(table)


@frozen
class Stopped(Stage[Action]):
    """The result could no longer change."""

    phase = OVER
    holder: int

    def result(self, table: PublicState) -> Result:
        result, option = _settled(table), "stop_when_decided"
        return evolve(
            result,
            options=(option, *result.options),
            is_reading=result.is_reading or rests_on_reading(table.rules, [option]),
            why=(say("napoleon.rule.stop.decided", trick=len(table.taken)), *result._why),
        )


@frozen
class Conceded(Stage[Action]):
    """A seat resigned, and its side lost."""

    phase = OVER
    seat: int
    holder: int | None
    lead: Lead | None

    def result(self, table: PublicState) -> Result:
        result = _settled(table, *sides.resignation_outcome(table, self.seat, self.holder))
        why = (say("napoleon.rule.resign.by", seat=self.seat), *result._why)
        return evolve(result, why=why, resigned=self.seat)


class Resigning(Stage[Resign]):
    """It takes a resignation, in place of whichever stage is under way."""

    def public(self, table: PublicState, seat: int, action: Resign, secrets: Secrets) -> Showing:
        if sides.resignation_is_void(table, seat):
            return Showing(action)
        uncounted = secrets.discards & table.rules._point_mask & ~table.setup.shown_discards
        return Showing(
            action, secrets.unturned, sides.called_holder(table, secrets.dealt), uncounted
        )

    def after(self, table: PublicState, seat: int, move: Showing, secrets: Secrets) -> PublicState:
        if sides.resignation_is_void(table, seat):
            why = say("napoleon.rule.resign.void", seat=seat)
            void = Void(scoring.void(table.rules, why, resigned=seat))
            return evolve(table, stage=void, to_act=None)
        setup, stage = table.setup.copy(), Conceded(seat, move.holder, table.stage.lead)
        setup.shown_discards |= move.cards
        return evolve(table.with_turned(move.turned), stage=stage, to_act=None, setup=setup)

    def kept(self, secrets: Secrets, after: PublicState, seat: int, action: Resign) -> Secrets:
        return evolve(secrets, face_down=())

    def events(
        self, before: PublicState, after: PublicState, seat: int, move: Showing, seen: Secrets
    ) -> Iterator[Event]:
        yield events.Resigned(seat, cards_in(move.cards))
        yield from turning(before, move)


PLAYED_OUT, RESIGNING = PlayedOut(), Resigning()


def turning(before: PublicState, move: Showing) -> Iterator[Event]:
    return map(events.Turned, before.face_down_seats(), move.turned)


def _settled(table: PublicState, conceded: bool | None = None, points: int | None = None) -> Result:
    napoleon, bid, holder = table.napoleon, table.auction.bid, sides.shown_holder(table)
    assert napoleon is not None
    assert bid
    settlement = scoring.settle(
        table.rules,
        bid.count,
        sides.reach(table, holder, table.known_discards)[0] if points is None else points,
        changed_trump=table.setup.changed_trump,
        discarded=table.known_discards,
        discards_are_his=sides.taker_of_discards(table) in (napoleon, holder),
        alone=holder == napoleon,
        conceded=conceded,
    )
    adjutant = None if holder == napoleon else holder
    return scoring.result_of(table.rules, settlement, napoleon, adjutant)


# The phase `play`: leading to a trick, and following.


class _Playing(Stage[Play]):
    __slots__ = ()
    phase, takes = PLAY, (Play,)

    def kept(self, secrets: Secrets, after: PublicState, seat: int, action: Play) -> Secrets:
        return secrets

    def events(
        self, before: PublicState, after: PublicState, seat: int, move: Play, seen: Secrets
    ) -> Iterator[Event]:
        yield events.Played(seat, move)
        if len(after.trick) == 1 and (lead := after.stage.lead) and lead.order and lead.wanted:
            yield events.Ordered(seat, lead.order, lead.wanted)


class Leading(TrickStart, _Playing):
    __slots__ = ()

    bare_plays = leading.bare_plays

    def playable_at(self, table: PublicState, hand: CardSet) -> CardSet:
        return leading.playable(self, hand)

    def choices(self, table: PublicState, own: CardSet) -> Sequence[Play]:
        return leading.choices(self, own)

    def refusal(self, table: PublicState, seat: int, own: CardSet, action: Play) -> Ruling | None:
        return leading.refusal(self, action, own)

    def approval(self, table: PublicState, seat: int, own: CardSet, action: Play) -> Ruling:
        return leading.approval(self, action, own)

    def after(self, table: PublicState, seat: int, move: Play, secrets: Secrets) -> PublicState:
        rules, auction, setup, card = table.rules, table.auction, table.setup, move.card
        kind = Following if self.special.is_plain else FollowingWithChecks
        stage, to_act = kind.of(self, seat, move), (seat + 1) % rules.players
        played = table.played | card._bit
        return PublicState(rules, stage, to_act, auction, setup, table.taken, played, (card,))


class Following(Lead, _Playing):
    __slots__ = ()

    bare_plays = following.by_suit

    @property
    def lead(self) -> Lead:
        return self

    def playable_at(self, table: PublicState, hand: CardSet) -> CardSet:
        return self.bare_plays(hand) or following.playable(self, hand, table.trick)

    def choices(self, table: PublicState, own: CardSet) -> Sequence[Play]:
        return tuple([PLAYS[card] for card in cards_in(self.playable_at(table, own))])

    def refusal(self, table: PublicState, seat: int, own: CardSet, action: Play) -> Ruling | None:
        return following.refusal(self, action, own, table.trick)

    def approval(self, table: PublicState, seat: int, own: CardSet, action: Play) -> Ruling:
        return following.approval(self, action.card, own, table.trick)

    def after(self, table: PublicState, seat: int, move: Play, secrets: Secrets) -> PublicState:
        rules, auction, setup = table.rules, table.auction, table.setup
        cards, played = table.trick + (move.card,), table.played | move.card._bit
        if (to_act := (seat + 1) % rules.players) != self.seat:
            return PublicState(rules, self, to_act, auction, setup, table.taken, played, cards)
        mask = played ^ self.played  # quicker than `self.trick`, which works it out
        trick = OpenTrick(
            self.special, cards, mask, self.seat, self.asked, self.number, self.napoleon
        )
        card, _ = powers.winning(trick)
        winner = (self.seat + cards.index(card)) % rules.players
        taken = table.taken + ((self, cards, winner),)
        if self.number == rules.cards_per_hand:
            return PublicState(rules, PLAYED_OUT, None, auction, setup, taken, played)
        napoleon = self.napoleon
        stage = Leading(self.special, self.number + 1, played, winner == napoleon, winner, napoleon)
        return PublicState(rules, stage, winner, auction, setup, taken, played)


class FollowingWithChecks(Following):
    """Following where each card may change what comes next: see `SpecialCards.is_plain`."""

    __slots__ = ()

    def bare_plays(self, hand: CardSet) -> CardSet:
        return NO_CARDS

    def public(self, table: PublicState, seat: int, action: Play, secrets: Secrets) -> _Follow:
        if len(table.trick) + 1 < table.rules.players:
            return FaceDown() if action.card._bit & following.face_down(self) else action
        move = Showing(action, secrets.unturned)
        if table.rules.stop_when_decided is Stopping.ANNOUNCED:
            after, holder = (
                self.after(table, seat, move, secrets),
                sides.called_holder(table, secrets.dealt),
            )
            if after.stage.phase is PLAY and sides.stops(after, holder):
                return evolve(move, holder=holder)
        return move if move.turned else action

    def after(self, table: PublicState, seat: int, move: _Follow, secrets: Secrets) -> PublicState:
        rules, holder = table.rules, None
        if isinstance(move, FaceDown):
            return evolve(table, to_act=(seat + 1) % rules.players, trick=(*table.trick, None))
        if isinstance(move, Showing):
            assert isinstance(move.action, Play)
            table, holder, move = table.with_turned(move.turned), move.holder, move.action
        lead = self.given((*table.trick, move.card))
        after = Following.after(lead, table, seat, move, secrets)
        if after.trick or after.stage.phase is not PLAY:
            return after
        if rules.stop_when_decided is Stopping.PUBLIC:
            holder = sides.public_holder(after)
        if holder is not None and sides.stops(after, holder):
            return evolve(after, stage=Stopped(holder), to_act=None)
        return after

    def kept(self, secrets: Secrets, after: PublicState, seat: int, action: Play) -> Secrets:
        if after.trick and after.trick[-1] is None:
            return evolve(secrets, face_down=(*secrets.face_down, (seat, action.card)))
        return evolve(secrets, face_down=()) if secrets.face_down and not after.trick else secrets

    def events(
        self, before: PublicState, after: PublicState, seat: int, move: _Follow, seen: Secrets
    ) -> Iterator[Event]:
        if isinstance(move, FaceDown):
            yield events.PlayedFaceDown(seat, move.card)
        elif isinstance(move, Showing):
            assert isinstance(move.action, Play)
            yield events.Played(seat, move.action)
            yield from turning(before, move)
        else:
            yield events.Played(seat, move)


_Follow = Play | FaceDown | Showing


# The phases in which Napoleon acts alone: `trump`, `call` and `exchange`.


class NamingTrump(Stage[NameTrump]):
    phase, takes = Phase.TRUMP, (NameTrump,)

    def choices(self, table: PublicState, own: CardSet) -> Sequence[NameTrump]:
        return exchange.trump_namings(table.rules)

    def refusal(
        self, table: PublicState, seat: int, own: CardSet, action: NameTrump
    ) -> Ruling | None:
        return exchange.naming_refusal(table.rules, action.suit)

    def approval(self, table: PublicState, seat: int, own: CardSet, action: NameTrump) -> Ruling:
        return exchange.naming_approval(table.rules, action.suit)

    def after(
        self, table: PublicState, seat: int, move: NameTrump, secrets: Secrets
    ) -> PublicState:
        setup = table.setup.copy()
        setup.trump = move.suit
        return next_preparation(table.rules, table.auction, seat, setup, secrets)

    def events(
        self, before: PublicState, after: PublicState, seat: int, move: NameTrump, seen: Secrets
    ) -> Iterator[Event]:
        yield events.TrumpNamed(seat, move.suit, is_change=False)


class Calling(Stage[Call]):
    phase, takes = Phase.CALL, (Call,)

    def choices(self, table: PublicState, own: CardSet) -> Sequence[Call]:
        return exchange.call_choices(table.rules, own)

    def refusal(self, table: PublicState, seat: int, own: CardSet, action: Call) -> Ruling | None:
        return exchange.call_refusal(table.rules, action.card, own)

    def approval(self, table: PublicState, seat: int, own: CardSet, action: Call) -> Ruling:
        return exchange.call_approval(table.rules, action.card)

    def after(self, table: PublicState, seat: int, move: Call, secrets: Secrets) -> PublicState:
        setup = table.setup.copy()
        setup.called = move.card
        return next_preparation(table.rules, table.auction, seat, setup, secrets)

    def events(
        self, before: PublicState, after: PublicState, seat: int, move: Call, seen: Secrets
    ) -> Iterator[Event]:
        yield events.Called(seat, move.card)


class Exchanging(Stage[NameTrump | Discard]):
    phase, takes = Phase.EXCHANGE, (NameTrump, Discard)

    def choices(self, table: PublicState, own: CardSet) -> Exchanges:
        rules, setup = table.rules, table.setup
        must, may = map(cards_in, exchange.discardable(rules, own))
        changes = exchange.trump_changes(rules, setup.trump, setup.changed_trump)
        return Exchanges(changes, must, may, rules.blind_size - len(must))

    def refusal(
        self, table: PublicState, seat: int, own: CardSet, action: NameTrump | Discard
    ) -> Ruling | None:
        if isinstance(action, Discard):
            return exchange.discard_refusal(table.rules, action.cards, own)
        setup = table.setup
        return exchange.change_refusal(table.rules, action.suit, setup.trump, setup.changed_trump)

    def approval(
        self, table: PublicState, seat: int, own: CardSet, action: NameTrump | Discard
    ) -> Ruling:
        if isinstance(action, Discard):
            return exchange.discard_approval(table.rules, action.cards)
        return exchange.change_approval(table.rules, action.suit)

    def public(
        self, table: PublicState, seat: int, action: NameTrump | Discard, secrets: Secrets
    ) -> _Exchange:
        if isinstance(action, Discard):
            return Discarding(exchange.shown_discards(table.rules, mask_of(action.cards)))
        return action

    def after(
        self, table: PublicState, seat: int, move: _Exchange, secrets: Secrets
    ) -> PublicState:
        setup = table.setup.copy()
        if isinstance(move, Discarding):
            setup.has_discarded, setup.shown_discards = True, move.shown
        else:
            setup.trump, setup.changed_trump = move.suit, True
        return next_preparation(table.rules, table.auction, seat, setup, secrets)

    def kept(
        self, secrets: Secrets, after: PublicState, seat: int, action: NameTrump | Discard
    ) -> Secrets:
        discarded = mask_of(action.cards) if isinstance(action, Discard) else NO_CARDS
        return Secrets.at(after, secrets.dealt, secrets.blind, discarded)

    def events(
        self, before: PublicState, after: PublicState, seat: int, move: _Exchange, seen: Secrets
    ) -> Iterator[Event]:
        if isinstance(move, Discarding):
            cards = events.padded(move.shown | seen.discards, after.rules.blind_size)
            yield events.Discarded(seat, cards)
        else:
            yield events.TrumpNamed(seat, move.suit, is_change=True)


_Exchange = NameTrump | Discarding
_NAMING_TRUMP, _CALLING, _EXCHANGING = NamingTrump(), Calling(), Exchanging()


def next_preparation(
    rules: Rules, bidding: Auction, seat: int, setup: Setup, secrets: Secrets
) -> PublicState:
    """On to whatever Napoleon (`seat`) has yet to do, or else to the first trick."""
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
    opening = Leading(special, 1, NO_CARDS, leader == seat, leader, seat)
    return PublicState(rules, opening, leader, bidding, setup)


# The phase `auction`.


_Word = Pass | Bid | Misdeal


class Bidding(Stage[_Word]):
    phase, takes = AUCTION, (Pass, Bid, Misdeal)

    def is_open_to(self, table: PublicState, seat: int, action: Action) -> bool:
        return table.rules.bid_order is BidOrder.FREE

    def choices(self, table: PublicState, own: CardSet) -> Sequence[_Word]:
        rules, bidding = table.rules, table.auction
        words = auction.choices(rules, bidding.bid)
        if rules.misdeal is not None and auction.may_throw_in(
            rules, bidding, table.actor(None), own
        ):
            return (*words, MISDEAL)
        return words

    def choices_out_of_turn(self, table: PublicState, seat: int, own: CardSet) -> Sequence[_Word]:
        rules, bidding = table.rules, table.auction
        if rules.bid_order is not BidOrder.FREE or not auction.may_bid(rules, bidding, seat):
            return ()
        words = self.choices(evolve(table, to_act=seat), own)
        return words if auction.may_pass(bidding, seat) else words[1:]

    def refusal(self, table: PublicState, seat: int, own: CardSet, action: _Word) -> Ruling | None:
        rules, bidding = table.rules, table.auction
        if isinstance(action, Misdeal):
            ruling = auction.misdeal_ruling(rules, bidding, seat, own)
            return None if ruling.verdict is Verdict.LEGAL else ruling
        if seat != table.to_act and (refusal := auction.seat_refusal(rules, bidding, seat, action)):
            return refusal
        return auction.refusal(rules, action, bidding.bid)

    def approval(self, table: PublicState, seat: int, own: CardSet, action: _Word) -> Ruling:
        if isinstance(action, Misdeal):
            return auction.misdeal_ruling(table.rules, table.auction, seat, own)
        return auction.approval(table.rules, table.auction, seat, action)

    def public(
        self, table: PublicState, seat: int, action: _Word, secrets: Secrets
    ) -> _Word | Showing:
        return Showing(action, cards=secrets.dealt[seat]) if type(action) is Misdeal else action

    def after(
        self, table: PublicState, seat: int, move: Pass | Bid | Showing, secrets: Secrets
    ) -> PublicState:
        rules = table.rules
        if isinstance(move, Showing):
            cause = scoring.void(rules, say("napoleon.rule.misdeal.void", seat=seat), "misdeal")
            return evolve(table, stage=Void(cause, (seat, move.cards)), to_act=None)
        bidding = auction.after(rules, table.auction, seat, move)
        setup = Setup(shown_blind=secrets.blind) if bidding.blind_is_open else table.setup
        if bidding.turn is not None:
            return PublicState(rules, self, bidding.turn, bidding, setup)
        if bidding.bid is None or bidding.bidder is None:
            return PublicState(rules, Void(scoring.passed_out(rules)), None, bidding, setup)
        setup = Setup(trump=bidding.bid.suit, shown_blind=setup.shown_blind)
        return next_preparation(rules, bidding, bidding.bidder, setup, secrets)

    def events(
        self,
        before: PublicState,
        after: PublicState,
        seat: int,
        move: Pass | Bid | Showing,
        seen: Secrets,
    ) -> Iterator[Event]:
        bidding = after.auction
        if isinstance(move, Showing):
            yield events.Misdealt(seat, cards_in(move.cards))
        else:
            yield events.BidMade(seat, move) if isinstance(move, Bid) else events.Passed(seat)
        if bidding.blind_is_open and not before.auction.blind_is_open:
            yield events.BlindOpened(cards_in(seen.blind))
        if after.napoleon is not None and bidding.bid:
            yield events.AuctionWon(after.napoleon, bidding.bid, bidding.is_forced)


def initial_state(rules: Rules, first: int, blind: CardSet) -> PublicState:
    """The table as it is dealt."""
    table = _initial_state(rules, first)
    return evolve(table, setup=Setup(shown_blind=blind)) if rules.blind_open else table


@once_per_rules
def _initial_state(rules: Rules, first: int) -> PublicState:
    return PublicState(rules, Bidding(), first, auction.Auction(first, first), Setup())
