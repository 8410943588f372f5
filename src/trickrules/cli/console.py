"""Printing to whatever console there is, in the user's language."""

from __future__ import annotations

import codecs
import io
import json
import locale
import os
import re
import sys
from collections.abc import Sequence

import click

from trickrules.core.errors import NotationError
from trickrules.core.voice import language

_STAND_INS = dict(zip("♣♦♥♠†×“”", 'CDHS+*""', strict=True))
# Control codes, and the marks that turn the text after them around or break its line.
_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def prepare() -> None:
    """Let a console that lacks ♠ or Japanese show something else in its place."""
    codecs.register_error("trickrules", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="trickrules")


def echo(text: str = "", *, err: bool = False) -> None:
    """Print. A record's names and remarks cannot send control codes to the terminal."""
    click.echo(_CONTROLS.sub(lambda match: ascii(match[0]).strip("'"), text), err=err)


def one_line(text: str) -> str:
    """So that a name cannot pass for a line of ours."""
    return text.replace("\n", "\\n")


def echo_json(data: object) -> None:
    text = json.dumps(data, indent=2, ensure_ascii=not is_unicode())
    click.echo(_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def is_unicode() -> bool:
    return "utf" in (getattr(sys.stdout, "encoding", None) or "").lower()


def locale_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    try:
        name = next(filter(None, names), None) or locale.getlocale()[0] or "en"
        return language(name)
    except (NotationError, ValueError):
        return "en"


def asked_language(arguments: Sequence[str]) -> str:
    """The language for an error, which may come before the arguments have been understood."""
    flags = re.findall(r"(?:^|\0)--lang[=\0]([^\0]*)", "\0".join(arguments))
    try:
        return language(flags[-1])
    except (IndexError, NotationError):
        return locale_language()


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(sign, ascii(sign).strip("'")) for sign in missing), error.end
