"""Advice for a seat: each action is tried in deals that fit its view, with all hands open."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Sequence
from random import Random
from statistics import NormalDist, fmean, pstdev
from typing import NamedTuple, TypeVar, cast

from trickrules.analysis.napoleon.likely import likely_deals
from trickrules.analysis.napoleon.solving import Search, check_limit
from trickrules.analysis.napoleon.strength import (
    discard_costs,
    expected_points,
    lowest_bids,
    pecking_order,
)
from trickrules.core.advice import Advice
from trickrules.core.checks import whole
from trickrules.core.i18n import SUIT_SIGNS, Message, say
from trickrules.napoleon import (
    Action,
    Bid,
    Call,
    Discard,
    NameTrump,
    Phase,
    Play,
    Role,
    State,
    View,
)
from trickrules.napoleon.actions import PASS, write_bid
from trickrules.napoleon.cards import cards_in, name_joker, write_cards
from trickrules.napoleon.laws import exchange

A = TypeVar("A", bound=Action)
_CALLS, _DISCARDS, _SPARE_CARDS = 4, 8, 3
# The action that does best in the samples was partly lucky, by about this many standard deviations.
_LUCK = 0.1


class Outcome(NamedTuple):
    """How a deal ended. Of two outcomes, the greater is the better for the seat that is advised."""

    wins: bool
    gain: int  # the points of Napoleon's side, negated for an ally
    margin: float  # the points by which it won, or minus those by which it lost


def advise(
    view: View, rng: Random, *, samples: int = 20, tricks: int = 5, limit: int | None = None
) -> tuple[Advice, ...]:
    whole("samples", samples, 1)
    whole("tricks", tricks, 1)
    check_limit(limit)
    if view.seat is None or view.seat != view.to_act:
        return ()
    actions = list(view.legal_actions()) if view.phase is Phase.PLAY else _candidates(view)
    tried = try_actions(view, actions, rng, samples, tricks, limit)
    is_guessed = view.rules.cards_per_hand - len(view.public_state.taken) > tricks
    gains = {action: fmean(end.gain for end in ends) for action, ends in tried.items()}
    chances = _chances(tried, is_guessed)
    ranked = sorted(actions, key=lambda it: (chances[it], gains[it]), reverse=True)

    method = [say("analysis.advice.unopposed")] * (view.phase is Phase.AUCTION)
    method.append(say("analysis.advice.weighted"))
    method.append(say(f"analysis.advice.{'guessed' if is_guessed else 'solved'}", tricks=tricks))
    advice = []
    for above, action in zip([None, *ranked], ranked, strict=False):
        wins, points = sum(end.wins for end in tried[action]), abs(gains[action])
        why = [say("analysis.advice.wins", wins=wins, samples=samples, points=f"{points:.1f}")]
        if above:
            why.append(_compared(tried[action], tried[above], in_words(above, view.rules.jokers)))
        elif len(ranked) > 1:
            why.append(say("analysis.advice.best"))
        advice.append(
            Advice(action=action, estimate=chances[action], points=points, why=(*why, *method))
        )
    if view.phase is Phase.AUCTION and PASS in view.legal_actions():
        advice.append(Advice(action=PASS, estimate=0.5, why=(say("analysis.advice.pass"),)))
    return tuple(sorted(advice, key=lambda it: -it.estimate))


def try_actions(
    view: View,
    actions: Sequence[A],
    rng: Random,
    samples: int,
    tricks: int,
    limit: int | None = None,
) -> dict[A, list[Outcome]]:
    """Play each action out in the same likely deals, with all hands open."""
    is_ally = view.phase is Phase.PLAY and view.role is Role.ALLY
    outcomes: dict[A, list[Outcome]] = {action: [] for action in actions}
    search = None
    for deal in itertools.islice(likely_deals(view, rng), samples):
        if deal.phase is Phase.PLAY:
            search = search or Search(deal, limit, tricks=tricks)
            search.redeal(deal)
        for action, ends in outcomes.items():
            start = deal if search else _at_first_lead(deal.apply(action))
            its = search or Search(start, limit, tricks=tricks)
            plays = [action if isinstance(action, Play) else its.likeliest()]
            points = its.points(plays)
            wins = its.is_made(points, plays) != is_ally
            is_open = start.decided is None  # errors in play cannot change a decided deal
            gap = abs(points + 0.5 - (start.contract or 0)) if is_open else math.inf
            ends.append(Outcome(wins, -points if is_ally else points, gap if wins else -gap))
    return outcomes


def _chances(tried: dict[A, list[Outcome]], is_guessed: bool) -> dict[A, float]:
    """Estimate each action's chance of winning.

    Real players cannot see the hands, so they end with more or fewer points than the search does.
    We take that error to be as large as the spread of points over the samples. So while tricks are
    guessed, a narrow win counts as partly a loss, and a narrow loss as partly a win.
    """
    # All actions share one spread, so that one which does better in every deal ranks higher.
    spread = fmean(pstdev(end.gain for end in ends) for ends in tried.values())
    strays = NormalDist(_LUCK * spread * (len(tried) > 1), spread)

    def chance(end: Outcome) -> float:
        return strays.cdf(end.margin) if is_guessed and spread else end.wins

    return {action: fmean(map(chance, ends)) for action, ends in tried.items()}


def _compared(ends: list[Outcome], others: list[Outcome], other: Message) -> Message:
    better, worse = sum(map(operator.gt, ends, others)), sum(map(operator.lt, ends, others))
    if better or worse:
        return say("analysis.advice.compared", other=other, better=better, worse=worse)
    return say("analysis.advice.same", other=other)


def in_words(action: Action, jokers: int) -> Message:
    """Name an action within a sentence."""
    if isinstance(action, Bid):
        return say("analysis.play.bid", bid=write_bid(action))
    if isinstance(action, NameTrump):
        return say("analysis.play.trump", suit=action.suit.value)
    cards = action.cards if isinstance(action, Discard) else [cast("Play | Call", action).card]
    words = say("analysis.play.card", card=name_joker(write_cards(cards), jokers))
    if not isinstance(action, Play):
        return words
    if action.suit:
        words = say("analysis.play.asking", play=words, suit=SUIT_SIGNS[action.suit])
    return say(f"analysis.play.{action.order}", play=words) if action.order else words


def _candidates(view: View) -> list[Action]:
    """List the few actions that are worth trying before the first lead, the likeliest first."""
    rules, hand = view.rules, view.hand
    if view.phase is Phase.AUCTION:
        return [*lowest_bids(rules, view.bid)]
    if view.phase is Phase.TRUMP:
        namings = exchange.trump_namings(rules)
        return [*sorted(namings, key=lambda it: -expected_points(rules, hand, it.suit))]
    assert view.trump
    if view.phase is Phase.CALL:
        legal, own = view.legal_actions(), {*hand, *view.discards, *view.blind}
        cards = sorted(pecking_order(rules, view.trump), key=own.__contains__)
        return [*itertools.islice((Call(it) for it in cards if Call(it) in legal), _CALLS)]
    cost = discard_costs(rules, view.trump, view.hand_mask)
    must, may = map(cards_in, exchange.discardable(rules, view.hand_mask))
    wanted = rules.blind_size - len(must)
    ways = itertools.combinations(
        sorted(may, key=cost.__getitem__)[: wanted + _SPARE_CARDS], wanted
    )
    cheapest = sorted(ways, key=lambda cards: sum(map(cost.__getitem__, cards)))[:_DISCARDS]
    changes = exchange.trump_changes(rules, view.trump, view.public_state.setup.changed_trump)
    return [*(Discard(must + cards) for cards in cheapest), *changes]


def _at_first_lead(state: State) -> State:
    """Play on as if all the others pass and Napoleon does what is likeliest."""
    while state.phase is not Phase.PLAY:
        is_auction = state.phase is Phase.AUCTION
        state = state.apply(PASS if is_auction else _candidates(state.view(state.to_act))[0])
    return state
