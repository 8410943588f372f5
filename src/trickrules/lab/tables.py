"""Results as text."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from trickrules.core.voice import Voice
from trickrules.lab.estimates import Difference, Estimate
from trickrules.lab.measures import TRICKS, WINS

if TYPE_CHECKING:
    from trickrules.catalog import AnyRules
    from trickrules.lab.results import Comparison, Simulation, Sweep

Label = Callable[[str], str]
"""Gives the heading of a measure from its name."""


def in_words(voice: Voice, name: str) -> str:
    """A built-in measure, as players would say it."""
    if name.startswith(WINS):
        return voice("lab.measure.wins", seat=name.removeprefix(WINS))
    if name.startswith(TRICKS):
        return voice("lab.measure.tricks", power=voice.word("napoleon", name.removeprefix(TRICKS)))
    return voice(f"lab.measure.{name}")


def rules_name(rules: AnyRules) -> str:
    """The nearest preset, and what differs from it."""
    preset, changed = rules._nearest_preset
    plain = rules._plain()
    return ", ".join([preset, *(f"{name}={written(plain[name])}" for name in changed)])


def written(value: object) -> str:
    """An option's plain value, as `--set` takes it."""
    if isinstance(value, list):
        return " ".join(value) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def of_simulation(run: Simulation, voice: Voice, label: Label) -> str:
    rows = [_headings(voice, "measure", "mean", "interval", "games")]
    rows += [[label(name), *_cells(estimate)] for name, estimate in run.summary.items()]
    title = voice("lab.title.simulation", rules=rules_name(run.rules), games=run.games)
    return "\n".join([title, "", *_aligned(rows)])


def of_comparison(comparison: Comparison, voice: Voice, label: Label) -> str:
    a, b = comparison.a, comparison.b
    rows = [[*_headings(voice, "measure"), "a", "b", "b - a"]]
    rows[0] += [*_headings(voice, "interval", "pairs"), ""]
    for name, change in comparison.differences.items():
        means = [change._rounded(mean, "", "%") for mean in (change.a, change.b)]
        rows.append([label(name), *means, *_cells(change), _star(change)])
    pairing = "same_deals" if comparison.same_deals else "other_deals"
    title = [f"a: {rules_name(a.rules)}", f"b: {rules_name(b.rules)}"]
    title.append(voice(f"lab.title.{pairing}", games=a.games))
    return "\n".join([*title, "", *_aligned(rows), "", voice("lab.note.star")])


def of_sweep(sweep: Sweep, voice: Voice, label: Label) -> str:
    first, values = sweep.simulations[0], list(map(written, sweep.values))
    rows = [[*_headings(voice, "measure"), sweep.option]]
    rows[0] += [*_headings(voice, "mean", "interval", "games", "change", "interval", "pairs"), ""]
    for name, estimate in first.summary.items():
        rows.append([label(name), values[0], *_cells(estimate), "", "", "", ""])
        for value, comparison in zip(values[1:], sweep.comparisons, strict=True):
            own, change = comparison.b.summary[name], comparison.differences[name]
            rows.append(["", value, *_cells(own), *_cells(change), _star(change)])
    title = voice("lab.title.sweep", rules=rules_name(first.rules), games=first.games)
    note = voice("lab.note.change", option=sweep.option, value=values[0])
    return "\n".join([title, "", *_aligned(rows), "", note, voice("lab.note.star")])


def _headings(voice: Voice, *columns: str) -> list[str]:
    return [voice(f"lab.column.{column}") for column in columns]


def _cells(estimate: Estimate) -> list[str]:
    return [estimate._written(estimate.value), estimate._interval(), str(estimate.count)]


def _star(change: Difference) -> str:
    return "*" if change.excludes_zero else ""


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The first column to the left, and the others to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - _width(cell)) for width, cell in zip(widths, row, strict=True)]
        cells = [row[0] + gaps[0], *map(str.__add__, gaps[1:], row[1:])]
        lines.append("  ".join(cells).rstrip())
    return lines


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
