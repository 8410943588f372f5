"""From bytes, as people save them, to text; and the limits on anything that is read."""

from __future__ import annotations

import codecs
import re

from trickrules.core.errors import RecordError
from trickrules.core.messages import say
from trickrules.core.text import quoted

FORMAT = 1
"""The version of the JSON and TOML that this release writes."""

MOST_BYTES = 10_000_000
MOST_ACTIONS = 100_000
LONGEST_ACTION = 1_000

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # it starts as UTF-16's does, so it is tried first
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
# What Big5 and EUC-JP turn into when they are read as Shift_JIS.
_GARBLED = re.compile("[\uff61-\uff9f\ue000-\uf8ff]")


def decoded(data: object) -> str:
    """The text of a file, with `\\n` between its lines and no byte-order mark."""
    if not isinstance(data, str | bytes | bytearray):
        raise RecordError(f"Expected text or bytes, not {quoted(data)}.")
    check_size(data)
    text = data if isinstance(data, str) else _decode(bytes(data))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def check_size(data: str | bytes | bytearray) -> None:
    is_wide = isinstance(data, str) and len(data) <= MOST_BYTES and not data.isascii()
    size = len(str(data).encode(errors="replace")) if is_wide else len(data)
    if size > MOST_BYTES:
        raise RecordError(say("records.file.large", most=MOST_BYTES // 10**6))


def check_action_count(count: int, *, path: str | None = None) -> None:
    if count > MOST_ACTIONS:
        raise RecordError(say("records.file.actions", most=f"{MOST_ACTIONS:,}"), path=path)


def short_action(text: str) -> str:
    if len(text) > LONGEST_ACTION:
        raise RecordError(say("records.file.long", most=f"{LONGEST_ACTION:,}"))
    return text


def check_format(number: object) -> None:
    if type(number) is not int or number < 1:
        raise RecordError(say("records.file.format", value=quoted(number)))
    if number > FORMAT:
        raise RecordError(say("records.file.newer", value=quoted(number), known=FORMAT))


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if encoding is None and b"\0" in data:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        text = None if encoding else _attempt(data, "cp932")
        if text is None or (
            _GARBLED.search(text) and (_attempt(data, "big5") or _attempt(data, "euc_jp"))
        ):
            raise RecordError(
                say("records.file.encoding"),
                line=data.count(b"\n", 0, error.start) + 1,
            ) from None
        return text


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None
