"""Advice for a seat, and the review of a deal."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from random import Random

from trickrules.analysis.napoleon import backends
from trickrules.analysis.napoleon.solving import Search, check_limit
from trickrules.analysis.napoleon.tables import book_of
from trickrules.core.advice import Advice, Progress, Review, TurningPoint
from trickrules.core.checks import whole
from trickrules.core.errors import SearchLimitError
from trickrules.core.i18n import SUIT_SIGNS, Message, say
from trickrules.napoleon import (
    Action,
    Bid,
    Call,
    Card,
    Discard,
    NameTrump,
    Pass,
    Phase,
    Play,
    Role,
    State,
    Suit,
    View,
)
from trickrules.napoleon.cards import cards_in, mask_of, name_joker
from trickrules.napoleon.laws import exchange

# Before the first lead: the few actions worth trying, from the acting seat's own cards alone.


_CALLS, _DISCARDS, _SPARE_CARDS = 4, 8, 3


def candidates(view: View) -> list[Action]:
    """The likeliest first: the lowest bid in each suit, a few calls, or a few discards."""
    if view.phase is Phase.EXCHANGE:
        changes = (NameTrump(suit) for suit in Suit)
        return [*_discards(view), *(it for it in changes if view.judge(it).verdict == "legal")]
    legal = list(view.legal_actions())
    if view.phase is Phase.AUCTION:
        bids = sorted((it for it in legal if isinstance(it, Bid)), key=lambda bid: -bid.count)
        return list({bid.suit: bid for bid in bids}.values())
    if view.phase is Phase.TRUMP:
        namings = [it for it in legal if isinstance(it, NameTrump)]
        return [*sorted(namings, key=lambda it: -sum(_worths(view, it.suit, view.hand)))]
    assert view.trump
    book, own = book_of(view.rules, view.trump, None), {*view.hand, *view.discards}
    calls = [it for it in legal if isinstance(it, Call)]
    return [*sorted(calls, key=lambda it: (it.card in own, -book.worth(it.card)))[:_CALLS]]


def prepared(state: State) -> State:
    """The deal at its first lead, if all others pass and Napoleon does what is likeliest."""
    while state.phase is not Phase.PLAY:
        is_auction = state.phase is Phase.AUCTION
        state = state.apply(Pass() if is_auction else candidates(state.view(state.to_act))[0])
    return state


def _worths(view: View, trump: Suit, cards: tuple[Card, ...]) -> list[int]:
    return list(map(book_of(view.rules, trump, view.called).worth, cards))


def _discards(view: View) -> list[Discard]:
    """Weak cards, and sooner those of a short suit."""
    assert view.trump
    hand, suits = view.hand, [card.suit for card in view.hand]
    worths = zip(hand, _worths(view, view.trump, hand), strict=True)
    cost = {card: worth + 2 * suits.count(card.suit) for card, worth in worths}
    must, may = map(cards_in, exchange.discardable(view.rules, mask_of(hand)))
    wanted = view.rules.blind_size - len(must)
    weakest = sorted(may, key=cost.__getitem__)[: wanted + _SPARE_CARDS]
    ways = sorted(
        itertools.combinations(weakest, wanted), key=lambda it: sum(map(cost.__getitem__, it))
    )
    return [Discard(must + cards) for cards in ways[:_DISCARDS]]


# Advice for a seat: each action is tried in deals that fit its view, with all hands open.


def advise(
    view: View, rng: Random, *, samples: int = 20, tricks: int = 5, limit: int | None = None
) -> tuple[Advice, ...]:
    whole("samples", samples, 1)
    whole("tricks", tricks, 1)
    check_limit(limit)
    if view.seat is None or view.seat != view.to_act:
        return ()
    in_play = view.phase is Phase.PLAY
    actions = list(view.legal_actions()) if in_play else candidates(view)
    is_ally = in_play and view.role is Role.ALLY
    outcomes = [list(_tried(view.sample(rng), actions, tricks, limit)) for _ in range(samples)]

    is_guessed = view.rules.cards_per_hand - len(view.public_state.taken) > tricks
    method = say(f"analysis.advice.{'guessed' if is_guessed else 'solved'}", tricks=tricks)
    advice = []
    for action, tries in zip(actions, zip(*outcomes, strict=True), strict=True):
        wins = sum(made != is_ally for made, _ in tries)
        points = sum(points for _, points in tries) / samples
        why = [say("analysis.advice.wins", wins=wins, samples=samples, points=f"{points:.1f}")]
        why += [say("analysis.advice.unopposed")] * (view.phase is Phase.AUCTION)
        advice.append(
            Advice(action=action, estimate=wins / samples, points=points, why=(*why, method))
        )
    if view.phase is Phase.AUCTION:
        advice.append(Advice(action=Pass(), estimate=0.5, why=(say("analysis.advice.pass"),)))
    sign = 1 if is_ally else -1
    return tuple(sorted(advice, key=lambda it: (-it.estimate, sign * (it.points or 0))))


def _tried(
    deal: State, actions: Sequence[Action], tricks: int, limit: int | None
) -> Iterator[tuple[bool, int]]:
    """For each action, whether Napoleon's side then wins, and its points."""
    shared = Search(deal, limit, tricks=tricks) if deal.phase is Phase.PLAY else None
    for action in actions:
        search = shared or Search(prepared(deal.apply(action)), limit, tricks=tricks)
        plays = [action] if isinstance(action, Play) else [search.likeliest()]
        points = search.points(plays)
        yield search.is_made(points, plays), points


# The plays of a deal that turned a forced win into a forced loss.


def review(
    state: State,
    *,
    seat: int | None = None,
    limit: int | None = None,
    progress: Progress | None = None,
) -> Review:
    check_limit(limit)
    limit = limit or backends.fastest().patience
    actions, states = state.actions, [state.at(0)]
    for by, action in actions:
        states.append(states[-1].apply(action, seat=by))
    first = next((n for n, it in enumerate(states) if it.phase is Phase.PLAY), None)
    if first is None:
        return Review(turning_points=(), why=(say("analysis.review.no_play"),))

    # From the end backward: each search is then helped by those before it, and if one is too
    # long, so would the rest be.
    search, side = Search(states[first], limit), (state.napoleon, state.adjutant)
    found: list[TurningPoint] = []
    why: list[Message] = []
    index, total = len(actions), len(actions) - first
    try:
        if state.result:
            made = bool(state.result.won)
        else:
            search.go_to(state)
            made = search.can_make()
            why.append(say(f"analysis.review.now.{'made' if made else 'beaten'}"))
        while index > first:
            before, (by, action) = states[index - 1], actions[index - 1]
            if made != (by in side):  # a move that leaves its side winning gave nothing away
                search.go_to(before)
                search.limit = search.nodes + limit
                if search.can_make() != made:
                    found.append(_turning_point(search, before, by, action, made))
                    made = not made
            index -= 1
            if progress:
                progress(len(actions) - index, total)
        why.insert(0, say(f"analysis.review.start.{'made' if made else 'beaten'}"))
    except SearchLimitError:
        if progress:
            progress(total, total)
    turns = tuple(it for it in reversed(found) if seat in (None, it.seat))
    unknown = tuple(n for n in range(first, index) if seat in (None, actions[n][0]))
    if not turns and not unknown:
        why.append(say(f"analysis.review.{'clean' if seat is None else 'clean_seat'}", seat=seat))
    why.append(say("analysis.review.plays_only"))
    return Review(turning_points=turns, unknown=unknown, why=tuple(why))


def _turning_point(
    search: Search, before: State, seat: int, action: Action, made: bool
) -> TurningPoint:
    plays = search.plays if seat == before.to_act else []
    better = tuple(play for play in plays if search.can_make([play]) != made)
    case = "let_through" if made else "threw_away"
    jokers = before.rules.jokers
    facts = {"seat": seat, "trick": len(before.public_state.taken) + 1}
    if isinstance(action, Play):
        why = [say(f"analysis.review.{case}", play=_in_words(action, jokers), **facts)]
    else:
        why = [say("analysis.review.resigned", **facts)]
    if better:
        listed = _in_words(better[0], jokers)
        for play in better[1:]:
            listed = say("analysis.review.either", one=listed, other=_in_words(play, jokers))
        why.append(say("analysis.review.better", plays=listed))
    return TurningPoint(
        index=len(before.actions), seat=seat, action=action, better=better, why=tuple(why)
    )


def _in_words(play: Play, jokers: int) -> Message:
    words = say("analysis.play.card", card=name_joker(str(play.card), jokers))
    if play.suit:
        words = say("analysis.play.asking", play=words, suit=SUIT_SIGNS[play.suit])
    return say(f"analysis.play.{play.order}", play=words) if play.order else words
