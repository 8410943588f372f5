"""A whole deal of Napoleon: the open table, and the cards that lie face down."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Self

from attrs import define

from trickrules.core.dealing import Deal
from trickrules.core.errors import IllegalActionError
from trickrules.core.game import GameState, optional_seat
from trickrules.core.history import Log, unwind
from trickrules.core.ruling import Ruling
from trickrules.napoleon import tally, turn
from trickrules.napoleon.actions import Action, Discard, Play, as_action
from trickrules.napoleon.cards import Card, cards_in, mask_of
from trickrules.napoleon.options import once_per_rules
from trickrules.napoleon.table import AUCTION, CALL, Discarding, Move, Table, public_move
from trickrules.napoleon.tabletop import Tabletop
from trickrules.napoleon.view import View

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules

_laid = once_per_rules(Table.laid)


@define(eq=False, weakref_slot=False)
class Secrets:
    """Masks of the face-down cards. One serves the whole play: a hand is what is not yet played."""

    dealt: tuple[int, ...]
    blind: int
    discards: int
    held: tuple[int, ...]

    @classmethod
    def at(cls, table: Table, dealt: tuple[int, ...], blind: int, discards: int) -> Secrets:
        held = list(dealt)
        if table.setup.blind_taken and (napoleon := table.auction.bidder) is not None:
            held[napoleon] = (held[napoleon] | blind) & ~discards
        return cls(dealt, blind, discards, tuple(held))


class State(Tabletop, GameState):
    """A deal of Napoleon at one moment, secrets included. Get one from `Rules.deal` or `start`."""

    __slots__ = ("_secrets",)

    def __init__(self, table: Table, log: Log[Move], secrets: Secrets) -> None:
        self._table = table
        self._log = log
        self._secrets = secrets
        if table.to_act is None:
            self._acting_hand, self._bare_plays = None, 0
        else:
            hand = secrets.held[table.to_act] & ~table.played
            self._acting_hand = hand | secrets.discards if table.phase is CALL else hand
            self._bare_plays = turn.bare_plays(table, hand) if table.terms else 0

    @classmethod
    def _begun(cls, rules: Rules, dealt: tuple[int, ...], first: int) -> Self:
        blind = rules._pack_mask - sum(dealt)
        return cls(_laid(rules, first), None, Secrets(dealt, blind, 0, dealt))

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, sorted. In the exchange, Napoleon's include the blind."""
        return tuple(cards_in(held & ~self._table.played) for held in self._secrets.held)

    @property
    def blind(self) -> tuple[Card, ...]:
        """The blind as it was dealt, even after Napoleon has taken it."""
        return cards_in(self._secrets.blind)

    @property
    def discards(self) -> tuple[Card, ...]:
        """Napoleon's discards."""
        return cards_in(self._secrets.discards)

    @property
    def adjutant(self) -> int | None:
        """The adjutant's seat. `None` before the call, and if Napoleon is alone."""
        called = self.called._bit if self.called else 0
        holders = (seat for seat, dealt in enumerate(self._secrets.dealt) if dealt & called)
        return next((seat for seat in holders if seat != self.napoleon), None)

    @property
    def is_alone(self) -> bool | None:
        """Whether Napoleon has no adjutant. `None` before the call."""
        return None if self.called is None else self.adjutant is None

    @property
    def actions(self) -> tuple[tuple[int, Action], ...]:
        """All that was done, as `(seat, action)` pairs."""
        return tuple(
            (seat, Discard(self.discards) if isinstance(move, Discarding) else move)
            for seat, move in unwind(self._log)
        )

    @property
    def position(self) -> Hashable:
        """A key for search tables: the same for states that differ only in how they arose."""
        table, secrets, lead = self._table, self._secrets, self._table.lead
        hands = tuple(held & ~table.played for held in secrets.held)
        if table.phase is AUCTION:
            return self.rules, hands, table.auction
        return (
            self.rules,
            hands,
            (table.phase, table.to_act, table.napoleon, self.adjutant),
            (self.bid and self.bid.count, self.contract, self.trump, self.called),
            table.terms is None and table.setup.changed_trump,
            secrets.discards,
            tally.credited(table, secrets.discards),
            table.trick,
            (lead.asked, lead.binding) if lead else None,
        )

    def judge(self, action: Action | Card | str, *, seat: int | None = None) -> Ruling:
        """The ruling on an action or its text. With `seat`, the turn is checked too."""
        seat = optional_seat(seat, self.rules.players)
        return turn.judge(self._table, self._acting_hand or 0, as_action(action), seat)

    def apply(self, action: Action | Card | str, *, seat: int | None = None) -> State:
        """The next state. An illegal action raises `IllegalActionError`."""
        table = self._table
        terms, actor = table.terms, table.to_act
        if type(action) is Play:
            is_checked = action.card._bit & self._bare_plays and not (action.suit or action.order)
        else:
            action, is_checked = as_action(action), False
        is_his_turn = seat is None or optional_seat(seat, table.rules.players) == actor
        if (
            actor is None
            or not is_his_turn
            or (not is_checked and turn.refusal(table, self._acting_hand or 0, action))
        ):
            raise IllegalActionError(self.judge(action, seat=seat))
        if terms and isinstance(action, Play):
            table = table.after_play(terms, actor, action)
            return State(table, (self._log, actor, action), self._secrets)
        return self._before_the_tricks(actor, action)

    def view(self, seat: int | None) -> View:
        """What a seat knows. `None` is a spectator."""
        table, secrets = self._table, self._secrets
        seat = optional_seat(seat, table.rules.players)
        if seat is None:
            return View(table, self._log, None, 0, 0, 0)
        if seat == table.auction.bidder and table.setup.blind_taken:
            return View(
                table, self._log, seat, secrets.dealt[seat], secrets.blind, secrets.discards
            )
        return View(table, self._log, seat, secrets.dealt[seat], 0, 0)

    @property
    def _deal(self) -> Deal:
        return Deal(tuple(map(cards_in, self._secrets.dealt)), self.blind, self.first)

    def _seen(self) -> tuple[Sequence[int], int, int]:
        return self._secrets.dealt, self._secrets.blind, self._secrets.discards

    def _before_the_tricks(self, actor: int, action: Action) -> State:
        secrets, move = self._secrets, public_move(self._table.rules, action)
        discards = mask_of(action.cards) if isinstance(action, Discard) else secrets.discards
        table = self._table.after(actor, move, secrets.blind)
        if table.setup.blind_taken:
            secrets = Secrets.at(table, secrets.dealt, secrets.blind, discards)
        return State(table, (self._log, actor, move), secrets)
