"""Who played in a 数譜, in which order, and whose each hand is."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from trickrules import qk
from trickrules.core.errors import RecordError
from trickrules.core.messages import say
from trickrules.qk.cards import Row, missing_from
from trickrules.records.sufu_hands import Hand
from trickrules.records.sufu_lines import name_key
from trickrules.records.sufu_moves import Move
from trickrules.records.sufu_post import Script, Turn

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
