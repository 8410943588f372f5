"""What an agent is shown. It is made from a view, so it holds no secret.

Seats are counted from the observer's, in the order of play. Agents are trained on these numbers, so
any change to a part, or to their order, needs a new `VERSION`.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules
from trickrules.core.draft import Draft
from trickrules.core.errors import NotationError
from trickrules.core.game import GameRules
from trickrules.core.history import unwind
from trickrules.core.text import quoted
from trickrules.napoleon.cards import ALL_CARDS, cards_in
from trickrules.napoleon.sampling import denied_in_play
from trickrules.qk.actions import declared

Parts = Iterator[tuple[str, Sequence[float]]]

_ROW = 16  # how much of a row of cards or taps is given in order
_SUITS = "CDHSN"
_RANKS = range(1, 15)  # the ace to the king, and the joker


def of_napoleon(view: napoleon.View, tapped: Sequence[str]) -> Parts:
    rules, public, seats = view.rules, view.public_state, _seats(view)
    lead, most = public.stage.lead, max(rules.total_points, 1)
    trick = {
        seat % rules.players: card
        for seat, card in enumerate(view.trick_cards if lead else (), lead.seat if lead else 0)
    }
    bids = {seat: move for seat, move in unwind(view.log) if isinstance(move, napoleon.Bid)}
    played, lacks, points = public.played_by(), denied_in_play(public), view.points

    yield "phase", _one_of(view.phase, ["auction", "trump", "call", "exchange", "play", "over"])
    yield "to_act", _one_of(view.to_act, seats)
    yield "hand", _cards(view.hand)
    yield "blind", _cards(view.blind)
    yield "discards", _cards(view.discards)
    yield "bids", [bids[seat].count / most if seat in bids else 0 for seat in seats]
    yield "bid_suits", _each(_one_of(bids[it].suit if it in bids else None, _SUITS) for it in seats)
    yield "passed", [public.auction.passed >> seat & 1 for seat in seats]
    yield "bidder", _one_of(view.bidder, seats)
    yield "contract", [(view.contract or (view.bid.count if view.bid else 0)) / most]
    yield "trump", _one_of(view.trump, _SUITS)
    yield "called", _cards([view.called])
    yield "adjutant", _one_of(view.adjutant, seats)
    yield "alone", _one_of(view.is_alone, [True, False])
    yield "points", [points[seat] / most for seat in seats]
    yield "tricks", [len(public.taken) / rules.cards_per_hand]
    yield "played", _each(_cards(cards_in(played[seat])) for seat in seats)
    yield "lacks", _each(_cards(cards_in(lacks[seat] & rules.compiled.pack_mask)) for seat in seats)
    yield "leader", _one_of(lead and lead.seat, seats)
    yield "trick", _each(_cards([trick.get(seat)]) for seat in seats)
    yield "face_down", [seat in public.face_down_seats() for seat in seats]
    yield "asked", _one_of(lead and lead.asked, _SUITS)
    yield "order", _one_of(lead and lead.order, ["summon", "demand"])
    yield "tapped", [tap in tapped for tap in rules.taps]


def of_qk(view: qk.View, tapped: Sequence[str]) -> Parts:
    rules, seats, field = view.rules, _seats(view), view.field
    size, stock, known = len(rules.pack), Counter(rules.pack), view.known_cards
    values = declared(field.cards, iter(field.jokers)) if field and field.number else ()
    taps = Counter(tapped)

    def counts(cards: Iterable[qk.Card]) -> list[float]:
        held = Counter(cards)
        return [held[card] / (stock[card] or 1) for card in qk.Card]

    yield "phase", _one_of(view.phase, ["turn", "discard", "over"])
    yield "to_act", _one_of(view.to_act, seats)
    yield "hand", counts(view.hand)
    yield "hand_sizes", [view.hand_sizes[seat] / size for seat in seats]
    yield "known_cards", _each(counts(known[seat]) for seat in seats)
    yield "unseen", counts(view.unseen)
    yield "lost", [seat in view.lost for seat in seats]
    yield "deck_size", [view.deck_size / size]
    yield "deck", _row(view.deck, _RANKS)
    yield "pile", counts(card for play in view.pile for card in play.cards)
    yield "field_size", [len(field.cards) / size if field else 0]
    yield "field_digits", [math.log10(field.number) / (2 * size) if field and field.number else 0]
    yield "field", _row(list(values), range(14))
    yield "yet_to_pass", [seat in view.public_state.yet_to_pass for seat in seats]
    yield "flags", [view.revolution, view.locked, view.has_drawn]
    yield "discard_count", [view.discard_count / size]
    yield "tapped", [taps[tap] / 4 for tap in rules.taps]
    yield "last_taps", _row(tapped[::-1], rules.taps)


def _seats(view: napoleon.View | qk.View) -> list[int]:
    players = view.rules.players
    return [((view.seat or 0) + step) % players for step in range(players)]


def _one_of(value: object, choices: Iterable[object]) -> list[bool]:
    return [value == choice for choice in choices]


def _each(parts: Iterable[Sequence[float]]) -> list[float]:
    return [number for part in parts for number in part]


def _row(values: Sequence[Any], choices: Sequence[object]) -> list[float]:
    return _each(_one_of(value, choices) for value in [*values, *[None] * _ROW][:_ROW])


def _cards(cards: Iterable[napoleon.Card | None]) -> list[float]:
    flags = [0.0] * len(ALL_CARDS)
    for card in filter(None, cards):
        flags[card.bit.bit_length() - 1] = 1
    return flags


VERSION = 1
"""The version of the observation. It rises with any change to what a number means."""


def observe(draft: Draft) -> dict[str, np.ndarray[Any, Any]]:
    """Return what the environment shows a seat, given the taps in its draft so far.

    With it a trained agent can play as a bot: start from `view.draft()`, and add its taps.

    Returns:
        `observation`, numbers from 0 to 1 in the order of `layout`; and `action_mask`, with a 1 for
        each of `rules.taps` that is open.
    """
    if not isinstance(draft, Draft):
        raise NotationError(f"Expected a draft, from view.draft(), not {quoted(draft)}.")
    numbers = chain.from_iterable(part for _, part in _parts(draft))
    return {
        "observation": np.fromiter(numbers, np.float32).clip(0, 1),
        "action_mask": np.array([tap in draft.taps for tap in draft.view.rules.taps], np.int8),
    }


def layout(rules: GameRules) -> dict[str, slice]:
    """Return where each named part lies in an observation under these rules."""
    if not isinstance(rules, AnyRules):
        raise NotationError(f"Expected rules, such as preset('qk'), not {quoted(rules)}.")
    places, start = {}, 0
    for name, part in _parts(rules.deal(0).view(0).draft()):
        places[name] = slice(start, start := start + len(part))
    return places


def _parts(draft: Draft) -> Parts:
    if isinstance(draft.view, qk.View):
        return of_qk(draft.view, draft.tapped)
    assert isinstance(draft.view, napoleon.View)
    return of_napoleon(draft.view, draft.tapped)
