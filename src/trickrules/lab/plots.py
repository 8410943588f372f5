"""Results as Matplotlib figures. They are made without pyplot, so they need no display."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import MaxNLocator, PercentFormatter

from trickrules.lab.estimates import Difference, Estimate
from trickrules.lab.tables import rules_name, written

if TYPE_CHECKING:
    from trickrules.lab.results import Comparison, Simulation, Varied

_BLUE, _GREY = "#1f5fa8", "#777777"
_CJK_FONTS = ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Microsoft JhengHei", "IPAGothic")
_PANELS_A_ROW = 3


def of_simulation(run: Simulation, names: Sequence[str]) -> Figure:
    title = [rules_name(run.rules), f"Means of {run.games} games, with 95% intervals"]
    return _forest({name: {"": run.summary[name]} for name in names}, title)


def of_comparisons(comparisons: Mapping[str, Comparison], names: Sequence[str]) -> Figure:
    """Comparisons of the same two rule sets, by their labels."""
    first, *_ = every = list(comparisons.values())
    title = [f"a: {rules_name(first.a.rules)}", f"b: {rules_name(first.b.rules)}"]
    pairing = " at the same contract" if all(it.same_contract for it in every) else ""
    title.append(
        f"b − a in {first.a.games} pairs{pairing}, with 95% intervals; blue ones exclude zero"
    )
    lines = {name: {key: it.differences[name] for key, it in comparisons.items()} for name in names}
    return _forest(lines, title)


def of_varied(result: Varied, names: Sequence[str]) -> Figure:
    """A panel a measure. Numbers lie on a scale, and other values side by side."""
    runs, columns = result.simulations, min(len(names), _PANELS_A_ROW)
    rows = math.ceil(len(names) / columns)
    option, *others = result.varied_options
    values = list(dict.fromkeys(cell[option] for cell in result.cells))
    numbers = [value for value in values if type(value) is int]
    places = numbers if len(numbers) == len(values) else range(len(values))
    lines: dict[str, list[Simulation]] = {}
    for cell, run in zip(result.cells, runs, strict=True):
        lines.setdefault("".join(f"{it}={written(cell[it])}" for it in others), []).append(run)
    title = [rules_name(runs[0].rules), f"Means of {runs[0].games} games, with 95% intervals"]
    with _style():
        figure = _titled(max(6, 3.2 * columns), 2.4 * rows + 0.4 * len(others), title)
        for index, name in enumerate(names, start=1):
            axes = figure.add_subplot(rows, columns, index)
            _lines(
                axes,
                places,
                {key: [it.summary[name] for it in line] for key, line in lines.items()},
            )
            counts = sorted({run.summary[name].count for run in runs})
            span = " to ".join(map(str, dict.fromkeys([counts[0], counts[-1]])))
            axes.set_title(f"{name}  (n={span})", fontsize="medium")
            axes.set_xticks(places, [textwrap.fill(written(value), 12) for value in values])
            axes.set_xlabel(option)
        if others:
            legend = figure.axes[0].get_legend_handles_labels()
            figure.legend(*legend, loc="outside lower center", ncols=_PANELS_A_ROW, frameon=False)
    return figure


def _lines(axes: Axes, places: Sequence[int], lines: Mapping[str, Sequence[Estimate]]) -> None:
    nudge = 0.03 * (max(places) - min(places))  # so that no interval hides another
    for index, (label, estimates) in enumerate(lines.items()):
        colour = f"C{index}" if label else _BLUE
        across = [place + nudge * (index - (len(lines) - 1) / 2) for place in places]
        if label:
            heights = [math.nan if it.value is None else it.value for it in estimates]
            axes.plot(across, heights, color=colour, linewidth=1, label=label)
        for place, estimate in zip(across, estimates, strict=True):
            if estimate.value is not None:
                axes.errorbar(place, estimate.value, _margins(estimate), **_dot(estimate, colour))
        if any(estimate.is_share for estimate in estimates):
            axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.margins(x=0.15)
    axes.grid(axis="y", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)


def _forest(measures: Mapping[str, Mapping[str, Estimate]], title: Sequence[str]) -> Figure:
    """Lines of each measure on a scale of its own, for their units differ."""
    with _style():
        height = sum(0.35 + 0.2 * len(lines) for lines in measures.values())
        figure = _titled(8.5, height, title)
        panels = figure.subplots(len(measures), squeeze=False)[:, 0]
        for axes, (name, lines) in zip(panels, measures.items(), strict=True):
            axes.set_ylabel(name, rotation=0, ha="right", va="center")
            axes.set_ylim(len(lines) - 0.5, -0.5)
            axes.set_yticks([])
            axes.spines[["top", "right", "left"]].set_visible(False)
            axes.tick_params(labelsize="small", colors=_GREY)
            for line, (label, estimate) in enumerate(lines.items()):
                text = f"{label}: {estimate}" if label else str(estimate)
                axes.text(1.03, line, text, transform=axes.get_yaxis_transform(), va="center")
                _interval(axes, line, estimate)
            _scale(axes, [it for it in lines.values() if it.value is not None])
    return figure


def _interval(axes: Axes, line: int, estimate: Estimate) -> None:
    if estimate.value is not None:
        is_unsure = isinstance(estimate, Difference) and not estimate.excludes_zero
        colour, margins = _GREY if is_unsure else _BLUE, _margins(estimate)
        axes.errorbar(estimate.value, line, xerr=margins, clip_on=False, **_dot(estimate, colour))


def _scale(axes: Axes, estimates: Sequence[Estimate]) -> None:
    if not estimates:
        axes.set_xticks([])
        return
    ends = [0, *(end or 0 for it in estimates for end in (it.value, it.low, it.high))]
    is_share, is_difference = estimates[0].is_share, isinstance(estimates[0], Difference)
    if is_difference:
        reach = 1.15 * max(map(abs, ends)) or 1
        axes.set_xlim(-reach, reach)
        axes.axvline(0, color="black", linewidth=0.8)
    elif is_share:
        axes.set_xlim(0, 1)
    else:
        axes.set_xlim(1.15 * min(ends), 1.15 * max(ends) or 1)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if is_share:
        axes.xaxis.set_major_formatter(PercentFormatter(1, symbol="pp" if is_difference else "%"))


def _dot(estimate: Estimate, colour: str) -> dict[str, Any]:
    """A withheld interval must not look like a very short one."""
    fill = "white" if estimate.low is None else colour
    return {"fmt": "o", "color": colour, "markerfacecolor": fill}


def _margins(estimate: Estimate) -> list[list[float]] | None:
    value, low, high = estimate.value, estimate.low, estimate.high
    if value is None or low is None or high is None:
        return None
    return [[max(0, value - low)], [max(0, high - value)]]


def _titled(width: float, height: float, title: Sequence[str]) -> Figure:
    parts = [*title, "A hollow dot has too few unusual values for an interval"]
    lines = [line for part in parts for line in textwrap.wrap(part, int(11 * width))]
    figure = Figure(figsize=(width, height + 0.25 * len(lines) + 0.2), layout="constrained")
    figure.suptitle("\n".join(lines), fontsize="medium")
    return figure


def _style() -> AbstractContextManager[None]:
    """A user's names may be in Japanese or Chinese, and a `$` in one starts no formula."""
    installed = {font.name for font in fontManager.ttflist}
    fonts = [*matplotlib.rcParams["font.family"], *(it for it in _CJK_FONTS if it in installed)]
    return matplotlib.rc_context({"font.family": fonts, "text.parse_math": False})
