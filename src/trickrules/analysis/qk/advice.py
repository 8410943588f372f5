"""Advice from a QK view, and the review of a game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from trickrules.analysis.qk import forcing
from trickrules.analysis.qk.odds import Rival, rival_of
from trickrules.analysis.qk.plans import DEFAULT_LIMIT, Plan, PlanSearch
from trickrules.core.advice import Advice, Progress, Review, TurningPoint
from trickrules.core.checks import checked_rng, optional_seat, whole
from trickrules.core.i18n import Message, say
from trickrules.qk import Action, Discard, Play, Rules, State, View
from trickrules.qk.actions import DRAW, PASS
from trickrules.qk.cards import Row, without
from trickrules.qk.public_state import Situation
from trickrules.qk.search.query import Knowledge
from trickrules.qk.search.stock import cards_in, selections, stock_of

_PLANS = 8
_DISCARDS = 30
_TURNS = 2
_SAMPLES_OF_A_STRANGER = 200


def stranger(rules: Rules, seen: Row, cards: int, knowledge: Knowledge) -> Rival:
    """Make a rival with so many unknown cards and a draw, for a question without a game."""
    pool = without(rules.pack, seen)
    size = whole("--against", cards, 1, max(1, len(pool)))
    return Rival(
        rules,
        knowledge,
        Random(0),
        _SAMPLES_OF_A_STRANGER,
        pool=pool,
        size=size + 1,
        draw=() if size < len(pool) else None,
        may_draw_swept_cards=rules.sweep == "shuffled_with_deck" or size == len(pool),
    )


def caveats(plans: Iterable[Plan], is_cut_short: bool) -> Iterator[Message]:
    """Say what a search for plans did not rule out."""
    plans = list(plans)
    if all(plan.chance < 1 for plan in plans):
        if is_cut_short:
            yield say("analysis.qk.cut_short" if plans else "analysis.qk.none_found")
        elif plans:
            yield say("analysis.qk.only_strong")
    if any(plan.may_be_too_high for plan in plans):
        yield say("analysis.qk.unsearched")


def advise(
    view: View,
    rng: Random,
    *,
    samples: int = 100,
    limit: int | None = None,
    known: Iterable[int] | None = None,
    max_size: int | None = None,
) -> tuple[Advice, ...]:
    """Rank the first plays of the safest plans. Every player knows `known` and `max_size`."""
    checked_rng(rng)
    knowledge = Knowledge.read(view.rules, known, max_size)
    if view.seat is None or view.seat != view.to_act:
        return ()
    others = view.public_state.others(view.seat)
    rivals = [
        rival_of(view, it, knowledge, rng, samples, may_list=len(others) == 1) for it in others
    ]
    plans: dict[Action, Plan | None] = {}
    if view.discard_count:
        choices = selections(stock_of(view.hand), view.discard_count)
        lead, is_cut_short = Situation(revolution=view.revolution), False
        for cards in map(cards_in, islice(choices, _DISCARDS)):
            rest = without(view.hand, cards)
            search = PlanSearch(view.rules, rest, lead, rivals, limit=limit or DEFAULT_LIMIT // 5)
            plans[Discard(cards)] = next(iter(search.plans(1)), None) if rest else Plan(1.0, ())
            is_cut_short |= search.is_cut_short
        is_cut_short |= any(choices)
    else:
        search = PlanSearch(view.rules, view.hand, view.public_state.situation, rivals, limit=limit)
        for plan in search.plans(_PLANS):
            plans.setdefault(plan.plays[0], plan)
        plans |= {it: None for it in (DRAW, PASS) if it in view.legal_actions()}
        is_cut_short = search.is_cut_short
    shared = tuple(caveats(filter(None, plans.values()), is_cut_short))
    advice = (
        Advice(
            action=action,
            estimate=plan.chance if plan else 0.0,
            plan=plan.plays if plan else (),
            why=(*_reasons(action, plan), *shared),
        )
        for action, plan in plans.items()
    )
    return tuple(sorted(advice, key=lambda it: -it.estimate))


def _reasons(action: Action, plan: Plan | None) -> Iterator[Message]:
    if plan is None:
        yield say("analysis.qk.no_plan")
    elif plan.plays in ((), (action,)):
        yield say("analysis.qk.goes_out")
    else:
        # Once a discard is made, it may be another player's lead.
        case = "once_leading" if isinstance(action, Discard) else "plan"
        case = "certain" if case == "plan" and plan.chance == 1 else case
        plays = ", ".join(map(str, plan.plays))
        yield say(f"analysis.qk.{case}", plays=plays, chance=f"{plan.chance:.0%}")
        yield from (say("analysis.qk.lead_low", low=low, high=high) for low, high in plan.low_leads)


def review(
    state: State,
    *,
    seat: int | None = None,
    known: Iterable[int] | None = None,
    max_size: int | None = None,
    limit: int = forcing.DEFAULT_LIMIT,
    progress: Progress | None = None,
) -> Review:
    """Find the moves by which a player who did not win gave up a short forced win."""
    forcing.check_two_players(state)
    knowledge = Knowledge.read(state.rules, known, max_size)
    winners = state.result.winners if state.result else ()
    reviewed = {0, 1}.difference(winners) & ({0, 1} if optional_seat(seat, 2) is None else {seat})
    turning, unknown, after = [], [], state.at(0)
    for index, (actor, action) in enumerate(state.actions):
        before, after = after, after.apply(action, seat=actor)
        if actor is not None and actor == before.to_act and actor in reviewed:
            had = forcing.forced_by(before, actor, _TURNS, limit, knowledge)
            has = forcing.forced_by(after, actor, _TURNS, limit, knowledge) if had else had
            if has.verdict == "unknown":
                unknown.append(index)
            elif had and not has:
                turning.append(_turning_point(before, actor, action, had.line, knowledge, limit))
        if progress:
            progress(index + 1, len(state.actions))
    case = "reviewed_by_heart" if knowledge.is_limited else "reviewed"
    why = (say(f"analysis.qk.{case}", turns=_TURNS),)
    return Review(turning_points=tuple(turning), unknown=tuple(unknown), why=why)


def _turning_point(
    state: State, seat: int, action: Action, line: forcing.Line, knowledge: Knowledge, limit: int
) -> TurningPoint:
    """Describe a lost win. It shows the win with the shortest numbers, the easiest to see."""
    own = (it for actor, it in forcing.with_seats(state, line) if actor == seat)
    longest = max((len(it.cards) for it in own if isinstance(it, Play)), default=0)
    caveat: tuple[Message, ...] = ()
    for size in range(1, longest):
        shorter = knowledge._replace(max_size=size)
        found = forcing.forced_by(state, seat, _TURNS, 1 + limit // 2, shorter)
        if found:
            line = found.line
            break
        if found.verdict == "unknown":
            caveat = (say("analysis.qk.maybe_shorter"),)
    written = forcing.written(state, seat, line)
    why = say("analysis.qk.gave_up", seat=seat, action=action, better=line[0], line=written)
    return TurningPoint(
        index=len(state.actions),
        seat=seat,
        action=action,
        better=line[:1],
        line=line,
        why=(why, *caveat),
    )
