"""`trickrules analyze`: could the game have been won, and by which moves was it lost?"""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from trickrules import napoleon, qk
from trickrules.cli import common
from trickrules.cli.common import Session, common_options, example
from trickrules.cli.replay import cut, games_in, seat_of, text_of
from trickrules.cli.search import COUNT, read_known
from trickrules.core.errors import NotationError, RecordError, RulesError, SearchLimitError
from trickrules.core.files import check_outputs, write_all
from trickrules.core.i18n import Explainable, Translator, joined, say
from trickrules.records.record import Record, notes, steps

if TYPE_CHECKING:
    from trickrules.analysis import Advice, ForcedWin, Review, Solution
    from trickrules.core.advice import Progress

_MOST_ADVICE = 5
_LONG_NUMBER = 7  # cards


class _Found(NamedTuple):
    review: Review | None = None
    solution: Solution | None = None
    forced_win: ForcedWin | None = None
    advice: tuple[Advice, ...] = ()
    notes: tuple[str, ...] = ()  # message keys, under `analysis`


@click.command(
    epilog=example(
        "analyze deal.toml",
        "analyze deal.toml --until 30 --seat 2",
        "analyze game.txt --max-size 4",
    )
)
@click.argument("file")
@click.option("--until", type=click.IntRange(0), metavar="N", help="Stop after N actions.")
@click.option("--seat", metavar="SEAT|NAME", help="Review and advise only this player.")
@click.option("--limit", type=COUNT, metavar="N", help="The most nodes for one move.")
@click.option("--game", type=COUNT, metavar="N", help="The Nth game of the file.")
@click.option("--known", metavar="FILE", help="QK: the numbers that the players know.")
@click.option("--max-size", type=COUNT, metavar="N", help="QK: the most cards in such a number.")
@click.option(
    "--html", type=click.Path(dir_okay=False, path_type=Path), help="Write a replay page."
)
@common_options
def analyze(
    session: Session,
    file: str,
    until: int | None,
    seat: str | None,
    limit: int | None,
    game: int | None,
    known: str | None,
    max_size: int | None,
    html: Path | None,
) -> None:
    """Find the moves that lost a game, and the better ones.

    This is hindsight, with all hands open. Where the game is not over, it also says who can force
    a win. With --seat, it advises the player to act, from what that seat has seen.
    FILE is a record, as for `replay`.
    """
    from trickrules import analysis

    check_outputs([html], inputs=[file, session.source, known])
    [(_, whole)] = games_in(session, file, text_of(file, session.encoding), game, just_one=True)
    if isinstance(whole, RecordError):
        raise whole
    record = cut(whole, until)
    state, viewer = record.state, seat_of(record, seat)
    if isinstance(state, napoleon.State) and (known or max_size):
        flag = "--known" if known else "--max-size"
        raise NotationError(say("analysis.qk.only_qk", flag=flag))
    by_heart: dict[str, Any] = {"known": read_known(known, session.encoding), "max_size": max_size}
    tr, unknown = Translator(session.lang, record.names), _unknown_hands(whole, len(state.actions))
    advises = viewer is not None and viewer == state.to_act and viewer not in unknown
    is_crowded = isinstance(state, qk.State) and state.rules.players > 2
    if advises and not html and (unknown or is_crowded):
        found = _Found(notes=("cli.advice_only" if unknown else "cli.crowded",))
    elif unknown:
        raise RulesError(say("analysis.cli.unknown", who=tr.listing(map(tr.seat, unknown))))
    else:
        found = _in_hindsight(session, record, viewer, limit, by_heart)
    if advises:
        # One seed, so that the same question always gets the same answer.
        advice = analysis.advise(state.view(viewer), Random(0), **by_heart)
        found = found._replace(advice=advice[:_MOST_ADVICE])

    said = [tr(f"analysis.{key}") for key in found.notes]
    said += (tr.render(it) for it in notes(record) if it.key != "records.note.unknown")
    if html:
        from trickrules.pictures import replay_page

        page = replay_page(record, lang=session.lang, review=found.review)
        write_all({html: lambda out: out.write(page.encode())})
        said.append(tr("cli.replay.wrote", path=html))
    if session.as_json:
        common.echo_json({**_as_data(session, record, found), "notes": said})
    else:
        parts = [part for part in (*_as_text(session, record, found), said) if part]
        common.echo("\n\n".join("\n".join(map(common.one_line, part)) for part in parts))


def _unknown_hands(record: Record, until: int) -> list[int]:
    """List the seats whose hands the record leaves incomplete at some time that is analysed."""
    if record.filled_in and record.gaps is None:
        return list(range(record.state.rules.players))
    unknown: set[int] = set()
    for step in steps(record):
        matters = step.state.phase == "play" or not isinstance(step.state, napoleon.State)
        if step.hands and (step.number == until or (matters and step.number < until)):
            sizes = enumerate(step.state.hand_sizes)
            unknown |= {seat for seat, size in sizes if len(step.hands[seat]) < size}
    return sorted(unknown)


def _in_hindsight(
    session: Session, record: Record, seat: int | None, limit: int | None, by_heart: dict[str, Any]
) -> _Found:
    from trickrules import analysis
    from trickrules.analysis.napoleon import backends

    state = record.state
    speed = backends.fastest() if isinstance(state, napoleon.State) else None
    with _bar(session, compiles=speed not in (None, backends.PLAIN)) as progress:
        review = analysis.review(state, seat=seat, limit=limit, progress=progress, **by_heart)
    found = _Found(review)
    is_cut_short = bool(review.unknown)
    if isinstance(state, qk.State):
        if not state.is_over:
            win = analysis.forced_win(state, **({"limit": limit} if limit else {}))
            found = found._replace(forced_win=win)
        keys = ["cli.deck"] * record.filled_in
        plays = (
            it for point in review.turning_points for it in point.line if isinstance(it, qk.Play)
        )
        if not any(by_heart.values()) and any(len(play.cards) >= _LONG_NUMBER for play in plays):
            keys.append("qk.long_numbers")
        found = found._replace(notes=tuple(keys))
    elif speed and isinstance(state, napoleon.State) and state.phase is napoleon.Phase.PLAY:
        try:
            solution = analysis.solve(state, limit=limit or 4 * speed.patience)
            found = found._replace(solution=solution if solution.values else None)
        except SearchLimitError:
            is_cut_short = True
    more = "cli.install" if speed is backends.PLAIN else "cli.raise_limit"
    return found._replace(notes=found.notes + (more,) * is_cut_short)


@contextlib.contextmanager
def _bar(session: Session, *, compiles: bool) -> Iterator[Progress]:
    """Show a progress bar on standard error, if that is a terminal."""
    label = session.tr("analysis.cli.working")
    hidden = not sys.stderr.isatty()
    if compiles and not hidden:
        common.echo(session.tr("analysis.cli.compiles"), err=True)
    with click.progressbar(
        length=100, label=label, file=sys.stderr, hidden=hidden, show_eta=False
    ) as bar:
        yield lambda done, total: bar.update(100 * done // max(total, 1) - bar.pos)


def _as_text(session: Session, record: Record, found: _Found) -> Iterator[list[str]]:
    def explained(thing: Explainable) -> str:
        return thing.explain(session.lang, names=record.names)

    tr, seat = Translator(session.lang, record.names), record.state.to_act
    if review := found.review:
        yield [
            *(f"{it.index + 1}. {explained(it)}" for it in review.turning_points),
            explained(review),
        ]
    if solution := found.solution:
        values = (f"  {points:>2}  {play}" for play, points in solution.values.items())
        yield [explained(solution), tr("analysis.cli.values", seat=seat), *values]
    if found.forced_win is not None:
        yield [explained(found.forced_win)]
    if found.advice:
        # What holds for every action is said once, at the end.
        shared = [it for it in found.advice[0].why[1:] if all(it in a.why for a in found.advice)]
        lines = [tr("analysis.cli.advice", seat=seat)]
        for advice in found.advice:
            reason = tr.render(joined(*(it for it in advice.why if it not in shared)))
            lines.append(f"  {advice.estimate:>4.0%}  {advice.action}: {reason}")
        yield [*lines, *map(tr.render, shared)]


def _as_data(session: Session, record: Record, found: _Found) -> dict[str, Any]:
    def explained(thing: Explainable, **facts: object) -> dict[str, object]:
        return {**facts, "explanation": thing.explain(session.lang, names=record.names)}

    review, solution, win, advice, _ = found
    turning_points = [
        explained(
            it,
            index=it.index,
            seat=it.seat,
            action=str(it.action),
            better=[*map(str, it.better)],
            line=[*map(str, it.line)],
        )
        for it in (review.turning_points if review else ())
    ]
    return {
        "names": record.names,
        "review": review
        and explained(review, turning_points=turning_points, unknown=review.unknown),
        "solution": solution
        and explained(
            solution,
            points=solution.points,
            made=solution.made,
            line=[*map(str, solution.line)],
            values={str(play): points for play, points in solution.values.items()},
        ),
        "forced_win": None
        if win is None
        else explained(win, verdict=win.verdict, line=[*map(str, win.line)]),
        "advice": [
            explained(
                it,
                action=str(it.action),
                estimate=it.estimate,
                points=it.points,
                plan=[*map(str, it.plan)],
            )
            for it in advice
        ],
    }
