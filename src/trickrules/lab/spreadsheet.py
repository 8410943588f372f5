"""Rows as CSV."""

from __future__ import annotations

import codecs
import csv
import os
from collections.abc import Mapping, Sequence
from typing import BinaryIO, TextIO, cast

from trickrules.core.errors import NotationError, TrickrulesError
from trickrules.core.files import replacing
from trickrules.core.text import half_width, quoted

File = str | os.PathLike[str] | TextIO
FILE = "file"
"""The column that names the record of a real game."""


def write_csv(rows: Sequence[Mapping[str, object]], file: File) -> None:
    if not rows:
        raise TrickrulesError("There are no rows to write, because the run had rows=False.")
    if isinstance(file, str | os.PathLike):
        with replacing(file) as opened:
            write_csv_bytes(rows, opened)
        return
    if not hasattr(file, "write"):
        raise NotationError(f"Expected a path or an open text file, not {quoted(file)}.")
    # Quoting keeps a name in one cell, even where spreadsheets split at semicolons.
    is_plain = all(name.isidentifier() for name in rows[0])
    heading = csv.writer(file, quoting=csv.QUOTE_MINIMAL if is_plain else csv.QUOTE_ALL)
    heading.writerow(map(_inert, rows[0]))
    body = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC if FILE in rows[0] else csv.QUOTE_MINIMAL)
    body.writerows(map(_inert, row.values()) for row in rows)


def write_csv_bytes(rows: Sequence[Mapping[str, object]], file: BinaryIO) -> None:
    write_csv(rows, cast("TextIO", codecs.getwriter("utf-8")(file, "backslashreplace")))


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(cell, str) and (
        cell.startswith(("\t", "\r", "\n")) or half_width(cell).lstrip().startswith(tuple("=+-@"))
    ):
        return f"'{cell}"
    return cell
