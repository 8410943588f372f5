"""How likely a QK play is to be beaten, from what one seat knows."""

from __future__ import annotations

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple

from attrs import field, frozen

from trickrules.core.checks import checked_rng, flag, whole
from trickrules.core.errors import IllegalActionError, NotationError, RulesError, SearchLimitError
from trickrules.core.i18n import Explainable, Message, say
from trickrules.core.ruling import Verdict
from trickrules.core.text import quoted
from trickrules.qk import Play, Rules, View, engine
from trickrules.qk.cards import Row, missing_from
from trickrules.qk.laws import referee
from trickrules.qk.notation import as_play
from trickrules.qk.public_state import Situation
from trickrules.qk.search.finder import answers
from trickrules.qk.search.query import (
    ALL_KINDS,
    COMPOSITE,
    PLAIN,
    Knowledge,
    Query,
    Steps,
    every_play,
)

_STEPS_FOR_COMPOSITES = 2_000  # in each sampled hand
_STEPS_FOR_THE_REST = 20_000
_PLAYS_FOR_ANY_HAND = 300
# A larger hand is hardly ever one composite, and ruling that out takes long.
_MOST_IN_A_LIKELY_COMPOSITE, _STEPS_FOR_A_GLANCE = 8, 100
_COMPOSITES = frozenset([COMPOSITE])
_Z = 1.959964  # for 95%


@frozen(kw_only=True)
class Chance(Explainable):
    """How likely the next player is to have an answer.

    Attributes:
        value: From 0 to 1.
        low: The low end of its 95% interval.
        high: The high end. A hand that was too large to search counts towards this alone.
        is_exact: Whether the value is exact, because nothing can answer or every hand was tried.
    """

    value: float
    low: float
    high: float
    is_exact: bool
    why: tuple[Message, ...] = field(repr=False)

    def __float__(self) -> float:
        return self.value

    def sentences(self) -> Iterable[Message]:
        return self.why


class Answers(NamedTuple):
    """Two sets of a rival's sampled hands, each with a bit for a hand."""

    found: int = 0
    unsearched: int = 0  # the search reached its limit

    def __or__(self, other: Answers) -> Answers:
        return Answers(self.found | other.found, self.unsearched | other.unsearched)


def strength(number: int | None, revolution: bool) -> float:
    """Put numbers in the order in which they beat each other. `None` is the strongest joker."""
    return math.inf if number is None else -number if revolution else number


class Rival:
    """Another player, as a sample of the hands that the player may hold.

    Args:
        held: The cards that the player is known to hold.
        pool: The unseen cards, which fill the rest of the hand.
        size: The size of the hand, with any card that may be drawn.
        draw: `None` if no draw counts. Otherwise it holds the card to be drawn, if that is known.
        may_list: Whether to take every possible hand, if there are no more than `samples`.
    """

    def __init__(
        self,
        rules: Rules,
        knowledge: Knowledge,
        rng: Random,
        samples: int,
        *,
        held: Row = (),
        pool: Row,
        size: int,
        draw: Row | None,
        may_draw_swept_cards: bool,
        may_list: bool = True,
    ) -> None:
        self.knowledge, self.may_draw_swept_cards = knowledge, may_draw_swept_cards
        self._rules, self._pool, self._draws = rules, pool, draw is not None
        self._held = (*held, *(draw or ()))
        self._more = more = min(size - len(self._held), len(pool))
        self.is_listed = math.comb(len(pool), more) <= whole("samples", samples, 1) and may_list
        others: Iterable[Iterable[Any]] = (
            itertools.combinations(pool, more)
            if self.is_listed
            else (rng.sample(pool, more) for _ in range(samples))
        )
        self._hands = [(*held, *cards, *(draw or ())) for cards in others]  # the draw comes last
        self.samples = len(self._hands)
        self._strongest: dict[tuple[object, ...], tuple[float, float | None]] = {}
        self.answers = functools.cache(self._answers)
        self.goes_out = functools.cache(self._goes_out)
        self.could_beat = functools.cache(self._could_beat)

    def _answers(
        self, situation: Situation, *, or_equal: bool = False, is_quick: bool = False
    ) -> Answers:
        """Find the hands that can beat the field. A quick search leaves out composites."""
        assert situation.field
        size, lead = len(situation.field.cards), situation._replace(field=None)
        needed = strength(situation.field.number, situation.revolution) + (not or_equal)
        found = Answers()
        for index, hand in enumerate(self._hands):
            for kinds in self._kinds(is_quick):
                best = self._best(hand, lead, size, kinds, -math.inf if kinds == PLAIN else needed)
                if best is None:
                    found |= Answers(unsearched=1 << index)
                elif best >= needed:
                    found |= Answers(found=1 << index)
                    break
        return found

    def _best(
        self, hand: Row, lead: Situation, size: int, kinds: frozenset[str], least: float
    ) -> float | None:
        """Return the strength of a hand's best play, if it reaches `least`. `None` is unknown."""
        key = (hand, lead, size, kinds)
        searched_from, best = self._strongest.get(key, (math.inf, -math.inf))
        if least < searched_from and best == -math.inf:
            query = self._query(hand, lead, kinds).within(size, size)
            if least > -math.inf:
                bound = abs(int(least))
                query = query._replace(high=bound) if lead.revolution else query._replace(low=bound)
            try:
                if play := next(answers(query), None):
                    best = strength(play.number, lead.revolution)
            except SearchLimitError:
                best = None
            self._strongest[key] = least, best
        elif best is None and least > searched_from:  # a narrower search may end in time
            del self._strongest[key]
            return self._best(hand, lead, size, kinds, least)
        return best

    def _goes_out(self, size: int, *, is_quick: bool) -> Answers:
        """Find the hands that can be played whole as a number of this size, drawing or not."""
        found = Answers()
        for index, hand in enumerate(self._hands):
            for cards, kinds in itertools.product(
                [hand, hand[:-1]][: 1 + self._draws], self._kinds(is_quick)
            ):
                query = self._query(cards, Situation(), kinds).within(size, size)
                if kinds == _COMPOSITES and len(cards) > _MOST_IN_A_LIKELY_COMPOSITE:
                    query = query._replace(steps=Steps(_STEPS_FOR_A_GLANCE))
                try:
                    if any(answers(query._replace(whole_hand=True))):
                        found |= Answers(found=1 << index)
                except SearchLimitError:
                    found |= Answers(unsearched=1 << index)
        return found

    def _could_beat(self, situation: Situation) -> bool:
        """Return false only if no possible hand holds an answer."""
        size, cards = (
            len(situation.field.cards) if situation.field else 0,
            len(self._held) + self._more,
        )
        if not 0 < size <= min(cards, self.knowledge.max_size):
            return False
        if self._rules.compiled.only_composites and cards <= referee.SMALL_HAND:
            return True  # such a hand may go out without factors, which a larger one could not
        usable = [it for it, n in Counter(self._pool).items() for _ in range(min(n, self._more))]
        query = self._query((*self._held, *usable), situation, ALL_KINDS)
        plays = (
            play
            for kinds in (PLAIN, _COMPOSITES)
            for play in answers(query._replace(kinds=query.kinds & kinds))
        )
        try:
            return any(
                len(missing_from(self._held, play.all_cards)) <= self._more
                or n > _PLAYS_FOR_ANY_HAND
                for n, play in enumerate(plays)
            )
        except SearchLimitError:
            return True

    def _kinds(self, is_quick: bool) -> list[frozenset[str]]:
        skips_composites = is_quick and not self._rules.compiled.only_composites
        return [PLAIN] if skips_composites else [PLAIN, _COMPOSITES]

    def _query(self, hand: Row, situation: Situation, kinds: frozenset[str]) -> Query:
        steps = Steps(_STEPS_FOR_COMPOSITES if kinds == _COMPOSITES else _STEPS_FOR_THE_REST)
        return self.knowledge.narrow(every_play(self._rules, hand, situation, kinds, steps))


def beat_chance(
    view: View,
    play: Play | str,
    rng: Random,
    *,
    samples: int = 400,
    draw: bool = False,
    known: Iterable[int] | None = None,
    max_size: int | None = None,
) -> Chance:
    """How likely the next player is to hold an answer to a QK play.

    That player's hand is taken to be the cards known to be in it, and any others of the unseen
    cards, all equally likely. Nothing is read into the player's earlier choices.

    Args:
        view: The view of the seat to act.
        play: A legal play, or its text.
        rng: The source of the sampled hands.
        samples: How many hands to try. If there are no more than this, all are tried.
        draw: Whether to count the card that the player may draw first.
        known: The numbers that the player has by heart, as in `Rules.plays`. By default, all.
        max_size: The most cards in a number that the player knows.
    """
    if not isinstance(view, View):
        raise NotationError(f"Expected a qk.View, from state.view(seat), not {quoted(view)}.")
    play, ruling = as_play(play), view.judge(play)
    if ruling.verdict is Verdict.ILLEGAL:
        raise IllegalActionError(ruling)
    if ruling.verdict is Verdict.FOUL:
        raise RulesError(say("analysis.qk.foul", cause=ruling.as_message()))
    checked_rng(rng), whole("samples", samples, 1), flag("draw", draw)
    after, _, _ = engine.step(view.public_state, view.hand, play, None)
    if after.to_act is None or after.field is None:
        reason = say("analysis.qk.unanswerable", play=play)
        return Chance(value=0.0, low=0.0, high=0.0, is_exact=True, why=(reason,))

    knowledge = Knowledge.read(view.rules, known, max_size)
    rival = rival_of(
        view, after.to_act, knowledge, rng, samples, draw=draw, swept=play.factor_cards
    )
    found = rival.answers(after.situation) if rival.could_beat(after.situation) else None
    sure, possible = (found.found, found.found | found.unsearched) if found else (0, 0)
    value = low = sure.bit_count() / rival.samples
    high = possible.bit_count() / rival.samples
    if found and not rival.is_listed:
        low = _wilson(sure.bit_count(), samples, -_Z)
        high = _wilson(possible.bit_count(), samples, _Z)
    shares = {"value": f"{value:.1%}", "low": f"{low:.1%}", "high": f"{high:.1%}"}
    case = "never" if high == 0 else "exactly" if low == high else "about"
    why = [say(f"analysis.qk.{case}", seat=after.to_act, play=play, **shares)]
    if possible != sure:
        why.append(say("analysis.qk.unsearched"))
    if knowledge.is_limited:
        why.append(say("analysis.qk.limited"))
    if after.deck_size:
        why.append(say("analysis.qk.with_draw" if draw else "analysis.qk.no_draw"))
    return Chance(value=value, low=low, high=high, is_exact=low == high, why=tuple(why))


def rival_of(
    view: View,
    seat: int,
    knowledge: Knowledge,
    rng: Random,
    samples: int,
    *,
    draw: bool = True,
    swept: Row = (),
    may_list: bool = True,
) -> Rival:
    """Sample a seat's hand from a view. The `swept` cards go under the deck before its draw."""
    (placed, pool), sweep = view.placed_cards(), view.rules.sweep
    may_draw_swept = sweep == "shuffled_with_deck" or not view.deck
    drawn: Row | None = None
    if draw and (deck := (*view.deck, *swept)):
        is_shuffled_first = swept and may_draw_swept and sweep != "in_order"
        drawn = (deck[0],) if deck[0] and not is_shuffled_first else ()
        pool += tuple(filter(None, deck)) if is_shuffled_first else ()
    return Rival(
        view.rules,
        knowledge,
        rng,
        samples,
        held=placed[seat],
        pool=pool,
        size=view.hand_sizes[seat] + (drawn is not None),
        draw=drawn,
        may_draw_swept_cards=may_draw_swept,
        may_list=may_list,
    )


def _wilson(hits: int, total: int, z: float) -> float:
    spread = z * math.sqrt(hits * (total - hits) / total + z * z / 4)
    return min(1.0, max(0.0, (hits + z * z / 2 + spread) / (total + z * z)))
