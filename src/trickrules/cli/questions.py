"""The five commands that rule on one question: trick, follow, bid, score and judge."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import click

from trickrules import napoleon, qk
from trickrules.cli.common import Command, RulesT, Session, common_options, example
from trickrules.core.ruling import Decision
from trickrules.disputes.comparing import Agreement, Change, what_would_change, where_rules_differ

_compare = click.option(
    "--compare", is_flag=True, help="Also answer under each preset, and say what would change it."
)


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
@_compare
@common_options
def trick(session: Session, cards: tuple[str, ...], compare: bool, **table: Any) -> None:
    """Napoleon: who wins a trick? Give its cards in the order of play."""
    _answer(
        session,
        napoleon.Rules,
        compare,
        lambda rules: rules.resolve_trick(" ".join(cards), **table),
    )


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
@_compare
@common_options
def follow(session: Session, play: tuple[str, ...], compare: bool, **table: Any) -> None:
    """Napoleon: may this card be played?

    A lead may be written as "BJ as S" or "3H summon".
    """
    _answer(
        session, napoleon.Rules, compare, lambda rules: rules.judge_play(" ".join(play), **table)
    )


@click.command(epilog=example('bid 13H --after "pass 13D pass"'))
@click.argument("bid")
@click.option("--after", metavar="BIDS", default="", help="The bids and passes so far.")
@_compare
@common_options
def bid(session: Session, bid: str, after: str, compare: bool) -> None:
    """Napoleon: may this be bid?"""
    _answer(session, napoleon.Rules, compare, lambda rules: rules.judge_bid(bid, after=after))


@click.command(
    epilog=example(
        'score --bid 10 --points 13 --changed-trump --discards "KS QD" --alone --rules napoleon-tw'
    )
)
@click.option("--bid", required=True, help="What Napoleon bid.")
@click.option("--points", type=int, help="All the point cards credited to his side.")
@click.option("--taken", type=int, help="Instead of --points: those in his side's tricks.")
@click.option("--discards", metavar="CARDS", help="The point cards that he discarded.")
@click.option(
    "--won-first-trick/--lost-first-trick", default=None, help="For discards that go to that trick."
)
@click.option("--changed-trump", is_flag=True, help="He changed the trump.")
@click.option("--alone", is_flag=True, help="He had no adjutant.")
@_compare
@common_options
def score(session: Session, compare: bool, **deal: Any) -> None:
    """Napoleon: who won the deal, and what does each role score?"""
    _answer(session, napoleon.Rules, compare, lambda rules: rules.settle(**deal))


@click.command(epilog=example('judge "KQ=2^5*4A" --field QK'))
@click.argument("play", nargs=-1, required=True)
@field_options
@click.option("--hand", metavar="CARDS", help="The player's cards.")
@click.option("--deck-size", type=int, help="How many cards the deck has.")
@_compare
@common_options
def judge(session: Session, play: tuple[str, ...], compare: bool, **table: Any) -> None:
    """QK: is this play legal, a foul, or illegal?"""
    _answer(session, qk.Rules, compare, lambda rules: rules.judge_play(" ".join(play), **table))


def _answer(
    session: Session, kind: type[RulesT], compare: bool, question: Callable[[RulesT], Decision]
) -> None:
    rules = session.rules_of(kind)
    name = session.rules_name(rules)
    if not compare:
        answer = question(rules)
        session.show(
            lambda: {"rules": name, "answer": session.data(answer)}, _ruled(session, name, answer)
        )
        return

    groups = where_rules_differ(question, {name: rules, **kind._presets})
    own = groups[0]
    if own._error and all(group.reason for group in groups):
        raise own._error
    changes = () if own.reason else what_would_change(question, rules)

    def data() -> dict[str, object]:
        return {
            "rules": name,
            "answer": own.answer and session.data(own.answer),
            "groups": [
                {
                    "names": group.names,
                    "answers": list(map(session.data, group.answers)),
                    "reason": group.reason and group.explain(session.lang),
                }
                for group in groups
            ],
            "changes": [
                {
                    "option": change.option,
                    "value": change.rules._plain()[change.option],
                    "explanation": change.explain(session.lang),
                }
                for change in changes
            ],
        }

    session.show(data, _compared(session, groups, changes))


def _ruled(session: Session, name: str, answer: Decision) -> Iterator[str]:
    voice = session.voice
    game, rule, *_ = answer.rule.split(".")
    yield session.verdict_on(answer)
    yield voice("cli.rule", title=voice(f"{game}.rule.{rule}.title"), rule=answer.rule, rules=name)
    if answer.options:
        yield voice("cli.options", options=voice.listing(answer.options))


def _compared(
    session: Session, groups: tuple[Agreement, ...], changes: tuple[Change, ...]
) -> Iterator[str]:
    voice, own = session.voice, groups[0]
    if own.answer:
        yield from (*_ruled(session, own.names[0], own.answer), "")
    yield voice("cli.by_rule_set")
    for group in groups:
        # Rule sets can agree on the answer for different reasons, and each is given its own.
        said = list(map(session.verdict_on, group.answers))
        said = said or [voice("cli.no_sense", reason=group.explain(session.lang))] * len(
            group.names
        )
        for place, text in enumerate(dict.fromkeys(said)):
            names = [name for name, its in zip(group.names, said, strict=True) if its == text]
            yield f"{'  ' if place else '- '}{voice.listing(names)}"
            yield f"    {text}"
    if own.answer:
        yield from ("", voice("cli.would_change" if changes else "cli.nothing_would_change"))
        yield from (f"- {change.explain(session.lang)}" for change in changes)
