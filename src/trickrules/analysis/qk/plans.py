"""Plans to empty a QK hand without losing the lead, and the chance that each goes through."""

from __future__ import annotations

import functools
import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count as counter
from itertools import islice
from typing import NamedTuple

from trickrules.analysis.qk.odds import Answers, Rival, strength
from trickrules.qk import Play, Rules, search
from trickrules.qk.cards import Row
from trickrules.qk.laws import referee
from trickrules.qk.laws.ruling import LEGAL
from trickrules.qk.primes import is_twin
from trickrules.qk.public_state import Situation
from trickrules.qk.search.finder import answers
from trickrules.qk.search.numbers import readings
from trickrules.qk.search.query import (
    ALL_KINDS,
    COMPOSITE,
    PRIME,
    SPECIAL,
    Knowledge,
    Query,
    Steps,
    every_play,
)
from trickrules.qk.search.splits import Parts, Way
from trickrules.qk.search.stock import ONE_JOKER, Stock, cards_in, count, holds, stock_of, tally

DEFAULT_LIMIT = 20_000
_ALL_BUT_CERTAIN = 0.99  # no sampled hand has an answer, but some hand may

# The search tries only so many plays, each with a different set of cards.
_STRONG_PRIMES, _STRONG_COMPOSITES, _LOW_LEADS = 3, 6, 60
_LONGEST_COMPOSITE = 4  # cards in its number, unless it is the last play


class Plan(NamedTuple):
    """Plays that empty a hand. Each of `low_leads` is a low play and the high one that follows."""

    chance: float
    plays: Way
    low_leads: tuple[tuple[Play, Play], ...] = ()
    may_be_too_high: bool = False  # some hands were too large to search for an answer


class _Risk(NamedTuple):
    """A play on the field that must not be beaten, and any low play that was led before it."""

    situation: Situation
    low: Play | None = None


class _Line(NamedTuple):
    """The start of a plan. `beaten` has a bit for each sampled hand that would stop it."""

    left: Stock
    situation: Situation
    plays: Way = ()
    risks: tuple[_Risk, ...] = ()
    beaten: int = 0


_Task = tuple[_Line, Callable[[_Line], Iterable["_Task"]] | Plan]
"""A line, with either the next piece of work on it or the plan that it has become."""


class PlanSearch:
    """Finds the safest plans for a hand, by always extending the line that fewest hands stop.

    A play keeps the lead if nobody can answer it. A low play keeps it too, if the next play has as
    many cards and is stronger than any answer.

    Attributes:
        is_cut_short: Whether a limit was reached, so that a plan may have been missed.
    """

    def __init__(
        self,
        rules: Rules,
        hand: Row,
        situation: Situation,
        rivals: Sequence[Rival],
        *,
        kinds: frozenset[str] = ALL_KINDS,
        max_plays: int | None = None,
        limit: int | None = None,
    ) -> None:
        self._rules, self._hand, self._rivals, self._kinds = rules, hand, rivals, kinds
        self._start = _Line(stock_of(hand), situation)
        self._knowledge: Knowledge = rivals[0].knowledge
        self._most_plays = max_plays or len(hand)
        reading_the_list = 20 * len(self._knowledge.known or ())
        self._limit = Steps(limit, default=DEFAULT_LIMIT + 8 * reading_the_list).limit
        self._steps = Steps(1 + self._limit // 8)
        self._parts = functools.cache(lambda situation: Parts.of(self._query(situation)))
        self._composites = functools.cache(self._strong_composites)
        self._seen: set[tuple[Stock, Situation]] = set()
        self._only: Way = ()  # if set, the only plays to use
        self.is_cut_short = False

    def plans(self, most: int | None) -> list[Plan]:
        """Return the safest plans found, best first, with one for each split of the cards."""
        found = list(islice(self._best_first(), most))
        self.is_cut_short |= self._steps.gave_up
        # Even a hand with no safe plan may have a way out, so those are put in order too.
        known, max_size = self._knowledge
        ways = search.ways_out(
            self._rules,
            self._hand,
            self._start.situation,
            kinds=self._kinds,
            max_plays=self._most_plays,
            max_size=max_size,
            known=known,
            limit=self._limit,
            best_effort=True,
        )
        for self._only in islice(ways, most):
            found += islice(self._best_first(), 1)
        self._only = ()
        self.is_cut_short |= not ways.is_exact
        best: dict[tuple[Stock, ...], Plan] = {}
        for plan in sorted(found, key=lambda it: (-it.chance, len(it.plays))):
            best.setdefault(tuple(sorted(map(_cards, plan.plays))), plan)
        return list(best.values())[:most]

    def _best_first(self) -> Iterator[Plan]:
        self._seen.clear()
        heap: list[tuple[int, int, int, _Task]] = [(0, 0, 0, (self._start, self._extended))]
        order = counter(1)
        while heap:
            line, work = heapq.heappop(heap)[-1]
            if isinstance(work, Plan):
                yield work
            elif self._steps.spent > 5 * self._limit and not self._only:
                self.is_cut_short = True
            else:
                for new, then in work(line):
                    stopped = new.beaten.bit_count()
                    if self._only or stopped < self._rivals[0].samples:
                        heapq.heappush(heap, (stopped, count(new.left), next(order), (new, then)))

    def _extended(self, line: _Line) -> Iterator[_Task]:
        """Finish a line with one play if that can be done, or else try each strong play next."""
        if (line.left, line.situation) in self._seen:
            return
        self._seen.add((line.left, line.situation))
        if last := self._last_play(line):
            yield self._finished(line._replace(left=0, plays=(*line.plays, last)))
            return
        if len(line.plays) + 2 > self._most_plays:
            return
        for play in self._only or self._strong_plays(line):
            if _cards(play) != line.left and self._is_legal(play, line):
                yield self._after(line, play), self._extended
                if len(line.plays) + 3 <= self._most_plays and not referee.flips(self._rules, play):
                    # The low plays are listed only if this line comes to the top of the heap.
                    yield self._after(line, play), functools.partial(self._led_low, line)

    def _led_low(self, before: _Line, after: _Line) -> Iterator[_Task]:
        """Put each low play that fits in front of the last play of `after`."""
        high, rest = after.plays[-1], before._replace(left=after.left)
        for low in self._only or self._low_plays(rest, len(high.cards)):
            fits = _cards(low) != rest.left and self._is_legal(low, rest)
            if fits and self._is_covered(low, high, before.situation.revolution):
                yield self._after(before, high, low), self._extended

    def _is_covered(self, low: Play, high: Play, revolution: bool) -> bool:
        """Whether `high` can be played on every answer to `low` that is weaker than itself."""
        rules, size = self._rules, len(low.cards)
        if low.number is None or size != len(high.cards):
            return False
        least, most = strength(low.number, revolution), strength(high.number, revolution)
        may_be_special = any(
            least <= strength(it, revolution) < most
            and any(readings(it, stock_of(rules.pack), Steps(None), size))
            for it in referee.special_numbers(rules)
        )
        return least < most and not may_be_special and not (rules.twin_lock and is_twin(low.number))

    def _after(self, line: _Line, play: Play, low: Play | None = None) -> _Line:
        made = (low, play) if low else (play,)
        revolution = line.situation.revolution != referee.flips(self._rules, play)
        risk = _Risk(Situation(play, revolution, line.situation.locked), low)
        risks = [risk] if low or not referee.clears(self._rules, play) else []
        return _Line(
            line.left - sum(map(_cards, made)),
            Situation(revolution=revolution),
            line.plays + made,
            (*line.risks, *risks),
            line.beaten | self._answers(risks, is_quick=True).found,
        )

    def _finished(self, line: _Line) -> _Task:
        """Rate a whole plan. Only now are the other hands searched for composites."""
        beaten, unsearched = self._answers(line.risks, is_quick=False)
        chance = 1 - beaten.bit_count() / self._rivals[0].samples
        is_certain = not beaten and self._is_certain(line)
        low_leads = tuple((low, it.field) for it, low in line.risks if low and it.field)
        plan = Plan(
            1.0 if is_certain else min(chance, _ALL_BUT_CERTAIN),
            line.plays,
            low_leads,
            may_be_too_high=not is_certain and bool(unsearched & ~beaten),
        )
        return line._replace(beaten=beaten), plan

    def _is_certain(self, line: _Line) -> bool:
        """After one turn a rival may hold more cards, so only one risk can be ruled out."""
        if len(line.risks) != 1:
            return not line.risks
        [(situation, low)] = line.risks
        has_swept = line.plays[0] != situation.field or bool(line.plays[0].factors)
        return not low and not any(
            rival.could_beat(situation) or (has_swept and rival.may_draw_swept_cards)
            for rival in self._rivals
        )

    def _answers(self, risks: Iterable[_Risk], *, is_quick: bool) -> Answers:
        found = Answers()
        for situation, low in risks:
            for rival in self._rivals:
                found |= rival.answers(situation, or_equal=bool(low), is_quick=is_quick)
                if low:
                    found |= rival.goes_out(len(low.cards), is_quick=is_quick)
        return found

    def _is_legal(self, play: Play, line: _Line) -> bool:
        self._steps.spent += 2
        if not holds(line.left, _cards(play)):
            return False
        finding = referee.find(self._rules, play, line.situation, None, count(line.left))
        return finding.verdict is LEGAL

    def _last_play(self, line: _Line) -> Play | None:
        if self._only:
            fitting = (play for play in self._only if _cards(play) == line.left)
            return next((play for play in fitting if self._is_legal(play, line)), None)
        parts = self._parts(line.situation)
        with self._steps.attempt():
            return parts.plain.strongest_last(line.left) or parts.strongest_last(line.left)
        return None

    def _strong_plays(self, line: _Line) -> Iterator[Play]:
        query = self._query(line.situation, line.left)
        yield from self._first_few(query, SPECIAL, _STRONG_PRIMES)
        for size in query.sizes:
            yield from self._first_few(query.within(size, size), PRIME, _STRONG_PRIMES)
        yield from self._composites(line.situation)

    def _strong_composites(self, situation: Situation) -> list[Play]:
        query = self._query(situation).within(1, _LONGEST_COMPOSITE)
        sized = (query.within(size, size) for size in query.sizes)
        return [play for it in sized for play in self._first_few(it, COMPOSITE, _STRONG_COMPOSITES)]

    def _first_few(self, query: Query, kind: str, most: int) -> Iterable[Play]:
        """Find the strongest plays of a kind, and also the strongest that save the jokers."""
        found: dict[Stock, Play] = {}
        for hand in dict.fromkeys([query.hand - tally(query.hand)[2] * ONE_JOKER, query.hand]):
            wanted, narrowed = (
                len(found) + most,
                query._replace(hand=hand, kinds=query.kinds & {kind}),
            )
            with self._steps.attempt():
                for play in islice(answers(narrowed, cards_elsewhere=1), 5 * most):
                    found.setdefault(_cards(play), play)
                    if len(found) == wanted:
                        break
        return found.values()

    def _low_plays(self, line: _Line, size: int) -> list[Play]:
        parts, found = self._parts(line.situation).plain, list(self._composites(line.situation))
        with self._steps.attempt():
            for part in islice(parts.candidates(line.left, range(size, size + 1)), _LOW_LEADS):
                found += filter(None, [parts.strongest(part)])
        return found

    def _query(self, situation: Situation, left: Stock | None = None) -> Query:
        hand = self._hand if left is None else cards_in(left)
        query = every_play(self._rules, hand, situation, self._kinds, self._steps)
        return self._knowledge.narrow(query)


def _cards(play: Play) -> Stock:
    return stock_of(play.all_cards)
