"""Finding a deal that fits what one seat has seen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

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


class Known(NamedTuple):
    """Masks of the face-down cards that are known. Any of them may be partial."""

    dealt: Sequence[int]
    blind: int
    discards: int


def sample(view: View, rng: Random) -> State:
    return State(view._table, view._log, fitting(view._table, Known(*view._seen()), rng))


def fitting(table: Table, known: Known, rng: Random) -> Secrets:
    """Unseen cards go to piles: one for each seat's hand, and a last for the blind or discards."""
    rules, setup = table.rules, table.setup
    known = known._replace(discards=known.discards | setup.shown_discards)
    held = Secrets.at(table, tuple(known.dealt), known.blind, known.discards).held
    piles = [hand & ~table.played for hand in held]
    piles.append(known.discards if setup.blind_taken else known.blind)
    his = 0  # known to have been Napoleon's, but not whether he kept them
    if setup.has_discarded and known.discards.bit_count() < rules.blind_size:
        assert table.napoleon is not None
        his, piles[table.napoleon] = piles[table.napoleon], 0
    aside = 0 if setup.blind_taken and not setup.has_discarded else rules.blind_size
    sizes = (*tally.hand_sizes(table), aside)
    room = [size - pile.bit_count() for size, pile in zip(sizes, piles, strict=True)]
    unseen = rules._pack_mask & ~table.played & ~sum(piles)

    if min(room) >= 0 and sum(room) == unseen.bit_count():
        for allowed in _allowances(table, known, his, rng):
            if (placed := _placed(unseen, room, allowed, rng)) is not None:
                piles = [pile | more for pile, more in zip(piles, placed, strict=True)]
                return _dealt_back(table, piles, known, rng)
    raise _no_deal()


def _no_deal() -> RulesError:
    return RulesError("No deal fits the cards that are known and what was played.")


def _allowances(table: Table, known: Known, his: int, rng: Random) -> Iterator[list[int]]:
    """The cards that each pile may take. There may be two stories to try."""
    rules, setup, napoleon = table.rules, table.setup, table.napoleon
    denied = enumerate(_denied_in_play(table))
    allowed = [~cards if seat == napoleon else ~cards & ~his for seat, cards in denied] + [~0]
    if napoleon is not None and setup.called and not rules.may_call_own_card:
        calls_first = rules.call_timing is CallTiming.BEFORE_EXCHANGE
        blind_may_have_it = (
            setup.called._bit & known.blind or known.blind.bit_count() < rules.blind_size
        )
        if not (calls_first and blind_may_have_it):
            allowed[napoleon] &= ~setup.called._bit
            allowed[-1] &= ~setup.called._bit
        elif not setup.blind_taken:
            allowed[napoleon] &= ~setup.called._bit
    if napoleon is None or not setup.has_discarded:
        yield allowed
        return

    points, is_hidden = rules._point_mask, rules.discards_shown is DiscardsShown.NONE
    plain_discards = [*allowed[:-1], allowed[-1] & ~points]
    any_discards = allowed if is_hidden else plain_discards
    kept_only_points = any_discards.copy()
    kept_only_points[napoleon] &= points
    if rules.discarded_points is not DiscardedPoints.FORBIDDEN:
        yield any_discards
    elif known.discards & points:
        yield kept_only_points
    elif not is_hidden or tally.played_by(table)[napoleon] & ~points:
        yield plain_discards
    else:
        stories = [plain_discards, kept_only_points]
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


def _dealt_back(table: Table, piles: list[int], known: Known, rng: Random) -> Secrets:
    """From where the cards are now to where they were dealt."""
    rules, setup, napoleon = table.rules, table.setup, table.napoleon
    *hands, aside = piles
    dealt = [hand | played for hand, played in zip(hands, tally.played_by(table), strict=True)]
    if not setup.blind_taken or napoleon is None:
        return Secrets.at(table, tuple(dealt), aside, 0)
    his, blind = dealt[napoleon] | aside, known.blind
    unsure = his & ~known.dealt[napoleon]
    if setup.called and not rules.may_call_own_card and blind.bit_count() < rules.blind_size:
        blind |= unsure & setup.called._bit
    candidates, wanted = cards_in(unsure & ~blind), rules.blind_size - blind.bit_count()
    if not 0 <= wanted <= len(candidates):
        raise _no_deal()
    blind |= mask_of(rng.sample(candidates, wanted))
    dealt[napoleon] = his & ~blind
    return Secrets.at(table, tuple(dealt), blind, aside)
