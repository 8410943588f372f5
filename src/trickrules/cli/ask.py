"""The five commands that rule on one question: trick, follow, bid, score and judge."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import click

from trickrules import napoleon, qk
from trickrules.cli import common
from trickrules.cli.common import Command, Session, common_options, example
from trickrules.core.i18n import Translator
from trickrules.disputes.asking import Answer, Group, Verdict, ask
from trickrules.disputes.questions import QUESTIONS
from trickrules.disputes.wording import rules_name, title


def _answer_options(command: Command) -> Command:
    manual = "Where the link to the rule book leads."
    command = click.option("--manual", metavar="URL", default="", help=manual)(command)
    every = "--compare, with even the changes that no table is likely to play."
    command = click.option("--all", "far_fetched", is_flag=True, help=every)(command)
    compare = "Also answer under each preset, and say what would change it."
    return click.option("--compare", is_flag=True, help=compare)(command)


def _trick_options(command: Command) -> Command:
    for option in (
        click.option("--order", metavar="summon|demand", help="What the lead ordered."),
        click.option("--asked", metavar="SUIT", help="The suit named, if a suitless card was led."),
        click.option("--called", metavar="CARD", help="The called card."),
        click.option("--number", type=int, help="Which trick it is. By default, the second."),
        click.option("--trump", metavar="SUIT", required=True, help="C, D, H, S, or N."),
    ):
        command = option(command)
    return command


def field_options(command: Command) -> Command:
    """What a QK play must answer."""
    for option in (
        click.option("--locked", is_flag=True, help="The twin lock is on."),
        click.option("--revolution/--no-revolution", default=None, help="Smaller is stronger."),
        click.option("--field", metavar="PLAY", help="The play to beat."),
    ):
        command = option(command)
    return command


@click.command(epilog=example("trick 5C AS QH JH 3C --trump H --compare --lang ja"))
@click.argument("cards", nargs=-1, required=True)
@_trick_options
@_answer_options
@common_options
def trick(session: Session, **arguments: Any) -> None:
    """Napoleon: who wins a trick? Give its cards in the order of play."""
    _answer(session, "trick", arguments)


@click.command(
    epilog=example('follow 9D --hand "3C 9D" --trick KC --trump H --called 3C --rules napoleon-tw')
)
@click.argument("play", nargs=-1, required=True)
@click.option("--hand", metavar="CARDS", required=True, help="The player's cards, with this one.")
@click.option("--trick", metavar="CARDS", help="The cards so far. Without any, this is a lead.")
@_trick_options
@click.option(
    "--played", metavar="CARDS", help="Jokers or the called card, gone in earlier tricks."
)
@click.option("--by-napoleon/--by-other", default=True, help="Whose lead it is, for a demand.")
@_answer_options
@common_options
def follow(session: Session, **arguments: Any) -> None:
    """Napoleon: may this card be played?

    A lead may be written as "BJ as S" or "3H summon".
    """
    _answer(session, "follow", arguments)


@click.command(epilog=example('bid 13H --after "pass 13D pass"'))
@click.argument("bid", nargs=-1, required=True)
@click.option("--after", metavar="BIDS", default="", help="The bids and passes so far.")
@_answer_options
@common_options
def bid(session: Session, **arguments: Any) -> None:
    """Napoleon: may this be bid?"""
    _answer(session, "bid", arguments)


@click.command(
    epilog=example(
        'score --bid 10 --points 13 --changed-trump --discards "KS QD" --alone --rules napoleon-tw'
    )
)
@click.option("--bid", required=True, help="What Napoleon bid.")
@click.option("--points", metavar="N", help="All the point cards credited to his side.")
@click.option("--taken", metavar="N", help="Instead of --points: those in his side's tricks.")
@click.option("--discards", metavar="CARDS", help="The point cards that he discarded.")
@click.option(
    "--won-first-trick/--lost-first-trick", default=None, help="For discards that go to that trick."
)
@click.option("--changed-trump", is_flag=True, help="He changed the trump.")
@click.option("--alone", is_flag=True, help="He had no adjutant.")
@_answer_options
@common_options
def score(session: Session, **arguments: Any) -> None:
    """Napoleon: who won the deal, and what does each role score?"""
    _answer(session, "score", arguments)


@click.command(epilog=example('judge "KQ=2^5*4A" --field QK'))
@click.argument("play", nargs=-1, required=True)
@field_options
@click.option("--hand", metavar="CARDS", help="The player's cards.")
@click.option("--deck-size", type=int, help="How many cards the deck has.")
@_answer_options
@common_options
def judge(session: Session, **arguments: Any) -> None:
    """QK: is this play legal, a foul, or illegal?"""
    _answer(session, "judge", arguments)


def _answer(session: Session, question: str, arguments: dict[str, Any]) -> None:
    kind = qk.Rules if QUESTIONS[question].game == "qk" else napoleon.Rules
    far_fetched, base = arguments.pop("far_fetched"), arguments.pop("manual")
    compare = arguments.pop("compare") or far_fetched
    words = {key: " ".join(it) for key, it in arguments.items() if isinstance(it, tuple)}
    answer = ask(
        question,
        session.rules_of(kind),
        arguments | words,
        lang=session.lang,
        detail="all" if far_fetched else "compare" if compare else "options",
        is_default=session.is_default(kind),
    )
    is_unanswered = answer.needs and answer.decision is None and not compare
    if is_unanswered and not session.as_json:
        common.echo("\n".join(_lines(answer, base)), err=True)
    else:
        session.show(
            lambda: answer.as_data(base, session.data) | {"pictures": []}, _lines(answer, base)
        )
    if is_unanswered:
        click.get_current_context().exit(2)


def _lines(answer: Answer, base: str) -> Iterator[str]:
    tr, decision = answer.tr, answer.decision
    yield tr("cli.game", title=title(answer.rules, tr), rules=rules_name(answer.rules, tr))
    yield _headed(tr, answer.verdict, is_enough=decision is not None)
    for case in answer.cases:
        yield tr("cli.case", when=case.when, answer=_headed(tr, case))
    yield from answer.notes
    if decision is not None:
        yield tr("cli.rule", title=answer.rule_title)
        if answer.options:
            yield tr("cli.options", options=tr.listing(answer.option_labels))
        yield tr("cli.link", link=decision.link(tr.lang, base=base))
    if answer.groups:
        yield from ("", tr("cli.by_rule_set"))
        for group in answer.groups:
            yield from _group(tr, group)
    if answer.groups and decision is not None and not answer.needs:
        nothing = "cli.nothing_likely" if answer.held_back else "cli.nothing_would_change"
        yield from ("", tr("cli.would_change" if answer.changes else nothing))
        yield from (f"- {change.explain(tr.lang)}" for change in answer.changes)
        if answer.held_back:
            yield tr("cli.held_back", count=answer.held_back)


def _group(tr: Translator, group: Group) -> Iterator[str]:
    """Rule sets can agree on the answer for different reasons, and each is given its own."""
    alike: dict[str, list[str]] = {}
    for name, game, reason in zip(group.names, group.titles, group.explanations, strict=True):
        alike.setdefault(reason, []).append(tr("cli.game", title=game, rules=name))
    mark = "- "
    for reason, rule_sets in alike.items():
        for rule_set in rule_sets:
            yield mark + rule_set
            mark = "  "
        verdict = Verdict(group.status, group.headline, reason)
        yield f"    {_headed(tr, verdict, is_enough=not group.reason)}"


def _headed(tr: Translator, verdict: Verdict, *, is_enough: bool = True) -> str:
    """The reason for a trick or a score says the answer itself, and needs no headline."""
    if verdict.explanation and is_enough and verdict.status in ("wins", "ahead", "won", "lost"):
        return verdict.explanation
    return tr("cli.headed", headline=verdict.headline, text=verdict.explanation).rstrip()
