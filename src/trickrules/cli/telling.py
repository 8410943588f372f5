"""A game move by move, as lines or as data."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from trickrules.cli.common import Session
from trickrules.records.record import Record, comments_by_step, steps


def told(session: Session, record: Record, seat: int | None = None) -> Iterator[str]:
    """Each action with its ruling and what came of it: for one seat, only what that seat saw."""
    names, lang = record.names, session.lang
    remarks = _remarks(record, seat)
    for step in steps(record.state, seat):
        happened = [event.explain(lang, names=names) for event in step.events]
        if step.ruling:
            happened.insert(1, f"{session.verdict_on(step.ruling, names)} [{step.ruling.rule}]")
        for place, line in enumerate(happened):
            yield f"{step.number:4}. {line}" if step.number and not place else f"      {line}"
        yield from (f"      # {text}" for text in remarks.get(step.number, ()))


def as_data(session: Session, record: Record, seat: int | None = None) -> list[dict[str, Any]]:
    remarks = _remarks(record, seat)
    return [
        {
            "number": step.number,
            "seat": step.seat,
            "action": step.action and str(step.action),
            "ruling": step.ruling and session.data(step.ruling, record.names),
            "events": [session.data(event, record.names) for event in step.events],
            "comments": remarks.get(step.number, []),
        }
        for step in steps(record.state, seat)
    ]


def _remarks(record: Record, seat: int | None) -> dict[int, list[str]]:
    grouped = comments_by_step(record.comments, seat).items()
    return {n: [line for text in texts for line in text.splitlines()] for n, texts in grouped}
