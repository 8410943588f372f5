"""The end of a game: going out (上がり), losing, stalemate (千日手), and the places."""

from trickrules.core.messages import say
from trickrules.qk import events
from trickrules.qk.cards import Row
from trickrules.qk.engine.table import News, Table
from trickrules.qk.options import Options
from trickrules.qk.result import Result


def give_up(table: Table, seat: int, cards: Row, news: News) -> bool:
    """Take cards from a hand, and say whether it went out."""
    table.spend(seat, cards)
    if table.hand_sizes[seat]:
        return False
    table.gone_out += (seat,)
    news.append(events.WentOut(seat, len(table.gone_out)))
    return True


def lose(table: Table, seat: int, cause: str, news: News) -> None:
    """A player is no longer in. His cards stay in his hand, and the field stays."""
    news.append(events.Resigned(seat) if cause == "resign" else events.Lost(seat, f"qk.{cause}"))
    table.lost += (seat,)
    table.idle_turns = 0
    if is_decided(table):
        end(table, news, cause)


def is_decided(table: Table) -> bool:
    return table.players_in < 2 or (bool(table.gone_out) and not table.rules.play_for_places)


def is_stalemate(table: Table) -> bool:
    return table.rules.stalemate and table.idle_turns >= 3 * table.players_in


def places(table: Table) -> tuple[int, ...]:
    """Those who went out, in order; those still in; then those who lost, the latest first."""
    players = table.rules.players
    in_turn = [(table.first + step) % players for step in range(players)]
    still_in = sorted(filter(table.is_in, in_turn), key=table.hand_sizes.__getitem__)
    return (*table.gone_out, *still_in, *reversed(table.lost))


def scores(rules: Options, places: tuple[int, ...]) -> tuple[int, ...]:
    """Each seat's score. Places beyond `place_scores` score nothing."""
    by_seat = dict(zip(places, rules.place_scores, strict=False))
    return tuple([by_seat.get(seat, 0) for seat in range(rules.players)])


def end(table: Table, news: News, cause: str) -> None:
    """End the game as it stands. `cause` is the rule that ends it."""
    rules, order = table.rules, places(table)
    case = "after_winner" if table.gone_out and cause != "going_out" else "won"
    options = ("play_for_places",) * rules.play_for_places + (cause,) * (cause in rules._kinds())
    has_scores = rules.place_scores != (1,)
    table.discarders, table.shortfall, table.has_drawn = (), 0, False
    table.result = Result(
        rule=f"qk.{cause}",
        options=options + ("place_scores",) * has_scores,
        why=(say(f"qk.rule.{cause}.{case}", seat=order[0]),),
        winners=order[:1],
        scores=scores(rules, order),
        places=order,
    )
    news.append(events.Ended(table.result))
