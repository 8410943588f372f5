"""A deal of Napoleon as one seat knows it."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Self

from trickrules.core.game import SPECTATOR, GameView, checked_rng
from trickrules.core.history import Log, unwind
from trickrules.core.ruling import Ruling
from trickrules.napoleon import events, story, tally, turn
from trickrules.napoleon.actions import Action, as_action
from trickrules.napoleon.cards import Card, cards_in, mask_of
from trickrules.napoleon.scoring import Role
from trickrules.napoleon.table import CALL, Move, Table
from trickrules.napoleon.tabletop import Tabletop
from trickrules.napoleon.values import CallTiming

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules
    from trickrules.napoleon.state import State


class View(Tabletop, GameView):
    """What one seat knows of a deal of Napoleon. Get one from `State.view`."""

    __slots__ = ("_blind", "_dealt", "_discards", "_seat")

    def __init__(
        self, table: Table, log: Log[Move], seat: int | None, dealt: int, blind: int, discards: int
    ) -> None:
        self._table = table
        self._log = log
        self._seat = seat
        # All that this seat alone has seen. The last two are empty, except for Napoleon.
        self._dealt = dealt
        self._blind = blind
        self._discards = discards
        aside = discards if table.phase is CALL else 0
        self._acting_hand = self._hand | aside if self._is_my_turn else None
        self._bare_plays = turn.bare_plays(table, self._acting_hand or 0)

    @property
    def seat(self) -> int | None:
        """Whose view this is. `None` is a spectator."""
        return self._seat

    @property
    def hand(self) -> tuple[Card, ...]:
        """The seat's cards, sorted. A spectator has none."""
        return cards_in(self._hand)

    @property
    def blind(self) -> tuple[Card, ...]:
        """The blind as it was dealt, if this seat has seen it. Otherwise empty."""
        return cards_in(self._blind | self._table.setup.shown_blind)

    @property
    def discards(self) -> tuple[Card, ...]:
        """Those of Napoleon's discards that this seat knows."""
        return cards_in(self._discards | tally.known_discards(self._table))

    @property
    def adjutant(self) -> int | None:
        """The adjutant's seat, if there is one and this seat knows it."""
        holder = self._called_seat
        return None if holder == self.napoleon else holder

    @property
    def is_alone(self) -> bool | None:
        """Whether Napoleon has no adjutant, or `None` if this seat cannot know."""
        if (holder := self._called_seat) is not None:
            return holder == self.napoleon
        rules = self.rules
        blind_is_known = self.blind or not rules.blind_size
        if self._seat == self.napoleon:
            is_not_his = blind_is_known
        else:
            calls_last = rules.call_timing is CallTiming.AFTER_EXCHANGE
            is_not_his = not rules.may_call_own_card and (blind_is_known or calls_last)
        return False if self.called and is_not_his else None

    @property
    def role(self) -> Role | None:
        """This seat's role. `None` for a spectator, and until it is settled."""
        if self._seat is None:
            return None
        if self._seat == self.napoleon:
            return Role.NAPOLEON
        if self.called is None:
            return None
        return Role.ADJUTANT if self.called._bit & self._dealt else Role.ALLY

    def judge(self, action: Action | Card | str) -> Ruling:
        """The ruling on an action by this seat: the same as the state gives."""
        seat = SPECTATOR if self._seat is None else self._seat
        return turn.judge(self._table, self._acting_hand or 0, as_action(action), seat)

    def sample(self, rng: Random) -> State:
        """A whole state that this seat cannot tell from the real one.

        Every deal that fits can come up, but they are not equally likely.
        """
        from trickrules.napoleon.sampling import sample

        return sample(self, checked_rng(rng))

    @property
    def _hand(self) -> int:
        return (self._dealt | self._blind) & ~self._discards & ~self._table.played

    @property
    def _called_seat(self) -> int | None:
        if self.called and self.called._bit & (self._dealt | self._blind):
            return self._seat
        return tally.called_seat(self._table)

    def _seen(self) -> tuple[Sequence[int], int, int]:
        dealt = [self._dealt if seat == self._seat else 0 for seat in range(self.rules.players)]
        return dealt, self._blind | self._table.setup.shown_blind, self._discards

    def _story(self) -> tuple[Any, ...]:
        moves = tuple(move for _, move in unwind(self._log))
        secrets = self._dealt, self._blind | self._table.setup.shown_blind, self._discards
        return self.rules, self._seat, self.first, moves, *secrets

    @classmethod
    def _retold(cls, *story: Any) -> Self:
        rules, seat, first, moves, dealt, blind, discards = story
        table = Table.laid(rules, first)
        log: Log[Move] = None
        for move in moves:
            actor = turn.checked_actor(table, move)
            table, log = table.after(actor, move, blind), (log, actor, move)
        if seat is None or seat != table.napoleon or not table.setup.blind_taken:
            blind = discards = 0
        return cls(table, log, seat, dealt, blind, discards)

    @classmethod
    def _from_events(cls, rules: Rules, seat: int | None, first: int, told: Sequence[Any]) -> Self:
        def seen(kind: type[Any], by: int | None = None) -> int:
            found = [it for it in told if type(it) is kind and (by is None or it.seat == by)]
            return mask_of(card for event in found for card in event.cards if card)

        moves = [move for event in told if (move := story.move_of(rules, event)) is not None]
        dealt = 0 if seat is None else seen(events.Dealt, by=seat)
        blind = seen(events.BlindTaken) or seen(events.BlindOpened)
        return cls._retold(rules, seat, first, moves, dealt, blind, seen(events.Discarded))
