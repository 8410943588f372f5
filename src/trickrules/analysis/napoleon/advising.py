"""Advice for a seat: each action is tried in deals that fit its view, with all hands open."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from trickrules.analysis.napoleon import preparing
from trickrules.analysis.napoleon.searching import Search
from trickrules.analysis.napoleon.solving import check_limit
from trickrules.analysis.results import Advice
from trickrules.core.messages import say
from trickrules.core.text import whole
from trickrules.napoleon import Action, Pass, Phase, Play, Role, State, View


def advise(
    view: View, rng: Random, *, samples: int = 20, tricks: int = 5, limit: int | None = None
) -> tuple[Advice, ...]:
    whole("samples", samples, 1)
    whole("tricks", tricks, 1)
    check_limit(limit)
    if view.seat is None or view.seat != view.to_act:
        return ()
    in_play = view.phase is Phase.PLAY
    actions = list(view.legal_actions()) if in_play else preparing.candidates(view)
    is_ally = in_play and view.role is Role.ALLY
    outcomes = [list(_tried(view.sample(rng), actions, tricks, limit)) for _ in range(samples)]

    is_guessed = view.rules.cards_per_hand - len(view._table.taken) > tricks
    method = say(f"analysis.advice.{'guessed' if is_guessed else 'solved'}", tricks=tricks)
    advice = []
    for action, tries in zip(actions, zip(*outcomes, strict=True), strict=True):
        wins = sum(made != is_ally for made, _ in tries)
        points = sum(points for _, points in tries) / samples
        why = [say("analysis.advice.wins", wins=wins, samples=samples, points=f"{points:.1f}")]
        why += [say("analysis.advice.unopposed")] * (view.phase is Phase.AUCTION)
        advice.append(
            Advice(action=action, estimate=wins / samples, points=points, why=(*why, method))
        )
    if view.phase is Phase.AUCTION:
        advice.append(Advice(action=Pass(), estimate=0.5, why=(say("analysis.advice.pass"),)))
    sign = 1 if is_ally else -1
    return tuple(sorted(advice, key=lambda it: (-it.estimate, sign * (it.points or 0))))


def _tried(
    deal: State, actions: Sequence[Action], tricks: int, limit: int | None
) -> Iterator[tuple[bool, int]]:
    """For each action, whether Napoleon's side then wins, and its points."""
    shared = Search(deal, limit, tricks=tricks) if deal.phase is Phase.PLAY else None
    for action in actions:
        search = shared or Search(preparing.prepared(deal.apply(action)), limit, tricks=tricks)
        plays = [action] if isinstance(action, Play) else [search.likeliest()]
        points = search.points(plays)
        yield search.is_made(points, plays), points
