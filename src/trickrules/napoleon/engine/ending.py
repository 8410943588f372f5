"""The phase `over`: a stage for each cause, which knows the result."""

from attrs import frozen

from trickrules.napoleon.actions import Action
from trickrules.napoleon.book import scoring, sides
from trickrules.napoleon.book.scoring import Result
from trickrules.napoleon.engine.table import OVER, Stage, Table


@frozen
class Void(Stage[Action]):
    """The deal ended early, with no winner."""

    phase = OVER
    cause: Result

    def result(self, table: Table) -> Result:
        return self.cause


class PlayedOut(Stage[Action]):
    """The last trick has been played."""

    phase, is_played_out = OVER, True

    def result(self, table: Table) -> Result:
        napoleon, bid, holder = table.napoleon, table.auction.bid, sides.shown_holder(table)
        assert napoleon is not None
        assert bid
        side, piles = {napoleon, holder}, sides.points(table, table.known_discards)
        settlement = scoring.settle(
            table.rules,
            bid.count,
            sum(count for seat, count in enumerate(piles) if seat in side),
            changed_trump=table.setup.changed_trump,
            discarded=table.known_discards,
            discards_are_his=sides.taker_of_discards(table) in side,
            alone=holder == napoleon,
        )
        adjutant = None if holder == napoleon else holder
        return scoring.result_of(table.rules, settlement, napoleon, adjutant)


PLAYED_OUT = PlayedOut()
