"""TOML as people type it, with the line of each key for errors."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable
from typing import Any

import tomli

from trickrules.core.errors import RecordError
from trickrules.core.messages import say
from trickrules.core.text import half_width, keyword, quoted
from trickrules.records.record import located
from trickrules.records.text import MOST_REMARKS, check_remark_count, plain_line
from trickrules.records.titles import is_a_title

_BOOLEAN = re.compile(r"(?i)\b(?:true|false)\b")
# A comment, a text as TOML quotes it, or one between the quotes of a word processor.
_QUOTED = re.compile(
    r"""[#＃](.*)|("{3}(?s:.*?)(?:"{3}|\Z)|"(?:[^"\\\n]|\\.)*+"(?=\W|$)|'[^'\n]*+'(?=\W|$))"""
    r"""|["“”＂](.*?)(?:["“”＂](?=[^\S\n]*+(?:[,\]}#=，、］｝＃＝]|$))|($))"""
    r"""|['‘’＇](.*?)(?:['‘’＇](?=[^\S\n]*+(?:[,\]}#=，、］｝＃＝]|$))|($))""",
    re.MULTILINE,
)
_KEY = re.compile(
    r"""(?m)^[ \t]*+\[?[ \t]*+(?:rules\.)?["']?([\w-]+)["']?[ \t]*[=\].]""", re.IGNORECASE
)
_TOKEN = re.compile(r'''#[^\n]*|(""".*?"""|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?)|(\])''', re.DOTALL)
_MOST_TITLES = 100
_MOST_DOTS = 1_000  # the parser takes quadratic time over a key such as a.a.a.a


class Document:
    """A parsed file. Its keys are in their one spelling, and `titles` are the lines above them."""

    def __init__(self, text: str) -> None:
        self.titles: list[str] = []
        for comment in itertools.islice(
            re.finditer(r"(?m)^[ \t]*+[#＃]", text), MOST_REMARKS, None
        ):
            with located(line=text.count("\n", 0, comment.start()) + 1):
                check_remark_count(MOST_REMARKS + 1)
        kept, place = [], 0
        for line in re.finditer(r"(?m)^[^\S\n]*+([^\s#＃].*)", text):
            if len(self.titles) == _MOST_TITLES or not is_a_title(plain_line(line[1][:2000])):
                break
            self.titles.append(line[1].strip())
            kept.append(text[place : line.start()])
            place = line.end()
        self._text, data = _parsed("".join([*kept, text[place:]]))
        self._lines: dict[str, int] = {}
        number, place = 1, 0
        for key in _KEY.finditer(self._text):
            number, place = number + self._text.count("\n", place, key.start()), key.start()
            self._lines.setdefault(keyword(key[1]), number)
        self.data = self.with_plain_keys(data)

    def line_of(self, *keys: str) -> int | None:
        """The line of the first of these keys that the file has."""
        return next(filter(None, (self._lines.get(keyword(key)) for key in keys)), None)

    def lines_in(self, key: str, count: int) -> list[int | None]:
        """The line of each text in a list."""
        line = self.line_of(key)
        lines: list[int | None] = []
        if line:
            rest = self._text.split("\n", line - 1)[-1]
            place = rest.find("=")
            for token in _TOKEN.finditer(rest, place + 1):
                if token[2]:
                    break
                line += rest.count("\n", max(place, 0), token.start())
                place = token.start()
                lines += [line] if token[1] else []
        return (lines + [line] * count)[:count]

    def with_plain_keys(self, table: dict[str, Any]) -> dict[str, Any]:
        plain: dict[str, Any] = {}
        for key, value in table.items():
            if keyword(key) in plain:
                raise RecordError(
                    say("core.error.given_twice", name=keyword(key)), line=self.line_of(key)
                )
            plain[keyword(key)] = value
        return plain


def has_keys(text: str, keys: Iterable[str]) -> bool:
    pattern = rf"""(?im)^[ \t]*(?:["']?(?:{"|".join(keys)})["']?[ \t]*=|\[rules\])"""
    return re.search(pattern, half_width(text)) is not None


def _parsed(text: str) -> tuple[str, dict[str, Any]]:
    try:
        try:
            return text, _loaded(text)
        except tomli.TOMLDecodeError:
            text = _mended(text)
            return text, _loaded(text)
    except RecursionError:
        raise RecordError(say("records.toml.deep"), line=1) from None
    except ValueError as error:  # a number with too many digits has no line
        lines = text.rstrip("\n").split("\n")
        line = min(getattr(error, "lineno", len(lines)), len(lines))
        facts = {"cause": getattr(error, "msg", str(error)), "text": quoted(lines[line - 1])}
        raise RecordError(say("records.toml.invalid", **facts), line=line) from None


def _loaded(text: str) -> dict[str, Any]:
    if _TOKEN.sub("", text).count(".") > _MOST_DOTS:
        raise RecursionError
    return tomli.loads(text)


def _mended(text: str) -> str:
    """Full-width signs, curly quotes, `True` and code fences put right, outside quotes alone."""
    pieces, place = [], 0
    for found in _QUOTED.finditer(text):
        comment, sound, double, is_open, single, is_open_too = found.groups()
        if comment is not None:
            piece = "#"
        elif double is not None and is_open is None:
            piece = f'"{double}"'
        elif single is not None and is_open_too is None:
            piece = f"'{single}'"
        else:
            piece = sound or found[0]
        pieces += [_plain(text[place : found.start()]), piece]
        place = found.end()
    return "".join([*pieces, _plain(text[place:])])


def _plain(text: str) -> str:
    unfenced = re.sub(r"(?m)^```\w*$", "", half_width(text))
    return _BOOLEAN.sub(lambda word: word[0].lower(), unfenced)
