"""A QK bot that plays as club players do, with the numbers that it knows by heart."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from attrs import frozen

from trickrules.bots.qk import planner
from trickrules.bots.turns import check_turn
from trickrules.core.checks import checked_rng
from trickrules.core.errors import NotationError
from trickrules.core.ruling import Verdict
from trickrules.core.text import quoted
from trickrules.qk import Action, Card, Discard, Play, Rules, View, search
from trickrules.qk.actions import DRAW, PASS
from trickrules.qk.cards import Row, missing_from, without
from trickrules.qk.laws.referee import clears, flips
from trickrules.qk.laws.ruling import Finding, penalty_for
from trickrules.qk.public_state import Situation

SHORT = 4
"""Every prime of up to so many cards is known."""

_STEPS = 1_500
_STRONGEST_FEW = 5
_LONGEST = 12
_LOOKS = 5  # at sets of each size
_COMPOSITES_SEEN = 0.3  # the share of turns in which the player thinks of one
_SHORT_COMPOSITE = 3
_MOST_FOR_A_COMPOSITE = 6


class Memory:
    """The plays that a club player can see in a hand, during one decision.

    People learn a long prime by its cards: "with these, I have one". So the repertoire is a fixed
    share of all sets of cards, and a player notices only the sets that they happen to look at.
    """

    def __init__(self, rules: Rules, repertoire: float, rng: Random) -> None:
        self._rules, self._repertoire, self._rng = rules, repertoire, rng
        self._whole: dict[tuple[Row, Situation], Play | None] = {}

    def whole(self, cards: Row, situation: Situation) -> Play | None:
        """Return a play of all these cards, if the player knows one."""
        if (cards, situation) not in self._whole:
            plays = self._found(cards, situation, 1, size=len(cards), kinds="prime special")
            play = next(plays, None) if cards and self._has_learnt(cards) else None
            if (
                not play
                and 2 < len(cards) <= _MOST_FOR_A_COMPOSITE
                and self._has_learnt(cards[::-1])
            ):
                short = self._found(cards, situation, 30, kinds="composite", at_most=9_999)
                play = next((it for it in short if len(it.all_cards) == len(cards)), None)
            self._whole[cards, situation] = play
        return self._whole[cards, situation]

    def plays(self, hand: Row, situation: Situation) -> Iterator[Play]:
        """Yield the specials, the best short plays, and some of the repertoire."""
        sizes = [len(situation.field.cards)] if situation.field else range(1, _LONGEST + 1)
        yield from self._found(hand, situation, 3, kinds="special")
        needs_factors = self._rules.composites_only != "off"
        thinks_of_factors = needs_factors or self._rng.random() < _COMPOSITES_SEEN
        for size in sizes:
            if size <= SHORT:
                yield from self._found(hand, situation, _STRONGEST_FEW, size=size, kinds="prime")
            if size <= _SHORT_COMPOSITE and thinks_of_factors:
                yield from self._found(hand, situation, 2, size=size, kinds="composite")
            if 1 < size < len(hand):
                # The highest cards make the strongest number, so those are tried first.
                for cards in dict.fromkeys(self._glance(hand, size) for _ in range(_LOOKS)):
                    if self._has_learnt(cards):
                        yield from self._found(cards, situation, 1, size=size, kinds="prime")

    def _glance(self, hand: Row, size: int) -> Row:
        high = self._rng.choice([0, 10])
        by_appeal = sorted(hand, key=lambda card: high * (card > 9) + 14 * self._rng.random())
        return tuple(sorted(by_appeal[-size:]))

    def _has_learnt(self, cards: Row) -> bool:
        if len(cards) <= SHORT and cards[0] <= cards[-1]:
            return True
        # A joker stands in for whichever card a known prime lacks. Longer sets are rarer.
        tries = 1 + 3 * cards.count(Card.JOKER)
        share = self._repertoire * 0.7 ** max(0, len(cards) - SHORT - 1)
        return zlib.crc32(bytes(cards)) / 2**32 < 1 - (1 - share) ** tries

    def _found(self, hand: Row, situation: Situation, most: int, **filters: Any) -> Iterator[Play]:
        plays = search.plays(self._rules, hand, situation, limit=_STEPS, **filters)
        yield from planner.first_few(plays, most)


# These are chances that a plan goes through.
_SURE_ENOUGH = 0.8  # to play without drawing first
_WORTH_LEADING = 0.65
_WORTH_ANSWERING = 0.1

# These are sizes of hands.
_FULL = 18  # no need of more cards
_NEARLY_OUT = 4

_LONG_IS_SAFER = 0.72  # each card beyond the short ones leaves this much of a number's risk
_GUESSES = 6
_A_FOUL = Finding(Verdict.FOUL, "prime", "not_prime")


class _Plan(NamedTuple):
    chance: float
    first: Play


@frozen(kw_only=True)
class ClubPlayer:
    """A QK bot with the habits of tournament players.

    It knows every prime of up to four cards, and a repertoire of longer ones. It looks for a play
    that will keep the lead and leave a hand that it knows how to finish. Without one, it lays its
    whole hand and hopes: if that is a foul, the cards that it takes make a better hand. It guesses
    at long numbers, fouls on purpose, and uses composites, cuts and revolutions. Its searches are
    short, so like a person it can overlook a play.

    Attributes:
        repertoire: The share of the sets of five cards for which it knows a prime, from 0 to 1.
            The share falls with each further card.
    """

    repertoire: float = 0.06

    def __attrs_post_init__(self) -> None:
        share = self.repertoire
        if isinstance(share, bool) or not isinstance(share, int | float) or not 0 <= share <= 1:
            raise NotationError(f"repertoire must be a share from 0 to 1, not {quoted(share)}.")

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose an action for the seat whose view this is."""
        check_turn("ClubPlayer", view, View)
        if view.discard_count:
            return Discard(sorted(view.hand, key=planner.usefulness)[: view.discard_count])
        return _Turn(view, Memory(view.rules, self.repertoire, checked_rng(rng)), rng).choice()


class _Turn:
    def __init__(self, view: View, memory: Memory, rng: Random) -> None:
        self.view, self.rules, self.hand = view, view.rules, view.hand
        self.memory, self.rng = memory, rng
        self.rivals = [
            view.hand_sizes[seat] for seat in view.public_state.others(view.public_state.turn)
        ]
        self.room = (view.rules.hand_limit or math.inf) - len(view.hand) - 1

    def choice(self) -> Action:
        view, situation = self.view, self.view.public_state.situation
        if (out := self.memory.whole(self.hand, situation)) and view.judge(out).is_legal:
            return out
        seen = [it for it in self.memory.plays(self.hand, situation) if view.judge(it).is_legal]
        plan = max(map(self._plan, seen), default=None, key=lambda it: it.chance)
        if plan and plan.chance >= _SURE_ENOUGH:
            return plan.first
        if self.room > 0 and DRAW in view.legal_actions():
            return DRAW
        if plan and plan.chance >= (_WORTH_ANSWERING if view.field else _WORTH_LEADING):
            return plan.first
        return (self._answer(seen) if view.field else self._lead(seen)) or PASS

    def _plan(self, first: Play) -> _Plan:
        """Rate a play that should keep the lead, followed by any cut or joker and then the rest."""
        rest, lead = without(self.hand, first.all_cards), Situation()
        keepers = [cards for cards in self._keepers() if not missing_from(rest, cards)]
        endings = [rest, *(without(rest, cards) for cards in keepers)]
        has_ending = any(not cards or self.memory.whole(cards, lead) for cards in endings)
        # Factor cards leave the hand too, which counts if the plan goes wrong.
        return _Plan(has_ending * (1 - self._risk(first) + 0.01 * len(first.factor_cards)), first)

    def _keepers(self) -> list[Row]:
        digits = str(self.rules.cut_number or 0)
        cut = [] if "0" in digits else [tuple(Card(int(digit)) for digit in digits)]
        return [*cut, (Card.JOKER,)]

    def _risk(self, play: Play) -> float:
        risk = planner.risk(self.rules, play, self.view.revolution, max(self.rivals))
        return risk * _LONG_IS_SAFER ** max(0, len(play.cards) - SHORT)

    def _lead(self, seen: list[Play]) -> Play | None:
        """Lead without a plan: cut for a new draw, try the whole hand, or else shed cards."""
        hand, view = self.hand, self.view
        wants_cards = len(hand) < min(_FULL, 2 * view.deck_size) and min(self.rivals) > _NEARLY_OUT
        cuts = [it for it in seen if it.number and clears(self.rules, it) and not it.jokers]
        # A cut is worth keeping for a large hand's way out, unless there is a second.
        if cuts and (wants_cards or not missing_from(hand, cuts[0].all_cards * 2)):
            return cuts[0]
        if (wants_cards or not seen) and (guess := self._guess(hand)):
            return guess
        is_low = sum(card < Card.TEN for card in hand) > 0.75 * len(hand)
        revolution = next(
            (play for play in seen if flips(self.rules, play) and not play.jokers), None
        )
        if revolution and is_low and not view.revolution:
            return revolution
        plain = [play for play in seen if not clears(self.rules, play)]
        return min(plain or seen, key=self._cost_of_shedding, default=None)

    def _answer(self, seen: list[Play]) -> Play | None:
        """Answer without a plan: stop a player who is nearly out, lead cheaply, or take cards."""
        assert self.view.field
        is_urgent, size = min(self.rivals) <= _NEARLY_OUT, len(self.view.field.cards)
        if seen and (is_urgent or len(self.hand) >= _FULL):
            return min(seen, key=self._risk if is_urgent else self._cost_of_shedding)
        strongest = sorted(self.hand, reverse=not self.view.revolution)
        wants_cards = not is_urgent and len(self.hand) < _FULL and not self._is_promising()
        if wants_cards and (grab := self._grab(strongest, size)):
            return grab
        if SHORT < size <= len(self.hand):
            return self._guess(tuple(strongest[:size]))
        return None

    def _is_promising(self) -> bool:
        return any(self._plan(it).chance for it in self.memory.plays(self.hand, Situation()))

    def _cost_of_shedding(self, play: Play) -> float:
        spent = sum(map(planner.usefulness, play.all_cards))
        return 2 * self._risk(play) + 0.3 * spent - 0.2 * len(play.all_cards)

    def _guess(self, cards: Row) -> Play | None:
        """Guess at a number that looks prime: it ends well, and is no multiple of 3."""
        for _ in range(_GUESSES):
            row = sorted(
                cards, key=lambda card: self.rng.random() - bool(self.view.field) * (card > 9)
            )
            enders = [card for card in row if card % 10 in (1, 3, 7, 9)]
            row = [*without(row, enders[-1:]), *enders[-1:]]
            jokers = [self.rng.choice([1, 3, 7, 9, 11, 13]) for card in row if card is Card.JOKER]
            play = Play(row, jokers=jokers)
            if (play.number or 0) % 3 and self._may_risk(play):
                return play
        return play if self._may_risk(play) and not self.view.field else None

    def _grab(self, cards: list[Card], size: int) -> Play | None:
        """Foul to take cards (カマトト): beat the field, and lay the rest as wrong factors."""
        plain = [card for card in cards if card is not Card.JOKER]
        number, spare = plain[:size], plain[size:]
        if len(number) < size or len(spare) < 4 or self.view.deck_size < len(plain):
            return None
        number.sort(key=lambda card: str(int(card)), reverse=not self.view.revolution)
        play = Play(number, [[spare[:2]], [spare[2:]]])
        return play if self._may_risk(play) else None

    def _may_risk(self, play: Play) -> bool:
        """Whether a play may be laid, and would do no harm if it turned out to be a foul."""
        rules, due = self.rules, penalty_for(self.rules, play, _A_FOUL)
        helps_the_others = rules.short_deck == "others_discard" and due > self.view.deck_size
        forfeits = rules.composites_only == "forfeit" and not play.factors and len(self.hand) > 3
        is_allowed = self.view.judge(play).verdict is not Verdict.ILLEGAL
        return is_allowed and due <= self.room and not helps_the_others and not forfeits
