"""A game move by move, as lines or as data."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from trickrules.cli.common import Session
from trickrules.core.ruling import Stored
from trickrules.records.record import Record, comments_by_step, steps


def told(session: Session, record: Record, seat: int | None = None) -> Iterator[str]:
    """Each action with its ruling and what came of it: for one seat, only what that seat saw."""
    names, lang = record.names, session.lang
    remarks = _remarks(record, seat)
    for step in steps(record, seat):
        happened = [event.explain(lang, names=names) for event in step.events]
        if step.ruling:
            happened.insert(1, f"{session.verdict_on(step.ruling, names)} [{step.ruling.rule}]")
        for place, line in enumerate(happened):
            yield f"{step.number:4}. {line}" if step.number and not place else f"      {line}"
        yield from (f"      # {text}" for text in remarks.get(step.number, ()))


def as_data(
    session: Session, record: Record, seat: int | None = None, base: str = ""
) -> list[dict[str, Any]]:
    remarks = _remarks(record, seat)
    return [
        {
            "number": step.number,
            "seat": step.seat,
            "action": step.action and str(step.action),
            "ruling": step.ruling and session.data(step.ruling, record.names),
            "link": step.ruling and step.ruling.link(session.lang, base=base),
            "events": [
                session.data(it, record.names) for it in step.events if isinstance(it, Stored)
            ],
            "comments": remarks.get(step.number, []),
        }
        for step in steps(record, seat)
    ]


def _remarks(record: Record, seat: int | None) -> dict[int, list[str]]:
    grouped = comments_by_step(record.comments, seat).items()
    return {n: [line for text in texts for line in text.splitlines()] for n, texts in grouped}
