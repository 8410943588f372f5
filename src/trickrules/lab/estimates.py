"""Figures with 95% confidence intervals, from sums that take no more room as games are added."""

from __future__ import annotations

import math
from collections import Counter
from fractions import Fraction
from typing import Any, TypeVar

from attrs import define, field, frozen

CONFIDENCE = 0.95
FEWEST_UNUSUAL = 10
"""With fewer values apart from the commonest, nothing says how large the unusual ones can be."""
_MOST_COUNTED = 100  # values; one that is nearly all of them is among the first so many

Number = bool | int | float
_Exact = int | Fraction
_Ends = tuple[float, float] | None
_E = TypeVar("_E", bound="Estimate")


@frozen(kw_only=True)
class Estimate:
    """The mean of a measure, with its 95% confidence interval.

    A share has Wilson's interval. A number has Student's t, stretched towards its longer tail, or
    none if fewer than 10 values differ from the commonest. Where a `Learner` bids, either is
    widened to cover the luck of its practice.

    Attributes:
        value: The mean, or `None` if no game had a value.
        low: The interval's lower end, or `None` if the interval is withheld.
        high: Its upper end, likewise.
        count: How many games had a value.
        is_share: Whether the values were `True` and `False`, so that the mean is a share.
        varies: Whether any two of the values differed.
    """

    value: float | None
    low: float | None
    high: float | None
    count: int
    is_share: bool = False
    varies: bool = True

    def __str__(self) -> str:
        return f"{self.written(self.value)} {self.interval_text()} n={self.count}"

    def interval_text(self) -> str:
        if self.low is None:
            return "-"
        return f"[{self.written(self.low)}, {self.written(self.high)}]"

    def written(self, number: float | None) -> str:
        return self.rounded(number, "", "%")

    def rounded(self, number: float | None, sign: str, share_unit: str) -> str:
        # Digits beyond the second of the interval's width would be noise.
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

    `count` is the number of pairs in which both games had a value. Two shares have Tango's score
    interval. Between numbers, the differences are treated as `Estimate` treats a number.

    Attributes:
        a: The mean of the first games of those pairs.
        b: The mean of the second games.
        differed: In how many of those pairs the two values differed.
    """

    a: float | None
    b: float | None
    differed: int | None = None

    @property
    def excludes_zero(self) -> bool:
        """Whether the whole interval lies on one side of zero."""
        return self.low is not None and self.high is not None and (self.low > 0 or self.high < 0)

    def written(self, number: float | None) -> str:
        # Shares differ by percentage points.
        return self.rounded(number, "+" if number else "", "pp")


@define
class Tally:
    """Sums of one measure. They are exact, so no digits are lost however long the run."""

    count: int = 0
    total: _Exact = 0
    squares: _Exact = 0
    cubes: _Exact = 0
    seen: Counter[_Exact] = field(factory=Counter)
    is_share: bool = False
    groups: dict[int, tuple[int, _Exact]] = field(factory=dict)  # the count and total of each

    def add(self, value: Number | Fraction | None, group: int = 0) -> None:
        """Add a game's value. The games of one `group` share some luck that other groups lack."""
        if value is None:
            return
        exact = _exact(value)
        self.is_share = isinstance(value, bool) and (self.is_share or not self.count)
        self.count += 1
        self.total += exact
        self.squares += exact**2
        self.cubes += exact**3
        if not exact or exact in self.seen or len(self.seen) < _MOST_COUNTED:
            self.seen[exact] += 1
        count, total = self.groups.get(group, (0, 0))
        self.groups[group] = count + 1, total + exact

    @property
    def mean(self) -> float | None:
        return float(self.total / self.count) if self.count else None

    def estimate(self) -> Estimate:
        if self.is_share:
            return self.with_interval(Estimate, _wilson(self.seen[1], self.count), (0, 1))
        return self.with_interval(Estimate, _of_numbers(self))

    def with_interval(
        self, kind: type[_E], ends: _Ends, share_bounds: _Ends = None, **more: Any
    ) -> _E:
        """Make the estimate, widened to Student's interval over the groups where that is wider."""
        from scipy import stats

        low, high = ends or (None, None)
        if ends and (groups := len(self.groups)) > 1:
            mean = Fraction(self.total, self.count)
            squares = sum((total - count * mean) ** 2 for count, total in self.groups.values())
            error = math.sqrt(squares * groups / (groups - 1)) / self.count
            margin = error * float(stats.t.ppf((1 + CONFIDENCE) / 2, groups - 1))
            least, most = share_bounds or (-math.inf, math.inf)
            low = float(max(least, min(ends[0], mean - margin)))
            high = float(min(most, max(ends[1], mean + margin)))
        facts: dict[str, Any] = {
            "count": self.count,
            "is_share": bool(share_bounds),
            "varies": len(self.seen) > 1,
        }
        return kind(value=self.mean, low=low, high=high, **facts, **more)


@define
class PairTally:
    """Sums of one measure over the pairs of games in which both have a value."""

    a: Tally = field(factory=Tally)
    b: Tally = field(factory=Tally)
    change: Tally = field(factory=Tally)

    def add(self, a: Number | None, b: Number | None, group: int = 0) -> None:
        if a is not None and b is not None:
            self.a.add(a)
            self.b.add(b)
            self.change.add(_exact(b) - _exact(a), group)

    def estimate(self, *, cannot_differ: bool = False) -> Difference:
        """Estimate the difference. It is exactly zero where the sides are the same by design."""
        change, is_share = self.change, self.a.is_share and self.b.is_share
        ups, downs, count = change.seen[1], change.seen[-1], change.count
        ends: _Ends
        if count and cannot_differ and not change.squares:
            ends = 0.0, 0.0
        elif is_share:
            ends = -_tango_high(downs, ups, count), _tango_high(ups, downs, count)
        else:
            ends = _of_numbers(change)
        more = {"a": self.a.mean, "b": self.b.mean, "differed": count - change.seen[0]}
        return change.with_interval(Difference, ends, (-1, 1) if is_share else None, **more)


def _exact(value: Number | Fraction) -> _Exact:
    return Fraction(value) if isinstance(value, float) else value


def _wilson(hits: int, count: int) -> tuple[float, float]:
    from scipy import stats

    low, high = stats.binomtest(hits, count).proportion_ci(CONFIDENCE, method="wilson")
    return float(low), float(high)


def _of_numbers(tally: Tally) -> _Ends:
    """Return Student's interval, with one end moved out as far as a score interval would put it.

    Where large values are rare, a run that saw too few of them understates the variance as well as
    the mean. The variance grows with the mean by the third moment over the second.
    """
    from scipy import stats

    count = tally.count
    if count - max(tally.seen.values(), default=0) < FEWEST_UNUSUAL:
        return None
    mean = Fraction(tally.total, count)
    second = tally.squares - mean * tally.total
    third = tally.cubes - 3 * mean * tally.squares + 2 * mean**2 * tally.total
    t = float(stats.t.ppf((1 + CONFIDENCE) / 2, count - 1))
    margin = t * math.sqrt(second / (count - 1) / count)
    lean = t**2 * float(third / second) / (2 * count)
    reach = math.hypot(margin, lean)
    return float(mean) + min(-margin, lean - reach), float(mean) + max(margin, lean + reach)


def _tango_high(ups: int, downs: int, count: int) -> float:
    """Return the upper end of Tango's score interval, which SciPy lacks.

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
