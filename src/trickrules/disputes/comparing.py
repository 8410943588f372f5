"""Asking one question under many rules. Each answer comes from asking again, not from a table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import frozen

from trickrules.catalog import PRESETS, preset
from trickrules.core.errors import RulesError
from trickrules.core.game import GameRules
from trickrules.core.messages import Explainable, Names
from trickrules.core.ruling import Stored, later
from trickrules.core.text import as_text, items
from trickrules.core.undecided import UndecidedError
from trickrules.disputes.changes import Change, asked, outcome, what_would_change

__all__ = ["Agreement", "Change", "what_would_change", "where_rules_differ"]


@frozen
class Agreement(Stored):
    """Rule sets that give the same winner, verdict or outcome.

    Attributes:
        names: The rule sets, in the order given.
        answers: What each of them answered. They agree, but perhaps by different rules. There are
            none if the question makes no sense under them.
        reason: Why it makes no sense, if it does not.
    """

    names: tuple[str, ...]
    answers: tuple[Any, ...] = ()
    reason: str | None = None
    _error: RulesError | None = later(None, is_shown=False)

    @property
    def answer(self) -> Any:
        """The first of the answers, or `None`."""
        return self.answers[0] if self.answers else None

    @property
    def _gist(self) -> object:
        """What rule sets must share to agree."""
        cases = self._error.cases if isinstance(self._error, UndecidedError) else {}
        return self.reason, outcome(self.answer), {key: outcome(it) for key, it in cases.items()}

    def explain(self, lang: str = "en", *, names: Names = None) -> str:
        """The first answer in words, or else why the question makes no sense."""
        said = self._error or self.answer
        return (
            said.explain(lang, names=names)
            if isinstance(said, Explainable)
            else str(self.reason or said)
        )


def where_rules_differ(
    question: Callable[[Any], Any], rule_sets: Mapping[str, GameRules] | Iterable[GameRules | str]
) -> tuple[Agreement, ...]:
    """Ask a question under each rule set, and group their names by the answer.

    Args:
        question: A function of the rules, such as `lambda rules: rules.judge_play("57")`.
        rule_sets: Rules by name, such as `napoleon.PRESETS`; or a list of rules and preset names.
    """
    groups: list[Agreement] = []
    for name, rules in _named(rule_sets).items():
        try:
            new = Agreement((name,), (asked(question, rules),))
        except RulesError as error:
            new = Agreement((name,), reason=str(error), error=error)
        for place, group in enumerate(groups):
            if group._gist == new._gist:
                groups[place] = Agreement(
                    group.names + new.names, group.answers + new.answers, new.reason, new._error
                )
                break
        else:
            groups.append(new)
    return tuple(groups)


def _named(rule_sets: object) -> dict[str, GameRules]:
    if isinstance(rule_sets, Mapping):
        pairs = list(rule_sets.items())
    else:
        given = items("rule sets, such as napoleon.PRESETS", rule_sets)
        names = {rules: name for name, rules in PRESETS.items()}
        pairs = [
            (names.get(each, repr(each)) if isinstance(each, GameRules) else each, each)
            for each in given
        ]
    return {
        as_text(name): each if isinstance(each, GameRules) else preset(each) for name, each in pairs
    }
