"""What is stored as JSON: the kinds of document, and cards, actions, events and decisions."""

from __future__ import annotations

import functools
import re
import typing
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NamedTuple

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from trickrules import napoleon, qk
from trickrules.core.advice import Advice, Review, TurningPoint
from trickrules.core.errors import RecordError, TrickrulesError
from trickrules.core.forms import Option
from trickrules.core.game import GameView
from trickrules.core.i18n import Message, Translator, say
from trickrules.core.ruling import Decision, Ruling
from trickrules.core.text import quoted
from trickrules.match.match import Match
from trickrules.match.standings import MatchView
from trickrules.napoleon.engine.choices import Exchanges
from trickrules.records.text import short_action

GAMES: dict[str, Any] = {"napoleon": napoleon, "qk": qk}
_IN_EACH_GAME = {"rules": "Rules", "state": "State", "view": "View", "draft": "Draft"}
_IN_EACH_GAME |= {"action": "Action", "event": "Event", "result": "Result"}

KINDS: dict[str, Any] = {
    **{
        f"{name}.{kind}": getattr(game, it)
        for name, game in GAMES.items()
        for kind, it in _IN_EACH_GAME.items()
    },
    **{f"{name}.match": Match for name in GAMES},
    **{f"{name}.match_view": MatchView for name in GAMES},
    "qk.ruling": qk.Ruling,
    "napoleon.ruling": Ruling,
    "napoleon.trick": napoleon.Trick,
    "napoleon.settlement": napoleon.Settlement,
}
"""The class of each `type` of document. The writer, the reader and the schema all go by this."""

REPORTS: dict[str, Any] = {
    "advice": Advice,
    "review": Review,
    "turning_point": TurningPoint,
    "option": Option,
}
"""What is written for a client and never read back. Both games share these, field for field."""

DECISIONS = {
    name: it for name, it in KINDS.items() if isinstance(it, type) and issubclass(it, Decision)
}
UPDATES = {"update": "view", "match_update": "match_view"}
"""The kinds of update, and what each makes once it is joined to what the client has."""
_LARGEST_EXACT = 2**53

# A converter compiles its hooks, which is too slow to do again for each language and set of names.
TRANSLATOR: ContextVar[Translator | None] = ContextVar("translator", default=None)
"""While this is set, each event and decision is written with its explanation."""


def tag(kind: type) -> str:
    """Turn `TrickWon` into `trick_won`."""
    return re.sub("(?<=.)([A-Z])", r"_\1", kind.__name__).lower()


@functools.cache
def converter() -> cattrs.Converter:
    made = cattrs.Converter(unstruct_collection_overrides={tuple: list})
    for card in (napoleon.Card, qk.Card):
        made.register_unstructure_hook(card, str)
        made.register_structure_hook(card, lambda text, kind: kind(str(text)))
    made.register_unstructure_hook(
        Message, lambda said: {"key": said.key, "facts": dict(said.facts)}
    )
    made.register_structure_hook(Message, _message)
    made.register_structure_hook_func(lambda kind: kind == int | float, _score)
    made.register_unstructure_hook_func(lambda kind: kind == int | float, _score_data)
    for game in GAMES.values():
        _add_actions(made, game)
    for decision in DECISIONS.values():
        _add_fields(made, decision)
    for game in GAMES.values():
        _add_events(made, game)
    return made


def structured(data: object, kind: Any, path: str) -> Any:
    """Build a `kind` from data. cattrs coerces, so compare the result with the data afterwards."""
    try:
        return converter().structure(data, kind)
    except Exception as error:  # cattrs passes on whatever a hook or constructor raised
        fault: BaseException = error
        while isinstance(fault, cattrs.ClassValidationError | cattrs.IterableValidationError):
            placed, others = fault.group_exceptions()
            fault, note = placed[0] if placed else (others[0], None)
            if note:
                path += f".{note.name}" if hasattr(note, "name") else f"[{note.index!r}]"
        raise RecordError(_described(fault), path=path) from None


def _add_actions(made: cattrs.Converter, game: Any) -> None:
    parse = game.Rules().parse_action

    def read(data: Any, kind: Any) -> Any:
        action = parse(short_action(data["text"]))
        if not isinstance(action, kind):
            raise RecordError(say("records.json.wrong_action", text=repr(str(action))))
        return action

    def writer(kind: type) -> Callable[[Any], dict[str, Any]]:
        fields: Any = make_dict_unstructure_fn(kind, made)

        def write(action: Any) -> dict[str, Any]:
            data = {"action": tag(kind), "text": str(action), **fields(action)}
            if isinstance(action, qk.Play):
                data["number"] = None if action.number is None else str(action.number)
            return data

        return write

    for kind in typing.get_args(game.Action):
        made.register_unstructure_hook(kind, writer(kind))
        made.register_structure_hook(kind, read)
    made.register_structure_hook(game.Action, read)


def _add_fields(made: cattrs.Converter, kind: type, **extra: str) -> None:
    attrs.resolve_types(kind)
    later = [field.name for field in attrs.fields(kind) if field.metadata.get("later")]
    sparing: Any = dict.fromkeys(later, cattrs.override(omit_if_default=True))
    fields: Any = make_dict_unstructure_fn(kind, made, _cattrs_use_alias=True, **sparing)

    def write(thing: Any) -> dict[str, Any]:
        data = {**extra, **fields(thing)}
        if tr := TRANSLATOR.get():
            data["explanation"] = tr.render(thing.as_message())
        return data

    made.register_unstructure_hook_func(lambda other: other is kind, write)
    read: Any = make_dict_structure_fn(kind, made, _cattrs_use_alias=True)
    made.register_structure_hook_func(lambda other: other is kind, read)


def _add_events(made: cattrs.Converter, game: Any) -> None:
    kinds = {tag(kind): kind for kind in typing.get_args(game.Event)}
    for name, kind in kinds.items():
        _add_fields(made, kind, event=name)

    def read(data: Any, _: object) -> Any:
        if data["event"] not in kinds:
            raise RecordError(say("records.json.no_event", name=quoted(data["event"])))
        return made.structure(data, kinds[data["event"]])

    made.register_structure_hook(game.Event, read)


def _message(data: Any, _: object) -> Message:
    facts = tuple(data["facts"].items())
    if not isinstance(data["key"], str) or not all(type(fact) in (int, str) for _, fact in facts):
        raise RecordError(say("records.json.reason"))
    return Message(data["key"], facts)


def _score_data(score: float) -> float | str:
    return str(score) if isinstance(score, int) and abs(score) >= _LARGEST_EXACT else score


def _score(data: Any, _: object) -> float:
    return data if type(data) is float else int(data)


def _described(error: BaseException) -> Message:
    if isinstance(error, TrickrulesError):
        return error.as_message()
    if isinstance(error, KeyError):
        return say("records.json.missing", key=quoted(error.args[0]))
    return say("records.json.wrong_kind")


# The keys of a view, each with the function that gives it. The writer and the schema share them.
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
discards trick tricks points points_taken special_cards playable_cards"""
_QK = "field pile revolution locked has_drawn deck_size deck discard_count known_cards lost"

VIEW_FIELDS: dict[str, Getters] = {
    "napoleon": properties(napoleon.View, f"{_EVERY_VIEW} {_NAPOLEON}")
    | _named(blind_size, total_points, legal_actions, exchange, taps),
    "qk": properties(qk.View, f"{_EVERY_VIEW} {_QK}") | _named(may_draw, taps),
}
STANDINGS = """names present deals_played totals wins leaders winners is_over to_act
next_first next_seated"""
