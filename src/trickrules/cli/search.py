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
from trickrules.qk.notation import as_play
from trickrules.qk.primes import PROVEN_BELOW
from trickrules.qk.rules import read_situation as read_situation
from trickrules.records.record import located
from trickrules.records.text import decoded
from trickrules.records.toml.house_rules import read_file

# A file of the numbers that a player has by heart.


_BETWEEN = re.compile(r"""[\s,;"']+""")
_GROUPED = re.compile(r"(?<![\w,])\d{1,3}(,\d{3})+(?![\w,])")
_DIGITS = re.compile("[1-9][0-9]{0,431}")  # as many as cards can spell


def read_known(path: str) -> list[int]:
    """Numbers in digits or as cards, between spaces, commas or lines. `#` starts a remark."""
    data = read_file(path)
    numbers: list[int] = []
    try:
        for place, line in enumerate(decoded(data).split("\n"), start=1):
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


T = TypeVar("T")


def _search_options(command: Command) -> Command:
    for option in (
        click.option("--limit", type=int, help="The most steps between one find and the next."),
        click.option("--all", "show_all", is_flag=True, help="Show every one."),
        click.option(
            "-n",
            "--count",
            type=click.IntRange(1, 10**9),
            default=20,
            help="How many to show (20).",
        ),
        click.option(
            "--known",
            metavar="FILE",
            callback=lambda _, __, path: None if path is None else read_known(path),
            help="Use only the numbers in this file, and specials.",
        ),
        click.option("--kinds", metavar="KINDS", help="Any of prime, special and composite."),
    ):
        command = option(command)
    return field_options(command)


@click.command(epilog=example("plays A234679TJQK --size 4 -n 3"))
@click.argument("hand", nargs=-1, required=True)
@click.option("--size", type=int, help="How many cards the number has.")
@click.option("--prefix", metavar="CARDS", help="The cards that the number starts with.")
@click.option("--at-least", type=int, help="The least number.")
@click.option("--at-most", type=int, help="The greatest number.")
@click.option("--weakest-first", is_flag=True, help="Turn the order round.")
@_search_options
@common_options
def plays(
    session: Session, hand: tuple[str, ...], count: int, show_all: bool, **filters: Any
) -> None:
    """QK: list a hand's legal plays, strongest first."""
    found = _rules(session, filters).plays(" ".join(hand), **filters)

    def line(play: qk.Play) -> str:
        is_probable = not play.factors and (play.number or 0) >= PROVEN_BELOW
        note = session.tr("cli.probable") if is_probable else ""
        return f"{play}  {play.number or ''}  {note}".rstrip()

    _list(session, found, None if show_all else count, session.data, line)


@click.command("ways-out", epilog=example("ways-out A445679TKKK --max-plays 3 -n 3"))
@click.argument("hand", nargs=-1, required=True)
@click.option("--max-plays", type=int, help="The most plays in a way out.")
@click.option("--max-size", type=int, help="The most cards in any number.")
@click.option(
    "--against", type=int, metavar="CARDS", help="Rank them against a player with so many cards."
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
    rules = _rules(session, filters)
    ways = rules.ways_out(" ".join(hand), **filters)
    if against is not None:
        _rank(session, rules, itertools.islice(ways, None if show_all else count), against, filters)
        return
    _list(
        session,
        ways,
        None if show_all else count,
        lambda way: [session.data(play) for play in way],
        lambda way: "  ".join(map(str, way)),
    )


def _rank(
    session: Session,
    rules: qk.Rules,
    ways: Iterator[tuple[qk.Play, ...]],
    against: int,
    filters: dict[str, Any],
) -> None:
    from trickrules.analysis.qk.advice import ranked

    situation, _ = read_situation(rules, filters["field"], filters["revolution"], filters["locked"])
    rated = ranked(
        rules, ways, situation, against, known=filters["known"], max_size=filters["max_size"]
    )
    heading = session.tr("analysis.qk.ranked", count=len(rated), cards=against)
    lines = [f"{chance:4.0%}  {'  '.join(map(str, way))}" for chance, way in rated]
    session.show(
        lambda: {
            "found": [list(map(session.data, way)) for _, way in rated],
            "chances": [chance for chance, _ in rated],
        },
        [heading, *lines] if rated else [session.tr("cli.nothing_found")],
    )


def _rules(session: Session, filters: dict[str, Any]) -> qk.Rules:
    """The rules, once what they assume of the field has been said."""
    rules = session.rules_of(qk.Rules)
    told = (filters[name] for name in ("field", "revolution", "locked"))
    for assumed in read_situation(rules, *told)[1]:
        common.echo(session.tr.render(assumed), err=session.as_json)
    return rules


def _list(
    session: Session,
    found: Iterator[T],
    count: int | None,
    as_data: Callable[[T], object],
    as_line: Callable[[T], str],
) -> None:
    """Looking for one more could take long, so a full list says only that there may be more."""
    shown = itertools.islice(found, count)

    def data() -> dict[str, object]:
        rows = list(map(as_data, shown))
        return {"found": rows, "may_be_more": len(rows) == count}

    def lines() -> Iterator[str]:
        total = 0
        for each in shown:
            total += 1
            yield as_line(each)
        if total in (0, count):
            yield (
                session.tr("cli.first_few", count=total)
                if total
                else session.tr("cli.nothing_found")
            )

    session.show(data, lines())
