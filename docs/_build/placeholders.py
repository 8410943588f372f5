"""Replaces each line `<!-- generated: KIND ARGUMENTS -->` of a page with what the library says.

Arguments are split as a shell splits them. Those of the form `name=value` are keywords.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable

import tables
from site_page import Page

import examples

KINDS: dict[str, Callable[..., str]] = {
    "hand": examples.hand,
    "trick": examples.trick,
    "follow": examples.follow,
    "bid": examples.bid,
    "score": examples.score,
    "play": examples.play,
    "game": examples.game,
    "compare": examples.compare,
    "differences": tables.differences,
    "presets": tables.presets,
    "options": tables.options,
    "glossary": tables.glossary,
    "commands": tables.commands,
}
_PLACEHOLDER = re.compile(r"<!-- generated: (.*) -->\s*")
_ANCHOR = re.compile(r"#+ .*\{#(\S+)\}\s*")
_KEYWORD = re.compile(r"([a-z_]+)=(.*)")


def expanded(markdown: str, path: str) -> str:
    page, lines, is_code = Page(path), [], False
    for line in markdown.split("\n"):
        if line.startswith("```"):
            is_code = not is_code
        elif not is_code and (heading := _ANCHOR.fullmatch(line)):
            page.anchor = heading[1]
        elif not is_code and (placeholder := _PLACEHOLDER.fullmatch(line)):
            try:
                line = f"\n{_generated(page, *shlex.split(placeholder[1]))}\n"
            except (ValueError, TypeError, KeyError) as error:
                raise ValueError(f"{path}: {line}: {error!r}") from error
        lines.append(line)
    return "\n".join(lines)


def _generated(page: Page, kind: str, *words: str) -> str:
    keywords = {found[1]: found[2] for word in words if (found := _KEYWORD.fullmatch(word))}
    return KINDS[kind](page, *(word for word in words if not _KEYWORD.fullmatch(word)), **keywords)
