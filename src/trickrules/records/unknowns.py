"""What a record leaves unknown, so that the cards made up for it are never told as fact."""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import evolve, frozen

from trickrules import napoleon, qk
from trickrules.core.i18n import Explainable, Message, say
from trickrules.core.ruling import Ruling
from trickrules.napoleon.cards import mask_of
from trickrules.napoleon.engine import judging
from trickrules.napoleon.laws.leading import shows_napoleon_alone

Seen = tuple[Any, ...]
"""Cards of either game, with `None` for each that is unknown."""

EventsByAction = list[tuple[Any, ...]]


class Gaps(NamedTuple):
    """The hidden cards as the record gives them. Actions count from 1."""

    hands: tuple[Seen, ...]
    drawn: Mapping[int, Seen] = {}  # by action: the cards that it drew
    shown: tuple[tuple[int, int, Seen], ...] = ()  # after an action, a seat held these
    guesses: Mapping[int, Message] = {}  # by action: a part of it that was made up
    blind: Seen = ()
    hides_discards: bool = False

    @property
    def hides_cards(self) -> bool:
        piles = (*self.hands, *self.drawn.values(), self.blind)
        return self.hides_discards or not all(map(all, piles))

    def hides_action(self, number: int) -> bool:
        """Return whether all the cards of an action were made up."""
        guess = self.guesses.get(number)
        return guess is not None and guess.key in ("records.note.discards", "records.note.foul")


@frozen
class Unwritten(Explainable):
    """Stands in for an event that was made up, because the record does not give it."""

    message: Message

    def sentences(self) -> Iterable[Message]:
        return [self.message]


def known_draw(number: int, news: Iterable[object], written: Seen) -> dict[int, Seen]:
    """Return what an action drew: the cards that are written, and those that everyone saw."""
    drew = next((event for event in news if isinstance(event, qk.Drew)), None)
    return {number: _merged(drew.cards, written)} if drew else {}


def _merged(cards: Seen, more: Seen) -> Seen:
    known = list((Counter(filter(None, more)) | Counter(filter(None, cards))).elements())
    return (*known, *[None] * len(cards))[: len(cards)]


def shows_sides(state: napoleon.State, gaps: Gaps) -> bool:
    """Return whether a record settles who held the called card."""
    played = (action.card for _, action in state.actions if isinstance(action, napoleon.Play))
    discards = () if gaps.hides_discards else state.discards
    if state.called is None or state.called in itertools.chain(
        *gaps.hands, gaps.blind, discards, played
    ):
        return True
    places = {seat for seat, hand in enumerate(gaps.hands) if not all(hand)}
    places |= set() if all(gaps.blind) else {state.napoleon or 0}
    leads = (lead for lead, *_ in state.public_state.taken)
    return len(places) < 2 or any(shows_napoleon_alone(lead, state.napoleon) for lead in leads)


def as_known(happened: Iterable[Sequence[Any]], gaps: Gaps, *, knows_sides: bool) -> EventsByAction:
    """Return each action's events, with `None` for each card that was made up."""

    def without_guesses(number: int, event: Any) -> Any:
        match event:
            case napoleon.Passed(seat) if number in gaps.guesses:
                return Unwritten(say("records.note.passed", seat=seat))
            case qk.Fouled(seat) if gaps.hides_action(number):
                return Unwritten(say("records.note.fouled", seat=seat))
            case napoleon.SidesRevealed() if not knows_sides:
                return Unwritten(say("records.note.sides"))
            case napoleon.ContractRaised() if number in gaps.guesses:
                return Unwritten(say("records.note.raised"))
            case napoleon.Resigned() if gaps.hides_discards:
                return evolve(event, discards=())
            case napoleon.Discarded() if gaps.hides_discards:
                known: Seen = ()
            case napoleon.Dealt(seat) | napoleon.Misdealt(seat) | qk.Dealt(seat):
                known = gaps.hands[seat]
            case qk.Drew():
                known = gaps.drawn.get(number, ())
            case napoleon.BlindTaken() | napoleon.BlindOpened():
                known = gaps.blind
            case _:
                return event
        seen = [card for card in event.cards if card]  # one seat's events may show fewer
        cards = list((Counter(seen) & Counter(known)).elements())
        if len(cards) == len(seen):
            return event
        if isinstance(event, napoleon.BlindOpened):
            return Unwritten(say("records.note.blind"))
        if isinstance(event, napoleon.Misdealt):
            return Unwritten(say("records.note.misdeal", seat=event.seat))
        return evolve(event, cards=(*cards, *[None] * (len(event.cards) - len(cards))))

    return [tuple(without_guesses(n, it) for it in events) for n, events in enumerate(happened)]


def judged_with(state: Any, hand: Iterable[napoleon.Card], action: Any, seat: int) -> Ruling:
    """Return the ruling in Napoleon if a seat held these cards and no others."""
    return judging.judge(state.public_state, mask_of(hand), action, seat)


def known_hands(happened: EventsByAction, gaps: Gaps, viewer: int | None) -> list[tuple[Seen, ...]]:
    """Return the cards that each seat certainly holds after each action.

    What a seat plays later shows what it holds now, but a viewer knows that only of their own.
    """
    moves = [list(_moves(events, is_guess=n in gaps.guesses)) for n, events in enumerate(happened)]
    for number, seat, cards in gaps.shown:
        if number < len(moves) and viewer in (None, seat):
            moves[number].append((seat, "shows", cards))

    later: defaultdict[int, Counter[Any]] = defaultdict(Counter)
    needed = []
    for changes in reversed(moves):
        needed.append({seat: cards for seat, cards in later.items() if viewer in (None, seat)})
        for seat, kind, cards in reversed(changes):
            known = Counter(filter(None, cards))
            if kind == "gets":  # an unknown card may be any of those that are played later
                later[seat] = (
                    later[seat] - known - Counter(dict.fromkeys(later[seat], cards.count(None)))
                )
            elif kind != "may_spend":
                later[seat] = later[seat] + known if kind == "spends" else later[seat] | known

    held: list[Counter[Any]] = [Counter() for _ in gaps.hands]
    hands = []
    for changes, ahead in zip(moves, reversed(needed), strict=True):
        for seat, kind, cards in changes:
            known = Counter(filter(None, cards))
            if kind == "shows":
                held[seat] |= known
            elif kind == "loses":  # any of them may have gone
                held[seat] = Counter()
            else:
                held[seat] = held[seat] + known if kind == "gets" else held[seat] - known
        for seat, cards_ahead in ahead.items():
            held[seat] |= cards_ahead
        hands.append(tuple(tuple(sorted(cards.elements())) for cards in held))
    if viewer is not None and isinstance(happened[0][0], napoleon.Dealt):
        # A shown blind may have been discarded, or played face down, unseen by the viewer.
        return [tuple(it * (seat == viewer) for seat, it in enumerate(row)) for row in hands]
    return hands


def _moves(events: Iterable[Any], *, is_guess: bool) -> Iterable[tuple[int, str, Seen]]:
    for event in events:
        match event:
            case napoleon.Dealt() | napoleon.BlindTaken() | qk.Dealt() | qk.Drew():
                yield event.seat, "gets", event.cards
            case napoleon.Discarded(seat, cards) if is_guess:
                yield seat, "loses", cards
            case napoleon.Discarded(seat, cards) | qk.Discarded(seat, cards):
                yield seat, "spends", cards
            case napoleon.Played(seat, play):
                yield seat, "spends", (play.card,)
            case napoleon.PlayedFaceDown(seat, card):
                yield seat, "spends", (card,)
            case qk.Played(seat, play):
                yield seat, "may_spend" if is_guess else "spends", play.all_cards
            case qk.Fouled(seat, play) if not is_guess:
                yield seat, "shows", play.all_cards
