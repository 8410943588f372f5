"""What `replay` and `analyze` share: picking a game from a file, a point in it, and a seat."""

from __future__ import annotations

import sys
from typing import NamedTuple

from attrs import evolve

from trickrules.cli import console
from trickrules.cli.common import Session
from trickrules.core.errors import NotationError, RecordError, RulesError
from trickrules.core.messages import say
from trickrules.core.text import half_width
from trickrules.records import reading
from trickrules.records.house_rules import read_file
from trickrules.records.record import Record, RulesChoice
from trickrules.records.text import MOST_BYTES, decoded


class Place(NamedTuple):
    file: str
    game: int
    label: str


def text_of(file: str, encoding: str | None) -> str:
    data = sys.stdin.buffer.read(MOST_BYTES + 1) if file == "-" else read_file(file)
    return decoded(data, encoding)


def games_in(
    session: Session, file: str, text: str, game: int | None, *, just_one: bool
) -> list[tuple[Place, Record | RecordError]]:
    """The game of this number, or else all of the file's."""
    rules = session.rules() if session.source else None
    choice = RulesChoice(rules, session.changed if session.has_changes and not rules else None)
    games = list(reading.each(text, choice, []))
    if len(games) == 1 and (game in (None, 1) or isinstance(games[0], RecordError)):
        return [(Place(file, 1, file), games[0])]
    if (game or 0) > len(games) or (just_one and not game):
        raise NotationError(say("records.replay.which", file=file, count=len(games)))
    return [
        (Place(file, number, session.voice("records.replay.game", file=file, number=number)), it)
        for number, it in enumerate(games, start=1)
        if game in (None, number)
    ]


def cut(record: Record, until: int | None) -> Record:
    if until is None or until >= len(record.state.actions):
        return record
    comments = tuple(comment for comment in record.comments if comment[0] <= until)
    return evolve(record, state=record.state.at(until), comments=comments)


def seat_of(record: Record, seat: str | None) -> int | None:
    """The seat that a name or a number stands for."""
    if seat is None:
        return None
    names = [half_width(name).casefold() for name in record.names or ()]
    numbers = [str(number) for number in range(record.state.rules.players)]
    for known in (names, numbers):
        if known.count(wanted := half_width(seat).casefold()) == 1:
            return known.index(wanted)
    seats = ", ".join([*numbers, *(record.names or ())])
    raise RulesError(say("cli.error.no_seat", seats=console.one_line(seats), seat=repr(seat)))
