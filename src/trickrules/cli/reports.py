"""What the lab found, as the command gives it: in files first, and then on the screen."""

from __future__ import annotations

import functools
import io
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import attrs
import click

from trickrules.cli.common import Session
from trickrules.core.errors import NotationError
from trickrules.core.files import FilePath, check_outputs, write_all
from trickrules.core.messages import say

if TYPE_CHECKING:
    from trickrules import lab

    Result = lab.Simulation | lab.Comparison | lab.Panel | lab.Sweep | lab.Grid

_PICTURES = (".png", ".svg", ".pdf")


@attrs.frozen
class Report:
    csv: Path | None
    plot: Path | None

    @property
    def _prints_rows(self) -> bool:
        return str(self.csv) == "-"

    @property
    def shows_figures(self) -> bool:
        return bool(self.plot) or not self._prints_rows

    def check(self, inputs: Iterable[FilePath | None]) -> None:
        if self.plot and self.plot.suffix.lower() not in _PICTURES:
            raise NotationError(say("cli.error.plot_name", endings=", ".join(_PICTURES)))
        check_outputs([None if self._prints_rows else self.csv, self.plot], inputs=inputs)

    def give(self, session: Session, result: Result, beside: Result | None = None) -> None:
        """`beside` is the same experiment at the same contract. The rows are those of `result`."""
        from trickrules.lab.spreadsheet import write_csv_bytes

        writers: dict[Path, Callable[[BinaryIO], object]] = {}
        if self.csv and not self._prints_rows:
            writers[self.csv] = functools.partial(write_csv_bytes, result.rows)
        if self.plot:
            writers[self.plot] = functools.partial(_draw, result, beside, self.plot.suffix[1:])
        try:
            write_all(writers)
        finally:  # a file that fails does not cost the run its figures
            self._show(session, result, beside)

    def _show(self, session: Session, result: Result, beside: Result | None) -> None:
        from trickrules.lab import tables

        if self._prints_rows:
            result.write_csv(text := io.StringIO())
            click.echo(text.getvalue().replace("\r\n", "\n"), nl=False)
            return
        label = functools.partial(tables.in_words, session.voice)
        shown = [it._table(session.voice, label) for it in (result, beside) if it]
        more = {"at_same_contract": _data(beside)} if beside else {}
        session.show(lambda: _data(result) | more, "\n\n\n".join(shown).split("\n"))


def _draw(result: Result, beside: Result | None, kind: str, file: BinaryIO) -> None:
    from trickrules import lab
    from trickrules.lab import plots

    if isinstance(result, lab.Comparison) and isinstance(beside, lab.Comparison):
        both = {"own bids": result, "same contract": beside}
        figure = plots.of_comparisons(both, list(result.differences))
    else:
        figure = result.plot()
    figure.savefig(file, format=kind.lower())


def _data(result: Result) -> dict[str, Any]:
    from trickrules import lab

    match result:
        case lab.Panel():
            each = {name: _data(comparison) for name, comparison in result.comparisons.items()}
            return {"verdicts": result.verdicts, "comparisons": each}
        case lab.Sweep() | lab.Grid():
            named = attrs.asdict(result, filter=lambda field, _: field.name.startswith("option"))
            comparisons = list(map(_data, result.comparisons))
            return {**named, "values": result.values, "comparisons": comparisons}
        case lab.Comparison():
            facts = ("same_deals", "same_contract", "differed", "hardly_differs", "left_out")
            return {
                "a": _data(result.a),
                "b": _data(result.b),
                **{name: getattr(result, name) for name in facts},
                "differences": {name: attrs.asdict(it) for name, it in result.differences.items()},
            }
    return {
        "game": result.rules._game,
        "options": result.rules._plain(),
        "games": result.games,
        "under_other_rules": result.under_other_rules,
        "summary": {name: attrs.asdict(it) for name, it in result.summary.items()},
    }
