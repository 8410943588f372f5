"""Results as text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from trickrules.core.i18n import Translator
from trickrules.core.text import columns
from trickrules.lab.estimates import FEWEST_UNUSUAL, Difference, Estimate
from trickrules.lab.measures import TRICKS

if TYPE_CHECKING:
    from trickrules.catalog import AnyRules
    from trickrules.lab.results import Comparison, Panel, Simulation, Varied

Label = Callable[[str], str]
"""Gives the heading of a measure from its name."""

_MARKS = {"agreed": "*", "disputed": "!", "unconfirmed": "?", "none": ""}


def in_words(tr: Translator, name: str) -> str:
    """A built-in measure, as players would say it."""
    if numbered := re.fullmatch(r"(\w+)_(\d+)", name if name.startswith(("wins", "score")) else ""):
        return tr(f"lab.measure.{numbered[1]}", n=numbered[2])
    if name.startswith(TRICKS):
        return tr("lab.measure.tricks", power=tr.word("napoleon", name.removeprefix(TRICKS)))
    return tr(f"lab.measure.{name}")


def rules_name(rules: AnyRules) -> str:
    """The nearest preset, and what differs from it."""
    preset, changed = rules.settings.nearest_preset
    return ", ".join([preset, *(f"{name}={rules.settings.text(name)}" for name in changed)])


def written(value: object) -> str:
    """An option's plain value, as `--set` takes it."""
    if isinstance(value, list):
        return " ".join(map(str, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def of_simulation(run: Simulation, tr: Translator, label: Label) -> str:
    rows = [_headings(tr, "measure", "mean", "interval", "games")]
    rows += [[label(name), *_cells(estimate)] for name, estimate in run.summary.items()]
    title = tr("lab.title.simulation", rules=rules_name(run.rules), games=run.games)
    notes = [tr("lab.note.other_rules", games=run.under_other_rules)] * bool(run.under_other_rules)
    return _laid_out([title], rows, notes + _on_withheld(run.summary.values(), tr))


def of_comparison(comparison: Comparison, tr: Translator, label: Label) -> str:
    rows = [[*_headings(tr, "measure"), "a", "b", *_change_headings(tr, "b - a")]]
    rows += [[label(name), *_both(it), _star(it)] for name, it in comparison.differences.items()]
    notes = [*_on_pairs(comparison, tr), *_on_withheld(comparison.differences.values(), tr)]
    return _laid_out(_title(comparison, tr), rows, [*notes, tr("lab.note.star")])


def of_panel(panel: Panel, tr: Translator, label: Label) -> str:
    rows = [[*_headings(tr, "measure", "bot"), "a", "b", *_change_headings(tr, "b - a")]]
    for name, verdict in panel.verdicts.items():
        heading, mark = label(name), _MARKS[verdict]
        for bot, comparison in panel.comparisons.items():
            rows.append([heading, bot, *_both(comparison.differences[name]), mark])
            heading = mark = ""
    marks = [f"{mark} {tr(f'lab.note.{it}')}" for it, mark in _MARKS.items() if mark]
    title = _title(next(iter(panel.comparisons.values())), tr)
    return _laid_out(title, rows, [*_on_each(panel.comparisons.items(), tr), *marks])


def of_varied(result: Varied, tr: Translator, label: Label) -> str:
    first, cells = result.simulations[0], result.cells
    values = [list(map(written, cell.values())) for cell in cells]
    rows = [[*_headings(tr, "measure"), *cells[0]]]
    rows[0] += _headings(tr, "mean", "interval", "games", "baseline")
    rows[0] += _change_headings(tr, tr("lab.column.change"))
    for name, estimate in first.summary.items():
        rows.append([label(name), *values[0], *_cells(estimate), *[""] * 6])
        for value, comparison in zip(values[1:], result.comparisons, strict=True):
            change = comparison.differences[name]
            baseline, _, *others = _both(change)
            own = _cells(comparison.b.summary[name])
            rows.append(["", *value, *own, baseline, *others, _star(change)])
    title = [tr("lab.title.sweep", rules=rules_name(first.rules), games=first.games)]
    title += [tr("lab.title.same_contract")] * result.comparisons[0].same_contract
    names = [", ".join(f"{name}={written(it)}" for name, it in cell.items()) for cell in cells]
    notes = [tr("lab.note.change", first=names[0])]
    notes += _on_each(zip(names[1:], result.comparisons, strict=True), tr)
    return _laid_out(title, rows, [*notes, tr("lab.note.star")])


def _title(comparison: Comparison, tr: Translator) -> list[str]:
    a, b = comparison.a, comparison.b
    pairing = "same_deals" if comparison.same_deals else "other_deals"
    title = [f"a: {rules_name(a.rules)}", f"b: {rules_name(b.rules)}"]
    title.append(tr(f"lab.title.{pairing}", games=a.games))
    if a.rules.game == "napoleon":
        title.append(tr(f"lab.title.{'same_contract' if comparison.same_contract else 'own'}"))
    return title


def _on_pairs(comparison: Comparison, tr: Translator) -> list[str]:
    notes, pairs = [], comparison.a.games - comparison.left_out
    if comparison.left_out:
        notes.append(tr("lab.note.left_out", pairs=comparison.left_out))
    if comparison.differed is not None and comparison.same_deals and pairs:
        case = "hardly" if comparison.hardly_differs else "differed"
        notes.append(tr(f"lab.note.{case}", count=comparison.differed, pairs=pairs))
    return notes


def _on_each(named: Iterable[tuple[str, Comparison]], tr: Translator) -> list[str]:
    notes, changes = list[str](), list[Difference]()
    for name, comparison in named:
        notes += [f"{name}: {note}" for note in _on_pairs(comparison, tr)]
        changes += comparison.differences.values()
    return notes + _on_withheld(changes, tr)


def _on_withheld(estimates: Iterable[Estimate], tr: Translator) -> list[str]:
    is_withheld = any(it.count and it.low is None for it in estimates)
    return [tr("lab.note.withheld", least=FEWEST_UNUSUAL)] * is_withheld


def _laid_out(title: list[str], rows: list[list[str]], notes: list[str]) -> str:
    return "\n\n".join("\n".join(part) for part in (title, _aligned(rows), notes) if part)


def _change_headings(tr: Translator, change: str) -> list[str]:
    return [change, *_headings(tr, "interval", "pairs", "differed"), ""]


def _both(change: Difference) -> list[str]:
    means = [change.rounded(mean, "", "%") for mean in (change.a, change.b)]
    return [*means, *_cells(change), "-" if change.differed is None else str(change.differed)]


def _headings(tr: Translator, *columns: str) -> list[str]:
    return [tr(f"lab.column.{column}") for column in columns]


def _cells(estimate: Estimate) -> list[str]:
    return [estimate.written(estimate.value), estimate.interval_text(), str(estimate.count)]


def _star(change: Difference) -> str:
    return "*" if change.excludes_zero else ""


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The first column to the left, and the others to the right."""
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - columns(cell)) for width, cell in zip(widths, row, strict=True)]
        cells = [row[0] + gaps[0], *map(str.__add__, gaps[1:], row[1:])]
        lines.append("  ".join(cells).rstrip())
    return lines
