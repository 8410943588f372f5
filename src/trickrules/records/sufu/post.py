"""Finding the games in a post, who played each, and which lines are hands, turns and remarks."""

from __future__ import annotations

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from attrs import Factory, define, evolve

from trickrules import qk
from trickrules.core.errors import NotationError, RecordError
from trickrules.core.i18n import say
from trickrules.core.text import quoted
from trickrules.qk.actions import MOST_CARDS
from trickrules.qk.cards import Row, missing_from
from trickrules.qk.rebuilding import read_seen
from trickrules.records.record import located
from trickrules.records.sufu.lines import (
    HAND,
    LATER,
    OPENING,
    SENTENCE,
    SHORTEST_BARE_HAND,
    STOPPING,
    Hand,
    Line,
    Move,
    hands_in,
    is_like_a_move,
    lines_of,
    name_key,
    read_move,
)
from trickrules.records.text import MOST_GAMES, check_action_count, check_remark_count, short_action
from trickrules.records.toml.document import is_a_qk_setting

# Finding the games in a post, and sorting each one's lines into hands, turns and remarks.


_HEADING = re.compile(
    r"(?i)\W*(?:(?:第 ?)?[0-9一二三四五六七八九十]+ ?(?:本|回?戦|試合|局|ゲーム|セット|場)"
    r"目?(?![ぁ-ん目,])|(?:game|match|round) ?#?[0-9]+ ?(?:$|[^\w ,]))"
)
_LONGEST_LABEL = 20


class Turn(NamedTuple):
    line: int
    name: str
    move: Move


@define
class Script:
    hands: list[Hand] = Factory(list)
    turns: list[Turn] = Factory(list)
    restated: defaultdict[int, list[Hand]] = Factory(lambda: defaultdict(list))  # after n turns
    remarks: list[tuple[int, str]] = Factory(list)  # by line


def games_in(text: str) -> list[list[Line]]:
    """The lines of each game. What stands above a game's heading belongs to the game before."""
    lines, moves = [], 0
    for line in lines_of(text):
        lines.append(line)
        moves += bool(line.move)
        with located(line=line.number):
            check_action_count(moves // 2)
            check_remark_count(len(lines) - moves - MOST_CARDS)
    movers = _movers(lines)
    hands = [_hands_if_any(line, movers) for line in lines]
    players = _regulars(lines, itertools.chain(*hands))

    starts, opening = [0], list[Hand]()
    last: Line | None = None  # the latest turn
    heading: int | None = None  # since then
    is_new_block = True
    last_move = max((place for place, line in enumerate(lines) if line.move), default=0)
    for place, line in enumerate(lines):
        is_a_turn = bool(line.move) and not hands[place] and line.key in players
        if heading is None and (last or opening) and not is_a_turn:
            heading = place if _HEADING.match(line.text) else None
        if hands[place] and (is_new_block or heading is not None):
            block = _block(lines, hands, place)
            is_next = heading is not None or _deals_again(line, block, opening, last)
            is_next &= place < last_move or not _are_alike(block, opening)
        else:
            is_next = is_a_turn and last is not None and _leads_again(line, last, heading)
        if is_next and not (hands[place] and _is_restated(line)):
            starts.append(place if heading is None else heading)
            opening, last = [], None
        if is_a_turn or hands[place]:
            heading, is_new_block = None, is_a_turn
            last = line if is_a_turn else last
            opening += () if last else hands[place]
        elif last and line.text.casefold() == "stop":
            last = line._replace(move=STOPPING, move_number=last.move_number)
        if len(starts) > MOST_GAMES:
            raise RecordError(say("records.file.games", most=f"{MOST_GAMES:,}"), line=line.number)
    return [lines[start:end] for start, end in itertools.pairwise([*starts, len(lines)])]


def _movers(lines: Iterable[Line]) -> Counter[str]:
    """How often each name has a move. `初期手札:23456` is none, but a player called 先手 plays."""
    turns = (line for line in lines if line.move and not HAND.search(line.name))
    return Counter(line.key for line in turns)


def _regulars(lines: Sequence[Line], hands: Iterable[Hand]) -> set[str]:
    """The names that are surely players: they have a hand, a numbered move, or several moves."""
    counts = _movers(line for line in lines if not line.is_a_caption)
    listed = _movers(line for line in lines if line.is_listed)
    owners = {name_key(hand.name) for hand in hands if hand.name}
    return {name for name, count in counts.items() if count > 1} | listed.keys() | owners


def _hands_if_any(line: Line, movers: Counter[str]) -> list[Hand]:
    with suppress(NotationError):  # it is reported with the game that it belongs to
        return [hand for hand in hands_in(line, movers) if hand.is_sure]
    return []


def _block(lines: Sequence[Line], hands: Sequence[list[Hand]], start: int) -> list[Hand]:
    """The hands from here to the next move."""
    near = range(start, min(start + 50, len(lines)))
    places = itertools.takewhile(lambda place: hands[place] or not lines[place].move, near)
    return [hand for place in places for hand in hands[place]]


def _is_restated(line: Line) -> bool:
    return bool(LATER.search(line.text.partition("(")[0]))


def _deals_again(line: Line, block: list[Hand], opening: list[Hand], last: Line | None) -> bool:
    """Whether hands that follow a move start another game, when no heading says so."""
    if last is None or last.move is None:
        return False
    if last.move.ends:
        return True
    sizes = {len(hand.cards) for hand in (*block, *opening)}
    is_a_deal = _is_opening(line) or (0 < len(opening) <= len(block) and len(sizes) == 1)
    return is_a_deal and not _are_alike(block, opening)


def _is_opening(line: Line) -> bool:
    return bool(OPENING.search(line.text.partition("(")[0]))


def _are_alike(hands: list[Hand], opening: list[Hand]) -> bool:
    """The opening hands, or nearly: the post looks back at them, or little has happened since."""

    def is_near(old: Hand, new: Hand) -> bool:
        return len(missing_from(filter(None, old.cards), filter(None, new.cards))) < 3

    return all(any(is_near(old, new) for old in opening) for new in hands)


def _leads_again(line: Line, last: Line, heading: int | None) -> bool:
    """Whether a move is the first of a game that has no hands."""
    return heading is not None or (line.move_number == 1 and (last.move_number or 0) > 1)


def readings(lines: Sequence[Line]) -> list[Script]:
    """The ways to read one game, likeliest first: `A:23456` at the top is a hand or a play."""
    movers, hands = _movers(lines), {}
    for line in lines:
        with located(line=line.number):
            if len(movers) > MOST_CARDS and line.move:
                raise RecordError(say("records.sufu.crowd"))
            if found := hands_in(line, movers):
                hands[line.number] = found
    _drop_asides(hands, lines)
    regulars = _regulars(lines, itertools.chain(*hands.values()))
    players = regulars | {
        line.key for line in lines if line.move and line.number not in hands and not _is_text(line)
    }

    script = Script()
    for line in lines:
        with located(line=line.number):
            if line.number in hands:
                short_action(line.raw)
                _add_hands(script, hands[line.number], line)
            elif line.text.casefold() == "stop":
                script.turns.append(Turn(line.number, "", STOPPING))
            elif line.name and line.key in players:
                short_action(line.raw)
                script.turns.append(Turn(line.number, line.name, line.move or _unread(line)))
                script.remarks += [(line.number + 1, line.aside)] if line.aside else []
            else:
                is_on = not script.turns[-1].move.ends if script.turns else bool(script.hands)
                _check_remark(line, players, is_under_way=is_on)
                script.remarks.append((line.number, line.raw))
    _reconnect(script)
    return [*_with_bare_hands(script, lines), script]


def _reconnect(script: Script) -> None:
    """A player whose line dropped has not resigned if the game goes on: he came back."""
    for place, turn in enumerate(script.turns[:-1]):
        if turn.move.is_cut_off:
            script.turns[place] = turn._replace(move=evolve(turn.move, action=None))


def _drop_asides(hands: dict[int, list[Hand]], lines: Sequence[Line]) -> None:
    """Cards in brackets after some word are a hand only above the moves, and of the right size."""
    sizes = {len(hand.cards) for found in hands.values() for hand in found if hand.is_sure}
    turns = (line for line in lines if line.move and not line.is_a_caption)
    first_move = next((line.number for line in turns if line.number not in hands), None)
    for number, found in list(hands.items()):
        is_late = first_move is not None and number > first_move
        is_odd = is_late if not sizes else any(len(hand.cards) not in sizes for hand in found)
        if is_odd and not any(hand.is_sure for hand in found):
            del hands[number]


def _is_text(line: Line) -> bool:
    """Whether a line is no move, though it ends in a colon and what could be one."""
    is_a_sentence = len(line.name) > _LONGEST_LABEL and " " in line.name
    is_prose = ":" not in line.name and (
        is_a_sentence or re.search("[。,]|[がをは].{3}", line.name)
    )
    return line.is_a_caption or bool(is_prose) or is_a_qk_setting(line.text)


def _add_hands(script: Script, hands: list[Hand], line: Line) -> None:
    if script.turns:
        dealt = [hand.cards for hand in script.hands] if _is_opening(line) else []
        hands = [hand for hand in hands if hand.cards not in dealt]
        script.restated[len(script.turns)] += hands
    else:  # a post may give them twice
        given = [hand[1:4] for hand in script.hands]
        script.hands += [hand for hand in hands if not hand.name or hand[1:4] not in given]
    if len(script.hands) > MOST_CARDS:
        raise RecordError(say("records.sufu.crowd"))


def _unread(line: Line) -> Move:
    return read_move(line.move_text)  # only for its error


def _check_remark(line: Line, players: set[str], *, is_under_way: bool) -> None:
    """Nothing that may be a mistyped move, hand or option passes for a remark."""
    text = name_key(line.text)
    rests = [text.removeprefix(name) for name in players if text.startswith(name)]
    if not line.text or (line.is_a_caption and not any(it.startswith(":") for it in rests)):
        return
    if is_a_qk_setting(line.text):
        raise RecordError(say("records.sufu.setting", text=quoted(line.raw)))
    _, *rest = re.split(r" ?[:;] ?| ", line.text, maxsplit=1)
    # A player who has no hand, and no other move, is known only by this line.
    may_be_new = line.is_listed or (is_under_way and len(players) < 2)
    is_labelled = 0 < len(line.name) <= _LONGEST_LABEL and not SENTENCE.search(line.name)
    is_a_figure = re.fullmatch(r"[0-9 .,/%-]*", line.move_text)
    if is_labelled and (may_be_new or (is_like_a_move(line.move_text) and not is_a_figure)):
        _unread(line)
    if (
        any(rest.startswith(":") or is_like_a_move(rest) for rest in rests)
        or (may_be_new and rest and is_like_a_move(rest[0]) and not _HEADING.match(line.text))
        or (is_like_a_move(line.text, slips=0) and _is_more_than_a_title(line, is_under_way))
    ):
        raise RecordError(say("records.sufu.line", text=quoted(line.raw)))


def _is_more_than_a_title(line: Line, is_under_way: bool) -> bool:
    """Above a game, `QK` or `2026` may be a title. A row of `*` or `=` is a rule anywhere."""
    if not re.search(r"[\w%]", line.text) or re.fullmatch(r"[0-9]{4}\.[0-9.]+", line.raw):
        return False
    return is_under_way or line.is_listed or (len(line.text) > 4 and line.text.isupper())


def _with_bare_hands(script: Script, lines: Sequence[Line]) -> list[Script]:
    """The reading in which the first turns are hands that lack their brackets, if they can be."""
    hands, texts = list(script.hands), {line.number: line for line in lines}
    for turn in script.turns:
        text = texts[turn.line].move_text
        is_new = name_key(turn.name) not in {name_key(hand.name or "") for hand in hands}
        if not (is_new and re.fullmatch(r"(?i)(?:10|[1-9ATJQKX ,])+", text)):
            break
        cards = read_seen(text)
        if len(cards) < SHORTEST_BARE_HAND or (hands and len(cards) != len(hands[0].cards)):
            break
        hands.append(Hand(turn.line, turn.name, None, cards))
    taken = len(hands) - len(script.hands)
    restated = defaultdict(list, {max(0, n - taken): it for n, it in script.restated.items()})
    return (
        [evolve(script, hands=hands, turns=script.turns[taken:], restated=restated)]
        if taken
        else []
    )


# Who played in a 数譜, in which order, and whose each hand is.


Seating = list[Hand | None]
_LOOK_AHEAD = 12  # turns


def names_of(script: Script, least: int) -> list[str]:
    """The players in turn order: as they first move, and then those who never do."""
    owners = {name_key(hand.name): hand.name for hand in script.hands if hand.name}
    turns = [turn for turn in script.turns if turn.name]
    turn_counts = Counter(name_key(turn.name) for turn in turns)
    regulars = {name_key(it.name): it.name for it in turns if turn_counts[name_key(it.name)] > 1}
    players = max(least, len(script.hands))
    names: dict[str, str] = {}
    for turn in turns:
        key = name_key(turn.name)
        if key not in names:
            known = owners | regulars | names
            # One more player than there should be, who moves only once, is a mistyped name.
            if key not in known and len(known) >= players:
                raise _stranger(turn.name, known.values(), turn.line)
            names[key] = owners.get(key, turn.name)
    names |= owners
    names = {key: names[key] for key in _in_order(turns, list(owners), list(names))}
    for hand in itertools.chain(*script.restated.values()):
        if hand.name and name_key(hand.name) not in names:
            if len(names) >= players:
                raise _stranger(hand.name, names.values(), hand.line)
            names[name_key(hand.name)] = hand.name
    spare = (f"P{n}" for n in itertools.count(len(names) + 1) if f"p{n}" not in names)
    return [*names.values(), *itertools.islice(spare, max(0, players - len(names)))]


def _in_order(turns: Sequence[Turn], as_dealt: list[str], everyone: list[str]) -> list[str]:
    """One who resigns before his first turn sits where his hand is written, if that can be."""
    moved: dict[str, None] = {}
    gone, is_as_dealt = set(), len(as_dealt) == len(everyone)
    for turn in turns:
        key = name_key(turn.name)
        if key in moved or not (turn.move.action or turn.move.draw or turn.move.digits):
            continue
        if isinstance(turn.move.action, qk.Resign) and turn.move.draw is None:
            gone.add(key)
            continue
        due = (name for name in as_dealt if name not in moved and name not in gone)
        is_as_dealt = is_as_dealt and next(due, None) == key
        moved[key] = None
    return as_dealt if is_as_dealt else list(dict.fromkeys([*moved, *everyone]))


def _stranger(name: str, players: Iterable[str], line: int) -> RecordError:
    cause = say("records.sufu.stranger", name=repr(name), players=", ".join(players))
    return RecordError(cause, line=line)


def seatings(script: Script, names: Sequence[str]) -> Iterator[Seating]:
    """Each way to give the opening hands to the seats."""
    fixed: Seating = [None] * len(names)
    loose = []
    for hand in script.hands:
        seat = _named_seat(hand, names)
        if seat is None:
            loose.append(hand)
        elif fixed[seat]:
            raise RecordError(say("records.sufu.second_hand", name=names[seat]), line=hand.line)
        else:
            fixed[seat] = hand
    if len(loose) > 2 or (loose and len(names) > 6):
        raise RecordError(say("records.sufu.whose"), line=loose[0].line)
    free = [seat for seat, hand in enumerate(fixed) if hand is None]
    for seats in itertools.permutations(free, len(loose)):
        given = dict(zip(seats, loose, strict=True))
        yield [given.get(seat, hand) for seat, hand in enumerate(fixed)]


def cards_played(script: Script, names: Sequence[str], seating: Seating, until: int) -> int:
    """How many cards of the hands with no name their holders play, above line `until`."""
    total = 0
    for name, hand in zip(names, seating, strict=True):
        if hand and _named_seat(hand, names) is None:
            moves = (turn.move for turn in _turns_of(name, script.turns) if turn.line < until)
            known = tuple(filter(None, hand.cards))
            total += len(known) - len(missing_from(itertools.chain(*map(_laid, moves)), known))
    return total


def likely_holders(script: Script, names: Sequence[str], hand: Hand, turns: int) -> list[int]:
    """Whose a hand in mid-game may be: first he who plays from it next, or who has just moved."""
    if (named := _named_seat(hand, names)) is not None:
        return [named]

    def doubt(seat: int) -> tuple[int, bool]:
        cards = list(filter(None, hand.cards))
        has_just_moved = name_key(script.turns[turns - 1].name) == name_key(names[seat])
        for turn in _turns_of(names[seat], script.turns[turns : turns + _LOOK_AHEAD]):
            cards += filter(None, turn.move.draw or ())
            if laid := _laid(turn.move):
                return 2 if missing_from(cards, laid) else 0, not has_just_moved
        return 1, not has_just_moved

    movers = (seat for seat, name in enumerate(names) if any(_turns_of(name, script.turns)))
    return sorted(movers, key=doubt) or [0]


def opening_size(script: Script, names: Sequence[str]) -> int | None:
    """The size of the hands that are given; or else worked back from one in mid-game."""
    if script.hands:
        return min(len(hand.cards) for hand in script.hands)
    for turns, hand in ((n, it) for n, hands in script.restated.items() for it in hands):
        name = names[likely_holders(script, names, hand, turns)[0]]
        gains = (_gain(turn.move) for turn in _turns_of(name, script.turns[:turns]))
        return max(1, len(hand.cards) - sum(gains))
    return None


def _named_seat(hand: Hand, names: Sequence[str]) -> int | None:
    return [*map(name_key, names)].index(name_key(hand.name)) if hand.name else hand.place


def _turns_of(name: str, turns: Sequence[Turn]) -> Iterator[Turn]:
    return (turn for turn in turns if name_key(turn.name) == name_key(name))


def _laid(move: Move) -> Row:
    if isinstance(move.action, qk.Play):
        return move.action.all_cards
    return move.action.cards if isinstance(move.action, qk.Discard) else ()


def _gain(move: Move) -> int:
    """By how many cards a turn makes the hand grow."""
    drawn, laid = len(move.draw or ()), len(_laid(move))
    if not move.is_foul:
        return drawn - laid
    penalty = len(move.penalty) if isinstance(move.penalty, tuple) else move.penalty
    return drawn + (laid if penalty is None else penalty)
