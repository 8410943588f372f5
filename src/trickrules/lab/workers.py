"""Spreading games over joblib's workers. What they measured comes back in the order of seeds."""

from __future__ import annotations

import functools
import os
import pickle
import threading
import time
import uuid
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor
from typing import Any

from attrs import field, frozen

from trickrules.core.errors import NotationError, TrickrulesError
from trickrules.core.messages import say
from trickrules.core.text import is_whole, quoted
from trickrules.lab.games import Setting
from trickrules.lab.ledger import Entry
from trickrules.lab.measures import Observer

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
