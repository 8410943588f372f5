"""How the lab scales. Run it with no arguments, on an idle machine; it takes a few minutes."""

import statistics
import time
import tracemalloc

from joblib.externals.loky import get_reusable_executor
from scipy import stats

from trickrules import bots, lab, napoleon

GAMES = 8_000
ROUNDS = 3


def wall_time(jobs):
    get_reusable_executor().shutdown()  # so that starting the workers is paid for each time
    start = time.perf_counter()
    lab.simulate(napoleon.JAPANESE.replace(), games=GAMES, seed=1, jobs=jobs, rows=False)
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
    lab.simulate(napoleon.JAPANESE, games=games, seed=1, bots=bots.random, jobs=2, rows=rows)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def memory():
    print("Peak memory of the main process, with two workers")
    for rows in (False, True):
        short, long = peak_memory(6_000, rows), peak_memory(24_000, rows)
        print(f"  rows={rows}: {short:.1f} MB for 6,000 games, {long:.1f} MB for 24,000")


if __name__ == "__main__":
    speed_up()
    memory()
