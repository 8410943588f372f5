"""One move of a 数譜, as the tournaments and the blogs write it."""

from __future__ import annotations

import functools
import re
from contextlib import suppress

from attrs import frozen

from trickrules.core.errors import NotationError
from trickrules.core.messages import say
from trickrules.core.text import quoted
from trickrules.qk.actions import PASS, Action, Resign, Stop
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
_DRAW = re.compile(r"D ?(?:[({]([^(){}]*)[)}] ?,?|,|(?=%|パス|PASS|退出|切断|$))")
_TAG = re.compile(rf"[\[(] ?({'|'.join(_RULES)}) ?[\])]")
_PENALTY = re.compile(
    r",? ?(?:P ?(?:[({]([^(){}]*)[)}]|([0-9]{1,3}) ?枚?)?|[\[(] ?ペナルティー? ?[\])])$"
)
_PASSES = ("%", "%%", "パス", "PASS")
_LEAVING = ("退出", "切断", "投了")
WORDS = re.compile(
    f"{'|'.join(_RULES)}|パス|PASS|ペナルティー?|DRAW|DISCARD|RESIGN|{'|'.join(_LEAVING)}"
)
"""The words that a move may have."""
_DECIMAL = re.compile(r"(?=.*[01])[1-9][0-9]*(?:=[1-9][0-9]*(?:[*^][1-9][0-9]*)*)?")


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
    digits: str = ""  # the play, if it is in decimal digits that other cards could spell too
    is_cut_off: bool = False  # 切断, which is resigning only if no move follows

    @property
    def ends(self) -> bool:
        """Whether it may be the last move of a game."""
        return self.goes_out or isinstance(self.action, Resign | Stop)


STOPPING = Move(None, Stop(), False, None, False, None, False)


@functools.lru_cache(maxsize=256)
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
    digits = re.sub(" ?([=*^]) ?", r"\1", rest.strip().replace("×", "*"))
    digits = digits if _DECIMAL.fullmatch(digits) else ""
    if rest.replace(" ", "") in _PASSES:
        action = PASS
    elif rest.strip(" ([])") in _LEAVING:
        action = Resign()
    elif digits:
        with suppress(NotationError):  # only a joker spells the 0 of 409
            action = parse_action(digits)
    elif "?" in rest:
        raise NotationError(say("records.sufu.unknown_play", text=quoted(text)))
    elif rest.strip() or not draw or foul or tags or goes_out:
        action = parse_action(rest.strip())
    rule = min(tags, default=None)
    return Move(
        draw,
        action,
        bool(in_revolution),
        rule,
        bool(foul),
        penalty,
        goes_out,
        digits,
        "切断" in rest,
    )
