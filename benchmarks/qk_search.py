"""Time the QK search and referee: `python benchmarks/qk_search.py`.

Each figure is CPU time as a ratio to B, so that it carries over between machines. B is the time
that gmpy2 takes, in the same run, to test all 55,440 five-card orders of one hand.
"""

import argparse
import itertools
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import gmpy2

import trickrules
from trickrules import qk

RULES = qk.PRESETS["qk-online"]
HAND = "A234679TJQK"
GAMES = Path(__file__).resolve().parents[2] / "shared" / "data" / "qk-games"

Case = tuple[qk.Play | str, dict[str, Any]]
"""A play, and the other arguments of `judge_play`."""


class Row(NamedTuple):
    work: str
    seconds: float
    limit: float  # as a ratio to B


def timed(work: Callable[[], object], repeats: int = 1) -> float:
    """The least of a few timings, since other programs can only add to one."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def baseline() -> None:
    for order in itertools.permutations(list(map(int, qk.Play(HAND).cards)), 5):
        gmpy2.is_prime(int("".join(map(str, order))))


def percentile(times: Iterable[float], rank: int) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[rank - 1]


def strongest_prime(hand: Iterable[qk.Card], size: int) -> qk.Play | None:
    return next(RULES.plays(hand, size=size, kinds="prime"), None)


def first_way_out(hand: Iterable[qk.Card]) -> tuple[qk.Play, ...] | None:
    return next(RULES.ways_out(hand), None)


def search_rows(rng: random.Random) -> Iterator[Row]:
    pack = RULES.pack
    times = [timed(partial(strongest_prime, rng.sample(pack, 11), 11), 2) for _ in range(1000)]
    yield Row("Strongest prime of a whole 11-card hand: median", statistics.median(times), 1 / 300)
    yield Row("  99th percentile", percentile(times, 99), 1 / 20)

    times = [timed(partial(strongest_prime, pack, size), 2) for size in range(1, len(pack) + 1)]
    yield Row("Strongest prime of each size from the pack: slowest", max(times), 1 / 4)

    hands = [rng.sample(pack, 24) for _ in range(50)]
    times = [timed(partial(strongest_prime, h, size), 2) for h in hands for size in range(1, 25)]
    yield Row("Strongest prime of a size, 24 cards: 99th percentile", percentile(times, 99), 1 / 10)
    yield Row("  slowest", max(times), 1)

    seconds = timed(lambda: list(RULES.plays(HAND, size=5, kinds="prime")), 3)
    yield Row(f"All five-card primes of {HAND}", seconds, 2)
    seconds = timed(lambda: list(RULES.plays(HAND, kinds="composite")), 3)
    yield Row(f"All composite plays of {HAND}", seconds, 15)

    ranks = [card for card in pack if card is not qk.Card.JOKER]
    times = [timed(partial(first_way_out, rng.sample(ranks, 11))) for _ in range(150)]
    yield Row("First way out of 11 cards, no jokers: median", statistics.median(times), 1 / 100)
    yield Row("  95th percentile", percentile(times, 95), 10)


def real_plays(folder: Path) -> Iterator[Case]:
    """Each play of the games, fouls included, with what was on the table."""
    for path in sorted(folder.iterdir()):
        game = trickrules.read_record(path.read_bytes()).state
        assert isinstance(game, qk.State)
        state = game.at(0)
        for seat, action in game.actions:
            if isinstance(action, qk.Play):
                hand = state.hands[seat]
                yield action, {"hand": hand, "field": state.field, "revolution": state.revolution}
            state = state.apply(action)


def list_rows(folder: Path) -> Iterator[Row]:
    """A player who knows just the numbers that were played in the games, on their opening hands."""
    games = [trickrules.read_record(path.read_bytes()).state for path in sorted(folder.iterdir())]
    events = (event for game in games for event in game.events)
    known = {it.play.number for it in events if isinstance(it, qk.Played) and it.play.number}

    def first_way(hand: Iterable[qk.Card]) -> object:
        return next(RULES.ways_out(hand, known=known), None)

    times = [timed(partial(first_way, hand)) for game in games for hand in game.at(0).hands]
    work = f"First way out of a real opening hand, {len(known)} known"
    yield Row(f"{work}: median", statistics.median(times), 1)
    yield Row("  slowest", max(times), 1)


def as_text(play: qk.Play | str, table: dict[str, Any]) -> Case:
    hand, field = "".join(map(str, table["hand"])), table["field"]
    return str(play), table | {"hand": hand, "field": field and str(field)}


def referee_rows(folder: Path) -> Iterator[Row]:
    objects = list(real_plays(folder))
    texts = [as_text(*case) for case in objects]

    def judge_all(cases: Iterable[Case]) -> None:
        for play, table in cases:
            RULES.judge_play(play, **table)

    forms: dict[str, list[Case]] = {
        "with hand and field, as objects": objects,
        "with hand and field, all as text": texts,
        "on the play alone, as text": [(play, {}) for play, _ in texts],
    }
    for form, cases in forms.items():
        seconds = timed(partial(judge_all, cases), 9) / len(cases)
        yield Row(f"judge_play {form}: mean", seconds, 1 / 5000)


def as_ratio(ratio: float) -> str:
    return f"{ratio:.3g} B" if ratio >= 1 else f"B / {1 / ratio:.4g}"


def report(rows: Iterable[Row]) -> int:
    """Print each row as it is measured. The exit code is 1 if any is over its limit."""
    before, is_over = timed(baseline, 3), False
    print(f"B = {before * 1000:.1f} ms\n\n{'Work':<60}{'Measured':>12}{'At most':>12}")
    for work, seconds, limit in rows:
        # A machine's speed drifts, so each row is set against the B on either side of it.
        after = timed(baseline, 3)
        ratio, before = seconds / min(before, after), after
        mark = "  OVER" if ratio > limit else ""
        print(f"{work:<60}{as_ratio(ratio):>12}{as_ratio(limit):>12}{mark}", flush=True)
        is_over |= bool(mark)
    return int(is_over)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="for the random hands")
    parser.add_argument("--games", type=Path, default=GAMES, help="a folder of game records")
    arguments = parser.parse_args()

    rows = search_rows(random.Random(arguments.seed))
    if arguments.games.is_dir():
        rows = itertools.chain(rows, referee_rows(arguments.games), list_rows(arguments.games))
    else:
        print(f"Some rows are not timed: there are no games in {arguments.games}.")
    return report(rows)


if __name__ == "__main__":
    sys.exit(main())
