"""`trickrules schema`: JSON Schema for what the library writes."""

from __future__ import annotations

import json

import click

from trickrules.cli.common import Session, common_options, example
from trickrules.records.json_api import json_schema


@click.command(epilog=example("schema qk.view"))
@click.argument("name", metavar="[TYPE]", required=False)
@common_options
def schema(session: Session, name: str | None) -> None:
    """Print JSON Schema for states, views, matches and all else that is stored or sent.

    TYPE narrows it to one type, such as qk.view, or to house-rules for a house-rules file.
    Without one, --rules narrows it to that game. The options are described in --lang.
    """
    game = session.rules()._game if session.source or session.has_changes else None
    click.echo(json.dumps(json_schema(name or game, lang=session.lang), indent=2))
