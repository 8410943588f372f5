"""Writing a 数譜, in the form that the tournaments use."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Sequence
from typing import cast

from trickrules import qk
from trickrules.core.errors import RecordError
from trickrules.core.i18n import say
from trickrules.qk.cards import write_row
from trickrules.records.record import Comments, Step, lettered, steps
from trickrules.records.sufu.lines import TAGS


def write(state: qk.State, names: Sequence[str] | None, comments: Comments) -> str:
    if state.dealt.position:
        raise RecordError(say("records.write.position"))
    players = state.rules.players
    order = [(state.first + step) % players for step in range(players)]
    labels = dict(enumerate(names) if names else zip(order, lettered(players), strict=True))
    remarks: defaultdict[int, list[str]] = defaultdict(list)
    for number, text in comments:
        remarks[number] += [f"# {line}" for line in text.splitlines()]

    hands = state.dealt.hands
    lines = [*remarks.pop(0, []), *(f"{labels[seat]}:({write_row(hands[seat])})" for seat in order)]
    has_drawn = False
    for before, step in itertools.pairwise(steps(state)):
        # Without `[R]`, a game that starts in revolution could pass for an ordinary one.
        mark = "[R]" * (
            state.rules.start_in_revolution and cast("qk.State", before.state).revolution
        )
        start = "" if step.seat is None else f"{labels[step.seat]}:{mark}"
        # A draw shares its line with the rest of the turn, unless a remark stands between them.
        if has_drawn and not isinstance(step.action, qk.Resign | qk.Stop):
            start = lines.pop()
        lines += [start + _move(step), *remarks[step.number]]
        has_drawn = isinstance(step.action, qk.Draw) and not remarks[step.number]
        has_drawn &= (
            step.state.to_act == step.seat
        )  # the player may have drawn up to the hand limit
    return "\n".join(lines) + "\n"


def _move(step: Step) -> str:
    drawn = "".join(str(card) for e in step.events if isinstance(e, qk.Drew) for card in e.cards)
    match step.events[0]:
        case qk.Drew():
            return f"D({drawn})"
        case qk.Passed():
            return "%"
        case qk.Fouled(penalty=penalty) if penalty:
            mark = f",P({drawn})"
        case qk.Played(rule=rule) if tag := TAGS.get(rule.removeprefix("qk.")):
            mark = f"[{tag}]"
        case _:
            mark = ""
    goes_out = any(isinstance(event, qk.WentOut) for event in step.events)
    return f"{step.action}{mark}{'#' * goes_out}"
