"""A whole deal of Napoleon: the open table, and the cards that lie face down."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Self

from trickrules.core.dealing import Deal
from trickrules.core.errors import IllegalActionError
from trickrules.core.game import GameState, optional_seat
from trickrules.core.history import Log, OutOfTurn, bare, entries, logged
from trickrules.core.ruling import Ruling
from trickrules.napoleon.actions import Action, Play
from trickrules.napoleon.book import call, sides
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, cards_in
from trickrules.napoleon.engine import bidding, log
from trickrules.napoleon.engine.standpoint import Standpoint
from trickrules.napoleon.engine.table import AUCTION, CALL, PLAY, Move, Secrets, Table
from trickrules.napoleon.notation import as_action
from trickrules.napoleon.view import View

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules


class State(Standpoint, GameState):
    """A deal of Napoleon at one moment, secrets included. Get one from `Rules.deal` or `start`."""

    __slots__ = ("_secrets",)

    def __init__(self, table: Table, log: Log[Move], secrets: Secrets) -> None:
        self._table = table
        self._log = log
        self._secrets = secrets
        seat = table.to_act
        self._bare_plays = (
            NO_CARDS if seat is None else table.stage.bare_plays(secrets.held[seat] & ~table.played)
        )

    @classmethod
    def _begun(cls, rules: Rules, dealt: tuple[CardSet, ...], first: int) -> Self:
        blind = rules._pack_mask & ~sum(dealt)
        return cls(bidding.laid(rules, first, blind), None, Secrets(dealt, blind, NO_CARDS, dealt))

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, sorted. In the exchange, Napoleon's include the blind."""
        return tuple(map(cards_in, self._secrets.hands(self._table)))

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
        return sides.adjutant(self._secrets.dealt, self.called, self.napoleon)

    @property
    def is_alone(self) -> bool | None:
        """Whether Napoleon has no adjutant. `None` before the call."""
        return None if self.called is None else self.adjutant is None

    @property
    def actions(self) -> tuple[tuple[int, Action], ...]:
        """All that was done, as `(seat, action)` pairs."""
        return bare(self._entries)

    @property
    def position(self) -> Hashable:
        """A key for search tables: the same for states that differ only in how they arose."""
        table, secrets, lead = self._table, self._secrets, self._table.stage.lead
        hands = tuple(held & ~table.played for held in secrets.held)
        if self.phase is AUCTION:
            return self.rules, hands, table.auction._replace(ever_passed=0)
        return (
            self.rules,
            hands,
            (self.phase, table.to_act, table.napoleon, self.adjutant),
            (self.bid and self.bid.count, self.contract, self.trump, self.called),
            self.phase is not PLAY and not self.is_over and table.setup.changed_trump,
            secrets.discards,
            sides.points(table, secrets.discards),
            self._trick_cards,
            (lead.asked, lead.binding) if lead else None,
            self.is_over and not table.stage.is_played_out and self.result,
        )

    def legal_actions(self, *, seat: int | None = None) -> Sequence[Action]:
        """Every legal action of a seat, by default the one to act, in a fixed order.

        Only a free auction has any out of turn. Resigning is never listed.
        """
        return self._legal(optional_seat(seat, self.rules.players))

    def judge(self, action: Action | Card | str, *, seat: int | None = None) -> Ruling:
        """The ruling on an action or its text. With `seat`, the turn is checked too."""
        seat = optional_seat(seat, self.rules.players)
        return self._table.judge(self._own(seat), as_action(action, self._cards_named), seat)

    def apply(self, action: Action | Card | str, *, seat: int | None = None) -> State:
        """The next state. An illegal action raises `IllegalActionError`."""
        table, secrets = self._table, self._secrets
        stage, actor = table.stage, table.to_act
        seat = None if seat is None else optional_seat(seat, table.rules.players)
        if (
            type(action) is Play
            and action.card._bit & self._bare_plays
            and not (action.suit or action.order)
            and actor is not None
            and (seat is None or seat == actor)
        ):
            after = stage.after(table, actor, action, secrets)
            return State(after, (self._log, actor, action), secrets)
        if not isinstance(action, stage.takes):
            action = as_action(action, self._cards_named)
            stage = log.stage_of(table, action)
        if refusal := table.refusal(self._own(seat), action, seat):
            raise IllegalActionError(refusal)
        seat = table.actor(seat)
        move = stage.public(table, seat, action, secrets)
        after = stage.after(table, seat, move, secrets)
        secrets = stage.kept(secrets, after, seat, action)
        return State(after, logged(self._log, seat, move, actor), secrets)

    def view(self, seat: int | None) -> View:
        """What a seat knows. `None` is a spectator."""
        table, secrets = self._table, self._secrets
        seat = optional_seat(seat, table.rules.players)
        dealt = NO_CARDS if seat is None else secrets.dealt[seat]
        laid = dict(secrets.face_down).get(seat) if secrets.face_down and seat is not None else None
        if seat == table.auction.bidder and table.setup.blind_taken:
            return View(table, self._log, seat, dealt, secrets.blind, secrets.discards, laid)
        return View(table, self._log, seat, dealt, NO_CARDS, NO_CARDS, laid)

    @property
    def _deal(self) -> Deal:
        return Deal(tuple(map(cards_in, self._secrets.dealt)), self.blind, self.first)

    @property
    def _entries(self) -> list[tuple[int, Action | OutOfTurn]]:
        logged, secrets = entries(self._log), self._secrets
        moves = log.uncovered(self._table, bare(logged), secrets)
        actions = [log.action_of(move, secrets) for _, move in moves]
        return [
            (seat, OutOfTurn(seat, action) if isinstance(entry, OutOfTurn) else action)
            for (seat, entry), action in zip(logged, actions, strict=True)
        ]

    def _choices(self, seat: int | None) -> Sequence[Action]:
        table = self._table
        if seat is None or seat == table.to_act:
            return table.stage.choices(table, self._own(None))
        return table.stage.choices_out_of_turn(table, seat, self._own(seat))

    def _own(self, seat: int | None) -> CardSet:
        table, secrets = self._table, self._secrets
        if (seat := table.to_act if seat is None else seat) is None:
            return NO_CARDS
        hand = secrets.held[seat] & ~table.played
        return (
            call.barred(table.rules, hand, secrets.discards) if table.stage.phase is CALL else hand
        )

    def _hand_to_act(self) -> CardSet:
        table = self._table
        return (
            NO_CARDS if table.to_act is None else self._secrets.held[table.to_act] & ~table.played
        )

    def _holders(self) -> Iterable[int | None]:
        return [self.adjutant]

    def _seen(self) -> Secrets:
        return self._secrets
