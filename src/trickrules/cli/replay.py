"""`trickrules replay`: pick games from files, check them, and print them move by move."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click
from attrs import evolve

from trickrules import read_match
from trickrules.cli import common
from trickrules.cli.common import Session, common_options, example
from trickrules.core.errors import NotationError, RecordError, RulesError
from trickrules.core.files import check_outputs, write_all
from trickrules.core.i18n import Explainable, Translator, say
from trickrules.core.ruling import Ruling
from trickrules.core.text import half_width
from trickrules.records import reading
from trickrules.records.diagnose import first_divergence
from trickrules.records.record import (
    Record,
    RulesChoice,
    comments_by_step,
    notes,
    remark_note,
    steps,
)
from trickrules.records.text import MOST_BYTES, decoded
from trickrules.records.toml.house_rules import read_file
from trickrules.records.unknowns import Unwritten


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
    """Return the game with this number, or else every game of the file."""
    rules = session.rules() if session.source else None
    choice = RulesChoice(rules, session.changed if session.has_changes and not rules else None)
    games = list(reading.each(text, choice, list(session.extensions)))
    if len(games) == 1 and (game in (None, 1) or isinstance(games[0], RecordError)):
        return [(Place(file, 1, file), games[0])]
    if (game or 0) > len(games) or (just_one and not game):
        raise NotationError(say("records.replay.which", file=file, count=len(games)))
    return [
        (Place(file, number, session.tr("records.replay.game", file=file, number=number)), it)
        for number, it in enumerate(games, start=1)
        if game in (None, number)
    ]


def cut(record: Record, until: int | None) -> Record:
    if until is None or until >= len(record.state.actions):
        return record
    comments = tuple(comment for comment in record.comments if comment[0] <= until)
    return evolve(record, state=record.state.at(until), comments=comments)


def seat_of(record: Record, seat: str | None) -> int | None:
    """Return the seat that a name or a number stands for."""
    if seat is None:
        return None
    names = [half_width(name).casefold() for name in record.names or ()]
    numbers = [str(number) for number in range(record.state.rules.players)]
    for known in (names, numbers):
        if known.count(wanted := half_width(seat).casefold()) == 1:
            return known.index(wanted)
    seats = ", ".join([*numbers, *(record.names or ())])
    raise RulesError(say("cli.error.no_seat", seats=common.one_line(seats), seat=repr(seat)))


def told(session: Session, record: Record, seat: int | None = None) -> Iterator[str]:
    """Yield each action with its ruling and what came of it, or only what one seat saw."""
    names, lang = record.names, session.lang
    remarks = _remarks(record, seat)
    for step in steps(record, seat):
        happened = [event.explain(lang, names=names) for event in step.events]
        if step.ruling is not None:
            happened.insert(1, f"{session.verdict_on(step.ruling, names)} [{step.ruling.rule}]")
        for place, line in enumerate(happened):
            yield f"{step.number:4}. {line}" if step.number and not place else f"      {line}"
        yield from (f"      # {text}" for text in remarks.get(step.number, ()))


def as_data(
    session: Session, record: Record, seat: int | None = None, base: str = ""
) -> list[dict[str, Any]]:
    def event_data(event: Explainable) -> object:
        if isinstance(event, Unwritten):
            said = event.explain(session.lang, names=record.names)
            return {"type": "unwritten", "explanation": said}
        return session.data(event, record.names)

    remarks = _remarks(record, seat)
    return [
        {
            "number": step.number,
            "seat": step.seat,
            "action": step.action and str(step.action),
            "ruling": None if step.ruling is None else session.data(step.ruling, record.names),
            "link": None if step.ruling is None else step.ruling.link(session.lang, base=base),
            "events": [event_data(event) for event in step.events],
            "comments": remarks.get(step.number, []),
        }
        for step in steps(record, seat)
    ]


def _remarks(record: Record, seat: int | None) -> dict[int, list[str]]:
    grouped = comments_by_step(record.comments, seat).items()
    return {n: [line for text in texts for line in text.splitlines()] for n, texts in grouped}


class _Asked(NamedTuple):
    moves: bool | None
    until: int | None
    seat: str | None
    against: str | None
    game: int | None
    html: Path | None
    manual: str


@click.command(
    epilog=example("replay game.txt --against qk-quadruplet", "replay game.txt --html game.html")
)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--moves/--summary", default=None, help="By default, moves for one file only.")
@click.option("--until", type=click.IntRange(0), metavar="N", help="Stop after N actions.")
@click.option("--seat", metavar="SEAT|NAME", help="Show only what this player saw.")
@click.option("--against", metavar="NAME|FILE", help="Find the first move that these rules change.")
@click.option("--game", type=click.IntRange(1), metavar="N", help="Only the Nth game of a file.")
@click.option(
    "--html", type=click.Path(dir_okay=False, path_type=Path), help="Write a replay page."
)
@click.option("--manual", metavar="URL", default="", help="Where links to the rule book lead.")
@common_options
def replay(session: Session, files: tuple[str, ...], **options: Any) -> None:
    """Replay records, with the ruling on each move.

    A FILE is a TOML record, a stored game, a Napoleon sheet or a QK post, and may hold several
    games. For a match, the score sheet is shown. Use - for standard input.
    A record is read under its own rules, unless --rules gives others.
    """
    asked = _Asked(**options)
    if asked.html and len(files) > 1:
        raise NotationError(say("cli.error.one_page"))
    if asked.seat and asked.against:
        raise NotationError(say("cli.error.against_seat"))
    check_outputs([asked.html], inputs=[*files, session.source, asked.against])
    if asked.moves is None:
        asked = asked._replace(moves=len(files) == 1 and not asked.html)

    reports = [report for file in files for report in _reports(session, file, asked)]
    codes = [1 if report["breaks_rules"] else 2 for report in reports if "error" in report]
    if session.as_json:
        common.echo_json({"records": reports})
    elif len(reports) > 1:
        good = len(reports) - len(codes)
        common.echo(session.tr("cli.replay.total", good=good, bad=len(codes)))
    click.get_current_context().exit(max(codes, default=0))


def _reports(session: Session, file: str, asked: _Asked) -> Iterator[dict[str, Any]]:
    """Print each game of a file, or with `--json` give its data."""
    try:
        text = text_of(file, session.encoding)
        if reading.is_a_match(text):
            yield _match(session, file, text, asked)
            return
    except RecordError as error:
        yield _refused(session, Place(file, 1, file), error)
        return
    for place, game in games_in(session, file, text, asked.game, just_one=bool(asked.html)):
        if isinstance(game, RecordError):
            yield _refused(session, place, game)
        else:
            yield _told(session, place, game, asked)


def _match(session: Session, file: str, text: str, asked: _Asked) -> dict[str, Any]:
    of_one_game = (asked.until, asked.seat, asked.against, asked.game, asked.html, session.source)
    if session.has_changes or any(option is not None for option in of_one_game):
        raise RecordError(say("records.replay.match", file=file))
    match = read_match(text, extensions=session.extensions)
    if session.as_json:
        return {"file": file, "match": session.data(match)}
    common.echo(match.score_sheet(session.lang))
    return {}


def _refused(session: Session, place: Place, error: RecordError) -> dict[str, Any]:
    cause = session.explain(error)
    has_label = error.as_message().key in (
        "records.file.unreadable",
        "records.replay.match",
    )  # as in "Cannot read x.txt"
    common.echo(common.one_line(cause if has_label else f"{place.label}: {cause}"), err=True)
    facts = {"error": cause, "line": error.line, "breaks_rules": error.breaks_rules}
    return {"file": place.file, "game": place.game, **facts}


def _told(session: Session, place: Place, whole: Record, asked: _Asked) -> dict[str, Any]:
    record = cut(whole, asked.until)
    viewer = seat_of(record, asked.seat)
    caveats = list(map(session.tr.render, notes(record)))
    closing = [
        *map(session.tr.render, remark_note(whole)),
        *(_divergence(session, record, asked.against) if asked.against else ()),
    ]
    if asked.html:
        from trickrules.pictures import replay_page

        page = replay_page(record, lang=session.lang, seat=viewer, base=asked.manual)
        write_all({asked.html: lambda file: file.write(page.encode())})
        closing.append(session.tr("cli.replay.wrote", path=asked.html))
    if session.as_json:
        report = _report(session, place, record, caveats + closing)
        if asked.moves:
            report["steps"] = as_data(session, record, viewer, asked.manual)
        return report
    summary = [f"{place.label}: {_summary(session, record)}"]
    story = told(session, record, viewer)
    parts = (caveats, story, summary) if asked.moves else (summary, caveats)
    for line in itertools.chain(*parts, closing):
        common.echo(common.one_line(line))
    return {}


def _summary(session: Session, record: Record) -> str:
    state, tr = record.state, session.tr
    facts = {"count": len(state.actions), "rules": session.rules_name(state.rules)}
    return tr("core.between_sentences").join(
        [tr("cli.replay.checked", **facts), _standing(session, record)]
    )


def _standing(session: Session, record: Record) -> str:
    tr, state = Translator(session.lang, record.names), record.state
    if not state.is_over:
        return tr("cli.replay.to_act", seat=state.to_act, phase=tr(f"cli.phase.{state.phase}"))
    if record.result is None:
        return tr("records.note.no_result")
    return tr("cli.replay.winners", winners=tr.listing(map(tr.seat, record.result.winners)))


def _divergence(session: Session, record: Record, against: str) -> Iterator[str]:
    tr, state = session.tr, record.state
    if state.is_over and record.result is None:  # how it ended was made up
        state = state.at(len(state.actions) - 1)
    other: Any = session.named_rules(against)
    state.rules.diff(other)  # refuses another game's rules
    try:
        # How many sat at the table is a fact of the record, not a matter of rules.
        if other.game == "qk":
            other = other.replace(players=state.rules.players, hand_size=1)
        found = first_divergence(state, other.replace(players=state.rules.players))
    except RulesError as error:
        yield tr("cli.replay.other_deal", rules=against, reason=session.explain(error))
        return
    if record.filled_in:
        yield tr("records.note.against")
    if found is None:
        yield tr("cli.replay.agrees", rules=against)
        return
    step = found.step
    yield tr("cli.replay.differs", rules=against, number=step.number, action=step.action)
    for name, parts, after in (
        (session.rules_name(state.rules), found.ours, step.state),
        (against, found.theirs, found.their_state),
    ):
        said = [
            session.verdict_on(part, record.names)
            if isinstance(part, Ruling)
            else part.explain(session.lang, names=record.names)
            for part in parts
        ]
        yield f"  {name}: " + (
            tr("core.between_sentences").join(said)
            or _standing(session, Record(after, record.names))
        )


def _report(session: Session, place: Place, record: Record, said: list[str]) -> dict[str, Any]:
    state = record.state
    return {
        "file": place.file,
        "game": place.game,
        "rules": session.rules_name(state.rules),
        "names": record.names,
        "filled_in": record.filled_in,
        "actions": len(state.actions),
        "result": record.result and session.data(record.result, record.names),
        "remarks": len(record.comments),
        "notes": said,
    }
