"""Finding a deal that fits what one seat has seen."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from trickrules.core.errors import RulesError
from trickrules.core.messages import say
from trickrules.napoleon.book import call, discards, following, leading
from trickrules.napoleon.cards import ANY_CARD, NO_CARDS, CardSet, cards_in, mask_of
from trickrules.napoleon.engine.table import Secrets, Table
from trickrules.napoleon.state import State

if TYPE_CHECKING:
    from trickrules.napoleon.view import View

# Where discards are hidden and points forbidden, Napoleon may still have had to discard some.
# That takes a hand of nothing but point cards, so it is tried first only this often.
_ALL_POINTS_CHANCE = 0.02


def sample(view: View, rng: Random) -> State:
    return State(view._table, view._log, fitting(view._table, view._seen(), rng))


def fitting(table: Table, seen: Secrets, rng: Random) -> Secrets:
    """Unseen cards go to piles: one for each seat's hand, and a last for the blind or discards."""
    rules, setup = table.rules, table.setup
    known = Secrets.at(table, seen.dealt, seen.blind, seen.discards | setup.shown_discards)
    piles = [hand & ~table.played for hand in known.held]
    piles.append(known.discards if setup.blind_taken else known.blind)
    his = NO_CARDS  # known to have been Napoleon's, but not whether he kept them
    if setup.has_discarded and known.discards.bit_count() < rules.blind_size:
        assert table.napoleon is not None
        his, piles[table.napoleon] = piles[table.napoleon], NO_CARDS
    aside = 0 if setup.blind_taken and not setup.has_discarded else rules.blind_size
    sizes = (*table.hand_sizes, aside)
    room = [size - pile.bit_count() for size, pile in zip(sizes, piles, strict=True)]
    unseen = rules._pack_mask & ~table.played & ~sum(piles)

    if min(room) >= 0 and sum(room) == unseen.bit_count():
        for allowed in _allowances(table, known, his, rng):
            if (placed := _placed(unseen, room, allowed, rng)) is not None:
                piles = [pile | more for pile, more in zip(piles, placed, strict=True)]
                return _dealt_back(table, piles, known, rng)
    raise _no_deal()


def _no_deal() -> RulesError:
    return RulesError(say("napoleon.error.no_deal"))


def _allowances(table: Table, known: Secrets, his: CardSet, rng: Random) -> Iterator[list[CardSet]]:
    """The cards that each pile may take. There may be two stories to try."""
    rules, setup, napoleon = table.rules, table.setup, table.napoleon
    denied = enumerate(denied_in_play(table))
    allowed = [~cards if seat == napoleon else ~cards & ~his for seat, cards in denied] + [ANY_CARD]
    if napoleon is not None:
        not_dealt, not_in_blind = call.denied_by(rules, setup.called)
        not_in_blind |= ~known.blind if known.blind.bit_count() == rules.blind_size else NO_CARDS
        never_his = not_dealt & not_in_blind
        allowed[napoleon] &= ~never_his if setup.blind_taken else ~not_dealt
        allowed[-1] &= ~never_his
    if napoleon is None or not setup.has_discarded:
        yield allowed
        return
    stories = discards.denied_by(rules, known.discards)
    if len(stories) > 1 and table.played_by()[napoleon] & stories[1][1]:
        stories.pop()
    elif len(stories) > 1 and rng.random() < _ALL_POINTS_CHANCE:
        stories.reverse()
    for not_discarded, not_kept in stories:
        story = allowed.copy()
        story[-1] &= ~not_discarded
        story[napoleon] &= ~not_kept
        yield story


def denied_in_play(table: Table) -> list[CardSet]:
    """The cards that each seat has shown it lacks."""
    denied = [NO_CARDS] * table.rules.players
    for lead, cards in table.tricks_begun():
        denied[lead.seat] |= leading.denied_by(lead)
        for seat, card in enumerate(cards[1:], start=lead.seat + 1):
            denied[seat % len(denied)] |= following.denied_by(lead, card)
    return denied


def _placed(
    unseen: CardSet, room: list[int], allowed: list[CardSet], rng: Random
) -> list[CardSet] | None:
    """Each card, in random order, takes a random free place that allows it, or makes one."""
    cards = [card.bit for card in cards_in(unseen)]
    places = [pile for pile, count in enumerate(room) for _ in range(count)]
    rng.shuffle(cards)
    rng.shuffle(places)
    piles = [NO_CARDS] * len(room)

    def place(card: CardSet, tried: set[int]) -> bool:
        for index, pile in enumerate(places):
            if card & allowed[pile]:
                piles[places.pop(index)] |= card
                return True
        # Every pile that allows it is full, so move a card on: an augmenting path.
        for pile in range(len(piles)):
            if card & allowed[pile] and pile not in tried:
                tried.add(pile)
                for other in cards_in(piles[pile]):
                    if place(other.bit, tried):
                        piles[pile] ^= other.bit | card
                        return True
        return False

    return piles if all(place(card, set()) for card in cards) else None


def _dealt_back(table: Table, piles: list[CardSet], known: Secrets, rng: Random) -> Secrets:
    """From where the cards are now to where they were dealt."""
    rules, setup, napoleon = table.rules, table.setup, table.napoleon
    *hands, aside = piles
    dealt = [hand | played for hand, played in zip(hands, table.played_by(), strict=True)]
    if not setup.blind_taken or napoleon is None:
        return Secrets.at(table, tuple(dealt), aside, NO_CARDS)
    his, blind = dealt[napoleon] | aside, known.blind
    unsure = his & ~known.dealt[napoleon]
    if blind.bit_count() < rules.blind_size:
        blind |= unsure & call.denied_by(rules, setup.called)[0]
    candidates, wanted = cards_in(unsure & ~blind), rules.blind_size - blind.bit_count()
    if not 0 <= wanted <= len(candidates):
        raise _no_deal()
    blind |= mask_of(rng.sample(candidates, wanted))
    dealt[napoleon] = his & ~blind
    return Secrets.at(table, tuple(dealt), blind, aside)
