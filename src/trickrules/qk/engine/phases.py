"""One object a phase: its choices, its finding on an action, and what follows.

`hand` is that of the acting seat, or `None` to judge by what everyone knows.
"""

from collections.abc import Iterator
from random import Random

from trickrules.core.errors import IllegalActionError
from trickrules.core.game import turn_fault
from trickrules.qk import search
from trickrules.qk.actions import DRAW, PASS, Action, Discard, Draw, Pass, Play
from trickrules.qk.book import fouls, playing, referee, turns
from trickrules.qk.book.ruling import FOUL, ILLEGAL, Finding, Ruling
from trickrules.qk.cards import Row, without
from trickrules.qk.engine.random_play import random_turn
from trickrules.qk.engine.table import News, Table


class Stage:
    def is_open_to(self, table: Table, seat: int, action: Action) -> bool:
        """Whether a seat may take such an action though it is not its turn."""
        return False

    def choices(self, table: Table, hand: Row) -> Iterator[Action]:
        raise NotImplementedError

    def random_choice(self, table: Table, hand: Row, rng: Random) -> Action:
        raise NotImplementedError

    def find(self, table: Table, hand: Row | None, action: Action) -> Finding:
        raise NotImplementedError

    def carry_out(self, table: Table, action: Action, finding: Finding, news: News) -> None:
        """Change a fresh copy of the table by a legal action or a foul."""
        raise NotImplementedError


class Turn(Stage):
    def choices(self, table: Table, hand: Row) -> Iterator[Action]:
        yield from (DRAW, PASS) if turns.may_draw(table) else (PASS,)
        for kind in search.KINDS:
            yield from search.plays(table.rules, hand, table.situation, kinds=kind)

    def random_choice(self, table: Table, hand: Row, rng: Random) -> Action:
        return random_turn(table, hand, rng)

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
            fouls.foul(table, action, news)
        else:
            playing.play(table, action, finding, news)


class Discarding(Stage):
    def choices(self, table: Table, hand: Row) -> Iterator[Action]:
        return map(Discard, _orderings(hand, table.discard_count))

    def random_choice(self, table: Table, hand: Row, rng: Random) -> Action:
        return Discard(rng.sample(hand, table.discard_count))

    def find(self, table: Table, hand: Row | None, action: Action) -> Finding:
        return fouls.discarding(table, hand, action)

    def carry_out(self, table: Table, action: Action, finding: Finding, news: News) -> None:
        assert isinstance(action, Discard)
        fouls.discard(table, action.cards, news)


_TURN, _DISCARDING = Turn(), Discarding()


def stage_of(table: Table) -> Stage:
    return _DISCARDING if table.discarders else _TURN


def judge(table: Table, hand: Row | None, action: Action, seat: int | None) -> Ruling:
    play = action if isinstance(action, Play) else None
    return referee.ruling_on(table.rules, _find(table, hand, action, seat), play, table.deck_size)


def step(
    table: Table, hand: Row | None, action: Action, seat: int | None
) -> tuple[Table, Finding, News]:
    """The table after a legal action or a foul, and what everyone saw happen."""
    if (finding := _find(table, hand, action, seat)).verdict is ILLEGAL:
        raise IllegalActionError(judge(table, hand, action, seat))
    after, news = table.copy(), News()
    stage_of(table).carry_out(after, action, finding, news)
    return after, finding, news


def _find(table: Table, hand: Row | None, action: Action, seat: int | None) -> Finding:
    stage, fault = stage_of(table), turn_fault("qk", table.to_act, seat)
    is_seated = seat is not None and seat >= 0 and not table.result
    if fault and not (is_seated and stage.is_open_to(table, seat or 0, action)):
        return Finding(ILLEGAL, "turn", fault.key.rpartition(".")[2], facts=fault.facts)
    return stage.find(table, hand, action)


def _orderings(cards: Row, size: int) -> Iterator[Row]:
    if size == 0:
        yield ()
        return
    for card in dict.fromkeys(cards):
        for others in _orderings(without(cards, [card]), size - 1):
            yield card, *others
