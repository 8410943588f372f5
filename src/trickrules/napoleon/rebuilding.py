"""Finding a deal of Napoleon that fits a record which leaves cards unknown."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING

from trickrules.core.errors import RulesError, TrickrulesError
from trickrules.core.history import OutOfTurn, with_seat
from trickrules.core.i18n import say
from trickrules.napoleon.actions import MISDEAL, RESIGN, Action, Call, Discard, Play
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, cards_in, mask_of
from trickrules.napoleon.engine import log, phases
from trickrules.napoleon.engine.public_state import Discarding, Secrets
from trickrules.napoleon.events import Seen
from trickrules.napoleon.laws import auction
from trickrules.napoleon.option_values import Stopping
from trickrules.napoleon.sampling import fitting
from trickrules.napoleon.state import State

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules

_Move = Action | OutOfTurn


class Rebuilder:
    """Follows a deal by what everyone sees, knowing only some of the face-down cards."""

    def __init__(self, rules: Rules, hands: Sequence[Seen], blind: Seen, first: int) -> None:
        self._piles = [mask_of(filter(None, cards)) for cards in (*hands, blind)]
        self.public = phases.initial_state(rules, first, self._piles[-1])
        self.spent: list[Card] = []  # discarded or played
        self._known = Secrets.at(self.public, tuple(self._piles[:-1]), self._piles[-1], NO_CARDS)

    def act(self, move: Action | OutOfTurn | None) -> None:
        """Make a move that some hand could make. `None` is a discard of unknown cards."""
        public, known, rules = self.public, self._known, self.public.rules
        seat, action = with_seat(move)
        if action is None:
            self.public = public.stage.after(
                public, public.actor(None), Discarding(NO_CARDS), known
            )
            return
        stage, actor = phases.stage_for(public, action), log.checked_actor(public, action, seat)
        if action == MISDEAL:
            dealt = _with_poor_hand(rules, self._piles, actor)
            known = Secrets.at(public, dealt, known.blind, NO_CARDS)
        public = stage.after(public, actor, stage.public_move(public, actor, action, known), known)
        self.public, self._known = public, known.after(public, actor, action)
        self.spent += action.cards if isinstance(action, Discard) else ()
        self.spent += [action.card] if isinstance(action, Play) else ()
        # The actions would fit whoever was dealt A♠, so a guess could name the wrong Napoleon.
        is_partial = any(hand.bit_count() < rules.cards_per_hand for hand in self._piles[:-1])
        if is_partial and auction.shown_ace(rules, public.auction) & ~sum(self._piles):
            raise RulesError(say("napoleon.error.ace_needed"))

    def names_a_suit(self, card: Card) -> bool:
        """Return whether this card must name a suit if it is led now."""
        stage = self.public.stage
        if not isinstance(stage, phases.Leading):
            return False
        return bool(card.bit & stage.start.special.names_suit[stage.start.number])

    def secrets(self) -> Secrets:
        """Return face-down cards that fit every move, with the known ones where they were."""
        secrets = fitting(self.public, self._known, Random(0))
        for given, dealt in zip(self._piles, (*secrets.dealt, secrets.blind), strict=True):
            if moved := cards_in(given & ~dealt):
                raise RulesError(say("napoleon.error.dealt_elsewhere", card=moved[0]))
        return secrets


def fitting_discards(
    rules: Rules, hands: Sequence[Seen], blind: Seen, first: int, actions: Sequence[_Move | None]
) -> Discard:
    """Return discards for the `None` among the actions, with no point card if possible.

    If no deal fits the actions, any unplayed cards do, since replaying them will show the fault.
    """
    moves = [move for move in actions if with_seat(move)[1] != RESIGN]
    plain = rules.replace(discarded_points_raise_contract=False, stop_when_decided="never")
    for shown in ("points", "none"):
        with suppress(TrickrulesError):
            game = _followed(plain.replace(discards_shown=shown), hands, blind, first, moves)
            return Discard(cards_in(game.secrets().discards))
    game = _followed(plain, hands, blind, first, moves)
    others = [card for seat, it in enumerate(hands) if seat != game.public.napoleon for card in it]
    unplayed = sorted({*rules.pack} - {*game.spent}, key=lambda card: (card in others, card))
    return Discard(unplayed[: rules.blind_size])


def fitting_start(
    rules: Rules, hands: Sequence[Seen], blind: Seen, first: int, actions: Sequence[_Move]
) -> State:
    """Return a start that has the known cards where they were, and that allows the actions.

    If an `announced` stop can explain why the actions end where they do, it is made to.
    """
    piles = [tuple(filter(None, cards)) for cards in (*hands, blind)]
    made = [action for _, action in map(with_seat, actions)]
    called = next((action.card for action in made if isinstance(action, Call)), None)
    may_end_early = rules.stop_when_decided is Stopping.ANNOUNCED or RESIGN in made
    if not called or not may_end_early or any(called in pile for pile in piles):
        return _fitted(rules, piles, first, actions)
    # How the deal ends depends on who has the called card, so each place is tried.
    fitted = list(_with_card_anywhere(rules, piles, first, actions, called))
    if not fitted:  # for the error, if it has nothing to do with that
        kept = actions[: made.index(RESIGN)] if RESIGN in made else actions
        _fitted(rules.replace(stop_when_decided="never"), piles, first, kept)
        raise log.no_deal()
    return max(fitted, key=lambda state: state.is_over).at(0)


def _with_card_anywhere(
    rules: Rules, piles: Sequence[Seen], first: int, actions: Sequence[_Move], card: Card
) -> Iterator[State]:
    for place, pile in enumerate(piles):
        with suppress(TrickrulesError):
            guess = [*piles[:place], (*pile, card), *piles[place + 1 :]]
            yield State.replay(rules, _fitted(rules, guess, first, actions).dealt, actions)


def _fitted(rules: Rules, piles: Sequence[Seen], first: int, actions: Sequence[_Move]) -> State:
    secrets = _followed(rules, piles[:-1], piles[-1], first, actions).secrets()
    return rules.start(map(cards_in, secrets.dealt), first=first)


def _followed(
    rules: Rules, hands: Sequence[Seen], blind: Seen, first: int, moves: Sequence[_Move | None]
) -> Rebuilder:
    game = Rebuilder(rules, hands, blind, first)
    for move in moves:
        game.act(move)
    return game


def _with_poor_hand(rules: Rules, piles: list[CardSet], seat: int) -> tuple[CardSet, ...]:
    """Return the hands, with this seat's made up from as few point cards as possible."""
    spare, points = rules.compiled.pack_mask & ~sum(piles), rules.compiled.point_mask
    lacking = max(0, rules.cards_per_hand - piles[seat].bit_count())
    hand = piles[seat] | mask_of((cards_in(spare & ~points) + cards_in(spare & points))[:lacking])
    return (*piles[:seat], hand, *piles[seat + 1 : -1])
