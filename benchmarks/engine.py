"""The cost of a step, a view, a sample and a kept state, as ratios within one run.

    pip install ".[benchmarks]"
    python benchmarks/engine.py

The yardstick is OpenSpiel's Hearts, a trick-taking game written in C++ and driven from Python.
"""

import copy
import pickle
import statistics
import time
import tracemalloc
from random import Random

import pyspiel

import trickrules

ROUNDS, DEALS = 15, 300
HEARTS = pyspiel.load_game("hearts")
PRESETS = {name: trickrules.preset(name) for name in ("napoleon-jp", "napoleon-tw")}


def cpu_time(work, times):
    start = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - start) / times


def hearts_deal(rng):
    state = HEARTS.new_initial_state()
    while not state.is_terminal():
        state = state.child(rng.choice(state.legal_actions()))


def napoleon_deal(rules, rng):
    state = rules.deal(rng.getrandbits(32))
    while not state.is_over:
        state = state.apply(state.random_action(rng))
    return state


def round_of(rules, rng):
    """Each piece of work is timed right beside its yardstick, so that load moves both alike."""
    finished = [state for _ in range(30) if (state := napoleon_deal(rules, rng)).tricks]
    steps = statistics.mean(len(state.actions) for state in finished)
    middles = [state.at(-27) for state in finished]
    views = [state.view(state.to_act) for state in middles]
    hearts = cpu_time(lambda: hearts_deal(rng), DEALS)
    deal = cpu_time(lambda: napoleon_deal(rules, rng), DEALS)
    view = cpu_time(lambda: [state.view(state.to_act) for state in middles], 50) / len(middles)
    sample = cpu_time(lambda: [view.sample(rng) for view in views], 5) / len(views)
    return hearts / deal, view / (deal / steps), sample / deal


def bytes_per_state(rules, rng):
    for _ in range(2_000):  # so that tables which every deal shares are not counted
        napoleon_deal(rules, rng)
    kept = []
    tracemalloc.start()
    for seed in range(200):
        kept.append(rules.deal(seed))
        while not kept[-1].is_over:
            kept.append(kept[-1].apply(kept[-1].random_action(rng)))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(kept)


def long_game_cost(actions):
    """The time to play, save, load, compare, hash, pickle and copy an endless game of QK."""
    rules = trickrules.preset("qk-online")

    def work():
        state = rules.start(["X2", [*rules.start(["X2", "3"]).deck, 3]])
        for _ in range(actions // 2):
            state = state.apply("X").apply("draw")
        for twin in (trickrules.loads(trickrules.dumps(state)), pickle.loads(pickle.dumps(state))):
            assert (twin, hash(twin)) == (copy.deepcopy(state), hash(state))

    return cpu_time(work, 1)


def main():
    rng = Random(1)
    for name, rules in PRESETS.items():
        memory = bytes_per_state(rules, rng)
        speed, view, sample = zip(*(round_of(rules, rng) for _ in range(ROUNDS)), strict=True)
        low, middle, high = statistics.quantiles(speed, n=4)
        spread = f"quartiles {low:.2f} to {high:.2f}"
        print(name)
        print(f"  deals a second, to Hearts'  {middle:5.2f}  (at least 0.7; {spread})")
        print(f"  view, in steps              {statistics.median(view):5.2f}  (at most 10)")
        print(f"  sample, in whole deals      {statistics.median(sample):5.2f}  (at most 3)")
        print(f"  bytes for each state kept   {memory:5.0f}  (under 1000)")
    growth = long_game_cost(50_000) / long_game_cost(5_000)
    print(f"qk: 50,000 actions cost {growth:.1f} times what 5,000 do (10 is linear)")


if __name__ == "__main__":
    main()
