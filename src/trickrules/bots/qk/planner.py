"""A QK bot that plans its way out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import NamedTuple, TypeVar

from attrs import frozen

from trickrules.bots.qk import odds
from trickrules.bots.turns import check_turn
from trickrules.core.errors import SearchLimitError
from trickrules.core.ruling import Verdict
from trickrules.core.text import whole
from trickrules.qk import Action, Card, Discard, Play, View
from trickrules.qk.actions import DRAW, PASS

T = TypeVar("T")

# Searches are cut short by counts, never by the clock, so that a game is the same everywhere.
_WAYS = 12
_STEPS = 10_000
_MOST_TO_PLAN = 16  # cards
_MOST_FOR_COMPOSITES = 7
_PLAIN = ("prime", "special")

# The cost of a plan is how often it is expected to lose the lead.
_EACH_PLAY = 0.15
_PASSING = 1.0
_WORTH_A_DRAW = 0.5
_FOUL_UP_TO = 3


class _Plan(NamedTuple):
    cost: float
    first: Play


@frozen(kw_only=True)
class Planner:
    """A QK bot that splits its hand into plays, and picks the split most likely to keep the lead.

    Attributes:
        max_size: The most cards in a number that it knows. With `None` it knows them all, and
            usually wins on its first move.
    """

    max_size: int | None = 4

    def __attrs_post_init__(self) -> None:
        if self.max_size is not None:
            whole("max_size", self.max_size, 1)

    def __call__(self, view: View, rng: Random) -> Action:
        """The action of the seat whose view this is."""
        check_turn("Planner", view, View)
        if view.discard_count:
            return Discard(sorted(view.hand, key=_usefulness)[: view.discard_count])
        plan = self._plan(view, view.field)
        if plan and plan.cost <= _WORTH_A_DRAW:
            return plan.first
        if view._table.may_draw and not plan and len(view.hand) < _MOST_TO_PLAN:
            return DRAW
        # Answering may wreck a hand that would go out from the lead.
        from_lead = self._plan(view, None) if view.field else None
        if from_lead and not (plan and plan.cost <= from_lead.cost + _PASSING):
            return PASS
        if plan:
            return plan.first
        return _foul(view) or self._shedding(view) or PASS

    def _plan(self, view: View, field: Play | None) -> _Plan | None:
        """The best of the first few ways out."""
        hand, size = view.hand, self.max_size
        if size and (
            len(hand) > max(_MOST_TO_PLAN, 2 * size) or (field and len(field.cards) > size)
        ):
            return None
        ways = view.rules.ways_out(
            hand,
            field=field,
            revolution=view.revolution,
            locked=view.locked and field is not None,
            kinds=None if len(hand) <= _MOST_FOR_COMPOSITES else _PLAIN,
            max_size=size,
            limit=_STEPS,
        )
        best = None
        for way in _some(ways, _WAYS):
            plan = _ordered(view, way, answers=field is not None)
            if len(way) == 1:
                return plan
            if best is None or plan.cost < best.cost:
                best = plan
        return best

    def _shedding(self, view: View) -> Play | None:
        """With no way out in sight, the play that gets rid of the most dead wood."""
        longest = min(len(view.hand), self.max_size or len(view.hand), view.rules.max_cards or 216)
        sizes = [len(view.field.cards)] if view.field else range(longest, 0, -1)
        for size in sizes:
            if size <= longest:
                for kinds in (_PLAIN, "composite"):
                    found = view.plays(size=size, kinds=kinds, weakest_first=True, limit=_STEPS)
                    if plays := list(_some(found, 4 * _WAYS)):
                        return min(plays, key=lambda play: sum(map(_usefulness, play.all_cards)))
        return None


def _ordered(view: View, way: Sequence[Play], *, answers: bool) -> _Plan:
    """What a way out costs, with its weakest play kept for last, where nothing can beat it."""
    rules = view.rules
    rival = max(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
    risks = [odds.risk(rules, play, view.revolution, rival) for play in way]
    last = max(range(answers and len(way) > 1, len(way)), key=lambda place: (risks[place], place))
    before = [place for place in range(len(way)) if place != last]
    cost = sum(risks[place] + _EACH_PLAY for place in before)
    if answers or not before:
        return _Plan(cost, way[0])
    # Strong plays win the lead back, so the weak ones go while those are still in hand.
    return _Plan(cost, way[max(before, key=risks.__getitem__)])


def _foul(view: View) -> Play | None:
    """A foul on purpose: a few cards with no way out need more company than one draw brings."""
    hand = view.hand
    if view.field or len(hand) > min(_FOUL_UP_TO, view.deck_size) or Card.JOKER in hand:
        return None
    play = Play(hand)
    return play if view.judge(play).verdict is Verdict.FOUL else None


def _usefulness(card: Card) -> float:
    """A prime ends in 1, 3, 7 or 9, and a long number beats a short one."""
    if card is Card.JOKER:
        return 3
    return (card % 10 in (1, 3, 7, 9)) + card / 26 - 0.5


def _some(found: Iterator[T], most: int) -> Iterator[T]:
    """The first few answers of a search, or as many as it has time for."""
    with suppress(SearchLimitError):
        yield from islice(found, most)
