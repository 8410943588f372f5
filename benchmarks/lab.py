"""The lab's intervals, its conclusions and its scaling: `python benchmarks/lab.py [PART...]`.

Run `speed_up` on an idle machine. All parts take about twenty minutes.
"""

import itertools
import random
import statistics
import sys
import time
import tracemalloc

from joblib.externals.loky import get_reusable_executor
from scipy import stats

from trickrules import bots, lab, napoleon
from trickrules.lab.estimates import PairTally

JP, TW = napoleon.JAPANESE, napoleon.TAIWANESE
GAMES = 8_000
ROUNDS = 3


def wall_time(jobs):
    get_reusable_executor().shutdown()  # so that starting the workers is paid for each time
    start = time.perf_counter()
    rules = JP.replace()
    lab.simulate(rules, games=GAMES, seed=1, bots=bots.heuristic, jobs=jobs, rows=False)
    return time.perf_counter() - start


def speed_up():
    print(f"{GAMES} heuristic deals, by the clock")
    ratios = []
    for _ in range(ROUNDS):
        one, two = wall_time(1), wall_time(2)
        ratios.append(one / two)
        print(f"  one job {one:.1f} s, two jobs {two:.1f} s: {one / two:.2f}", flush=True)
    mean = statistics.mean(ratios)
    low, high = stats.ttest_1samp(ratios, 0).confidence_interval()
    verdict = "ok" if mean >= 1.6 else "MISSED"
    print(
        f"  two jobs are {mean:.2f} [{low:.2f}, {high:.2f}] times as fast; at least 1.6: {verdict}"
    )


def peak_memory(games, rows):
    tracemalloc.start()
    lab.simulate(JP, games=games, seed=1, bots=bots.random, jobs=2, rows=rows)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def memory():
    print("Peak memory of the main process, with two workers")
    for rows in (False, True):
        short, long = peak_memory(6_000, rows), peak_memory(24_000, rows)
        print(f"  rows={rows}: {short:.1f} MB for 6,000 games, {long:.1f} MB for 24,000")


def coverage(runs=400):
    """A score that moves by 8, 16 or 24 in a known share of pairs."""
    print("Intervals on a rare, large number: how many of them miss, and how many are withheld")
    rng = random.Random(1)
    for games, chance in itertools.product((50, 200, 1000), (0.023, 0.05, 0.1, 0.3)):
        missed = withheld = 0
        for _ in range(runs):
            tally = PairTally()
            for _ in range(games):
                tally.add(0, rng.choice([8, 16, 24]) * (rng.random() < chance))
            change = tally.estimate()
            withheld += change.low is None
            missed += change.low is not None and not change.low <= 16 * chance <= change.high
        figures = f"{missed / runs:.1%} miss, {withheld / runs:.0%} withheld"
        print(f"  {games} pairs, {chance:.1%} differ: {figures}")


IDLE_RULES = [
    (TW.replace(trump_change_cost=None), {"trump_change_cost": 4}),
    (TW.replace(trump_change_cost=None), {"trump_change_cost": 6}),
    (TW.replace(trump_change_cost=None), {"max_bid": 15}),
    (JP, {"trump_change_cost": 5}),
    (JP, {"max_bid": 18}),
    (JP, {"top_bid_ends_auction": True}),
    (JP, {"all_pass_rounds": 2}),
    (JP, {"all_pass": "open_blind"}),
    (JP, {"all_pass": "forced", "forced_bid": "10S"}),
    (JP, {"may_call_own_card": False}),
]


def idle_rules(games=400):
    print("Rules that the bots never use, with their own bids: intervals that exclude zero")
    wrong = total = 0
    for rules, change in IDLE_RULES:
        result = lab.compare(rules, rules.replace(**change), games=games, seed=1, rows=False)
        given = {name: it for name, it in result.differences.items() if it.low is not None}
        found = {name: str(it) for name, it in given.items() if it.excludes_zero}
        wrong, total = wrong + len(found), total + len(given)
        print(
            f"  {change}: {result.differed} of {games} pairs differ; {found or 'none'}", flush=True
        )
    print(f"  {wrong} of {total}; at most 5%: {'ok' if wrong <= 0.05 * total else 'MISSED'}")


def ask_the_panel(title, b, games, *, same_contract=True):
    print(f"{title}, {'at the same contract' if same_contract else 'with their own bids'}")
    panel = lab.panel(JP, b, games=games, seed=1, same_contract=same_contract)
    for measure in ("made", "points" if same_contract else "bid"):
        print(f"  {measure}: {panel.verdicts[measure]}")
        for bot, comparison in panel.comparisons.items():
            print(f"    {bot:<12}{comparison.differences[measure]}", flush=True)


def discards():
    credited = JP.replace(discarded_points="napoleon")
    ask_the_panel("With discards credited to Napoleon", credited, 400)
    ask_the_panel("With discards credited to Napoleon", credited, 400, same_contract=False)


def yoromeki():
    ask_the_panel("Without yoromeki", JP.without_power("yoromeki"), 300)


if __name__ == "__main__":
    parts = {
        part.__name__: part for part in (coverage, idle_rules, discards, yoromeki, speed_up, memory)
    }
    if not set(sys.argv[1:]) <= parts.keys():
        sys.exit(f"The parts are {', '.join(parts)}.")
    for name in sys.argv[1:] or parts:
        parts[name]()
