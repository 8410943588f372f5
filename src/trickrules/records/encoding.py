"""Which encoding a file is in. A file that could be in several is refused, never guessed at.

Old encodings carry no mark, and the same bytes are often valid in many. So each reading is priced
in bits, by how unusual its characters are, and one is taken only if it is by far the cheapest.
"""

from __future__ import annotations

import codecs
import re
from contextlib import suppress
from itertools import islice

from trickrules.core.errors import RecordError
from trickrules.core.i18n import say
from trickrules.core.text import quoted

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # it starts as UTF-16's does, so it is tried first
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_WINDOWS = {"shift_jis": "cp932", "big5": "cp950"}  # what people mean by these names
_READ = ("cp932", "cp950")  # the other encodings below are only there to be told apart from these

_KANA, _COMMON, _RARE, _ABSURD = 7, 12, 18, 40
_BEYOND_DOUBT = 6
# The first code of each range of two-byte characters, and the price of one.
_RANGES = {
    "cp932": {0: _KANA, 0x839F: _COMMON, 0x989F: _RARE, 0xF040: _ABSURD, 0xFA40: _RARE},
    "cp950": {0: _KANA, 0xA2AF: _COMMON, 0xC6A1: _ABSURD, 0xC940: _RARE, 0xF9D6: _COMMON},
    "euc_jp": {0: _RARE, 0xA1A1: _KANA, 0xA6A1: _RARE, 0xB0A1: _COMMON, 0xD0A1: _RARE},
    "gbk": {0: _RARE, 0xA1A1: _KANA, 0xA4A1: _RARE, 0xB0A1: _COMMON, 0xD8A1: _RARE},
    "euc_kr": {0: _RARE, 0xB0A1: _COMMON, 0xC9A1: _ABSURD},
}
_WORD = re.compile(rb"[\x40-\xff]+")  # no lower byte is ever half of a character
_MOST_WORDS = 1_000
_HALF_WIDTH = re.compile("[@-~]?[｡-ﾟ]+[@-~]?")
_SYLLABLES = re.compile(
    "(?:(?:(?:[ｷｼﾁ]ﾞ?|ﾋ[ﾞﾟ]?|[ﾆﾐﾘ])[ｬ-ｮ]|(?:[ｳｼﾃ]ﾞ?|[ﾁﾌ])[ｧｨｪｫ]|[ｶ-ﾄ]ﾞ|[ﾊ-ﾎ][ﾞﾟ]|[ｱ-ﾜ])ｰ?[ｯﾝ]?ｰ?･?)++"
)
_WESTERN = re.compile(
    r"(?:[ -~]|(?<![À-ÿ]{2})[À-ÿ]|[ŠšŽžŒœ](?=[a-z]|$)"
    r"|[‘“«¿¡](?=[A-Za-z]{2}|$)|(?<![À-ÿ])[’”»…·°\xa0]"
    r"|(?:^|(?<=[a-z]))[–—](?=[A-Za-z]{2}|$))+"
)
_ALPHABETS = {"cp1252": _WESTERN, "cp1251": re.compile("[А-я][а-яё]{2,}")}
_CUT_SHORT = re.compile(rb"[\xe2-\xe9\xef][\x80-\xbf]?$")


def decode(data: bytes, encoding: str | None) -> str:
    """A byte-order mark leaves no doubt, so it overrules `encoding`."""
    asked = None if encoding is None else _checked(encoding)
    known = next((name for mark, name in _MARKS.items() if data.startswith(mark)), asked)
    if known is None and b"\0" in data:
        known = _unmarked_utf16(data)
    try:
        text = data.decode(known or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        if known:
            raise RecordError(say("records.file.not_in", encoding=known), line=line) from None
        return _guessed(data, line)
    if not known and (shift := text.find("\x1b$B")) >= 0:
        line = text.count("\n", 0, shift) + 1
        raise RecordError(say("records.file.doubtful", encodings="iso2022_jp"), line=line)
    return text


def _checked(encoding: str) -> str:
    try:
        "".encode(encoding)
        name = codecs.lookup(encoding).name
    except (LookupError, TypeError, ValueError):
        raise RecordError(say("records.file.no_encoding", name=quoted(encoding))) from None
    return _WINDOWS.get(name, name)


def _unmarked_utf16(data: bytes) -> str:
    name = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    # A stray NUL does not make a text UTF-16: every one of its line ends would have one.
    if data.count(b"\n") > 2 * data.count(b"\0") or len(data) > 20 * data.count(b"\0") < 60:
        line = data.count(b"\n", 0, data.index(0)) + 1
        raise RecordError(say("records.file.encoding"), line=line)
    return name


def _guessed(data: bytes, line: int) -> str:
    # Each word counts once: a name is no likelier for standing on every line.
    words = dict.fromkeys(word[0][:200] for word in _WORD.finditer(data) if not word[0].isascii())
    sample = list(islice(words, _MOST_WORDS))
    prices = {"utf-8": sum(map(_price_as_damaged_utf8, sample))}
    texts = {}
    for name in (*_RANGES, *_ALPHABETS):
        with suppress(UnicodeDecodeError):
            texts[name] = data.decode(name)
            prices[name] = sum(_price(word.decode(name, "ignore"), name) for word in sample)
    best = min(prices.values())
    likely = [name for name in prices if prices[name] < best + _BEYOND_DOUBT]
    if best > _RARE / 2 * sum(map(len, sample)) or "utf-8" in likely:
        raise RecordError(say("records.file.encoding"), line=line)
    if len(likely) == 1 and likely[0] in _READ:
        return texts[likely[0]]
    raise RecordError(say("records.file.doubtful", encodings=", ".join(likely)), line=line)


def _price(word: str, encoding: str) -> int:
    foreign = [sign for sign in word if not sign.isascii()]
    if encoding in _ALPHABETS:
        return len(foreign) * (_KANA if _ALPHABETS[encoding].fullmatch(word) else _ABSURD)
    price = 0
    for run in _HALF_WIDTH.findall(word):
        price += len(run) * (_KANA - 2 if len(run) > 1 and _SYLLABLES.fullmatch(run) else _RARE)
    for sign in _HALF_WIDTH.sub("", "".join(foreign)):
        code = int.from_bytes(sign.encode(encoding, "replace"))
        ranges = _RANGES[encoding]
        if encoding == "gbk" and code % 256 < 0xA1:  # its extension, which runs across the ranges
            price += _RARE
        else:
            price += ranges[max(it for it in ranges if it <= code)] if code > 255 else _ABSURD
    return price


def _price_as_damaged_utf8(word: bytes) -> int:
    whole = _CUT_SHORT.sub(b"", word)
    signs = [sign for sign in whole.decode(errors="replace") if not sign.isascii()]
    prices = (_COMMON - 2 if "\u2000" <= sign != "\ufffd" or sign <= "ÿ" else 30 for sign in signs)
    return sum(prices) + _KANA * (whole != word)
