"""A whole game of QK: the open table, and the cards that lie face down."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any, Self

from trickrules.core.dealing import Deal
from trickrules.core.game import GameState, optional_seat
from trickrules.core.history import Log, OutOfTurn, entries, unwind
from trickrules.qk.actions import Action
from trickrules.qk.book.ruling import Ruling
from trickrules.qk.cards import Row
from trickrules.qk.engine import phases
from trickrules.qk.engine.deck import after_sweep
from trickrules.qk.engine.standpoint import Standpoint
from trickrules.qk.engine.table import Table, replaced
from trickrules.qk.events import Drew, SetUp, swept
from trickrules.qk.notation import as_action
from trickrules.qk.options import Sweep
from trickrules.qk.view import View, face_down_cards, hand_after

if TYPE_CHECKING:
    from trickrules.qk.rules import Rules


class State(Standpoint, GameState):
    """A game of QK at one moment, secrets included. Get one from `Rules.deal` or `Rules.start`."""

    __slots__ = ("_dealt", "_deck", "_hands", "_private_logs", "_sweeps")

    def __init__(
        self,
        opening: Table,
        table: Table,
        log: Log[Action],
        dealt: Deal,
        hands: tuple[Row, ...],
        private_logs: tuple[Log[Row], ...],
        deck: Row,
        sweeps: int,
    ) -> None:
        self._opening = opening
        self._table = table
        self._log = log
        self._dealt = dealt
        self._hands = hands
        self._private_logs = private_logs
        self._deck = deck
        self._sweeps = sweeps

    @classmethod
    def _begun(cls, rules: Rules, deal: Deal, set_up: SetUp | None = None) -> Self:
        hands = tuple(tuple(sorted(hand)) for hand in deal.hands)
        table = Table.laid(rules, tuple(map(len, hands)), deal.first, set_up)
        private_logs = tuple((None, seat, hand) for seat, hand in enumerate(hands))
        return cls(
            table, table, None, deal._replace(hands=hands), hands, private_logs, deal.rest, 0
        )

    @property
    def hands(self) -> tuple[Row, ...]:
        """Each seat's cards, sorted."""
        return self._hands

    @property
    def deck(self) -> Row:
        """The deck, from its top."""
        return self._deck

    @property
    def actions(self) -> tuple[tuple[Any, Action], ...]:
        """All that was done, as `(seat, action)` pairs. The seat of a `stop` is `None`."""
        return unwind(self._log)

    @property
    def position(self) -> Hashable:
        """A key for search tables: the same for states that differ only in how they arose."""
        table, field, deal = self._table, self.field, self._dealt
        return (
            self.rules,
            self._hands,
            self.deck,
            tuple(card for play in table.pile for card in play.cards),
            field and (len(field.cards), field.number),
            (table.first, table.turn, table.yet_to_pass, table.gone_out, table.lost, self.is_over),
            (table.revolution, table.locked, table.has_drawn, table.shortfall, table.discarders),
            table.idle_turns if self.rules.stalemate else 0,
            None if self.rules.sweep is Sweep.IN_ORDER else (self._sweeps, deal.shuffles, deal.key),
        )

    def judge(self, action: Action | str, *, seat: int | None = None) -> Ruling:
        """The ruling on an action or its text. With `seat`, the turn is checked too."""
        seat = optional_seat(seat, self.rules.players)
        return phases.judge(self._table, self._acting_hand, as_action(action), seat)

    def apply(self, action: Action | str, *, seat: int | None = None) -> Self:
        """The next state. A foul is applied; an illegal action raises `IllegalActionError`."""
        action, before = as_action(action), self._table
        seat = optional_seat(seat, self.rules.players)
        actor = before.actor if seat is None else seat
        hand, private_logs = self._hands[actor], self._private_logs
        table, _, news = phases.step(before, hand, action, seat)
        deck, sweeps, hands = self._deck, self._sweeps, self._hands
        face_down: Row = ()
        for event in news:
            if type(event) is Drew:
                face_down = tuple([deck[at] for at, seen in enumerate(event.cards) if not seen])
                deck = deck[len(event.cards) :]
            elif batch := swept(event):
                deck = after_sweep(table.rules, self._dealt, deck, batch, sweeps)
                sweeps += 1
        if face_down:
            private_logs = replaced(private_logs, actor, (private_logs[actor], actor, face_down))
        if table.hand_sizes is not before.hand_sizes:
            hands = replaced(hands, actor, hand_after(hand, news, iter(face_down)))
        log = phases.logged(self._log, before, action, seat)
        return type(self)(self._opening, table, log, self._dealt, hands, private_logs, deck, sweeps)

    def view(self, seat: int | None) -> View:
        """What a seat knows. `None` is a spectator."""
        seat = optional_seat(seat, self.rules.players)
        if self._table.rules.open_hands:
            shown = dict(enumerate(zip(self._hands, self._private_logs, strict=True)))
        else:
            shown = {} if seat is None else {seat: (self._hands[seat], self._private_logs[seat])}
        return View(self._opening, self._table, self._log, seat, shown)

    @property
    def _deal(self) -> Deal:
        return self._dealt

    @property
    def _entries(self) -> list[tuple[int, Action | OutOfTurn]]:
        return entries(self._log)

    def _seen(self) -> Mapping[int, Row]:
        return dict(enumerate(map(face_down_cards, self._private_logs)))

    @property
    def _acting_hand(self) -> Row | None:
        return None if self.is_over else self._hands[self._table.actor]
