"""The end of a game: going out (上がり), stalemate (千日手), and the places."""

from trickrules.core.messages import say
from trickrules.qk import events
from trickrules.qk.cards import Row
from trickrules.qk.engine.table import News, Table
from trickrules.qk.result import Result


def give_up(table: Table, seat: int, cards: Row, news: News) -> bool:
    """Take cards from a hand, and say whether it went out."""
    table.spend(seat, cards)
    if table.hand_sizes[seat]:
        return False
    table.gone_out += (seat,)
    news.append(events.WentOut(seat, len(table.gone_out)))
    return True


def is_decided(table: Table) -> bool:
    return len(table.gone_out) >= (table.rules.players - 1 if table.rules.play_for_places else 1)


def is_stalemate(table: Table) -> bool:
    players_in = table.rules.players - len(table.gone_out)
    return table.rules.stalemate and table.idle_turns >= 3 * players_in


def places(table: Table) -> tuple[int, ...]:
    """Those who went out, in order; then the rest by fewest cards, and by turn order."""
    players = table.rules.players
    in_turn = [(table.first + step) % players for step in range(players)]
    still_in = [seat for seat in in_turn if seat not in table.gone_out]
    return (*table.gone_out, *sorted(still_in, key=table.hand_sizes.__getitem__))


def end(table: Table, news: News, cause: str) -> None:
    """End the game as it stands. `cause` is the rule that ends it."""
    order, is_stale = places(table), cause == "stalemate"
    case = "after_winner" if table.gone_out and cause != "going_out" else "won"
    table.discarders, table.shortfall, table.has_drawn = (), 0, False
    table.result = Result(
        rule=f"qk.{cause}",
        options=("play_for_places",) * table.rules.play_for_places + ("stalemate",) * is_stale,
        why=(say(f"qk.rule.{cause}.{case}", seat=order[0]),),
        winners=order[:1],
        scores=tuple(int(seat == order[0]) for seat in range(table.rules.players)),
        places=order,
    )
    news.append(events.Ended(table.result))
