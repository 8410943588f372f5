"""Clearing the field (流す)."""

from trickrules.qk import events
from trickrules.qk.engine.table import News, Table


def after_pass(table: Table, news: News) -> None:
    """The field clears once all who are still in, but the last to play, have passed or fouled."""
    table.yet_to_pass = table.yet_to_pass.difference([table.turn], table.gone_out, table.lost)
    if table.pile and not table.yet_to_pass:
        clear(table, news)


def clear(table: Table, news: News) -> None:
    """Its cards go under the deck: oldest play first, each left to right."""
    cards = tuple(card for play in table.pile for card in play.cards)
    news.append(events.FieldCleared(cards))
    table.sweep(cards)
    table.pile, table.yet_to_pass, table.locked = (), frozenset(), False
