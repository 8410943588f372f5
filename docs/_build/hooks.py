"""What MkDocs calls. The pages are written to read on GitHub, and these fit them to the site."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from site_page import HEADING, language_of

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.pages import Page

_OPENS_REFEREE = re.compile(r'href="[^"]*#open-(en|ja|zh-Hant)"')
_CJK_BETWEEN_TAGS = re.compile(r"(<[^>]*>)|([\u3000-\u9fff\uff00-\uffef]+)")
# Japanese and Chinese draw the same characters differently, so an English page says which it has.
_TERMS = {"en/napoleon-jp.md": "ja", "en/qk.md": "ja", "en/napoleon-tw.md": "zh-Hant"}


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    def with_id(found: re.Match[str]) -> str:
        # A ruling names its rule by this id, so the search must find it.
        is_rule = re.fullmatch(r"(napoleon|qk)\.\w+", found["anchor"])
        rule = f'\n\n<p class="rule-id">{found["anchor"]}</p>' if is_rule else ""
        return f"{found['title']} {{#{found['anchor']}}}{rule}"

    return HEADING.sub(with_id, markdown)


def on_page_content(html: str, page: Page, config: MkDocsConfig, **_: object) -> str:
    # These links lead to the referee's guide, unless the page itself is built beside the manual.
    if config.extra["has_referee"]:
        root = "../" * page.url.count("/")
        html = _OPENS_REFEREE.sub(rf'href="{root}referee/?lang=\1"', html)
    if not (lang := _TERMS.get(page.file.src_uri)):
        return html
    return _CJK_BETWEEN_TAGS.sub(
        lambda found: found[1] or f'<span lang="{lang}">{found[2]}</span>', html
    )


def on_post_page(output: str, page: Page, **_: object) -> str:
    """The theme has one language for the whole site."""
    return output.replace('<html lang="en"', f'<html lang="{language_of(page.file.src_uri)}"', 1)
