"""What a foul costs: the penalty, and the others' discards when the deck runs short."""

from trickrules.qk import events
from trickrules.qk.actions import Action, Discard, Play
from trickrules.qk.book import ending, referee, turns
from trickrules.qk.book.ruling import ILLEGAL, LEGAL, Finding
from trickrules.qk.cards import Row, missing_from
from trickrules.qk.engine.table import News, Table
from trickrules.qk.options import ShortDeck

NO_DISCARD_DUE = Finding(ILLEGAL, "short_deck", "not_due", ("short_deck",))


def foul(table: Table, play: Play, news: News) -> None:
    """The cards go back to the hand, having been seen, and the player draws the penalty."""
    seat, penalty = table.turn, referee.penalty_for(table.rules, play)
    drawn = min(penalty, table.deck_size)
    news.append(events.Fouled(seat, play, penalty, penalty - drawn))
    table.learn(seat, missing_from(table.known[seat], play.all_cards))
    if drawn:
        news.append(events.Drew(seat, table.take(drawn), is_penalty=True))
    if drawn < penalty and table.rules.short_deck is ShortDeck.OTHERS_DISCARD:
        table.shortfall, table.discarders = penalty - drawn, table.others(seat)
    else:
        turns.end_without_a_play(table, news, cards_moved=drawn > 0)


def discarding(table: Table, hand: Row | None, action: Action) -> Finding:
    count = table.discard_count
    finding = Finding(LEGAL, "short_deck", "discards", ("short_deck",), is_reading=True)
    if not isinstance(action, Discard) or len(action.cards) != count:
        return finding._replace(verdict=ILLEGAL, case="due").about(count=count)
    return referee.not_held(hand, action.cards) or finding.about(count=count)


def discard(table: Table, cards: Row, news: News) -> None:
    """Only after the last discard does the foul count as a pass."""
    seat, table.discarders = table.discarders[0], table.discarders[1:]
    news.append(events.Discarded(seat, cards))
    table.sweep(cards)
    ending.give_up(table, seat, cards, news)
    if ending.is_decided(table):
        ending.end(table, news, "going_out")
    elif not table.discarders:
        table.shortfall = 0
        turns.end_without_a_play(table, news, cards_moved=True)
