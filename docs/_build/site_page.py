"""The page that is being built: its language, its preset, and the words around examples."""

from __future__ import annotations

import functools
import hashlib
import posixpath
import re
import tomllib
from dataclasses import dataclass, field
from html import escape
from pathlib import Path, PurePosixPath
from typing import Any

from trickrules.core.i18n import LANGUAGES, Translator

HEADING = re.compile(r'(?P<title>^#+ [^\n]*) <a id="(?P<anchor>[^"\n]+)"></a>$', re.MULTILINE)
"""A heading with an address that does not depend on its words, as GitHub and the site both read."""


def heading(level: int, title: str, anchor: str) -> str:
    return f'{"#" * level} {title} <a id="{anchor}"></a>'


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
    pictures: dict[str, str] = field(default_factory=dict)  # by their paths under docs/

    @property
    def lang(self) -> str:
        return language_of(self.path)

    @property
    def tr(self) -> Translator:
        return Translator(self.lang)

    @property
    def preset(self) -> str:
        """A rule book is named after its preset."""
        return PurePosixPath(self.path).stem

    def say(self, key: str, **facts: object) -> str:
        return str(data("words")[self.lang][key]).format(**facts)

    def picture(self, svg: str, name: str, alt: str, detail: str = "") -> str:
        """A picture as Markdown. `name` says what it shows, and pages share those that are alike."""
        words = "-".join(re.findall(r"[A-Za-z0-9]+", name))[:40]
        mark = hashlib.sha256((name + detail).encode()).hexdigest()[:4]  # `2^3` and `2*3` have the same words
        path = f"pictures/{self.lang}/{words}-{mark}.svg"
        self.pictures[path] = svg + "\n"
        return f"![{inert(alt)}]({self.link(path)})"

    def link(self, path: str, anchor: str = "") -> str:
        relative = posixpath.relpath(path, posixpath.dirname(self.path) or ".")
        return f"{relative}#{anchor}" if anchor else relative


def table(heads: list[str], rows: list[list[str]], kind: str = "") -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    body = "\n".join(
        "| " + " | ".join(cell.replace("|", "&#124;") for cell in line) + " |" for line in lines
    )
    return f'<div class="{kind}" markdown>\n\n{body}\n\n</div>' if kind else body


def inert(words: str) -> str:
    """Plain words as Markdown: `2*3*5` is not emphasis."""
    return re.sub(r"([*\[\]])", r"\\\1", escape(words, quote=False))
