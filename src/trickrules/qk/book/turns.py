"""A turn: the player may draw one card, and then must pass or play."""

from trickrules.qk import events
from trickrules.qk.book import clearing, ending
from trickrules.qk.book.ruling import ILLEGAL, LEGAL, Finding
from trickrules.qk.engine.table import News, Table

PASSING = Finding(LEGAL, "pass", "allowed")


def may_draw(table: Table) -> bool:
    return not table.has_drawn and table.deck_size > 0


def drawing(table: Table) -> Finding:
    if not may_draw(table):
        return Finding(ILLEGAL, "draw", "twice" if table.has_drawn else "empty")
    if table.rules._is_too_many(table.hand_sizes[table.turn] + 1):
        return Finding(LEGAL, "hand_limit", "draw", ("hand_limit",), is_reading=True)
    return Finding(LEGAL, "draw", "allowed")


def draw(table: Table, news: News) -> None:
    news.append(events.Drew(table.turn, table.take(1)))
    table.has_drawn = True
    if table.rules._is_too_many(table.hand_sizes[table.turn]):
        ending.lose(table, table.turn, "hand_limit", news)
        end_without_a_play(table, news, is_eventful=True)


def pass_(table: Table, news: News) -> None:
    news.append(events.Passed(table.turn))
    end_without_a_play(table, news, is_eventful=False)


def end_without_a_play(table: Table, news: News, *, is_eventful: bool) -> None:
    """What a pass comes to, and a foul once it is paid for. Cards that move are an event."""
    if table.result:
        return
    is_idle = not (is_eventful or table.has_drawn or table.pile)
    table.idle_turns, table.has_drawn = table.idle_turns + 1 if is_idle else 0, False
    clearing.after_pass(table, news)
    if ending.is_stalemate(table):
        ending.end(table, news, "stalemate")
    else:
        table.turn = table.others(table.turn)[0]
