"""What each action does: drawing, passing, playing, fouling, and ending the game.

These functions change a fresh copy of the public state, and add what everyone saw to `news`.
"""

from trickrules.core.i18n import say
from trickrules.qk import events
from trickrules.qk.actions import Action, Discard, Play
from trickrules.qk.cards import Row, missing_from
from trickrules.qk.events import Result
from trickrules.qk.laws import field, referee
from trickrules.qk.laws.ruling import ILLEGAL, LEGAL, Finding, penalty_for
from trickrules.qk.options import Options, ShortDeck
from trickrules.qk.public_state import News, PublicState

# A turn: the player may draw one card, and then must pass or play.


PASSING = Finding(LEGAL, "pass", "allowed")


def may_draw(table: PublicState) -> bool:
    return not table.has_drawn and table.deck_size > 0


def judge_draw(table: PublicState) -> Finding:
    if not may_draw(table):
        return Finding(ILLEGAL, "draw", "twice" if table.has_drawn else "empty")
    if table.rules._is_too_many(table.hand_sizes[table.turn] + 1):
        return Finding(LEGAL, "hand_limit", "draw", ("hand_limit",), is_reading=True)
    return Finding(LEGAL, "draw", "allowed")


def draw(table: PublicState, news: News) -> None:
    news.append(events.Drew(table.turn, table.take(1)))
    table.has_drawn = True
    if table.rules._is_too_many(table.hand_sizes[table.turn]):
        lose(table, table.turn, "hand_limit", news)
        end_without_a_play(table, news, is_eventful=True)


def pass_(table: PublicState, news: News) -> None:
    news.append(events.Passed(table.turn))
    end_without_a_play(table, news, is_eventful=False)


def end_without_a_play(table: PublicState, news: News, *, is_eventful: bool) -> None:
    """What a pass comes to, and a foul once it is paid for. Cards that move are an event."""
    if table.result:
        return
    is_idle = not (is_eventful or table.has_drawn or table.pile)
    table.idle_turns, table.has_drawn = table.idle_turns + 1 if is_idle else 0, False
    after_pass(table, news)
    if is_stalemate(table):
        end_game(table, news, "stalemate")
    else:
        table.turn = table.others(table.turn)[0]


# What a legal play does: the cut, the revolution, the twin lock, and whose turn is next.


def make_play(table: PublicState, play: Play, finding: Finding, news: News) -> None:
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
    went_out = spend_cards(table, seat, play.all_cards, news)
    leads_again = finding.rule in (referee.CUT.rule, referee.STRONGEST_JOKER.rule)
    if leads_again or (went_out and rules.clear_on_going_out):
        clear_field(table, news)
    if is_decided(table):
        end_game(table, news, "going_out")
    elif went_out or not leads_again:
        table.turn = table.others(seat)[0]


# What a foul costs: the penalty, and the others' discards when the deck runs short.


NO_DISCARD_DUE = Finding(ILLEGAL, "short_deck", "not_due", ("short_deck",))


def commit_foul(table: PublicState, play: Play, finding: Finding, news: News) -> None:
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
        lose(table, seat, "hand_limit" if penalty else finding.rule, news)
    if not table.discarders:
        end_without_a_play(table, news, is_eventful=drawn > 0 or not penalty)


def judge_discard(table: PublicState, hand: Row | None, action: Action) -> Finding:
    count = table.discard_count
    finding = Finding(LEGAL, "short_deck", "discards", ("short_deck",), is_reading=True)
    if not isinstance(action, Discard) or len(action.cards) != count:
        return finding._replace(verdict=ILLEGAL, case="due", is_reading=table.has_paid_part).about(
            count=count
        )
    return referee.not_held(hand, action.cards) or finding.about(count=count)


def discard(table: PublicState, cards: Row, news: News) -> None:
    seat = table.discarders[0]
    news.append(events.Discarded(seat, cards))
    table.sweep(cards)
    spend_cards(table, seat, cards, news)
    if is_decided(table):
        end_game(table, news, "going_out")
    else:
        strike_off(table, seat, news)


def strike_off(table: PublicState, seat: int, news: News) -> None:
    """A seat owes no discard any more. Only when none does, does the foul count as a pass."""
    table.discarders = tuple(other for other in table.discarders if other != seat)
    if not table.discarders:
        table.shortfall = 0
        end_without_a_play(table, news, is_eventful=True)


# Clearing the field (流す).


def after_pass(table: PublicState, news: News) -> None:
    """The field clears once all who are still in, but the last to play, have passed or fouled."""
    table.yet_to_pass = table.yet_to_pass.difference([table.turn], table.gone_out, table.lost)
    if table.pile and not table.yet_to_pass:
        clear_field(table, news)


def clear_field(table: PublicState, news: News) -> None:
    """Its cards go under the deck: oldest play first, each left to right."""
    cards = tuple(card for play in table.pile for card in play.cards)
    news.append(events.FieldCleared(cards))
    table.sweep(cards)
    table.pile, table.yet_to_pass, table.locked = (), frozenset(), False


# Resigning and stopping, which are open in every phase and are never listed.


def judge_resignation(table: PublicState, seat: int) -> Finding:
    if table.is_in(seat):
        return Finding(LEGAL, "resign", "allowed")
    return Finding(ILLEGAL, "resign", "not_in").about(seat=seat)


def resign(table: PublicState, seat: int, news: News) -> None:
    """In his own turn it counts as a pass. A discard that he owes lapses; the others' stand."""
    lose(table, seat, "resign", news)
    if table.discarders:
        strike_off(table, seat, news)
    elif seat == table.turn:
        end_without_a_play(table, news, is_eventful=True)


def judge_stop(table: PublicState, seat: int | None) -> Finding:
    if seat is not None:
        return Finding(ILLEGAL, "stop", "seated")
    return Finding(LEGAL, "stop", "allowed", is_reading=bool(table.discarders))  # they lapse


def stop(table: PublicState, news: News) -> None:
    news.append(events.Stopped())
    end_game(table, news, "stop")


# The end of a game: going out (上がり), losing, stalemate (千日手), and the places.


def spend_cards(table: PublicState, seat: int, cards: Row, news: News) -> bool:
    """Take cards from a hand, and say whether it went out."""
    table.spend(seat, cards)
    if table.hand_sizes[seat]:
        return False
    table.gone_out += (seat,)
    news.append(events.WentOut(seat, len(table.gone_out)))
    return True


def lose(table: PublicState, seat: int, cause: str, news: News) -> None:
    """A player is no longer in. His cards stay in his hand, and the field stays."""
    news.append(events.Resigned(seat) if cause == "resign" else events.Lost(seat, f"qk.{cause}"))
    table.lost += (seat,)
    table.idle_turns = 0
    if is_decided(table):
        end_game(table, news, cause)


def is_decided(table: PublicState) -> bool:
    return table.players_in < 2 or (bool(table.gone_out) and not table.rules.play_for_places)


def is_stalemate(table: PublicState) -> bool:
    return table.rules.stalemate and table.idle_turns >= 3 * table.players_in


def places(table: PublicState) -> tuple[int, ...]:
    """Those who went out, in order; those still in; then those who lost, the latest first."""
    players = table.rules.players
    in_turn = [(table.first + step) % players for step in range(players)]
    still_in = sorted(filter(table.is_in, in_turn), key=table.hand_sizes.__getitem__)
    return (*table.gone_out, *still_in, *reversed(table.lost))


def scores(rules: Options, places: tuple[int, ...]) -> tuple[int, ...]:
    """Each seat's score. Places beyond `place_scores` score nothing."""
    by_seat = dict(zip(places, rules.place_scores, strict=False))
    return tuple([by_seat.get(seat, 0) for seat in range(rules.players)])


def end_game(table: PublicState, news: News, cause: str) -> None:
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
