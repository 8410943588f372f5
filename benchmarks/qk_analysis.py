"""QK analysis on real games: `python benchmarks/qk_analysis.py [PART...] [--most N]`.

B is the unit of `qk_search.py`. The exit code is 1 if a part misses its limit.
"""

import argparse
import json
import statistics
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

from click.testing import CliRunner
from qk_search import GAMES, as_ratio, baseline, percentile, timed

import trickrules
from trickrules import analysis, qk
from trickrules.cli.main import cli


def turns(games):
    """Yield the start of each turn, and what was done there."""
    for game in games:
        state = game.at(0)
        for _, action in game.actions:
            if not state.has_drawn:
                yield state, action
            state = state.apply(action)


def some(things, most):
    return Random(0).sample(things, min(len(things), most))


def show_times(work, times):
    """Print the median, the 95th percentile and the slowest, and return the slowest in B."""
    unit = timed(baseline, 3)
    figures = {
        "median": statistics.median(times),
        "95th": percentile(times, 95),
        "slowest": max(times),
    }
    shown = (f"{name} {as_ratio(it / unit)} ({it * 1000:.0f} ms)" for name, it in figures.items())
    print(f"{work}, {len(times)} times:", ", ".join(shown), flush=True)
    return max(times) / unit


def has_a_way_by_primes(rules, hand, max_size=None):
    return any(rules.ways_out(hand, kinds=["prime", "special"], max_size=max_size))


def forced_wins(games, most=400):
    small = [state for state, _ in turns(games) if max(state.hand_sizes) <= 12]
    verdicts = Counter()

    def search(state):
        verdicts[analysis.forced_win(state, turns=2).verdict] += 1

    show_times("forced_win(turns=2)", [timed(partial(search, it)) for it in some(small, most)])
    print(*(f"  {name} {count / verdicts.total():.1%}" for name, count in verdicts.items()))


def odds(games, most=60):
    rng, small = Random(0), [it for it in turns(games) if max(it[0].hand_sizes) <= 12]
    plays = [(state, it) for state, it in small if state.judge(it).rule == "qk.prime"]
    plays = [(state.view(state.to_act), it) for state, it in plays if state.judge(it).is_legal]
    times = [timed(partial(analysis.beat_chance, *it, rng)) for it in some(plays, most)]
    show_times("beat_chance, 400 samples", times)


def advice(games, most=50):
    """No opening hand with a way out by primes may be left without a play."""
    views, missed = [game.at(0).view(game.first) for game in some(games, most)], 0
    for size in (4, None):
        possible = [view for view in views if has_a_way_by_primes(view.rules, view.hand, size)]
        best = []

        def ask(view, size=size, best=best):
            best.append(analysis.advise(view, Random(0), max_size=size)[0])

        show_times(f"advise, max_size={size}", [timed(partial(ask, view)) for view in possible])
        without = sum(not isinstance(it.action, qk.Play) for it in best)
        mean = statistics.mean(it.estimate for it in best)
        print(f"  no play offered: {without} (limit 0); mean estimate {mean:.0%}")
        missed += without
    return missed > 0


def large_hands(games, most=55):
    """The whole command must give a way out of 20 to 40 cards within 20 B."""
    hands = {hand for state, _ in turns(games) for hand in state.hands if 20 <= len(hand) <= 40}
    rules, outputs = qk.PRESETS["qk-online"], []
    possible = [it for it in some(sorted(hands), most) if has_a_way_by_primes(rules, it)]

    def ask(hand):
        arguments = ["ways-out", "".join(map(str, hand)), "--rules", "qk-online", "--json"]
        outputs.append(json.loads(CliRunner().invoke(cli, arguments).stdout))

    slowest = show_times("ways-out, 20 to 40 cards", [timed(partial(ask, it)) for it in possible])
    without = sum(not output["found"] for output in outputs)
    inexact = sum(not output["is_exact"] for output in outputs)
    print(f"  no way given: {without} (limit 0, each within 20 B); not exact: {inexact}")
    return without > 0 or slowest > 20


def reviews(games, most=30):
    """How many findings a review has, and how many cards their longest numbers have."""
    for size in (4, None):
        found = []

        def ask(game, size=size, found=found):
            found.append(analysis.review(game, max_size=size))

        show_times(
            f"review, max_size={size}", [timed(partial(ask, it)) for it in some(games, most)]
        )
        lines = [point.line for review in found for point in review.turning_points]
        longest = [max(len(it.cards) for it in line if isinstance(it, qk.Play)) for line in lines]
        print(
            f"  longest numbers {sorted(longest)}; unjudged {sum(len(it.unknown) for it in found)}"
        )


def main():
    parts = {it.__name__: it for it in (forced_wins, odds, advice, large_hands, reviews)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--games", type=Path, default=GAMES, help="a folder of game records")
    parser.add_argument("--most", type=int, help="how many cases each part takes")
    given = parser.parse_args()
    if not set(given.parts) <= parts.keys():
        parser.error(f"The parts are {', '.join(parts)}.")
    games = [trickrules.read_record(it.read_bytes()).state for it in sorted(given.games.iterdir())]
    sizes = [given.most] if given.most else []
    missed = [name for name in given.parts or parts if parts[name](games, *sizes)]
    print(f"MISSED: {', '.join(missed)}" if missed else "Every limit is met.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
