"""Listing the legal actions of a turn, and picking one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from trickrules.core.errors import NotationError, SearchLimitError
from trickrules.qk import search, turn
from trickrules.qk.actions import DRAW, PASS, Action, Discard, Play, as_action, spell
from trickrules.qk.cards import JOKER, Row, without, write_row
from trickrules.qk.referee import LEGAL
from trickrules.qk.search.query import COMPOSITE, KINDS, PRIME, SPECIAL
from trickrules.qk.table import Table

# A random player must shed cards faster than he draws them, or games would not end.
_PASS_CHANCE = 0.04
_DRAW_CHANCE = 0.06
_DRAW_CHANCE_WHEN_STUCK = 0.3
_RARE_KIND_CHANCE = 0.12
_USUAL_SIZE = 6
_RANDOM_LIMIT = 1_000


class LegalActions:
    """The legal actions of one moment: draw, pass, specials, primes, then composites.

    It is lazy, and can be iterated again and again. It has `in`, which takes any spelling of an
    action, but no `len`. On a large hand, iterating far may raise `SearchLimitError`.
    """

    __slots__ = ("_hand", "_table")

    def __init__(self, table: Table, hand: Row | None) -> None:
        self._table = table
        self._hand = hand

    def __iter__(self) -> Iterator[Action]:
        table, hand = self._table, self._hand
        if hand is None:
            return
        if table.discarders:
            yield from map(Discard, _orderings(hand, table.discard_count))
            return
        if table.may_draw:
            yield DRAW
        yield PASS
        for kind in KINDS:
            yield from search.plays(table.rules, hand, table.situation, kinds=kind)

    def __contains__(self, action: object) -> bool:
        if self._hand is None:
            return False
        try:
            action = as_action(action)
        except NotationError:
            return False
        return turn.judge(self._table, self._hand, action, None).verdict is LEGAL

    def __bool__(self) -> bool:
        return self._hand is not None  # whoever is to act can pass, or else discard

    def __repr__(self) -> str:
        table = self._table
        if self._hand is None:
            return "<LegalActions: none>"
        hand = write_row(self._hand)
        if table.discarders:
            return f"<LegalActions: discard {table.discard_count} of {hand}>"
        draw = "draw, " if table.may_draw else ""
        field = f" on {table.field}" if table.field else ""
        return f"<LegalActions: {draw}pass, and any plays of {hand}{field}>"


def _orderings(cards: Row, size: int) -> Iterator[Row]:
    if size == 0:
        yield ()
        return
    for card in dict.fromkeys(cards):
        for others in _orderings(without(cards, [card]), size - 1):
            yield card, *others


def random_action(table: Table, hand: Row, rng: Random) -> Action:
    """One legal action: most often a play, if a short search finds one."""
    if table.discarders:
        return Discard(rng.sample(hand, table.discard_count))
    if rng.random() < _PASS_CHANCE:
        return PASS
    if table.may_draw and rng.random() < _DRAW_CHANCE:
        return DRAW
    kinds = [PRIME, SPECIAL, COMPOSITE]
    if rng.random() < 2 * _RARE_KIND_CHANCE:
        kinds.insert(0, kinds.pop(rng.choice([1, 2])))
    sizes = _random_sizes(table, len(hand), rng)
    for kind in kinds:
        for size in sizes:
            if play := _random_play(table, hand, kind, size, rng):
                return play
    return DRAW if table.may_draw and rng.random() < _DRAW_CHANCE_WHEN_STUCK else PASS


def _random_sizes(table: Table, held: int, rng: Random) -> list[int]:
    """A few sizes to try, in turn."""
    if table.field:
        return [size] if (size := len(table.field.cards)) <= held else []
    most = min(held, table.rules.max_cards or held)
    usual = min(most, _USUAL_SIZE)
    return [rng.randint(1, most), *rng.sample(range(1, usual + 1), min(usual, 3))]


def _random_play(table: Table, hand: Row, kind: str, size: int, rng: Random) -> Play | None:
    """A play near a random row of the hand: the next above it, or else the next below."""
    rules, situation = table.rules, table.situation
    near = spell(
        [rng.randrange(JOKER) if card is JOKER else card for card in rng.sample(hand, size)]
    )
    upward = search.Filters(at_least=near, weakest_first=not situation.revolution)
    downward = search.Filters(at_most=near, weakest_first=situation.revolution)
    for bounds in [search.Filters()] if kind == SPECIAL else [upward, downward]:
        bounds.update({"size": size, "kinds": kind, "limit": _RANDOM_LIMIT})
        with suppress(SearchLimitError):
            # A number may have several spellings, and the first should not always win.
            found = search.plays(rules, hand, situation, **bounds)
            if plays := list(islice(found, rng.choice([1, 1, 1, 4]))):
                return rng.choice(plays)
    return None
