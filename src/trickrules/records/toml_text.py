"""TOML as people type it, with the line of each key for errors."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable
from typing import Any

import tomli

from trickrules import napoleon, qk
from trickrules.core.errors import RecordError
from trickrules.core.messages import say
from trickrules.core.text import half_width, keyword, quoted

RECORD_KEYS = ("format", "names", "first", "hands", "rest", "shuffles", "key", "actions", "rules")
_KNOWN = [*RECORD_KEYS, "preset", *napoleon.Rules._kinds(), *qk.Rules._kinds()]
_QUOTES = str.maketrans("“”‘’", "\"\"''")
_BOOLEAN = re.compile(r"(?im)^([^=\n]*=[ \t]*)(true|false)\b")
_KEY = re.compile(r"""[ \t]*+\[?[ \t]*+(?:rules\.)?["']?([\w-]+)["']?[ \t]*[=\].]""", re.IGNORECASE)
_TOKEN = re.compile(r'''#[^\n]*|(""".*?"""|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?)|(\])''', re.DOTALL)
_MOST_TITLES = 100
_MOST_DOTS = 1_000  # the parser takes quadratic time over a key such as a.a.a.a


class Document:
    """A parsed file. Its keys are in their one spelling, and `titles` are the lines above them."""

    def __init__(self, text: str) -> None:
        lines = text.split("\n")
        self.titles: list[str] = []
        for number, line in enumerate(lines):
            if line.strip() and not half_width(line).lstrip().startswith("#"):
                if len(self.titles) == _MOST_TITLES or not _is_title(half_width(line)):
                    break
                self.titles.append(line.strip())
                lines[number] = ""
        self._text, data = _parsed("\n".join(lines))
        self._lines: dict[str, int] = {}
        for number, line in enumerate(self._text.split("\n"), start=1):
            if key := _KEY.match(line):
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


def _is_title(line: str) -> bool:
    """A line such as `min_bid 13` or `min-bid: 13` is a mistyped option, not a title."""
    if "=" in line or line.lstrip().startswith("["):
        return False
    words = re.split(r"[\s:]+", keyword(line[:200]))
    starts = ["_".join(words[:count]) for count in (1, 2, 3)]
    return len(words) > 6 or not any(
        difflib.get_close_matches(start, _KNOWN, cutoff=0.85)
        for start in starts
        if start != "rules"
    )


def _parsed(text: str) -> tuple[str, dict[str, Any]]:
    """Valid TOML is taken as it stands, so that names keep their width and their quotes."""
    mended = _BOOLEAN.sub(lambda m: m[1] + m[2].lower(), half_width(text).translate(_QUOTES))
    if any(_TOKEN.sub("", each).count(".") > _MOST_DOTS for each in (text, mended)):
        raise RecordError(say("records.toml.deep"), line=1)
    try:
        try:
            return text, tomli.loads(text)
        except tomli.TOMLDecodeError:
            return mended, tomli.loads(mended)
    except RecursionError:
        raise RecordError(say("records.toml.deep"), line=1) from None
    except ValueError as error:  # a number with too many digits has no line
        lines = mended.rstrip("\n").split("\n")
        line = min(getattr(error, "lineno", len(lines)), len(lines))
        facts = {"cause": getattr(error, "msg", str(error)), "text": quoted(lines[line - 1])}
        raise RecordError(say("records.toml.invalid", **facts), line=line) from None
