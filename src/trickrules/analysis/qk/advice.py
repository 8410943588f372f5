"""Advice from a QK view, and the review of a game."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from trickrules.analysis.qk import forcing
from trickrules.analysis.qk.odds import Rival, rival_of
from trickrules.core.advice import Advice, Progress, Review, TurningPoint
from trickrules.core.checks import checked_rng, optional_seat, whole
from trickrules.core.errors import SearchLimitError
from trickrules.core.i18n import say
from trickrules.qk import Action, Discard, Draw, Play, Rules, State, View
from trickrules.qk.actions import DRAW, PASS
from trickrules.qk.cards import Row, without
from trickrules.qk.laws import referee
from trickrules.qk.public_state import Situation
from trickrules.qk.search.stock import cards_in, selections, stock_of

_WAYS = 12
_DISCARDS = 30
_TURNS = 2
_SAMPLES_TO_RANK = 400

Way = tuple[Play, ...]


class Planning:
    """The chance that a way out goes through: that no play but its last can be answered."""

    def __init__(self, rival: Rival, rng: Random, samples: int) -> None:
        self._rival, self._rng, self._samples = rival, rng, whole("samples", samples, 1)
        self._beaten: dict[tuple[int, int | None, bool], float] = {}

    def best_order(self, way: Way, situation: Situation) -> tuple[float, Way]:
        """Nobody answers the last play, so the weakest goes there, where the rules let it."""
        fixed = situation.field is not None or situation.locked
        movable = [at for at in range(fixed, len(way) - 1) if way[at].number is not None]
        if self._rival.rules.compiled.only_composites and not way[-1].factors:
            movable = []  # only a last play may lack factors
        orders = [way, *((*way[:at], *way[at + 1 :], way[at]) for at in movable)]
        rated = ((self._chance(order, situation.revolution), order) for order in orders)
        return max(rated, key=lambda pair: pair[0])

    def _chance(self, way: Way, revolution: bool) -> float:
        rules, chances = self._rival.rules, []
        for play in way[:-1]:
            revolution ^= referee.flips(rules, play)
            if not referee.clears(rules, play):
                key = len(play.cards), play.number, revolution
                if key not in self._beaten:
                    situation = Situation(play, revolution)
                    self._beaten[key] = self._rival.beats(situation, self._rng, self._samples)[0]
                chances.append(1 - self._beaten[key])
        return math.prod(chances)


def ranked(
    rules: Rules, ways: Iterable[Way], situation: Situation, rival_cards: int, **knowledge: Any
) -> list[tuple[float, Way]]:
    """Ways out of one hand, safest first, against a player whose hand is unknown."""
    if not (ways := list(ways)):
        return []
    seen = [card for play in ways[0] for card in play.all_cards]
    pool = without(rules.pack, [*seen, *(situation.field.cards if situation.field else ())])
    more = min(len(pool), whole("--against", rival_cards, 1, max(1, len(pool))) + 1)  # he may draw
    rival = Rival(rules=rules, held=(), more=more, pool=pool, **knowledge)
    planning = Planning(rival, Random(0), _SAMPLES_TO_RANK)
    return sorted((planning.best_order(way, situation) for way in ways), key=lambda it: -it[0])


def advise(
    view: View,
    rng: Random,
    *,
    samples: int = 100,
    limit: int = 20_000,
    known: Iterable[int] | None = None,
    max_size: int | None = None,
) -> tuple[Advice, ...]:
    """The first plays of the ways out, by the chance that the next player can answer none of them.

    `known` and `max_size` are what both players have by heart.
    """
    checked_rng(rng)
    if view.seat is None or view.seat != view.to_act:
        return ()
    known = None if known is None else frozenset(known)
    others = view.public_state.others(view.seat)
    rival = rival_of(view, others[0], draw=True, known=known, max_size=max_size)
    planning = Planning(rival, rng, samples)
    filters: dict[str, Any] = {"limit": limit, "known": known, "max_size": max_size}

    def plans(hand: Row, situation: Situation, most: int) -> Iterator[tuple[float, Way]]:
        with suppress(SearchLimitError):
            ways = view.rules.ways_out(hand, **situation._asdict(), **filters)
            for way in itertools.islice(ways, most):
                yield planning.best_order(way, situation)

    rated: list[tuple[Action, float, Way]] = []
    if view.discard_count:
        for part in itertools.islice(
            selections(stock_of(view.hand), view.discard_count), _DISCARDS
        ):
            rest, lead = without(view.hand, cards_in(part)), Situation(revolution=view.revolution)
            plan = next(plans(rest, lead, 1), (0.0, ())) if rest else (1.0, ())
            rated.append((Discard(cards_in(part)), *plan))
    else:
        found = plans(view.hand, view.public_state.situation, _WAYS)
        rated += [(way[0], chance, way) for chance, way in found]
        rated += [(it, 0.0, ()) for it in (DRAW, PASS) if it in view.legal_actions()]
    best: dict[Action, Advice] = {}
    for action, chance, way in sorted(rated, key=lambda each: -each[1]):
        case = "plan" if way else "goes_out" if chance else "no_plan"
        facts = {"plays": "  ".join(map(str, way)), "chance": f"{chance:.0%}", "seat": others[0]}
        why = (say(f"analysis.qk.{case}", **facts),)
        best.setdefault(action, Advice(action=action, estimate=chance, why=why))
    return tuple(best.values())


def review(
    state: State,
    *,
    seat: int | None = None,
    limit: int = forcing.DEFAULT_LIMIT,
    progress: Progress | None = None,
) -> Review:
    """The moves by which a player who did not win gave up a forced win within two turns."""
    forcing.check_two_players(state)
    seat, winners = optional_seat(seat, 2), state.result.winners if state.result else ()
    turning, unknown, after = [], [], state.at(0)
    for index, (actor, action) in enumerate(state.actions):
        before, after = after, after.apply(action, seat=actor)
        if (
            actor is not None
            and actor == before.to_act
            and actor not in winners
            and seat in (None, actor)
        ):
            had = forcing.forced_by(before, actor, _TURNS, limit)
            has = had if had.verdict != "win" else forcing.forced_by(after, actor, _TURNS, limit)
            if has.verdict == "unknown":
                unknown.append(index)
            elif (had.verdict, has.verdict) == ("win", "no"):
                facts = {"seat": actor, "action": action, "better": _first_turn(had.line)}
                why = (say("analysis.qk.gave_up", **facts),)
                turning.append(
                    TurningPoint(
                        index=index, seat=actor, action=action, better=had.line[:1], why=why
                    )
                )
        if progress:
            progress(index + 1, len(state.actions))
    searched = (say("analysis.qk.reviewed", turns=_TURNS),)
    return Review(turning_points=tuple(turning), unknown=tuple(unknown), why=searched)


def _first_turn(line: Sequence[Action]) -> str:
    return ", ".join(map(str, line[: 1 + isinstance(line[0], Draw)]))
