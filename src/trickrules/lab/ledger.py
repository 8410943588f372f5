"""The books of a run, kept as its games come in."""

from __future__ import annotations

from collections.abc import Sequence

from trickrules.lab.estimates import PairTally, Tally
from trickrules.lab.games import Setting
from trickrules.lab.measures import Values
from trickrules.lab.results import Comparison, Row, Simulation


class Ledger:
    """Sums for each setting, and for each later setting against the first."""

    def __init__(
        self, settings: Sequence[Setting], names: Sequence[str], seeds: range, *, keeps_rows: bool
    ) -> None:
        self._settings = settings
        self._seeds = seeds
        self._keeps_rows = keeps_rows
        self._games = 0
        self._rows: list[list[Row]] = [[] for _ in settings]
        self._tallies = [{name: Tally() for name in names} for _ in settings]
        self._pairs = [{name: PairTally() for name in names} for _ in settings[1:]]

    def add(self, games: Sequence[Values]) -> None:
        """Enter the next seed: its game in each setting."""
        for values, tallies, rows in zip(games, self._tallies, self._rows, strict=True):
            for name, tally in tallies.items():
                tally.add(values[name])
            if self._keeps_rows:
                rows.append({"game": self._games, "seed": self._seeds[self._games], **values})
        for values, pairs in zip(games[1:], self._pairs, strict=True):
            for name, pair in pairs.items():
                pair.add(games[0][name], values[name])
        self._games += 1

    def simulation(self, place: int) -> Simulation:
        return Simulation(
            rules=self._settings[place].rules,
            games=self._games,
            summary={name: tally.estimate() for name, tally in self._tallies[place].items()},
            rows=self._rows[place],
        )

    def comparisons(self) -> list[Comparison]:
        first, comparisons = self.simulation(0), []
        for place, pairs in enumerate(self._pairs, start=1):
            is_same = self._is_same_as_first(self._settings[place])
            differences = {
                name: pair.estimate(is_same_setting=is_same) for name, pair in pairs.items()
            }
            comparisons.append(
                Comparison(a=first, b=self.simulation(place), differences=differences)
            )
        return comparisons

    def _is_same_as_first(self, setting: Setting) -> bool:
        # A user's own rules are equal by name, even with different functions.
        first = self._settings[0]
        own_rules = zip(first.rules._own_rules(), setting.rules._own_rules(), strict=False)
        return setting == first and all(a.function == b.function for a, b in own_rules)
