"""A Napoleon bot that learns what to bid under any rules."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from random import Random
from typing import Any

from attrs import frozen

from trickrules.bots.napoleon import heuristic
from trickrules.bots.napoleon.experience import seen_in_auction
from trickrules.bots.napoleon.practice import experience_of
from trickrules.bots.turns import check_turn, check_view
from trickrules.core.errors import IllegalActionError, NotationError
from trickrules.core.text import quoted
from trickrules.napoleon import Action, Bid, Card, Phase, Suit, View
from trickrules.napoleon.notation import as_bid

_BOLDEST = 20


@frozen(kw_only=True)
class Learner:
    """A Napoleon bot that bids for the best expected score, and plays as `heuristic` does.

    The first time that it meets a rule set, it plays 1,100 seeded deals against itself, which takes
    a few seconds. So it knows what a hand is worth under your own powers and scoring too, and it is
    the same bidder in every process.

    Attributes:
        boldness: The point cards that it adds to what it expects of a hand. Below 0, it is timid.
    """

    boldness: float = 0.0

    def __attrs_post_init__(self) -> None:
        given: object = self.boldness
        is_number = isinstance(given, numbers.Real) and not isinstance(given, bool)
        if not (is_number and abs(self.boldness) <= _BOLDEST):
            raise NotationError(
                f"boldness must be a number from -{_BOLDEST} to {_BOLDEST}, not {quoted(given)}."
            )

    def __call__(self, view: View, rng: Random) -> Action:
        """The action of the seat whose view this is."""
        check_turn(type(self).__name__, view, View)
        if view.phase is Phase.AUCTION:
            return experience_of(view.rules).choose(view, self.boldness)
        return heuristic.choose(view, _points)

    def chance(self, view: View, bid: Bid | str | int) -> float:
        """How likely this seat is to make a bid, if it wins the auction. Boldness plays no part.

        It goes by what the seat saw in the auction: its hand as dealt, and an open blind.
        """
        check_view(type(self).__name__, view, View)
        if view.seat is None:
            raise NotationError("A chance needs a seat's view, not a spectator's.")
        rules, offer = view.rules, as_bid(bid)
        is_forced = rules.all_pass == "forced" and offer == rules.forced_bid
        if not is_forced and (ruling := rules.judge_bid(offer)).verdict == "illegal":
            raise IllegalActionError(ruling)
        return experience_of(rules).chance(rules, seen_in_auction(view), offer)


def _points(rules: Any, cards: Sequence[Card], trump: Suit) -> float:
    """Asked only to name or change trumps, so a given contract seldom needs any learning."""
    return experience_of(rules).points(rules, cards, trump)
