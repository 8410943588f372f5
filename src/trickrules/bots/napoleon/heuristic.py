"""The fast Napoleon bot, which bids and plays by rules of thumb."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import cast

from trickrules.analysis.napoleon.strength import (
    discard_costs,
    expected_points,
    implied_by_call,
    killers,
    lowest_bids,
    pecking_order,
    threats_on,
    usual_threats,
)
from trickrules.napoleon import Action, Call, Card, Discard, NameTrump, Order, Play, Suit, View
from trickrules.napoleon.actions import MISDEAL, PASS
from trickrules.napoleon.cards import ANY_CARD, PRINTED, SUITS, CardSet, cards_in
from trickrules.napoleon.engine.phases import Leading
from trickrules.napoleon.engine.public_state import AUCTION, CALL, PLAY, TRUMP
from trickrules.napoleon.laws import exchange, following, powers, scoring, sides
from trickrules.napoleon.laws.leading import Lead
from trickrules.napoleon.laws.special_cards import special_cards
from trickrules.napoleon.options import Options
from trickrules.napoleon.sampling import denied_in_play

Valuation = Callable[[Options, Sequence[Card], Suit], float]
"""Estimates the point cards that Napoleon's side takes, from Napoleon's hand and the trump."""

_OPENING_NERVE = 0.03  # somebody has to open, or the cards are dealt again


def bid(view: View) -> Action:
    """Make the lowest bid in the suit with the most to spare, while the hand is worth it."""
    rules, hand = view.rules, view.hand
    best: Action = MISDEAL if may_throw_in(view) else PASS
    most = 0.0 if view.bid else -_OPENING_NERVE * rules.total_points
    if rules.first_must_bid and best is PASS and PASS not in view.legal_actions():
        most = -math.inf
    for offer in lowest_bids(rules, view.bid):
        suits = [offer.suit] if offer.suit else SUITS
        points = max([expected_points(rules, hand, trump) for trump in suits])
        spare = min(points, rules.total_points) - offer.count
        if spare > most:
            best, most = offer, spare
    return best


def may_throw_in(view: View) -> bool:
    return view.rules.misdeal is not None and MISDEAL in view.legal_actions()


def name_trump(view: View, points: Valuation) -> NameTrump:
    rules, hand = view.rules, view.hand
    return max(exchange.trump_namings(rules), key=lambda it: points(rules, hand, it.suit))


def call(view: View) -> Call:
    assert view.trump
    own = view.hand_mask | view.discard_mask | view.public_state.setup.shown_blind
    return Call(next(card for card in pecking_order(view.rules, view.trump) if not card.bit & own))


def change_or_discard(view: View, points: Valuation) -> NameTrump | Discard:
    """Change trumps if the blind makes that worth its cost. Otherwise discard."""
    rules, hand, trump = view.rules, view.hand, view.trump
    assert trump
    changes = exchange.trump_changes(rules, trump, view.public_state.setup.changed_trump)
    if changes:
        change = max(changes, key=lambda it: points(rules, hand, it.suit))
        gain = points(rules, hand, change.suit) - points(rules, hand, trump)
        if gain > (rules.trump_change_cost or 0):
            return change
    return discard(view)


def discard(view: View) -> Discard:
    rules, hand, trump = view.rules, view.hand_mask, view.trump
    assert trump
    gone, may = exchange.discardable(rules, hand)
    while gone.bit_count() < rules.blind_size:
        costs = discard_costs(rules, trump, hand & ~gone)
        gone |= min(cards_in(may & ~gone), key=costs.__getitem__).bit
    return Discard(cards_in(gone))


# Tuned by playing the bot against itself. The first four are in tricks.
_TOP_CARD = 1.55  # keeping a card that nothing beats
_SUIT_MASTER = 0.4  # keeping the best card of its suit
_TRUMP = 0.3  # keeping any trump
_KILLER = 0.25  # keeping a card that may yet catch a top card of Napoleon's side
_DECAY = 0.7  # what each unseen threat leaves of a top card's worth
_LATER_POINTS = 1.25  # how freely those still to play add points
_LEAD = 0.15  # having the next lead
_DRAWING_TRUMPS = 2.25  # a trump lead by Napoleon's side
_FORCING = 0.65  # the part of a card's worth that is lost when it is summoned
_MEETING = 0.1  # finding out who the adjutant is
_SHORTENING = 0.3  # playing from a short suit, towards a void
_KEPT_POINT = 0.2  # Napoleon's side tends to win the later tricks, and the points kept for them


def play_values(view: View) -> dict[Play, float]:
    """Value each legal play by what it stands to win now, less what its card is worth later.

    Values are in point cards, counted as this side's less the other side's.
    """
    plays = cast("Sequence[Play]", view.legal_actions())
    if len(plays) == 1:
        return {plays[0]: 0.0}
    return dict(zip(plays, map(_Outlook(view).value, plays), strict=True))


class _Outlook:
    """What one seat can tell about the trick in progress."""

    def __init__(self, view: View) -> None:
        public, rules, seat = view.public_state, view.rules, view.seat
        assert view.trump
        assert view.called
        special = special_cards(rules, view.trump, view.called)
        assert seat is not None
        self.public, self.special, self.rules, self.seat = public, special, rules, seat
        self.called, self.hand = view.called, view.hand_mask
        self.number = len(public.taken) + 1
        self.threats = threats_on(rules, special, self.number)
        self.later_threats = usual_threats(special)

        gone = public.played | view.discard_mask | public.setup.shown_discards
        self.unseen = rules.compiled.pack_mask & ~gone & ~self.hand
        self.tricks_left = rules.cards_per_hand - len(public.taken)
        points_left = (rules.compiled.point_mask & ~gone).bit_count()
        self.points_a_trick = points_left / self.tricks_left
        is_prize = not public.taken and exchange.discards_taker(rules, False, first_winner=True)
        self.prize = (gone & ~public.played & rules.compiled.point_mask).bit_count() * bool(
            is_prize
        )
        self.killers = killers(rules, view.trump)

        holder = view.called_seat
        self.attacks = seat in (public.napoleon, holder)
        self.friends = _friends(rules.players, seat, public.napoleon, holder)
        self.aim = -1 if self._sweep_looms(holder) else 1

        denied = denied_in_play(public)
        self.feared = self.unseen
        implied = implied_by_call(rules, view.trump, view.called)
        if public.napoleon not in (None, seat) and not implied & self.hand:
            implied &= ~denied[public.napoleon or 0]
            denied = [it | implied * (by != public.napoleon) for by, it in enumerate(denied)]
            self.feared &= ~implied if self.attacks else ANY_CARD
        later = [(seat + step) % rules.players for step in range(1, rules.players)]
        self.later = [
            (self.friends[other], self.unseen & ~denied[other] & ~self.called.bit)
            for other in later[: len(later) - len(public.trick)]
        ]
        self.trick = public.trick
        if None in public.trick:
            self._suspect_face_down(denied)
        self.adjutant_is_later = len(self.later) / len(later)

    def _suspect_face_down(self, denied: Sequence[CardSet]) -> None:
        """Put harmless cards in their place, and fear their seats as if they were still to play."""
        public, special, lead = self.public, self.special, self.public.stage.lead
        assert lead
        hidden = self.unseen & following.face_down(lead)
        weakest_first = reversed(pecking_order(self.rules, special.trump))
        self.trick = public.with_turned(card for card in weakest_first if card.bit & hidden).trick
        for seat in public.face_down_seats():
            self.later.append((self.friends[seat], hidden & ~denied[seat] & ~self.called.bit))

    def value(self, play: Play) -> float:
        public, card = self.public, play.card
        lead = public.stage.lead or Lead.of(cast("Leading", public.stage).start, self.seat, play)
        cards = (*self.trick, card)
        trick = lead.trick(cards, public.napoleon)
        ahead, _ = powers.winning(trick)
        ours = self.friends[(lead.seat + cards.index(ahead)) % len(self.friends)]
        value = -self._worth(card)

        if public.stage.lead is None:
            value += self._trump_lead(lead)
            if lead.wanted and lead.binding & self.unseen:
                is_ours = self._is_ours(lead.wanted)
                if lead.order is Order.DEMAND:
                    # The adjutant would spend his card on a rich trick anyway. Now he is known.
                    value += _MEETING if card.bit & self.rules.compiled.point_mask else -_MEETING
                else:
                    value -= (2 * is_ours - 1) * _FORCING * self._worth(lead.wanted)
                trick = lead.trick((card, lead.wanted), public.napoleon)
                ahead, _ = powers.winning(trick)
                ours = 1.0 if ahead is card else is_ours

        ours = self._after_the_others(ours, ahead, lead.given(cards))
        to_come = self.points_a_trick * _LATER_POINTS * len(self.later) / len(self.friends)
        stake = (trick.mask & self.rules.compiled.point_mask).bit_count() + to_come + _LEAD
        stake += self.prize
        return self.aim * (value + (2 * ours - 1) * stake)

    def _after_the_others(self, ours: float, ahead: Card, lead: Lead) -> float:
        """Estimate whether our side takes the trick, from the chance that it is ahead now."""
        asked = lead.asked or ahead.suit or Suit.SPADES  # while a joker leaves it open, a guess
        threats = self.threats[ahead, asked, ahead is lead.play.card] & self.unseen
        of_suit = self.special.follows[asked]
        at_will = of_suit | self.special.free
        for friend, pool in self.later:
            if threats & pool:
                lacks = max(0.0, 1 - self.tricks_left / pool.bit_count())  # any one given card
                is_void = lacks ** (pool & of_suit).bit_count()
                can_ruff = is_void * (1 - lacks ** (threats & pool & ~at_will).bit_count())
                can_win = 1 - lacks ** (threats & pool & at_will).bit_count() * (1 - can_ruff)
                ours += can_win * (friend - ours)
        if threats & at_will & self.called.bit:
            ours += self.adjutant_is_later * (self.attacks - ours)
        return ours

    def _worth(self, card: Card) -> float:
        """Estimate what is given up by playing a card now."""
        special = self.special
        threats = self.later_threats.when_led(card) & self.feared
        suit = PRINTED[card.suit or special.trump]
        tricks = _TOP_CARD * _DECAY ** threats.bit_count()
        tricks += _SUIT_MASTER * 0.5 ** (threats & suit).bit_count()
        if not self.attacks and self.killers.get(card, 0) & self.unseen:
            tricks += _KILLER
        if card.bit & special.suits[special.trump]:
            tricks += _TRUMP
        elif self.hand & special.suits[special.trump]:
            tricks -= _SHORTENING / ((self.hand & suit).bit_count() or 1)
        worth = tricks * self.points_a_trick
        if card.bit & self.rules.compiled.point_mask:
            worth += _KEPT_POINT if self.attacks else -_KEPT_POINT
        # Between cards that are alike in all this, the one with more threats goes.
        return worth - 0.001 * threats.bit_count()

    def _trump_lead(self, lead: Lead) -> float:
        """Value drawing trumps, which helps Napoleon, who has the most."""
        trump = self.special.trump
        if lead.asked is not trump or not self.attacks:
            return 0.0
        if lead.play.card.bit & self.special.free & self.called.bit:
            return 0.0  # it can take any later trick, so it should wait for a rich one
        at_large = any(
            pool & self.special.suits[trump] for friend, pool in self.later if friend < 1
        )
        return _DRAWING_TRUMPS if at_large else -_DRAWING_TRUMPS

    def _is_ours(self, unseen: Card) -> float:
        if unseen is self.called:
            return float(self.attacks)
        return (sum(self.friends) - 1) / (len(self.friends) - 1)

    def _sweep_looms(self, holder: int | None) -> bool:
        """Say whether Napoleon can lose only by taking every point."""
        rules, public = self.rules, self.public
        contract = public.contract or 0
        if contract > rules.total_points or scoring.judged(rules, contract, rules.total_points)[0]:
            return False
        piles = dict(enumerate(sides.points(public, public.known_discards)))
        his = sum(piles.pop(seat) for seat in {public.napoleon, holder} if seat is not None)
        others = [seat for seat, points in piles.items() if points]
        may_be_adjutant = holder is None and len(others) == 1 and self.seat not in others
        return his >= contract and (not others or may_be_adjutant)


def _friends(players: int, seat: int, napoleon: int | None, holder: int | None) -> list[float]:
    """Give each seat's chance of being on this one's side. `holder` has the called card."""
    if holder is not None:
        his_side = (napoleon, holder)
        return [float((other in his_side) == (seat in his_side)) for other in range(players)]
    stranger = 1 / (players - 1) if seat == napoleon else 1 - 1 / (players - 2)
    return [
        1.0 if other == seat else 0.0 if other == napoleon else stranger for other in range(players)
    ]


def choose(view: View, points: Valuation = expected_points) -> Action:
    """Choose the action of the seat whose turn it is."""
    phase = view.phase
    if phase is PLAY:
        values = play_values(view)
        return max(values, key=values.__getitem__)
    if phase is AUCTION:
        return bid(view)
    if phase is TRUMP:
        return name_trump(view, points)
    return call(view) if phase is CALL else change_or_discard(view, points)
