"""The five commands that rule on one question: trick, follow, bid, score and judge."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import click

from trickrules import napoleon, qk
from trickrules.cli import common
from trickrules.cli.common import Command, Session, common_options, example
from trickrules.core.i18n import Translator
from trickrules.disputes.asking import Data, ask
from trickrules.disputes.questions import QUESTIONS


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
    data = ask(
        question,
        session.rules_of(kind),
        arguments | words,
        lang=session.lang,
        compare=compare,
        far_fetched=far_fetched,
        is_default=session.is_default(kind),
        base=base,
        store=session.data,
    )
    is_unanswered = data["status"] == "needs" and not data["answer"] and not compare
    if is_unanswered and not session.as_json:
        common.echo("\n".join(_lines(session.voice, data)), err=True)
    else:
        session.show(lambda: data, _lines(session.voice, data))
    if is_unanswered:
        click.get_current_context().exit(2)


def _lines(voice: Translator, data: Data) -> Iterator[str]:
    yield voice("cli.game", title=data["game"], rules=data["rules"])
    yield _headed(voice, data, data["explanation"], is_enough=bool(data["rule"]))
    for case in data["cases"]:
        yield voice("cli.case", when=case["when"], answer=_headed(voice, case, case["explanation"]))
    yield from data["notes"]
    if rule := data["rule"]:
        yield voice("cli.rule", title=rule["title"])
        if data["options"]:
            yield voice("cli.options", options=voice.listing(it["label"] for it in data["options"]))
        yield voice("cli.link", link=rule["link"])
    if data["groups"]:
        yield from ("", voice("cli.by_rule_set"))
        for group in data["groups"]:
            yield from _group(voice, group)
    if data["groups"] and rule and not data["needs"]:
        nothing = "cli.nothing_likely" if data["held_back"] else "cli.nothing_would_change"
        yield from ("", voice("cli.would_change" if data["changes"] else nothing))
        yield from (f"- {change['explanation']}" for change in data["changes"])
        if data["held_back"]:
            yield voice("cli.held_back", count=data["held_back"])


def _group(voice: Translator, group: Data) -> Iterator[str]:
    """Rule sets can agree on the answer for different reasons, and each is given its own."""
    alike: dict[str, list[str]] = {}
    for name, title, text in zip(
        group["names"], group["titles"], group["explanations"], strict=True
    ):
        alike.setdefault(text, []).append(voice("cli.game", title=title, rules=name))
    mark = "- "
    for text, titles in alike.items():
        for title in titles:
            yield mark + title
            mark = "  "
        yield f"    {_headed(voice, group, text, is_enough=not group['reason'])}"


def _headed(voice: Translator, said: Data, text: str, *, is_enough: bool = True) -> str:
    """The reason for a trick or a score says the answer itself, and needs no headline."""
    if text and is_enough and said["status"] in ("wins", "ahead", "won", "lost"):
        return text
    return voice("cli.headed", headline=said["headline"], text=text).rstrip()
