"""A file of the numbers that a player has by heart."""

import re

from trickrules.core.errors import NotationError, RecordError, RulesError
from trickrules.core.messages import say
from trickrules.core.text import half_width, quoted
from trickrules.qk.notation import as_play
from trickrules.records.house_rules import read_file
from trickrules.records.record import located
from trickrules.records.text import decoded

_BETWEEN = re.compile(r"""[\s,;"']+""")
_GROUPED = re.compile(r"(?<![\w,])\d{1,3}(,\d{3})+(?![\w,])")
_DIGITS = re.compile("[1-9][0-9]{0,431}")  # as many as cards can spell


def read_known(path: str) -> list[int]:
    """Numbers in digits or as cards, between spaces, commas or lines. `#` starts a remark."""
    data = read_file(path)
    numbers: list[int] = []
    try:
        for place, line in enumerate(decoded(data).split("\n"), start=1):
            with located(line=place):
                numbers += _numbers(half_width(line.partition("#")[0].partition("＃")[0]))
        if not numbers:
            raise RecordError(say("qk.error.known_empty"))
    except RecordError as error:
        raise RulesError(say("core.error.at", place=path, cause=error)) from None
    return numbers


def _numbers(line: str) -> list[int]:
    if grouped := _GROUPED.search(line):
        raise NotationError(say("qk.error.known_commas", text=quoted(grouped[0])))
    return [_number(word) for word in _BETWEEN.split(line) if word]


def _number(word: str) -> int:
    if _DIGITS.fullmatch(word):
        return int(word)
    try:
        number = as_play(word).number
    except NotationError:
        number = None
    if not number:
        raise NotationError(say("qk.error.known_word", text=quoted(word)))
    return number
