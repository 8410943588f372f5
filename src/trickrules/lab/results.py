"""What the experiments give back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from trickrules.catalog import AnyRules
from trickrules.core.errors import NotationError
from trickrules.core.messages import say
from trickrules.core.text import did_you_mean, items, quoted
from trickrules.core.voice import Voice
from trickrules.lab import tables
from trickrules.lab.estimates import Difference, Estimate
from trickrules.lab.spreadsheet import File, write_csv

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Row = dict[str, Any]
Chosen = str | Iterable[str] | None
SIDE = "rules"
"""The column that says whether a row of a comparison is a's or b's."""


@frozen(kw_only=True)
class Simulation:
    """Games under one rule set. `print` shows its summary.

    Attributes:
        rules: The rules.
        games: How many games were played, unfinished ones included.
        summary: The `Estimate` of each measure, by name.
        rows: A plain dict a game, with `game`, `seed` and each measure. Empty if rows were off.
    """

    rules: AnyRules
    games: int
    summary: dict[str, Estimate] = field(repr=False)
    rows: list[Row] = field(repr=False)

    def __str__(self) -> str:
        return self._table(Voice(), str)

    def _table(self, voice: Voice, label: tables.Label) -> str:
        return tables.of_simulation(self, voice, label)

    def write_csv(self, file: File) -> None:
        """Write the rows to a path or an open text file. `None` is an empty cell."""
        write_csv(self.rows, file)

    def plot(self, *, measures: Chosen = None) -> Figure:
        """A Matplotlib figure of each estimate and its interval, or of the named ones."""
        from trickrules.lab import plots

        return plots.of_simulation(self, _chosen(measures, self.summary))


@frozen(kw_only=True)
class Comparison:
    """The same seeds, played under two rule sets. `print` shows the differences.

    Attributes:
        a: The games under the first rules.
        b: The games under the second.
        differences: The `Difference` b − a of each measure, by name.
    """

    a: Simulation
    b: Simulation
    differences: dict[str, Difference] = field(repr=False)

    @property
    def same_deals(self) -> bool:
        """Whether the games of a pair had the same hands. If not, intervals are valid but wider."""
        return self.a.rules.deal(0)._deal == self.b.rules.deal(0)._deal

    @property
    def rows(self) -> list[Row]:
        """The rows of `a` and then those of `b`, told apart by the column `rules`."""
        sides = {"a": self.a, "b": self.b}
        return [{SIDE: name, **row} for name, side in sides.items() for row in side.rows]

    def __str__(self) -> str:
        return self._table(Voice(), str)

    def _table(self, voice: Voice, label: tables.Label) -> str:
        return tables.of_comparison(self, voice, label)

    def write_csv(self, file: File) -> None:
        """Write the rows to a path or an open text file. `None` is an empty cell."""
        write_csv(self.rows, file)

    def plot(self, *, measures: Chosen = None) -> Figure:
        """A Matplotlib figure of each difference and its interval, or of the named ones."""
        from trickrules.lab import plots

        return plots.of_comparison(self, _chosen(measures, self.differences))


@frozen(kw_only=True)
class Sweep:
    """The same seeds, played with each value of an option. `print` shows them side by side.

    Attributes:
        option: The option's name.
        comparisons: Each later value (`b`) against the first (`a`).
    """

    option: str
    comparisons: tuple[Comparison, ...] = field(repr=False)

    @property
    def simulations(self) -> tuple[Simulation, ...]:
        """The games with each value, in the order given."""
        return (self.comparisons[0].a, *(comparison.b for comparison in self.comparisons))

    @property
    def values(self) -> tuple[bool | int | str, ...]:
        """The option's values, as `rules.replace` takes them. A list is written as one text."""
        plain = (each.rules._plain()[self.option] for each in self.simulations)
        return tuple(tables.written(it) if isinstance(it, list) else it for it in plain)

    @property
    def rows(self) -> list[Row]:
        """The rows of each value in turn, with a column named after the option."""
        runs = zip(self.values, self.simulations, strict=True)
        return [{self.option: value, **row} for value, run in runs for row in run.rows]

    def __str__(self) -> str:
        return self._table(Voice(), str)

    def _table(self, voice: Voice, label: tables.Label) -> str:
        return tables.of_sweep(self, voice, label)

    def write_csv(self, file: File) -> None:
        """Write the rows to a path or an open text file. `None` is an empty cell."""
        write_csv(self.rows, file)

    def plot(self, *, measures: Chosen = None) -> Figure:
        """A Matplotlib figure of each measure, or of the named ones, against the option."""
        from trickrules.lab import plots

        return plots.of_sweep(self, _chosen(measures, self.simulations[0].summary))


def _chosen(measures: Chosen, known: Mapping[str, object]) -> list[str]:
    if measures is None:
        return list(known)
    names = [measures] if isinstance(measures, str) else items("a list of measures", measures)
    for name in names or [""]:
        if not isinstance(name, str) or name not in known:
            hint = did_you_mean(str(name), known)
            raise NotationError(say("lab.error.no_measure", name=quoted(name), hint=hint))
    return list(map(str, names))
