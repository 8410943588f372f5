"""The public functions for the record of a match. Each imports TOML when called."""

from collections.abc import Iterable

from trickrules.core.errors import RecordError
from trickrules.core.own_rule import OwnRule
from trickrules.core.text import quoted
from trickrules.match.match import Match


def write_match(match: Match) -> str:
    """A match, finished or not, as a TOML record for people. It shows every hand."""
    from trickrules.records import match_record

    if not isinstance(match, Match):
        raise RecordError(f"Expected a match, not {quoted(match)}.")
    return match_record.write(match)


def read_match(
    text: str | bytes, *, extensions: Iterable[OwnRule] = (), encoding: str | None = None
) -> Match:
    """Replay the TOML record of a match. A fault is a `RecordError` with its line.

    Args:
        text: The record, or the JSON of a match.
        extensions: Your own rules that the record names.
        encoding: That of bytes, as for `read_record`.
    """
    from trickrules.records import match_record

    return match_record.read(text, extensions, encoding)
