"""The lab's measures, taken of games that people played."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import evolve

from trickrules.catalog import AnyRules, AnyState
from trickrules.core.errors import NotationError, RecordError, RulesError, TrickrulesError
from trickrules.core.game import GameRules, GameState
from trickrules.core.messages import say
from trickrules.core.own_rule import OwnRule
from trickrules.core.text import file_fault, items, quoted
from trickrules.lab.ledger import Account
from trickrules.lab.measures import Measures, Observer
from trickrules.lab.results import Simulation
from trickrules.lab.spreadsheet import FILE
from trickrules.records.api import read_records
from trickrules.records.record import Record
from trickrules.records.text import MOST_BYTES

_Source = str | os.PathLike[str] | Record | GameState
_ENDINGS = (".txt", ".toml")


def survey(
    records: _Source | Iterable[_Source],
    *,
    rules: GameRules | None = None,
    extensions: Iterable[OwnRule] = (),
    measures: Measures | None = None,
) -> Simulation:
    """Estimate each measure over real games, to set beside a simulation.

    Seats are counted from the one that went first. A row has its `file` in place of a seed. The
    result's `rules` are those of the most games. Cards that a record leaves unknown are made up, so
    take no measure of hidden hands from such a record.

    Args:
        records: A folder or a file, or a list of those, of records or of states. Of a folder, every
            `.txt` and `.toml` file is read, in the folders below it too.
        rules: As in `read_records`.
        extensions: As in `read_records`.
        measures: As in `simulate`.

    Raises:
        RecordError: If a file cannot be read or breaks the rules. It names the file.
    """
    sources = [records] if _is_source(records) else items("a folder of records", records)
    own = tuple(extensions) if isinstance(extensions, Iterable) else extensions
    games = [game for source in sources for game in _games(source, rules, own)]
    if not games:
        raise TrickrulesError(say("lab.error.no_records"))
    rule_sets: Counter[AnyRules] = Counter(state.rules for _, state in games)
    if len(kinds := sorted({each._game for each in rule_sets})) > 1:
        raise RulesError(say("lab.error.two_games", a=kinds[0], b=kinds[1]))
    observer = Observer.of(list(rule_sets), measures, by=[], taken=["game", FILE])
    account = Account(observer.names, keeps_rows=True)
    for file, state in games:
        account.add(observer(state, file or f"game {account.games}"), {FILE: file})
    [(usual, count)] = rule_sets.most_common(1)
    return evolve(account.simulation(usual), under_other_rules=len(games) - count)


def files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = (it for it in path.rglob("*") if it.suffix.lower() in _ENDINGS and it.is_file())
    return sorted(file for file in files if not file.name.startswith("."))


def _is_source(thing: object) -> bool:
    return isinstance(thing, str | os.PathLike | Record | GameState)


def _games(
    source: object, rules: GameRules | None, extensions: Iterable[OwnRule]
) -> Iterator[tuple[str | None, AnyState]]:
    if isinstance(source, str | os.PathLike):
        for path in files_in(Path(source)):
            for record in _read(path, rules, extensions):
                assert isinstance(record.state, AnyState)
                yield str(path), record.state
    elif isinstance(state := source.state if isinstance(source, Record) else source, AnyState):
        yield None, state
    else:
        raise NotationError(f"Expected a path, a record or a state, not {quoted(source)}.")


def _read(path: Path, rules: GameRules | None, extensions: Iterable[OwnRule]) -> Iterable[Record]:
    try:
        with path.open("rb") as file:
            return read_records(file.read(MOST_BYTES + 1), rules=rules, extensions=extensions)
    except RecordError as error:
        cause = say("core.error.at", place=path, cause=error)
        raise RecordError(cause, breaks_rules=error.breaks_rules, ruling=error.ruling) from None
    except (OSError, ValueError) as error:
        if isinstance(error, TrickrulesError):
            raise
        raise RecordError(say("core.error.at", place=path, cause=file_fault(error))) from None
