"""Running an experiment: playing the same seeds in each arm, on workers, and adding them up."""

from __future__ import annotations

import functools
import itertools
import os
import pickle
import threading
import time
import uuid
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import BrokenExecutor
from typing import Any, NamedTuple

from attrs import evolve, field, frozen

from trickrules import napoleon
from trickrules.catalog import AnyRules
from trickrules.core.checks import flag, items, whole
from trickrules.core.errors import NotationError, RulesError, TrickrulesError
from trickrules.core.game import GameRules
from trickrules.core.i18n import say
from trickrules.core.text import is_whole, keyword, quoted
from trickrules.lab.estimates import PairTally, Tally
from trickrules.lab.games import Bots, Setting, Starts, checked_rules, first_seed, seated
from trickrules.lab.measures import Measures, Observer, Values
from trickrules.lab.results import Comparison, Row, Simulation, deal_alike

# The books of a run, kept as its games come in.


_OF_THE_CONTRACT = ("bid", "redeal", "misdeal", "alone")


class Entry(NamedTuple):
    """One game, and whether it `differs` from the first setting's. `None`: it was left out."""

    values: Values
    differs: bool | None


class Account:
    """The sums of one setting's games."""

    def __init__(self, names: Sequence[str], *, keeps_rows: bool) -> None:
        self._tallies = {name: Tally() for name in names}
        self._keeps_rows = keeps_rows
        self._rows: list[Row] = []
        self.games = 0

    def add(self, values: Values, source: Row) -> None:
        for name, tally in self._tallies.items():
            tally.add(values[name])
        if self._keeps_rows:
            self._rows.append({"game": self.games, **source, **values})
        self.games += 1

    def simulation(self, rules: AnyRules) -> Simulation:
        summary = {name: tally.estimate() for name, tally in self._tallies.items()}
        return Simulation(rules=rules, games=self.games, summary=summary, rows=self._rows)


class Accumulator:
    """Sums for each setting, and for each later setting against the first."""

    def __init__(
        self, settings: Sequence[Setting], names: Sequence[str], seeds: range, *, keeps_rows: bool
    ) -> None:
        self._settings = settings
        self._seeds = seeds
        self._accounts = [Account(names, keeps_rows=keeps_rows) for _ in settings]
        self._pairs = [{name: PairTally() for name in names} for _ in settings]
        self._differed = [0] * len(settings)
        self._left_out = [0] * len(settings)

    def add(self, games: Sequence[Entry]) -> None:
        """Enter the next seed: its game in each setting."""
        source = {"seed": self._seeds[self._accounts[0].games]}
        for place, (values, differs) in enumerate(games):
            self._accounts[place].add(values, source)
            self._differed[place] += bool(differs)
            self._left_out[place] += differs is None
            for name, pair in self._pairs[place].items() if place else ():
                pair.add(games[0].values[name], values[name])

    def simulation(self, place: int) -> Simulation:
        return self._accounts[place].simulation(self._settings[place].rules)

    def comparisons(self) -> list[Comparison]:
        first = self.simulation(0)
        return [self._comparison(first, place) for place in range(1, len(self._settings))]

    def _comparison(self, first: Simulation, place: int) -> Comparison:
        setting = self._settings[place]
        is_same, follows = self._is_same_as_first(setting), setting.leader is not None
        return Comparison(
            a=first,
            b=self.simulation(place),
            differences={
                name: pair.estimate(cannot_differ=is_same or (follows and name in _OF_THE_CONTRACT))
                for name, pair in self._pairs[place].items()
            },
            differed=self._differed[place],
            same_contract=follows,
            left_out=self._left_out[place],
        )

    def _is_same_as_first(self, setting: Setting) -> bool:
        # A user's own rules are equal by name, even with different functions.
        first = self._settings[0]
        own_rules = zip(
            first.rules.settings.own_rules(), setting.rules.settings.own_rules(), strict=False
        )
        is_equal = evolve(setting, leader=None) == first
        return is_equal and all(a.function == b.function for a, b in own_rules)


# Spreading games over joblib's workers. What they measured comes back in the order of seeds.


_LARGEST_TASK = 20  # games; joblib puts quick tasks together by itself
_FEWEST_TASKS = 200
_MOST_JOBS = 100_000
_WATCH_EVERY = 0.5  # seconds


@frozen
class Work:
    """All that a worker needs to play a seed in every setting."""

    settings: tuple[Setting, ...]
    observer: Observer
    max_steps: int
    _token: uuid.UUID = field(factory=uuid.uuid4)  # so that no worker takes it for an earlier one

    def play(self, seeds: range) -> list[list[Entry]]:
        return [self._entries(seed) for seed in seeds]

    def _entries(self, seed: int) -> list[Entry]:
        entries, first = [], None
        for setting in self.settings:
            state = setting.play(seed, self.max_steps)
            values = self.observer(state, f"the game with seed {seed}", shift=setting.shift(seed))
            course = (values, *_course(state)) if state and len(self.settings) > 1 else None
            first = first or course
            entries.append(Entry(values, None if state is None else course != first))
        return entries


def _course(state: Any) -> tuple[object, ...]:
    return state.actions, state.hands, state.result and state.result.scores


def run(
    work: Work, seeds: range, take: Callable[[list[Entry]], None], *, jobs: int, progress: bool
) -> None:
    """Give `take` the entries of each seed in turn: one game in each setting."""
    from tqdm import tqdm

    if not is_whole(jobs) or not 0 < abs(jobs) <= _MOST_JOBS:
        raise NotationError(say("lab.error.jobs", value=quoted(jobs)))
    tasks = _finished_tasks(work, seeds, int(jobs))
    with tqdm(total=len(seeds), unit="deal", leave=False, disable=not progress) as bar:
        try:
            for task in tasks:
                for entries in task:
                    take(entries)
                bar.update(len(task))
        except BaseException as error:
            # Dask's error is known by name, for Dask need not be installed.
            if isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker":
                raise TrickrulesError(say("lab.error.worker_died")) from error
            # Ctrl-C may land here, outside joblib, which stops its workers only if it is told.
            tasks.throw(error)


def _finished_tasks(work: Work, seeds: range, jobs: int) -> Generator[list[list[Entry]]]:
    from joblib import Parallel, delayed
    from joblib.parallel import LokyBackend, get_active_backend

    backend, _ = get_active_backend()
    play: Callable[[range], list[list[Entry]]] = work.play
    if not getattr(backend, "supports_sharedmem", False) and backend.effective_n_jobs(jobs) != 1:
        is_parent = isinstance(backend, LokyBackend) and os.name == "posix"
        play = functools.partial(_play_parcel, _parcel(work), os.getpid() if is_parent else None)
    size = min(_LARGEST_TASK, 1 + len(seeds) // _FEWEST_TASKS)
    try:
        parallel = Parallel(n_jobs=jobs, return_as="generator")
    except ValueError:  # a back end that cannot stream, such as "multiprocessing"
        parallel = Parallel(n_jobs=jobs)
    starts = range(0, len(seeds), size)
    yield from parallel(delayed(play)(seeds[start : start + size]) for start in starts)


def _parcel(work: Work) -> bytes:
    """Pickled here, for Dask waits for ever on a task that it cannot pickle or unpickle."""
    import cloudpickle  # type: ignore[import-untyped]

    try:
        parcel: bytes = cloudpickle.dumps(work)
    except Exception as error:
        raise _unsendable(error) from error
    return parcel


def _unsendable(error: Exception) -> TrickrulesError:
    return TrickrulesError(
        "A bot, a measure or a rule of your own cannot be pickled, so it cannot be sent to a "
        f"worker ({error}). Leave out what it holds open, such as a file, or use jobs=1."
    )


def _play_parcel(parcel: bytes, parent: int | None, seeds: range) -> list[list[Entry]]:
    if parent and parent != os.getpid():
        _end_with(parent)
    return _opened(parcel).play(seeds)


@functools.lru_cache(maxsize=1)
def _opened(parcel: bytes) -> Work:
    """One copy serves a whole run, for pickling loses the tables that rules keep."""
    try:
        work: Work = pickle.loads(parcel)
    except Exception as error:
        raise _unsendable(error) from error
    return work


@functools.cache
def _end_with(parent: int) -> None:
    """A parent that is killed by a signal cannot stop its workers, so they watch for its end."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_WATCH_EVERY)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


# What every experiment does: check its arms, and play the same seeds in each.


_Arms = Sequence[tuple[object, Bots]]


@frozen
class Run:
    """The arguments that all experiments share."""

    games: int
    seed: int | str
    same_contract: bool
    rotate: bool
    start: Starts
    measures: Measures | None
    jobs: int
    rows: bool
    progress: bool
    max_steps: int

    def settings(self, arms: _Arms) -> list[Setting]:
        return settings_of(arms, self.same_contract, self.rotate, self.start)

    def played(self, arms: _Arms, columns: list[str], *, by_seat: bool = False) -> Accumulator:
        settings, first = self.settings(arms), first_seed(self.seed)
        seeds = range(first, first + whole("games", self.games, 1, 2**48))
        by = ["bot"] if self.rotate else ["seat"] if by_seat or are_mixed(settings) else []
        rule_sets = [setting.rules for setting in settings]
        observer = Observer.of(rule_sets, self.measures, by=by, taken=["game", "seed", *columns])
        work = Work(tuple(settings), observer, whole("max_steps", self.max_steps, 1))
        ledger = Accumulator(settings, observer.names, seeds, keeps_rows=flag("rows", self.rows))
        progress = flag("progress", self.progress)
        run(work, seeds, ledger.add, jobs=self.jobs, progress=progress)
        return ledger

    def varied(
        self, rules: GameRules, options: Sequence[tuple[str, Iterable[object]]], bots: Bots
    ) -> tuple[list[str], tuple[Comparison, ...]]:
        """The options' names, and each later mix of their values against the first."""
        base, lists = checked_rules(rules), [_values(rules, *pair) for pair in options]
        names = [option for option, _ in options]
        changes = (dict(zip(names, mix, strict=True)) for mix in itertools.product(*lists))
        arms = [(base.settings.replaced(change), bots) for change in changes]
        names = list(map(keyword, names))
        return names, tuple(self.played(arms, names).comparisons())


def _values(rules: GameRules, option: str, values: Iterable[object]) -> list[object]:
    if not isinstance(option, str):
        raise NotationError(f"option must be a name, such as 'hand_size', not {quoted(option)}.")
    given = items("a list of values", values)
    if len(given) < 2:
        raise NotationError(say("lab.error.short_sweep", option=option, count=len(given)))
    seen: list[GameRules] = []
    for value in given:
        try:
            changed = rules.settings.replaced({option: value})
        except RulesError:
            continue  # the other option of a grid may make it fit; if not, it is refused then
        if changed in seen:
            raise NotationError(say("lab.error.value_twice", option=option, value=quoted(value)))
        seen.append(changed)
    return given


def settings_of(arms: _Arms, same_contract: bool, rotate: bool, start: Starts) -> list[Setting]:
    settings: list[Setting] = []
    follows, rotates = flag("same_contract", same_contract), flag("rotate", rotate)
    for given, bots in arms:
        rules = checked_rules(given)
        leader = settings[0] if settings and follows else None
        if settings:
            _check_comparable(settings[0].rules, rules, same_contract=follows)
        settings.append(Setting(rules, seated(bots, rules), rotates, start, leader))
    return settings


def _check_comparable(a: AnyRules, b: AnyRules, *, same_contract: bool) -> None:
    if a.game != b.game:
        raise RulesError(say("lab.error.two_games", a=a.game, b=b.game))
    if same_contract and not isinstance(a, napoleon.Rules):
        raise RulesError(say("lab.error.no_contracts"))
    if same_contract and not deal_alike(a, b):
        raise RulesError(say("lab.error.other_deals"))


def are_mixed(settings: Sequence[Setting]) -> bool:
    return any(bot != settings[0].bots[0] for setting in settings for bot in setting.bots)
