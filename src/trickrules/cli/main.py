"""The command group, and how errors become exit codes."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator
from typing import Any

import click

from trickrules.cli import analyze, ask, common, demo, experiments, play, replay, rules, search
from trickrules.cli.common import example
from trickrules.cli.wording import explained
from trickrules.core.checks import file_fault
from trickrules.core.errors import RecordError, TrickrulesError
from trickrules.core.i18n import Message, Translator, say

_CLOSED_PIPE = 141  # what a shell reports for any program that SIGPIPE ends


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = _subcommand_first(args)
        with _exit_codes(ctx, args):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _exit_codes(ctx, ctx.args):
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _subcommand_first(arguments: list[str]) -> list[str]:
    """Let common options stand before the subcommand, as in `--lang ja trick ...`."""
    options = {flag: it for it in rules.list_.params for flag in it.opts}
    path: list[str] = []
    early, rest = [], list(arguments)
    while rest and path in ([], ["rules"]):
        word = rest.pop(0)
        if not isinstance(option := options.get(word.partition("=")[0]), click.Option):
            path.append(word)
        else:
            early += [word] if option.is_flag or "=" in word or not rest else [word, rest.pop(0)]
    has_subcommand = path not in ([], ["rules"]) and not path[-1].startswith("-")
    return path + early * has_subcommand + rest


@contextlib.contextmanager
def _exit_codes(ctx: click.Context, arguments: list[str]) -> Iterator[None]:
    """Print any error in the user's language, and exit with its code."""
    lang, code = common.asked_language(arguments), 2
    try:
        yield
    except BrokenPipeError:
        ctx.exit(_CLOSED_PIPE)
    except KeyboardInterrupt:
        ctx.exit(130)
    except click.UsageError as error:
        if lang == "en" or not (cause := _misuse(error)):
            raise
        fault = TrickrulesError(cause)
    except OSError as error:
        cause = say("core.error.at", place=error.filename, cause=file_fault(error))
        fault = TrickrulesError(cause if error.filename else file_fault(error))
    except TrickrulesError as error:
        fault, code = error, 1 if isinstance(error, RecordError) and error.breaks_rules else 2
    else:
        return
    common.echo(Translator(lang)("cli.error.heading", cause=explained(fault, lang)), err=True)
    ctx.exit(code)


def _misuse(error: click.UsageError) -> Message | None:
    """Say what click found wrong with the arguments, since its own words are only English."""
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

    Every command takes --rules, --lang and --json; see its own --help. The exit code is 0 for an
    answer, 1 for a record that breaks the rules, and 2 for input that cannot be read.
    """


for _command in (
    rules.rules,
    play.play,
    *(ask.trick, ask.follow, ask.bid, ask.score, ask.judge),
    *(search.plays, search.ways_out, replay.replay, analyze.analyze, demo.demo),
    *(experiments.simulate, experiments.compare, rules.schema),
):
    cli.add_command(_command)


def main() -> None:
    common.prepare()
    try:
        cli(prog_name="trickrules")
    except Exception as error:  # a bug of ours, but a player has no use for a traceback
        common.echo(f"Error: trickrules failed, through no fault of yours: {error!r}", err=True)
        sys.exit(70)
    finally:
        try:
            if sys.stdout:
                sys.stdout.flush()
        except OSError:  # Python would try again as it exits, and print a complaint
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
