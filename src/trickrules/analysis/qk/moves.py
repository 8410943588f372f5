"""A player's moves, in groups that come to the same unless a swept card is drawn again.

Plays of the same cards and size differ only in their strength, and in the order in which their
cards go under the deck. The strongest leaves the other player fewest answers, so it stands for all.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from trickrules.qk import Action, Discard, Play, State
from trickrules.qk.actions import DRAW, PASS
from trickrules.qk.book import referee
from trickrules.qk.book.field import Situation
from trickrules.qk.cards import Row
from trickrules.qk.search.finder import answers
from trickrules.qk.search.query import COMPOSITE, KINDS, PRIME, SPECIAL, Query, every_play
from trickrules.qk.search.steps import Steps
from trickrules.qk.search.stock import Stock, cards_in, count, selections, stock_of

ALL_KINDS, PLAIN = frozenset(KINDS), frozenset([PRIME, SPECIAL])
_A_QUERY = 12  # steps, for setting one up


class Group(NamedTuple):
    best: Action
    others: Iterable[Action] = ()


class Moves:
    """Finds moves for one search, which all share its steps."""

    def __init__(self, state: State, steps: Steps) -> None:
        self._rules, self._steps = state.rules, steps
        self._specials = referee.special_numbers(state.rules)
        self._going_out: dict[tuple[Row, Situation, frozenset[str]], Play | None] = {}

    def going_out(self, hand: Row, situation: Situation, kinds: frozenset[str]) -> Play | None:
        """A play of the whole hand."""
        if situation.field and len(situation.field.cards) > len(hand):
            return None
        if (key := (hand, situation, kinds)) not in self._going_out:
            if kinds == PLAIN:
                play = next(answers(self._query(hand, situation, PLAIN, whole=True)), None)
            elif not (play := self.going_out(hand, situation, PLAIN)):
                play = next(answers(self._query(hand, situation, kinds - PLAIN, whole=True)), None)
            self._going_out[key] = play
        return self._going_out[key]

    def discards(self, state: State, hand: Row) -> Iterator[Group]:
        for part in selections(stock_of(hand), state.discard_count):
            cards = cards_in(part)
            yield Group(Discard(cards), map(Discard, itertools.permutations(cards)))

    def plain_plays(
        self, state: State, hand: Row, may_leave: Callable[[Row], bool] | None
    ) -> Iterator[Group]:
        """The specials, then the primes, longest first. `may_leave` tests what each leaves."""
        situation, held = state._table.situation, stock_of(hand)
        for play in answers(self._query(hand, situation, frozenset([SPECIAL]))):
            yield Group(play)
        primes = self._query(hand, situation, frozenset([PRIME]))
        for size in reversed(primes.sizes):
            for part in selections(held, size):
                self._steps.spend(_A_QUERY)
                if may_leave is None or may_leave(cards_in(held - part)):
                    yield from self._grouped(self._of(primes, part, held, size))

    def strongest_plain(self, state: State, hand: Row) -> Iterator[Group]:
        """One play, as the likeliest to spoil a plan. Its group comes again later."""
        plays = answers(self._query(hand, state._table.situation, PLAIN))
        return map(Group, itertools.islice(plays, 1))

    def composites(self, state: State, hand: Row) -> Iterator[Group]:
        query = self._query(hand, state._table.situation, frozenset([COMPOSITE]))
        seen: set[tuple[Stock, int]] = set()
        for play in answers(query):
            key = part, size = stock_of(play.all_cards), len(play.cards)
            if self._stands_alone(play):
                yield Group(play)
            elif key not in seen:
                seen.add(key)
                yield Group(play, self._of(query, part, query.hand, size))

    def without_a_play(self, state: State) -> Iterator[Group]:
        """Passing, and a foul for each size of penalty: which cards were shown changes nothing."""
        yield Group(PASS)
        for foul in state.fouls():
            self._steps.spend(_A_QUERY)
            yield Group(foul)

    def drawing(self, state: State) -> Iterator[Group]:
        return iter([Group(DRAW)] if state.deck_size and not state.has_drawn else [])

    def _grouped(self, plays: Iterator[Play]) -> Iterator[Group]:
        for play in plays:
            if not self._stands_alone(play):
                yield Group(play, plays)
                return
            yield Group(play)

    def _stands_alone(self, play: Play) -> bool:
        """Whether the number itself can matter, beyond its strength."""
        return self._rules.twin_lock or play.number in self._specials

    def _of(self, query: Query, part: Stock, held: Stock, size: int) -> Iterator[Play]:
        just_these = query._replace(hand=part, whole_hand=True).within(range(size, size + 1))
        return answers(just_these, cards_elsewhere=count(held - part))

    def _query(
        self, hand: Row, situation: Situation, kinds: frozenset[str], *, whole: bool = False
    ) -> Query:
        self._steps.spend(_A_QUERY)
        query = every_play(self._rules, hand, situation, kinds, self._steps)
        return query._replace(whole_hand=whole)
