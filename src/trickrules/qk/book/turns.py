"""A turn: the player may draw one card, and then must pass or play."""

from trickrules.qk import events
from trickrules.qk.book import clearing, ending
from trickrules.qk.book.ruling import ILLEGAL, LEGAL, Finding
from trickrules.qk.engine.table import News, Table

PASSING = Finding(LEGAL, "pass", "allowed")


def may_draw(table: Table) -> bool:
    return not table.has_drawn and table.deck_size > 0


def drawing(table: Table) -> Finding:
    if may_draw(table):
        return Finding(LEGAL, "draw", "allowed")
    return Finding(ILLEGAL, "draw", "twice" if table.has_drawn else "empty")


def draw(table: Table, news: News) -> None:
    news.append(events.Drew(table.turn, table.take(1)))
    table.has_drawn = True


def pass_(table: Table, news: News) -> None:
    news.append(events.Passed(table.turn))
    end_without_a_play(table, news, cards_moved=False)


def end_without_a_play(table: Table, news: News, *, cards_moved: bool) -> None:
    """What a pass comes to, and a foul once it is paid for."""
    is_idle = not (cards_moved or table.has_drawn or table.pile)
    table.idle_turns, table.has_drawn = table.idle_turns + 1 if is_idle else 0, False
    clearing.after_pass(table, news)
    if ending.is_stalemate(table):
        ending.end(table, news, "stalemate")
    else:
        table.turn = table.others(table.turn)[0]
