"""Bring the manual's generated text and pictures up to date: `python docs/_build/refresh.py`.

They are committed, so that the pages read in a checkout. A test fails while any is stale.
"""

from __future__ import annotations

from pathlib import Path

from placeholders import expanded
from site_page import Page

from trickrules import napoleon
from trickrules.pictures import svg

DOCS = Path(__file__).parents[1]


def fresh() -> dict[Path, str]:
    """What each file that has anything generated should hold."""
    trick = napoleon.JAPANESE.resolve_trick("5C AS QH JH 3C", trump="H")
    files = {DOCS / "trick.svg": svg(trick) + "\n"}  # the README shows it
    for path in sorted(DOCS.rglob("*.md")):
        page = Page(path.relative_to(DOCS).as_posix())
        files[path] = expanded(path.read_text(encoding="utf-8"), page)
        files |= {DOCS / name: text for name, text in page.pictures.items()}
    return files


def stale(files: dict[Path, str]) -> list[Path]:
    changed = [
        path
        for path, text in files.items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    ]
    return sorted([*changed, *set(DOCS.glob("pictures/**/*.*")).difference(files)])


if __name__ == "__main__":
    wanted = fresh()
    for path in stale(wanted):
        print(path.relative_to(DOCS.parent))
        if path in wanted:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(wanted[path], encoding="utf-8", newline="\n")
        else:
            path.unlink()
