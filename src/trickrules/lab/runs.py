"""Running an experiment: playing the same seeds in each arm, on workers, and adding them up."""

from __future__ import annotations

import functools
import itertools
import operator
import os
import pickle
import threading
import time
import uuid
from collections import Counter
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
from trickrules.lab.games import (
    Bots,
    Setting,
    Starts,
    checked_rules,
    first_seed,
    practice_part,
    seated,
)
from trickrules.lab.measures import Measures, Observer, Values
from trickrules.lab.results import Comparison, Row, Simulation, deal_alike

_OF_THE_CONTRACT = ("bid", "redeal", "misdeal", "alone", "trump_changed")
_LARGEST_TASK = 20  # games; joblib puts quick tasks together by itself
_FEWEST_TASKS = 200
_MOST_JOBS = 100_000
_WATCH_EVERY = 0.5  # seconds

_Arms = Sequence[tuple[object, Bots]]


class Entry(NamedTuple):
    """The measures of one game."""

    values: Values
    differs: bool | None  # from the first setting's game; `None` if this one was left out


class Account:
    """The sums of one rule set's games, and of their differences from another's."""

    def __init__(self, rules: AnyRules, names: Sequence[str], *, keeps_rows: bool = True) -> None:
        self._rules, self._keeps_rows = rules, keeps_rows
        self._tallies = {name: Tally() for name in names}
        self._pairs = {name: PairTally() for name in names}
        self._rows: list[Row] = []
        self._differs: Counter[bool | None] = Counter()
        self._games = 0

    def add(self, values: Values, source: Row, group: int = 0) -> None:
        for name, tally in self._tallies.items():
            tally.add(values[name], group)
        if self._keeps_rows:
            self._rows.append({"game": self._games, **source, **values})
        self._games += 1

    def add_pair(self, first: Values, own: Entry, group: int) -> None:
        self._differs[own.differs] += 1
        for name, pair in self._pairs.items():
            pair.add(first[name], own.values[name], group)

    def simulation(self) -> Simulation:
        summary = {name: tally.estimate() for name, tally in self._tallies.items()}
        return Simulation(rules=self._rules, games=self._games, summary=summary, rows=self._rows)

    def comparison(self, first: Simulation, *, is_same: bool, same_contract: bool) -> Comparison:
        fixed = self._pairs if is_same else _OF_THE_CONTRACT if same_contract else ()
        return Comparison(
            a=first,
            b=self.simulation(),
            differences={
                name: pair.estimate(cannot_differ=name in fixed)
                for name, pair in self._pairs.items()
            },
            differed=self._differs[True],
            same_contract=same_contract,
            left_out=self._differs[None],
        )


@frozen
class Work:
    """Everything that a worker needs to play a seed in every setting."""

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


def _run(
    work: Work, seeds: range, take: Callable[[int, list[Entry]], None], jobs: int, progress: bool
) -> None:
    """Give `take` each seed in order, with its game in each setting."""
    from tqdm import tqdm

    if not is_whole(jobs) or not 0 < abs(jobs) <= _MOST_JOBS:
        raise NotationError(say("lab.error.jobs", value=quoted(jobs)))
    tasks, due = _finished_tasks(work, seeds, int(jobs)), iter(seeds)
    with tqdm(total=len(seeds), unit="deal", leave=False, disable=not progress) as bar:
        try:
            for task in tasks:
                for entries in task:
                    take(next(due), entries)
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
    """Pickle the work here, as Dask waits for ever on a task that it cannot pickle or open."""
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
    """Unpickle the work once for a whole run, so that the rules keep what they have cached."""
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

    def played(
        self, arms: _Arms, columns: list[str], *, by_seat: bool = False
    ) -> tuple[Simulation, tuple[Comparison, ...]]:
        """Play every seed in each arm. Return the first arm, and each other against it."""
        settings, first = self.settings(arms), first_seed(self.seed)
        seeds = range(first, first + whole("games", self.games, 1, 2**48))
        by = ["bot"] if self.rotate else ["seat"] if by_seat or are_mixed(settings) else []
        rule_sets = [setting.rules for setting in settings]
        observer = Observer.of(rule_sets, self.measures, by=by, taken=["game", "seed", *columns])
        work = Work(tuple(settings), observer, whole("max_steps", self.max_steps, 1))
        keeps_rows = flag("rows", self.rows)
        accounts = [Account(rules, observer.names, keeps_rows=keeps_rows) for rules in rule_sets]
        learns = [setting.depends_on_practice() for setting in settings]

        def take(seed: int, entries: list[Entry]) -> None:
            part = practice_part(seed)
            for place, entry in enumerate(entries):
                accounts[place].add(entry.values, {"seed": seed}, part if learns[place] else 0)
                if place:  # At the same contract, both games of a pair had the same practice.
                    is_apart = (learns[0] or learns[place]) and not self.same_contract
                    accounts[place].add_pair(entries[0].values, entry, part if is_apart else 0)

        _run(work, seeds, take, self.jobs, flag("progress", self.progress))
        base = accounts[0].simulation()
        return base, tuple(
            it.comparison(
                base, is_same=_are_same(settings[0], own), same_contract=self.same_contract
            )
            for it, own in zip(accounts[1:], settings[1:], strict=True)
        )

    def varied(
        self, rules: GameRules, options: Sequence[tuple[str, Iterable[object]]], bots: Bots
    ) -> tuple[list[str], tuple[Comparison, ...]]:
        """Return the options' names, and each later mix of their values against the first."""
        base, lists = checked_rules(rules), [_values(rules, *pair) for pair in options]
        names = [option for option, _ in options]
        changes = (dict(zip(names, mix, strict=True)) for mix in itertools.product(*lists))
        arms = [(base.settings.replaced(change), bots) for change in changes]
        names = list(map(keyword, names))
        return names, self.played(arms, names)[1]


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


def _are_same(first: Setting, other: Setting) -> bool:
    # A user's own rules are equal by name, even with different functions.
    functions = ([it.function for it in each.rules.settings.own_rules()] for each in (first, other))
    return evolve(other, leader=None) == first and operator.eq(*functions)


def are_mixed(settings: Sequence[Setting]) -> bool:
    return any(bot != settings[0].bots[0] for setting in settings for bot in setting.bots)
