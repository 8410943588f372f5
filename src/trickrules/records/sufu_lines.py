"""Sorting the lines of a 数譜 into hands, turns and remarks."""

from __future__ import annotations

import re
from collections.abc import Container
from typing import NamedTuple

from attrs import Factory, define

from trickrules.core.errors import NotationError, RecordError
from trickrules.core.messages import say
from trickrules.core.text import half_width, quoted
from trickrules.qk.actions import MOST_CARDS
from trickrules.qk.events import Seen
from trickrules.qk.hidden.rebuilding import read_seen
from trickrules.records.record import located
from trickrules.records.sufu_moves import IN_REVOLUTION, Move, read_move
from trickrules.records.text import check_action_count, short_action

_NUMBER = re.compile(r"[0-9]+ ?[.)] ?")
_HAND_WORDS = re.compile(r"(?i)の?(?:初期手札|手札|初手|先手|後手|先攻|後攻)|(?:'s )?\bhands?\b")
_NAMED_HAND = re.compile(r"([^:]*): ?\(([^():]*)\)[ ,/]*")
_LOOSE_HAND = re.compile(r"([^():]*)\(([^():]*)\)[ ,/]*")
_MOVE_SIGNS = re.compile(r"(?i)(?:[0-9ATJQKXDP%#=*^|,?(){} ×]|\[[A-Z]*+\]?|パス)++")
_SHORTEST_BARE_HAND = 5  # fewer cards, with nothing to say that they are a hand, are not one


class Hand(NamedTuple):
    line: int
    name: str | None  # none if it does not say whose it is
    place: int | None  # in the turn order, if it says 先手 or 後手
    cards: Seen


class Turn(NamedTuple):
    line: int
    name: str
    move: Move


@define
class Script:
    hands: list[Hand] = Factory(list)
    turns: list[Turn] = Factory(list)
    remarks: list[tuple[int, str]] = Factory(list)  # by line


class _Line(NamedTuple):
    number: int
    raw: str
    text: str  # half width, with single spaces and no move number
    is_numbered: bool

    @property
    def name(self) -> str:
        return IN_REVOLUTION.sub("", self.text.rpartition(":")[0]).strip()

    @property
    def move(self) -> str:
        label, _, move = self.text.rpartition(":")
        return "".join(IN_REVOLUTION.findall(label)) + move.strip()


def name_key(name: str) -> str:
    return name.replace(" ", "").casefold()


def readings(text: str) -> list[Script]:
    """The ways to read a record, likeliest first: `A:23456` at the top is a hand or a play."""
    lines, script = _split(text)
    check_action_count(len(lines) // 2)
    turns = [line for line in lines if _is_a_turn(line)]
    movers = {name_key(line.name) for line in turns}
    first_hand = next((line.number for line in lines if _hands_in(line, movers)), 0)
    # Above the hands, `Round: 2` is a title, though it reads as a move.
    movers = {name_key(line.name) for line in turns if line.number > first_hand}
    for line in lines:
        with located(line=line.number):
            if max(len(movers), len(script.hands)) > MOST_CARDS:
                raise RecordError(say("records.sufu.crowd"))
            if not script.turns and (hands := _hands_in(line, movers)):
                script.hands += [Hand(line.number, *hand[:2], read_seen(hand[2])) for hand in hands]
            elif _is_title(line, script, movers, before_hands=line.number < first_hand):
                script.remarks.append((line.number, line.raw))
            elif line.name:
                script.turns.append(Turn(line.number, line.name, read_move(line.move)))
            else:
                raise RecordError(say("records.sufu.line", text=quoted(line.raw)))
    script.remarks.sort()
    return [*_with_bare_hands(script, {line.number: line for line in lines}), script]


def _split(text: str) -> tuple[list[_Line], Script]:
    lines, script = [], Script()
    for number, raw in enumerate(map(str.strip, text.split("\n")), start=1):
        if raw.startswith(("#", "＃")):
            script.remarks.append((number, raw[1:].removeprefix(" ")))
        elif raw:
            with located(line=number):
                plain = " ".join(half_width(short_action(raw)).split())
            mark = "".join(IN_REVOLUTION.findall(plain[:5]))
            plain = plain.removeprefix(mark).lstrip()
            numbered = _NUMBER.match(plain)
            rest = plain[numbered.end() if numbered else 0 :]
            lines += [_Line(number, raw, mark + rest, bool(numbered))] if plain else []
    return lines, script


def _is_a_turn(line: _Line) -> bool:
    if not line.name:
        return False
    try:
        read_move(line.move)
    except NotationError:
        return False
    # `初期手札:23456` reads as a play, but a player who is called 先手 does play.
    return not re.search(r"(?i)手札|初手|\bhands?\b", line.name)


def _hands_in(line: _Line, movers: Container[str]) -> list[tuple[str | None, int | None, str]]:
    """Each hand on a line: whose it is, its place in the turn order, and its cards."""
    for pattern in (_NAMED_HAND, _LOOSE_HAND):
        found, place = [], 0
        while match := pattern.match(line.text, place):
            found.append((match[1].strip(), match[2]))
            place = match.end()
        if found and place == len(line.text):
            has_colon = pattern is _NAMED_HAND
            if has_colon or all(_is_a_hand(label, cards, movers) for label, cards in found):
                return [(*_owner(label, movers, has_colon), cards) for label, cards in found]
    label = line.text.rstrip("0123456789ATJQKXatjqkx?")
    cards, is_a_move = line.text[len(label) :], name_key(line.name) in movers
    is_a_date = "0" in cards.replace("10", "")
    if len(cards) < _SHORTEST_BARE_HAND or is_a_move or is_a_date or not _HAND_WORDS.search(label):
        return []
    return [(*_owner(label.strip(" :"), movers, False), cards)]


def _is_a_hand(label: str, cards: str, movers: Container[str]) -> bool:
    """Whether brackets with no colon before them hold a hand, and not an aside in a title."""
    if _HAND_WORDS.search(label) or name_key(label) in movers:
        return "手札" in label or bool(_MOVE_SIGNS.fullmatch(cards))
    return len(cards) >= _SHORTEST_BARE_HAND and bool(
        re.fullmatch(r"(?i)(?:10|[1-9ATJQKX? ,])+", cards)
    )


def _owner(label: str, movers: Container[str], has_colon: bool) -> tuple[str | None, int | None]:
    place = 0 if re.search("先[手攻]", label) else 1 if re.search("後[手攻]", label) else None
    before, *after = (part.strip(" :") for part in _HAND_WORDS.split(label))
    for name in (label, *after, before):
        if name_key(name) in movers:
            return name, None
    # A player who never moves is named only here.
    name = after[-1] if after and label not in ("先手", "後手") else label
    return (name, None) if has_colon and name else (None, place)


def _is_title(line: _Line, script: Script, movers: set[str], *, before_hands: bool) -> bool:
    """Whether a line is a title, or a closing note. Nothing that may be a mistyped move is."""
    name, is_closing = name_key(line.name), bool(script.turns) and script.turns[-1].move.goes_out
    if script.turns and not is_closing:
        return False
    owners = {name_key(hand.name) for hand in script.hands if hand.name}
    if name and (line.is_numbered or name in owners):
        return False
    if name and before_hands:
        return name not in movers and not re.match(r"[({]", line.move)
    if name:
        return name not in movers and not _MOVE_SIGNS.fullmatch(line.move) and not script.hands
    text = name_key(line.text)
    starts = [
        text.removeprefix(mover).lstrip(";.,")
        for mover in movers | owners
        if text.startswith(mover)
    ]
    return not any(map(_MOVE_SIGNS.fullmatch, starts if before_hands else [*starts, text]))


def _with_bare_hands(script: Script, lines: dict[int, _Line]) -> list[Script]:
    """The reading in which the first turns are hands that lack their brackets, if they can be."""
    hands = list(script.hands)
    for turn in script.turns:
        text = lines[turn.line].move
        is_new = name_key(turn.name) not in {name_key(hand.name or "") for hand in hands}
        if not (is_new and re.fullmatch(r"(?i)[0-9ATJQKX ,]+", text)):
            break
        cards = read_seen(text)
        if len(cards) < _SHORTEST_BARE_HAND or (hands and len(cards) != len(hands[0].cards)):
            break
        hands.append(Hand(turn.line, turn.name, None, cards))
    taken = len(hands) - len(script.hands)
    return [Script(hands, script.turns[taken:], script.remarks)] if taken else []
