"""Telling the kinds of record apart, and handing each to its reader."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator

from attrs import evolve

from trickrules import napoleon
from trickrules.core.errors import RecordError
from trickrules.core.game import GameState
from trickrules.core.i18n import joined, say
from trickrules.core.option_types import OwnRule
from trickrules.core.text import quoted
from trickrules.records.record import Record, RulesChoice
from trickrules.records.sheet import lines as sheet_lines
from trickrules.records.sheet import replay as sheet
from trickrules.records.sufu import lines as sufu_lines
from trickrules.records.sufu import replay as sufu
from trickrules.records.text import MOST_REMARKS, decoded, lines_of
from trickrules.records.toml import games
from trickrules.records.toml.document import RECORD_KEYS, has_keys

_MATCH = re.compile(r'(?m)^[ \t]*+\[match\]|\A\s*+\{[^{]{0,200}"type":\s*"\w+\.match"')
_ENOUGH_LINES = 100  # to tell which game a text is about


def each(
    data: str | bytes, choice: RulesChoice, own: list[OwnRule], encoding: str | None = None
) -> Iterator[Record | RecordError]:
    """Yield every game of a text, or its fault. One bad game does not hide the others."""
    return (game for _, game in with_lines(data, choice, own, encoding))


def with_lines(
    data: str | bytes, choice: RulesChoice, own: list[OwnRule], encoding: str | None = None
) -> Iterator[tuple[int, Record | RecordError]]:
    """Yield what `each` does, with the line at which each game starts."""
    lines: list[str] = []
    try:
        lines = (text := decoded(data, encoding)).split("\n")
        for top, game in _games(text, choice, own):
            yield (
                top,
                _quoting(game, lines) if isinstance(game, RecordError) else _noting_the_end(game),
            )
    except RecordError as fault:
        yield 1, _quoting(fault, lines)


def is_a_match(text: str) -> bool:
    """Return whether a text is the record of a `Match`, and not of single games."""
    return _MATCH.search(text) is not None


def _games(
    text: str, choice: RulesChoice, own: list[OwnRule]
) -> Iterator[tuple[int, Record | RecordError]]:
    if found := _MATCH.search(text):
        raise RecordError(say("records.toml.match"), line=text.count("\n", 0, found.start()) + 1)
    if re.match(r'\s*\{\s*"', text):
        return iter([(1, _from_json(text, choice, own))])
    above = sheet_lines.RULES_TABLE.split(text, maxsplit=1)[0]  # a sheet may end in that table too
    if not has_keys(above, (*RECORD_KEYS, "preset")) and _is_a_sheet(
        above, choice, alone=above == text
    ):
        return sheet.each(text, choice, own)
    if has_keys(text, (*RECORD_KEYS, "preset")):
        return iter([(1, games.read(text, choice, own))])
    return sufu.each(text, choice)


def _is_a_sheet(text: str, choice: RulesChoice, *, alone: bool) -> bool:
    """Return whether more lines look like Napoleon than like QK. The rules settle a tie."""
    votes = []
    for line in itertools.islice(lines_of(text), 2 * MOST_REMARKS):
        if sufu_lines.is_a_plain_hand(line.text):  # its player may be called Napoleon
            return False
        if vote := sheet_lines.evidence(line.text) or -sufu_lines.evidence(line.text):
            votes.append(vote)
        if len(votes) == _ENOUGH_LINES:
            break
    return sum(votes) > 0 or (alone and not votes and isinstance(choice.rules, napoleon.Rules))


def _from_json(text: str, choice: RulesChoice, own: list[OwnRule]) -> Record:
    from trickrules.records.json.reading import loads  # cattrs is slow to import

    state = loads(text, extensions=own)
    if not isinstance(state, GameState):
        raise RecordError(say("records.json.not_a_game"), path="$.type")
    return games.under_choice(state, choice)


def _noting_the_end(record: Record) -> Record:
    unfinished = [] if record.state.is_over else [say("records.note.unfinished")]
    return evolve(record, caveats=(*record.caveats, *unfinished))


def _quoting(fault: RecordError, lines: list[str]) -> RecordError:
    """Add the text of a fault's line, so that it can be found without line numbers."""
    text, advice = "".join(lines[(fault.line or 1) - 1 : fault.line or 0]).strip(), fault.advice
    if text and quoted(text) not in fault.cause:
        quote = say("records.whose.line", text=quoted(text))
        fault.advice = lambda: joined(quote, (advice() if callable(advice) else advice) or "")
    return fault
