"""Resigning and stopping, which are open in every phase and are never listed."""

from trickrules.qk import events
from trickrules.qk.book import ending, fouls, turns
from trickrules.qk.book.ruling import ILLEGAL, LEGAL, Finding
from trickrules.qk.engine.table import News, Table


def resigning(table: Table, seat: int) -> Finding:
    if table.is_in(seat):
        return Finding(LEGAL, "resign", "allowed")
    return Finding(ILLEGAL, "resign", "not_in").about(seat=seat)


def resign(table: Table, seat: int, news: News) -> None:
    """In his own turn it counts as a pass. A discard that he owes lapses; the others' stand."""
    ending.lose(table, seat, "resign", news)
    if table.discarders:
        fouls.strike_off(table, seat, news)
    elif seat == table.turn:
        turns.end_without_a_play(table, news, is_eventful=True)


def stopping(table: Table, seat: int | None) -> Finding:
    if seat is not None:
        return Finding(ILLEGAL, "stop", "seated")
    return Finding(LEGAL, "stop", "allowed", is_reading=bool(table.discarders))  # they lapse


def stop(table: Table, news: News) -> None:
    news.append(events.Stopped())
    ending.end(table, news, "stop")
