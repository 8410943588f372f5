"""A game as people keep it, and walking through it move by move."""

from __future__ import annotations

import itertools
import string
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import field, frozen

from trickrules import napoleon
from trickrules.catalog import AnyRules
from trickrules.core.dealing import LATER_ARGUMENTS
from trickrules.core.errors import IllegalActionError, RecordError, RulesError, TrickrulesError
from trickrules.core.game import GameRules, GameState
from trickrules.core.messages import Message, Names, say
from trickrules.core.ruling import Ruling
from trickrules.records.gaps import Gaps, Seen, as_known, judged_with, known_hands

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
    _gaps: Gaps | None = field(default=None, eq=False, repr=False)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            # A pickle from 0.1.0 has no gaps.
            return None if name == "_gaps" else object.__getattribute__(self, name)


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
    last, gaps = (game.state, game._gaps) if isinstance(game, Record) else (game, None)
    chapters: Iterable[Sequence[Any]] = (last if seat is None else last.view(seat))._chapters()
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
    gaps = record._gaps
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
        ruling = error.ruling if isinstance(error, IllegalActionError | RecordError) else None
        if isinstance(error, RecordError):
            fault = error
        else:
            cause = ruling._message() if ruling else error._message()
            breaks_rules = in_play and isinstance(error, RulesError)
            fault = RecordError(cause, breaks_rules=breaks_rules, ruling=ruling, names=names)
        if fault.line is None and fault.path is None:
            fault.line, fault.path = line, path
            if seat is not None and not (ruling and ruling.rule.endswith(".turn")):
                whose = "records.whose.trick" if trick else "records.whose.move"
                fault._add(say(whose, seat=seat, trick=trick), names)
        raise fault from None


def later_arguments(data: dict[str, Any], rules: GameRules) -> dict[str, Any]:
    """What a stored game says of its position and its later shuffles, as `start` takes it."""
    given: dict[str, Any] = {name: data[name] for name in LATER_ARGUMENTS if name in data}
    if given and rules._game != "qk":
        raise RecordError(say("records.json.extra", key=repr(min(given))))
    return given


class RulesChoice(NamedTuple):
    """How a caller overrules a record: with whole rules, or with changes to the record's own."""

    rules: AnyRules | None = None
    change: Callable[[AnyRules], AnyRules] | None = None

    def applied(self, own: Callable[[], AnyRules]) -> AnyRules:
        rules = self.rules or own()
        return self.change(rules) if self.change else rules
