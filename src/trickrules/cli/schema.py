"""`trickrules schema`: JSON Schema for what the library writes."""

from __future__ import annotations

import json

import click

from trickrules.cli.common import example
from trickrules.records.json_api import json_schema


@click.command(epilog=example("schema qk.view"))
@click.argument("name", metavar="[TYPE]", required=False)
def schema(name: str | None) -> None:
    """Print JSON Schema for states, views, matches and all else that is stored or sent.

    TYPE narrows it to one type, such as qk.view, or to house-rules for a house-rules file.
    """
    click.echo(json.dumps(json_schema(name), indent=2))
