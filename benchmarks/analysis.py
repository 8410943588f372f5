"""Time the Napoleon solver: `python benchmarks/analysis.py`.

The positions come from deals that `bots.heuristic` bids and plays. Each figure is CPU time as a
ratio to B, the unit of `qk_search.py`. The whole deals need the `fast` extra.
"""

import argparse
import itertools
import random
import statistics
import sys
from collections.abc import Iterator
from functools import partial
from unittest import mock

from qk_search import Row, percentile, report, timed

from trickrules import analysis, bots, napoleon
from trickrules.analysis.napoleon import backends

# The limits on the median and on the 95th percentile.
WHOLE_DEALS = {"napoleon-jp": (3, 30), "napoleon-jp-common": (6, 60), "napoleon-tw": (6, 60)}


def positions(name: str, tricks: int, count: int, seed: int) -> list[napoleon.State]:
    """Deals at the lead, with so many tricks to play."""
    rules, rng, found = napoleon.PRESETS[name], random.Random(seed), []
    while len(found) < count:
        state = rules.deal(rng.getrandbits(32), first=rng.randrange(rules.players))
        while not state.is_over and (
            state.phase != "play" or sum(state.hand_sizes) > tricks * rules.players
        ):
            state = state.apply(bots.heuristic(state.view(state.to_act), rng))
        found += [state] * (not state.is_over)
    return found


def compiled_rows(count: int, seed: int) -> Iterator[Row]:
    analysis.solve(*positions("napoleon-jp", 2, 1, seed))  # compiles, or loads the cache
    for name, (usual, rare) in WHOLE_DEALS.items():
        deals = positions(name, 10, count, seed)
        times = [timed(partial(analysis.solve, deal)) for deal in deals]
        yield Row(f"solve, a whole deal of {name}: median", statistics.median(times), usual)
        yield Row("  95th percentile", percentile(times, 95), rare)
        times = [timed(partial(analysis.can_make, deal)) for deal in deals]
        yield Row("  can_make: 95th percentile", percentile(times, 95), 10)


def plain_rows(count: int, seed: int) -> Iterator[Row]:
    for name in WHOLE_DEALS:
        with mock.patch.object(backends, "fastest", return_value=backends.PLAIN):
            times = [timed(partial(analysis.solve, it)) for it in positions(name, 6, count, seed)]
        yield Row(f"solve, six tricks of {name}, no Numba: median", statistics.median(times), 2)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100, help="for each row")
    parser.add_argument("--seed", type=int, default=0, help="for the deals")
    arguments = parser.parse_args()

    rows = plain_rows(arguments.deals, arguments.seed)
    if backends.fastest() is backends.PLAIN:
        print("Whole deals are not timed: Numba is not installed.")
    else:
        rows = itertools.chain(compiled_rows(arguments.deals, arguments.seed), rows)
    return report(rows)


if __name__ == "__main__":
    sys.exit(main())
