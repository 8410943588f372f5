"""Actions built from small choices, in which the first alternative is always the simplest.

Uniform play would never pass a deal out, summon a joker or foul, so the odds favour such moves.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from trickrules import GameState, SearchLimitError, napoleon, qk

Choose = Callable[[Sequence[Any]], Any]
"""Returns one item of a sequence, as `Random.choice` does."""


class Move(NamedTuple):
    """An action, with the seat that takes it. `None` is the seat to act."""

    seat: int | None
    action: Any


def choose_move(state: Any, choose: Choose) -> Move:
    """Choose a legal move or a foul in a game that is not over."""
    is_qk = isinstance(state, qk.State)
    if _one_in(120, choose) and (is_qk or _one_in(4, choose)):
        seat = choose([None, *range(state.rules.players)])
        action = state.rules.parse_action("stop" if is_qk and seat is None else "resign")
        if state.judge(action, seat=seat).verdict == "legal":
            return Move(seat, action)
    return _listed_move(state, choose)


def choose_action(state: GameState, choose: Choose) -> Any:
    """Choose an action that may be legal, a foul or illegal."""
    if not state.is_over and not choose(range(4)):
        return _listed_move(state, choose).action
    if isinstance(state, qk.State):
        return _any_qk_action(state, choose)
    return _any_napoleon_action(state, choose)


def _listed_move(state: Any, choose: Choose) -> Move:
    is_qk = isinstance(state, qk.State)
    return Move(None, _qk_move(state, choose)) if is_qk else _napoleon_move(state, choose)


def _one_in(count: int, choose: Choose) -> bool:
    return bool(choose(range(count)) == count // 2)  # Hypothesis favours both ends of a range


def _some_cards(state: GameState, count: int, choose: Choose) -> list[Any]:
    """Choose at least one card, mostly from the hand of the seat to act."""
    hand = () if state.to_act is None else state.hands[state.to_act]
    cards = list(hand if hand and not _one_in(7, choose) else state.rules.pack)
    return [cards.pop(choose(range(len(cards)))) for _ in cards[: max(1, count)]]


def _napoleon_move(state: napoleon.State, choose: Choose) -> Move:
    seat = None
    if state.phase == "auction" and state.rules.bid_order == "free":
        seats = range(state.rules.players)
        seat = choose([None, *(it for it in seats if state.legal_actions(seat=it))])
    legal = state.legal_actions(seat=seat)
    if state.phase == "auction":
        # Passes come first and low bids next, and a misdeal comes last.
        return Move(seat, choose(choose([legal[:1]] * 5 + [legal[:8], legal[:8], legal])))
    # There may be thousands of discards, with any changes of trump at one end.
    listed = [*legal[:4], *legal[-4:]] if state.phase == "exchange" else legal
    rare = [it for it in listed if isinstance(it, napoleon.NameTrump) or getattr(it, "order", None)]
    return Move(seat, choose(rare if rare and _one_in(2, choose) else legal))


def _any_napoleon_action(state: Any, choose: Choose) -> napoleon.Action:
    phases, suits = ["auction", "trump", "call", "exchange", "play"], list(napoleon.Suit)
    phase = choose(phases) if state.is_over or _one_in(7, choose) else state.phase
    if phase == "auction" and _one_in(2, choose):
        return napoleon.Bid(choose(range(23)), choose([None, *suits]))
    if phase == "auction":
        return napoleon.Misdeal() if _one_in(3, choose) else napoleon.Pass()
    if phase == "trump" or (phase == "exchange" and _one_in(3, choose)):
        return napoleon.NameTrump(choose(suits))
    if phase == "exchange":
        size = state.rules.blind_size + _one_in(4, choose)
        return napoleon.Discard(_some_cards(state, size, choose))
    [card] = _some_cards(state, 1, choose)
    if phase == "call":
        return napoleon.Call(choose([card, card, "BJ", "LJ", "AS"]))
    suit = choose(suits) if _one_in(4, choose) else None
    return napoleon.Play(card, suit, choose([None] * 4 + list(napoleon.Order)))


def _qk_move(state: Any, choose: Choose) -> qk.Action:
    hand = state.hands[state.to_act]
    if state.discard_count:
        cards = list(hand)
        return qk.Discard(
            [cards.pop(choose(range(len(cards)))) for _ in hand[: state.discard_count]]
        )
    kind = choose(["pass", "draw", *["prime", "composite", "special"] * 4, *["any"] * 4])
    if kind == "any":
        action = _any_qk_action(state, choose)
        if state.judge(action).verdict != "illegal":
            return action
    elif kind not in ("pass", "draw"):
        longest = choose([2, 4, 6, len(hand)])
        size = len(state.field.cards) if state.field else choose(range(min(len(hand), longest))) + 1
        # Special plays are few, so any size will do.
        for kinds, count in ((kind, None if kind == "special" else size), ("prime", size)):
            with suppress(SearchLimitError):
                found = state.plays(
                    kinds=kinds, size=count, weakest_first=choose([True, False]), limit=1000
                )
                if plays := list(islice(found, 1 + choose(range(6)))):
                    return plays[-1]  # type: ignore[no-any-return]
    may_draw = kind != "pass" and qk.Draw() in state.legal_actions()
    return qk.Draw() if may_draw and (kind == "draw" or _one_in(3, choose)) else qk.Pass()


def _any_qk_action(state: qk.State, choose: Choose) -> qk.Action:
    if bool(state.discard_count) != _one_in(12, choose):
        return qk.Discard(_some_cards(state, state.discard_count + _one_in(3, choose), choose))
    if _one_in(6, choose):
        return choose([qk.Pass(), qk.Draw()])  # type: ignore[no-any-return]
    follows = state.field and not _one_in(10, choose)
    size = len(state.field.cards) if state.field and follows else choose(range(1, 13))
    cards = _some_cards(state, size + choose([0, 0, 0, 1, 2, 3]), choose)
    factors: list[list[list[qk.Card]]] = []
    for card in cards[size:]:
        if not factors or _one_in(2, choose):
            factors.append([])
        factors[-1].append([card])
    jokers = range(cards.count(qk.Card.JOKER))
    values = [choose(range(14)) for _ in jokers if not _one_in(10, choose)]
    return qk.Play(cards[:size], factors, values)
