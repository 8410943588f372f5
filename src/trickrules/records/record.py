"""A game that was read from a record, and walking through it move by move."""

from __future__ import annotations

import itertools
import string
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from attrs import asdict, field, frozen

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules
from trickrules.core.dealing import LATER_ARGUMENTS
from trickrules.core.errors import IllegalActionError, RecordError, RulesError, TrickrulesError
from trickrules.core.game import GameResult, GameRules, GameState
from trickrules.core.i18n import Message, Names, say
from trickrules.core.pickling import restore_fields
from trickrules.core.ruling import Ruling
from trickrules.records.unknowns import Gaps as Gaps
from trickrules.records.unknowns import (
    Seen,
    Unwritten,
    as_known,
    judged_with,
    known_hands,
    shows_sides,
)

Comments = tuple[tuple[int, str], ...]

_NO_RESULT = say("records.note.no_result")


@frozen
class Record:
    """A game that was read from a record.

    Attributes:
        state: The state after the last move.
        names: A name for each seat, or `None` if the record has none.
        comments: `(n, text)` pairs: a title or remark that stands after the first `n` actions.
        filled_in: Whether anything that the record leaves out was made up so as to fit: unknown
            cards, the passes of an auction, or the cards of a play that is given as a number.
            `state` then holds made-up parts. The part of a deck that nobody drew does not count.
    """

    state: GameState
    names: tuple[str, ...] | None = None
    comments: Comments = ()
    filled_in: bool = False
    gaps: Gaps | None = field(default=None, eq=False, repr=False)
    # What the reader has to say about the whole record, such as which rules it chose.
    caveats: tuple[Message, ...] = field(default=(), eq=False, repr=False)

    @property
    def knows_sides(self) -> bool:
        """False for a deal of Napoleon that does not show who held the called card.

        The adjutant in `state` is then made up.
        """
        if not isinstance(self.state, napoleon.State):
            return True
        return shows_sides(self.state, self.gaps) if self.gaps else not self.filled_in

    @property
    def result(self) -> GameResult | None:
        """The result, or `None` if the game is unfinished or its result rests on made-up cards."""
        state, gaps = self.state, self.gaps
        if isinstance(state, qk.State):
            # Those who are still in are placed by their hand sizes, which a guess can change.
            still_in = [
                n for n, size in enumerate(state.hand_sizes) if size and n not in state.lost
            ]
            return None if gaps and gaps.guesses and len(still_in) > 1 else state.result
        return state.result if self.knows_sides and not (gaps and gaps.hides_discards) else None

    def __getstate__(self) -> dict[str, Any]:
        return asdict(self, recurse=False) | {"gaps": self.gaps and tuple(self.gaps)}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        restore_fields(self, stored)
        object.__setattr__(self, "gaps", self.gaps and Gaps(*self.gaps))


class Step(NamedTuple):
    """The deal, which is step 0 and has no seat or action, or one action and what came of it."""

    number: int
    state: GameState
    events: tuple[Any, ...]
    seat: int | None = None
    action: Any = None
    ruling: Ruling | None = None
    hands: tuple[Seen, ...] | None = None  # the cards known to be in each, if any are made up


def steps(game: Record | GameState, seat: int | None = None) -> Iterator[Step]:
    """Walk through a game, either whole or as one seat saw it. No event has a made-up card.

    A ruling can mention the hand of whoever acts, so a seat is given only its own actions and
    rulings. `state` is always the whole state, so show a seat only its view. If the result is
    made up, the last step keeps the state before it.
    """
    record = game if isinstance(game, Record) else Record(game)
    last, gaps = record.state, record.gaps
    events: Iterable[Sequence[Any]] = (last if seat is None else last.view(seat)).events_by_action()
    hands: Iterator[tuple[Seen, ...] | None] = itertools.repeat(None)
    if gaps:
        events = as_known(events, gaps, knows_sides=record.knows_sides)
        hands = iter(known_hands(events, gaps, seat)) if gaps.hides_cards else hands
    happened = map(tuple, events)
    step = Step(0, last.at(0), next(happened), hands=next(hands))
    yield step
    for number, (actor, action) in enumerate(last.actions, start=1):
        state, news = step.state.apply(action, seat=actor), next(happened)
        if state.is_over and record.result is None:
            endings = napoleon.Ended | qk.Ended
            news = (*(it for it in news if not isinstance(it, endings)), Unwritten(_NO_RESULT))
            state = step.state
        is_made_up = gaps and gaps.hides_action(number)
        is_shown = (seat in (None, actor) or actor is None) and not is_made_up
        shown = (action, _ruling(step, actor, action)) if is_shown else (None, None)
        step = Step(number, state, news, actor, *shown)._replace(hands=next(hands))
        yield step


def _ruling(before: Step, seat: int, action: Any) -> Ruling | None:
    """Return the ruling on an action, unless it rests on a made-up card."""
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
    """Say what was assumed or made up in reading a record, and what is odd about its game."""
    state, gaps, said = record.state, record.gaps, list(record.caveats)
    if gaps:
        said += [say("records.note.unknown")] * gaps.hides_cards
        said += (note for number, note in gaps.guesses.items() if number <= len(state.actions))
    elif record.filled_in:
        said.append(say("records.note.made_up"))
    if state.is_over and not record.knows_sides:
        said.append(say("records.note.adjutant"))
    sizes = [len(hand) for hand in state.dealt.hands]
    if len(set(sizes)) > 1 and not state.dealt.position:
        said.append(say("records.note.uneven", sizes=_and(sizes)))
    return list(dict.fromkeys(said))


def _and(numbers: Sequence[int]) -> Message:
    return say("records.note.and", others=", ".join(map(str, numbers[:-1])), last=numbers[-1])


def remark_note(record: Record) -> list[Message]:
    """Say how many lines were not taken as part of the game, so that a lost move is noticed."""
    return [say("records.replay.remarks", count=len(record.comments))] if record.comments else []


def spare_names(known: Mapping[int, str], players: int) -> tuple[str, ...]:
    """Return a name for each seat, with `P3` and so on for those that have none."""
    taken = {name.upper() for name in known.values()}
    return tuple(
        known.get(seat)
        or next(f"P{n}" for n in itertools.count(seat + 1, players) if f"P{n}" not in taken)
        for seat in range(players)
    )


def lettered(players: int) -> tuple[str, ...]:
    """Return names for players who have none."""
    letters = string.ascii_uppercase
    return tuple(letters[n] if players <= len(letters) else f"P{n + 1}" for n in range(players))


def comments_by_step(comments: Comments, seat: int | None = None) -> defaultdict[int, list[str]]:
    """Group the comments by step. A seat gets none, since their writer may have seen every hand."""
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

    `in_play` means that the text has been read, so a fault is a breach of the rules.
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
    """Return a stored game's position and later shuffles, as `start` takes them."""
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
