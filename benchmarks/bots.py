"""How well the bots play, and what they cost: `python benchmarks/bots.py [PART...]`.

All parts take about 80 minutes of CPU time. Every figure has a 95% interval. Times are CPU times.
"""

import argparse
import contextlib
import itertools
import random
import statistics
import time
from collections import defaultdict

from qk_search import baseline, timed
from scipy import stats

from trickrules import RulesError, analysis, bots, lab, napoleon, qk

JP, TW = napoleon.JAPANESE, napoleon.TAIWANESE
JOBS = -1
SEED = 2024


def show(label, figure, limit="", is_met=None):
    verdict = "" if is_met is None else "ok" if is_met else "MISSED"
    print(f"  {label:<40}{figure!s:<42}{limit:<16}{verdict}".rstrip(), flush=True)


def show_gain(label, difference):
    show(label, difference, "above 0", difference.low > 0)


def contracts():
    print("Heuristic bots in every seat")
    for name, rules in napoleon.PRESETS.items():
        summary = lab.simulate(rules, games=1000, seed=SEED, jobs=JOBS, bots=bots.heuristic).summary
        made, redeal = summary["made"], summary["redeal"]
        show(f"{name}: made", made, "35% to 75%", made.low >= 0.35 and made.high <= 0.75)
        show(f"{name}: passed out", redeal, "under 20%", redeal.high < 0.2)


def random_cards(view, rng):
    """Random bids are too easy to beat, so this bot is random only once the tricks begin."""
    return (bots.random if view.phase == "play" else bots.heuristic)(view, rng)


def gain_of_seat_0(rules, weaker, others, games):
    rest = [others] * (rules.players - 1)
    seated = {"bots": [weaker, *rest], "bots_b": [bots.heuristic, *rest]}
    comparison = lab.compare(rules, rules, games=games, seed=SEED, jobs=JOBS, **seated)
    return comparison.differences["wins_seat_0"]


def against_random():
    print("Seat 0's wins with the heuristic, less its wins with random play")
    for name in ("napoleon-jp", "napoleon-tw"):
        rules = napoleon.PRESETS[name]
        show_gain(name, gain_of_seat_0(rules, bots.random, bots.heuristic, 500))
        show_gain(f"{name}, tricks only", gain_of_seat_0(rules, random_cards, bots.heuristic, 1500))
    show_gain("qk", gain_of_seat_0(qk.STANDARD, bots.random, bots.heuristic, 300))


def by_role(bot, roles):
    return {it: bot if it in roles else bots.heuristic for it in ("bidder", *napoleon.Role)}


def gains_by_side(name, rules, bot, games, least):
    """The other side and every auction are the heuristic's."""

    def in_tricks(view, rng):
        is_open = view.phase == "play" and view.decided is None  # the rest cannot change who wins
        return (bot if is_open else bots.heuristic)(view, rng)

    for side, roles, sign in [
        ("Napoleon's", ("napoleon", "adjutant"), 1),
        ("allies", ("ally",), -1),
    ]:
        seated = {"bots": bots.heuristic, "bots_b": by_role(in_tricks, roles)}
        result = lab.compare(rules, rules, games=games, seed=SEED, jobs=JOBS, **seated)
        made = result.differences["made"]
        is_met = made.excludes_zero and sign * made.value >= least
        show(f"{name}, {side}: made", made, f"beyond {sign * least:+.0%}", is_met)


def monte_carlo():
    print("With Monte Carlo on one side, less with the heuristic")
    gains_by_side("napoleon-jp", JP, bots.MonteCarlo(), 300, 0)


def expert():
    print("With the expert on one side, less with the heuristic")
    for name in ("napoleon-jp", "napoleon-tw"):
        gains_by_side(name, napoleon.PRESETS[name], bots.Expert(), 500, 0.08)


def expert_cost():
    print("The cost of a deal with the expert in every seat, in B")
    for name in ("napoleon-jp", "napoleon-tw"):
        rules, choose = napoleon.PRESETS[name], chooser(bots.Expert())
        cpu_time(rules, [-1], choose)  # learning, and loading the compiled solver
        ratios = [cpu_time(rules, seeds, choose) / 3 / timed(baseline, 2) for seeds in blocks(3)]
        show_ratios(name, ratios, 12)


def advice():
    """The heuristic plays up to the advice, and on from it."""
    print("The estimate of the best advice, less the share of deals then won, in points")
    for name in ("napoleon-jp", "napoleon-jp-common", "napoleon-tw"):
        rules, rng, cases = napoleon.PRESETS[name], random.Random(SEED), defaultdict(list)
        for seed in range(600):
            game = played_out(rules.deal(seed), rng)
            for number, role in itertools.product((1, 4, 7) if game.tricks else (), napoleon.Role):
                start = len(game.actions) - (rules.cards_per_hand - number + 1) * rules.players
                turns = (game.at(start + place) for place in range(rules.players))
                if state := next((it for it in turns if it.view(it.to_act).role is role), None):
                    best = analysis.advise(state.view(state.to_act), rng)[0]
                    winners = played_out(state.apply(best.action), rng).result.winners
                    cases[role, number].append((best.estimate, state.to_act in winners))
        for (role, number), pairs in sorted(cases.items()):
            gaps = [100 * (estimate - won) for estimate, won in pairs]
            low, high = stats.ttest_1samp(gaps, 0).confidence_interval()
            gap, won = statistics.mean(gaps), statistics.mean(won for _, won in pairs)
            figure = f"{gap:+.1f} [{low:+.1f}, {high:+.1f}], {won:.0%} of {len(pairs)} won"
            show(f"{name}, {role}, trick {number}", figure, "within 10", abs(gap) <= 10)


def played_out(state, rng):
    while not state.is_over:
        state = state.apply(bots.heuristic(state.view(state.to_act), rng))
    return state


def random_rules(rng):
    """A preset with ten options drawn afresh, each from the values that it offers."""
    rules = rng.choice(list(napoleon.PRESETS.values()))
    options = [it for it in rules.options() if it.choices or it.kind == "count"]
    for option in rng.sample(options, 10):
        values = [value for value, _ in option.choices]
        if option.kind == "count":
            value = rng.choice([*values, *range(option.minimum, option.maximum + 1)[:4]])
        elif option.kind in ("set", "list"):
            value = rng.sample(values, rng.randint(0, min(5, len(values))))
        else:
            value = rng.choice(values)
        with contextlib.suppress(RulesError):
            rules = rules.replace(**{option.name: value})
    return rules


def overconfidence(state):
    if state.napoleon is None:
        return None
    return 100 * (bots.Learner().chance(state.view(state.napoleon), state.bid) - state.result.won)


def calibration():
    print("The learner's estimate of making its contract, less the share made, in points")
    rng = random.Random(SEED)
    for name, rules in {**napoleon.PRESETS, **{n: random_rules(rng) for n in range(10)}}.items():
        run = lab.simulate(rules, games=1200, seed=SEED, jobs=JOBS, measures={"x": overconfidence})
        gap, label = run.summary["x"], f"{name}, {run.summary['made'].value or 0:.0%} made"
        show(label, gap, "within 6", abs(gap.value) <= 6 if gap.count else None)


def known_directions():
    print("At the same contract, with the change less without")
    for name, b, sign, games in [
        ("an unbeatable called card", JP.with_power("called"), 1, 14000),
        ("discards to Napoleon", JP.replace(discarded_points="napoleon"), 1, 1500),
        ("all_points=lose", JP.replace(all_points="lose"), -1, 1500),
    ]:
        result = lab.compare(JP, b, games=games, seed=SEED, jobs=JOBS, same_contract=True)
        for measure in ("made", "points") if sign > 0 else ("made",):
            change = result.differences[measure]
            is_met = change.excludes_zero and sign * change.value > 0
            show(f"{name}: {measure}", change, "above 0" if sign > 0 else "below 0", is_met)


def own_bids():
    print("With the learner's own bids, with the change less without")
    called = lab.compare(JP, JP.with_power("called"), games=2000, seed=SEED, jobs=JOBS)
    made = called.differences["made"]
    show("an unbeatable called card: made", made, "within 6", -0.06 < made.low < made.high < 0.06)
    for change in ({"scoring": "by_bid"}, {"scoring": "margin"}, {"discarded_points": "napoleon"}):
        result = lab.compare(JP, JP.replace(**change), games=300, seed=SEED, jobs=JOBS)
        bid = result.differences["bid"]
        show(f"{change}: bid", bid, "not 0", bid.excludes_zero)


def cpu_time(rules, seeds, choose):
    rng, start = random.Random(SEED), time.process_time()
    for seed in seeds:
        state = rules.deal(seed)
        while not state.is_over:
            state = state.apply(choose(state, rng))
    return time.process_time() - start


def chooser(bot):
    return lambda state, rng: bot(state.view(state.to_act), rng)


def blocks(size):
    return [range(start, start + size) for start in range(0, 8 * size, size)]


def show_ratios(label, ratios, most):
    low, high = stats.ttest_1samp(ratios, 0).confidence_interval()
    figure = f"{statistics.mean(ratios):.1f} [{low:.1f}, {high:.1f}]"
    show(label, figure, f"at most {most}", high <= most)


def cost():
    print("The cost of a deal, in random deals played straight on the state")
    for name, preset in napoleon.PRESETS.items():
        rules = preset.replace()  # a copy, so that building its tables is paid for
        for label, bot in (("heuristic", bots.heuristic), ("learner", bots.Learner())):
            first = cpu_time(rules, [-1], chooser(bot)) if label == "learner" else None
            ratios = [
                cpu_time(rules, seeds, chooser(bot))
                / cpu_time(rules, seeds, napoleon.State.random_action)
                for seeds in blocks(25)
            ]
            show_ratios(f"{name}, {label}", ratios, 25)
        show(f"{name}, learning", f"{first:.1f} s")


PARTS = [cost, contracts, against_random, calibration, known_directions, own_bids]
PARTS += [advice, expert_cost, expert, monte_carlo]

if __name__ == "__main__":
    by_name = {part.__name__: part for part in PARTS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(by_name))
    parser.add_argument("--jobs", type=int, default=JOBS)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts).difference(by_name):
        parser.error(f"there is no part {min(unknown)}")
    JOBS = arguments.jobs
    for part in arguments.parts or by_name:
        by_name[part]()
