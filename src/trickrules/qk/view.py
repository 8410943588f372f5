"""A game of QK as one seat knows it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Self

from trickrules.core.dealing import one_hand_each
from trickrules.core.errors import RulesError
from trickrules.core.game import SPECTATOR, GameView, checked_rng
from trickrules.core.history import Log, entries, logged, unwind, with_seat
from trickrules.core.messages import say
from trickrules.qk import events
from trickrules.qk.actions import DRAW, PASS, Action, Discard
from trickrules.qk.book.ruling import Ruling
from trickrules.qk.cards import Card, Row, without
from trickrules.qk.engine import phases
from trickrules.qk.engine.standpoint import Standpoint
from trickrules.qk.engine.table import Table
from trickrules.qk.events import Event, Seen
from trickrules.qk.notation import as_action

if TYPE_CHECKING:
    from trickrules.qk.rules import Rules
    from trickrules.qk.state import State


class View(Standpoint, GameView):
    """What one seat knows of a game of QK. Get one from `State.view`."""

    __slots__ = ("_hand", "_private_log", "_seat")

    def __init__(
        self,
        opening: Table,
        table: Table,
        log: Log[Action],
        seat: int | None,
        hand: Row,
        private_log: Log[Row],
    ) -> None:
        self._opening = opening
        self._table = table
        self._log = log
        self._seat = seat
        self._hand = hand
        self._private_log = private_log

    @property
    def seat(self) -> int | None:
        """Whose view this is. `None` is a spectator."""
        return self._seat

    @property
    def hand(self) -> Row:
        """The seat's cards, sorted. A spectator has none."""
        return self._hand

    @property
    def deck(self) -> Seen:
        """The deck from its top. Cards that went under it are known; the others are `None`."""
        return (None,) * self._table.unseen + self._table.under

    @property
    def known_cards(self) -> tuple[Row, ...]:
        """For each seat, the cards that it must hold: seen in fouls, drawn again, or left over."""
        table = self._table
        known = [self._hand if seat == self._seat else row for seat, row in enumerate(table.known)]
        unplaced = Counter(self.rules.pack)
        for row in (*known, table.under, *(play.cards for play in table.pile)):
            unplaced.subtract(row)

        def with_leftovers(row: Row, size: int) -> Row:
            room_elsewhere = unplaced.total() - (size - len(row))
            more = [card for card, count in unplaced.items() for _ in range(count - room_elsewhere)]
            return tuple(sorted([*row, *more]))

        return tuple(map(with_leftovers, known, table.hand_sizes))

    def judge(self, action: Action | str) -> Ruling:
        """The ruling on an action by this seat: the same as the state gives."""
        seat = SPECTATOR if self._seat is None else self._seat
        return phases.judge(self._table, self._hand, as_action(action), seat)

    def sample(self, rng: Random) -> State:
        """A whole state that this seat cannot tell from the real one.

        Every deal that fits can come up, but they are not equally likely.
        """
        from trickrules.qk.hidden.sampling import sample

        return sample(self, checked_rng(rng))

    def _seen(self) -> Mapping[int, Row]:
        return {} if self._seat is None else {self._seat: self._secrets}

    @property
    def _acting_hand(self) -> Row | None:
        return self._hand if self._is_my_turn else None

    @property
    def _secrets(self) -> Row:
        """The cards that came to this seat face down, in order."""
        return tuple(card for _, cards in unwind(self._private_log) for card in cards)

    def _story(self) -> tuple[Any, ...]:
        actions = tuple(action for _, action in entries(self._log))
        return self.rules, self._seat, self.first, self._opening.hand_sizes, actions, self._secrets

    @classmethod
    def _retold(cls, *story: Any) -> Self:
        rules, seat, first, sizes, actions, secrets = story
        opening = table = Table.laid(rules, sizes, first)
        log: Log[Action] = None
        dealt = 0 if seat is None else sizes[seat]
        hand, unused = secrets[:dealt], iter(secrets[dealt:])
        for by, action in map(with_seat, actions):
            actor = table.actor if by is None else by
            log = logged(log, actor, action, table.actor)
            table, _, news = phases.step(table, hand if actor == seat else None, action, by)
            if actor == seat:
                hand = hand_after(hand, news, unused)
        return cls(opening, table, log, seat, tuple(sorted(hand)), (None, seat or 0, secrets))

    @classmethod
    def _from_events(
        cls, rules: Rules, seat: int | None, first: int, events: Sequence[Any]
    ) -> Self:
        sizes = tuple(map(len, one_hand_each(_dealt_hands(events), rules.players)))
        if min(sizes) < 1 or sum(sizes) > len(rules.pack):
            raise RulesError(say("qk.error.hand_sizes", sizes=sizes))
        actions = tuple(filter(None, map(_action_of, events)))
        secrets = () if seat is None else _face_down(rules, sizes, seat, events)
        return cls._retold(rules, seat, first, sizes, actions, secrets)


def hand_after(hand: Row, news: Sequence[Event], face_down: Iterator[Card]) -> Row:
    """The actor's hand after what happened. `face_down` yields the unseen cards that he drew."""
    for event in news:
        match event:
            case events.Played(_, play):
                hand = without(hand, play.all_cards)
            case events.Discarded(_, cards):
                hand = without(hand, cards)
            case events.Drew(_, cards):
                drawn = [card or next(face_down, None) for card in cards]
                if None in drawn:
                    raise RulesError(say("qk.error.unseen_draw"))
                hand = tuple(sorted([*hand, *filter(None, drawn)]))
    return hand


def _dealt_hands(told: Sequence[Event]) -> list[Seen]:
    return [event.cards for event in told if isinstance(event, events.Dealt)]


def _action_of(event: Event) -> Action | None:
    match event:
        case events.Drew(is_penalty=False):
            return DRAW
        case events.Passed():
            return PASS
        case events.Played(_, play) | events.Fouled(_, play):
            return play
        case events.Discarded(_, cards):
            return Discard(cards)
    return None


def _face_down(rules: Rules, sizes: tuple[int, ...], seat: int, told: Sequence[Event]) -> Row:
    """The seat's dealt hand, and what it drew before the deck's unseen top ran out."""
    cards: list[Card | None] = list(_dealt_hands(told)[seat])
    unseen = len(rules.pack) - sum(sizes)
    for event in told:
        if isinstance(event, events.Drew):
            cards += event.cards[:unseen] if event.seat == seat else ()
            unseen = max(0, unseen - len(event.cards))
    if None in cards:
        raise RulesError(say("qk.error.unseen_hand"))
    return tuple(filter(None, cards))
