"""The phase `over`: a stage for each cause, which knows the result. And resigning, which is one."""

from collections.abc import Iterator

from attrs import evolve, frozen

from trickrules.core.messages import say
from trickrules.napoleon import events
from trickrules.napoleon.actions import Action, Resign
from trickrules.napoleon.book import resigning, scoring, sides
from trickrules.napoleon.book.leading import Lead
from trickrules.napoleon.book.ruling import rests_on_reading
from trickrules.napoleon.book.scoring import Result
from trickrules.napoleon.cards import CardSet, cards_in
from trickrules.napoleon.engine.table import OVER, Secrets, Showing, Stage, Table
from trickrules.napoleon.events import Event


@frozen
class Void(Stage[Action]):
    """The deal ended early, with no winner."""

    phase = OVER
    cause: Result
    thrown_in: tuple[int, CardSet] | None = None

    def result(self, table: Table) -> Result:
        return self.cause


class PlayedOut(Stage[Action]):
    """The last trick has been played."""

    phase, is_played_out = OVER, True

    def result(self, table: Table) -> Result:
        return _settled(table)


@frozen
class Stopped(Stage[Action]):
    """The result could no longer change."""

    phase = OVER
    holder: int

    def result(self, table: Table) -> Result:
        result, option = _settled(table), "stop_when_decided"
        return evolve(
            result,
            options=(option, *result.options),
            is_reading=result.is_reading or rests_on_reading(table.rules, [option]),
            why=(say("napoleon.rule.stop.decided", trick=len(table.taken)), *result._why),
        )


@frozen
class Conceded(Stage[Action]):
    """A seat resigned, and its side lost."""

    phase = OVER
    seat: int
    holder: int | None
    lead: Lead | None

    def result(self, table: Table) -> Result:
        result = _settled(table, *resigning.outcome(table, self.seat, self.holder))
        why = (say("napoleon.rule.resign.by", seat=self.seat), *result._why)
        return evolve(result, why=why, resigned=self.seat)


class Resigning(Stage[Resign]):
    """It takes a resignation, in place of whichever stage is under way."""

    def public(self, table: Table, seat: int, action: Resign, secrets: Secrets) -> Showing:
        if resigning.is_void(table, seat):
            return Showing(action)
        uncounted = secrets.discards & table.rules._point_mask & ~table.setup.shown_discards
        return Showing(action, secrets.unturned, sides.holder(table, secrets.dealt), uncounted)

    def after(self, table: Table, seat: int, move: Showing, secrets: Secrets) -> Table:
        if resigning.is_void(table, seat):
            why = say("napoleon.rule.resign.void", seat=seat)
            void = Void(scoring.void(table.rules, why, resigned=seat))
            return evolve(table, stage=void, to_act=None)
        setup, stage = table.setup.copy(), Conceded(seat, move.holder, table.stage.lead)
        setup.shown_discards |= move.cards
        return evolve(table.with_turned(move.turned), stage=stage, to_act=None, setup=setup)

    def kept(self, secrets: Secrets, after: Table, seat: int, action: Resign) -> Secrets:
        return evolve(secrets, face_down=())

    def events(
        self, before: Table, after: Table, seat: int, move: Showing, seen: Secrets
    ) -> Iterator[Event]:
        yield events.Resigned(seat, cards_in(move.cards))
        yield from turning(before, move)


PLAYED_OUT, RESIGNING = PlayedOut(), Resigning()


def turning(before: Table, move: Showing) -> Iterator[Event]:
    return map(events.Turned, before.face_down_seats(), move.turned)


def _settled(table: Table, conceded: bool | None = None, points: int | None = None) -> Result:
    napoleon, bid, holder = table.napoleon, table.auction.bid, sides.shown_holder(table)
    assert napoleon is not None
    assert bid
    settlement = scoring.settle(
        table.rules,
        bid.count,
        sides.reach(table, holder, table.known_discards)[0] if points is None else points,
        changed_trump=table.setup.changed_trump,
        discarded=table.known_discards,
        discards_are_his=sides.taker_of_discards(table) in (napoleon, holder),
        alone=holder == napoleon,
        conceded=conceded,
    )
    adjutant = None if holder == napoleon else holder
    return scoring.result_of(table.rules, settlement, napoleon, adjutant)
