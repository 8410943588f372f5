"""The check that every bot makes first."""

from __future__ import annotations

from trickrules.core.errors import NotationError
from trickrules.core.game import GameView, no_action
from trickrules.core.text import quoted


def check_view(bot: str, view: object, *kinds: type[GameView]) -> GameView:
    """Refuse anything that is not a view of one of these kinds."""
    if not isinstance(view, kinds):
        games = " or ".join(f"{kind.__module__.split('.')[1]}.View" for kind in kinds)
        raise NotationError(f"{bot} needs a {games}, from state.view(seat), not {quoted(view)}.")
    return view


def check_turn(bot: str, view: object, *kinds: type[GameView]) -> None:
    """Also refuse the view of a seat whose turn it is not."""
    if not (seen := check_view(bot, view, *kinds)).is_my_turn:
        raise no_action(seen.to_act)
