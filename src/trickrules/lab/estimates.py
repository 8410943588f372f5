"""Figures with 95% confidence intervals, from sums that take no more room as games are added."""

from __future__ import annotations

import math
from fractions import Fraction

from attrs import define, field, frozen

CONFIDENCE = 0.95

Number = bool | int | float
_Exact = int | Fraction


@frozen(kw_only=True)
class Estimate:
    """The mean of a measure, with its 95% confidence interval.

    The interval is Wilson's if every value is 0 or 1, and Student's t otherwise.

    Attributes:
        value: The mean, or `None` if no game had a value.
        low: The interval's lower end, or `None` if there are too few games for one.
        high: Its upper end, likewise.
        count: How many games had a value.
        is_share: Whether the values were `True` and `False`, so that the mean is a share.
    """

    value: float | None
    low: float | None
    high: float | None
    count: int
    is_share: bool = False

    def __str__(self) -> str:
        return f"{self._written(self.value)} {self._interval()} n={self.count}"

    def _interval(self) -> str:
        if self.low is None:
            return "-"
        return f"[{self._written(self.low)}, {self._written(self.high)}]"

    def _written(self, number: float | None) -> str:
        return self._rounded(number, "", "%")

    def _rounded(self, number: float | None, sign: str, share_unit: str) -> str:
        """A number to the second digit of the interval's width: any more would be noise."""
        if number is None:
            return "-"
        scale, unit, fewest = (100, share_unit, 1) if self.is_share else (1, "", 2)
        width = scale * ((self.high or 0) - (self.low or 0))
        places = max(fewest, 1 - math.floor(math.log10(width))) if width else fewest
        if places > 8 or abs(number) >= 1e12:
            return f"{scale * number:{sign}.4g}{unit}"
        return f"{scale * number:{sign}.{places}f}{unit}"


@frozen(kw_only=True)
class Difference(Estimate):
    """The mean of b − a over pairs of games, with its 95% confidence interval.

    `count` is the number of pairs in which both games had a value. The interval is Tango's score
    interval if every difference is −1, 0 or 1, as between two shares, and the paired t otherwise.

    Attributes:
        a: The mean of the first games of those pairs.
        b: The mean of the second games.
    """

    a: float | None
    b: float | None

    @property
    def excludes_zero(self) -> bool:
        """Whether the whole interval lies on one side of zero."""
        return self.low is not None and self.high is not None and (self.low > 0 or self.high < 0)

    def _written(self, number: float | None) -> str:
        # Shares differ by percentage points.
        return self._rounded(number, "+" if number else "", "pp")


@define
class Tally:
    """Sums of one measure. They are exact, so no digits are lost however long the run."""

    count: int = 0
    total: _Exact = 0
    squares: _Exact = 0
    ones: int = 0
    minus_ones: int = 0
    is_share: bool = True

    def add(self, value: Number | Fraction | None) -> None:
        if value is None:
            return
        exact = _exact(value)
        self.count += 1
        self.total += exact
        self.squares += exact * exact
        self.ones += exact == 1
        self.minus_ones += exact == -1
        self.is_share &= isinstance(value, bool)

    @property
    def mean(self) -> float | None:
        return float(self.total / self.count) if self.count else None

    def estimate(self) -> Estimate:
        low: float | None = None
        high: float | None = None
        if self.count and self.squares == self.ones:
            low, high = _wilson(self.ones, self.count)
        elif self.count > 1:
            low, high = _student(self)
        is_share = self.is_share and self.count > 0
        return Estimate(value=self.mean, low=low, high=high, count=self.count, is_share=is_share)


@define
class PairTally:
    """Sums of one measure over the pairs of games in which both have a value."""

    a: Tally = field(factory=Tally)
    b: Tally = field(factory=Tally)
    change: Tally = field(factory=Tally)

    def add(self, a: Number | None, b: Number | None) -> None:
        if a is not None and b is not None:
            self.a.add(a)
            self.b.add(b)
            self.change.add(_exact(b) - _exact(a))

    def estimate(self, *, is_same_setting: bool = False) -> Difference:
        """With the same rules and bots on both sides, no difference is certain, not estimated."""
        change = self.change
        low: float | None = None
        high: float | None = None
        if change.count and is_same_setting and not change.squares:
            low = high = 0.0
        elif change.count and change.squares == change.ones + change.minus_ones:
            low = -_tango_high(change.minus_ones, change.ones, change.count)
            high = _tango_high(change.ones, change.minus_ones, change.count)
        elif change.count > 1:
            low, high = _student(change)
        return Difference(
            value=change.mean,
            low=low,
            high=high,
            count=change.count,
            is_share=self.a.is_share and self.b.is_share and change.count > 0,
            a=self.a.mean,
            b=self.b.mean,
        )


def _exact(value: Number | Fraction) -> _Exact:
    return Fraction(value) if isinstance(value, float) else value


def _wilson(hits: int, count: int) -> tuple[float, float]:
    from scipy import stats

    low, high = stats.binomtest(hits, count).proportion_ci(CONFIDENCE, method="wilson")
    return float(low), float(high)


def _student(tally: Tally) -> tuple[float, float]:
    from scipy import stats

    count, mean = tally.count, Fraction(tally.total, tally.count)
    variance = (tally.squares - mean * tally.total) / (count - 1)
    margin = float(stats.t.ppf((1 + CONFIDENCE) / 2, count - 1)) * math.sqrt(variance / count)
    return float(mean) - margin, float(mean) + margin


def _tango_high(ups: int, downs: int, count: int) -> float:
    """The upper end of Tango's score interval, which SciPy lacks.

    Unlike the paired t, it keeps its coverage when few pairs differ, or none.
    """
    from scipy import optimize, stats

    z = float(stats.norm.ppf((1 + CONFIDENCE) / 2))

    def slack(difference: float) -> float:
        # The likeliest chance of a -1, if this were the true difference, solves a quadratic.
        linear = (2 * count - ups + downs) * difference - ups - downs
        root = math.sqrt(max(0, linear**2 + 8 * count * downs * difference * (1 - difference)))
        down = (root - linear) / (4 * count)
        variance = count * (2 * down + difference * (1 - difference))
        return z * math.sqrt(max(0, variance)) - (count * difference - ups + downs)

    if ups == count:
        return 1.0
    # Start just above the estimate, where the variance can be zero.
    return float(optimize.brentq(slack, (ups - downs + 1e-3) / count, 1.0))
