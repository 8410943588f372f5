"""The TOML record of a match: its terms and rules, and then a table for each deal and change."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import tomli_w

from trickrules.catalog import AnyRules
from trickrules.core.checks import did_you_mean
from trickrules.core.dealing import LATER_ARGUMENTS
from trickrules.core.errors import RecordError
from trickrules.core.i18n import say
from trickrules.core.option_types import UNSET, OwnRule
from trickrules.core.text import quoted
from trickrules.match.agreed import LIMITS, TERMS
from trickrules.match.match import SEATING, Match, Step
from trickrules.records.record import RulesChoice, located
from trickrules.records.text import FORMAT, check_action_count, check_format, check_size
from trickrules.records.toml import games
from trickrules.records.toml.document import Document
from trickrules.records.toml.house_rules import rules_from, rules_table

_HEADER = re.compile(r"(?im)^[ \t]*\[\[[ \t]*(deal|change)[ \t]*\]\]")
_PLAYED = ("first", "hands", "rest", *LATER_ARGUMENTS, "actions", *SEATING)


def write(match: Match) -> str:
    check_action_count(match.action_count)
    terms = {name: value for name, value in match.first_terms.items() if value is not None}
    rules = rules_table(match.tally.start.rules)
    parts, deals = [tomli_w.dumps({"format": FORMAT, "match": terms, "rules": rules})], 0
    for step in match.steps():
        if "change" in step:
            parts.append(_change_text(step["change"], deals))
            continue
        cards = games.game_table(step.pop("start")) if "start" in step else {}
        parts.append(f"[[deal]]\n{tomli_w.dumps(cards | step)}")
        deals += 1
    check_size(text := "\n".join(parts))
    return text


def _change_text(facts: dict[str, Any], deals: int) -> str:
    # TOML keeps no order between deals and changes, so `after` says where this one belongs.
    table: dict[str, Any] = {"after": deals} | {
        key: UNSET if it is None else it for key, it in facts.items()
    }
    if "rules" in facts:
        table |= {"rules": rules_table(facts["rules"])}
    return "[[change]]\n" + tomli_w.dumps({"change": table}).removeprefix("[change]\n")


def read(whole: str, own: list[OwnRule]) -> Match:
    # Each table is read on its own, so that the lines in errors are right.
    head, *parts = _HEADER.split(whole)
    match, lines_above, deals = _start(Document(head), own), head.count("\n"), 0
    for kind, text in zip(map(str.lower, parts[::2]), parts[1::2], strict=True):
        with _below(lines_above), located(line=1, names=match.names, in_play=True):
            document = Document(text)
            if document.titles:
                raise RecordError(say("match.error.stray", text=quoted(document.titles[0])))
            if kind == "change":
                step = {"change": _change(document, deals, own)}
            else:
                step = _deal(text, document, match.tally.terms.rules, own)
            match = match.with_step(step)
            check_action_count(match.action_count)
        lines_above += text.count("\n")
        deals += kind == "deal"
    return match


def _start(document: Document, own: list[OwnRule]) -> Match:
    data = document.data
    if not isinstance(data.get("match"), dict):
        raise RecordError(say("match.error.not_a_match"), line=document.line_of("match") or 1)
    terms = document.with_plain_keys(data["match"])
    _check_keys(document, data, ("format", "match", "rules"))
    _check_keys(document, terms, TERMS)
    with located(line=document.line_of("format")):
        check_format(data.get("format", 1))
    rules = _rules(data.get("rules", {}), document, own)
    names = {"names": terms["names"]} if "names" in terms else {}
    for name, value in (names | terms).items():
        with located(line=document.line_of(name)):
            Match.from_stored(rules, names | {name: value})
    return Match.from_stored(rules, terms)


def _rules(options: object, document: Document, own: list[OwnRule]) -> AnyRules:
    return rules_from(options if isinstance(options, dict) else {"preset": options}, document, own)


def _change(document: Document, deals: int, own: list[OwnRule]) -> dict[str, Any]:
    facts = dict(document.data)
    if isinstance(facts.get("change"), dict):  # it has a [change.rules] table
        facts |= document.with_plain_keys(facts.pop("change"))
    facts |= {limit: None for limit in LIMITS if facts.get(limit) == UNSET}
    if (after := facts.pop("after", deals)) != deals:
        cause = say("match.error.misplaced", given=quoted(after), count=deals)
        raise RecordError(cause, line=document.line_of("after"))
    if "rules" in facts:
        facts["rules"] = _rules(facts["rules"], document, own)
    return facts


def _deal(text: str, document: Document, rules: AnyRules, own: list[OwnRule]) -> Step:
    if document.data.keys().isdisjoint(["hands", "actions"]):
        return document.data
    _check_keys(document, document.data, _PLAYED)
    seating = {key: document.data[key] for key in SEATING if key in document.data}
    record = games.read(text, RulesChoice(rules), own, SEATING)
    if record.filled_in:
        raise RecordError(say("match.error.unknown_cards"), line=document.line_of("hands"))
    return {"start": record.state, **seating}


def _check_keys(document: Document, table: dict[str, Any], known: tuple[str, ...]) -> None:
    for key in table:
        if key not in known:
            cause = say("records.toml.no_key", key=quoted(key), hint=did_you_mean(key, known))
            raise RecordError(cause, line=document.line_of(key))


@contextmanager
def _below(lines: int) -> Iterator[None]:
    try:
        yield
    except RecordError as error:
        error.line = (error.line or 1) + lines
        raise
