"""The page that is being built: its language, its preset, and the words around examples."""

from __future__ import annotations

import functools
import posixpath
import tomllib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from trickrules.core.voice import LANGUAGES
from trickrules.core.voice import Voice


@functools.cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def language_of(path: str) -> str:
    folder = path.partition("/")[0]
    return folder if folder in LANGUAGES else "en"


@dataclass
class Page:
    path: str  # under docs/
    anchor: str = ""  # of the section that has been reached

    @property
    def lang(self) -> str:
        return language_of(self.path)

    @property
    def voice(self) -> Voice:
        return Voice(self.lang)

    @property
    def preset(self) -> str:
        """A rule book is named after its preset."""
        return PurePosixPath(self.path).stem

    def say(self, key: str, **facts: object) -> str:
        return str(data("words")[self.lang][key]).format(**facts)

    def link(self, path: str, anchor: str = "") -> str:
        relative = posixpath.relpath(path, posixpath.dirname(self.path) or ".")
        return f"{relative}#{anchor}" if anchor else relative


def table(heads: list[str], rows: list[list[str]], kind: str = "") -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    body = "\n".join(
        "| " + " | ".join(cell.replace("|", "&#124;") for cell in line) + " |" for line in lines
    )
    return f'<div class="{kind}" markdown>\n\n{body}\n\n</div>' if kind else body
