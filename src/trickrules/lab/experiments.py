"""The experiments, and the same measures for games that people played."""

from __future__ import annotations

import functools
import operator
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Protocol, SupportsIndex, TypeVar

from attrs import evolve

from trickrules import napoleon
from trickrules.core.checks import items, whole
from trickrules.core.errors import NotationError, RecordError, RulesError, TrickrulesError
from trickrules.core.game import GameRules, GameState
from trickrules.core.i18n import say
from trickrules.core.option_types import OwnRule
from trickrules.core.text import quoted
from trickrules.lab.games import MAX_STEPS, PANELS, Bots, Starts, checked_rules
from trickrules.lab.measures import Measures, Observer
from trickrules.lab.results import BOT, FILE, SIDE, Comparison, Grid, Panel, Simulation, Sweep
from trickrules.lab.runs import Account, Run, are_mixed, settings_of
from trickrules.records.api import read_records
from trickrules.records.record import Record
from trickrules.records.toml.house_rules import read_file

_State_co = TypeVar("_State_co", bound=GameState, covariant=True)
_Source = str | os.PathLike[str] | Record | GameState
_ONE_SOURCE = (str, os.PathLike, Record, GameState)
_ENDINGS = (".txt", ".toml")


def simulate(
    rules: GameRules,
    *,
    games: int,
    seed: int | str,
    bots: Bots = None,
    rotate: bool = False,
    start: Starts = None,
    measures: Measures | None = None,
    jobs: int = 1,
    rows: bool = True,
    progress: bool = False,
    max_steps: int = MAX_STEPS,
) -> Simulation:
    """Play many games, and estimate each measure. Seat 0 always goes first.

    Args:
        rules: The rules of either game.
        games: How many games to play.
        seed: Decides every deal and every bot's `rng`. A longer run starts with the same games.
        bots: One bot for every seat, a list with one a seat, a dict by seat, or a dict by role:
            `bidder`, `napoleon`, `adjutant` and `ally`. Others get `bots.Learner()` or
            `bots.ClubPlayer()`. A bot must keep nothing from one game to the next.
        rotate: Whether the bots move on one seat with each game. Their wins are then measured.
        start: A `Start`; or a view, whose unseen cards are dealt at random; or a state.
        measures: Your own measures, beside the built-in ones: a function of the final state for
            each name. It gives a number, `True` or `False`, or `None` to leave the game out.
        jobs: How many processes play, or -1 for every core. Under
            `joblib.parallel_config(backend="dask")` the cluster plays. The results are the same.
        rows: Whether to keep a row a game. Without them, memory does not grow with `games`.
        progress: Whether to show a progress bar on standard error.
        max_steps: After so many actions a game counts as `unfinished`, and has no other measure.

    Raises:
        BotError: If a bot raises an exception or plays illegally.
    """
    run = Run(games, seed, False, rotate, start, measures, jobs, rows, progress, max_steps)
    return run.played([(rules, bots)], [])[0]


def compare(
    a: GameRules,
    b: GameRules,
    *,
    games: int,
    seed: int | str,
    same_contract: bool = False,
    bots: Bots = None,
    bots_b: Bots = None,
    rotate: bool = False,
    start: Starts = None,
    measures: Measures | None = None,
    jobs: int = 1,
    rows: bool = True,
    progress: bool = False,
    max_steps: int = MAX_STEPS,
) -> Comparison:
    """Play each seed under two rule sets, and estimate each difference, b − a, from the pairs.

    `a` and `b` are rules of one game. To compare bots, give the same rules twice, and `bots_b` for
    the bots under `b`. A pair in which either game gives `None` for a measure is left out of it.

    With `same_contract`, `b` plays the auction, the trump and the call of `a`. That shows which
    side a rule helps. Without it the bots bid afresh, which shows how play changes once bids adapt
    to the rule. A pair whose contract `b` does not allow is left out.

    All else is as in `simulate`.
    """
    run = Run(games, seed, same_contract, rotate, start, measures, jobs, rows, progress, max_steps)
    arms = [(a, bots), (b, bots if bots_b is None else bots_b)]
    return run.played(arms, [SIDE])[1][0]


def panel(
    a: GameRules,
    b: GameRules,
    *,
    games: int,
    seed: int | str,
    same_contract: bool = False,
    bots: Mapping[str, Bots] | None = None,
    start: Starts = None,
    measures: Measures | None = None,
    jobs: int = 1,
    rows: bool = True,
    progress: bool = False,
    max_steps: int = MAX_STEPS,
) -> Panel:
    """Repeat a comparison under several bots, to see which of its conclusions rest on the bot.

    `bots` has two or more of them, by name. By default they are built-in ones of unlike styles.
    All else is as in `compare`.
    """
    named = PANELS[checked_rules(a).game] if bots is None else bots
    if not isinstance(named, Mapping) or not all(isinstance(name, str) for name in named):
        raise NotationError(f"A panel's bots must map names to bots, not {quoted(bots)}.")
    if len(named) < 2:
        raise NotationError(say("lab.error.short_panel"))
    run = Run(games, seed, same_contract, False, start, measures, jobs, rows, progress, max_steps)
    arms = {name: [(a, each), (b, each)] for name, each in named.items()}
    by_seat = any(are_mixed(run.settings(pair)) for pair in arms.values())
    played = {name: run.played(pair, [BOT, SIDE], by_seat=by_seat) for name, pair in arms.items()}
    return Panel(comparisons={name: comparison for name, (_, [comparison]) in played.items()})


def sweep(
    rules: GameRules,
    option: str,
    values: Iterable[object],
    *,
    games: int,
    seed: int | str,
    same_contract: bool = False,
    bots: Bots = None,
    rotate: bool = False,
    start: Starts = None,
    measures: Measures | None = None,
    jobs: int = 1,
    rows: bool = True,
    progress: bool = False,
    max_steps: int = MAX_STEPS,
) -> Sweep:
    """Play each seed with every value of one option, and compare each value with the first.

    `option` is a name such as `hand_size`. It has two or more `values`, as `rules.replace` takes
    them. All else is as in `compare`.
    """
    run = Run(games, seed, same_contract, rotate, start, measures, jobs, rows, progress, max_steps)
    [name], comparisons = run.varied(rules, [(option, values)], bots)
    return Sweep(option=name, comparisons=comparisons)


def grid(
    rules: GameRules,
    options: Mapping[str, Iterable[object]],
    *,
    games: int,
    seed: int | str,
    same_contract: bool = False,
    bots: Bots = None,
    rotate: bool = False,
    start: Starts = None,
    measures: Measures | None = None,
    jobs: int = 1,
    rows: bool = True,
    progress: bool = False,
    max_steps: int = MAX_STEPS,
) -> Grid:
    """Sweep two options at once: play each seed with every pair of their values.

    `options` has the values of each, such as `{"min_bid": [11, 13], "players": [4, 5]}`. All else
    is as in `sweep`.
    """
    if not isinstance(options, Mapping) or len(options) != 2:
        raise NotationError(f"A grid must map two options to their values, not {quoted(options)}.")
    run = Run(games, seed, same_contract, rotate, start, measures, jobs, rows, progress, max_steps)
    (first, second), comparisons = run.varied(rules, list(options.items()), bots)
    return Grid(options=(first, second), comparisons=comparisons)


class _Deals(Protocol[_State_co]):
    """The rules of a game, as a way to tell a type checker the type of its states."""

    def deal(self) -> _State_co: ...


def replay(
    rules: _Deals[_State_co],
    *,
    seed: int,
    bots: Bots = None,
    rotate: bool = False,
    start: Starts = None,
    contract_of: napoleon.Rules | tuple[napoleon.Rules, Bots] | None = None,
    max_steps: int = MAX_STEPS,
) -> _State_co:
    """Play one game of a run again, and give its last state.

    Args:
        rules: The rules of the game.
        seed: The `seed` of its row, or of a `BotError`.
        bots: Its bots.
        rotate: As in the run.
        start: As in the run.
        contract_of: For `b` of a run with `same_contract`: the rules of `a`, or those and its bots
            as a pair.
        max_steps: The most actions to play.

    Raises:
        BotError: If a bot raises an exception or plays illegally.
    """
    if isinstance(seed, SupportsIndex) and not isinstance(seed, bool):
        seed = operator.index(seed)  # pandas gives NumPy integers
    arms: list[Any] = [(rules, bots)]
    if contract_of is not None:
        is_pair = isinstance(contract_of, tuple) and len(contract_of) == 2
        arms.insert(0, contract_of if is_pair else (contract_of, bots))
    setting = settings_of(arms, len(arms) > 1, rotate, start)[-1]
    state: _State_co | None = setting.play(whole("seed", seed, 0), whole("max_steps", max_steps, 0))
    if state is None:
        raise RulesError(say("lab.error.left_out"))
    return state


def survey(
    records: _Source | Iterable[_Source],
    *,
    rules: GameRules | None = None,
    extensions: Iterable[OwnRule] = (),
    encoding: str | None = None,
    measures: Measures | None = None,
) -> Simulation:
    """Estimate each measure over real games, to set beside a simulation.

    Seats are counted from the one that went first. A row has its `file` in place of a seed. The
    result's `rules` are those of the most games. Where a record leaves cards or moves unknown, its
    game is left out of each built-in measure that rests on them, and out of all your own.

    Args:
        records: A folder or a file, or a list of those, of records or of states. Of a folder, every
            `.txt` and `.toml` file is read, in the folders below it too.
        rules: As in `read_records`.
        extensions: As in `read_records`.
        encoding: As in `read_records`.
        measures: As in `simulate`.

    Raises:
        RecordError: If a file cannot be read or breaks the rules. It names the file.
    """
    sources = (
        [records] if isinstance(records, _ONE_SOURCE) else items("a folder of records", records)
    )
    own = tuple(extensions) if isinstance(extensions, Iterable) else extensions
    read = functools.partial(read_records, rules=rules, extensions=own, encoding=encoding)
    games = [game for source in sources for game in _games(source, read)]
    if not games:
        raise TrickrulesError(say("lab.error.no_records"))
    rule_sets = Counter(checked_rules(record.state.rules) for _, record in games)
    if len(kinds := sorted({each.game for each in rule_sets})) > 1:
        raise RulesError(say("lab.error.two_games", a=kinds[0], b=kinds[1]))
    observer = Observer.of(list(rule_sets), measures, by=[], taken=["game", FILE])
    [(usual, count)] = rule_sets.most_common(1)
    account = Account(usual, observer.names)
    for number, (file, record) in enumerate(games):
        account.add(observer.of_record(record, file or f"game {number}"), {FILE: file})
    filled_in = sum(record.filled_in for _, record in games)
    return evolve(account.simulation(), under_other_rules=len(games) - count, filled_in=filled_in)


def files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = (it for it in path.rglob("*") if it.suffix.lower() in _ENDINGS and it.is_file())
    return sorted(file for file in files if not file.name.startswith("."))


def _games(
    source: object, read: Callable[[bytes], Iterable[Record]]
) -> Iterator[tuple[str | None, Record]]:
    if isinstance(source, Record | GameState):
        yield None, source if isinstance(source, Record) else Record(source)
        return
    if not isinstance(source, str | os.PathLike):
        raise NotationError(f"Expected a path, a record or a state, not {quoted(source)}.")
    for path in files_in(Path(source)):
        data = read_file(path)
        try:
            yield from ((str(path), record) for record in read(data))
        except RecordError as error:
            cause = say("core.error.at", place=path, cause=error)
            raise RecordError(cause, breaks_rules=error.breaks_rules, ruling=error.ruling) from None
