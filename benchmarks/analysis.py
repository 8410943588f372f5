"""Time the Napoleon solver: `python benchmarks/analysis.py`.

The positions come from deals that `bots.heuristic` bids and plays. Each figure is CPU time as a
ratio to B, the unit of `qk_search.py`. The whole deals need the `fast` extra. The last two parts
compare it with the bridge solver DDS, and with itself under five more power cards.
"""

import argparse
import functools
import itertools
import random
import statistics
import sys
import time
from collections.abc import Iterable, Iterator
from functools import partial
from unittest import mock

from qk_search import Row, percentile, report, timed
from scipy import stats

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


def solve_by_dds(state: napoleon.State) -> tuple[float, int]:
    """Return the time that DDS takes to find one best card, and the points of Napoleon's side."""
    from endplay.dds.solve import SolveMode, solve_board
    from endplay.types import Deal, Denom, Player

    def written(hand: Iterable[napoleon.Card]) -> str:
        return ".".join("".join(it.rank for it in hand if it.suit == suit)[::-1] for suit in "SHDC")

    deal = Deal("N:" + " ".join(map(written, state.hands)))
    deal.trump, deal.first = Denom("SHDCN".index(state.trump)), Player(state.to_act)
    start = time.process_time()
    (_, tricks), *_ = solve_board(deal, SolveMode.OptimalOne)
    seconds = time.process_time() - start
    tricks = tricks if state.to_act % 2 == 0 else len(state.hands[0]) - tricks
    return seconds, 4 * tricks + state.points[0] + state.points[2]


def against_dds(count: int, seed: int) -> Iterator[tuple[float, float]]:
    """DDS's own game: four players, no powers, every card a point, and the adjutant opposite."""
    ranks, suits, rng = "AKQJT98765432", list("CDHSN"), random.Random(seed)
    rules = napoleon.Rules(players=4, ranking=[], point_ranks=ranks, bid_suits=suits)
    for _, tricks in itertools.product(range(count), range(6, 14)):
        state = rules.deal(rng.getrandbits(32))
        for action in (f"bid 26{rng.choice(suits)}", *["pass"] * 3, f"call {state.hands[2][0]}"):
            state = state.apply(action)
        while state.phase != "play" or sum(state.hand_sizes) > 4 * tricks:
            state = state.apply(state.random_action(rng))
        start = time.process_time()
        points = analysis.solve(state).points
        seconds = time.process_time() - start
        theirs, expected = solve_by_dds(state)
        assert points == expected, state
        yield seconds, theirs


def with_power_cards(count: int, seed: int) -> Iterator[tuple[float, float]]:
    """The same hands, contracts and discards, with 高度なよろめき and its thefts and without."""
    names = ["right_yoromeki", "left_yoromeki", "yoromeki_theft", "right_theft", "left_theft"]
    rules = functools.reduce(napoleon.Rules.with_power, names, napoleon.JAPANESE)
    for plain in positions("napoleon-jp", 10, count, seed):
        state = rules.start(plain.at(0).hands, first=plain.first)
        for _, action in plain.actions:
            state = state.apply(action)
        yield timed(partial(analysis.solve, state)), timed(partial(analysis.solve, plain))


def report_ratio(work: str, pairs: Iterable[tuple[float, float]]) -> bool:
    """Print the ratio of the total times, with its bootstrap interval. Say whether it is missed."""
    times = list(zip(*pairs, strict=True))

    def ratio(ours: Iterable[float], theirs: Iterable[float]) -> float:
        return sum(ours) / sum(theirs)

    low, high = stats.bootstrap(times, ratio, paired=True, n_resamples=999).confidence_interval
    verdict = "MISSED" if ratio(*times) > 2 else "ok"
    print(f"{work}: {ratio(*times):.2f} times [{low:.2f}, {high:.2f}], at most 2: {verdict}")
    return verdict != "ok"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100, help="for each row")
    parser.add_argument("--seed", type=int, default=0, help="for the deals")
    parser.add_argument("--part", choices=["times", "dds", "power-cards"], help="by default, all")
    arguments = parser.parse_args()
    part, sample = arguments.part, (arguments.deals, arguments.seed)
    if backends.fastest() is backends.PLAIN:
        print("Whole deals are not timed: Numba is not installed.")
        return report(plain_rows(*sample))

    analysis.solve(*positions("napoleon-jp", 2, 1, 0))  # compiles, or loads the cache
    missed = 0
    if part in (None, "times"):
        missed |= report(itertools.chain(compiled_rows(*sample), plain_rows(*sample)))
    if part in (None, "dds"):
        missed |= report_ratio("solve against DDS, 6 to 13 tricks", against_dds(*sample))
    if part in (None, "power-cards"):
        missed |= report_ratio("solve with five more power cards", with_power_cards(*sample))
    return missed


if __name__ == "__main__":
    sys.exit(main())
