"""Results as text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from trickrules.core.i18n import Translator
from trickrules.lab.estimates import FEWEST_UNUSUAL, Difference, Estimate
from trickrules.lab.measures import TRICKS

if TYPE_CHECKING:
    from trickrules.catalog import AnyRules
    from trickrules.lab.results import Comparison, Panel, Simulation, Varied

Label = Callable[[str], str]
"""Gives the heading of a measure from its name."""

_MARKS = {"agreed": "*", "disputed": "!", "unconfirmed": "?", "none": ""}


def in_words(voice: Translator, name: str) -> str:
    """A built-in measure, as players would say it."""
    if numbered := re.fullmatch(r"(\w+)_(\d+)", name if name.startswith(("wins", "score")) else ""):
        return voice(f"lab.measure.{numbered[1]}", n=numbered[2])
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
        return " ".join(map(str, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def of_simulation(run: Simulation, voice: Translator, label: Label) -> str:
    rows = [_headings(voice, "measure", "mean", "interval", "games")]
    rows += [[label(name), *_cells(estimate)] for name, estimate in run.summary.items()]
    title = voice("lab.title.simulation", rules=rules_name(run.rules), games=run.games)
    notes = [voice("lab.note.other_rules", games=run.under_other_rules)] * bool(
        run.under_other_rules
    )
    return _laid_out([title], rows, notes + _on_withheld(run.summary.values(), voice))


def of_comparison(comparison: Comparison, voice: Translator, label: Label) -> str:
    rows = [[*_headings(voice, "measure"), "a", "b", *_change_headings(voice, "b - a")]]
    rows += [[label(name), *_both(it), _star(it)] for name, it in comparison.differences.items()]
    notes = [*_on_pairs(comparison, voice), *_on_withheld(comparison.differences.values(), voice)]
    return _laid_out(_title(comparison, voice), rows, [*notes, voice("lab.note.star")])


def of_panel(panel: Panel, voice: Translator, label: Label) -> str:
    rows = [[*_headings(voice, "measure", "bot"), "a", "b", *_change_headings(voice, "b - a")]]
    for name, verdict in panel.verdicts.items():
        heading, mark = label(name), _MARKS[verdict]
        for bot, comparison in panel.comparisons.items():
            rows.append([heading, bot, *_both(comparison.differences[name]), mark])
            heading = mark = ""
    marks = [f"{mark} {voice(f'lab.note.{it}')}" for it, mark in _MARKS.items() if mark]
    title = _title(next(iter(panel.comparisons.values())), voice)
    return _laid_out(title, rows, [*_on_each(panel.comparisons.items(), voice), *marks])


def of_varied(result: Varied, voice: Translator, label: Label) -> str:
    first, cells = result.simulations[0], result._cells
    values = [list(map(written, cell.values())) for cell in cells]
    rows = [[*_headings(voice, "measure"), *cells[0]]]
    rows[0] += _headings(voice, "mean", "interval", "games", "baseline")
    rows[0] += _change_headings(voice, voice("lab.column.change"))
    for name, estimate in first.summary.items():
        rows.append([label(name), *values[0], *_cells(estimate), *[""] * 6])
        for value, comparison in zip(values[1:], result.comparisons, strict=True):
            change = comparison.differences[name]
            baseline, _, *others = _both(change)
            own = _cells(comparison.b.summary[name])
            rows.append(["", *value, *own, baseline, *others, _star(change)])
    title = [voice("lab.title.sweep", rules=rules_name(first.rules), games=first.games)]
    title += [voice("lab.title.same_contract")] * result.comparisons[0].same_contract
    names = [", ".join(f"{name}={written(it)}" for name, it in cell.items()) for cell in cells]
    notes = [voice("lab.note.change", first=names[0])]
    notes += _on_each(zip(names[1:], result.comparisons, strict=True), voice)
    return _laid_out(title, rows, [*notes, voice("lab.note.star")])


def _title(comparison: Comparison, voice: Translator) -> list[str]:
    a, b = comparison.a, comparison.b
    pairing = "same_deals" if comparison.same_deals else "other_deals"
    title = [f"a: {rules_name(a.rules)}", f"b: {rules_name(b.rules)}"]
    title.append(voice(f"lab.title.{pairing}", games=a.games))
    if a.rules._game == "napoleon":
        title.append(voice(f"lab.title.{'same_contract' if comparison.same_contract else 'own'}"))
    return title


def _on_pairs(comparison: Comparison, voice: Translator) -> list[str]:
    notes, pairs = [], comparison.a.games - comparison.left_out
    if comparison.left_out:
        notes.append(voice("lab.note.left_out", pairs=comparison.left_out))
    if comparison.differed is not None and comparison.same_deals and pairs:
        case = "hardly" if comparison.hardly_differs else "differed"
        notes.append(voice(f"lab.note.{case}", count=comparison.differed, pairs=pairs))
    return notes


def _on_each(named: Iterable[tuple[str, Comparison]], voice: Translator) -> list[str]:
    notes, changes = list[str](), list[Difference]()
    for name, comparison in named:
        notes += [f"{name}: {note}" for note in _on_pairs(comparison, voice)]
        changes += comparison.differences.values()
    return notes + _on_withheld(changes, voice)


def _on_withheld(estimates: Iterable[Estimate], voice: Translator) -> list[str]:
    is_withheld = any(it.count and it.low is None for it in estimates)
    return [voice("lab.note.withheld", least=FEWEST_UNUSUAL)] * is_withheld


def _laid_out(title: list[str], rows: list[list[str]], notes: list[str]) -> str:
    return "\n\n".join("\n".join(part) for part in (title, _aligned(rows), notes) if part)


def _change_headings(voice: Translator, change: str) -> list[str]:
    return [change, *_headings(voice, "interval", "pairs", "differed"), ""]


def _both(change: Difference) -> list[str]:
    means = [change._rounded(mean, "", "%") for mean in (change.a, change.b)]
    return [*means, *_cells(change), "-" if change.differed is None else str(change.differed)]


def _headings(voice: Translator, *columns: str) -> list[str]:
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
