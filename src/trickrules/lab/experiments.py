"""The experiments. Each plays the same seeds in one or more settings."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import SupportsIndex, overload

from trickrules import napoleon, qk
from trickrules.catalog import AnyState
from trickrules.core.errors import NotationError, RulesError
from trickrules.core.game import GameRules
from trickrules.core.messages import say
from trickrules.core.text import flag, items, keyword, quoted, whole
from trickrules.lab import workers
from trickrules.lab.games import MAX_STEPS, Bots, Setting, checked_rules, first_seed
from trickrules.lab.ledger import Ledger
from trickrules.lab.measures import Measures, Observer
from trickrules.lab.results import SIDE, Comparison, Simulation, Sweep


def simulate(
    rules: GameRules,
    *,
    games: int,
    seed: int | str,
    bots: Bots = None,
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
        bots: One bot for every seat, a list with one a seat, or a dict by seat. Other seats get
            `bots.heuristic`. A bot must keep nothing from one game to the next.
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
    settings = [Setting.of(rules, bots)]
    ledger = _played(settings, [], games, seed, measures, jobs, rows, progress, max_steps)
    return ledger.simulation(0)


def compare(
    a: GameRules,
    b: GameRules,
    *,
    games: int,
    seed: int | str,
    bots: Bots = None,
    bots_b: Bots = None,
    measures: Measures | None = None,
    jobs: int = 1,
    rows: bool = True,
    progress: bool = False,
    max_steps: int = MAX_STEPS,
) -> Comparison:
    """Play each seed under two rule sets, and estimate each difference, b − a, from the pairs.

    Args:
        a: The rules to compare with.
        b: Other rules of the same game; or the same, to compare bots.
        games: How many pairs to play.
        seed: As in `simulate`.
        bots: As in `simulate`.
        bots_b: The bots under `b`, if they are not `bots`.
        measures: As in `simulate`. A pair in which either game gives `None` is left out.
        jobs: As in `simulate`.
        rows: As in `simulate`.
        progress: As in `simulate`.
        max_steps: As in `simulate`.

    Raises:
        BotError: If a bot raises an exception or plays illegally.
    """
    settings = [Setting.of(a, bots), Setting.of(b, bots if bots_b is None else bots_b)]
    if a._game != b._game:
        raise RulesError(say("lab.error.two_games", a=a._game, b=b._game))
    ledger = _played(settings, [SIDE], games, seed, measures, jobs, rows, progress, max_steps)
    return ledger.comparisons()[0]


def sweep(
    rules: GameRules,
    option: str,
    values: Iterable[object],
    *,
    games: int,
    seed: int | str,
    bots: Bots = None,
    measures: Measures | None = None,
    jobs: int = 1,
    rows: bool = True,
    progress: bool = False,
    max_steps: int = MAX_STEPS,
) -> Sweep:
    """Play each seed with every value of one option, and compare each value with the first.

    Args:
        rules: The rules that give every other option.
        option: The option's name, such as `hand_size`.
        values: Two or more values, as `rules.replace` takes them.
        games: How many games to play with each value.
        seed: As in `simulate`.
        bots: As in `simulate`.
        measures: As in `simulate`.
        jobs: As in `simulate`.
        rows: As in `simulate`.
        progress: As in `simulate`.
        max_steps: As in `simulate`.

    Raises:
        BotError: If a bot raises an exception or plays illegally.
    """
    if not isinstance(option, str):
        raise NotationError(f"option must be a name, such as 'hand_size', not {quoted(option)}.")
    given = items("a list of values", values)
    rule_sets = [checked_rules(rules)._replaced({option: value}) for value in given]
    if len(rule_sets) < 2:
        raise NotationError(say("lab.error.short_sweep", option=option, count=len(given)))
    for place, value in enumerate(given):
        if rule_sets[place] in rule_sets[:place]:
            raise NotationError(say("lab.error.value_twice", option=option, value=quoted(value)))
    name, settings = keyword(option), [Setting.of(each, bots) for each in rule_sets]
    ledger = _played(settings, [name], games, seed, measures, jobs, rows, progress, max_steps)
    return Sweep(option=name, comparisons=tuple(ledger.comparisons()))


@overload
def replay(
    rules: napoleon.Rules, *, seed: int, bots: Bots = None, max_steps: int = MAX_STEPS
) -> napoleon.State: ...
@overload
def replay(
    rules: qk.Rules, *, seed: int, bots: Bots = None, max_steps: int = MAX_STEPS
) -> qk.State: ...
def replay(
    rules: GameRules, *, seed: int, bots: Bots = None, max_steps: int = MAX_STEPS
) -> AnyState:
    """Play one game of a run again, and give its last state.

    Args:
        rules: The rules of the run.
        seed: The `seed` of the game's row, or of a `BotError`.
        bots: The bots of the run.
        max_steps: The most actions to play.

    Raises:
        BotError: If a bot raises an exception or plays illegally.
    """
    if isinstance(seed, SupportsIndex) and not isinstance(seed, bool):
        seed = operator.index(seed)  # pandas gives NumPy integers
    return Setting.of(rules, bots).play(whole("seed", seed, 0), whole("max_steps", max_steps, 0))


def _played(
    settings: Sequence[Setting],
    columns: list[str],
    games: int,
    seed: int | str,
    measures: Measures | None,
    jobs: int,
    rows: bool,
    progress: bool,
    max_steps: int,
) -> Ledger:
    start = first_seed(seed)
    seeds = range(start, start + whole("games", games, 1, 2**48))
    observer = Observer.of(
        [setting.rules for setting in settings],
        measures,
        by_seat=any(bot != settings[0].bots[0] for setting in settings for bot in setting.bots),
        taken=["game", "seed", *columns],
    )
    work = workers.Work(tuple(settings), observer, whole("max_steps", max_steps, 1))
    ledger = Ledger(settings, observer.names, seeds, keeps_rows=flag("rows", rows))
    workers.run(work, seeds, ledger.add, jobs=jobs, progress=flag("progress", progress))
    return ledger
