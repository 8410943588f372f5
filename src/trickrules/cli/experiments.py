"""`trickrules simulate` and `trickrules compare`. The lab is imported only when one runs."""

from __future__ import annotations

import functools
import io
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

import attrs
import click
from click.core import ParameterSource

from trickrules.catalog import AnyRules
from trickrules.cli.common import Command, Session, common_options, example, settings_of
from trickrules.core.checks import did_you_mean
from trickrules.core.errors import NotationError, RulesError, TrickrulesError
from trickrules.core.files import FilePath, check_outputs, write_all
from trickrules.core.i18n import Translator, say
from trickrules.core.text import half_width, keyword, quoted

if TYPE_CHECKING:
    from trickrules import lab
    from trickrules.bots import Bot

    Result = lab.Simulation | lab.Comparison | lab.Panel | lab.Sweep | lab.Grid

_PICTURES = (".png", ".svg", ".pdf")
_FILE = click.Path(dir_okay=False, path_type=Path)
_BOTS_HELP = (
    "One bot for all, one a seat, or ROLE=BOT for bidder, napoleon, adjutant or ally. Napoleon: "
    "learner[:BOLDNESS] (the default), expert[:SAMPLES], monte-carlo[:SAMPLES]. QK: "
    "club[:REPERTOIRE] (the default), planner[:CARDS|all]. Both: heuristic, random."
)
_COUNT = r"0*[1-9][0-9]{0,8}"
_SMALL_NUMBER = r"[+-]?(1?[0-9](\.[0-9]*)?|\.[0-9]+)"
_SHARE = r"[01]|0?\.[0-9]+|1\.0*"


class _Kind(NamedTuple):
    """A kind of bot, as `--bots` names it. A colon may follow, with the value of one argument."""

    game: str | None
    name: str  # in `trickrules.bots`
    argument: str = ""
    pattern: str = "(?!)"
    examples: str = ""


_KINDS = {
    "random": _Kind(None, "random"),
    "heuristic": _Kind(None, "heuristic"),
    "learner": _Kind("napoleon", "Learner", "boldness", _SMALL_NUMBER, "learner:0.5, learner:-1"),
    "expert": _Kind("napoleon", "Expert", "samples", _COUNT, "expert:20"),
    "monte-carlo": _Kind("napoleon", "MonteCarlo", "samples", _COUNT, "monte-carlo:20"),
    "club": _Kind("qk", "ClubPlayer", "repertoire", _SHARE, "club:0.2"),
    "planner": _Kind("qk", "Planner", "max_size", f"all|{_COUNT}", "planner:4, planner:all"),
}


def seating(text: str, game: str) -> Bot | list[Bot] | dict[str, Bot]:
    """Read `--bots`: one bot, one for each seat, or `ROLE=BOT` pairs."""
    parts = half_width(text).split(",")
    if all("=" in part for part in parts):
        pairs = (part.split("=", 1) for part in parts)
        return _keyed([(keyword(role), name) for role, name in pairs], game)
    named = [_bot(name, game) for name in parts]
    return named[0] if len(named) == 1 else named


def by_name(text: str, game: str) -> dict[str, Bot]:
    return _keyed([(name.strip(), name) for name in half_width(text).split(",")], game)


def _keyed(pairs: list[tuple[str, str]], game: str) -> dict[str, Bot]:
    keyed: dict[str, Bot] = {}
    for key, name in pairs:
        if key in keyed:
            raise NotationError(say("lab.error.bot_twice", name=quoted(key)))
        keyed[key] = _bot(name, game)
    return keyed


def _bot(text: str, game: str) -> Bot:
    from trickrules import bots

    name, colon, setting = half_width(text).strip().lower().partition(":")
    name = name.replace("_", "-")
    if (kind := _KINDS.get(name)) is None:
        hint = did_you_mean(name, _KINDS)
    elif kind.game not in (None, game):
        raise RulesError(say("cli.error.bot_game", name=name, game=game))
    elif not colon or re.fullmatch(kind.pattern, setting):
        value = None if setting in ("", "all") else (int if setting.isdigit() else float)(setting)
        made = getattr(bots, kind.name)
        bot: Bot = made(**({kind.argument: value} if colon else {})) if kind.argument else made
        return bot
    else:
        hint = say("lab.error.bot_forms", forms=", ".join(filter(None, [name, kind.examples])))
    raise NotationError(say("cli.error.no_bot", name=quoted(text), hint=hint))


@attrs.frozen
class Report:
    """Gives what the lab found: in files first, and then on the screen."""

    csv: Path | None
    plot: Path | None
    measures: list[str] | None

    @property
    def _prints_rows(self) -> bool:
        return str(self.csv) == "-"

    @property
    def shows_figures(self) -> bool:
        return bool(self.plot) or not self._prints_rows

    def check(self, inputs: Iterable[FilePath | None]) -> None:
        if self.plot and self.plot.suffix.lower() not in _PICTURES:
            raise NotationError(say("cli.error.plot_name", endings=", ".join(_PICTURES)))
        check_outputs([None if self._prints_rows else self.csv, self.plot], inputs=inputs)

    def run(self, experiment: Callable[..., Result], *rules: Any, **arguments: Any) -> Result:
        """Run an experiment. One step comes first, so that a misspelt measure fails at once."""
        if self.measures:
            brief = {"games": 1, "max_steps": 1, "jobs": 1, "progress": False}
            experiment(*rules, **(arguments | brief)).describe(measures=self.measures)
        return experiment(*rules, **arguments)

    def give(self, session: Session, result: Result, beside: Result | None = None) -> None:
        """`beside` is the same experiment at the same contract. The rows are those of `result`."""
        from trickrules.lab.results import write_csv_bytes

        writers: dict[Path, Callable[[BinaryIO], object]] = {}
        if self.csv and not self._prints_rows:
            writers[self.csv] = functools.partial(write_csv_bytes, result.rows)
        if self.plot:
            writers[self.plot] = functools.partial(self._draw, session, result, beside)
        try:
            write_all(writers)
        finally:  # a file that fails does not cost the run its figures
            self._show(session, result, beside)

    def _show(self, session: Session, result: Result, beside: Result | None) -> None:
        if self._prints_rows:
            result.write_csv(text := io.StringIO())
            click.echo(text.getvalue().replace("\r\n", "\n"), nl=False)
            return
        shown = [it.describe(session.lang, measures=self.measures) for it in (result, beside) if it]
        more = {"at_same_contract": _data(beside)} if beside else {}
        session.show(lambda: _data(result) | more, "\n\n\n".join(shown).split("\n"))

    def _draw(
        self, session: Session, result: Result, beside: Result | None, file: BinaryIO
    ) -> None:
        from trickrules import lab
        from trickrules.lab import plots

        assert self.plot
        lang = plots.drawable(session.lang)
        if isinstance(result, lab.Comparison) and isinstance(beside, lab.Comparison):
            tr = Translator(lang)
            both = {tr("lab.plot.own"): result, tr("lab.plot.same_contract"): beside}
            result = lab.Panel(comparisons=both)
        figure = result.plot(measures=self.measures, lang=lang)
        figure.savefig(file, format=self.plot.suffix[1:].lower())


def _data(result: Result) -> dict[str, Any]:
    from trickrules import lab

    match result:
        case lab.Panel():
            each = {name: _data(comparison) for name, comparison in result.comparisons.items()}
            return {"verdicts": result.verdicts, "comparisons": each}
        case lab.Sweep() | lab.Grid():
            named = attrs.asdict(result, filter=lambda field, _: field.name.startswith("option"))
            comparisons = list(map(_data, result.comparisons))
            return {**named, "values": result.values, "comparisons": comparisons}
        case lab.Comparison():
            facts = ("same_deals", "same_contract", "differed", "hardly_differs", "left_out")
            return {
                "a": _data(result.a),
                "b": _data(result.b),
                **{name: getattr(result, name) for name in facts},
                "differences": {name: attrs.asdict(it) for name, it in result.differences.items()},
            }
    return {
        "game": result.rules.game,
        "options": result.rules.settings.plain(),
        "games": result.games,
        "under_other_rules": result.under_other_rules,
        "filled_in": result.filled_in,
        "summary": {name: attrs.asdict(it) for name, it in result.summary.items()},
    }


@attrs.frozen
class _Run:
    """What the options of both commands ask the bots to play."""

    games: int
    seed: int
    jobs: int
    max_steps: int
    bots: str | None
    rotate: bool
    hand: tuple[str, ...]
    hand_sizes: str | None
    bid: str | None
    trump: str | None
    call: str | None
    open_hand: bool

    def measures(self, game: str) -> dict[str, Any]:
        from trickrules import lab

        if self.open_hand and game != "napoleon":
            raise NotationError(say("lab.error.not_together", a="--open-hand", b=game))
        solved = (lab.open_hand_points, lab.open_hand_made) if self.open_hand else ()
        return {measure.__name__: measure for measure in solved}

    def arguments(self, rules: AnyRules, report: Report) -> dict[str, Any]:
        from trickrules import lab

        sizes = None
        if self.hand_sizes is not None:
            if not re.fullmatch(
                f"{_COUNT}([, ]+{_COUNT})*", text := half_width(self.hand_sizes).strip()
            ):
                raise NotationError(say("lab.error.size_list", text=quoted(self.hand_sizes)))
            sizes = list(map(int, re.split("[, ]+", text)))
        start = lab.Start(self.hand, sizes=sizes, bid=self.bid, trump=self.trump, call=self.call)
        return {
            "games": self.games,
            "seed": self.seed,
            "jobs": self.jobs,
            "max_steps": self.max_steps,
            "bots": None if self.bots is None else seating(self.bots, rules.game),
            "rotate": self.rotate,
            "measures": self.measures(rules.game),
            "start": None if start == lab.Start() else start,
            "rows": report.csv is not None,
            "progress": sys.stderr.isatty(),
        }


def _run_options(command: Command) -> Command:
    """Add the options of both commands. It is given a `_Run` and a `Report` after its `Session`."""

    @click.option("--games", type=click.IntRange(1), default=500, help="How many games (500).")
    @click.option("--seed", type=int, default=0, help="Decides every game (0).")
    @click.option("--jobs", type=int, default=1, help="How many processes; -1 for every core (1).")
    @click.option("--bots", metavar="BOT[,BOT...]", help=_BOTS_HELP)
    @click.option("--rotate", is_flag=True, help="Move the bots on one seat with each game.")
    @click.option(
        "--hand",
        metavar="CARDS",
        multiple=True,
        help="Cards that seat 0 is always dealt; again for seat 1, and so on.",
    )
    @click.option("--hand-sizes", metavar="N,N...", help="QK: the cards dealt to each seat.")
    @click.option("--bid", metavar="BID", help="Seat 0 is Napoleon with this bid, such as 14S.")
    @click.option("--trump", metavar="SUIT", help="The trump, if the bid names none.")
    @click.option("--call", metavar="CARD", help="The card that Napoleon calls.")
    @click.option(
        "--max-steps",
        type=click.IntRange(1),
        default=2_000,
        help="After so many actions a game is unfinished (2000).",
    )
    @click.option(
        "--open-hand", is_flag=True, help="Also solve each deal with open hands (Napoleon, slow)."
    )
    @click.option(
        "--measure",
        metavar="NAME[,NAME...]",
        multiple=True,
        help="Show only these, such as made,points. By default, all that vary.",
    )
    @click.option("--csv", type=_FILE, help="Write a row a game. With -, in place of the summary.")
    @click.option("--plot", type=_FILE, help="Draw the figures, as PNG, SVG or PDF.")
    @functools.wraps(command)
    def with_run(
        session: Session,
        csv: Path | None,
        plot: Path | None,
        measure: tuple[str, ...],
        **arguments: Any,
    ) -> None:
        try:
            import trickrules.lab  # noqa: F401  # only to fail here, with its message
        except ModuleNotFoundError as error:
            raise TrickrulesError(say("cli.error.no_lab", missing=error.name)) from None
        run = _Run(**{field.name: arguments.pop(field.name) for field in attrs.fields(_Run)})
        measures = [keyword(name) for text in measure for name in half_width(text).split(",")]
        command(session, run, Report(csv, plot, measures or None), **arguments)

    return with_run


def _refuse_beside(flag: str, *others: str) -> None:
    """Refuse flags that would have no effect beside another, instead of ignoring them."""
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name in others and source is ParameterSource.COMMANDLINE:
            raise NotationError(say("lab.error.not_together", a=option.opts[0], b=flag))


@click.command(
    epilog=example(
        "simulate --rules napoleon-tw --games 2000 --jobs -1 --csv tw.csv",
        'simulate --hand "AS KS JS 9S 7S 4S AH 2D 3D 5C" --bid 14S',
        "simulate --rules qk --hand-sizes 7,11 --measure wins_seat_0",
        "simulate --records club-night/",
    )
)
@click.option(
    "--records",
    metavar="FOLDER|FILE",
    type=click.Path(path_type=Path),
    multiple=True,
    help="Instead of playing, measure these real games.",
)
@common_options
@_run_options
def simulate(session: Session, run: _Run, report: Report, records: tuple[Path, ...]) -> None:
    """Let bots play many games, and sum them up."""
    from trickrules import lab
    from trickrules.lab.experiments import files_in

    report.check([session.source, *(file for path in records for file in files_in(path))])
    if records:
        changes = () if session.source else ("settings", "powers_on", "powers_off")
        _refuse_beside("--records", *attrs.fields_dict(_Run).keys() - {"open_hand"}, *changes)
        given = session.rules() if session.source else None
        reading: dict[str, Any] = {"extensions": session.extensions, "encoding": session.encoding}
        result = lab.survey(records, rules=given, measures=run.measures("napoleon"), **reading)
        result.describe(measures=report.measures)  # so that no file is written for a wrong name
        report.give(session, result)
    else:
        rules = session.rules()
        report.give(session, report.run(lab.simulate, rules, **run.arguments(rules, report)))


@click.command(
    epilog=example(
        "compare --drop yoromeki --plot yoromeki.png",
        "compare --rules napoleon-jp --against house.toml --panel",
        "compare --rules qk --sweep hand_size=7,9,11",
        "compare --sweep min_bid=11,13 --sweep players=4,5 --plot grid.png",
    )
)
@click.option("--against", metavar="NAME|FILE", help="The rules b: a preset or a house-rules file.")
@click.option("--change", metavar="OPTION=VALUE", multiple=True, help="Change an option in b.")
@click.option("--add", metavar="POWER", multiple=True, help="Switch a power on in b.")
@click.option("--drop", metavar="POWER", multiple=True, help="Switch a power off in b.")
@click.option("--bots-b", metavar="BOT[,BOT...]", help="Other bots for b.")
@click.option(
    "--sweep",
    metavar="OPTION=VALUE,VALUE...",
    multiple=True,
    help="Instead of b, try each value. Twice, it makes a grid.",
)
@click.option(
    "--same-contract/--own-bids",
    default=None,
    help="Whether b plays the contract bid under a, or bids afresh. By default, both are run.",
)
@click.option(
    "--panel",
    metavar="[BOT,BOT...]",
    is_flag=False,
    flag_value="",
    help="Repeat it under several bots, and mark each sign that depends on the bot.",
)
@common_options
@_run_options
def compare(
    session: Session,
    run: _Run,
    report: Report,
    against: str | None,
    change: tuple[str, ...],
    add: tuple[str, ...],
    drop: tuple[str, ...],
    bots_b: str | None,
    sweep: tuple[str, ...],
    same_contract: bool | None,
    panel: str | None,
) -> None:
    """Play the same deals under two rule sets, and compare.

    --rules, --set, --with and --without give the rules a. The rules b start as a, or as --against.
    """
    from trickrules import lab
    from trickrules.lab.results import deal_alike

    report.check([session.source, against])
    a = session.rules()
    ways_to_b = "--against, --change, --add, --drop or --bots-b"
    if bool(against or change or add or drop or bots_b) == bool(sweep):
        raise NotationError(say("cli.error.what_to_compare", flags=ways_to_b))
    arguments = run.arguments(a, report)
    arguments["same_contract"] = bool(same_contract)
    if panel is not None:
        _refuse_beside("--panel", "sweep", "bots", "bots_b", "rotate")
        del arguments["rotate"]
        arguments["bots"] = by_name(panel, a.game) if panel else None
    if sweep:
        report.give(session, _swept(report, a, sweep, arguments))
        return
    b = session.named_rules(against) if against else a
    b = b.settings.replaced(settings_of(change), session.extensions)
    b = session.switched(b, add, drop, "--add and --drop")
    if bots_b:
        arguments["bots_b"] = seating(bots_b, b.game)
    experiment = lab.compare if panel is None else lab.panel
    result, beside = report.run(experiment, a, b, **arguments), None
    if (
        same_contract is None
        and run.bid is None
        and report.shows_figures
        and a.game == "napoleon"
        and deal_alike(a, b)
    ):
        arguments.update(same_contract=True, rows=False)
        beside = experiment(a, b, **arguments)
    report.give(session, result, beside)


def _swept(
    report: Report, rules: AnyRules, sweeps: tuple[str, ...], arguments: dict[str, Any]
) -> Any:
    from trickrules import lab

    if len(sweeps) > 2:
        raise NotationError(say("lab.error.many_sweeps"))
    options = {
        option: [value.strip() for value in text.split(",")]
        for option, text in settings_of(sweeps).items()
    }
    if len(options) == 2:
        return report.run(lab.grid, rules, options, **arguments)
    return report.run(lab.sweep, rules, *options.popitem(), **arguments)
