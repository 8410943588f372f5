"""Finding the plays of a deal that turned a forced win into a forced loss."""

from __future__ import annotations

from trickrules.analysis.napoleon import backends
from trickrules.analysis.napoleon.advice import in_words
from trickrules.analysis.napoleon.solving import Search, check_limit
from trickrules.core.advice import Progress, Review, TurningPoint
from trickrules.core.errors import SearchLimitError
from trickrules.core.i18n import Message, say
from trickrules.napoleon import Action, Phase, Play, State


def review(
    state: State,
    *,
    seat: int | None = None,
    limit: int | None = None,
    progress: Progress | None = None,
) -> Review:
    check_limit(limit)
    limit = limit or backends.fastest().patience
    actions, states = state.actions, [state.at(0)]
    for by, action in actions:
        states.append(states[-1].apply(action, seat=by))
    first = next((n for n, it in enumerate(states) if it.phase is Phase.PLAY), None)
    if first is None:
        return Review(turning_points=(), why=(say("analysis.review.no_play"),))

    # From the end backward: each search is then helped by those before it, and if one is too
    # long, so would the rest be.
    search, side = Search(states[first], limit), (state.napoleon, state.adjutant)
    found: list[TurningPoint] = []
    why: list[Message] = []
    index, total = len(actions), len(actions) - first
    try:
        if state.result:
            made = bool(state.result.won)
        else:
            search.go_to(state)
            made = search.can_make()
            why.append(say(f"analysis.review.now.{'made' if made else 'beaten'}"))
        while index > first:
            before, (by, action) = states[index - 1], actions[index - 1]
            if made != (by in side):  # a move that leaves its side winning gave nothing away
                search.go_to(before)
                search.limit = search.nodes + limit
                if search.can_make() != made:
                    found.append(_turning_point(search, before, by, action, made))
                    made = not made
            index -= 1
            if progress:
                progress(len(actions) - index, total)
        why.insert(0, say(f"analysis.review.start.{'made' if made else 'beaten'}"))
    except SearchLimitError:
        if progress:
            progress(total, total)
    turns = tuple(it for it in reversed(found) if seat in (None, it.seat))
    unknown = tuple(n for n in range(first, index) if seat in (None, actions[n][0]))
    if not turns and not unknown:
        why.append(say(f"analysis.review.{'clean' if seat is None else 'clean_seat'}", seat=seat))
    why.append(say("analysis.review.plays_only"))
    return Review(turning_points=turns, unknown=unknown, why=tuple(why))


def _turning_point(
    search: Search, before: State, seat: int, action: Action, made: bool
) -> TurningPoint:
    plays = search.plays if seat == before.to_act else []
    better = tuple(play for play in plays if search.can_make([play]) != made)
    case = "let_through" if made else "threw_away"
    jokers = before.rules.jokers
    facts = {"seat": seat, "trick": len(before.public_state.taken) + 1}
    if isinstance(action, Play):
        why = [say(f"analysis.review.{case}", play=in_words(action, jokers), **facts)]
    else:
        why = [say("analysis.review.resigned", **facts)]
    if better:
        listed = in_words(better[0], jokers)
        for play in better[1:]:
            listed = say("analysis.review.either", one=listed, other=in_words(play, jokers))
        why.append(say("analysis.review.better", plays=listed))
    return TurningPoint(
        index=len(before.actions), seat=seat, action=action, better=better, why=tuple(why)
    )
