"""What a foul costs: the penalty, and the others' discards when the deck runs short."""

from trickrules.qk import events
from trickrules.qk.actions import Action, Discard, Play
from trickrules.qk.book import ending, referee, turns
from trickrules.qk.book.ruling import ILLEGAL, LEGAL, Finding, penalty_for
from trickrules.qk.cards import Row, missing_from
from trickrules.qk.engine.table import News, Table
from trickrules.qk.options import ShortDeck

NO_DISCARD_DUE = Finding(ILLEGAL, "short_deck", "not_due", ("short_deck",))


def foul(table: Table, play: Play, finding: Finding, news: News) -> None:
    """The cards go back to the hand, having been seen, and the player draws the penalty."""
    seat, rules = table.turn, table.rules
    penalty = penalty_for(rules, play, finding)
    drawn = min(penalty, table.deck_size)
    news.append(events.Fouled(seat, play, penalty, penalty - drawn, f"qk.{finding.rule}"))
    table.learn(seat, missing_from(table.known[seat], play.all_cards))
    if drawn:
        news.append(events.Drew(seat, table.take(drawn), is_penalty=True))
    if drawn < penalty and rules.short_deck is ShortDeck.OTHERS_DISCARD:
        table.shortfall, table.discarders = penalty - drawn, table.others(seat)
        table.has_paid_part = drawn > 0
    if not penalty or rules._is_too_many(table.hand_sizes[seat]):
        ending.lose(table, seat, "hand_limit" if penalty else finding.rule, news)
    if not table.discarders:
        turns.end_without_a_play(table, news, is_eventful=drawn > 0 or not penalty)


def discarding(table: Table, hand: Row | None, action: Action) -> Finding:
    count = table.discard_count
    finding = Finding(LEGAL, "short_deck", "discards", ("short_deck",), is_reading=True)
    if not isinstance(action, Discard) or len(action.cards) != count:
        return finding._replace(verdict=ILLEGAL, case="due", is_reading=table.has_paid_part).about(
            count=count
        )
    return referee.not_held(hand, action.cards) or finding.about(count=count)


def discard(table: Table, cards: Row, news: News) -> None:
    seat = table.discarders[0]
    news.append(events.Discarded(seat, cards))
    table.sweep(cards)
    ending.give_up(table, seat, cards, news)
    if ending.is_decided(table):
        ending.end(table, news, "going_out")
    else:
        strike_off(table, seat, news)


def strike_off(table: Table, seat: int, news: News) -> None:
    """A seat owes no discard any more. Only when none does, does the foul count as a pass."""
    table.discarders = tuple(other for other in table.discarders if other != seat)
    if not table.discarders:
        table.shortfall = 0
        turns.end_without_a_play(table, news, is_eventful=True)
