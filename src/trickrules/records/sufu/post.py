"""One pass over a post, which sorts its lines into games, and into hands, turns and remarks."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from attrs import Factory, define, evolve

from trickrules.core.errors import RecordError
from trickrules.core.i18n import say
from trickrules.qk.actions import MOST_CARDS, Stop
from trickrules.qk.cards import missing_from
from trickrules.records.record import located
from trickrules.records.sufu.lines import (
    BRACKETED,
    DESCRIPTION,
    HAND,
    LATER,
    OPENING,
    SENTENCE,
    SEPARATORS,
    UNREADABLE,
    Entry,
    Hand,
    Move,
    hands_in,
    is_like_a_move,
    move_and_note,
    read_entry,
    starts_with_a_move,
)
from trickrules.records.text import (
    Line,
    check_action_count,
    check_game_count,
    check_remark_count,
    lines_of,
    name_key,
    short_action,
)
from trickrules.records.toml.document import is_a_qk_setting

_HEADING = re.compile(
    r"(?i)\W*(?:(?:第 ?)?[0-9一二三四五六七八九十]+ ?(?:本|回?戦|試合|局|ゲーム|セット|場)"
    r"(?:目(?![ぁ-ん,])|(?![^\W第]|,))|(?:game|match|round) ?#?[0-9]+ ?(?:$|[^\w ,]| [-–—(]))"
)
# A caption, a footnote, an address, a time, a figure with its label, or who started or won.
_CAPTION = re.compile(
    r"(?i)\*[0-9]|※|\[?\^|[▲△↑↓]|\W?(?:[図表注] ?[0-9:]|写真|画像|(?:fig\w*|photo|picture|image)\b)"
    r"|f:id:|.*https?://|[^:]*(?<![a-z0-9])[0-9]{1,2}:[0-5][0-9](?![0-9a-z=])"
    r"|[^:]*(?:\b(?:round|game|match|table|date|time|year|score|no|part)\b|[第回戦局日時年点数])"
    r"[^:]*[: ] ?[0-9]+$|(?:[先後][手攻]|勝者|winner|first) ?: ?\w$"
)
_PROSE = re.compile(r"[。,]|[がをは].{3}|^(?=.* ).{21}")  # before a colon, where a name would be
_PLAIN = re.compile(r"(?i)(?:[0-9]+|[a-z]+)(?: |$)")  # a number or a word, as prose has them too


class Turn(NamedTuple):
    line: Line
    name: str
    move: Move
    note: str = ""
    may_be_talk: bool = False  # once the game is over, it is only a remark


@define
class Script:
    """One game of a post, as far as its lines tell without replaying it."""

    top: int
    hands: list[Hand] = Factory(list)
    turns: list[Turn] = Factory(list)
    restated: defaultdict[int, list[Hand]] = Factory(lambda: defaultdict(list))  # after n turns
    remarks: list[tuple[int, str]] = Factory(list)  # by line
    fault: RecordError | None = None  # the first line that cannot be read


class _Between(NamedTuple):
    """A line that is not a turn. Which game it belongs to depends on what follows it."""

    entry: Entry
    hands: list[Hand]
    note: str = ""
    fault: RecordError | None = None


def games_in(text: str) -> list[Script]:
    entries, moves = [], 0
    for line in lines_of(text):
        entries.append(read_entry(line))
        moves += not entries[-1].move.fault
        with located(line=line.number):
            check_action_count(moves // 2)
            check_remark_count(len(entries) - moves - MOST_CARDS)
    reader = _Reader(_players(entries))
    for entry in entries:
        with located(line=entry.line.number):
            reader.read(entry)
    reader.settle(None)
    return reader.games


def _players(entries: Sequence[Entry]) -> set[str]:
    """Return the names that have a hand or a move."""
    movers, owners, described = set[str](), set[str](), set[str]()
    moving = {name_key(entry.name) for entry in entries if not entry.move.fault}
    for line, text, number, name, rest, move, note in (it for it in entries if it.name):
        key = name_key(name)
        if move.fault and (cards := BRACKETED.match(rest)) and is_like_a_move(cards[1]):
            if not DESCRIPTION.search(name):
                owners.add(key)
            elif not movers and (key in moving or DESCRIPTION.fullmatch(name)):
                described.add(key)
        elif number is not None or not (move.fault or (note and _PLAIN.match(rest))):
            is_prose = HAND.search(name) or _PROSE.search(name) or _CAPTION.match(text)
            movers.update(() if is_prose or is_a_qk_setting(text) else [key])
        if len(movers) + len(owners) > 2 * MOST_CARDS:
            raise RecordError(say("records.sufu.crowd"), line=line.number)
    # `先手:(…)` or `手札:(…)` names a player only if everyone who moves has a hand by name.
    return owners | movers | (described if movers <= owners | described else set())


class _Reader:
    def __init__(self, players: set[str]) -> None:
        self.games = [Script(1)]
        self._players = players
        names = (" ?".join(map(re.escape, key)) for key in sorted(players, key=len, reverse=True))
        self._names = re.compile(rf"(?i)(?<![a-z0-9])(?:{'|'.join(names) or '(?!)'})")
        self._between: list[_Between] = []
        self._has_begun = self._has_ended = False
        self._numbered: list[tuple[int, int, str]] = []  # each move number, its turn and its player

    def read(self, entry: Entry) -> None:
        is_a_players = name_key(entry.name) in self._players or entry.move.action == Stop()
        try:
            with located(line=entry.line.number):
                hands, note = list[Hand](), ""
                if not is_a_players or (entry.move.fault and BRACKETED.match(entry.rest)):
                    hands, note = hands_in(entry, self._players, is_at_top=not self.games[-1].turns)
                if hands or is_a_players:
                    short_action(entry.line.raw)
                else:
                    self._check_remark(entry)
        except RecordError as fault:
            self._between.append(_Between(entry, [], "", fault))
            return
        self._has_begun |= bool(hands) or is_a_players
        if is_a_players and not hands:
            self.settle(entry)
            self._add_turn(entry)
        else:
            self._between.append(_Between(entry, hands, note))

    def settle(self, turn: Entry | None) -> None:
        """Give the lines since the last turn to this game or the next, now that `turn` follows."""
        start = self._start_of_next_game(turn) if self.games[-1].turns else None
        for line in self._between[:start]:
            self._add_line(*line)
        if start is not None:
            first = self._between[start].entry if self._between[start:] else turn
            check_game_count(len(self.games) + 1)
            self.games.append(Script(first.line.number if first else 1))
            self._has_ended, self._numbered = False, []
            for line in self._between[start:]:
                self._add_line(*line)
        self._between = []

    def _start_of_next_game(self, turn: Entry | None) -> int | None:
        """It takes two signs to start a game, or one that is sure: a new deal, or move 1 again."""
        game, lines = self.games[-1], list(enumerate(self._between))
        nameless = (
            (n, it.entry.text) for n, it in lines if name_key(it.entry.name) not in self._players
        )
        headings = [n for n, text in nameless if _HEADING.match(text)]
        dealing = [n for n, it in lines if it.hands and not LATER.search(_label(it.entry))]
        hands = [hand for place in dealing for hand in self._between[place].hands]
        has_new_hands = not all(any(_is_near(old, new) for old in game.hands) for new in hands)
        has_moves = turn and not turn.move.fault and turn.number in (None, 1)
        numbers = [number for number, *_ in self._numbered[:1] + self._numbered[-1:]]

        counts_again = has_moves and turn and turn.number == 1 and numbers[:1] == [1] != numbers[1:]
        deals_again = has_new_hands and _deals_again(game, hands, self._between[dealing[0]].entry)
        signs = self._has_ended + bool(headings) + bool(dealing) + bool(turn and turn.number == 1)
        if counts_again or deals_again or (signs > 1 and (has_moves or has_new_hands)):
            return min(headings + dealing, default=len(lines))
        return None

    def _add_line(
        self, entry: Entry, hands: list[Hand], note: str, fault: RecordError | None
    ) -> None:
        game = self.games[-1]
        game.fault = game.fault or fault
        if note or not hands:
            game.remarks.append((entry.line.number, note or entry.line.raw))
        if not game.turns:  # a post may give the opening hands twice
            given = [hand[1:] for hand in game.hands if hand.name]
            game.hands += [hand for hand in hands if hand[1:] not in given]
        elif OPENING.search(_label(entry)):  # or late, or look back at them
            game.hands += [new for new in hands if all(new.cards != it.cards for it in game.hands)]
        elif hands:
            game.restated[len(game.turns)] += hands
        if len(game.hands) > MOST_CARDS:
            raise RecordError(say("records.sufu.crowd"), line=entry.line.number)

    def _add_turn(self, entry: Entry) -> None:
        turns, move, key = self.games[-1].turns, entry.move, name_key(entry.name)
        may_be_talk = bool(entry.note or (move.fault and not starts_with_a_move(entry.rest)))
        if entry.number is not None:
            # Lines with no number may count or not, and the players of a round may share one.
            last, place, who = self._numbered[-1] if self._numbered else (0, -1, key)
            if last + (who == key) <= entry.number <= last + len(turns) - place:
                self._numbered.append((entry.number, len(turns), key))
            else:
                move = Move(fault=say("records.sufu.number", number=entry.number, due=last + 1))
            may_be_talk |= entry.number <= len(turns)
        if turns and turns[-1].move.is_cut_off and not move.fault:  # the player came back
            turns[-1] = turns[-1]._replace(move=evolve(turns[-1].move, action=None))
        turns.append(Turn(entry.line, entry.name, move, entry.note, may_be_talk))
        self._has_ended = move.ends or (self._has_ended and may_be_talk)

    def _check_remark(self, entry: Entry) -> None:
        """Refuse what may be a mistyped move, hand or rule, so that none is lost."""
        if is_a_qk_setting(entry.text):
            raise RecordError(say("records.sufu.setting"))
        if self._has_a_players_move(entry.text) or self._has_anyones_move(entry):
            raise RecordError(UNREADABLE)

    def _has_a_players_move(self, text: str) -> bool:
        """Return whether a player's name is followed by a move, with a wrong separator or none."""
        for name in self._names.finditer(text):
            rest = text[name.end() :]
            is_a_label = not name.start() or (rest.startswith(":") and not SENTENCE.search(text))
            is_in_a_word = re.match("[a-z]+(?: |$)", rest) and not text.islower()
            move = rest.lstrip(SEPARATORS)
            is_talk = self._has_ended and move_and_note(move)[1]
            if is_a_label and not is_in_a_word and not is_talk and starts_with_a_move(move):
                return True
        return False

    def _has_anyones_move(self, entry: Entry) -> bool:
        """Return whether a line may be a move whose name is mistyped, missing, or nowhere else."""
        text = re.sub(" [0-9]+:[0-9]{2}$", "", entry.text)  # a time may be its note
        is_on = self._has_begun and not self._has_ended
        if _CAPTION.match(text) or _HEADING.match(text) or not re.search(r"[\w%]", text):
            return False
        is_expected = entry.number is not None or len(self._players) < 2
        label, *rest = re.split(r" ?[:;,=→>]+ ?| ", text, maxsplit=1)
        if rest and not (label.isdigit() or _PROSE.search(label)) and starts_with_a_move(rest[0]):
            is_prose = _PLAIN.match(rest[0]) and (" " in rest[0] or not is_on)
            return is_expected or not is_prose
        # Above a game, `QK` or `2026` may be a title.
        is_a_title = not (is_on or entry.number) and (len(text) <= 4 or not text.isupper())
        is_a_date = re.fullmatch(r"[0-9]{4}\.[0-9.]+", entry.line.text)
        is_a_move = is_like_a_move(text, slips=is_expected) or (
            entry.number and starts_with_a_move(text)
        )
        return bool(is_a_move and not (is_a_title or is_a_date))


def _label(entry: Entry) -> str:
    return entry.text.partition("(")[0]


def _is_near(old: Hand, new: Hand) -> bool:
    """Return whether a hand is an opening hand again, or one to which little has happened since."""
    return len(missing_from(filter(None, old.cards), filter(None, new.cards))) < 3


def _deals_again(game: Script, hands: Sequence[Hand], first: Entry) -> bool:
    """Return whether hands in an unfinished game are a new deal for those who had one."""
    owners = {name_key(hand.name or "") for hand in hands}
    if not game.hands or owners.isdisjoint(name_key(hand.name or "") for hand in game.hands):
        return False
    sizes = {len(hand.cards) for hand in (*hands, *game.hands)}
    is_whole = len(hands) >= len(game.hands) and len(sizes) == 1
    return is_whole or bool(OPENING.search(_label(first)))
