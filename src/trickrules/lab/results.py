"""What the experiments return, and its rows as CSV."""

from __future__ import annotations

import codecs
import csv
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO, Literal, TextIO, cast

from attrs import field, frozen

from trickrules.catalog import AnyRules
from trickrules.core.errors import NotationError, TrickrulesError
from trickrules.core.files import replacing
from trickrules.core.text import half_width, quoted
from trickrules.lab import tables
from trickrules.lab.estimates import Difference, Estimate
from trickrules.lab.tables import Chosen

if TYPE_CHECKING:
    from matplotlib.figure import Figure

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
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and (
        cell.startswith(("\t", "\r", "\n")) or half_width(cell).lstrip().startswith(tuple("=+-@"))
    ):
        return f"'{cell}"
    return cell


Row = dict[str, Any]
Value = bool | int | str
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
        return tables.Display(self, "en", None, in_words=False).table()

    def describe(self, lang: str = "en", *, measures: Chosen = None) -> str:
        """Write the table in a language's words, where `print` uses the measures' names.

        It has the named `measures`, or else all that are not the same in every game.
        """
        return tables.Display(self, lang, measures).table()

    def plot(self, *, measures: Chosen = None, lang: str = "en") -> Figure:
        """Draw the figures of `describe`, with their intervals, as a Matplotlib figure.

        Japanese and Chinese need a font that has them. Without one, the labels are in English.
        """
        from trickrules.lab import plots

        return plots.draw(self, lang, measures)

    def write_csv(self, file: File) -> None:
        """Write the rows to a path or an open text file. `None` is an empty cell."""
        write_csv(self.rows, file)

    def by_label(self) -> Mapping[str, Comparison]:
        # The comparisons in this result, each under the label that tells it from the others.
        return {}


@frozen(kw_only=True)
class Simulation(Result):
    """Games under one rule set. `print` shows its summary.

    Attributes:
        rules: The rules.
        games: How many games were played, unfinished ones included.
        summary: The `Estimate` of each measure, by name.
        rows: A plain dict a game, with `game`, `seed` and each measure. Empty if rows were off.
        under_other_rules: How many of a survey's games were not played under `rules`.
        filled_in: How many of a survey's records leave cards or moves unknown.
    """

    rules: AnyRules
    games: int
    summary: dict[str, Estimate] = field(repr=False)
    rows: list[Row] = field(repr=False)
    under_other_rules: int = 0
    filled_in: int = 0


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

    def by_label(self) -> Mapping[str, Comparison]:
        return {"": self}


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

    def by_label(self) -> Mapping[str, Comparison]:
        return self.comparisons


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

    def by_label(self) -> Mapping[str, Comparison]:
        return dict(zip(map(tables.cell_name, self.cells[1:]), self.comparisons, strict=True))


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
