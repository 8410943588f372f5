"""The command group, and how errors become exit codes."""

from __future__ import annotations

import sys
from typing import Any

import click

from trickrules.cli import console, demo, experiments, finding, questions, replay, rules
from trickrules.cli.common import example
from trickrules.core.errors import RecordError, TrickrulesError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click ends quietly on these
            raise
        except (TrickrulesError, OSError) as error:
            console.echo(f"Error: {error}", err=True)
            ctx.exit(1 if isinstance(error, RecordError) and error.breaks_rules else 2)
        except KeyboardInterrupt:
            ctx.exit(130)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    "trickrules",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=example("trick 5C AS QH JH 3C --trump H --compare"),
)
@click.version_option(package_name="trickrules")
def cli() -> None:
    """Rulings for Japanese Napoleon, Taiwanese Napoleon and QK.

    The exit code is 0 for an answer, 1 for a record that breaks the rules, and 2 for input that
    cannot be read.
    """


for _command in (
    rules.rules,
    *(questions.trick, questions.follow, questions.bid, questions.score, questions.judge),
    *(finding.plays, finding.ways_out, replay.replay, demo.demo),
    *(experiments.simulate, experiments.compare),
):
    cli.add_command(_command)


def main() -> None:
    console.prepare()
    try:
        cli(prog_name="trickrules")
    except Exception as error:  # a fault of ours, but a player has no use for a traceback
        console.echo(f"Error: trickrules failed, through no fault of yours: {error!r}", err=True)
        sys.exit(70)
