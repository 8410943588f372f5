"""How well the bots play, and what they cost. It takes twenty minutes on two cores.

Every figure has a 95% interval. Times are CPU times.
"""

import random
import statistics
import time

from scipy import stats

from trickrules import bots, lab, napoleon, qk

SEED = 2024


def show(label, figure, limit="", is_met=None):
    verdict = "" if is_met is None else "ok" if is_met else "MISSED"
    print(f"  {label:<40}{figure!s:<42}{limit:<16}{verdict}".rstrip(), flush=True)


def show_gain(label, difference):
    show(label, difference, "above 0", difference.low > 0)


def contracts():
    print("Heuristic bots in every seat")
    for name, rules in napoleon.PRESETS.items():
        summary = lab.simulate(rules, games=1000, seed=SEED, jobs=-1).summary
        made, redeal = summary["made"], summary["redeal"]
        show(f"{name}: made", made, "35% to 75%", made.low >= 0.35 and made.high <= 0.75)
        show(f"{name}: passed out", redeal, "under 20%", redeal.high < 0.2)


def random_cards(view, rng):
    """Random bids are too easy to beat, so this bot is random only once the tricks begin."""
    return (bots.random if view.phase == "play" else bots.heuristic)(view, rng)


def gain_of_seat_0(rules, weaker, others, games):
    rest = [others] * (rules.players - 1)
    seated = {"bots": [weaker, *rest], "bots_b": [bots.heuristic, *rest]}
    comparison = lab.compare(rules, rules, games=games, seed=SEED, jobs=-1, **seated)
    return comparison.differences["wins_seat_0"]


def against_random():
    print("Seat 0's wins with the heuristic, less its wins with random play")
    for name in ("napoleon-jp", "napoleon-tw"):
        rules = napoleon.PRESETS[name]
        show_gain(name, gain_of_seat_0(rules, bots.random, bots.heuristic, 500))
        show_gain(f"{name}, tricks only", gain_of_seat_0(rules, random_cards, bots.heuristic, 1500))
    show_gain("qk", gain_of_seat_0(qk.STANDARD, bots.random, bots.heuristic, 300))


def monte_carlo_for_napoleon(view, rng):
    return (bots.heuristic if view.role == "ally" else bots.MonteCarlo())(view, rng)


def monte_carlo_for_allies(view, rng):
    return (bots.MonteCarlo() if view.role == "ally" else bots.heuristic)(view, rng)


def monte_carlo():
    def change(seated, games, measure):
        rules = napoleon.JAPANESE
        comparison = lab.compare(rules, rules, games=games, seed=SEED, jobs=-1, bots_b=seated)
        return comparison.differences[measure]

    print("With Monte Carlo, less with the heuristic, under napoleon-jp")
    one_seat = [bots.MonteCarlo(), *[bots.heuristic] * 4]
    show_gain("seat 0, in any role: its wins", change(one_seat, 2000, "wins_seat_0"))
    show_gain("Napoleon's side: contracts made", change(monte_carlo_for_napoleon, 240, "made"))
    made = change(monte_carlo_for_allies, 800, "made")
    show("the allies: contracts made", made, "below 0", made.high < 0)


def cpu_time(rules, seeds, choose):
    rng, start = random.Random(SEED), time.process_time()
    for seed in seeds:
        state = rules.deal(seed)
        while not state.is_over:
            state = state.apply(choose(state, rng))
    return time.process_time() - start


def by_heuristic(state, rng):
    return bots.heuristic(state.view(state.to_act), rng)


def cost():
    print("The cost of a heuristic deal, in random deals played straight on the state")
    for name, preset in napoleon.PRESETS.items():
        rules = preset.replace()  # a copy, so that building its tables is paid for
        blocks = [range(start, start + 50) for start in range(0, 400, 50)]
        ratios = [
            cpu_time(rules, seeds, by_heuristic)
            / cpu_time(rules, seeds, napoleon.State.random_action)
            for seeds in blocks
        ]
        low, high = stats.ttest_1samp(ratios, 0).confidence_interval()
        figure = f"{statistics.mean(ratios):.1f} [{low:.1f}, {high:.1f}]"
        show(name, figure, "at most 25", high <= 25)


if __name__ == "__main__":
    cost()
    contracts()
    against_random()
    monte_carlo()
