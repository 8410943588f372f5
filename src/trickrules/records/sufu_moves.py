"""One move of a 数譜, as the tournaments and the blogs write it."""

from __future__ import annotations

import re

from attrs import frozen

from trickrules.core.errors import NotationError
from trickrules.core.messages import say
from trickrules.core.text import quoted
from trickrules.qk.actions import PASS, Action
from trickrules.qk.events import Seen
from trickrules.qk.hidden.rebuilding import read_seen
from trickrules.qk.notation import parse_action

TAGS = {"cut": "GC", "revolution": "RR", "strongest_joker": "IN"}
_RULES = {tag: rule for rule, tag in TAGS.items()} | {
    "グロタンカット": "cut",
    "グロタンディーク素数切り": "cut",
    "ラマヌジャン革命": "revolution",
    "革命": "revolution",
}

IN_REVOLUTION = re.compile(r"\[ ?R ?\]", re.IGNORECASE)
_DRAW = re.compile(r"D ?(?:[({]([^(){}]*)[)}] ?,?|,|(?=%|パス|PASS|$))")
_TAG = re.compile(rf"[\[(] ?({'|'.join(_RULES)}) ?[\])]")
_PENALTY = re.compile(
    r",? ?(?:P ?(?:[({]([^(){}]*)[)}]|([0-9]{1,3}) ?枚?)?|[\[(] ?ペナルティー? ?[\])])$"
)
_PASSES = ("%", "%%", "パス", "PASS")


@frozen
class Move:
    """What a line claims. Every claim is checked against the game."""

    draw: Seen | None
    action: Action | None  # none if the record stops after a draw
    in_revolution: bool
    rule: str | None  # that a tag names
    is_foul: bool
    penalty: Seen | int | None  # the cards, their count, or nothing said
    goes_out: bool


def read_move(text: str) -> Move:
    """`text` is half width, with single spaces."""
    rest, in_revolution = IN_REVOLUTION.subn("", text.upper())
    rest, tags = _TAG.sub("", rest).strip(), {_RULES[tag] for tag in _TAG.findall(rest)}
    if len(tags) > 1:
        raise NotationError(say("records.sufu.tags", text=quoted(text)))
    goes_out, rest = rest.endswith("#"), rest.removesuffix("#").rstrip()

    draw: Seen | None = None
    if drawing := _DRAW.match(rest):
        draw, rest = read_seen(drawing[1] or "?"), rest[drawing.end() :]
    penalty: Seen | int | None = None
    if foul := _PENALTY.search(rest):
        cards, count = foul.groups()
        penalty = int(count) if count else None if cards is None else read_seen(cards)
        rest = rest[: foul.start()]

    action: Action | None = None
    if rest.replace(" ", "") in _PASSES:
        action = PASS
    elif "?" in rest:
        raise NotationError(say("records.sufu.unknown_play", text=quoted(text)))
    elif rest.strip() or not draw or foul or tags or goes_out:
        action = parse_action(rest.strip())
    return Move(
        draw, action, bool(in_revolution), min(tags, default=None), bool(foul), penalty, goes_out
    )
