"""Turning a file into text and lines, and the limits on anything that is read."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from trickrules.core.errors import RecordError
from trickrules.core.i18n import say
from trickrules.core.text import half_width, quoted
from trickrules.qk.notation import with_carets

FORMAT = 1
"""The version of the JSON and TOML that this release writes."""

MOST_BYTES = 10_000_000
MOST_ACTIONS = 100_000
MOST_REMARKS = 100_000
MOST_GAMES = 1_000
LONGEST_ACTION = 1_000


def decoded(data: object, encoding: str | None = None) -> str:
    """Return the text of a file, with `\\n` between its lines and no byte-order mark.

    Bytes are Unicode unless `encoding` names another encoding. A byte-order mark overrules it.
    """
    if not isinstance(data, str | bytes | bytearray):
        raise RecordError(f"Expected text or bytes, not {quoted(data)}.")
    check_size(data)
    text = data if isinstance(data, str) else _decode(bytes(data), encoding)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def _decode(data: bytes, encoding: str | None) -> str:
    unicode = json.detect_encoding(data)
    name = encoding if encoding is not None and unicode == "utf-8" else unicode
    try:
        text = data.decode(name)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(name, "ignore").count("\n") + 1
    except (LookupError, TypeError, ValueError):
        raise RecordError(say("records.file.no_encoding", name=quoted(encoding))) from None
    else:
        # UTF-16 without a mark and ISO-2022-JP can both pass for UTF-8, and would be garbled.
        stray = re.search("\0|\x1b[$]", text)
        if not stray:
            return text
        line = text.count("\n", 0, stray.start()) + 1
    raise RecordError(say("records.file.encoding", encoding=name), line=line)


def plain_line(line: str) -> str:
    """Return a line in half width, with single spaces and without a terminal's colour codes."""
    return " ".join(half_width(re.sub(r"\x1b\[[0-9;]*m", "", line)).split())


class Line(NamedTuple):
    number: int
    raw: str  # as it was written
    text: str  # as `plain_line` gives it. A remark that starts with `#` has none


def lines_of(text: str) -> Iterator[Line]:
    """Yield each line that is not blank."""
    number, place = 1, 0
    for found in re.finditer(r"\S.*", text):
        number, place = number + text.count("\n", place, found.start()), found.start()
        raw = found[0].rstrip()
        if raw.startswith(("#", "＃")):
            yield Line(number, raw[1:].removeprefix(" "), "")
        elif plain := plain_line(with_carets(raw[: 2 * LONGEST_ACTION])):
            yield Line(number, raw, plain[:LONGEST_ACTION])


def name_key(name: str) -> str:
    """Return what two spellings of one player's name have in common."""
    return name.replace(" ", "").casefold()


def check_size(data: str | bytes | bytearray) -> None:
    is_wide = isinstance(data, str) and len(data) <= MOST_BYTES and not data.isascii()
    size = len(str(data).encode(errors="replace")) if is_wide else len(data)
    if size > MOST_BYTES:
        raise RecordError(say("records.file.large", most=MOST_BYTES // 10**6))


def check_action_count(count: int, *, path: str | None = None) -> None:
    if count > MOST_ACTIONS:
        raise RecordError(say("records.file.actions", most=f"{MOST_ACTIONS:,}"), path=path)


def check_remark_count(count: int) -> None:
    if count > MOST_REMARKS:
        raise RecordError(say("records.file.remarks", most=f"{MOST_REMARKS:,}"))


def check_game_count(count: int) -> None:
    if count > MOST_GAMES:
        raise RecordError(say("records.file.games", most=f"{MOST_GAMES:,}"))


def short_action(text: str) -> str:
    if len(text) > LONGEST_ACTION:
        raise RecordError(say("records.file.long", most=f"{LONGEST_ACTION:,}"))
    return text


def check_format(number: object) -> None:
    if type(number) is not int or number < 1:
        raise RecordError(say("records.file.format", value=quoted(number)))
    if number > FORMAT:
        raise RecordError(say("records.file.newer", value=quoted(number), known=FORMAT))
