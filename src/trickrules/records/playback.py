"""Making the moves of a record, with a deal that fits where it leaves cards unknown."""

from __future__ import annotations

import bisect
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from attrs import evolve

from trickrules import napoleon, qk
from trickrules.core.errors import IllegalActionError, RecordError, RulesError, TrickrulesError
from trickrules.core.game import GameState
from trickrules.core.history import with_seat
from trickrules.core.i18n import say
from trickrules.napoleon.rebuilding import fitting_start
from trickrules.qk.events import swept
from trickrules.qk.rebuilding import Rebuilder
from trickrules.records.record import located
from trickrules.records.unknowns import Gaps, Seen, judged_with, known_draw


class Move(NamedTuple):
    action: Any
    line: int | None


class Written(NamedTuple):
    """A game as a record gives it, with `None` for each unknown card."""

    rules: Any
    hands: Sequence[Seen]
    rest: Seen
    first: int
    later: dict[str, Any]  # the position and the later shuffles, as `start` takes them
    moves: Sequence[Move]
    names: Sequence[str] | None
    is_a_trial: bool = False  # only whether it replays matters, and not where it fails

    @property
    def has_unknowns(self) -> bool:
        return not all(map(all, (*self.hands, self.rest)))

    def start(self) -> Any:
        return self.rules.start(self.hands, self.rest, first=self.first, **self.later)


def played(game: Written) -> tuple[GameState, Gaps | None]:
    """Return the state after the moves, and what had to be made up, if anything."""
    return _qk(game) if isinstance(game.rules, qk.Rules) else _napoleon(game)


def made(state: Any, game: Written) -> Any:
    for move, line in game.moves:
        seat, action = with_seat(move)
        try:
            state = state.apply(action, seat=seat)
        except TrickrulesError:
            with located(line=line, names=game.names, **_whose(state, move)):
                raise
    return state


def _whose(state: Any, move: Any) -> dict[str, Any]:
    seat, action = with_seat(move)
    if isinstance(action, qk.Stop):
        return {}
    is_a_trick = state.phase is napoleon.Phase.PLAY
    return {
        "seat": state.to_act if seat is None else seat,
        "trick": len(state.tricks) + 1 if is_a_trick else None,
    }


def _qk(game: Written) -> tuple[GameState, Gaps | None]:
    # Cards that `rest` leaves out follow in order, but the record does not say that they did.
    is_whole = sum(map(len, (*game.hands, game.rest))) >= len(game.rules.pack) - 1
    state = None
    if not game.has_unknowns:
        if game.later or (is_whole and game.rules.sweep == "in_order"):
            return made(game.start(), game), None
        with suppress(RecordError):
            state = made(game.start(), game)
        if state and is_whole:
            return state, None
    if position := game.later.keys() - {"shuffles", "key"}:
        raise RecordError(say("records.toml.position", key=min(position)))

    with located(names=game.names, in_play=True):
        rebuilder = Rebuilder(game.rules, game.hands, game.rest, game.first)
    drawn: dict[int, Seen] = {}
    deck = game.rest
    for number, (move, line) in enumerate(game.moves, start=1):
        seat, action = with_seat(move)
        with located(line=line, names=game.names, in_play=True, **_whose(rebuilder.public, move)):
            _, news = rebuilder.act(seat, action)
        for event in news:
            if isinstance(event, qk.Drew):
                drawn |= known_draw(number, [event], deck[: len(event.cards)])
                deck = deck[len(event.cards) :]
            elif swept(event) and game.rules.sweep == "shuffled_with_deck":
                deck = ()
    gaps = Gaps(tuple(game.hands), drawn, blind=() if all(game.rest) else (None,))
    with located(names=game.names, in_play=True):
        return state or rebuilder.state(), gaps if gaps.hides_cards else None


def _napoleon(game: Written) -> tuple[GameState, Gaps | None]:
    missing = game.rules.blind_size - len(game.rest) if game.has_unknowns else 0
    gaps = Gaps(tuple(game.hands), blind=(*game.rest, *[None] * missing))
    guesses = {}
    try:
        state = _dealt_and_made(game)
    except RecordError:
        place = len(game.moves) - game.rules.players
        if not (endings := _last_trick_each_way(game, place)):
            raise
        state = endings[0]
        suit = say(f"napoleon.word.{state.actions[place][1].suit}")
        guesses[place + 1] = say("records.note.suit", suit=suit, trick=len(state.tricks))
    return state, gaps._replace(guesses=guesses) if guesses or game.has_unknowns else None


def _last_trick_each_way(game: Written, place: int) -> list[napoleon.State]:
    """Try each suit for a joker that leads the last trick. Return the endings if they agree."""
    lead = game.moves[place].action if place >= 0 else None
    if not isinstance(lead, napoleon.Play) or lead.card.suit or lead.suit:
        return []
    endings = []
    for suit in "SHDC":
        named = game.moves[place]._replace(action=evolve(lead, suit=suit))
        moves = [*game.moves[:place], named, *game.moves[place + 1 :]]
        with suppress(RecordError):
            endings.append(_dealt_and_made(game._replace(moves=moves, is_a_trial=True)))
    outcomes = {(end.tricks[-1].winner, end.result.scores) for end in endings if end.result}
    return endings if len(outcomes) == 1 else []


def _dealt_and_made(game: Written) -> Any:
    if not game.has_unknowns:
        return made(game.start(), game)
    if game.is_a_trial:
        with located():
            return _fitted(game, len(game.moves))

    def fails(count: int) -> bool:
        with suppress(TrickrulesError):
            return not _fitted(game, count)
        return True

    with suppress(TrickrulesError):
        return _fitted(game, len(game.moves))
    count = bisect.bisect_left(range(len(game.moves)), True, key=fails)
    move, line = game.moves[count - 1] if count else (None, None)
    whose = _whose(_fitted(game, count - 1), move) if count else {}
    with located(line=line, names=game.names, in_play=True, **whose):
        return _fitted(game, count)


def _fitted(game: Written, count: int) -> napoleon.State:
    """Return the state after `count` moves. A refusal never mentions a card that was made up."""
    actions, hands = [move.action for move in game.moves[:count]], game.hands
    state = fitting_start(game.rules, hands, game.rest, game.first, actions)
    for place, (seat, action) in enumerate(map(with_seat, actions), start=1):
        try:
            state = state.apply(action, seat=seat)
        except IllegalActionError:
            actor = state.to_act if seat is None else seat
            if actor is None or not isinstance(action, napoleon.Play):
                raise
            played_later = (with_seat(it)[1] for it in actions[place - 1 :])
            named = {
                *hands[actor],
                *(it.card for it in played_later if isinstance(it, napoleon.Play)),
            }
            ruling = judged_with(state, named & set(state.hands[actor]), action, actor)
            if ruling.verdict != "illegal":
                raise RulesError(say("napoleon.error.no_deal")) from None
            if place == count:
                raise IllegalActionError(ruling) from None
            facts = {"trick": len(state.tricks) + 1, "ruling": ruling.as_message()}
            raise RecordError(say("records.toml.earlier", **facts), ruling=ruling) from None
    return state
