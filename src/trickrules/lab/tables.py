"""Results as text. Plots take their titles and labels from here too."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from trickrules import napoleon
from trickrules.core.checks import did_you_mean, items
from trickrules.core.errors import NotationError
from trickrules.core.i18n import Translator, say
from trickrules.core.text import columns, quoted
from trickrules.lab.estimates import FEWEST_UNUSUAL, Difference, Estimate
from trickrules.lab.measures import TRICKS

if TYPE_CHECKING:
    from trickrules.catalog import AnyRules
    from trickrules.lab.results import Comparison, Simulation

Chosen = str | Iterable[str] | None

_MARKS = {"agreed": "*", "disputed": "!", "unconfirmed": "?", "none": ""}


def rules_name(rules: AnyRules) -> str:
    """Name the nearest preset, and what differs from it."""
    preset, changed = rules.settings.nearest_preset
    return ", ".join([preset, *(f"{name}={rules.settings.text(name)}" for name in changed)])


def written(value: object) -> str:
    """Write an option's plain value as `--set` takes it."""
    if isinstance(value, list):
        return " ".join(map(str, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


class Display:
    """A result, with the language and the measures that it is to be shown in.

    Attributes:
        comparisons: The result's comparisons, by their bot or their options' values.
        cells: In a sweep or a grid, the options' values in each of the `runs`.
        names: The measures to show.
    """

    def __init__(self, result: Any, lang: str, measures: Chosen, *, in_words: bool = True) -> None:
        self.tr, self._in_words = Translator(lang), in_words
        self.comparisons: Mapping[str, Comparison] = result.by_label()
        self.cells: list[dict[str, Any]] = getattr(result, "cells", [])
        self._verdicts: Mapping[str, str] = getattr(result, "verdicts", {})
        every = list(self.comparisons.values())
        self.runs: list[Simulation] = [it.a for it in every[: 1 if self.cells else None]] or [
            result
        ]
        self.runs += [it.b for it in every]
        known = self.runs[0].summary
        if measures is None:
            self.names = [name for name in known if self._varies(name)] or list(known)
        else:
            self.names = _checked(measures, known)
        self._constant = [] if measures else [name for name in known if name not in self.names]

    def _measured(self, name: str) -> list[Estimate]:
        return [run.summary[name] for run in self.runs if run.summary[name].count]

    def _varies(self, name: str) -> bool:
        estimates = self._measured(name)
        return any(it.varies or it.value != estimates[0].value for it in estimates)

    def label(self, name: str) -> str:
        """Put a built-in measure into the players' words. A user's own keeps its name."""
        if not self._in_words:
            return name
        tr, numbered = self.tr, re.fullmatch(r"((?:wins|score)_(?:seat|bot))_(\d+)", name)
        if numbered:
            return tr(f"lab.numbered.{numbered[1]}", n=numbered[2])
        if tr.has(f"lab.measure.{name}"):
            return tr(f"lab.measure.{name}")
        for rules in (run.rules for run in self.runs):
            for power in rules.ranking if isinstance(rules, napoleon.Rules) else ():
                if name == f"{TRICKS}{power}":
                    word = rules.settings.member_label("ranking", power, tr)
                    return tr("lab.numbered.tricks", power=word)
        return name

    def title(self) -> list[str]:
        tr, first, every = self.tr, self.runs[0], list(self.comparisons.values())
        if self.cells or not every:
            case = "sweep" if every else "simulation"
            title = [tr(f"lab.title.{case}", rules=rules_name(first.rules), games=first.games)]
        else:
            case = "same_deals" if every[0].same_deals else "other_deals"
            title = [f"a: {rules_name(first.rules)}", f"b: {rules_name(every[0].b.rules)}"]
            title.append(tr(f"lab.title.{case}", games=first.games))
        if len(designs := {it.same_contract for it in every}) == 1 and first.rules.game != "qk":
            title.append(tr("lab.title.same_contract" if True in designs else "lab.title.own"))
        return title

    def figures(self, name: str) -> dict[str, Estimate]:
        """Return a measure's difference in each comparison, or else its one estimate."""
        each = {label: it.differences[name] for label, it in self.comparisons.items()}
        return {**each} or {"": self.runs[0].summary[name]}

    def table(self) -> str:
        rows = (
            self._varied()
            if self.cells
            else self._compared()
            if self.comparisons
            else self._plain()
        )
        parts = self.title(), _aligned(rows), list(self._notes())
        return "\n\n".join("\n".join(part) for part in parts if part)

    def _plain(self) -> list[list[str]]:
        summary = self.runs[0].summary
        rows = [[self.label(name), *_cells(summary[name])] for name in self.names]
        return [self._headings("measure", "mean", "interval", "games"), *rows]

    def _compared(self) -> list[list[str]]:
        rows = [self._headings("measure", *["bot"] * bool(self._verdicts))]
        rows[0] += ["a", "b", "b - a", *self._headings("interval", "pairs", "differed"), ""]
        for name in self.names:
            heading, mark = self.label(name), _MARKS[self._verdicts.get(name, "none")]
            for bot, comparison in self.comparisons.items():
                *cells, star = _change(comparison.differences[name])
                rows.append(
                    [heading, bot, *cells, mark] if self._verdicts else [heading, *cells, star]
                )
                heading = mark = ""
        return rows

    def _varied(self) -> list[list[str]]:
        first, *others = ([written(value) for value in cell.values()] for cell in self.cells)
        rows = [[*self._headings("measure"), *self.cells[0]]]
        rows[0] += self._headings("mean", "interval", "games", "baseline", "change", "interval")
        rows[0] += [*self._headings("pairs", "differed"), ""]
        for name in self.names:
            rows.append([self.label(name), *first, *_cells(self.runs[0].summary[name]), *[""] * 6])
            for values, comparison in zip(others, self.comparisons.values(), strict=True):
                baseline, _, *change = _change(comparison.differences[name])
                rows.append(["", *values, *_cells(comparison.b.summary[name]), baseline, *change])
        return rows

    def _notes(self) -> Iterable[str]:
        tr, first = self.tr, self.runs[0]
        if same := [(name, it) for name in self._constant for it in self._measured(name)[:1]]:
            shown = (
                f"{self.label(n)} {it.value:{'.0%' if it.is_share else 'g'}}" for n, it in same
            )
            yield tr("lab.note.constant", measures=tr.listing(shown))
        if unmeasured := [self.label(name) for name in self._constant if not self._measured(name)]:
            yield tr("lab.note.unmeasured", measures=tr.listing(unmeasured))
        for case, games in (
            ("other_rules", first.under_other_rules),
            ("filled_in", first.filled_in),
        ):
            yield from [tr(f"lab.note.{case}", games=games)] * bool(games)
        if self.cells:
            yield tr("lab.note.change", first=cell_name(self.cells[0]))
        for label, it in self.comparisons.items():
            prefix, pairs = f"{label}: " if label else "", it.a.games - it.left_out
            if it.left_out:
                yield prefix + tr("lab.note.left_out", pairs=it.left_out)
            if it.differed is not None and it.same_deals and pairs:
                case = "hardly" if it.hardly_differs else "differed"
                yield prefix + tr(f"lab.note.{case}", count=it.differed, pairs=pairs)
        if any(
            it.count and it.low is None for name in self.names for it in self.figures(name).values()
        ):
            yield tr("lab.note.withheld", least=FEWEST_UNUSUAL)
        if self._verdicts:
            yield from (f"{mark} {tr(f'lab.note.{it}')}" for it, mark in _MARKS.items() if mark)
        elif self.comparisons:
            yield tr("lab.note.star")

    def _headings(self, *keys: str) -> list[str]:
        return [self.tr(f"lab.column.{key}") for key in keys]


def cell_name(cell: Mapping[str, object]) -> str:
    return ", ".join(f"{option}={written(value)}" for option, value in cell.items())


def _checked(measures: str | Iterable[str], known: Mapping[str, object]) -> list[str]:
    names = [measures] if isinstance(measures, str) else items("a list of measures", measures)
    for name in names or [""]:
        if not isinstance(name, str) or name not in known:
            hint = did_you_mean(str(name), known)
            raise NotationError(say("lab.error.no_measure", name=quoted(name), hint=hint))
    return list(dict.fromkeys(map(str, names)))


def _cells(estimate: Estimate) -> list[str]:
    return [estimate.written(estimate.value), estimate.interval_text(), str(estimate.count)]


def _change(change: Difference) -> list[str]:
    """Write both means, the difference, how many pairs differed, and a star if it is clear."""
    means = [change.rounded(mean, "", "%") for mean in (change.a, change.b)]
    differed = "-" if change.differed is None else str(change.differed)
    return [*means, *_cells(change), differed, "*" * change.excludes_zero]


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Align the first column to the left, and the others to the right."""
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - columns(cell)) for width, cell in zip(widths, row, strict=True)]
        cells = [row[0] + gaps[0], *map(str.__add__, gaps[1:], row[1:])]
        lines.append("  ".join(cells).rstrip())
    return lines
