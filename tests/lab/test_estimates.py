"""The intervals: against SciPy on the raw values, and by how often they cover the truth."""

import math
from random import Random

import pytest
from scipy import optimize, stats

from trickrules import lab, napoleon
from trickrules.lab.estimates import PairTally, Tally


def estimate(values):
    tally = Tally()
    for value in values:
        tally.add(value)
    return tally.estimate()


def difference(pairs):
    tally = PairTally()
    for pair in pairs:
        tally.add(*pair)
    return tally.estimate()


def discordant(ups, downs, count):
    same = count - ups - downs
    return difference([(False, True)] * ups + [(True, False)] * downs + [(True, True)] * same)


def test_a_share_has_wilsons_interval():
    share = estimate([True] * 3 + [False] * 17 + [None] * 5)
    assert (share.value, share.count, share.is_share) == (0.15, 20, True)
    assert (share.low, share.high) == pytest.approx((0.05237, 0.36042), abs=1e-5)
    assert str(share) == "15.0% [5.2%, 36.0%] n=20"


def test_what_never_happened_is_not_ruled_out():
    assert estimate([False] * 100).high == pytest.approx(0.037, abs=1e-3)
    assert discordant(0, 0, 100).high == pytest.approx(0.037, abs=1e-3)


def test_evenly_spread_numbers_have_students_interval():
    rng = Random(1)
    a = [rng.gauss(3, 2) for _ in range(30)]
    steps = [rng.gauss(0, 0.5) for _ in range(15)]
    b = [value + 1 + step for value, step in zip(a, [*steps, *(-x for x in steps)], strict=True)]
    change = difference(zip(a, b, strict=True))
    assert (change.low, change.high) == pytest.approx(stats.ttest_rel(b, a).confidence_interval())
    assert change.b - change.a == pytest.approx(change.value)
    assert change.excludes_zero


def test_a_long_tail_moves_that_end_alone():
    values = [0] * 188 + [20] * 12
    mean, student = estimate(values), stats.ttest_1samp(values, 0).confidence_interval()
    wilson = stats.binomtest(12, 200).proportion_ci(method="wilson")
    assert mean.low == pytest.approx(student.low)
    assert student.high < mean.high == pytest.approx(20 * wilson.high, rel=0.03)


def test_a_number_that_seldom_moved_is_not_taken_for_a_share():
    change = difference([(8, 8)] * 50)
    assert (change.value, change.low, change.high, change.differed) == (0, None, None, 0)
    assert difference([(0, 0)] * 50 + [(0, 1)] * 9).low is None
    assert difference([(0, 0)] * 50 + [(0, 1)] * 10).low > 0


@pytest.mark.parametrize("chance", [0.01, 0.03, 0.06, 0.1, 0.3])
def test_rare_large_differences_are_covered_or_withheld(chance):
    rng, runs, missed = Random(1), 200, 0
    for _ in range(runs):
        change = estimate([-rng.choice([8, 16, 24]) * (rng.random() < chance) for _ in range(150)])
        missed += change.low is not None and not change.low <= -16 * chance <= change.high
    assert missed / runs <= 0.07


def test_a_large_offset_costs_no_precision():
    near, far = (estimate([offset + step / 4 for step in range(19)]) for offset in (0, 1e9))
    assert far.high - far.low == pytest.approx(near.high - near.low, rel=1e-5)


@pytest.mark.parametrize(("ups", "downs", "count"), [(7, 1, 21), (2, 9, 200), (5, 5, 12)])
def test_tangos_ends_are_where_the_score_test_just_rejects(ups, downs, count):
    def score(true):
        def misfit(down):
            chances = [down + true, down, 1 - 2 * down - true]
            return -stats.multinomial.logpmf([ups, downs, count - ups - downs], count, chances)

        bounds = max(0, -true), (1 - true) / 2
        down = optimize.minimize_scalar(misfit, bounds=bounds, options={"xatol": 1e-9}).x
        return (ups - downs - count * true) / math.sqrt(count * (2 * down + true - true**2))

    change = discordant(ups, downs, count)
    assert (score(change.low), score(change.high)) == pytest.approx((1.96, -1.96), abs=1e-3)


def test_tangos_interval_at_the_extremes():
    assert discordant(4, 0, 4).high == 1
    assert discordant(0, 4, 4).low == -1
    assert -1 < discordant(1, 0, 1).low < 0


def test_rare_differences_are_covered():
    # Summed over the outcomes, so it is exact. The paired t would cover only 87% here.
    count, up = 100, 0.02
    changes = {ups: discordant(ups, 0, count) for ups in range(15)}
    covering = [ups for ups, change in changes.items() if change.low <= up <= change.high]
    assert stats.binom.pmf(covering, count, up).sum() > 0.94


def test_too_few_values_give_no_interval():
    assert str(estimate([None])) == "- - n=0"
    assert str(estimate([2.5])) == "2.50 - n=1"
    change = difference([(1, None), (None, 2)])
    assert (change.value, change.count, change.excludes_zero) == (None, 0, False)


def test_intervals_cover_a_known_value_about_95_times_in_100():
    # What seat 0 is dealt follows from the pack alone: 10 of 52 cards, or 13 with four players.
    a = napoleon.JAPANESE
    b = a.replace(players=4, hand_size=13)
    measures = {
        "two aces": lambda state: sum(card.rank == "A" for card in state.view(0).hand) >= 2,
        "spades": lambda state: sum(card.suit == "S" for card in state.view(0).hand),
    }
    truths = {"two aces": stats.hypergeom.sf(1, 52, 4, [10, 13]), "spades": (10 / 4, 13 / 4)}

    runs, covered = 200, {}
    for seed in range(runs):
        result = lab.compare(
            a, b, games=50, seed=seed, bots=lambda *_: napoleon.Pass(), measures=measures
        )
        for name, (in_a, in_b) in truths.items():
            cases = {"mean": (result.a.summary, in_a), "paired": (result.differences, in_b - in_a)}
            for kind, (figures, truth) in cases.items():
                is_covered = figures[name].low <= truth <= figures[name].high
                covered[name, kind] = covered.get((name, kind), 0) + is_covered
    assert all(0.91 <= count / runs <= 0.99 for count in covered.values()), covered
    assert sum(covered.values()) / (4 * runs) == pytest.approx(0.95, abs=0.02)


def test_luck_that_a_group_of_games_shares_widens_the_interval():
    """With equal groups, it is Student's interval on the means of the groups."""
    means = [0.5, -1.0, 2.0, 0.0, 1.5, -0.5, 1.0, 0.5]
    grouped, plain = PairTally(), PairTally()
    for game in range(800):
        change = means[game % 8] + (-1) ** (game // 8)
        grouped.add(0, change, game % 8)
        plain.add(0, change)
    found = grouped.estimate()
    assert (found.low, found.high) == pytest.approx(
        stats.ttest_1samp(means, 0).confidence_interval()
    )
    assert plain.estimate().excludes_zero
    assert not found.excludes_zero
