"""Writing and reading the TOML record of a game."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

import tomli_w

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules
from trickrules.core.checks import checked_seat, did_you_mean
from trickrules.core.dealing import left_over, one_hand_each
from trickrules.core.errors import RecordError, RulesError, TrickrulesError
from trickrules.core.game import GameState
from trickrules.core.history import OutOfTurn, with_seat
from trickrules.core.i18n import say
from trickrules.core.option_types import OwnRule
from trickrules.core.text import half_width, quoted
from trickrules.napoleon.cards import as_cards
from trickrules.napoleon.laws.special_cards import naming
from trickrules.napoleon.rebuilding import Rebuilder
from trickrules.qk import rebuilding as qk_rebuilding
from trickrules.records.diagnose import with_other_rules
from trickrules.records.playback import Move, Written, made, played
from trickrules.records.record import Comments, Record, RulesChoice, later_arguments, located
from trickrules.records.text import (
    FORMAT,
    check_action_count,
    check_format,
    check_remark_count,
    short_action,
)
from trickrules.records.toml.document import RECORD_KEYS, Document
from trickrules.records.toml.house_rules import rules_from, rules_table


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
            return Record(made(game.start(), game))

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
    hands, rest = _deal(document, rules, names)
    onlooker = Rebuilder(rules, hands, rest, first) if isinstance(rules, napoleon.Rules) else None
    moves, comments = _moves(document, rules, onlooker)
    with located(line=document.line_of("hands"), names=names):
        later = later_arguments(data, rules)
        state, gaps = played(Written(rules, hands, rest, first, later, moves, names, is_a_trial))
    titles = ((0, title) for title in document.titles)
    return Record(state, names, (*titles, *comments), gaps is not None, gaps)


def _rules_entry(document: Document) -> dict[str, Any]:
    entry = document.data.get("rules", {})
    return entry if isinstance(entry, dict) else {"preset": entry}


def _texts(document: Document, key: str) -> list[str]:
    value = document.data.get(key, [])
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        cause = say("records.toml.texts", key=key, value=quoted(value))
        raise RecordError(cause, line=document.line_of(key))
    return value


def _moves(
    document: Document, rules: AnyRules, onlooker: Rebuilder | None
) -> tuple[list[Move], list[tuple[int, str]]]:
    """Read the actions and remarks. In Napoleon, `onlooker` knows the phase for each."""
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
                action: Any = onlooker.public.read(text) if onlooker else rules.parse_action(text)
                if seat is not None:
                    action = OutOfTurn(checked_seat("seat", seat, rules.players), action)
                moves.append(Move(action, line))
            if onlooker and onlooker.public.stage.phase != "play":
                with suppress(TrickrulesError):  # the replay will say what is wrong
                    onlooker.act(action)
        if comment:
            comments.append((len(moves), comment[0].removeprefix(" ")))
    return moves, comments


def _deal(
    document: Document, rules: AnyRules, names: Sequence[str] | None
) -> tuple[list[tuple[Any, ...]], tuple[Any, ...]]:
    """Return the hands and the rest, with `None` for each unknown card."""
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
    return as_cards(plain.replace("?", " "), naming(rules)) + (None,) * plain.count("?")
