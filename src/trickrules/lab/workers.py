"""Spreading games over joblib's workers. What they measured comes back in the order of seeds."""

from __future__ import annotations

import functools
import pickle
import uuid
from collections.abc import Callable, Generator

from attrs import evolve, field, frozen

from trickrules.catalog import AnyRules
from trickrules.core.errors import NotationError, TrickrulesError
from trickrules.core.messages import say
from trickrules.core.text import is_whole, quoted
from trickrules.lab.games import Setting
from trickrules.lab.measures import Observer, Values

_LARGEST_TASK = 20  # games; joblib puts quick tasks together by itself
_FEWEST_TASKS = 200


@frozen
class Work:
    """All that a worker needs to play a seed in every setting. Copies of one work are equal."""

    settings: tuple[Setting, ...] = field(eq=False)
    observer: Observer = field(eq=False)
    max_steps: int = field(eq=False)
    token: uuid.UUID = field(factory=uuid.uuid4)


def run(
    work: Work, seeds: range, take: Callable[[list[Values]], None], *, jobs: int, progress: bool
) -> None:
    """Give `take` the values of each seed in turn: those of one game in each setting."""
    from tqdm import tqdm

    if not is_whole(jobs) or jobs == 0:
        raise NotationError(say("lab.error.jobs", value=quoted(jobs)))
    tasks = _finished_tasks(work, seeds, jobs)
    with tqdm(total=len(seeds), unit="deal", leave=False, disable=not progress) as bar:
        try:
            for task in tasks:
                for values in task:
                    take(values)
                bar.update(len(task))
        except pickle.PicklingError as error:
            raise TrickrulesError(
                "A bot, a measure or a rule of your own cannot be pickled, so it cannot be sent "
                "to a worker. Leave out what it holds open, such as a file, or use jobs=1."
            ) from error
        except BaseException as error:
            # Ctrl-C may land here, outside joblib, which stops its workers only if it is told.
            tasks.throw(error)


def _finished_tasks(work: Work, seeds: range, jobs: int) -> Generator[list[list[Values]]]:
    from joblib import Parallel, delayed

    size = min(_LARGEST_TASK, 1 + len(seeds) // _FEWEST_TASKS)
    try:
        parallel = Parallel(n_jobs=jobs, return_as="generator")
    except ValueError:  # a back end that cannot stream, such as "multiprocessing"
        parallel = Parallel(n_jobs=jobs)
    starts = range(0, len(seeds), size)
    yield from parallel(delayed(_play)(work, seeds[start : start + size]) for start in starts)


def _play(work: Work, seeds: range) -> list[list[Values]]:
    settings = [
        evolve(setting, rules=rules)
        for setting, rules in zip(work.settings, _warm_rules(work), strict=True)
    ]
    return [
        [work.observer(setting.play(seed, work.max_steps), seed) for setting in settings]
        for seed in seeds
    ]


@functools.lru_cache(maxsize=1)
def _warm_rules(work: Work) -> list[AnyRules]:
    """The first copy of the rules to reach this worker, for pickling loses their tables."""
    return [setting.rules for setting in work.settings]
