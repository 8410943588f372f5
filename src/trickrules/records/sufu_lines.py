"""The lines of a post, each taken alone: a move, what may be a mistyped one, or other text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from trickrules.core.errors import NotationError
from trickrules.qk.notation import with_carets
from trickrules.records.sufu_moves import IN_REVOLUTION, WORDS, Move, read_move
from trickrules.records.text import LONGEST_ACTION, plain_line

FOOTNOTE = re.compile(
    r"(?: ?(?:[*※] ?[0-9]{1,2}|[\[(](?:\^|注)[0-9]{1,2}[\])]|\[[0-9]{1,2}\]|†))+$"
)
# A bullet, and a move number.
_START = re.compile(r"(?:[->*•] |・)?(?:\(?([0-9]{1,6}) ?[.)] ?|([0-9]{1,6})手目(?:[,.:] ?| ))?")
_ASIDE = re.compile(r"([^:]*:.*?) ?(?:←|//|※(?![0-9])) ?(.*)")
_SIGNS = re.compile(r"[0-9ATJQKXDP%#=*^|?×]")
_BRACKETED_WORDS = re.compile(r"[\[(【][^\x00-\x7f]+[\])】]?|\[[A-Z]*\]?")
_CAPTION = re.compile(
    r"(?i)(?:\*[0-9]|※|\[?\^|[▲△↑↓]|\W?(?:図|写真|画像|表|注|fig\w*|photo|picture|image)\b"
    r"|\W?[図表注] ?[0-9]|\W?(?:写真|画像)|f:id:|.*https?://"
    r"|(?:[先後][手攻]|勝者|winner|first) ?: ?\w$)"
)
_TIME = re.compile(r"(?<![A-Za-z0-9])[0-9]{1,2}:[0-5][0-9](?![0-9A-Za-z=])")
_TITLE_WORD = re.compile(
    r"(?i)\b(?:round|game|match|table|date|time|year|score|no)\b|[第回戦局日時年点数]|(?:^|\W)[0-9]+$"
)


class Line(NamedTuple):
    number: int
    raw: str
    text: str = ""  # half width, with single spaces and no move number; empty after a `#`
    move_number: int | None = None
    is_listed: bool = False  # numbered as moves are, and not as sentences about them
    name: str = ""  # what stands before the last colon
    move: Move | None = None  # what follows it, if that can be read
    aside: str = ""  # a remark after the move

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def move_text(self) -> str:
        return _parts(self.text)[1]

    @property
    def is_a_caption(self) -> bool:
        """Whether it starts as a caption or a footnote does, or is a figure: `Round: 2`, `9:45`."""
        is_a_figure = self.move_text.isdigit() and _TITLE_WORD.search(self.name)
        has_a_time = not self.move and _TIME.search(self.text)
        return bool(is_a_figure or has_a_time or _CAPTION.match(self.text))


def name_key(name: str) -> str:
    return name.replace(" ", "").casefold()


def lines_of(text: str) -> Iterator[Line]:
    """Each line that is not blank."""
    number, place = 1, 0
    for found in re.finditer(r"\S.*", text):
        number, place = number + text.count("\n", place, found.start()), found.start()
        raw = found[0].rstrip()
        if raw.startswith(("#", "＃")):
            yield Line(number, raw[1:].removeprefix(" "))
        elif plain := plain_line(with_carets(raw[: 2 * LONGEST_ACTION])):
            yield _line(number, raw, plain[:LONGEST_ACTION])


def is_like_a_move(text: str, *, slips: int = 1) -> bool:
    """Whether a text is made of the signs of a move, but for so many slips of the finger."""
    plain, words = WORDS.subn("", text.upper())
    plain = re.sub(r"[ ,.;:(){}\[\]【】「」]", "", _BRACKETED_WORDS.sub("", plain))
    others, signs = _SIGNS.subn("", plain)
    return others.isascii() and len(others) <= min(slips, signs + words) and signs + words > 0


def _line(number: int, raw: str, plain: str) -> Line:
    mark = "".join(IN_REVOLUTION.findall(plain[:5]))
    plain = plain.removeprefix(mark).lstrip()
    start = _START.match(plain)
    assert start
    index = start[1] or start[2]
    text = mark + (plain[start.end() :] or plain)
    line = Line(number, raw, text, int(index) if index else None, bool(start[1]), _parts(text)[0])
    if line.name:
        for said, aside in _without_notes(text):
            name, move = _parts(said)
            with suppress(NotationError):
                return line._replace(text=said, name=name, move=read_move(move), aside=aside)
    return line


def _without_notes(text: str) -> Iterator[tuple[str, str]]:
    """The line without the remark at its end, without its footnote mark too, and as it stands."""
    aside = _ASIDE.fullmatch(text)
    said, remark = aside.groups() if aside else (text, "")
    yield said, remark
    yield FOOTNOTE.sub("", said), remark
    yield text, ""


def _parts(text: str) -> tuple[str, str]:
    label, _, move = text.rpartition(":")
    name, marks = IN_REVOLUTION.subn("", label)
    return name.strip(), "[R]" * bool(marks) + move.strip()
