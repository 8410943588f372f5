"""The TOML record of a match: its terms and rules, and then a `[[deal]]` table for each deal."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import tomli_w

from trickrules.core.checks import did_you_mean
from trickrules.core.dealing import LATER_ARGUMENTS
from trickrules.core.errors import RecordError
from trickrules.core.i18n import say
from trickrules.core.option_types import OwnRule
from trickrules.core.text import quoted
from trickrules.match.entries import Entry
from trickrules.match.match import Match
from trickrules.match.score import TERMS
from trickrules.records.record import RulesChoice, located
from trickrules.records.text import FORMAT, check_action_count, check_format, check_size
from trickrules.records.toml import games
from trickrules.records.toml.document import Document
from trickrules.records.toml.house_rules import rules_from, rules_table

_DEAL = re.compile(r"(?im)^[ \t]*\[\[[ \t]*deal[ \t]*\]\]")


def write(match: Match) -> str:
    check_action_count(match.action_count)
    terms = {name: value for name in TERMS if (value := getattr(match, name)) is not None}
    parts = [tomli_w.dumps({"format": FORMAT, "match": terms, "rules": rules_table(match.rules)})]
    for deal in match.history:
        table = dict(deal.facts) if isinstance(deal, Entry) else games.game_table(deal)
        parts.append(f"[[deal]]\n{tomli_w.dumps(table)}")
    check_size(text := "\n".join(parts))
    return text


def read(whole: str, own: list[OwnRule]) -> Match:
    # Each deal is read on its own, as the record of a game is.
    head, *deals = _DEAL.split(whole)
    match, lines_above = _begun(Document(head), own), head.count("\n")
    for text in deals:
        with _below(lines_above), located(line=1, names=match.names, in_play=True):
            match = _with_deal(match, text, own)
            check_action_count(match.action_count)
        lines_above += text.count("\n")
    return match


def _begun(document: Document, own: list[OwnRule]) -> Match:
    data = document.data
    if not isinstance(data.get("match"), dict):
        raise RecordError(say("match.error.not_a_match"), line=document.line_of("match") or 1)
    terms = document.with_plain_keys(data["match"])
    _check_keys(document, data, ("format", "match", "rules"))
    _check_keys(document, terms, TERMS)
    with located(line=document.line_of("format")):
        check_format(data.get("format", 1))
    options = data.get("rules", {})
    rules = rules_from(options if isinstance(options, dict) else {"preset": options}, document, own)
    for name, value in terms.items():
        with located(line=document.line_of(name)):
            Match(rules, **{name: value})
    return Match(rules, **terms)


def _check_keys(document: Document, table: dict[str, Any], known: tuple[str, ...]) -> None:
    for key in table:
        if key not in known:
            cause = say("records.toml.no_key", key=quoted(key), hint=did_you_mean(key, known))
            raise RecordError(cause, line=document.line_of(key))


def _with_deal(match: Match, text: str, own: list[OwnRule]) -> Match:
    document = Document(text)
    if document.titles:
        raise RecordError(say("match.error.stray", text=quoted(document.titles[0])))
    if document.data.keys().isdisjoint(["hands", "actions"]):
        return match.enter(**document.data)
    _check_keys(document, document.data, ("first", "hands", "rest", *LATER_ARGUMENTS, "actions"))
    record = games.read(text, RulesChoice(match.tally.terms.rules), own)
    if record.filled_in:
        raise RecordError(say("match.error.unknown_cards"), line=document.line_of("hands"))
    return match.next_deal(start=record.state)


@contextmanager
def _below(lines: int) -> Iterator[None]:
    try:
        yield
    except RecordError as error:
        error.line = (error.line or 1) + lines
        raise
