"""House-rules files: a preset, and what the table does differently."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from trickrules.catalog import AnyRules, named
from trickrules.core.checks import file_fault
from trickrules.core.errors import RecordError, RulesError
from trickrules.core.game import GameRules
from trickrules.core.i18n import say
from trickrules.core.option_types import OwnRule
from trickrules.core.options import own_rules
from trickrules.core.text import quoted
from trickrules.records.record import located
from trickrules.records.text import MOST_BYTES, check_format, decoded
from trickrules.records.toml.document import Document


def read_rules(
    data: str | bytes, extensions: Iterable[OwnRule] = (), encoding: str | None = None
) -> AnyRules:
    document = Document(decoded(data, encoding), is_only_rules=True)
    options = dict(document.data)
    with located(line=document.line_of("format")):
        check_format(options.pop("format", 1))
    return rules_from(options, document, own_rules(extensions))


def read_file(path: object) -> bytes:
    """Read a file, but only as far as it takes to see that it is too large."""
    if not isinstance(path, str | os.PathLike):
        raise RecordError(f"Expected the path of a file, not {quoted(path)}.")
    try:
        with Path(path).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise RecordError(
            say("records.file.unreadable", path=path, cause=file_fault(error))
        ) from None


def rules_from(table: dict[str, Any], document: Document, own: list[OwnRule]) -> AnyRules:
    options = document.with_plain_keys(table)
    if "preset" not in options:
        cause = say("records.toml.no_preset")
        raise RecordError(cause, line=document.line_of("rules", *options) or 1)
    with located(line=document.line_of("preset", "rules")):
        base: AnyRules = named(options.pop("preset"))
    try:
        return base.settings.replaced(options, own)
    except RulesError as error:
        line = document.line_of(*error.options, *options, "preset")
        raise RecordError(error.as_message(), line=line) from None


def rules_table(rules: GameRules) -> dict[str, Any]:
    """Return the nearest preset and the changes to it. Presets never change, so that is all."""
    return {"preset": rules.settings.nearest_preset[0]} | rules.settings.changes()
