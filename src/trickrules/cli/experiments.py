"""`trickrules simulate` and `trickrules compare`. Only running one of them imports the lab."""

from __future__ import annotations

import functools
import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs
import click

from trickrules.catalog import AnyRules
from trickrules.cli.common import (
    Command,
    Session,
    common_options,
    example,
    named_rules,
    settings_of,
    switched,
)
from trickrules.core.errors import NotationError, RulesError, TrickrulesError
from trickrules.core.messages import say
from trickrules.core.text import did_you_mean, half_width, keyword, quoted

if TYPE_CHECKING:
    from trickrules.bots import Bot
    from trickrules.lab import Comparison, Simulation, Sweep

_BOTS = ("random", "heuristic", "monte-carlo", "planner")
_PICTURES = (".png", ".svg", ".pdf")
_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


@attrs.frozen
class _Run:
    """What the options of both commands asked for. It is checked before any game is played."""

    games: int
    seed: int
    jobs: int
    max_steps: int
    bots: str
    csv: Path | None
    plot: Path | None

    def __attrs_post_init__(self) -> None:
        try:
            import trickrules.lab  # noqa: F401  # only to fail here, with its message
        except ModuleNotFoundError as error:
            raise TrickrulesError(say("cli.error.no_lab", missing=error.name)) from None
        if self.plot and self.plot.suffix.lower() not in _PICTURES:
            raise NotationError(say("cli.error.plot_name", endings=", ".join(_PICTURES)))
        for path in (self.csv, self.plot):
            if path and not path.parent.is_dir():
                raise NotationError(say("cli.error.no_folder", path=path, folder=path.parent))

    def arguments(self, rules: AnyRules) -> dict[str, Any]:
        return {
            "games": self.games,
            "seed": self.seed,
            "jobs": self.jobs,
            "max_steps": self.max_steps,
            "bots": _named_bots(self.bots, rules),
            "rows": self.csv is not None,
            "progress": sys.stderr.isatty(),
        }

    def report(self, session: Session, result: Simulation | Comparison | Sweep) -> None:
        from trickrules.lab import tables

        label = functools.partial(tables.in_words, session.voice)
        if str(self.csv) == "-":
            result.write_csv(text := io.StringIO())
            click.echo(text.getvalue().replace("\r\n", "\n"), nl=False)
        else:
            session.show(lambda: _data(result), [result._table(session.voice, label)])
            if self.csv:
                result.write_csv(self.csv)
        if self.plot:
            result.plot().savefig(self.plot)


def _run_options(command: Command) -> Command:
    """Add the options of both commands. The command is given a `_Run` after its `Session`."""

    @click.option("--games", type=click.IntRange(1), default=500, help="How many games (500).")
    @click.option("--seed", type=int, default=0, help="Decides every game (0).")
    @click.option("--jobs", type=int, default=1, help="How many processes; -1 for every core (1).")
    @click.option(
        "--bots",
        metavar="BOT[,BOT...]",
        default="heuristic",
        help="One bot for all, or one a seat: heuristic (the default), random, "
        "monte-carlo[:SAMPLES] for Napoleon, or planner[:CARDS|all] for QK.",
    )
    @click.option(
        "--max-steps",
        type=click.IntRange(1),
        default=2_000,
        help="After so many actions a game is unfinished (2000).",
    )
    @click.option("--csv", type=_FILE, help="Write a row a game. With -, in place of the summary.")
    @click.option("--plot", type=_FILE, help="Draw the figures, as PNG, SVG or PDF.")
    @functools.wraps(command)
    def with_run(session: Session, **arguments: Any) -> None:
        run = _Run(**{field.name: arguments.pop(field.name) for field in attrs.fields(_Run)})
        command(session, run, **arguments)

    return with_run


@click.command(epilog=example("simulate --rules napoleon-tw --games 2000 --jobs -1 --csv tw.csv"))
@common_options
@_run_options
def simulate(session: Session, run: _Run) -> None:
    """Let bots play many games, and sum them up with 95% intervals."""
    from trickrules import lab

    rules = session.rules()
    run.report(session, lab.simulate(rules, **run.arguments(rules)))


@click.command(
    epilog=example(
        "compare --drop yoromeki --plot yoromeki.png",
        "compare --rules napoleon-jp --against house.toml",
        "compare --rules qk --sweep hand_size=7,9,11",
    )
)
@click.option("--against", metavar="NAME|FILE", help="The rules b: a preset or a house-rules file.")
@click.option("--change", metavar="OPTION=VALUE", multiple=True, help="Change an option in b.")
@click.option("--add", metavar="POWER", multiple=True, help="Switch a power on in b.")
@click.option("--drop", metavar="POWER", multiple=True, help="Switch a power off in b.")
@click.option("--bots-b", metavar="BOT[,BOT...]", help="Other bots for b.")
@click.option("--sweep", metavar="OPTION=VALUE,VALUE...", help="Instead of b, try each value.")
@common_options
@_run_options
def compare(
    session: Session,
    run: _Run,
    against: str | None,
    change: tuple[str, ...],
    add: tuple[str, ...],
    drop: tuple[str, ...],
    bots_b: str | None,
    sweep: str | None,
) -> None:
    """Play the same deals under two rule sets, and show what changes.

    --rules, --set, --with and --without give the rules a. The rules b start as a, or as --against.
    """
    from trickrules import lab

    a = session.rules()
    ways_to_b = "--against, --change, --add, --drop or --bots-b"
    if bool(against or change or add or drop or bots_b) == bool(sweep):
        raise NotationError(say("cli.error.what_to_compare", flags=ways_to_b))
    if sweep:
        [(option, text)] = settings_of([sweep]).items()
        values = [value.strip() for value in text.split(",")]
        run.report(session, lab.sweep(a, option, values, **run.arguments(a)))
        return
    b = (named_rules(against) if against else a)._replaced(settings_of(change))
    b = switched(b, add, drop, "--add and --drop")
    others = _named_bots(bots_b, b) if bots_b else None
    run.report(session, lab.compare(a, b, bots_b=others, **run.arguments(a)))


def _named_bots(text: str, rules: AnyRules) -> Bot | list[Bot]:
    named = [_named_bot(name, rules._game) for name in half_width(text).split(",")]
    return named[0] if len(named) == 1 else named


def _named_bot(text: str, game: str) -> Bot:
    from trickrules import bots

    name, colon, setting = keyword(text).replace("_", "-").partition(":")
    count = int(setting) if setting.isdecimal() and len(setting) < 10 else None
    match name, game:
        case ("random" | "heuristic", _) if not colon:
            return bots.random if name == "random" else bots.heuristic
        case ("monte-carlo", "napoleon") if count or not colon:
            return bots.MonteCarlo(samples=count) if count else bots.MonteCarlo()
        case ("planner", "qk") if count or setting == "all" or not colon:
            return bots.Planner(max_size=count) if colon else bots.Planner()
        case ("monte-carlo", "qk") | ("planner", "napoleon"):
            raise RulesError(say("cli.error.bot_game", name=name, game=game))
    forms = say("cli.error.bot_forms")
    hint = forms if name in _BOTS else did_you_mean(name, _BOTS)
    raise NotationError(say("cli.error.no_bot", name=quoted(text), hint=hint))


def _data(result: Simulation | Comparison | Sweep) -> dict[str, Any]:
    from trickrules import lab

    if isinstance(result, lab.Sweep):
        comparisons = list(map(_data, result.comparisons))
        return {"option": result.option, "values": result.values, "comparisons": comparisons}
    if isinstance(result, lab.Comparison):
        return {
            "a": _data(result.a),
            "b": _data(result.b),
            "same_deals": result.same_deals,
            "differences": {name: attrs.asdict(it) for name, it in result.differences.items()},
        }
    return {
        "game": result.rules._game,
        "options": result.rules._plain(),
        "games": result.games,
        "summary": {name: attrs.asdict(it) for name, it in result.summary.items()},
    }
