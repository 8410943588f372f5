"""A game as people keep it, what it leaves unknown, and walking through it move by move."""

from __future__ import annotations

import itertools
import string
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from attrs import asdict, evolve, field, frozen

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules
from trickrules.core.dealing import LATER_ARGUMENTS
from trickrules.core.errors import IllegalActionError, RecordError, RulesError, TrickrulesError
from trickrules.core.game import GameRules, GameState
from trickrules.core.i18n import Explainable, Message, Names, say
from trickrules.core.pickling import restore_fields
from trickrules.core.ruling import Ruling
from trickrules.napoleon.cards import mask_of
from trickrules.napoleon.engine import judging

# What a record leaves unknown, so that the cards made up for it are never told as fact.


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

    @property
    def hides_cards(self) -> bool:
        return not all(map(all, (*self.hands, *self.drawn.values(), self.blind)))


@frozen
class Unwritten(Explainable):
    """In place of an event that shows cards to all, where the record does not give them."""

    message: Message

    def sentences(self) -> Iterable[Message]:
        return [self.message]


def known_draw(number: int, news: Iterable[object], written: Seen) -> dict[int, Seen]:
    """What an action drew: the cards that are written, and those that everyone saw."""
    drew = next((event for event in news if isinstance(event, qk.Drew)), None)
    return {number: _merged(drew.cards, written)} if drew else {}


def _merged(cards: Seen, more: Seen) -> Seen:
    known = list((Counter(filter(None, more)) | Counter(filter(None, cards))).elements())
    return (*known, *[None] * len(cards))[: len(cards)]


def as_known(chapters: Iterable[Sequence[Any]], gaps: Gaps) -> EventsByAction:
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
    return judging.judge(state.public_state, mask_of(hand), action, seat)


def known_hands(chapters: EventsByAction, gaps: Gaps, viewer: int | None) -> list[tuple[Seen, ...]]:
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


# A game as people keep it, and walking through it move by move.


Comments = tuple[tuple[int, str], ...]


@frozen
class Record:
    """A game that was read from a record.

    Attributes:
        state: The state after the last move.
        names: A name for each seat, or `None` if the record has none.
        comments: `(n, text)` pairs: a title or remark that stands after the first `n` actions.
        filled_in: Whether cards that the record leaves unknown were made up, so as to fit, or one
            of several spellings was chosen for a play in decimal digits. The part of a deck that
            nobody drew does not count.
    """

    state: GameState
    names: tuple[str, ...] | None = None
    comments: Comments = ()
    filled_in: bool = False
    gaps: Gaps | None = field(default=None, eq=False, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        return asdict(self, recurse=False) | {"gaps": self.gaps and tuple(self.gaps)}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        restore_fields(self, stored)
        object.__setattr__(self, "gaps", self.gaps and Gaps(*self.gaps))


class Step(NamedTuple):
    """The deal (number 0, with no seat or action), or one action and what came of it."""

    number: int
    state: GameState
    events: tuple[Any, ...]
    seat: int | None = None
    action: Any = None
    ruling: Ruling | None = None
    hands: tuple[Seen, ...] | None = None  # the cards known to be in each, if some are made up


def steps(game: Record | GameState, seat: int | None = None) -> Iterator[Step]:
    """A game step by step: all of it, or as one seat saw it. No event has a made-up card.

    A ruling can speak of the hand of whoever acts, so a seat is given only its own actions and
    rulings. `state` is always the whole state: show a seat only its view.
    """
    last, gaps = (game.state, game.gaps) if isinstance(game, Record) else (game, None)
    chapters: Iterable[Sequence[Any]] = (
        last if seat is None else last.view(seat)
    ).events_by_action()
    hands: Iterator[tuple[Seen, ...] | None] = itertools.repeat(None)
    if gaps and gaps.hides_cards:
        chapters = as_known(chapters, gaps)
        hands = iter(known_hands(chapters, gaps, seat))
    told = map(tuple, chapters)
    step = Step(0, last.at(0), next(told), hands=next(hands))
    yield step
    for number, (actor, action) in enumerate(last.actions, start=1):
        is_seen = seat in (None, actor) or actor is None
        seen = (action, _ruling(step, actor, action)) if is_seen else (None, None)
        step = Step(number, step.state.apply(action, seat=actor), next(told), actor, *seen)
        step = step._replace(hands=next(hands))
        yield step


def _ruling(before: Step, seat: int, action: Any) -> Ruling | None:
    """The ruling on an action, unless it rests on a made-up card."""
    ruling = before.state.judge(action, seat=seat)
    if before.hands is None or not isinstance(before.state, napoleon.State):
        return ruling
    known = before.hands[seat]
    if len(known) == before.state.hand_sizes[seat]:
        return ruling
    if isinstance(action, napoleon.Misdeal):  # it counts the whole hand
        return None
    return ruling if ruling == judged_with(before.state, known, action, seat) else None


def notes(record: Record) -> list[Message]:
    """What a record leaves unknown, and what was made up in its place."""
    gaps = record.gaps
    if gaps is None:
        return [say("records.note.made_up")] if record.filled_in else []
    guesses = (it for n, it in gaps.guesses.items() if n <= len(record.state.actions))
    return [*[say("records.note.unknown")] * gaps.hides_cards, *guesses]


def remark_note(record: Record) -> list[Message]:
    """How many lines were not taken as part of the game, so that a lost move is noticed."""
    return [say("records.replay.remarks", count=len(record.comments))] if record.comments else []


def lettered(players: int) -> tuple[str, ...]:
    """Names for players who have none."""
    letters = string.ascii_uppercase
    return tuple(letters[n] if players <= len(letters) else f"P{n + 1}" for n in range(players))


def comments_by_step(comments: Comments, seat: int | None = None) -> defaultdict[int, list[str]]:
    """A seat is given none, for whoever wrote them may have seen every hand."""
    grouped: defaultdict[int, list[str]] = defaultdict(list)
    for number, text in comments if seat is None else ():
        grouped[number].append(text)
    return grouped


@contextmanager
def located(
    *,
    line: int | None = None,
    path: str | None = None,
    names: Names = None,
    in_play: bool = False,
    seat: int | None = None,
    trick: int | None = None,
) -> Iterator[None]:
    """Turn any refusal into a `RecordError` at this place, and say whose move it was.

    `in_play` says that the text has been read, so that a fault is a game that cannot have happened.
    """
    try:
        yield
    except TrickrulesError as error:
        if isinstance(error, RecordError):
            fault = error
        elif isinstance(error, IllegalActionError):
            fault = RecordError(error.as_message(), ruling=error.ruling, names=names)
        else:
            breaks_rules = in_play and isinstance(error, RulesError)
            fault = RecordError(error.as_message(), breaks_rules=breaks_rules, names=names)
        if fault.line is None and fault.path is None:
            fault.line, fault.path = line, path
            if seat is not None and (
                fault.ruling is None or not fault.ruling.rule.endswith(".turn")
            ):
                whose = "records.whose.trick" if trick else "records.whose.move"
                fault.add_sentence(say(whose, seat=seat, trick=trick), names)
        raise fault from None


def later_arguments(data: dict[str, Any], rules: GameRules) -> dict[str, Any]:
    """What a stored game says of its position and its later shuffles, as `start` takes it."""
    given: dict[str, Any] = {name: data[name] for name in LATER_ARGUMENTS if name in data}
    if given and rules.game != "qk":
        raise RecordError(say("records.json.extra", key=repr(min(given))))
    return given


class RulesChoice(NamedTuple):
    """How a caller overrules a record: with whole rules, or with changes to the record's own."""

    rules: AnyRules | None = None
    change: Callable[[AnyRules], AnyRules] | None = None

    def applied(self, own: Callable[[], AnyRules]) -> AnyRules:
        rules = self.rules or own()
        return self.change(rules) if self.change else rules
