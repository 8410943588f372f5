"""Time `forced_win` and `beat_chance` on real games: `python benchmarks/qk_analysis.py`.

B is the unit of `qk_search.py`.
"""

import argparse
import statistics
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from qk_search import GAMES, as_ratio, baseline, percentile, timed

import trickrules
from trickrules import qk
from trickrules.analysis import qk as analysis


def turns(folder: Path) -> Iterator[tuple[qk.State, qk.Action]]:
    """Each turn's start with both hands of 12 cards or fewer, and what was done there."""
    for path in sorted(folder.iterdir()):
        game = trickrules.read_record(path.read_bytes()).state
        state = game.at(0)
        for _, action in game.actions:
            if max(state.hand_sizes) <= 12 and not state.has_drawn:
                yield state, action
            state = state.apply(action)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=Path, default=GAMES, help="a folder of game records")
    parser.add_argument("--positions", type=int, default=400)
    given = parser.parse_args()
    every, rng = list(turns(given.games)), Random(0)
    verdicts: Counter[str] = Counter()
    before = timed(baseline, 3)
    forcing = [
        timed(lambda state=state: verdicts.update([analysis.forced_win(state, turns=2).verdict]))
        for state, _ in rng.sample(every, min(len(every), given.positions))
    ]
    plays = [(state, it) for state, it in every if state.judge(it).rule == "qk.prime"]
    plays = [(state, it) for state, it in plays if state.judge(it).verdict == "legal"]
    odds = [
        timed(partial(analysis.beat_chance, state.view(state.to_act), play, rng))
        for state, play in rng.sample(plays, min(len(plays), 60))
    ]
    unit = min(before, timed(baseline, 3))
    print(f"B = {unit * 1000:.1f} ms")
    for work, times in (("forced_win(turns=2)", forcing), ("beat_chance, 400 samples", odds)):
        middle, high = statistics.median(times) / unit, percentile(times, 95) / unit
        print(f"{work}, {len(times)} times: median {as_ratio(middle)}, 95th {as_ratio(high)}")
    print(*(f"{name} {count / len(forcing):.1%}" for name, count in verdicts.items()), sep=", ")


if __name__ == "__main__":
    main()
