"""`advise` and `review`, which take either game."""

from __future__ import annotations

from random import Random
from typing import Any

from trickrules import napoleon
from trickrules.analysis.napoleon import advising, reviewing
from trickrules.analysis.results import Advice, Progress, Review
from trickrules.core.errors import NotationError
from trickrules.core.game import GameState, GameView, checked_rng, optional_seat
from trickrules.core.text import quoted


def advise(
    view: GameView,
    rng: Random,
    *,
    samples: int | None = None,
    tricks: int | None = None,
    limit: int | None = None,
) -> tuple[Advice, ...]:
    """What a seat might do, best first, from its view alone. Out of turn there is nothing.

    In Napoleon, each action is tried in deals drawn from `view.sample`. Those are played with all
    hands open, so the estimates compare actions better than they foretell the result.

    Args:
        view: The view of the seat whose turn it is.
        rng: The source of the samples.
        samples: How many deals to draw. In Napoleon, 20 by default.
        tricks: In Napoleon, how many of the last tricks are solved exactly: 5 by default. Those
            before are played by rule of thumb. Each trick more costs about five times as much.
        limit: The most nodes for one search, before it raises `SearchLimitError`.
    """
    checked_rng(rng)
    if isinstance(view, napoleon.View):
        return advising.advise(view, rng, **_given(samples=samples, tricks=tricks, limit=limit))
    raise NotationError(f"advise needs a seat's view, from state.view(seat), not {quoted(view)}.")


def review(
    state: GameState,
    *,
    seat: int | None = None,
    limit: int | None = None,
    progress: Progress | None = None,
) -> Review:
    """The moves of a game that gave away a forced win, each with the better ones.

    This is hindsight, with all hands open. The game need not be over.

    Args:
        state: The game.
        seat: Whose moves to list. By default, everyone's.
        limit: The most nodes to spend on one move. By default, some seconds' worth. Moves that
            would need more are listed as `unknown`.
        progress: Is called with how many moves have been looked at, and out of how many.
    """
    if not isinstance(state, napoleon.State):
        raise NotationError(f"review needs a game's state, with every hand, not {quoted(state)}.")
    seat = optional_seat(seat, state.rules.players)
    return reviewing.review(state, seat=seat, progress=progress, **_given(limit=limit))


def _given(**arguments: Any) -> dict[str, Any]:
    """Those that the caller gave, so that each game keeps its own defaults."""
    return {name: value for name, value in arguments.items() if value is not None}
