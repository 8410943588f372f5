"""Picking a legal action in a turn, without listing them."""

from contextlib import suppress
from itertools import islice
from random import Random

from trickrules.core.errors import SearchLimitError
from trickrules.qk import search
from trickrules.qk.actions import DRAW, PASS, Action, Play, spell
from trickrules.qk.book.referee import SMALL_HAND
from trickrules.qk.book.turns import may_draw
from trickrules.qk.cards import JOKER, Row
from trickrules.qk.engine.table import Table
from trickrules.qk.search.query import COMPOSITE, PRIME, SPECIAL

# A random player must shed cards faster than he draws them, or games would not end.
_PASS_CHANCE = 0.04
_DRAW_CHANCE = 0.06
_DRAW_CHANCE_WHEN_STUCK = 0.3
_RARE_KIND_CHANCE = 0.12
_USUAL_SIZE = 6
_RANDOM_LIMIT = 1_000


def random_turn(table: Table, hand: Row, rng: Random) -> Action:
    """One legal action: most often a play, if a short search finds one."""
    if rng.random() < _PASS_CHANCE:
        return PASS
    if may_draw(table) and rng.random() < _DRAW_CHANCE:
        return DRAW
    kinds = [PRIME, SPECIAL, COMPOSITE]
    if rng.random() < 2 * _RARE_KIND_CHANCE:
        kinds.insert(0, kinds.pop(rng.choice([1, 2])))
    sizes = _random_sizes(table, len(hand), rng)
    for kind in kinds:
        for size in sizes:
            if play := _random_play(table, hand, kind, size, rng):
                return play
    return DRAW if may_draw(table) and rng.random() < _DRAW_CHANCE_WHEN_STUCK else PASS


def _random_sizes(table: Table, held: int, rng: Random) -> list[int]:
    """A few sizes to try, in turn."""
    if table.field:
        return [size] if (size := len(table.field.cards)) <= held else []
    most = min(held, table.rules.max_cards or held)
    if table.rules._only_composites:  # a long number's factors are seldom in the hand
        return rng.sample(range(1, min(most, SMALL_HAND) + 1), min(most, SMALL_HAND))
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
