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
from trickrules.core.errors import RecordError, RulesError, SearchLimitError
from trickrules.core.files import check_outputs, write_all
from trickrules.core.i18n import Explainable, Translator, say
from trickrules.records.record import Record, notes, steps

if TYPE_CHECKING:
    from trickrules.analysis import Advice, ForcedWin, Review, Solution
    from trickrules.core.advice import Progress

_MOST_ADVICE = 5


class _Found(NamedTuple):
    review: Review | None = None
    solution: Solution | None = None
    forced_win: ForcedWin | None = None
    advice: tuple[Advice, ...] = ()
    notes: tuple[str, ...] = ()  # keys of `analysis.cli`


@click.command(epilog=example("analyze deal.toml", "analyze deal.toml --until 30 --seat 2"))
@click.argument("file")
@click.option("--until", type=click.IntRange(0), metavar="N", help="Stop after N actions.")
@click.option("--seat", metavar="SEAT|NAME", help="Only this player's moves, and advice for him.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="The most nodes for one move.")
@click.option("--game", type=click.IntRange(1), metavar="N", help="The Nth game of the file.")
@click.option("--encoding", metavar="NAME", help="That of the record, such as cp950.")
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
    encoding: str | None,
    html: Path | None,
) -> None:
    """Find the moves that changed a game's result, and the better ones.

    This is hindsight, with all hands open. Where the game is not over, it also says who can force
    a win. With --seat, it advises that player on his turn, from what he has seen.
    FILE is a record, as for `replay`.
    """
    from trickrules import analysis

    check_outputs([html], inputs=[file, session.source])
    [(_, whole)] = games_in(session, file, text_of(file, encoding), game, just_one=True)
    if isinstance(whole, RecordError):
        raise whole
    record = cut(whole, until)
    state, viewer = record.state, seat_of(record, seat)
    tr, unknown = (
        Translator(session.lang, record.names),
        _unknown_hands(whole, len(state.actions)),
    )
    advises = viewer is not None and viewer == state.to_act and viewer not in unknown
    is_crowded = isinstance(state, qk.State) and state.rules.players > 2
    if advises and not html and (unknown or is_crowded):
        found = _Found(notes=("advice_only" if unknown else "crowded",))
    elif unknown:
        raise RulesError(say("analysis.cli.unknown", who=tr.listing(map(tr.seat, unknown))))
    else:
        found = _in_hindsight(session, record, viewer, limit)
    if advises:
        # One seed, so that the same question always gets the same answer.
        advice = analysis.advise(state.view(viewer), Random(0))
        found = found._replace(advice=advice[:_MOST_ADVICE])

    said = [tr(f"analysis.cli.{key}") for key in found.notes]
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
    """The seats whose cards the record does not all give, at some time that is to be analysed."""
    if record.filled_in and record.gaps is None:
        return list(range(record.state.rules.players))
    unknown: set[int] = set()
    for step in steps(record):
        matters = step.state.phase == "play" or not isinstance(step.state, napoleon.State)
        if step.hands and (step.number == until or (matters and step.number < until)):
            sizes = enumerate(step.state.hand_sizes)
            unknown |= {seat for seat, size in sizes if len(step.hands[seat]) < size}
    return sorted(unknown)


def _in_hindsight(session: Session, record: Record, seat: int | None, limit: int | None) -> _Found:
    from trickrules import analysis
    from trickrules.analysis.napoleon import backends

    state = record.state
    speed = backends.fastest() if isinstance(state, napoleon.State) else None
    with _bar(session, compiles=speed not in (None, backends.PLAIN)) as progress:
        found = _Found(review := analysis.review(state, seat=seat, limit=limit, progress=progress))
    is_cut_short = bool(review.unknown)
    if isinstance(state, qk.State):
        if not state.is_over:
            win = analysis.forced_win(state, **({"limit": limit} if limit else {}))
            found = found._replace(forced_win=win)
        found = found._replace(notes=("deck",) * record.filled_in)
    elif speed and isinstance(state, napoleon.State) and state.phase is napoleon.Phase.PLAY:
        try:
            solution = analysis.solve(state, limit=limit or 4 * speed.patience)
            found = found._replace(solution=solution if solution.values else None)
        except SearchLimitError:
            is_cut_short = True
    more = "install" if speed is backends.PLAIN else "raise_limit"
    return found._replace(notes=found.notes + (more,) * is_cut_short)


@contextlib.contextmanager
def _bar(session: Session, *, compiles: bool) -> Iterator[Progress]:
    """A progress bar on standard error, if that is a terminal."""
    label = session.tr("analysis.cli.working")
    hidden = not sys.stderr.isatty()
    if compiles and not hidden:
        common.echo(session.tr("analysis.cli.compiles"), err=True)
    with click.progressbar(
        length=100, label=label, file=sys.stderr, hidden=hidden, show_eta=False
    ) as bar:
        yield lambda done, total: bar.update(100 * done // max(total, 1) - bar.pos)


def _as_text(session: Session, record: Record, found: _Found) -> Iterator[list[str]]:
    def told(thing: Explainable) -> str:
        return thing.explain(session.lang, names=record.names)

    tr, seat = Translator(session.lang, record.names), record.state.to_act
    if review := found.review:
        yield [*(f"{it.index + 1}. {told(it)}" for it in review.turning_points), told(review)]
    if solution := found.solution:
        values = (f"  {points:>2}  {play}" for play, points in solution.values.items())
        yield [told(solution), tr("analysis.cli.values", seat=seat), *values]
    if found.forced_win:
        yield [told(found.forced_win)]
    if found.advice:
        ranked = (
            f"  {it.estimate:>4.0%}  {it.action}: {tr.render(it.why[0])}" for it in found.advice
        )
        # How the estimates were made is the same for all, so it is told once.
        method = dict.fromkeys(tr.render(why) for it in found.advice for why in it.why[1:])
        yield [tr("analysis.cli.advice", seat=seat), *ranked, *method]


def _as_data(session: Session, record: Record, found: _Found) -> dict[str, Any]:
    def told(thing: Explainable, **facts: object) -> dict[str, object]:
        return {**facts, "explanation": thing.explain(session.lang, names=record.names)}

    review, solution, win, advice, _ = found
    turning_points = [
        told(it, index=it.index, seat=it.seat, action=str(it.action), better=[*map(str, it.better)])
        for it in (review.turning_points if review else ())
    ]
    return {
        "names": record.names,
        "review": review and told(review, turning_points=turning_points, unknown=review.unknown),
        "solution": solution
        and told(
            solution,
            points=solution.points,
            made=solution.made,
            line=[*map(str, solution.line)],
            values={str(play): points for play, points in solution.values.items()},
        ),
        "forced_win": win and told(win, verdict=win.verdict, line=[*map(str, win.line)]),
        "advice": [
            told(it, action=str(it.action), estimate=it.estimate, points=it.points) for it in advice
        ],
    }
