"""`advise` and `review`, which take either game."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import Any

from trickrules import napoleon, qk
from trickrules.analysis import qk as qk_analysis
from trickrules.analysis.napoleon import advice
from trickrules.analysis.napoleon.review import review as review_deal
from trickrules.core.advice import Advice, Progress, Review
from trickrules.core.checks import checked_rng, optional_seat
from trickrules.core.errors import NotationError
from trickrules.core.game import GameState, GameView
from trickrules.core.text import quoted


def advise(
    view: GameView,
    rng: Random,
    *,
    samples: int | None = None,
    tricks: int | None = None,
    known: Iterable[int] | None = None,
    max_size: int | None = None,
    limit: int | None = None,
) -> tuple[Advice, ...]:
    """Rank what a seat might do, best first, from its view alone. Out of turn it gives nothing.

    In Napoleon, each action is played out with all hands open, in deals that fit the view. Deals
    that explain the bids, the call and the play so far are drawn more often. In QK, it gives the
    first plays of the plans that are likeliest to go out without losing the lead.

    Args:
        view: The view of the seat whose turn it is.
        rng: The source of the samples.
        samples: How many deals to draw. By default, 20 in Napoleon and 100 in QK.
        tricks: In Napoleon, how many of the last tricks are solved exactly: 5 by default. Those
            before are played by rule of thumb. Each trick more costs about five times as much.
        known: In QK, the numbers that the players have by heart, as in `Rules.plays`.
        max_size: In QK, the most cards in a number that they know.
        limit: The most nodes for one search. Napoleon then raises `SearchLimitError`, and QK gives
            the best plans found so far, with a reason that says what was not ruled out.
    """
    checked_rng(rng)
    shared, by_heart = _given(samples=samples, limit=limit), _given(known=known, max_size=max_size)
    if isinstance(view, napoleon.View):
        if by_heart:
            raise NotationError(f"{min(by_heart)} is for QK, but this view is of Napoleon.")
        return advice.advise(view, rng, **shared, **_given(tricks=tricks))
    if isinstance(view, qk.View):
        if tricks is not None:
            raise NotationError("tricks is for Napoleon, but this view is of QK.")
        return qk_analysis.advise(view, rng, **shared, **by_heart)
    raise NotationError(f"advise needs a seat's view, from state.view(seat), not {quoted(view)}.")


def review(
    state: GameState,
    *,
    seat: int | None = None,
    known: Iterable[int] | None = None,
    max_size: int | None = None,
    limit: int | None = None,
    progress: Progress | None = None,
) -> Review:
    """Find the moves of a game that gave away a forced win, each with the better ones.

    This is hindsight, with all hands open. The game need not be over. In Napoleon it judges the
    card play. In QK, for two players, it looks for wins within two turns.

    Args:
        state: The game.
        seat: Whose moves to list. By default, everyone's.
        known: In QK, the numbers that the reviewed player has by heart, as in `Rules.plays`. Only
            wins that use these count.
        max_size: In QK, the most cards in a number that the player knows.
        limit: The most nodes to spend on one move. By default, at most some seconds' worth.
            Moves that would need more are listed as `unknown`.
        progress: Is called with how many moves have been looked at, and out of how many.
    """
    if not isinstance(state, napoleon.State | qk.State):
        raise NotationError(f"review needs a game's state, with every hand, not {quoted(state)}.")
    if not (progress is None or callable(progress)):
        raise NotationError(f"progress must be a function of two numbers, not {quoted(progress)}.")
    given = _given(seat=optional_seat(seat, state.rules.players), limit=limit, progress=progress)
    by_heart = _given(known=known, max_size=max_size)
    if isinstance(state, qk.State):
        return qk_analysis.review(state, **given, **by_heart)
    if by_heart:
        raise NotationError(f"{min(by_heart)} is for QK, but this game is of Napoleon.")
    return review_deal(state, **given)


def _given(**arguments: Any) -> dict[str, Any]:
    """Keep the arguments that the caller gave, so that each game keeps its own defaults."""
    return {name: value for name, value in arguments.items() if value is not None}
