"""What a view and a draft tell a client. The writer and the schema both go by these functions."""

from collections.abc import Callable
from typing import Any, NamedTuple

from trickrules import napoleon, qk
from trickrules.core.game import GameView
from trickrules.napoleon.engine.exchanges import Exchanges

Getters = dict[str, Callable[[Any], Any]]


class Tap(NamedTuple):
    """A tap that is open. Send its `text` back."""

    text: str


class Exchange(NamedTuple):
    """How to act in the exchange: change trumps, or discard what must go and `choose` more."""

    trump_changes: tuple[napoleon.NameTrump, ...]
    must_discard: tuple[napoleon.Card, ...]
    choose: int
    choose_from: tuple[napoleon.Card, ...]


def taps(view: GameView) -> tuple[Tap, ...]:
    """The taps that can begin an action of this seat."""
    return tuple(map(Tap, view.draft().taps))


def blind_size(view: napoleon.View) -> int:
    """How many cards the blind has."""
    return view.rules.blind_size


def total_points(view: napoleon.View) -> int:
    """How many point cards the pack has."""
    return view.rules.total_points


def legal_actions(view: napoleon.View) -> tuple[napoleon.Action, ...] | None:
    """This seat's legal actions. The discards can run to thousands, so see `exchange` for those."""
    actions = view.legal_actions()
    return None if isinstance(actions, Exchanges) else tuple(actions)


def exchange(view: napoleon.View) -> Exchange | None:
    """How to make an action, when it is this seat's to discard."""
    actions = view.legal_actions()
    if not isinstance(actions, Exchanges):
        return None
    return Exchange(actions.changes, actions.must, actions.choose, actions.may)


def may_draw(view: qk.View) -> bool:
    """Whether this seat may draw now."""
    return qk.Draw() in view.legal_actions()


def properties(kind: type, names: str) -> Getters:
    return {name: getattr(kind, name).fget for name in names.split()}


def _named(*functions: Callable[[Any], Any]) -> Getters:
    return {function.__name__: function for function in functions}


_EVERY_VIEW = "seat first phase to_act action_count hand hand_sizes unseen result events"
_NAPOLEON = """role bid bidder napoleon contract trump called adjutant is_alone decided blind
discards trick tricks points playable_cards"""
_QK = "field pile revolution locked has_drawn deck_size deck discard_count known_cards lost"

VIEW_FIELDS: dict[str, Getters] = {
    "napoleon": properties(napoleon.View, f"{_EVERY_VIEW} {_NAPOLEON}")
    | _named(blind_size, total_points, legal_actions, exchange, taps),
    "qk": properties(qk.View, f"{_EVERY_VIEW} {_QK}") | _named(may_draw, taps),
}
STANDINGS = "deals_played totals wins leaders winners is_over next_first results"
