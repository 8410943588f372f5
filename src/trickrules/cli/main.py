"""The command group, and how errors become exit codes."""

from __future__ import annotations

import sys
from typing import Any

import click

from trickrules.cli import analyze, ask, common, demo, experiments, replay, rules, search
from trickrules.cli.common import example
from trickrules.core.checks import file_fault
from trickrules.core.errors import RecordError, TrickrulesError
from trickrules.core.i18n import Message, Translator, say


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        tr = Translator(common.asked_language(ctx.args))
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click ends quietly on these
            raise
        except click.UsageError as error:
            if tr.lang == "en" or not (cause := _misuse(error)):
                raise
            common.echo(tr("cli.error.heading", cause=cause), err=True)
            ctx.exit(2)
        except OSError as error:
            cause = say("core.error.at", place=error.filename, cause=file_fault(error))
            common.echo(
                tr("cli.error.heading", cause=cause if error.filename else file_fault(error)),
                err=True,
            )
            ctx.exit(2)
        except TrickrulesError as error:
            common.echo(tr("cli.error.heading", cause=error.explain(tr.lang)), err=True)
            ctx.exit(1 if isinstance(error, RecordError) and error.breaks_rules else 2)
        except KeyboardInterrupt:
            ctx.exit(130)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _misuse(error: click.UsageError) -> Message | None:
    """What click found wrong with the arguments. Its own words are English."""
    command = error.ctx.command_path if error.ctx else "trickrules"
    match error:
        case click.exceptions.NoArgsIsHelpError():
            return None
        case click.BadParameter(param=click.Parameter() as param, ctx=click.Context() as ctx):
            case = "missing" if isinstance(error, click.MissingParameter) else "bad_value"
            return say(f"cli.error.usage.{case}", name=param.get_error_hint(ctx), command=command)
        case click.NoSuchOption(option_name=name):
            return say("cli.error.usage.no_option", name=name, command=command)
        case click.BadOptionUsage(option_name=name):
            return say("cli.error.usage.bad_value", name=name, command=command)
    return say("cli.error.usage.other", command=command)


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
    *(ask.trick, ask.follow, ask.bid, ask.score, ask.judge),
    *(search.plays, search.ways_out, replay.replay, analyze.analyze, demo.demo),
    *(experiments.simulate, experiments.compare, rules.schema),
):
    cli.add_command(_command)


def main() -> None:
    common.prepare()
    try:
        cli(prog_name="trickrules")
    except Exception as error:  # a fault of ours, but a player has no use for a traceback
        common.echo(f"Error: trickrules failed, through no fault of yours: {error!r}", err=True)
        sys.exit(70)
