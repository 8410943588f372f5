"""A QK bot that plans its way out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import NamedTuple, TypeVar

from attrs import frozen

from trickrules.bots.turns import check_turn
from trickrules.core.checks import whole
from trickrules.core.errors import SearchLimitError
from trickrules.core.ruling import Verdict
from trickrules.qk import Action, Card, Discard, Play, Rules, View
from trickrules.qk.actions import DRAW, PASS
from trickrules.qk.laws.referee import clears, flips


def risk(rules: Rules, play: Play, revolution: bool, rival_hand: int) -> float:
    """Guess the chance that a play is beaten, when the largest other hand has so many cards."""
    size = len(play.cards)
    if size > rival_hand or clears(rules, play):
        return 0.0
    # A number's length says most about it: each ten or court card adds a digit.
    digits = str(play.number)
    first = int(digits[:2]) / 14 if len(digits) == 2 * size else int(digits[0]) / 10
    height = (len(digits) - size + first) / (size + 1)
    room = height if revolution != flips(rules, play) else 1 - height
    choices = 1 + 0.5 * (rival_hand - size)
    return float(1 - (1 - room) ** choices)


def usefulness(card: Card) -> float:
    """A prime ends in 1, 3, 7 or 9, and a long number beats a short one."""
    if card is Card.JOKER:
        return 3
    return (card % 10 in (1, 3, 7, 9)) + card / 50 - 0.6


T = TypeVar("T")

# Searches are cut short by counts, never by the clock, so that a game is the same everywhere.
_WAYS = 8
_PLAYS = 40
_STEPS = 4_000
_PLAIN = ("prime", "special")

# These are sizes of hands.
_MOST_TO_PLAN = 12  # beside the cards of one play
_MOST_FOR_COMPOSITES = 7
_MOST_TO_FOUL = 3
_NEARLY_OUT = 4

# The cost of a plan is how often it is expected to lose the lead.
_EACH_PLAY = 0.15
_PASSING = 1.5


class _Plan(NamedTuple):
    cost: float
    first: Play


@frozen(kw_only=True)
class Planner:
    """A QK bot that splits its hand into plays, and picks the split most likely to keep the lead.

    With no way out in sight it draws, sheds the cards that cannot end a prime, or fouls on purpose
    to take more. Its searches are short, so on a large hand it can overlook a way out.

    Attributes:
        max_size: The most cards in a number that it knows. With `None` it knows them all, and
            usually wins on its first move.
    """

    max_size: int | None = 4

    def __attrs_post_init__(self) -> None:
        if self.max_size is not None:
            whole("max_size", self.max_size, 1)

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose an action for the seat whose view this is."""
        check_turn("Planner", view, View)
        if view.discard_count:
            return Discard(sorted(view.hand, key=usefulness)[: view.discard_count])
        plan, is_urgent = self._plan(view, view.field), _is_urgent(view)
        if plan and (plan.cost <= _PASSING or is_urgent or not view.field):
            return plan.first
        # An answer or a draw may wreck a hand that would go out from the lead.
        from_lead = self._plan(view, None) if view.field and not is_urgent else None
        if from_lead and not (plan and plan.cost <= from_lead.cost + _PASSING):
            return PASS
        if plan:
            return plan.first
        may_draw = DRAW in view.legal_actions()
        if may_draw and len(view.hand) < _MOST_TO_PLAN:
            return DRAW
        return self._shedding(view) or (DRAW if may_draw else _foul(view) or PASS)

    def _plan(self, view: View, field: Play | None) -> _Plan | None:
        """Return the best of the first few ways out."""
        hand, size = view.hand, self.max_size
        if size and (len(hand) > _MOST_TO_PLAN + size or (field and len(field.cards) > size)):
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
        for way in first_few(ways, _WAYS):
            plan = _ordered(view, way, answers=field is not None)
            if len(way) == 1:
                return plan
            if best is None or plan.cost < best.cost:
                best = plan
        return best

    def _shedding(self, view: View) -> Play | None:
        """Find the longest play that leaves the hand no worse."""
        hand = view.hand
        longest = min(len(hand), self.max_size or len(hand))
        sizes = [len(view.field.cards)] if view.field else range(longest, 0, -1)
        # Cards that can end a prime are needed to get rid of the others.
        spare = max(0, _worth(hand))
        must_play = len(hand) > _MOST_TO_PLAN or (view.field is not None and _is_urgent(view))
        for kinds in (_PLAIN, "composite"):
            for size in sizes:
                if size <= longest:
                    found = view.plays(size=size, kinds=kinds, weakest_first=True, limit=_STEPS)
                    play = min(first_few(found, _PLAYS), key=_loss, default=None)
                    if play and (must_play or _loss(play) <= spare):
                        return play
        return None


def _is_urgent(view: View) -> bool:
    """Whether another player is likely to go out, if given the lead."""
    others = (size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
    return any(0 < size <= _NEARLY_OUT for size in others)


def _loss(play: Play) -> float:
    return _worth(play.all_cards)


def _worth(cards: Sequence[Card]) -> float:
    return sum(map(usefulness, cards))


def _ordered(view: View, way: Sequence[Play], *, answers: bool) -> _Plan:
    """Rate a way out, with its weakest play kept for last, where nothing can beat it."""
    rules = view.rules
    rival = max(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
    risks = [risk(rules, play, view.revolution, rival) for play in way]
    last = max(range(answers and len(way) > 1, len(way)), key=lambda place: (risks[place], place))
    before = [place for place in range(len(way)) if place != last]
    cost = sum(risks[place] + _EACH_PLAY for place in before)
    if answers or not before:
        return _Plan(cost, way[0])
    # Strong plays win the lead back, so the weak ones go while those are still in hand.
    weakest = way[max(before, key=risks.__getitem__)]
    # Some plays are allowed only as the last, such as a prime in a game of composites.
    return _Plan(cost, weakest if view.judge(weakest).is_legal else way[0])


def _foul(view: View) -> Play | None:
    """Foul on purpose, since a few cards with no way out need more than one draw."""
    hand = view.hand
    if view.field or len(hand) > min(_MOST_TO_FOUL, view.deck_size) or Card.JOKER in hand:
        return None
    play = Play(hand)
    return play if view.judge(play).verdict is Verdict.FOUL else None


def first_few(found: Iterator[T], most: int) -> Iterator[T]:
    """Yield a search's first answers, up to its limit. A bot claims nothing about the rest."""
    with suppress(SearchLimitError):
        yield from islice(found, most)
