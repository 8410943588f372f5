"""What the experiments return, and its rows as CSV."""

from __future__ import annotations

import codecs
import csv
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO, Literal, TextIO, cast

from attrs import field, frozen

from trickrules.catalog import AnyRules
from trickrules.core.checks import did_you_mean, items
from trickrules.core.errors import NotationError, TrickrulesError
from trickrules.core.files import replacing
from trickrules.core.i18n import Translator, say
from trickrules.core.text import half_width, quoted
from trickrules.lab import tables
from trickrules.lab.estimates import Difference, Estimate

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Rows as CSV.


File = str | os.PathLike[str] | TextIO
FILE = "file"
"""The column that names the record of a real game."""


def write_csv(rows: Sequence[Mapping[str, object]], file: File) -> None:
    if not rows:
        raise TrickrulesError("There are no rows to write, because the run had rows=False.")
    if isinstance(file, str | os.PathLike):
        with replacing(file) as opened:
            write_csv_bytes(rows, opened)
        return
    if not hasattr(file, "write"):
        raise NotationError(f"Expected a path or an open text file, not {quoted(file)}.")
    # Quoting keeps a name in one cell, even where spreadsheets split at semicolons.
    is_plain = all(name.isidentifier() for name in rows[0])
    heading = csv.writer(file, quoting=csv.QUOTE_MINIMAL if is_plain else csv.QUOTE_ALL)
    heading.writerow(map(_inert, rows[0]))
    body = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC if FILE in rows[0] else csv.QUOTE_MINIMAL)
    body.writerows(map(_inert, row.values()) for row in rows)


def write_csv_bytes(rows: Sequence[Mapping[str, object]], file: BinaryIO) -> None:
    write_csv(rows, cast("TextIO", codecs.getwriter("utf-8")(file, "backslashreplace")))


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(cell, str) and (
        cell.startswith(("\t", "\r", "\n")) or half_width(cell).lstrip().startswith(tuple("=+-@"))
    ):
        return f"'{cell}"
    return cell


# What the experiments give back.


Row = dict[str, Any]
Value = bool | int | str
Chosen = str | Iterable[str] | None
Verdict = Literal["agreed", "disputed", "unconfirmed", "none"]
SIDE = "rules"
"""The column that says whether a row of a comparison is a's or b's."""
BOT = "bot"
"""The column that says whose a row of a panel is."""
_HARDLY_EVER = 0.05  # of pairs


class Result:
    """What every result can do."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def rows(self) -> list[Row]: ...

    def __str__(self) -> str:
        return self.public_state(Translator(), str)

    def write_csv(self, file: File) -> None:
        """Write the rows to a path or an open text file. `None` is an empty cell."""
        write_csv(self.rows, file)

    def public_state(self, tr: Translator, label: tables.Label) -> str:
        raise NotImplementedError


@frozen(kw_only=True)
class Simulation(Result):
    """Games under one rule set. `print` shows its summary.

    Attributes:
        rules: The rules.
        games: How many games were played, unfinished ones included.
        summary: The `Estimate` of each measure, by name.
        rows: A plain dict a game, with `game`, `seed` and each measure. Empty if rows were off.
        under_other_rules: How many of a survey's games were not played under `rules`.
    """

    rules: AnyRules
    games: int
    summary: dict[str, Estimate] = field(repr=False)
    rows: list[Row] = field(repr=False)
    under_other_rules: int = 0

    def public_state(self, tr: Translator, label: tables.Label) -> str:
        return tables.of_simulation(self, tr, label)

    def plot(self, *, measures: Chosen = None) -> Figure:
        """A Matplotlib figure of each estimate and its interval, or of the named ones."""
        from trickrules.lab import plots

        return plots.of_simulation(self, _chosen(measures, self.summary))


@frozen(kw_only=True)
class Comparison(Result):
    """The same seeds, played under two rule sets. `print` shows the differences.

    Attributes:
        a: The games under the first rules.
        b: The games under the second.
        differences: The `Difference` b − a of each measure, by name.
        differed: How many pairs differed in any action, score or measure.
        same_contract: Whether `b` played the auction, trump and call of `a`.
        left_out: How many pairs had a contract that `b` does not allow, and so empty rows.
    """

    a: Simulation
    b: Simulation
    differences: dict[str, Difference] = field(repr=False)
    differed: int | None = None
    same_contract: bool = False
    left_out: int = 0

    @property
    def same_deals(self) -> bool:
        """Whether the games of a pair had the same hands. If not, intervals are valid but wider."""
        return deal_alike(self.a.rules, self.b.rules)

    @property
    def hardly_differs(self) -> bool:
        """Whether under 5% of pairs differed. Then the bots may simply not use what was changed."""
        pairs = self.a.games - self.left_out
        return self.differed is not None and self.differed < _HARDLY_EVER * pairs

    @property
    def rows(self) -> list[Row]:
        """The rows of `a` and then those of `b`, told apart by the column `rules`."""
        sides = {"a": self.a, "b": self.b}
        return [{SIDE: name, **row} for name, side in sides.items() for row in side.rows]

    def public_state(self, tr: Translator, label: tables.Label) -> str:
        return tables.of_comparison(self, tr, label)

    def plot(self, *, measures: Chosen = None) -> Figure:
        """A Matplotlib figure of each difference and its interval, or of the named ones."""
        from trickrules.lab import plots

        return plots.of_comparisons({"": self}, _chosen(measures, self.differences))


@frozen(kw_only=True)
class Panel(Result):
    """One comparison, repeated under several bots. `print` shows them measure by measure.

    Attributes:
        comparisons: The `Comparison` under each bot, by name.
    """

    comparisons: dict[str, Comparison] = field(repr=False)

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """For each measure, what the bots' intervals say of its sign.

        It is `agreed` if all lie on one side of zero, and `disputed` if some lie on each side: the
        sign depends on the bot. It is `unconfirmed` if only some exclude zero, and else `none`.
        """
        each = [comparison.differences for comparison in self.comparisons.values()]
        return {name: _verdict([changes[name] for changes in each]) for name in each[0]}

    @property
    def rows(self) -> list[Row]:
        """The rows of each comparison in turn, with a column `bot`."""
        return [{BOT: name, **row} for name, it in self.comparisons.items() for row in it.rows]

    def public_state(self, tr: Translator, label: tables.Label) -> str:
        return tables.of_panel(self, tr, label)

    def plot(self, *, measures: Chosen = None) -> Figure:
        """A Matplotlib figure of each bot's differences, or of the named ones."""
        from trickrules.lab import plots

        return plots.of_comparisons(self.comparisons, _chosen(measures, self.verdicts))


class Varied(Result):
    """What a sweep and a grid share."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def comparisons(self) -> tuple[Comparison, ...]: ...

    @property
    def simulations(self) -> tuple[Simulation, ...]:
        """The games with each value, in the order of `values`."""
        return (self.comparisons[0].a, *(comparison.b for comparison in self.comparisons))

    @property
    def rows(self) -> list[Row]:
        """The rows of each value in turn, with a column named after each option."""
        runs = zip(self.cells, self.simulations, strict=True)
        return [{**cell, **row} for cell, run in runs for row in run.rows]

    @property
    def varied_options(self) -> tuple[str, ...]:
        raise NotImplementedError

    @property
    def cells(self) -> list[dict[str, Value]]:
        # The value of each option in each simulation. A list is written as one text.
        plains = (run.rules.settings.plain() for run in self.simulations)
        return [{name: _value(plain[name]) for name in self.varied_options} for plain in plains]

    def public_state(self, tr: Translator, label: tables.Label) -> str:
        return tables.of_varied(self, tr, label)

    def plot(self, *, measures: Chosen = None) -> Figure:
        """A Matplotlib figure of each measure, or of the named ones, against the first option.

        A grid has a line for each value of the second.
        """
        from trickrules.lab import plots

        return plots.of_varied(self, _chosen(measures, self.simulations[0].summary))


@frozen(kw_only=True)
class Sweep(Varied):
    """The same seeds, played with each value of an option. `print` shows them side by side.

    Attributes:
        option: The option's name.
        comparisons: Each later value (`b`) against the first (`a`).
    """

    option: str
    comparisons: tuple[Comparison, ...] = field(repr=False)

    @property
    def values(self) -> tuple[Value, ...]:
        """The option's values, as `rules.replace` takes them. A list is written as one text."""
        return tuple(cell[self.option] for cell in self.cells)

    @property
    def varied_options(self) -> tuple[str, ...]:
        return (self.option,)


@frozen(kw_only=True)
class Grid(Varied):
    """The same seeds, played with each pair of values of two options.

    Attributes:
        options: The options' names.
        comparisons: Each later pair of values (`b`) against the first (`a`).
    """

    options: tuple[str, str]
    comparisons: tuple[Comparison, ...] = field(repr=False)

    @property
    def values(self) -> tuple[tuple[Value, Value], ...]:
        """Each pair of values. The second option changes fastest."""
        first, second = self.options
        return tuple((cell[first], cell[second]) for cell in self.cells)

    @property
    def varied_options(self) -> tuple[str, ...]:
        return self.options


def deal_alike(a: AnyRules, b: AnyRules) -> bool:
    first, second = a.deal(0).dealt, b.deal(0).dealt
    return (first.hands, first.rest) == (second.hands, second.rest)


def _value(plain: Any) -> Value:
    return tables.written(plain) if isinstance(plain, list) else plain


def _verdict(changes: list[Difference]) -> Verdict:
    are_up = [(change.value or 0) > 0 for change in changes if change.excludes_zero]
    if len(set(are_up)) > 1:
        return "disputed"
    return "agreed" if len(are_up) == len(changes) else "unconfirmed" if are_up else "none"


def _chosen(measures: Chosen, known: Mapping[str, object]) -> list[str]:
    if measures is None:
        return list(known)
    names = [measures] if isinstance(measures, str) else items("a list of measures", measures)
    for name in names or [""]:
        if not isinstance(name, str) or name not in known:
            hint = did_you_mean(str(name), known)
            raise NotationError(say("lab.error.no_measure", name=quoted(name), hint=hint))
    return list(map(str, names))
