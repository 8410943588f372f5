"""Finding a deal that fits what one seat has seen. Each that fits is as likely as any other."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from trickrules.napoleon.book import call
from trickrules.napoleon.cards import NO_CARDS, CardSet, cards_in, highest, mask_of
from trickrules.napoleon.engine.log import no_deal
from trickrules.napoleon.engine.table import Secrets, Table
from trickrules.napoleon.hidden.clues import Clues
from trickrules.napoleon.hidden.placing import placings
from trickrules.napoleon.state import State

if TYPE_CHECKING:
    from trickrules.napoleon.view import View


def sample(view: View, rng: Random) -> State:
    return State(view._table, view._log, fitting(view._table, view._seen(), rng))


def fitting(table: Table, seen: Secrets, rng: Random) -> Secrets:
    """Unseen cards go to the piles that `clues` describes, and from there back to the deal."""
    rules, setup, dealt = table.rules, table.setup, list(seen.dealt)
    if thrown_in := table.stage.thrown_in:
        dealt[thrown_in[0]] = thrown_in[1]
    discarded = seen.discards | setup.shown_discards
    known = Secrets.at(table, tuple(dealt), seen.blind, discarded, seen.face_down)
    laid = map(dict(known.face_down).get, table.face_down_seats())
    piles = [*known.hands(table), known.discards if setup.blind_taken else known.blind]
    piles += [card._bit if card else NO_CARDS for card in laid]
    his = NO_CARDS  # known to have been Napoleon's, but not where they are now
    if setup.has_discarded and (napoleon := table.napoleon) is not None:
        may_be_down = napoleon in table.face_down_seats() and napoleon not in dict(known.face_down)
        if may_be_down or known.discards.bit_count() < rules.blind_size:
            his, piles[napoleon] = piles[napoleon], NO_CARDS
    aside = 0 if setup.blind_taken and not setup.has_discarded else rules.blind_size
    sizes = (*table.hand_sizes, aside, *[1] * table.trick.count(None))
    room = [size - pile.bit_count() for size, pile in zip(sizes, piles, strict=True)]
    unseen = rules._pack_mask & ~table.played & ~sum(piles)

    if min(room) >= 0 and sum(room) == unseen.bit_count():
        for placed in placings(unseen, room, Clues(table, known, unseen, his).stories(), rng):
            filled = [pile | more for pile, more in zip(piles, placed, strict=True)]
            if secrets := _dealt_back(table, filled, known, rng):
                return secrets
    raise no_deal()


def _dealt_back(table: Table, piles: list[CardSet], known: Secrets, rng: Random) -> Secrets | None:
    """From where the cards are now to where they were dealt. `None` asks for other piles."""
    rules, setup, napoleon = table.rules, table.setup, table.napoleon
    dealt = [hand | played for hand, played in zip(piles, table.played_by(), strict=False)]
    aside, *laid = piles[rules.players :]
    face_down = tuple(zip(table.face_down_seats(), map(highest, laid), strict=True))
    for seat, card in face_down:
        dealt[seat] |= card._bit
    if not setup.blind_taken or napoleon is None:
        return Secrets.at(table, tuple(dealt), aside, NO_CARDS, face_down)
    his, blind = dealt[napoleon] | aside, known.blind
    unsure = his & ~known.dealt[napoleon] & ~blind
    wanted = rules.blind_size - blind.bit_count()
    if not 0 <= wanted <= unsure.bit_count():
        raise no_deal()
    if wanted and (called := unsure & call.denied_by(rules, setup.called)[0]):
        # It must have come from the blind, so fewer deals lead to these piles than to others.
        if rng.random() * unsure.bit_count() >= wanted:
            return None
        blind, unsure, wanted = blind | called, unsure & ~called, wanted - 1
    blind |= mask_of(rng.sample(cards_in(unsure), wanted))
    dealt[napoleon] = his & ~blind
    return Secrets.at(table, tuple(dealt), blind, aside, face_down)
