"""How likely a QK play is to be beaten, from what one seat knows."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from attrs import field, frozen

from trickrules.core.checks import checked_rng, flag, whole
from trickrules.core.errors import IllegalActionError, NotationError, RulesError, SearchLimitError
from trickrules.core.i18n import Explainable, Message, say
from trickrules.core.ruling import Verdict
from trickrules.core.text import quoted
from trickrules.qk import Play, Rules, View, engine, search
from trickrules.qk.cards import Row, missing_from
from trickrules.qk.laws import referee
from trickrules.qk.notation import as_play
from trickrules.qk.public_state import Situation

_STEPS_A_HAND = 2_000
_STEPS_FOR_ANY_HAND = 20_000
_PLAYS_FOR_ANY_HAND = 300
_Z = 1.959964  # for 95%


@frozen(kw_only=True)
class Chance(Explainable):
    """How likely the next player is to have an answer.

    Attributes:
        value: From 0 to 1.
        low: The low end of its 95% interval.
        high: The high end. A hand that was too large to search counts towards this alone.
        is_exact: Whether it is no estimate: nothing can answer, or every hand was tried.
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


@frozen(kw_only=True)
class Rival:
    """What is known of the next player."""

    rules: Rules
    held: Row  # for certain
    more: int  # cards, from the pool
    pool: Row
    known: Any = None
    max_size: int | None = None

    def beats(self, situation: Situation, rng: Random, samples: int) -> tuple[float, float, float]:
        """The chance and its interval."""
        if not self._could_beat(situation):
            return 0.0, 0.0, 0.0
        is_listed = math.comb(len(self.pool), self.more) <= samples
        draws: Iterable[Iterable[Any]] = (
            itertools.combinations(self.pool, self.more)
            if is_listed
            else (rng.sample(self.pool, self.more) for _ in range(samples))
        )
        tally: Counter[bool | None] = Counter()
        answers: list[Row] = []
        for hand, times in Counter(tuple(sorted((*self.held, *it))) for it in draws).items():
            tally[self._has_answer(hand, situation, answers)] += times
        sure, possible, total = tally[True], tally[True] + tally[None], tally.total()
        if is_listed:
            return sure / total, sure / total, possible / total
        return sure / total, _wilson(sure, total, -_Z), _wilson(possible, total, _Z)

    def _could_beat(self, situation: Situation) -> bool:
        """False only if no hand that he can have holds an answer."""
        size = len(situation.field.cards) if situation.field else 0
        if not 0 < size <= min(len(self.held) + self.more, self.max_size or size):
            return False
        if self.rules.compiled.only_composites and len(self.held) + self.more <= referee.SMALL_HAND:
            return True  # he may go out without factors, which a larger hand could not
        usable = [card for card, n in Counter(self.pool).items() for _ in range(min(n, self.more))]
        try:
            plays = self._plays((*self.held, *usable), situation, _STEPS_FOR_ANY_HAND)
            return any(
                len(missing_from(self.held, play.all_cards)) <= self.more or n > _PLAYS_FOR_ANY_HAND
                for n, play in enumerate(plays)
            )
        except SearchLimitError:
            return True

    def _has_answer(self, hand: Row, situation: Situation, answers: list[Row]) -> bool | None:
        # An answer that an earlier hand had is far quicker to look for than a new one.
        if any(not missing_from(hand, cards) for cards in answers[:8]):
            return True
        try:
            play = next(self._plays(hand, situation, _STEPS_A_HAND), None)
        except SearchLimitError:
            return None
        answers += [play.all_cards] if play and 1 < len(play.all_cards) < len(hand) else []
        return play is not None

    def _plays(self, hand: Row, situation: Situation, limit: int) -> Iterator[Play]:
        for kinds in ("prime special", "composite"):
            yield from search.plays(
                self.rules, hand, situation, kinds=kinds, limit=limit, known=self.known
            )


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

    His hand is taken to be the cards that he is known to have, and any others of the unseen cards,
    all equally likely. Nothing is read into what he chose to play.

    Args:
        view: The view of the seat to act.
        play: A legal play, or its text.
        rng: The source of the sampled hands.
        samples: How many hands to try. If there are no more than this, all are tried.
        draw: Whether to count the card that he may draw first.
        known: The numbers that he has by heart, as in `Rules.plays`. By default, all.
        max_size: The most cards in a number that he knows.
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
        why = (say("analysis.qk.unanswerable", play=play),)
        return Chance(value=0.0, low=0.0, high=0.0, is_exact=True, why=why)

    swept = play.factor_cards
    rival = rival_of(view, after.to_act, draw=draw, known=known, max_size=max_size, swept=swept)
    value, low, high = rival.beats(after.situation, rng, samples)
    shares = {"value": f"{value:.1%}", "low": f"{low:.1%}", "high": f"{high:.1%}"}
    case = "never" if high == 0 else "exactly" if low == high else "about"
    said = [say(f"analysis.qk.{case}", seat=after.to_act, play=play, **shares)]
    said += [say("analysis.qk.limited")] if known is not None or max_size else []
    said += [say("analysis.qk.with_draw" if draw else "analysis.qk.no_draw")] * (
        after.deck_size > 0
    )
    return Chance(value=value, low=low, high=high, is_exact=low == high, why=tuple(said))


def rival_of(
    view: View, seat: int, *, draw: bool, known: Any, max_size: int | None, swept: Row = ()
) -> Rival:
    """`swept` goes under the deck before he may draw."""
    placed, pool = view.placed_cards()
    held = placed[seat]
    more = view.hand_sizes[seat] - len(held)
    if draw and (deck := (*view.deck, *swept)):
        sweep = view.rules.sweep
        is_shuffled_first = swept and (sweep == "shuffled_with_deck" or not view.deck)
        if deck[0] and (sweep == "in_order" or not is_shuffled_first):
            held += (deck[0],)
        else:
            mixed = filter(None, deck) if is_shuffled_first and sweep != "in_order" else ()
            pool, more = (*pool, *mixed), more + 1
    return Rival(
        rules=view.rules,
        held=held,
        more=min(more, len(pool)),
        pool=pool,
        known=None if known is None else frozenset(known),
        max_size=max_size if max_size is None else whole("max_size", max_size, 1),
    )


def _wilson(hits: int, total: int, z: float) -> float:
    spread = z * math.sqrt(hits * (total - hits) / total + z * z / 4)
    return min(1.0, max(0.0, (hits + z * z / 2 + spread) / (total + z * z)))
