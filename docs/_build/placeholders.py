"""Fills each `<!-- generated: KIND ARGUMENTS -->` of a page with what the library says.

KIND is a function of `examples` or `tables`. Arguments are split as a shell splits them.
Those of the form `name=value` are keywords.
"""

from __future__ import annotations

import re
import shlex

import tables
from site_page import HEADING, Page

import examples

_PIECE = re.compile(
    rf"^```.*?^```$|{HEADING.pattern}|(?P<opening>^<!-- generated: (?P<what>[^\n]*) -->$)"
    r"(?:(?:(?!^<!-- generated: ).)*?^<!-- end -->$)?",
    re.MULTILINE | re.DOTALL,
)
_KEYWORD = re.compile(r"([a-z_]+)=(.*)")


def expanded(markdown: str, page: Page) -> str:
    """The text between a placeholder and its `<!-- end -->` is replaced. A new one needs no end."""

    def filled(piece: re.Match[str]) -> str:
        page.anchor = piece["anchor"] or page.anchor
        if not piece["opening"]:
            return piece[0]
        try:
            text = _generated(page, *shlex.split(piece["what"]))
        except (ValueError, TypeError, KeyError) as error:
            raise ValueError(f"{page.path}: {piece['opening']}: {error!r}") from error
        return f"{piece['opening']}\n\n{text}\n\n<!-- end -->"

    return _PIECE.sub(filled, markdown)


def _generated(page: Page, kind: str, *words: str) -> str:
    keywords = {found[1]: found[2] for word in words if (found := _KEYWORD.fullmatch(word))}
    generate = (vars(examples) | vars(tables))[kind]
    return generate(page, *(word for word in words if not _KEYWORD.fullmatch(word)), **keywords)
