"""`trickrules replay`: check records, and tell their games."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from attrs import evolve

from trickrules.cli import console, telling
from trickrules.cli.common import Session, common_options, example, named_rules
from trickrules.core.errors import NotationError, RecordError, RulesError
from trickrules.core.game import GameState
from trickrules.core.messages import say
from trickrules.core.ruling import Ruling
from trickrules.core.text import half_width
from trickrules.core.voice import Voice
from trickrules.records import reading
from trickrules.records.diverging import first_divergence
from trickrules.records.house_rules import read_file
from trickrules.records.record import Record, RulesChoice
from trickrules.records.text import MOST_BYTES


@click.command(
    epilog=example("replay game.txt --against qk-quadruplet", "replay game.txt --html game.html")
)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--moves/--summary", default=None, help="By default, moves for one file only.")
@click.option("--until", type=click.IntRange(0), metavar="N", help="Stop after N actions.")
@click.option("--seat", metavar="SEAT|NAME", help="Show only what this player saw.")
@click.option("--against", metavar="NAME|FILE", help="Find the first move that these rules change.")
@click.option(
    "--html", type=click.Path(dir_okay=False, path_type=Path), help="Write a replay page."
)
@common_options
def replay(
    session: Session,
    files: tuple[str, ...],
    moves: bool | None,
    until: int | None,
    seat: str | None,
    against: str | None,
    html: Path | None,
) -> None:
    """Replay records, with the ruling on each move.

    A FILE is TOML, a 数譜 or a stored game, and - is standard input. It is read under its own
    rules, unless --rules gives others.
    """
    if html and len(files) > 1:
        raise NotationError(say("cli.error.one_page"))
    if html and html.exists() and Path(files[0]).exists() and html.samefile(files[0]):
        raise NotationError(say("cli.error.overwrites"))
    if seat and against:
        raise NotationError(say("cli.error.against_seat"))
    rules = session.rules() if session.source else None
    choice = RulesChoice(rules, session.changed if session.has_changes and not rules else None)
    show_moves = len(files) == 1 and not html if moves is None else moves

    reports: list[dict[str, Any]] = []
    codes = []
    for file in files:
        try:
            data = sys.stdin.buffer.read(MOST_BYTES + 1) if file == "-" else read_file(file)
            record = _cut(reading.read(data, choice, []), until)
        except RecordError as error:
            codes.append(1 if error.breaks_rules else 2)
            cause = error.explain(session.lang)
            reports.append(
                {
                    "file": file,
                    "error": cause,
                    "line": error.line,
                    "breaks_rules": error.breaks_rules,
                }
            )
            console.echo(f"{file}: {cause}", err=True)
            continue
        viewer = _viewer(record, seat)
        notes = [
            *_notes(session, record),
            *(_divergence(session, record, against) if against else ()),
        ]
        if html:
            _write_page(session, record, viewer, html)
            notes.append(session.voice("cli.replay.wrote", path=html))
        if session.as_json:
            reports.append(
                _report(session, file, record, notes)
                | ({"steps": telling.as_data(session, record, viewer)} if show_moves else {})
            )
        else:
            for line in telling.told(session, record, viewer) if show_moves else ():
                console.echo(line)
            console.echo("\n".join([f"{file}: {_summary(session, record)}", *notes]))
    total = session.voice("cli.replay.total", good=len(files) - len(codes), bad=len(codes))
    session.show(lambda: {"records": reports}, [total] if len(files) > 1 else [])
    click.get_current_context().exit(max(codes, default=0))


def _cut(record: Record, until: int | None) -> Record:
    if until is None or until >= len(record.state.actions):
        return record
    comments = tuple(comment for comment in record.comments if comment[0] <= until)
    return evolve(record, state=record.state.at(until), comments=comments)


def _viewer(record: Record, seat: str | None) -> int | None:
    if seat is None:
        return None
    names = [half_width(name).casefold() for name in record.names or ()]
    numbers = [str(number) for number in range(record.state.rules.players)]
    for known in (names, numbers):
        if known.count(wanted := half_width(seat).casefold()) == 1:
            return known.index(wanted)
    raise RulesError(
        say(
            "cli.error.no_seat", seats=", ".join([*numbers, *(record.names or ())]), seat=repr(seat)
        )
    )


def _summary(session: Session, record: Record) -> str:
    state, voice = record.state, session.voice
    facts = {"count": len(state.actions), "rules": session.rules_name(state.rules)}
    return voice("core.between_sentences").join(
        [voice("cli.replay.checked", **facts), _standing(session, record, state)]
    )


def _standing(session: Session, record: Record, state: GameState) -> str:
    voice = Voice(session.lang, record.names)
    if state.result is None:
        return voice(
            "cli.replay.to_act", seat=state.to_act, phase=voice(f"cli.phase.{state.phase}")
        )
    return voice("cli.replay.winners", winners=voice.listing(map(voice.seat, state.result.winners)))


def _notes(session: Session, record: Record) -> list[str]:
    return [session.voice("cli.replay.filled_in")] if record.filled_in else []


def _divergence(session: Session, record: Record, against: str) -> Iterator[str]:
    voice, state = session.voice, record.state
    other: Any = named_rules(against)
    state.rules.diff(other)  # refuses another game's rules
    try:
        # How many sat at the table is a fact of the record, not a matter of rules.
        if other._game == "qk":
            other = other.replace(players=state.rules.players, hand_size=1)
        found = first_divergence(state, other.replace(players=state.rules.players))
    except RulesError as error:
        yield voice("cli.replay.other_deal", rules=against, reason=error.explain(session.lang))
        return
    if found is None:
        yield voice("cli.replay.agrees", rules=against)
        return
    step = found.step
    yield voice("cli.replay.differs", rules=against, number=step.number, action=step.action)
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
            voice("core.between_sentences").join(said) or _standing(session, record, after)
        )


def _report(session: Session, file: str, record: Record, notes: list[str]) -> dict[str, Any]:
    state = record.state
    return {
        "file": file,
        "rules": session.rules_name(state.rules),
        "names": record.names,
        "filled_in": record.filled_in,
        "actions": len(state.actions),
        "result": state.result and session.data(state.result, record.names),
        "notes": notes,
    }


def _write_page(session: Session, record: Record, seat: int | None, path: Path) -> None:
    from trickrules.pictures import replay_page

    page = replay_page(record, lang=session.lang, seat=seat)
    path.write_text(page, encoding="utf-8")
