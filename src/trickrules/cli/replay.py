"""`trickrules replay`: check records, and tell their games."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click

from trickrules import read_match
from trickrules.cli import console, telling
from trickrules.cli.common import Session, common_options, example, named_rules
from trickrules.cli.record_files import Place, cut, games_in, seat_of, text_of
from trickrules.core.errors import NotationError, RecordError, RulesError
from trickrules.core.files import check_outputs, write_all
from trickrules.core.game import GameState
from trickrules.core.messages import say
from trickrules.core.ruling import Ruling
from trickrules.core.voice import Voice
from trickrules.records import reading
from trickrules.records.diverging import first_divergence
from trickrules.records.record import Record, notes, remark_note


class _Asked(NamedTuple):
    moves: bool | None
    until: int | None
    seat: str | None
    against: str | None
    game: int | None
    encoding: str | None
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
@click.option("--encoding", metavar="NAME", help="That of the records, such as cp950.")
@click.option(
    "--html", type=click.Path(dir_okay=False, path_type=Path), help="Write a replay page."
)
@click.option("--manual", metavar="URL", default="", help="Where links to the rule book lead.")
@common_options
def replay(session: Session, files: tuple[str, ...], **options: Any) -> None:
    """Replay records, with the ruling on each move.

    A FILE is TOML, a stored game, or a 数譜: a whole post will do, with any number of games.
    Of a match, the score sheet is shown. - is standard input.
    It is read under its own rules, unless --rules gives others.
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
        console.echo_json({"records": reports})
    elif len(reports) > 1:
        good = len(reports) - len(codes)
        console.echo(session.voice("cli.replay.total", good=good, bad=len(codes)))
    click.get_current_context().exit(max(codes, default=0))


def _reports(session: Session, file: str, asked: _Asked) -> Iterator[dict[str, Any]]:
    """Print each game of a file, or with `--json` give its data."""
    try:
        text = text_of(file, asked.encoding)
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
    match = read_match(text)
    if session.as_json:
        return {"file": file, "match": session.data(match)}
    console.echo(match.score_sheet(session.lang))
    return {}


def _refused(session: Session, place: Place, error: RecordError) -> dict[str, Any]:
    cause = error.explain(session.lang)
    console.echo(console.one_line(f"{place.label}: {cause}"), err=True)
    facts = {"error": cause, "line": error.line, "breaks_rules": error.breaks_rules}
    return {"file": place.file, "game": place.game, **facts}


def _told(session: Session, place: Place, whole: Record, asked: _Asked) -> dict[str, Any]:
    record = cut(whole, asked.until)
    viewer = seat_of(record, asked.seat)
    caveats = list(map(session.voice.told, notes(record)))
    closing = [
        *map(session.voice.told, remark_note(whole)),
        *(_divergence(session, record, asked.against) if asked.against else ()),
    ]
    if asked.html:
        from trickrules.pictures import replay_page

        page = replay_page(record, lang=session.lang, seat=viewer, base=asked.manual)
        write_all({asked.html: lambda file: file.write(page.encode())})
        closing.append(session.voice("cli.replay.wrote", path=asked.html))
    if session.as_json:
        report = _report(session, place, record, caveats + closing)
        if asked.moves:
            report["steps"] = telling.as_data(session, record, viewer, asked.manual)
        return report
    summary = [f"{place.label}: {_summary(session, record)}"]
    story = telling.told(session, record, viewer)
    parts = (caveats, story, summary) if asked.moves else (summary, caveats)
    for line in itertools.chain(*parts, closing):
        console.echo(console.one_line(line))
    return {}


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
    if record.filled_in:
        yield voice("records.note.against")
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


def _report(session: Session, place: Place, record: Record, said: list[str]) -> dict[str, Any]:
    state = record.state
    return {
        "file": place.file,
        "game": place.game,
        "rules": session.rules_name(state.rules),
        "names": record.names,
        "filled_in": record.filled_in,
        "actions": len(state.actions),
        "result": state.result and session.data(state.result, record.names),
        "remarks": len(record.comments),
        "notes": said,
    }
