"""The commands that search a QK hand: plays and ways-out."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import click

from trickrules import qk
from trickrules.cli import common
from trickrules.cli.ask import field_options
from trickrules.cli.common import Command, Session, common_options, example
from trickrules.core.errors import NotationError, RecordError, RulesError
from trickrules.core.i18n import say
from trickrules.core.text import half_width, quoted
from trickrules.qk.cards import as_row
from trickrules.qk.notation import as_play
from trickrules.qk.primes import PROVEN_BELOW
from trickrules.qk.rules import read_situation
from trickrules.qk.search.query import Knowledge, read_kinds
from trickrules.records.record import located
from trickrules.records.text import decoded
from trickrules.records.toml.house_rules import read_file

T = TypeVar("T")
COUNT = click.IntRange(1)
_BETWEEN = re.compile(r"""[\s,;"']+""")
_GROUPED = re.compile(r"(?<![\w,])\d{1,3}(,\d{3})+(?![\w,])")
_DIGITS = re.compile("[1-9][0-9]{0,431}")  # as many as cards can spell


def read_known(path: str | None, encoding: str | None = None) -> list[int] | None:
    """Read a file of numbers, in digits or as cards. `#` starts a remark."""
    if path is None:
        return None
    data = read_file(path)
    numbers: list[int] = []
    try:
        for place, line in enumerate(decoded(data, encoding).split("\n"), start=1):
            with located(line=place):
                numbers += _numbers(half_width(line.partition("#")[0].partition("＃")[0]))
        if not numbers:
            raise RecordError(say("qk.error.known_empty"))
    except RecordError as error:
        raise RulesError(say("core.error.at", place=path, cause=error)) from None
    return numbers


def _numbers(line: str) -> list[int]:
    if grouped := _GROUPED.search(line):
        raise NotationError(say("qk.error.known_commas", text=quoted(grouped[0])))
    return [_number(word) for word in _BETWEEN.split(line) if word]


def _number(word: str) -> int:
    if _DIGITS.fullmatch(word):
        return int(word)
    try:
        number = as_play(word).number
    except NotationError:
        number = None
    if not number:
        raise NotationError(say("qk.error.known_word", text=quoted(word)))
    return number


def _search_options(command: Command) -> Command:
    for option in (
        click.option("--limit", type=COUNT, metavar="N", help="The most steps for each search."),
        click.option("--all", "show_all", is_flag=True, help="Show every one."),
        click.option(
            "-n",
            "--count",
            type=click.IntRange(1, 10**9),
            metavar="N",
            default=20,
            help="How many to show (20).",
        ),
        click.option("--known", metavar="FILE", help="Use only these numbers, and specials."),
        click.option("--kinds", metavar="KINDS", help="Any of prime, special and composite."),
    ):
        command = option(command)
    return field_options(command)


@click.command(epilog=example("plays A234679TJQK --size 4 -n 3", 'plays 2379JQK --field "6=2*3"'))
@click.argument("hand", nargs=-1, required=True)
@click.option("--size", type=COUNT, metavar="N", help="How many cards the number has.")
@click.option("--prefix", metavar="CARDS", help="The cards that the number starts with.")
@click.option("--at-least", type=click.IntRange(0), metavar="N", help="The least number.")
@click.option("--at-most", type=click.IntRange(0), metavar="N", help="The greatest number.")
@click.option("--weakest-first", is_flag=True, help="Reverse the order.")
@_search_options
@common_options
def plays(
    session: Session, hand: tuple[str, ...], count: int, show_all: bool, **filters: Any
) -> None:
    """QK: list a hand's legal plays, strongest first."""
    found = _prepare(session, filters).plays(" ".join(hand), best_effort=True, **filters)

    def line(play: qk.Play) -> str:
        is_probable = not play.factors and (play.number or 0) >= PROVEN_BELOW
        note = session.tr("cli.probable") if is_probable else ""
        return f"{play}  {play.number or ''}  {note}".rstrip()

    _list(session, found, None if show_all else count, session.data, line, "inexact_plays")


@click.command("ways-out", epilog=example("ways-out A445679TKKK --max-plays 3 -n 3"))
@click.argument("hand", nargs=-1, required=True)
@click.option("--max-plays", type=COUNT, metavar="N", help="The most plays in a way out.")
@click.option("--max-size", type=COUNT, metavar="N", help="The most cards in any number.")
@click.option(
    "--against", type=int, metavar="CARDS", help="Find the safest, against so many unknown cards."
)
@_search_options
@common_options
def ways_out(
    session: Session,
    hand: tuple[str, ...],
    count: int,
    show_all: bool,
    against: int | None,
    **filters: Any,
) -> None:
    """QK: split a hand into legal plays, fewest first.

    With --against, the other player is taken to know what --known and --max-size allow.
    """
    rules, most = _prepare(session, filters), None if show_all else count
    ways = rules.ways_out(" ".join(hand), best_effort=True, **filters)  # this checks the hand
    if against is None:
        _list(session, ways, most, lambda way: [*map(session.data, way)], _written, "inexact_ways")
    else:
        _rank(session, rules, " ".join(hand), against, most, filters)


def _written(way: tuple[qk.Play, ...]) -> str:
    return "  ".join(map(str, way))


def _rank(
    session: Session,
    rules: qk.Rules,
    hand: str,
    against: int,
    most: int | None,
    filters: dict[str, Any],
) -> None:
    from trickrules.analysis.qk.advice import caveats, stranger
    from trickrules.analysis.qk.plans import PlanSearch

    situation, _ = read_situation(rules, filters["field"], filters["revolution"], filters["locked"])
    seen = as_row(hand) + (situation.field.cards if situation.field else ())
    knowledge = Knowledge.read(rules, filters["known"], filters["max_size"])
    search = PlanSearch(
        rules,
        as_row(hand),
        situation,
        [stranger(rules, seen, against, knowledge)],
        kinds=read_kinds(filters["kinds"]),
        max_plays=filters["max_plays"],
        limit=filters["limit"],
    )
    plans = search.plans(most)
    notes = list(map(session.tr.render, caveats(plans, search.is_cut_short)))
    lines = [session.tr("analysis.qk.ranked", cards=against)] if plans else []
    lines += (f"{it.chance:4.0%}  {_written(it.plays)}{'  *' * bool(it.low_leads)}" for it in plans)
    if any(plan.low_leads for plan in plans):
        lines.append(session.tr("analysis.qk.low_then_high"))
    session.show(
        lambda: {
            "found": [list(map(session.data, plan.plays)) for plan in plans],
            "chances": [plan.chance for plan in plans],
            "notes": notes,
        },
        lines + notes or [session.tr("cli.nothing_found")],
    )


def _prepare(session: Session, filters: dict[str, Any]) -> qk.Rules:
    """Read the `--known` file into the filters, print what is assumed, and return the rules."""
    rules = session.rules_of(qk.Rules)
    filters["known"] = read_known(filters["known"], session.encoding)
    _, assumed = read_situation(rules, filters["field"], filters["revolution"], filters["locked"])
    for message in assumed:
        common.echo(session.tr.render(message), err=session.as_json)
    return rules


def _list(
    session: Session,
    found: qk.Search[T],
    count: int | None,
    as_data: Callable[[T], object],
    as_line: Callable[[T], str],
    if_inexact: str,
) -> None:
    """Print answers. Finding one more could take long, so a full list only says there may be."""
    shown = itertools.islice(found, count)

    def data() -> dict[str, object]:
        rows = list(map(as_data, shown))
        may_be_more = len(rows) == count or not found.is_exact
        return {"found": rows, "may_be_more": may_be_more, "is_exact": found.is_exact}

    def lines() -> Iterator[str]:
        total = 0
        for each in shown:
            total += 1
            yield as_line(each)
        if total == count:
            yield session.tr("cli.first_few", count=total)
        if not found.is_exact:
            yield session.tr(f"analysis.qk.{if_inexact}")
        elif not total:
            yield session.tr("cli.nothing_found")

    session.show(data, lines())
