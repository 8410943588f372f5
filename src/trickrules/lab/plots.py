"""Results as Matplotlib figures. They are made without pyplot, so they need no display."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import MaxNLocator, PercentFormatter

from trickrules.lab.estimates import Difference, Estimate
from trickrules.lab.tables import rules_name, written

if TYPE_CHECKING:
    from trickrules.lab.results import Comparison, Simulation, Sweep

_BLUE, _GREY = "#1f5fa8", "#777777"
_CJK_FONTS = ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Microsoft JhengHei", "IPAGothic")
_PANELS_A_ROW = 3


def of_simulation(run: Simulation, names: Sequence[str]) -> Figure:
    title = [rules_name(run.rules), f"Means of {run.games} games, with 95% intervals"]
    return _forest({name: run.summary[name] for name in names}, title)


def of_comparison(comparison: Comparison, names: Sequence[str]) -> Figure:
    a, b = comparison.a, comparison.b
    title = [f"a: {rules_name(a.rules)}", f"b: {rules_name(b.rules)}"]
    title.append(f"b − a in {a.games} pairs, with 95% intervals; blue ones exclude zero")
    return _forest({name: comparison.differences[name] for name in names}, title)


def of_sweep(sweep: Sweep, names: Sequence[str]) -> Figure:
    """A panel a measure. Numbers lie on a scale, and other values side by side."""
    runs, columns = sweep.simulations, min(len(names), _PANELS_A_ROW)
    rows = math.ceil(len(names) / columns)
    numbers = [value for value in sweep.values if type(value) is int]
    places = numbers if len(numbers) == len(runs) else range(len(runs))
    title = [rules_name(runs[0].rules), f"Means of {runs[0].games} games, with 95% intervals"]
    with _style():
        figure = _titled(max(6, 3.2 * columns), 2.4 * rows, title)
        for index, name in enumerate(names, start=1):
            axes = figure.add_subplot(rows, columns, index)
            estimates = [run.summary[name] for run in runs]
            for place, estimate in zip(places, estimates, strict=True):
                if estimate.value is not None:
                    axes.errorbar(place, estimate.value, _margins(estimate), fmt="o", color=_BLUE)
            if any(estimate.is_share for estimate in estimates):
                axes.yaxis.set_major_formatter(PercentFormatter(1))
            fewest, most = min(it.count for it in estimates), max(it.count for it in estimates)
            counts = str(most) if fewest == most else f"{fewest} to {most}"
            axes.set_title(f"{name}  (n={counts})", fontsize="medium")
            axes.set_xticks(places, [textwrap.fill(written(value), 12) for value in sweep.values])
            axes.set_xlabel(sweep.option)
            axes.margins(x=0.15)
            axes.grid(axis="y", alpha=0.3)
            axes.spines[["top", "right"]].set_visible(False)
    return figure


def _forest(estimates: Mapping[str, Estimate], title: Sequence[str]) -> Figure:
    """A line a measure, each on its own scale, for their units differ."""
    with _style():
        figure = _titled(8.5, 0.55 * len(estimates), title)
        panels = figure.subplots(len(estimates), squeeze=False)[:, 0]
        for axes, (name, estimate) in zip(panels, estimates.items(), strict=True):
            axes.set_ylabel(name, rotation=0, ha="right", va="center")
            axes.text(1.03, 0.5, str(estimate), transform=axes.transAxes, va="center")
            axes.set_yticks([])
            axes.spines[["top", "right", "left"]].set_visible(False)
            axes.tick_params(labelsize="small", colors=_GREY)
            _interval(axes, estimate)
    return figure


def _interval(axes: Axes, estimate: Estimate) -> None:
    if estimate.value is None:
        axes.set_xticks([])
        return
    ends = [0, estimate.value, estimate.low or 0, estimate.high or 0]
    reach, colour = 1.15 * max(map(abs, ends)) or 1, _BLUE
    if isinstance(estimate, Difference):
        axes.set_xlim(-reach, reach)
        axes.axvline(0, color="black", linewidth=0.8)
        colour = _BLUE if estimate.excludes_zero else _GREY
    elif estimate.is_share:
        axes.set_xlim(0, 1)
    else:
        axes.set_xlim(1.15 * min(ends), 1.15 * max(ends) or 1)
    axes.errorbar(estimate.value, 0, xerr=_margins(estimate), fmt="o", color=colour, clip_on=False)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if estimate.is_share:
        unit = "pp" if isinstance(estimate, Difference) else "%"
        axes.xaxis.set_major_formatter(PercentFormatter(1, symbol=unit))


def _margins(estimate: Estimate) -> list[list[float]] | None:
    value, low, high = estimate.value, estimate.low, estimate.high
    if value is None or low is None or high is None:
        return None
    return [[max(0, value - low)], [max(0, high - value)]]


def _titled(width: float, height: float, title: Sequence[str]) -> Figure:
    lines = [line for part in title for line in textwrap.wrap(part, int(11 * width))]
    figure = Figure(figsize=(width, height + 0.25 * len(lines) + 0.2), layout="constrained")
    figure.suptitle("\n".join(lines), fontsize="medium")
    return figure


def _style() -> AbstractContextManager[None]:
    """A user's names may be in Japanese or Chinese, and a `$` in one starts no formula."""
    installed = {font.name for font in fontManager.ttflist}
    fonts = [*matplotlib.rcParams["font.family"], *(it for it in _CJK_FONTS if it in installed)]
    return matplotlib.rc_context({"font.family": fonts, "text.parse_math": False})
