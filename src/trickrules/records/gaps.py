"""What a record leaves unknown, so that the cards made up for it are never told as fact."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, cast

from attrs import evolve, frozen

from trickrules import napoleon, qk
from trickrules.core.messages import Explainable, Message, say
from trickrules.core.ruling import Ruling
from trickrules.napoleon.cards import mask_of

Seen = tuple[Any, ...]
"""Cards of either game, with `None` for each that is unknown."""

Chapters = list[tuple[Any, ...]]


class Gaps(NamedTuple):
    """The hidden cards as the record gives them. Actions count from 1."""

    hands: tuple[Seen, ...]
    drawn: Mapping[int, Seen] = {}  # by action: the cards that it drew
    shown: tuple[tuple[int, int, Seen], ...] = ()  # after an action, a seat held these
    guesses: Mapping[int, Message] = {}  # by action: a part of it that was made up
    blind: Seen = ()

    @property
    def hides_cards(self) -> bool:
        return not all(map(all, (*self.hands, *self.drawn.values(), self.blind)))


@frozen
class Unwritten(Explainable):
    """In place of an event that shows cards to all, where the record does not give them."""

    message: Message

    def _messages(self) -> Iterable[Message]:
        return [self.message]


def known_draw(number: int, news: Iterable[object], written: Seen) -> dict[int, Seen]:
    """What an action drew: the cards that are written, and those that everyone saw."""
    drew = next((event for event in news if isinstance(event, qk.Drew)), None)
    return {number: _merged(drew.cards, written)} if drew else {}


def _merged(cards: Seen, more: Seen) -> Seen:
    known = list((Counter(filter(None, more)) | Counter(filter(None, cards))).elements())
    return (*known, *[None] * len(cards))[: len(cards)]


def as_known(chapters: Iterable[Sequence[Any]], gaps: Gaps) -> Chapters:
    """The events, with `None` for each card that was made up."""

    def told(number: int, event: Any) -> Any:
        match event:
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

    return [tuple(told(n, event) for event in events) for n, events in enumerate(chapters)]


def judged_with(state: Any, hand: Iterable[napoleon.Card], action: Any, seat: int) -> Ruling:
    """The ruling in Napoleon, if a seat held these cards and no others."""
    return cast("Ruling", state._table.judge(mask_of(hand), action, seat))


def known_hands(chapters: Chapters, gaps: Gaps, viewer: int | None) -> list[tuple[Seen, ...]]:
    """The cards that each seat certainly holds after each action.

    What a seat plays later shows what it holds now, but a viewer could know that only of his own.
    """
    moves = [list(_moves(events, is_guess=n in gaps.guesses)) for n, events in enumerate(chapters)]
    for number, seat, cards in gaps.shown:
        if number < len(moves) and viewer in (None, seat):
            moves[number].append((seat, "shows", cards))

    later: defaultdict[int, Counter[Any]] = defaultdict(Counter)
    needed = []
    for chapter in reversed(moves):
        needed.append({seat: cards for seat, cards in later.items() if viewer in (None, seat)})
        for seat, kind, cards in reversed(chapter):
            known = Counter(filter(None, cards))
            if kind == "gets":  # an unknown card may be any of those that he plays later
                later[seat] = (
                    later[seat] - known - Counter(dict.fromkeys(later[seat], cards.count(None)))
                )
            elif kind != "may_spend":
                later[seat] = later[seat] + known if kind == "spends" else later[seat] | known

    held: list[Counter[Any]] = [Counter() for _ in gaps.hands]
    hands = []
    for chapter, ahead in zip(moves, reversed(needed), strict=True):
        for seat, kind, cards in chapter:
            known = Counter(filter(None, cards))
            if kind == "shows":
                held[seat] |= known
            else:
                held[seat] = held[seat] + known if kind == "gets" else held[seat] - known
        for seat, cards_ahead in ahead.items():
            held[seat] |= cards_ahead
        hands.append(tuple(tuple(sorted(cards.elements())) for cards in held))
    if viewer is not None and isinstance(chapters[0][0], napoleon.Dealt):
        # A shown blind may have been discarded, or played face down, unseen by him.
        return [tuple(it * (seat == viewer) for seat, it in enumerate(row)) for row in hands]
    return hands


def _moves(events: Iterable[Any], *, is_guess: bool) -> Iterable[tuple[int, str, Seen]]:
    for event in events:
        match event:
            case napoleon.Dealt() | napoleon.BlindTaken() | qk.Dealt() | qk.Drew():
                yield event.seat, "gets", event.cards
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
