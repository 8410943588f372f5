"""Finding a deal that fits what one seat has seen."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from trickrules.core.errors import RulesError
from trickrules.napoleon import following, leading, tally
from trickrules.napoleon.cards import cards_in, mask_of
from trickrules.napoleon.state import Secrets, State
from trickrules.napoleon.table import Table
from trickrules.napoleon.values import CallTiming, DiscardedPoints, DiscardsShown

if TYPE_CHECKING:
    from trickrules.napoleon.view import View

# Where discards are hidden and points forbidden, Napoleon may still have had to discard some.
# That takes a hand of nothing but point cards, so it is tried first only this often.
_ALL_POINTS_CHANCE = 0.02


def sample(view: View, rng: Random) -> State:
    """Unseen cards go to piles: one for each seat's hand, and a last for the blind or discards."""
    table, rules, setup = view._table, view.rules, view._table.setup
    blind = view._blind | setup.shown_blind
    known = [view._hand if seat == view.seat else 0 for seat in range(rules.players)]
    known.append(view._discards | setup.shown_discards if setup.blind_taken else blind)
    aside = 0 if setup.blind_taken and not setup.has_discarded else rules.blind_size
    room = [
        size - pile.bit_count() for size, pile in zip((*view.hand_sizes, aside), known, strict=True)
    ]
    unseen = rules._pack_mask & ~table.played & ~sum(known)

    if min(room) >= 0 and sum(room) == unseen.bit_count():
        for allowed in _allowances(table, blind, rng):
            if (piles := _placed(unseen, room, allowed, rng)) is not None:
                piles = [pile | more for pile, more in zip(known, piles, strict=True)]
                return State(table, view._log, _dealt_back(table, piles, blind, rng))
    raise RulesError("No deal fits what this seat has seen.")


def _allowances(table: Table, blind: int, rng: Random) -> Iterator[list[int]]:
    """The cards that each pile may take. There may be two stories to try."""
    rules, setup, napoleon = table.rules, table.setup, table.napoleon
    allowed = [~denied for denied in _denied_in_play(table)] + [-1]
    if napoleon is None:
        yield allowed
        return
    if setup.blind_taken:
        allowed[:-1] = [
            mask if seat == napoleon else mask & ~blind for seat, mask in enumerate(allowed[:-1])
        ]
    if setup.called and not rules.may_call_own_card:
        called, calls_first = setup.called._bit, rules.call_timing is CallTiming.BEFORE_EXCHANGE
        could_be_in_blind = calls_first and setup.blind_taken and (blind or -1) & called
        if not could_be_in_blind:
            allowed[napoleon] &= ~called
            allowed[-1] &= ~called
    if not setup.has_discarded:
        yield allowed
        return

    points = rules._point_mask
    plain_discards = [*allowed[:-1], allowed[-1] & ~points]
    is_hidden = rules.discards_shown is DiscardsShown.NONE
    if rules.discarded_points is not DiscardedPoints.FORBIDDEN:
        yield allowed if is_hidden else plain_discards
        return
    only_points = allowed.copy() if is_hidden else plain_discards.copy()
    only_points[napoleon] &= points
    if not is_hidden:
        yield only_points if setup.shown_discards & points else plain_discards
    elif tally.played_by(table)[napoleon] & ~points:
        yield plain_discards
    else:
        stories = [plain_discards, only_points]
        yield from reversed(stories) if rng.random() < _ALL_POINTS_CHANCE else stories


def _denied_in_play(table: Table) -> list[int]:
    """The cards that each seat has shown it lacks."""
    denied, terms = [0] * table.rules.players, table.terms
    if terms is None:
        return denied
    for done, (lead, cards) in enumerate(tally.tricks_begun(table)):
        if done == 0 and leading.is_banned(terms, lead.play):
            denied[lead.seat] |= ~terms.banned_cards
        for seat, card in enumerate(cards[1:], start=lead.seat + 1):
            denied[seat % len(denied)] |= following.denied_by(terms, lead, card)
    return denied


def _placed(unseen: int, room: list[int], allowed: list[int], rng: Random) -> list[int] | None:
    """Each card, in random order, takes a random free place that allows it, or makes one."""
    cards = [card._bit for card in cards_in(unseen)]
    places = [pile for pile, count in enumerate(room) for _ in range(count)]
    rng.shuffle(cards)
    rng.shuffle(places)
    piles = [0] * len(room)

    def place(card: int, tried: set[int]) -> bool:
        for index, pile in enumerate(places):
            if card & allowed[pile]:
                piles[places.pop(index)] |= card
                return True
        # Every pile that allows it is full, so move a card on: an augmenting path.
        for pile in range(len(piles)):
            if card & allowed[pile] and pile not in tried:
                tried.add(pile)
                for other in cards_in(piles[pile]):
                    if place(other._bit, tried):
                        piles[pile] ^= other._bit | card
                        return True
        return False

    return piles if all(place(card, set()) for card in cards) else None


def _dealt_back(table: Table, piles: list[int], blind: int, rng: Random) -> Secrets:
    """From where the cards are now to where they were dealt."""
    rules, setup, napoleon = table.rules, table.setup, table.napoleon
    *hands, aside = piles
    dealt = [hand | played for hand, played in zip(hands, tally.played_by(table), strict=True)]
    if not setup.blind_taken or napoleon is None:
        return Secrets.at(table, tuple(dealt), aside, 0)
    his = dealt[napoleon] | aside
    if not blind:
        if setup.called and not rules.may_call_own_card:
            blind = his & setup.called._bit
        blind |= mask_of(rng.sample(cards_in(his & ~blind), rules.blind_size - blind.bit_count()))
    dealt[napoleon] = his & ~blind
    return Secrets.at(table, tuple(dealt), blind, aside)
