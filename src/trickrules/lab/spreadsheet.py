"""Rows as CSV."""

from __future__ import annotations

import csv
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TextIO

from trickrules.core.errors import NotationError, TrickrulesError
from trickrules.core.text import half_width, quoted

File = str | os.PathLike[str] | TextIO


def write_csv(rows: Sequence[Mapping[str, object]], file: File) -> None:
    if not rows:
        raise TrickrulesError("There are no rows to write, because the run had rows=False.")
    if isinstance(file, str | os.PathLike):
        with Path(file).open("w", encoding="utf-8", newline="") as opened:
            write_csv(rows, opened)
        return
    if not hasattr(file, "write"):
        raise NotationError(f"Expected a path or an open text file, not {quoted(file)}.")
    # The heading is the only line with free text. Quoting it keeps a name in one cell, even where
    # spreadsheets split at semicolons.
    is_plain = all(name.isidentifier() for name in rows[0])
    heading = csv.writer(file, quoting=csv.QUOTE_MINIMAL if is_plain else csv.QUOTE_ALL)
    heading.writerow(map(_inert, rows[0]))
    csv.writer(file).writerows(map(_inert, row.values()) for row in rows)


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(cell, str) and (
        cell.startswith(("\t", "\r", "\n")) or half_width(cell).lstrip().startswith(tuple("=+-@"))
    ):
        return f"'{cell}"
    return cell
