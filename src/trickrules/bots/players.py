"""The bots that play both games."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias, overload

from trickrules import napoleon, qk
from trickrules.bots.napoleon.heuristic import choose
from trickrules.bots.qk.planner import Planner
from trickrules.bots.turns import check_turn
from trickrules.core.game import GameView

Bot: TypeAlias = Callable[[Any, Random], Any]
"""A callable that takes a view and a `random.Random`, and gives an action or its text."""

_PLANNER = Planner()


def random(view: GameView, rng: Random) -> Any:
    """Take any legal action, in either game.

    It is a baseline for other bots. It says little about a rule: random bidders go to 20 and lose.

    Args:
        view: The view of the seat whose turn it is.
        rng: The source of all its choices.
    """
    check_turn("random", view, napoleon.View, qk.View)
    return view.random_action(rng)


@overload
def heuristic(view: napoleon.View, rng: Random) -> napoleon.Action: ...
@overload
def heuristic(view: qk.View, rng: Random) -> qk.Action: ...
@overload
def heuristic(view: GameView, rng: Random) -> Any: ...
def heuristic(view: GameView, rng: Random) -> Any:
    """Play either game sensibly and fast, under any options.

    In Napoleon it bids from its hand, calls the best card that it lacks, and weighs each play by
    who is likely to take the trick. It asks the engine what beats what, so it uses a `Power` of
    your own too. In QK it is `Planner()`.

    Args:
        view: The view of the seat whose turn it is.
        rng: Not used: the same view always gets the same action.
    """
    if isinstance(view, qk.View):
        return _PLANNER(view, rng)
    check_turn("heuristic", view, napoleon.View, qk.View)
    assert isinstance(view, napoleon.View)
    return choose(view)
