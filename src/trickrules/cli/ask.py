"""The five commands that rule on one question: trick, follow, bid, score and judge."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from trickrules import napoleon, qk
from trickrules.cli import common
from trickrules.cli.common import Session, common_options, example, options
from trickrules.cli.wording import with_quoted_plays
from trickrules.core.i18n import Translator
from trickrules.disputes.asking import Answer, Data, ask
from trickrules.disputes.questions import QUESTIONS

IS_WINDOWS = sys.platform == "win32"

_answer_options = options(
    click.option(
        "--compare",
        is_flag=True,
        help="Also answer under all the named rules, and say what would change the answer.",
    ),
    click.option("--all", is_flag=True, help="Like --compare, but list the unlikely changes too."),
    click.option(
        "--manual", metavar="URL", help="The manual's address or folder, for a link to the rule."
    ),
    common_options,
)
_trick_options = options(
    click.option("--trump", metavar="SUIT", required=True, help="C, D, H, S, or N for no-trump."),
    click.option("--number", metavar="N", help="Which trick it is. By default, an ordinary one."),
    click.option("--called", metavar="CARD", help="The called card."),
    click.option("--asked", metavar="SUIT", help="The suit that a led joker asked for."),
    click.option("--order", metavar="ORDER", help="What the lead ordered: summon, demand or none."),
)
field_options = options(
    click.option("--field", metavar="PLAY", help="The play to beat."),
    click.option("--revolution/--no-revolution", default=None, help="Whether smaller is stronger."),
    click.option("--locked", is_flag=True, help="The twin lock is on."),
)


@click.command(epilog=example("trick 5C AS QH JH 3C --trump H --compare --lang ja"))
@click.argument("cards", nargs=-1, required=True)
@_trick_options
@_answer_options
def trick(session: Session, **arguments: Any) -> None:
    """Napoleon: who wins a trick?

    Give its cards in the order of play. The lead may be written as "BJ as S" or "3H summon".
    """
    _answer(session, "trick", arguments)


@click.command(
    epilog=example('follow 9D --hand "3C 9D" --trick KC --trump H --called 3C --rules napoleon-tw')
)
@click.argument("play", nargs=-1, required=True)
@click.option("--hand", metavar="CARDS", required=True, help="The player's cards, with this one.")
@click.option("--trick", metavar="CARDS", help="The cards so far. Without any, this is a lead.")
@_trick_options
@click.option("--played", metavar="CARDS", help="Any joker or called card of an earlier trick.")
@click.option("--by-napoleon/--by-other", default=True, help="Whose lead it is, for a demand.")
@_answer_options
def follow(session: Session, **arguments: Any) -> None:
    """Napoleon: may this card be played?

    A lead, here or in --trick, may be written as "BJ as S" or "3H summon".
    """
    _answer(session, "follow", arguments)


@click.command(epilog=example('bid 13H --after "pass 13D pass"'))
@click.argument("bid", nargs=-1, required=True)
@click.option("--after", metavar="BIDS", default="", help="The bids and passes so far.")
@_answer_options
def bid(session: Session, **arguments: Any) -> None:
    """Napoleon: may this be bid?"""
    _answer(session, "bid", arguments)


@click.command(
    epilog=example(
        "score --bid 10 --points 13 --changed-trump --discards 2 --alone --rules napoleon-tw"
    )
)
@click.option("--bid", metavar="BID", required=True, help="What Napoleon bid.")
@click.option("--points", metavar="N", help="All the point cards credited to Napoleon's side.")
@click.option("--taken", metavar="N", help="Instead of --points, those that it won in tricks.")
@click.option(
    "--discards", metavar="N|CARDS", help="How many point cards Napoleon discarded, or which."
)
@click.option(
    "--won-first-trick/--lost-first-trick", default=None, help="If the discards go to that trick."
)
@click.option("--changed-trump", is_flag=True, help="Napoleon changed the trump.")
@click.option("--alone", is_flag=True, help="Napoleon had no adjutant.")
@click.option("--trump", metavar="SUIT", help="The trump, for a scoring of your own.")
@_answer_options
def score(session: Session, **arguments: Any) -> None:
    """Napoleon: who won the deal, and what does each role score?"""
    _answer(session, "score", arguments)


@click.command(epilog=example('judge "KQ=2^5*4A" --field QK', 'judge "5X|X=3"'))
@click.argument("play", nargs=-1, required=True)
@field_options
@click.option("--hand", metavar="CARDS", help="The player's cards.")
@click.option("--deck-size", metavar="N", help="How many cards the deck has.")
@_answer_options
def judge(session: Session, **arguments: Any) -> None:
    """QK: is this play legal, a foul, or illegal?

    Put a play in double quotes, because shells give | ^ and * meanings of their own.
    """
    try:
        _answer(session, "judge", arguments)
    except BrokenPipeError:
        if "X" in "".join(arguments["play"]).upper():  # the shell has split 5X|X=7 in two
            common.echo(session.tr("cli.hint.value"), err=True)
        raise


def _answer(session: Session, question: str, arguments: dict[str, Any]) -> None:
    kind = qk.Rules if QUESTIONS[question].game == "qk" else napoleon.Rules
    is_all, manual = arguments.pop("all"), arguments.pop("manual") or ""
    compare = arguments.pop("compare") or is_all
    words = {key: " ".join(it) for key, it in arguments.items() if isinstance(it, tuple)}
    answer = ask(
        question,
        session.rules_of(kind),
        arguments | words,
        lang=session.tr,
        detail="all" if is_all else "compare" if compare else "options",
        is_default=session.is_default(kind),
    )
    is_unanswered = bool(answer.needs and answer.decision is None and not compare)
    if session.as_json:
        common.echo_json(answer.as_data(manual, session.data) | {"pictures": []})
    else:
        common.echo(with_quoted_plays("\n".join(_lines(answer, manual))), err=is_unanswered)
    if is_unanswered:
        click.get_current_context().exit(2)


def _lines(answer: Answer, manual: str) -> Iterator[str]:
    is_folder = os.path.isdir(manual)  # noqa: PTH112  # Path raises on an address that is too long
    data = answer.as_data(Path(manual).resolve().as_uri() if is_folder else manual, store=str)
    tr, rule = answer.tr, data["rule"]
    yield tr("cli.game", title=data["game"], rules=data["rules"])
    yield _headed(tr, data, data["explanation"], is_enough=bool(rule))
    for case in answer.cases:
        yield tr("cli.case", when=case["when"], answer=_headed(tr, case, case["explanation"]))
    yield from answer.notes
    yield from _typing_hints(answer)
    if rule:
        yield tr("cli.stated_rule" if rule["statement"] and not manual else "cli.rule", **rule)
        if labels := [tr("cli.label", **option) for option in data["options"]]:
            yield tr("cli.options", options=tr("cli.between_labels").join(labels))
        if manual:  # in a folder such as site/, a browser needs the file's own name
            link = rule["link"].replace("/#", "/index.html#") if is_folder else rule["link"]
            yield tr("cli.link", link=link)
    if answer.groups:
        yield from ("", tr("cli.by_rule_set"))
        yield from ("- " + "\n  ".join(_group(tr, group)) for group in answer.groups)
    if answer.groups and rule and not answer.needs:
        nothing = "cli.nothing_likely" if answer.held_back else "cli.nothing_would_change"
        yield from ("", tr("cli.would_change" if answer.changes else nothing))
        yield from (f"- {change['explanation']}" for change in data["changes"])
        if answer.held_back:
            yield tr("cli.held_back", count=answer.held_back)


def _typing_hints(answer: Answer) -> Iterator[str]:
    if answer.needs in ("order", "value"):
        yield answer.tr(f"cli.hint.{answer.needs}")
    elif IS_WINDOWS and answer.verdict.status != "legal":
        plays = (it for it in answer.shown if isinstance(it, qk.Play))
        if any(play.factors and "^" not in str(play) for play in plays):
            yield answer.tr("cli.hint.caret")


def _group(tr: Translator, group: Data) -> Iterator[str]:
    """List the rule sets that agree, under each of their reasons.

    The documented tables are many, so they share a line, and get a reason only if they stand alone.
    """
    tables, reasons = group["tables"], group["explanations"]
    alike: dict[str, list[str]] = {}
    for name, game, reason in zip(group["names"], group["titles"], reasons, strict=True):
        if name not in tables:
            alike.setdefault(reason, []).append(tr("cli.game", title=game, rules=name))
    if not alike:
        shared = reasons[0] if len(set(reasons)) == 1 else ""
        alike, tables = {shared: [tr("cli.tables", names=tr.listing(tables))]}, []
    for reason, rule_sets in alike.items():
        yield from rule_sets
        yield "  " + _headed(tr, group, reason, is_enough=not group["reason"])
    if tables:
        yield tr("cli.tables_agree", names=tr.listing(tables))


def _headed(tr: Translator, verdict: Data, reason: str, *, is_enough: bool = True) -> str:
    """The reason for a trick or a score states the answer itself, so it needs no headline."""
    if reason and is_enough and verdict["status"] in ("wins", "ahead", "won", "lost"):
        return reason
    return tr("cli.headed", headline=verdict["headline"], text=reason).rstrip()
