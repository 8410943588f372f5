"""Where the games of a run begin."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import chain, islice
from random import Random
from typing import Any

from attrs import field, frozen

from trickrules import napoleon
from trickrules.catalog import AnyRules
from trickrules.core.dealing import checked_seat, left_over, shuffled
from trickrules.core.errors import NotationError, RulesError
from trickrules.core.game import GameState, GameView
from trickrules.core.messages import say
from trickrules.core.text import items, quoted
from trickrules.lab.contracts import Contract
from trickrules.napoleon.cards import as_cards
from trickrules.napoleon.notation import as_bid
from trickrules.qk.cards import as_row


def _fixed(cards: Any) -> Any:
    return tuple(cards) if isinstance(cards, Iterable) and not isinstance(cards, str) else cards


def _by_seat(hands: Any) -> tuple[tuple[int, Any], ...]:
    if not isinstance(hands, Mapping):
        hands = dict(enumerate([hands] if isinstance(hands, str) else items("hands", hands)))
    return tuple((seat, _fixed(cards)) for seat, cards in hands.items() if cards is not None)


@frozen
class Start:
    """What every game of a run starts with. All other cards are dealt at random.

    Attributes:
        hands: Seat 0's cards as text; or cards for each seat, in a list or a dict by seat. A hand
            may be given in part.
        rest: Cards of the blind, or the top of the deck.
        bid: In Napoleon, a bid with which seat 0 wins the auction, such as `14S`.
        trump: His trump, after a bid that names none.
        call: The card that he calls.
    """

    hands: tuple[tuple[int, Any], ...] = field(default=(), converter=_by_seat)
    rest: Any = field(default=None, kw_only=True, converter=_fixed)
    bid: napoleon.Bid | str | int | None = field(default=None, kw_only=True)
    trump: napoleon.Suit | str | None = field(default=None, kw_only=True)
    call: napoleon.Card | str | None = field(default=None, kw_only=True)

    def _dealt(self, rules: AnyRules, seed: int) -> GameState:
        read: Any = as_cards if isinstance(rules, napoleon.Rules) else as_row
        usual = rules.deal(seed)._deal
        given = {checked_seat("hands", seat, rules.players): read(it) for seat, it in self.hands}
        rest = () if self.rest is None else read(self.rest)
        pack: Any = rules.pack
        others = iter(shuffled(left_over(pack, chain(rest, *given.values())), seed))
        hands = []
        for seat, size in enumerate(map(len, usual.hands)):
            hand = given.get(seat, ())
            if len(hand) > size:
                raise RulesError(say("lab.error.long_hand", seat=seat, count=len(hand), size=size))
            hands.append((*hand, *islice(others, size - len(hand))))
        if len(rest) > len(usual.rest):
            raise RulesError(say("lab.error.long_rest", count=len(rest), size=len(usual.rest)))
        return rules.start(hands, (*rest, *others), **usual.later_arguments)

    def _contract(self, rules: AnyRules) -> Contract | None:
        if self.bid is None and self.trump is None and self.call is None:
            return None
        if self.bid is None or not isinstance(rules, napoleon.Rules):
            raise RulesError(say("lab.error.start_contract"))
        bid = as_bid(self.bid)
        trump = bid.suit if self.trump is None else napoleon.Suit(self.trump)
        if bid.suit not in (None, trump):
            raise RulesError(say("lab.error.two_trumps"))
        called = None if self.call is None else napoleon.Card(self.call)
        return Contract(napoleon=0, bid=bid, trumps=(trump,) if trump else (), called=called)


Starts = Start | GameState | GameView | None
"""A start as a caller may give it."""


def begun(rules: AnyRules, start: Starts, seed: int) -> tuple[Any, Contract | None]:
    """The first state of a game, and any contract that goes with it."""
    if start is None:
        return rules.deal(seed), None
    if isinstance(start, Start):
        return start._dealt(rules, seed), start._contract(rules)
    if not isinstance(start, GameState | GameView) or start.rules._game != rules._game:
        raise NotationError(
            f"start must be a lab.Start, or a state or view of {rules._game}, not {quoted(start)}."
        )
    state = start.sample(Random(f"{seed:x} start")) if isinstance(start, GameView) else start
    _, deal, actions = state._story()
    return state._retold(rules, deal, actions), None
