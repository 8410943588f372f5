"""One object a phase: its choices, its finding on an action, and what follows.

`hand` is that of the acting seat, or `None` to judge by what everyone knows.
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from random import Random

from trickrules.core import history
from trickrules.core.errors import IllegalActionError
from trickrules.core.game import SPECTATOR, turn_fault
from trickrules.core.history import Log
from trickrules.qk import search
from trickrules.qk.actions import DRAW, PASS, Action, Discard, Draw, Pass, Play, Resign, Stop
from trickrules.qk.book import fouls, leaving, playing, referee, spellings, turns
from trickrules.qk.book.ruling import FOUL, ILLEGAL, Finding, Ruling, ruling_on
from trickrules.qk.cards import JOKER, Row, without
from trickrules.qk.engine.random_play import random_turn
from trickrules.qk.engine.table import News, Table


class Stage:
    def choices(self, table: Table, hand: Row) -> Iterator[Action]:
        raise NotImplementedError

    def random_choice(self, table: Table, hand: Row, rng: Random) -> Action:
        raise NotImplementedError

    def default_choice(self, table: Table, hand: Row) -> Action:
        raise NotImplementedError

    def find(self, table: Table, hand: Row | None, action: Action) -> Finding:
        raise NotImplementedError

    def carry_out(self, table: Table, action: Action, finding: Finding, news: News) -> None:
        """Change a fresh copy of the table by a legal action or a foul."""
        raise NotImplementedError


class Turn(Stage):
    def choices(self, table: Table, hand: Row) -> Iterator[Action]:
        yield from (DRAW, PASS) if turns.may_draw(table) else (PASS,)
        plays = partial(search.plays, table.rules, hand, table.situation)
        yield from chain(plays(kinds="special"), plays(kinds="prime"))
        # Where there is nothing else to play, short composites come first: they are soon found.
        for size in range(1, len(hand)) if table.rules._only_composites else [None]:
            yield from plays(kinds="composite", size=size)

    def random_choice(self, table: Table, hand: Row, rng: Random) -> Action:
        return random_turn(table, hand, rng)

    def default_choice(self, table: Table, hand: Row) -> Action:
        return PASS

    def find(self, table: Table, hand: Row | None, action: Action) -> Finding:
        if isinstance(action, Play):
            size = table.hand_sizes[table.turn]
            if hand is None and len(action.all_cards) > size:
                return Finding(ILLEGAL, "hand", "too_few").about(size=size)
            return referee.find(table.rules, action, table.situation, hand, size)
        if isinstance(action, Draw):
            return turns.drawing(table)
        return turns.PASSING if isinstance(action, Pass) else fouls.NO_DISCARD_DUE

    def carry_out(self, table: Table, action: Action, finding: Finding, news: News) -> None:
        if not isinstance(action, Play):
            (turns.draw if isinstance(action, Draw) else turns.pass_)(table, news)
        elif finding.verdict is FOUL:
            fouls.foul(table, action, finding, news)
        else:
            playing.play(table, action, finding, news)


class Discarding(Stage):
    def choices(self, table: Table, hand: Row) -> Iterator[Action]:
        return map(Discard, _orderings(hand, table.discard_count))

    def random_choice(self, table: Table, hand: Row, rng: Random) -> Action:
        return Discard(rng.sample(hand, table.discard_count))

    def default_choice(self, table: Table, hand: Row) -> Action:
        """Even cards go first, since no long prime ends on one, and jokers last."""
        in_order = sorted(hand, key=lambda card: (card is JOKER, card % 2))
        return Discard(in_order[: table.discard_count])

    def find(self, table: Table, hand: Row | None, action: Action) -> Finding:
        return fouls.discarding(table, hand, action)

    def carry_out(self, table: Table, action: Action, finding: Finding, news: News) -> None:
        assert isinstance(action, Discard)
        fouls.discard(table, action.cards, news)


_TURN, _DISCARDING = Turn(), Discarding()
_IN_ANY_PHASE = (Resign, Stop)


def stage_of(table: Table) -> Stage:
    return _DISCARDING if table.discarders else _TURN


def judge(table: Table, hand: Row | None, action: Action, seat: int | None) -> Ruling:
    play = action if isinstance(action, Play) else None
    finding, held = _find(table, hand, action, seat), table.hand_sizes[table.turn]
    ruling = ruling_on(table.rules, finding, play, table.deck_size, held)
    if finding.verdict is not ILLEGAL:
        return ruling
    return spellings.offering(ruling, lambda other: _find(table, hand, other, seat))


def step(
    table: Table, hand: Row | None, action: Action, seat: int | None
) -> tuple[Table, Finding, News]:
    """The table after a legal action or a foul, and what everyone saw happen."""
    if (finding := _find(table, hand, action, seat)).verdict is ILLEGAL:
        raise IllegalActionError(judge(table, hand, action, seat))
    after, news = table.copy(), News()
    if finding.rule == "resign":
        leaving.resign(after, table.actor if seat is None else seat, news)
    elif finding.rule == "stop":
        leaving.stop(after, news)
    else:
        stage_of(table).carry_out(after, action, finding, news)
    return after, finding, news


def _find(table: Table, hand: Row | None, action: Action, seat: int | None) -> Finding:
    if isinstance(action, _IN_ANY_PHASE) and not table.result and seat != SPECTATOR:
        if isinstance(action, Stop):
            return leaving.stopping(table, seat)
        return leaving.resigning(table, table.actor if seat is None else seat)
    if fault := turn_fault("qk", table.to_act, seat):
        if seat in table.lost and not table.result:
            return Finding(ILLEGAL, "turn", "lost", facts=fault.facts)
        return Finding(ILLEGAL, "turn", fault.key.rpartition(".")[2], facts=fault.facts)
    return stage_of(table).find(table, hand, action)


def logged(log: Log[Action], table: Table, action: Action, seat: int | None) -> Log[Action]:
    """The log with one more action. The referee's has no seat."""
    if seat is not None:
        return history.logged(log, seat, action, table.actor)
    return log, None if type(action) is Stop else table.actor, action  # type: ignore[return-value]


def _orderings(cards: Row, size: int) -> Iterator[Row]:
    if size == 0:
        yield ()
        return
    for card in dict.fromkeys(cards):
        for others in _orderings(without(cards, [card]), size - 1):
            yield card, *others
