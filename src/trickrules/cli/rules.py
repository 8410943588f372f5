"""`trickrules rules` and `trickrules schema`: describing rule sets and stored formats."""

from __future__ import annotations

import json
from typing import Any

import attrs
import click

from trickrules.catalog import PRESETS, AnyRules, tables
from trickrules.cli.common import Session, common_options, example
from trickrules.core.errors import NotationError
from trickrules.core.i18n import say
from trickrules.disputes.wording import title
from trickrules.records.api import json_schema


@click.group(epilog=example("rules show napoleon-tw --lang zh-Hant"))
def rules() -> None:
    """List, show and compare rule sets."""


@rules.command("list", epilog=example("rules list"))
@common_options
def list_(session: Session) -> None:
    """List the presets and the documented tables.

    With --rules, list only those of its game.
    """
    game, tr = _game(session), session.tr
    rows: list[dict[str, Any]] = []
    lines: list[str] = []
    for kind, by_name in {"preset": PRESETS, "table": tables()}.items():
        listed = {name: each for name, each in by_name.items() if game in (None, each.game)}
        width = max(map(len, listed)) + 2
        lines += ["", tr(f"cli.list.{kind}")]
        for name, each in listed.items():
            words = {key: tr(f"{each.game}.preset.{name}.{key}") for key in ("title", "about")}
            rows.append({"name": name, **words, "game": each.game, "kind": kind})
            lines.append(tr("cli.preset", name=name.ljust(width), **words))
    session.show(lambda: rows, lines[1:])


@rules.command(epilog=example("rules show napoleon-jp --set min_bid=13 --with same_two"))
@click.argument("name", metavar="[NAME|FILE]", required=False)
@common_options
def show(session: Session, name: str | None) -> None:
    """Print a one-page sheet of the rules, for players to agree on."""
    chosen = _chosen(session, name)
    lines, name = [chosen.describe(session.lang)], session.rules_name(chosen)
    if name in tables():  # the sheet itself names the nearest preset
        lines.insert(0, session.tr("cli.game", title=title(chosen, session.tr), rules=name))
    session.show(lambda: session.data(chosen), lines)


@rules.command(epilog=example("rules options qk"))
@click.argument("name", metavar="[NAME|FILE]", required=False)
@common_options
def options(session: Session, name: str | None) -> None:
    """List the options that --set and house-rules files take."""
    chosen = _chosen(session, name)
    plain, kinds = chosen.settings.plain(), chosen.settings.types
    rows = [
        attrs.asdict(option)
        | {"value": plain[option.name], "allowed": session.tr.render(kinds[option.name].allowed())}
        for option in chosen.options(session.lang)
    ]
    lines = (
        f"{row['name']} = {json.dumps(row['value'], ensure_ascii=False)}\n"
        f"    {row['help']}\n    ({row['allowed']})"
        for row in rows
    )
    session.show(lambda: rows, lines)


@rules.command(epilog=example("rules diff napoleon-jp napoleon-jp-common"))
@click.argument("names", metavar="[FIRST] SECOND", nargs=-1, required=True)
@common_options
def diff(session: Session, names: tuple[str, ...]) -> None:
    """Show the options in which two rule sets differ.

    FIRST defaults to --rules. --set, --with and --without change it.
    """
    if len(names) > 2:
        raise NotationError(say("cli.error.rule_sets", count=len(names)))
    second, tr = session.named_rules(names[-1]), session.tr
    first = _chosen(session, names[0]) if len(names) == 2 else session.rules_of(type(second))
    changed = first.diff(second)  # type: ignore[arg-type]  # it refuses another game's
    lines = [
        tr(
            "cli.difference",
            label=tr(f"{first.game}.option.{name}.label"),
            option=name,
            first=first.settings.label(name, tr),
            second=second.settings.label(name, tr),
        )
        for name in changed
    ]
    plain = {
        name: [first.settings.plain()[name], second.settings.plain()[name]] for name in changed
    }
    session.show(lambda: plain, lines or [tr("cli.no_difference")])


def _chosen(session: Session, name: str | None) -> AnyRules:
    if name and session.source:
        raise NotationError(say("cli.error.rules_twice"))
    return session.changed(session.named_rules(name)) if name else session.rules()


def _game(session: Session) -> str | None:
    return session.rules().game if session.source or session.has_changes else None


@click.command(epilog=example("schema qk.view"))
@click.argument("name", metavar="[TYPE]", required=False)
@common_options
def schema(session: Session, name: str | None) -> None:
    """Print JSON Schema for everything that is stored or sent.

    TYPE is one type, such as qk.view, or house-rules for a house-rules file. Without it, --rules
    narrows the schema to that game. Options are described in the language of --lang.
    """
    click.echo(json.dumps(json_schema(name or _game(session), lang=session.lang), indent=2))
