"""Results as Matplotlib figures. They are made without pyplot, so they need no display."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import MaxNLocator, PercentFormatter

from trickrules.core.i18n import language
from trickrules.lab.estimates import Difference, Estimate
from trickrules.lab.tables import Chosen, Display, cell_name, written

_BLUE, _GREY = "#1f5fa8", "#777777"
_CJK_FONTS = ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Microsoft JhengHei", "IPAGothic")
_PANELS_A_ROW = 3


def _cjk_fonts() -> list[str]:
    installed = {font.name for font in fontManager.ttflist}
    return [font for font in _CJK_FONTS if font in installed]


def drawable(lang: str) -> str:
    """Return the language, or English if no installed font could show it."""
    return lang if language(lang) == "en" or _cjk_fonts() else "en"


def draw(result: object, lang: str, measures: Chosen) -> Figure:
    display = Display(result, drawable(lang), measures)
    # A user's names may be in Japanese or Chinese, and a `$` in one must not start a formula.
    families = [*matplotlib.rcParams["font.family"], *_cjk_fonts()]
    with matplotlib.rc_context({"font.family": families, "text.parse_math": False}):
        return _against_values(display) if display.cells else _forest(display)


def _against_values(display: Display) -> Figure:
    """Draw a panel for each measure. Numbers lie on a scale, and other values side by side."""
    columns = min(len(display.names), _PANELS_A_ROW)
    rows = math.ceil(len(display.names) / columns)
    option, *others = display.cells[0]
    values = list(dict.fromkeys(cell[option] for cell in display.cells))
    places = values if all(type(value) is int for value in values) else range(len(values))
    figure = _titled(max(6, 3.2 * columns), 2.4 * rows + 0.4 * len(others), display)
    for index, name in enumerate(display.names, start=1):
        lines: dict[str, list[Estimate]] = {}
        for cell, run in zip(display.cells, display.runs, strict=True):
            lines.setdefault(cell_name({it: cell[it] for it in others}), []).append(
                run.summary[name]
            )
        axes = figure.add_subplot(rows, columns, index)
        _lines(axes, places, lines)
        counts = sorted({run.summary[name].count for run in display.runs})
        span = "–".join(map(str, dict.fromkeys([counts[0], counts[-1]])))
        axes.set_title(f"{display.label(name)}\nn={span}", fontsize="medium")
        axes.set_xticks(places, [textwrap.fill(written(value), 12) for value in values])
        axes.set_xlabel(display.tr(f"{run.rules.game}.option.{option}.label"))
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


def _forest(display: Display) -> Figure:
    """Draw each measure on a scale of its own, because their units differ."""
    measures = {name: display.figures(name) for name in display.names}
    figure = _titled(9, sum(0.35 + 0.2 * len(lines) for lines in measures.values()), display)
    panels = figure.subplots(len(measures), squeeze=False)[:, 0]
    for axes, (name, lines) in zip(panels, measures.items(), strict=True):
        axes.set_ylabel(display.label(name), rotation=0, ha="right", va="center")
        axes.set_ylim(len(lines) - 0.5, -0.5)
        axes.set_yticks([])
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.tick_params(labelsize="small", colors=_GREY)
        for line, (label, it) in enumerate(lines.items()):
            text = f"{label}: {it}" if label else str(it)
            axes.text(1.03, line, text, transform=axes.get_yaxis_transform(), va="center")
            if it.value is not None:
                colour = _GREY if isinstance(it, Difference) and not it.excludes_zero else _BLUE
                axes.errorbar(it.value, line, xerr=_margins(it), clip_on=False, **_dot(it, colour))
        _scale(axes, [it for it in lines.values() if it.value is not None])
    return figure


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


def _titled(width: float, height: float, display: Display) -> Figure:
    case = "differences" if display.comparisons and not display.cells else "means"
    parts = [*display.title(), display.tr(f"lab.plot.{case}"), display.tr("lab.plot.hollow")]
    letters = int((11 if display.tr.lang == "en" else 6) * width)
    lines = [line for part in parts for line in textwrap.wrap(part, letters)]
    figure = Figure(figsize=(width, height + 0.25 * len(lines) + 0.2), layout="constrained")
    figure.suptitle("\n".join(lines), fontsize="medium")
    return figure
