"""Redraw docs/trick.svg, which the README shows. A test says when it is out of date."""

from pathlib import Path

from trickrules import napoleon
from trickrules.pictures import svg

if __name__ == "__main__":
    trick = napoleon.JAPANESE.resolve_trick("5C AS QH JH 3C", trump="H")
    path = Path(__file__).parents[1] / "trick.svg"
    path.write_text(svg(trick) + "\n", encoding="utf-8", newline="\n")
