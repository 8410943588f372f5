"""Writing a 数譜, in the form that the tournaments use."""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Sequence

from trickrules import qk
from trickrules.core.errors import RecordError
from trickrules.core.i18n import say
from trickrules.core.text import half_width, quoted
from trickrules.qk.cards import write_row
from trickrules.records.record import Comments, RulesChoice, Step, lettered, steps
from trickrules.records.sufu import replay
from trickrules.records.sufu.lines import TAGS, name_key
from trickrules.records.toml.document import RECORD_KEYS, has_keys

_LONGEST_NAME = 100  # with the longest move, a line stays below the limit


def write(state: qk.State, names: Sequence[str] | None, comments: Comments) -> str:
    if state.dealt.position:
        raise RecordError(say("records.write.position"))
    players = state.rules.players
    order = [(state.first + step) % players for step in range(players)]
    labels = (
        dict(enumerate(_checked(names)))
        if names
        else dict(zip(order, lettered(players), strict=True))
    )
    remarks: defaultdict[int, list[str]] = defaultdict(list)
    for number, text in comments:
        if "\0" in text:  # it would make the file look like UTF-16
            raise RecordError(say("records.write.text", text=quoted(text)))
        remarks[number] += [f"# {line}" for line in text.splitlines()]

    hands = state.dealt.hands
    lines = [*remarks.pop(0, []), *(f"{labels[seat]}:({write_row(hands[seat])})" for seat in order)]
    has_drawn = False
    for step in itertools.islice(steps(state), 1, None):
        # A draw shares its line with the rest of the turn, unless a remark stands between them.
        start = "" if step.seat is None else f"{labels[step.seat]}:"
        if has_drawn and not isinstance(step.action, qk.Resign | qk.Stop):
            start = lines.pop()
        lines += [start + _move(step), *remarks[step.number]]
        has_drawn = isinstance(step.action, qk.Draw) and not remarks[step.number]
        has_drawn &= step.state.to_act == step.seat  # he may have drawn up to the hand limit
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


def _checked(names: Sequence[str]) -> Sequence[str]:
    """Names that the format can carry: it has no way to quote one."""
    if len(set(map(name_key, names))) < len(names):
        raise RecordError(say("records.write.same_names"))
    for name in names:
        plain = " ".join(half_width(name).split())
        try:
            trial = f"{name}:(2)\n~:(3)\n{name}:%\n~:%\n{name}:2#"
            read_back = replay.read(trial, RulesChoice()).names
        except RecordError:
            read_back = None
        is_toml = has_keys(trial, (*RECORD_KEYS, "preset"))
        if (
            is_toml
            or read_back != (plain, "~")
            or len(name) > _LONGEST_NAME
            or re.search("[:\0]", plain)
        ):
            raise RecordError(say("records.write.name", name=quoted(name)))
    return names
