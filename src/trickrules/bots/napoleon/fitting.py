"""Two small regressions. They are plain Python, for bots must run without NumPy."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from operator import mul

_RIDGE = 1.0  # keeps a weight near zero until there is evidence for it
_SWEEPS = 300


def dot(a: Sequence[float], b: Sequence[float]) -> float:
    return math.fsum(map(mul, a, b))


def least_squares(rows: Sequence[Sequence[float]], targets: Sequence[float]) -> list[float]:
    """The weight of each column, and last a constant. It is ridge regression, by Gauss-Seidel."""
    raw = list(zip(*rows, strict=True))
    means = [math.fsum(column) / len(rows) for column in raw]
    columns = [[x - mean for x in column] for column, mean in zip(raw, means, strict=True)]
    gram = [[dot(a, b) for b in columns] for a in columns]
    wanted, weights = [dot(column, targets) for column in columns], [0.0] * len(columns)
    for _ in range(_SWEEPS):
        for i, row in enumerate(gram):
            weights[i] += (wanted[i] - dot(row, weights) - _RIDGE * weights[i]) / (row[i] + _RIDGE)
    return [*weights, math.fsum(targets) / len(rows) - dot(weights, means)]


def logistic(x: float) -> float:
    return 0.5 + 0.5 * math.tanh(x / 2)


def cut_points(strengths: Sequence[float], outcomes: Sequence[int]) -> list[float]:
    """For each outcome but the lowest, the strength that reaches it half of the time.

    It is a proportional-odds model: `logistic(strength - cut)` is the chance of that outcome or a
    higher one, and each cut makes those chances add up to the count that was seen.
    """
    bins = Counter(round(strength, 1) for strength in strengths)
    cuts = []
    for level in sorted(set(outcomes))[1:]:
        reached = sum(outcome >= level for outcome in outcomes)
        low, high = min(bins) - 10, max(bins) + 10
        while high - low > 0.01:
            cut = (low + high) / 2
            expected = math.fsum(count * logistic(it - cut) for it, count in bins.items())
            low, high = (cut, high) if expected > reached else (low, cut)
        cuts.append(low)
    return cuts
