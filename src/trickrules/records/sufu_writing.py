"""Writing a 数譜, in the form that the tournaments use."""

from __future__ import annotations

import string
from collections import defaultdict
from collections.abc import Sequence

from trickrules import qk
from trickrules.core.errors import RecordError
from trickrules.core.messages import say
from trickrules.core.text import half_width
from trickrules.qk.cards import write_row
from trickrules.records import reading
from trickrules.records.record import Comments, RulesChoice, Step, steps
from trickrules.records.sufu_lines import name_key
from trickrules.records.sufu_moves import TAGS


def write(state: qk.State, names: Sequence[str] | None, comments: Comments) -> str:
    players = state.rules.players
    order = [(state.first + step) % players for step in range(players)]
    labels = (
        dict(enumerate(_checked(names)))
        if names
        else dict(zip(order, _letters(players), strict=True))
    )
    remarks: defaultdict[int, list[str]] = defaultdict(list)
    for number, text in comments:
        remarks[number] += [f"# {line}" for line in text.splitlines()]

    hands = state._deal.hands
    lines = [*remarks.pop(0, []), *(f"{labels[seat]}:({write_row(hands[seat])})" for seat in order)]
    has_drawn = False
    for step in steps(state):
        if step.seat is not None:
            # A draw shares its line with what follows, unless a remark stands between them.
            start = lines.pop() if has_drawn else f"{labels[step.seat]}:"
            lines += [start + _move(step), *remarks[step.number]]
            has_drawn = isinstance(step.action, qk.Draw) and not remarks[step.number]
    return "\n".join(lines) + "\n"


def _move(step: Step) -> str:
    drawn = "".join(str(card) for e in step.events if isinstance(e, qk.Drew) for card in e.cards)
    if isinstance(step.action, qk.Draw):
        return f"D({drawn})"
    if isinstance(step.action, qk.Pass):
        return "%"
    assert step.ruling
    tag = TAGS.get(step.ruling.rule.removeprefix("qk."))
    mark = f",P({drawn})" if step.ruling.verdict == "foul" else f"[{tag}]" if tag else ""
    goes_out = any(isinstance(event, qk.WentOut) for event in step.events)
    return f"{step.action}{mark}{'#' * goes_out}"


def _letters(players: int) -> Sequence[str]:
    letters = string.ascii_uppercase
    return letters[:players] if players <= len(letters) else [f"P{n + 1}" for n in range(players)]


def _checked(names: Sequence[str]) -> Sequence[str]:
    """Names that the format can carry: it has no way to quote one."""
    if len(set(map(name_key, names))) < len(names):
        raise RecordError(say("records.write.same_names"))
    for name in names:
        plain = " ".join(half_width(name).split())
        try:
            trial = f"{name}:(2)\n~:(3)\n{name}:%\n~:%\n{name}:2#"
            read_back = reading.read(trial, RulesChoice(), []).names
        except RecordError:
            read_back = None
        if read_back != (plain, "~"):
            raise RecordError(say("records.write.name", name=repr(name)))
    return names
