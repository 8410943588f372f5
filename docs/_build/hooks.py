"""What MkDocs calls. Nothing else in this folder imports MkDocs, so tests can run without it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mkdocs.exceptions import PluginError
from placeholders import expanded
from site_page import language_of

if TYPE_CHECKING:
    from mkdocs.structure.pages import Page

_CJK_BETWEEN_TAGS = re.compile(r"(<[^>]*>)|([\u3000-\u9fff\uff00-\uffef]+)")


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    try:
        return expanded(markdown, page.file.src_uri)
    except ValueError as error:
        raise PluginError(str(error)) from error


def on_page_content(html: str, page: Page, **_: object) -> str:
    """Japanese and Chinese draw the same characters differently, so an English page says which."""
    if not (lang := page.meta.get("terms")):
        return html
    return _CJK_BETWEEN_TAGS.sub(
        lambda found: found[1] or f'<span lang="{lang}">{found[2]}</span>', html
    )


def on_post_page(output: str, page: Page, **_: object) -> str:
    """The theme has one language for the whole site."""
    return output.replace('<html lang="en"', f'<html lang="{language_of(page.file.src_uri)}"', 1)
