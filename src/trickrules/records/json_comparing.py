"""Comparing JSON that may come from a stranger with what we would have written."""

from __future__ import annotations

from typing import Any

from trickrules.core.errors import RecordError
from trickrules.core.messages import say
from trickrules.core.text import quoted

# In a view these are worked out again and not compared, so that a later release may improve them.
_GROUNDS = ("rule", "options", "is_reading", "why")
_WORDS = ("explanation", "label", "phase_label", "role_label")


def compare(given: Any, right: Any, path: str, *, in_view: bool = False) -> None:
    """All that a view derives may be missing: the release that wrote it may have had less."""
    if isinstance(given, dict) and isinstance(right, dict):
        for key in given.keys() ^ right.keys():
            if key not in _WORDS and not (in_view and key in right):
                case = "missing" if key in right else "extra"
                raise RecordError(say(f"records.json.{case}", key=quoted(key)), path=path)
        for key in right:
            if key in given and not (in_view and key in _GROUNDS):
                compare(given[key], right[key], f"{path}.{key}", in_view=in_view)
    elif isinstance(given, list) and isinstance(right, list):
        for index, (item, right_item) in enumerate(zip(given, right, strict=False)):
            compare(item, right_item, f"{path}[{index}]", in_view=in_view)
        if len(given) != len(right):
            raise RecordError(
                say("records.json.length", right=len(right), given=len(given)), path=path
            )
    elif given != right or isinstance(given, bool) != isinstance(right, bool):
        raise RecordError(
            say("records.json.differs", right=quoted(right), given=quoted(given)), path=path
        )
