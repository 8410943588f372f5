"""The books of a run, kept as its games come in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from trickrules.catalog import AnyRules
from trickrules.lab.estimates import PairTally, Tally
from trickrules.lab.games import Setting
from trickrules.lab.measures import Values
from trickrules.lab.results import Comparison, Row, Simulation

_OF_THE_CONTRACT = ("bid", "redeal", "misdeal", "alone")


class Entry(NamedTuple):
    """One game, and whether it `differs` from the first setting's. `None`: it was left out."""

    values: Values
    differs: bool | None


class Account:
    """The sums of one setting's games."""

    def __init__(self, names: Sequence[str], *, keeps_rows: bool) -> None:
        self._tallies = {name: Tally() for name in names}
        self._keeps_rows = keeps_rows
        self._rows: list[Row] = []
        self.games = 0

    def add(self, values: Values, source: Row) -> None:
        for name, tally in self._tallies.items():
            tally.add(values[name])
        if self._keeps_rows:
            self._rows.append({"game": self.games, **source, **values})
        self.games += 1

    def simulation(self, rules: AnyRules) -> Simulation:
        summary = {name: tally.estimate() for name, tally in self._tallies.items()}
        return Simulation(rules=rules, games=self.games, summary=summary, rows=self._rows)


class Ledger:
    """Sums for each setting, and for each later setting against the first."""

    def __init__(
        self, settings: Sequence[Setting], names: Sequence[str], seeds: range, *, keeps_rows: bool
    ) -> None:
        self._settings = settings
        self._seeds = seeds
        self._accounts = [Account(names, keeps_rows=keeps_rows) for _ in settings]
        self._pairs = [{name: PairTally() for name in names} for _ in settings]
        self._differed = [0] * len(settings)
        self._left_out = [0] * len(settings)

    def add(self, games: Sequence[Entry]) -> None:
        """Enter the next seed: its game in each setting."""
        source = {"seed": self._seeds[self._accounts[0].games]}
        for place, (values, differs) in enumerate(games):
            self._accounts[place].add(values, source)
            self._differed[place] += bool(differs)
            self._left_out[place] += differs is None
            for name, pair in self._pairs[place].items() if place else ():
                pair.add(games[0].values[name], values[name])

    def simulation(self, place: int) -> Simulation:
        return self._accounts[place].simulation(self._settings[place].rules)

    def comparisons(self) -> list[Comparison]:
        first = self.simulation(0)
        return [self._comparison(first, place) for place in range(1, len(self._settings))]

    def _comparison(self, first: Simulation, place: int) -> Comparison:
        setting = self._settings[place]
        is_same, follows = self._is_same_as_first(setting), setting.leader is not None
        return Comparison(
            a=first,
            b=self.simulation(place),
            differences={
                name: pair.estimate(cannot_differ=is_same or (follows and name in _OF_THE_CONTRACT))
                for name, pair in self._pairs[place].items()
            },
            differed=self._differed[place],
            same_contract=follows,
            left_out=self._left_out[place],
        )

    def _is_same_as_first(self, setting: Setting) -> bool:
        # A user's own rules are equal by name, even with different functions.
        first = self._settings[0]
        own_rules = zip(first.rules._own_rules(), setting.rules._own_rules(), strict=False)
        is_equal = evolve(setting, leader=None) == first
        return is_equal and all(a.function == b.function for a, b in own_rules)
