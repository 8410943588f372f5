"""What a legal play does: the cut, the revolution, the twin lock, and whose turn is next."""

from trickrules.qk import events
from trickrules.qk.actions import Play
from trickrules.qk.book import clearing, ending, field, referee
from trickrules.qk.book.ruling import Finding
from trickrules.qk.engine.table import News, Table


def play(table: Table, play: Play, finding: Finding, news: News) -> None:
    seat, rules = table.turn, table.rules
    news.append(events.Played(seat, play, f"qk.{finding.rule}"))
    if not table.locked and field.starts_twin_lock(rules, play, table.field):
        table.locked = True
        news.append(events.TwinLocked())
    if play.factors:
        table.sweep(play.factor_cards)
    table.pile += (play,)
    table.yet_to_pass, table.idle_turns, table.has_drawn = frozenset(table.others(seat)), 0, False
    if finding.rule == referee.REVOLUTION.rule:
        table.revolution = not table.revolution
        news.append(events.Revolved(table.revolution))
    went_out = ending.give_up(table, seat, play.all_cards, news)
    leads_again = finding.rule in (referee.CUT.rule, referee.STRONGEST_JOKER.rule)
    if leads_again or (went_out and rules.clear_on_going_out):
        clearing.clear(table, news)
    if ending.is_decided(table):
        ending.end(table, news, "going_out")
    elif went_out or not leads_again:
        table.turn = table.others(seat)[0]
