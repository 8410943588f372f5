"""The TOML record of a game: writing it, reading it, and replaying its moves."""

from __future__ import annotations

import bisect
import functools
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple, cast

import tomli_w
from attrs import evolve

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules
from trickrules.core.checks import checked_seat, did_you_mean
from trickrules.core.dealing import left_over, one_hand_each
from trickrules.core.errors import IllegalActionError, RecordError, RulesError, TrickrulesError
from trickrules.core.game import GameState
from trickrules.core.history import OutOfTurn, with_seat
from trickrules.core.i18n import say
from trickrules.core.option_types import OwnRule
from trickrules.core.text import half_width, quoted
from trickrules.napoleon.cards import as_cards
from trickrules.napoleon.rebuilding import fitting_start
from trickrules.qk import rebuilding as qk_rebuilding
from trickrules.qk.events import swept
from trickrules.qk.rebuilding import Rebuilder
from trickrules.records.diagnose import with_other_rules
from trickrules.records.record import (
    Comments,
    Gaps,
    Record,
    RulesChoice,
    Seen,
    judged_with,
    known_draw,
    later_arguments,
    located,
)
from trickrules.records.text import (
    FORMAT,
    check_action_count,
    check_format,
    check_remark_count,
    short_action,
)
from trickrules.records.toml.document import RECORD_KEYS, Document
from trickrules.records.toml.house_rules import rules_from, rules_table

# The TOML record of any game.


def write(state: GameState, names: Sequence[str] | None, comments: Comments) -> str:
    head = {"format": FORMAT, **({"names": list(names)} if names else {})}
    return tomli_w.dumps(head | game_table(state, comments) | {"rules": rules_table(state.rules)})


def game_table(state: GameState, comments: Comments = ()) -> dict[str, Any]:
    """Return a game's deal and actions as TOML data."""
    rules, deal, actions = state.replay_args()
    gap = "" if isinstance(rules, qk.Rules) else " "
    entries = [(n, 0, str(action)) for n, action in enumerate(actions, start=1)]
    entries += [(n, 1, f"# {text}") for n, text in comments]
    return {
        "first": deal.first,
        "hands": [gap.join(map(str, hand)) for hand in deal.hands],
        "rest": gap.join(map(str, deal.rest)),
        **deal.later_arguments,
        "actions": [text for *_, text in sorted(entries, key=lambda entry: entry[:2])],
    }


def under_choice(state: GameState, choice: RulesChoice) -> Record:
    """Return the record of a stored game, replaying it only if the caller chose other rules."""
    stored, deal, actions = state.replay_args()
    rules = choice.applied(lambda: cast("AnyRules", stored))
    if rules == stored:
        return Record(state)

    def replay(other: AnyRules) -> Record:
        moves = [Move(action, None) for action in actions]
        game = Written(other, deal.hands, deal.rest, deal.first, deal.later_arguments, moves, None)
        with located(in_play=True):
            return Record(_made(game.start(), game))

    if rules.game != stored.game:
        raise RecordError(say("core.error.other_question", game=rules.game))
    try:
        return replay(rules)
    except RecordError as fault:
        raise with_other_rules(fault, lambda: rules, replay, size=8 * len(actions)) from None


def read(
    text: str, choice: RulesChoice, own: list[OwnRule], other_keys: Sequence[str] = ()
) -> Record:
    document = Document(text)
    data = document.data
    with located(line=document.line_of("format")):
        check_format(data.get("format", 1))
    for key in data:
        if key not in (*RECORD_KEYS, *other_keys):
            hint = say("records.toml.options_go", hint=did_you_mean(key, RECORD_KEYS))
            raise RecordError(
                say("records.toml.no_key", key=quoted(key), hint=hint), line=document.line_of(key)
            )
    for key in document.with_plain_keys(_rules_entry(document)):
        if key in RECORD_KEYS:
            raise RecordError(say("records.toml.below_rules", key=key), line=document.line_of(key))
    rules = choice.applied(lambda: rules_from(_rules_entry(document), document, own))
    try:
        return _replayed(document, rules)
    except RecordError as fault:
        replay = functools.partial(_replayed, document, is_a_trial=True)
        raise with_other_rules(fault, lambda: rules, replay, size=len(text)) from None


def _replayed(document: Document, rules: AnyRules, *, is_a_trial: bool = False) -> Record:
    data = document.data
    names = tuple(_texts(document, "names")) or None
    if names and len(names) != rules.players:
        cause = say("records.toml.names", players=rules.players, names=len(names))
        raise RecordError(cause, line=document.line_of("names"))
    with located(line=document.line_of("first")):
        first = checked_seat("first", data.get("first", 0), rules.players)
    moves, comments = _moves(document, rules)
    hands, rest = _deal(document, rules, names)
    with located(line=document.line_of("hands"), names=names):
        later = later_arguments(data, rules)
        state, gaps = played(Written(rules, hands, rest, first, later, moves, names, is_a_trial))
    titles = ((0, title) for title in document.titles)
    return Record(state, names, (*titles, *comments), bool(gaps and gaps.hides_cards), gaps)


def _rules_entry(document: Document) -> dict[str, Any]:
    entry = document.data.get("rules", {})
    return entry if isinstance(entry, dict) else {"preset": entry}


def _texts(document: Document, key: str) -> list[str]:
    value = document.data.get(key, [])
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        cause = say("records.toml.texts", key=key, value=quoted(value))
        raise RecordError(cause, line=document.line_of(key))
    return value


def _moves(document: Document, rules: AnyRules) -> tuple[list[Move], list[tuple[int, str]]]:
    entries = _texts(document, "actions")
    remarks = sum(entry.startswith("#") for entry in entries)
    check_action_count(len(entries) - remarks)
    with located(line=document.line_of("actions")):
        check_remark_count(remarks)
    moves: list[Move] = []
    comments = []
    for entry, line in zip(entries, document.lines_in("actions", len(entries)), strict=True):
        text, *comment = re.split("[#＃]", entry, maxsplit=1)
        if text.strip() or not comment:
            with located(line=line):
                seat, text = with_seat(short_action(text))
                action: Any = rules.parse_action(text)
                if seat is not None:
                    action = OutOfTurn(checked_seat("seat", seat, rules.players), action)
                moves.append(Move(action, line))
        if comment:
            comments.append((len(moves), comment[0].removeprefix(" ")))
    return moves, comments


def _deal(
    document: Document, rules: AnyRules, names: Sequence[str] | None
) -> tuple[list[tuple[Any, ...]], tuple[Any, ...]]:
    """The hands and the rest, with `None` for each unknown card."""
    size = rules.hand_size if isinstance(rules, qk.Rules) else rules.cards_per_hand
    written = _texts(document, "hands") or ["?"] * rules.players
    with located(line=document.line_of("hands")):
        one_hand_each(written, rules.players)
    hands: list[tuple[Any, ...]] = []
    for text, line in zip(written, document.lines_in("hands", len(written)), strict=True):
        with located(line=line, names=names, in_play=True):
            hand = _seen(rules, text)
            hands.append(hand * size if hand == (None,) else hand)
            left_over(rules.pack, filter(None, [card for cards in hands for card in cards]))
            if isinstance(rules, napoleon.Rules) and len(hands[-1]) != size:
                raise RulesError(
                    say("records.toml.hand_size", seat=len(hands) - 1, count=len(hand), size=size)
                )
    with located(line=document.line_of("rest"), in_play=True):
        rest = _seen(rules, document.data.get("rest", ""))
        left_over(rules.pack, filter(None, [card for cards in (*hands, rest) for card in cards]))
        if sum(map(len, (*hands, rest))) > len(rules.pack):
            raise RulesError(say("records.toml.too_many", most=len(rules.pack)))
    return hands, rest


def _seen(rules: AnyRules, text: object) -> tuple[Any, ...]:
    if not isinstance(text, str):
        raise RecordError(say("records.toml.cards", value=quoted(text)))
    if isinstance(rules, qk.Rules):
        return qk_rebuilding.read_seen(short_action(text))
    plain = half_width(short_action(text))
    return as_cards(plain.replace("?", " ")) + (None,) * plain.count("?")


# Making the moves of a TOML record, with a deal that fits where it leaves cards unknown.


class Move(NamedTuple):
    action: Any
    line: int | None


class Written(NamedTuple):
    rules: Any
    hands: Sequence[Seen]
    rest: Seen
    first: int
    shuffles: dict[str, Any]
    moves: Sequence[Move]
    names: Sequence[str] | None
    is_a_trial: bool = False  # only whether it replays matters, and not where it fails

    @property
    def has_unknowns(self) -> bool:
        return not all(map(all, (*self.hands, self.rest)))

    def start(self) -> Any:
        return self.rules.start(self.hands, self.rest, first=self.first, **self.shuffles)


def played(game: Written) -> tuple[GameState, Gaps | None]:
    return _qk(game) if isinstance(game.rules, qk.Rules) else _napoleon(game)


def _made(state: Any, game: Written) -> Any:
    for move, line in game.moves:
        seat, action = with_seat(move)
        try:
            state = state.apply(action, seat=seat)
        except TrickrulesError:
            with located(line=line, names=game.names, **_whose(state, move)):
                raise
    return state


def _whose(state: Any, move: Any) -> dict[str, Any]:
    seat, action = with_seat(move)
    if isinstance(action, qk.Stop):
        return {}
    is_a_trick = state.phase is napoleon.Phase.PLAY
    return {
        "seat": state.to_act if seat is None else seat,
        "trick": len(state.tricks) + 1 if is_a_trick else None,
    }


def _qk(game: Written) -> tuple[GameState, Gaps | None]:
    # Cards that `rest` leaves out follow in order, but the record does not say that they did.
    is_whole = sum(map(len, (*game.hands, game.rest))) >= len(game.rules.pack) - 1
    state = None
    if not game.has_unknowns:
        if game.shuffles or (is_whole and game.rules.sweep == "in_order"):
            return _made(game.start(), game), None
        with suppress(RecordError):
            state = _made(game.start(), game)
        if state and is_whole:
            return state, None
    if position := game.shuffles.keys() - {"shuffles", "key"}:
        raise RecordError(say("records.toml.position", key=min(position)))

    with located(names=game.names, in_play=True):
        rebuilder = Rebuilder(game.rules, game.hands, game.rest, game.first)
    drawn: dict[int, Seen] = {}
    deck = game.rest
    for number, (move, line) in enumerate(game.moves, start=1):
        seat, action = with_seat(move)
        with located(line=line, names=game.names, in_play=True, **_whose(rebuilder.public, move)):
            _, news = rebuilder.act(seat, action)
        for event in news:
            if isinstance(event, qk.Drew):
                drawn |= known_draw(number, [event], deck[: len(event.cards)])
                deck = deck[len(event.cards) :]
            elif swept(event) and game.rules.sweep == "shuffled_with_deck":
                deck = ()
    gaps = Gaps(tuple(game.hands), drawn, blind=() if all(game.rest) else (None,))
    with located(names=game.names, in_play=True):
        return state or rebuilder.state(), gaps if gaps.hides_cards else None


def _napoleon(game: Written) -> tuple[GameState, Gaps | None]:
    missing = game.rules.blind_size - len(game.rest) if game.has_unknowns else 0
    gaps = Gaps(tuple(game.hands), blind=(*game.rest, *[None] * missing))
    guesses = {}
    try:
        state = _dealt_and_made(game)
    except RecordError:
        place = len(game.moves) - game.rules.players
        if not (endings := _last_trick_each_way(game, place)):
            raise
        state = endings[0]
        suit = say(f"napoleon.word.{state.actions[place][1].suit}")
        guesses[place + 1] = say("records.note.suit", suit=suit)
    if game.has_unknowns and state.is_over and state.called and not _is_placed(state, game):
        guesses[len(game.moves)] = say("records.note.adjutant")
    return state, gaps._replace(guesses=guesses) if guesses or game.has_unknowns else None


def _is_placed(state: napoleon.State, game: Written) -> bool:
    """Whether the record tells who held the called card, in a deal that may have ended early."""
    played = (it.card for _, it in state.actions if isinstance(it, napoleon.Play))
    unknown_hands = sum(not all(hand) for hand in game.hands)
    is_in_one = unknown_hands == 1 and len(list(filter(None, game.rest))) == game.rules.blind_size
    return is_in_one or state.called in {*chain(*game.hands, game.rest, state.discards, played)}


def _last_trick_each_way(game: Written, place: int) -> list[napoleon.State]:
    """The game with each suit that a joker, led last with none, could name: if they all agree."""
    lead = game.moves[place].action if place >= 0 else None
    if not isinstance(lead, napoleon.Play) or lead.card.suit or lead.suit:
        return []
    endings = []
    for suit in "SHDC":
        named = game.moves[place]._replace(action=evolve(lead, suit=suit))
        moves = [*game.moves[:place], named, *game.moves[place + 1 :]]
        with suppress(RecordError):
            endings.append(_dealt_and_made(game._replace(moves=moves, is_a_trial=True)))
    outcomes = {(end.tricks[-1].winner, end.result.scores) for end in endings if end.result}
    return endings if len(outcomes) == 1 else []


def _dealt_and_made(game: Written) -> Any:
    if not game.has_unknowns:
        return _made(game.start(), game)
    if game.is_a_trial:
        with located():
            return _fitted(game, len(game.moves))

    def fails(count: int) -> bool:
        with suppress(TrickrulesError):
            return not _fitted(game, count)
        return True

    with suppress(TrickrulesError):
        return _fitted(game, len(game.moves))
    count = bisect.bisect_left(range(len(game.moves)), True, key=fails)
    move, line = game.moves[count - 1] if count else (None, None)
    whose = _whose(_fitted(game, count - 1), move) if count else {}
    with located(line=line, names=game.names, in_play=True, **whose):
        return _fitted(game, count)


def _fitted(game: Written, count: int) -> napoleon.State:
    """The state after so many moves. A refusal speaks of no card that was made up."""
    actions = [move.action for move in game.moves[:count]]
    *hands, blind = (list(filter(None, cards)) for cards in (*game.hands, game.rest))
    state = fitting_start(game.rules, hands, blind, game.first, actions)
    for place, (seat, action) in enumerate(map(with_seat, actions), start=1):
        try:
            state = state.apply(action, seat=seat)
        except IllegalActionError:
            actor = state.to_act if seat is None else seat
            if actor is None or not isinstance(action, napoleon.Play):
                raise
            played_later = (with_seat(it)[1] for it in actions[place - 1 :])
            named = {
                *hands[actor],
                *(it.card for it in played_later if isinstance(it, napoleon.Play)),
            }
            ruling = judged_with(state, named & set(state.hands[actor]), action, actor)
            if ruling.verdict != "illegal":
                raise RulesError(say("napoleon.error.no_deal")) from None
            if place == count:
                raise IllegalActionError(ruling) from None
            facts = {"trick": len(state.tricks) + 1, "ruling": ruling.as_message()}
            raise RecordError(say("records.toml.earlier", **facts), ruling=ruling) from None
    return state
