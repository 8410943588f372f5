"""Questions that leave something out, such as the suit that a led joker asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from attrs import evolve

from trickrules.core.errors import RulesError
from trickrules.core.messages import Message
from trickrules.core.ruling import Decision

D = TypeVar("D", bound=Decision)


class UndecidedError(RulesError):
    """The answer depends on an argument that was not given. `cases` has it for each value."""

    def __init__(self, *args: object, needs: str = "", cases: Iterable[tuple[Any, Any]] = ()):
        super().__init__(*args)
        self.needs = needs
        self.cases: dict[Any, Decision] = dict(cases)


def cases_of(answer: Callable[[Any], D], values: Iterable[Any]) -> dict[Any, D]:
    """The answer for each value with which the question makes sense. There must be one."""
    cases, faults = {}, []
    for value in values:
        try:
            cases[value] = answer(value)
        except RulesError as fault:
            faults.append(fault)
    if not cases:
        raise faults[0]
    return cases


def agree(cases: Mapping[Any, Decision]) -> bool:
    return len({case._outcome for case in cases.values()}) == 1


def assuming(decision: D, *assumed: Message) -> D:
    """A decision that begins by saying what it took for granted."""
    return evolve(decision, why=(*assumed, *decision._why)) if assumed else decision
