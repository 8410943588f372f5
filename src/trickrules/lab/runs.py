"""What every experiment does: check its arms, and play the same seeds in each."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence

from attrs import frozen

from trickrules import napoleon
from trickrules.catalog import AnyRules
from trickrules.core.errors import NotationError, RulesError
from trickrules.core.game import GameRules
from trickrules.core.messages import say
from trickrules.core.text import flag, items, keyword, quoted, whole
from trickrules.lab import workers
from trickrules.lab.games import Setting, checked_rules, first_seed
from trickrules.lab.ledger import Ledger
from trickrules.lab.measures import Measures, Observer
from trickrules.lab.results import Comparison, deal_alike
from trickrules.lab.seating import Bots, seated
from trickrules.lab.starts import Starts

_Arms = Sequence[tuple[object, Bots]]


@frozen
class Run:
    """The arguments that all experiments share."""

    games: int
    seed: int | str
    same_contract: bool
    rotate: bool
    start: Starts
    measures: Measures | None
    jobs: int
    rows: bool
    progress: bool
    max_steps: int

    def settings(self, arms: _Arms) -> list[Setting]:
        return settings_of(arms, self.same_contract, self.rotate, self.start)

    def played(self, arms: _Arms, columns: list[str], *, by_seat: bool = False) -> Ledger:
        settings, first = self.settings(arms), first_seed(self.seed)
        seeds = range(first, first + whole("games", self.games, 1, 2**48))
        by = ["bot"] if self.rotate else ["seat"] if by_seat or are_mixed(settings) else []
        rule_sets = [setting.rules for setting in settings]
        observer = Observer.of(rule_sets, self.measures, by=by, taken=["game", "seed", *columns])
        work = workers.Work(tuple(settings), observer, whole("max_steps", self.max_steps, 1))
        ledger = Ledger(settings, observer.names, seeds, keeps_rows=flag("rows", self.rows))
        progress = flag("progress", self.progress)
        workers.run(work, seeds, ledger.add, jobs=self.jobs, progress=progress)
        return ledger

    def varied(
        self, rules: GameRules, options: Sequence[tuple[str, Iterable[object]]], bots: Bots
    ) -> tuple[list[str], tuple[Comparison, ...]]:
        """The options' names, and each later mix of their values against the first."""
        base, lists = checked_rules(rules), [_values(rules, *pair) for pair in options]
        names = [option for option, _ in options]
        changes = (dict(zip(names, mix, strict=True)) for mix in itertools.product(*lists))
        arms = [(base._replaced(change), bots) for change in changes]
        names = list(map(keyword, names))
        return names, tuple(self.played(arms, names).comparisons())


def _values(rules: GameRules, option: str, values: Iterable[object]) -> list[object]:
    if not isinstance(option, str):
        raise NotationError(f"option must be a name, such as 'hand_size', not {quoted(option)}.")
    given = items("a list of values", values)
    if len(given) < 2:
        raise NotationError(say("lab.error.short_sweep", option=option, count=len(given)))
    seen: list[GameRules] = []
    for value in given:
        try:
            changed = rules._replaced({option: value})
        except RulesError:
            continue  # the other option of a grid may make it fit; if not, it is refused then
        if changed in seen:
            raise NotationError(say("lab.error.value_twice", option=option, value=quoted(value)))
        seen.append(changed)
    return given


def settings_of(arms: _Arms, same_contract: bool, rotate: bool, start: Starts) -> list[Setting]:
    settings: list[Setting] = []
    follows, rotates = flag("same_contract", same_contract), flag("rotate", rotate)
    for given, bots in arms:
        rules = checked_rules(given)
        leader = settings[0] if settings and follows else None
        if settings:
            _check_comparable(settings[0].rules, rules, same_contract=follows)
        settings.append(Setting(rules, seated(bots, rules), rotates, start, leader))
    return settings


def _check_comparable(a: AnyRules, b: AnyRules, *, same_contract: bool) -> None:
    if a._game != b._game:
        raise RulesError(say("lab.error.two_games", a=a._game, b=b._game))
    if same_contract and not isinstance(a, napoleon.Rules):
        raise RulesError(say("lab.error.no_contracts"))
    if same_contract and not deal_alike(a, b):
        raise RulesError(say("lab.error.other_deals"))


def are_mixed(settings: Sequence[Setting]) -> bool:
    return any(bot != settings[0].bots[0] for setting in settings for bot in setting.bots)
