"""Hints for a beginner: a bot's move, with what it does in a player's words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from attrs import field, frozen

from trickrules import napoleon, qk
from trickrules.bots.practice import bot_at, rng_for
from trickrules.bots.qk.planner import Planner
from trickrules.bots.turns import check_turn
from trickrules.core.game import GameView
from trickrules.core.i18n import Explainable, Message, say
from trickrules.napoleon.cards import name_joker
from trickrules.qk.cards import without
from trickrules.qk.laws.referee import clears, flips

_SHORT = 4  # cards in a number of a way out, unless the level knows fewer
_STEPS = 4_000


@frozen
class Hint(Explainable):
    """A move to make. `explain(lang)` and `str` say what it is and what it does.

    Attributes:
        action: The move, ready for `apply`.
    """

    action: Any
    why: tuple[Message, ...] = field(repr=False)

    def sentences(self) -> Iterable[Message]:
        return self.why


def hint(view: GameView, *, level: str | None = None) -> Hint:
    """Suggest a move, and say what it does. It uses nothing but the view.

    A hint is a bot's choice, not a proof. For an estimate of each move, see `analysis.advise`.

    Args:
        view: The view of the seat whose turn it is.
        level: Whose choice it is. In QK, `beginner` knows the numbers of up to two
            cards, `regular` those of up to four, and `club` some longer primes too. In Napoleon it
            is `heuristic` or the slower `expert`. The default is the first of these, but QK rules
            that allow only some numbers have no `beginner`.
    """
    check_turn("hint", view, napoleon.View, qk.View)
    bot = bot_at(level, view.rules)
    action = bot(view, rng_for(view))
    if isinstance(view, qk.View):
        longest = bot.max_size if isinstance(bot, Planner) else _SHORT
        return Hint(action, (*action.sentences(), *_qk_reasons(view, action, longest)))
    assert isinstance(view, napoleon.View)
    why = (*action.sentences(), *_napoleon_reasons(view, action))
    return Hint(action, tuple(name_joker(it, view.rules.jokers) for it in why))


def _because(case: str, **facts: object) -> Message:
    return say(f"bots.hint.{case}", **facts)


def _word(word: object) -> Message:
    return Message(f"napoleon.word.{word}")


def _napoleon_reasons(view: napoleon.View, action: napoleon.Action) -> Iterator[Message]:
    def count(suit: object) -> int:
        return sum(card.suit is suit for card in view.hand) if suit else 0

    match action:
        case napoleon.Pass():
            bids = [it.count for it in view.legal_actions() if isinstance(it, napoleon.Bid)]
            yield _because("too_weak", points=min(bids)) if bids else _because("no_bid_left")
        case napoleon.Bid(points, suit):
            yield _because("bid", points=points)
            if count(suit):
                yield _because("trumps_held", count=count(suit))
        case napoleon.NameTrump(suit) if count(suit):
            yield _because("trumps_held", count=count(suit))
        case napoleon.Call(card):
            yield _because("call_own" if card in (*view.hand, *view.discards) else "call")
        case napoleon.Discard(cards):
            kept = {card.suit for card in view.hand if card not in cards}
            emptied = [card.suit for card in cards if card.suit and card.suit not in kept]
            if emptied and view.trump in kept:
                yield _because("void", suit=_word(emptied[0]))
            else:
                yield _because("discard")
        case napoleon.Play():
            yield from _card_reasons(view, action)


def _card_reasons(view: napoleon.View, play: napoleon.Play) -> Iterator[Message]:
    if len(view.playable_cards) == 1:
        yield _because("only_card")
        return
    if view.trick is None:
        yield _lead_reason(view, play)
    elif None in view.trick.cards:
        yield _because("face_down")
    else:
        yield from _follow_reasons(view, play)
    for name, card in _strong_cards(view):
        if card is not play.card and card in view.playable_cards:
            yield _because("keeps" if card.suit else "keeps_joker", name=_word(name), card=card)
            break


def _strong_cards(view: napoleon.View) -> list[tuple[str, napoleon.Card]]:
    """Return the special cards that have a power, each with the power's name."""
    named = ((name if card.suit else "joker", card) for name, card in view.special_cards.items())
    return [(name, card) for name, card in named if name in view.rules.ranking]


def _lead_reason(view: napoleon.View, play: napoleon.Play) -> Message:
    card, suit = play.card, play.suit or play.card.suit
    if play.order:
        return _because(str(play.order))
    if suit is view.trump and view.role != "ally":
        return _because("draws_trumps")
    for name, strong in _strong_cards(view):
        if strong is card and name not in view.rules.compiled.powerless[len(view.tricks) + 1]:
            return _because("special", name=_word(name))
    if card.suit and not any(it.suit is suit and it > card for it in view.unseen):
        return _because("top_card", suit=_word(suit))
    if card.rank in view.rules.point_ranks:
        return _because("lead_point")
    return _because("lead_low")


def _follow_reasons(view: napoleon.View, play: napoleon.Play) -> Iterator[Message]:
    # Every card of the trick is face up, so any deal that fits gives the same trick.
    after = view.sample(Random(0)).apply(play)
    trick = after.trick or after.tricks[-1]
    if trick.winner == view.seat:
        if trick.is_complete and (trick.points or len(view.hand) == 1):
            yield _because("takes", points=trick.points)
        elif trick.is_complete:
            yield _because("takes_lead")
        else:
            yield _because("ahead", count=view.rules.players - len(trick.cards))
        return
    side = _side_of(view, trick.winner)
    yield _because("wins" if trick.is_complete else "leads", seat=trick.winner)
    yield _because(f"side.{side}")
    if play.card.rank not in view.rules.point_ranks:
        yield _because("no_point")
    elif side in ("friend", "likely_friend"):
        yield _because("point_to_friend")
    elif all(card.rank in view.rules.point_ranks for card in view.playable_cards):
        yield _because("only_points")
    else:
        yield _because("point_lost" if trick.is_complete else "point_at_risk")


def _side_of(view: napoleon.View, seat: int) -> str:
    """Say whose side a seat is on, as far as this view can tell."""
    is_known = seat == view.napoleon or view.adjutant is not None or view.is_alone
    if not is_known:
        return "likely_friend" if view.role == "ally" else "unknown"
    is_attacker = seat in (view.napoleon, view.adjutant)
    return "friend" if is_attacker == (view.role != "ally") else "opponent"


def _qk_reasons(view: qk.View, action: qk.Action, longest: int | None) -> Iterator[Message]:
    if not isinstance(action, qk.Play):
        case = {qk.Draw: "draw", qk.Pass: "pass", qk.Discard: "qk_discard"}[type(action)]
        yield _because(case)
        if isinstance(action, qk.Pass) and view.field:
            yield from _way_out(view, view.hand, view.revolution, longest, "way_from_lead")
        return
    if not view.judge(action).is_legal:
        yield _because("foul")
        return
    if not (rest := without(view.hand, action.all_cards)):
        yield _because("goes_out")
        return
    if clears(view.rules, action):
        yield _because("clears")
    if is_flip := flips(view.rules, action):
        yield _because("flips")
    ways = list(_way_out(view, rest, view.revolution != is_flip, longest, "way_out"))
    yield from ways or [_because("sheds", count=len(rest))]


def _way_out(
    view: qk.View, hand: Iterable[qk.Card], revolution: bool, longest: int | None, case: str
) -> Iterator[Message]:
    """Name the plays that would use up a hand, if a short search finds them."""
    ways = view.rules.ways_out(
        list(hand), revolution=revolution, max_size=longest, limit=_STEPS, best_effort=True
    )
    if way := next(ways, None):
        yield _because(case, plays=" → ".join(map(str, way)))
