"""A deal of Napoleon from a record that leaves cards unknown."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING

from trickrules.core.errors import RulesError, TrickrulesError
from trickrules.core.history import OutOfTurn, with_seat
from trickrules.core.i18n import say
from trickrules.napoleon.actions import MISDEAL, RESIGN, Action, Call
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, cards_in, mask_of
from trickrules.napoleon.engine import log, phases
from trickrules.napoleon.engine.public_state import Secrets
from trickrules.napoleon.laws import auction
from trickrules.napoleon.option_values import Stopping
from trickrules.napoleon.sampling import fitting
from trickrules.napoleon.state import State

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules

_Actions = Sequence[Action | OutOfTurn]


def fitting_start(
    rules: Rules,
    hands: Sequence[Sequence[Card]],
    blind: Sequence[Card],
    first: int,
    actions: _Actions,
) -> State:
    """A start that has the known cards where they were, and in which the actions could be made.

    If an `announced` stop can explain why the actions end where they do, it is made to.
    """
    piles = [mask_of(cards) for cards in (*hands, blind)]
    made = [action for _, action in map(with_seat, actions)]
    called = mask_of(action.card for action in made if isinstance(action, Call)) & ~sum(piles)
    if not called or not (rules.stop_when_decided is Stopping.ANNOUNCED or RESIGN in made):
        return _fitted(rules, piles, first, actions)
    # How the deal ends depends on who has the called card, so each place is tried.
    fitted = list(_with_card_anywhere(rules, piles, first, actions, called))
    if not fitted:  # for the error, if it has nothing to do with that
        kept = actions[: made.index(RESIGN)] if RESIGN in made else actions
        _fitted(rules.replace(stop_when_decided="never"), piles, first, kept)
        raise log.no_deal()
    return max(fitted, key=lambda state: state.is_over).at(0)


def _with_card_anywhere(
    rules: Rules, piles: list[CardSet], first: int, actions: _Actions, card: CardSet
) -> Iterator[State]:
    for place, pile in enumerate(piles):
        with suppress(TrickrulesError):
            guess = [*piles[:place], pile | card, *piles[place + 1 :]]
            yield State.replay(rules, _fitted(rules, guess, first, actions).dealt, actions)


def _fitted(rules: Rules, piles: list[CardSet], first: int, actions: _Actions) -> State:
    public = phases.initial_state(rules, first, piles[-1])
    known = Secrets.at(public, tuple(piles[:-1]), piles[-1], NO_CARDS)
    for seat, action in map(with_seat, actions):
        stage, actor = phases.stage_for(public, action), log.checked_actor(public, action, seat)
        if action == MISDEAL:
            known = Secrets.at(public, _with_poor_hand(rules, piles, actor), known.blind, NO_CARDS)
        public = stage.after(public, actor, stage.public_move(public, actor, action, known), known)
        known = known.after(public, actor, action)
        # The actions would fit whoever was dealt A♠, so a guess could name the wrong Napoleon.
        is_partial = any(hand.bit_count() < rules.cards_per_hand for hand in piles[:-1])
        if is_partial and auction.shown_ace(rules, public.auction) & ~sum(piles):
            raise RulesError(say("napoleon.error.ace_needed"))
    secrets = fitting(public, known, Random(0))
    for given, dealt in zip(piles, (*secrets.dealt, secrets.blind), strict=True):
        if moved := cards_in(given & ~dealt):
            raise RulesError(say("napoleon.error.dealt_elsewhere", card=moved[0]))
    return rules.start(map(cards_in, secrets.dealt), first=first)


def _with_poor_hand(rules: Rules, piles: list[CardSet], seat: int) -> tuple[CardSet, ...]:
    """The hands, with this seat's made up from as few point cards as can be."""
    spare, points = rules.compiled.pack_mask & ~sum(piles), rules.compiled.point_mask
    lacking = max(0, rules.cards_per_hand - piles[seat].bit_count())
    hand = piles[seat] | mask_of((cards_in(spare & ~points) + cards_in(spare & points))[:lacking])
    return (*piles[:seat], hand, *piles[seat + 1 : -1])
