"""What each action does: drawing, passing, playing, fouling, and ending the game.

These functions change a fresh copy of the public state, and add what everyone saw to `news`.
"""

from trickrules.core.i18n import say
from trickrules.qk import events
from trickrules.qk.actions import Action, Discard, Play
from trickrules.qk.cards import Row, missing_from, write_row
from trickrules.qk.events import Result
from trickrules.qk.laws import field, referee
from trickrules.qk.laws.ruling import ILLEGAL, LEGAL, Finding, penalty_for
from trickrules.qk.options import Options, ShortDeck
from trickrules.qk.public_state import News, PublicState

PASSING = Finding(LEGAL, "pass", "allowed")


def may_draw(public: PublicState) -> bool:
    return not public.has_drawn and public.deck_size > 0


def judge_draw(public: PublicState) -> Finding:
    if not may_draw(public):
        return Finding(ILLEGAL, "draw", "twice" if public.has_drawn else "empty")
    if public.rules.compiled.is_too_many(public.hand_sizes[public.turn] + 1):
        return Finding(LEGAL, "hand_limit", "draw", ("hand_limit",), is_reading=True)
    return Finding(LEGAL, "draw", "allowed")


def draw(public: PublicState, news: News) -> None:
    news.append(events.Drew(public.turn, public.take(1)))
    public.has_drawn = True
    if public.rules.compiled.is_too_many(public.hand_sizes[public.turn]):
        lose(public, public.turn, "hand_limit", news)
        end_without_a_play(public, news, is_eventful=True)


def pass_(public: PublicState, news: News) -> None:
    news.append(events.Passed(public.turn))
    end_without_a_play(public, news, is_eventful=False)


def end_without_a_play(public: PublicState, news: News, *, is_eventful: bool) -> None:
    """End a turn after a pass or a paid foul. `is_eventful` says whether any card moved."""
    if public.result:
        return
    is_idle = not (is_eventful or public.has_drawn or public.pile)
    public.idle_turns, public.has_drawn = public.idle_turns + 1 if is_idle else 0, False
    after_pass(public, news)
    if is_stalemate(public):
        end_game(public, news, "stalemate")
    else:
        public.turn = public.others(public.turn)[0]


def make_play(public: PublicState, play: Play, finding: Finding, news: News) -> None:
    seat, rules = public.turn, public.rules
    news.append(events.Played(seat, play, f"qk.{finding.rule}"))
    if not public.locked and field.starts_twin_lock(rules, play, public.field):
        public.locked = True
        news.append(events.TwinLocked())
    if play.factors:
        public.sweep(play.factor_cards)
    public.pile += (play,)
    public.yet_to_pass = frozenset(public.others(seat))
    public.idle_turns, public.has_drawn = 0, False
    if finding.rule == referee.REVOLUTION.rule:
        public.revolution = not public.revolution
        news.append(events.Revolved(public.revolution))
    went_out = spend_cards(public, seat, play.all_cards, news)
    leads_again = finding.rule in (referee.CUT.rule, referee.STRONGEST_JOKER.rule)
    if leads_again or (went_out and rules.clear_on_going_out):
        clear_field(public, news)
    if is_decided(public):
        end_game(public, news, "going_out")
    elif went_out or not leads_again:
        public.turn = public.others(seat)[0]


NO_DISCARD_DUE = Finding(ILLEGAL, "short_deck", "not_due", ("short_deck",))


def commit_foul(public: PublicState, play: Play, finding: Finding, news: News) -> None:
    """Show the cards, return them to the hand, and make the player draw the penalty."""
    seat, rules = public.turn, public.rules
    penalty = penalty_for(rules, play, finding)
    drawn = min(penalty, public.deck_size)
    news.append(events.Fouled(seat, play, penalty, penalty - drawn, f"qk.{finding.rule}"))
    public.learn(seat, missing_from(public.known[seat], play.all_cards))
    if drawn:
        news.append(events.Drew(seat, public.take(drawn), is_penalty=True))
    if drawn < penalty and rules.short_deck is ShortDeck.OTHERS_DISCARD:
        public.shortfall, public.discarders = penalty - drawn, public.others(seat)
        public.has_paid_part = drawn > 0
    if not penalty or rules.compiled.is_too_many(public.hand_sizes[seat]):
        lose(public, seat, "hand_limit" if penalty else finding.rule, news)
    if not public.discarders:
        end_without_a_play(public, news, is_eventful=drawn > 0 or not penalty)


def judge_discard(public: PublicState, hand: Row | None, action: Action) -> Finding:
    count = public.discard_count
    finding = Finding(LEGAL, "short_deck", "discards", ("short_deck",), is_reading=True)
    finding = finding.about(count=count)
    if not isinstance(action, Discard) or len(action.cards) != count:
        return finding._replace(verdict=ILLEGAL, case="due", is_reading=public.has_paid_part)
    missing = () if hand is None else missing_from(hand, action.cards)
    return referee.lacking(missing) if missing else finding


def discard(public: PublicState, cards: Row, news: News) -> None:
    seat = public.discarders[0]
    news.append(events.Discarded(seat, cards))
    public.sweep(cards)
    spend_cards(public, seat, cards, news)
    if is_decided(public):
        end_game(public, news, "going_out")
    else:
        strike_off(public, seat, news)


def strike_off(public: PublicState, seat: int, news: News) -> None:
    """Cancel a seat's discard. The foul counts as a pass once no seat owes one."""
    public.discarders = tuple(other for other in public.discarders if other != seat)
    if not public.discarders:
        public.shortfall = 0
        end_without_a_play(public, news, is_eventful=True)


def after_pass(public: PublicState, news: News) -> None:
    """Clear the field once every other player who is still in has passed or fouled."""
    public.yet_to_pass = public.yet_to_pass.difference([public.turn], public.gone_out, public.lost)
    if public.pile and not public.yet_to_pass:
        clear_field(public, news)


def clear_field(public: PublicState, news: News) -> None:
    """Put the field's cards under the deck (流す): oldest play first, each left to right."""
    cards = tuple(card for play in public.pile for card in play.cards)
    news.append(events.FieldCleared(cards, tuple([write_row(it.cards) for it in public.pile])))
    public.sweep(cards)
    public.pile, public.yet_to_pass, public.locked = (), frozenset(), False


def judge_resignation(public: PublicState, seat: int) -> Finding:
    if public.is_in(seat):
        return Finding(LEGAL, "resign", "allowed")
    return Finding(ILLEGAL, "resign", "not_in").about(seat=seat)


def resign(public: PublicState, seat: int, news: News) -> None:
    """Take a player out. In turn it counts as a pass, and only that player's discard lapses."""
    lose(public, seat, "resign", news)
    if public.discarders:
        strike_off(public, seat, news)
    elif seat == public.turn:
        end_without_a_play(public, news, is_eventful=True)


def judge_stop(public: PublicState, seat: int | None) -> Finding:
    if seat is not None:
        return Finding(ILLEGAL, "stop", "seated")
    return Finding(LEGAL, "stop", "allowed", is_reading=bool(public.discarders))  # they lapse


def stop(public: PublicState, news: News) -> None:
    news.append(events.Stopped())
    end_game(public, news, "stop")


def spend_cards(public: PublicState, seat: int, cards: Row, news: News) -> bool:
    """Take cards from a hand, and say whether it went out."""
    public.spend(seat, cards)
    if public.hand_sizes[seat]:
        return False
    public.gone_out += (seat,)
    news.append(events.WentOut(seat, len(public.gone_out)))
    return True


def lose(public: PublicState, seat: int, cause: str, news: News) -> None:
    """Take a player out of the game. The cards stay in that hand, and the field stays."""
    news.append(events.Resigned(seat) if cause == "resign" else events.Lost(seat, f"qk.{cause}"))
    public.lost += (seat,)
    public.idle_turns = 0
    if is_decided(public):
        end_game(public, news, cause)


def is_decided(public: PublicState) -> bool:
    return public.players_in < 2 or (bool(public.gone_out) and not public.rules.play_for_places)


def is_stalemate(public: PublicState) -> bool:
    return public.rules.stalemate and public.idle_turns >= 3 * public.players_in


def places(public: PublicState) -> tuple[int, ...]:
    """Rank those who went out, then those still in, then those who lost, the latest first."""
    players = public.rules.players
    in_turn = [(public.first + step) % players for step in range(players)]
    still_in = sorted(filter(public.is_in, in_turn), key=public.hand_sizes.__getitem__)
    return (*public.gone_out, *still_in, *reversed(public.lost))


def scores(rules: Options, places: tuple[int, ...]) -> tuple[int, ...]:
    """Return each seat's score. Places beyond `place_scores` score nothing."""
    by_seat = dict(zip(places, rules.place_scores, strict=False))
    return tuple([by_seat.get(seat, 0) for seat in range(rules.players)])


def end_game(public: PublicState, news: News, cause: str) -> None:
    """End the game as it stands. `cause` is the rule that ends it."""
    rules, order = public.rules, places(public)
    case = "after_winner" if public.gone_out and cause != "going_out" else "won"
    applies = {
        "play_for_places": rules.play_for_places,
        cause: cause in rules.settings.types,
        "place_scores": rules.place_scores != (1,),
    }
    public.discarders, public.shortfall, public.has_drawn = (), 0, False
    public.result = Result(
        rule=f"qk.{cause}",
        options=tuple(filter(applies.get, applies)),
        why=(say(f"qk.rule.{cause}.{case}", seat=order[0]),),
        winners=order[:1],
        scores=scores(rules, order),
        places=order,
    )
    news.append(events.Ended(public.result))
