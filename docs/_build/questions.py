"""A placeholder's arguments, as a question to the library."""

from __future__ import annotations

from typing import Any

import trickrules
from trickrules import napoleon

_METHODS = {
    "trick": "resolve_trick",
    "follow": "judge_play",
    "play": "judge_play",
    "bid": "judge_bid",
}
_COUNTS = ("number", "taken", "deck_size")
_FLAGS = ("revolution", "locked", "alone", "changed_trump", "won_first_trick")


def rules_of(preset: str, changes: str = "") -> Any:
    """`changes` is `option=value; option=value`."""
    pairs = (change.split("=") for change in changes.split(";") if change)
    return trickrules.preset(preset).replace(**{name.strip(): value for name, value in pairs})


def ask(rules: Any, kind: str, subject: str, given: dict[str, str]) -> Any:
    facts: dict[str, Any] = dict(given)
    if facts.get("taken") == "all":
        facts["taken"] = rules.total_points
    facts |= {name: int(facts[name]) for name in _COUNTS if name in facts}
    facts |= {name: facts[name] == "yes" for name in _FLAGS if name in facts}
    if kind == "score":
        return rules.settle(bid=subject, **facts)
    return getattr(rules, _METHODS[kind])(subject, **facts)


def outcome(answer: Any) -> str:
    """As `expect=` writes it: the winning card, `won` or `lost`, or the verdict."""
    if isinstance(answer, napoleon.Trick):
        return str(answer.card)
    if isinstance(answer, napoleon.Settlement):
        return "won" if answer.won else "lost"
    return str(answer.verdict)


def check(outcomes: list[str], expect: str) -> None:
    """The prose around an example states its answer, so another answer must stop the build."""
    if outcomes != expect.split():
        raise ValueError(f"The page expects {expect!r}, but the library says {outcomes}.")


def after_calling_the_blind(rules: napoleon.Rules) -> napoleon.State:
    """A deal at the first lead, where Napoleon has called a card of the blind and kept it."""
    state = rules.deal(seed=1)
    while state.phase != "play":
        if state.phase == "auction":
            action: Any = "pass" if state.bid else state.legal_actions()[1]
        elif state.phase == "trump":
            action = "trump S"
        elif state.phase == "call":
            action = napoleon.Call(state.blind[0])
        else:
            action = napoleon.Discard(state.at(0).hands[0][: rules.blind_size])
        state = state.apply(action)
    return state
