"""The TOML record of any game."""

from __future__ import annotations

import bisect
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import tomli_w

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules
from trickrules.core.dealing import checked_seat, left_over, one_hand_each
from trickrules.core.errors import RecordError, RulesError, TrickrulesError
from trickrules.core.game import GameState
from trickrules.core.history import OutOfTurn, with_seat
from trickrules.core.messages import say
from trickrules.core.own_rule import OwnRule
from trickrules.core.text import did_you_mean, half_width, quoted
from trickrules.napoleon.cards import as_cards
from trickrules.napoleon.hidden import rebuilding as napoleon_rebuilding
from trickrules.qk.hidden import rebuilding as qk_rebuilding
from trickrules.records.house_rules import rules_from, rules_table
from trickrules.records.record import Comments, Record, RulesChoice, later_shuffles, located
from trickrules.records.text import FORMAT, check_action_count, check_format, short_action
from trickrules.records.toml_text import RECORD_KEYS, Document


class _Move(NamedTuple):
    action: Any
    line: int | None


def write(state: GameState, names: Sequence[str] | None, comments: Comments) -> str:
    rules, deal, actions = state._story()
    hands, rest, first, *_ = deal
    gap = "" if isinstance(rules, qk.Rules) else " "
    entries = [(n, 0, str(action)) for n, action in enumerate(actions, start=1)]
    entries += [(n, 1, f"# {text}") for n, text in comments]
    return tomli_w.dumps(
        {
            "format": FORMAT,
            **({"names": list(names)} if names else {}),
            "first": first,
            "hands": [gap.join(map(str, hand)) for hand in hands],
            "rest": gap.join(map(str, rest)),
            **deal.later_shuffles,
            "actions": [text for *_, text in sorted(entries, key=lambda entry: entry[:2])],
            "rules": rules_table(rules),
        }
    )


def read(text: str, choice: RulesChoice, own: list[OwnRule]) -> Record:
    document = Document(text)
    data = document.data
    with located(line=document.line_of("format")):
        check_format(data.get("format", 1))
    for key in data:
        if key not in RECORD_KEYS:
            hint = say("records.toml.options_go", hint=did_you_mean(key, RECORD_KEYS))
            raise RecordError(
                say("records.toml.no_key", key=quoted(key), hint=hint), line=document.line_of(key)
            )
    rules = choice.applied(lambda: rules_from(_rules_entry(document), document, own))
    names = tuple(_texts(document, "names")) or None
    if names and len(names) != rules.players:
        cause = say("records.toml.names", players=rules.players, names=len(names))
        raise RecordError(cause, line=document.line_of("names"))
    with located(line=document.line_of("first")):
        first = checked_seat("first", data.get("first", 0), rules.players)
    moves, comments = _moves(document, rules)
    hands, rest = _deal(document, rules)

    filled_in = not all(map(all, (*hands, rest)))
    with located(line=document.line_of("hands"), names=names):
        if filled_in:
            state = _filled_in(rules, hands, rest, first, moves, names)
        else:
            state = rules.start(hands, rest, first=first, **later_shuffles(data, rules))
    for move, line in moves:
        with located(line=line, names=names):
            seat, action = with_seat(move)
            state = state.apply(action, seat=seat)
    return Record(state, names, (*((0, title) for title in document.titles), *comments), filled_in)


def _rules_entry(document: Document) -> dict[str, Any]:
    entry = document.data.get("rules", {})
    return entry if isinstance(entry, dict) else {"preset": entry}


def _texts(document: Document, key: str) -> list[str]:
    value = document.data.get(key, [])
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        cause = say("records.toml.texts", key=key, value=quoted(value))
        raise RecordError(cause, line=document.line_of(key))
    return value


def _moves(document: Document, rules: AnyRules) -> tuple[list[_Move], list[tuple[int, str]]]:
    entries = _texts(document, "actions")
    check_action_count(sum(not entry.startswith("#") for entry in entries))
    moves: list[_Move] = []
    comments = []
    for entry, line in zip(entries, document.lines_in("actions", len(entries)), strict=True):
        text, has_comment, comment = entry.partition("#")
        if text.strip() or not has_comment:
            with located(line=line):
                seat, text = with_seat(short_action(text))
                action: Any = rules.parse_action(text)
                if seat is not None:
                    action = OutOfTurn(checked_seat("seat", seat, rules.players), action)
                moves.append(_Move(action, line))
        if has_comment:
            comments.append((len(moves), comment.removeprefix(" ")))
    return moves, comments


def _deal(document: Document, rules: AnyRules) -> tuple[list[tuple[Any, ...]], tuple[Any, ...]]:
    """The hands and the rest, with `None` for each unknown card."""
    size = rules.hand_size if isinstance(rules, qk.Rules) else rules.cards_per_hand
    written = _texts(document, "hands") or ["?"] * rules.players
    with located(line=document.line_of("hands")):
        one_hand_each(written, rules.players)
    hands: list[tuple[Any, ...]] = []
    for text, line in zip(written, document.lines_in("hands", len(written)), strict=True):
        with located(line=line, in_play=True):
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


def _filled_in(
    rules: Any,
    hands: list[tuple[Any, ...]],
    rest: tuple[Any, ...],
    first: int,
    moves: list[_Move],
    names: Sequence[str] | None,
) -> GameState:
    """A start that fits every move; or an error at the first move that nothing fits."""

    def fitted(count: int) -> GameState:
        actions = [move.action for move in moves[:count]]
        start: GameState
        if isinstance(rules, qk.Rules):
            start = qk_rebuilding.fitting_start(rules, hands, rest, first, actions)
        else:
            *known, blind = (list(filter(None, cards)) for cards in (*hands, rest))
            start = napoleon_rebuilding.fitting_start(rules, known, blind, first, actions)
        start._retold(rules, start._deal, actions)
        return start

    def fails(count: int) -> bool:
        try:
            fitted(count)
        except TrickrulesError:
            return True
        return False

    with suppress(TrickrulesError):
        return fitted(len(moves))
    count = bisect.bisect_left(range(len(moves)), True, key=fails)
    with located(line=moves[count - 1].line if count else None, names=names, in_play=True):
        return fitted(count)
