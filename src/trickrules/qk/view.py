"""A game of QK as one seat knows it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Self

from trickrules.core.dealing import left_over, one_hand_each
from trickrules.core.errors import RulesError
from trickrules.core.game import SPECTATOR, GameView, checked_rng
from trickrules.core.history import Log, OutOfTurn, entries, unwind, with_seat
from trickrules.core.messages import say
from trickrules.qk import events
from trickrules.qk.actions import DRAW, PASS, RESIGN, STOP, Action, Discard
from trickrules.qk.book.field import Situation
from trickrules.qk.book.ruling import Ruling
from trickrules.qk.cards import Card, Row, without
from trickrules.qk.draft import Draft
from trickrules.qk.engine import phases, starts
from trickrules.qk.engine.batches import certain_among
from trickrules.qk.engine.standpoint import Standpoint
from trickrules.qk.engine.table import Table
from trickrules.qk.events import Drew, Event, Seen, SetUp
from trickrules.qk.notation import as_action

if TYPE_CHECKING:
    from trickrules.qk.rules import Rules
    from trickrules.qk.state import State


class View(Standpoint, GameView):
    """What one seat knows of a game of QK. Get one from `State.view`."""

    __slots__ = ("_seat", "_shown")

    def __init__(
        self,
        opening: Table,
        table: Table,
        log: Log[Action],
        seat: int | None,
        shown: Mapping[int, tuple[Row, Log[Row]]],
    ) -> None:
        self._opening = opening
        self._table = table
        self._log = log
        self._seat = seat
        self._shown = shown  # each hand that can be seen, and the cards that came to it face down

    @property
    def seat(self) -> int | None:
        """Whose view this is. `None` is a spectator."""
        return self._seat

    @property
    def hand(self) -> Row:
        """The seat's cards, sorted. A spectator has none."""
        return () if self._seat is None else self._shown[self._seat][0]

    @property
    def deck(self) -> Seen:
        """The deck from its top, with `None` for each card that cannot be told.

        Cards that went under it are known, unless they were shuffled.
        """
        return self._table.deck

    @property
    def known_cards(self) -> tuple[Row, ...]:
        """For each seat, the cards that it must hold: seen in fouls, drawn again, or left over.

        Under `open_hands`, that is every hand.
        """
        held, loose = self._placed()
        return tuple(
            tuple(sorted(row + certain_among(loose, len(loose) - (size - len(row)))))
            for row, size in zip(held, self.hand_sizes, strict=True)
        )

    @property
    def unseen(self) -> Row:
        """The cards whose place this seat has not seen, sorted.

        They fill the deck's face-down places, and whatever of each hand has not been shown.
        """
        return self._placed()[1]

    def judge(self, action: Action | str) -> Ruling:
        """The ruling on an action by this seat: the same as the state gives."""
        seat = SPECTATOR if self._seat is None else self._seat
        return phases.judge(self._table, self.hand, as_action(action), seat)

    def draft(self) -> Draft:
        """An empty draft: an action of this seat, to be made tap by tap."""
        return Draft._begun(self)

    def sample(self, rng: Random) -> State:
        """A whole state that this seat cannot tell from the real one.

        Every deal that fits, with its shuffles, is as likely as the cards make it: exactly so
        at first, and nearly so once face-down cards have been shown or shuffled ones drawn.
        What players chose to do is not taken as evidence.
        """
        from trickrules.qk.hidden.sampling import sample

        return sample(self, checked_rng(rng))

    def _placed(self) -> tuple[list[Row], Row]:
        """The cards that each hand was seen to get, and those that were not seen to be anywhere."""
        table = self._table
        held = [
            self._shown[seat][0] if seat in self._shown else row
            for seat, row in enumerate(table.known)
        ]
        rows = [*held, table.under, table.set_up.aside if table.set_up else ()]
        rows += [play.cards for play in table.pile] + [batch.certain for batch in table.batches]
        return held, without(self.rules.pack, [card for row in rows for card in row])

    def _seen(self) -> Mapping[int, Row]:
        return {seat: face_down_cards(log) for seat, (_, log) in self._shown.items()}

    @property
    def _acting_hand(self) -> Row | None:
        return self.hand if self._is_my_turn else None

    def _story(self) -> tuple[Any, ...]:
        actions = tuple(action for _, action in entries(self._log))
        opening, seen = self._opening, tuple(self._seen().values())
        secrets = seen if self.rules.open_hands else seen[0] if seen else ()
        story = self.rules, self._seat, self.first, opening.hand_sizes, actions, secrets
        return (*story, opening.set_up) if opening.set_up else story

    @classmethod
    def _retold(cls, *story: Any) -> Self:
        rules, seat, first, sizes, actions, secrets, *set_up = story
        rows = secrets if rules.open_hands else [secrets]
        seen = dict(zip(seats_shown(rules, seat), rows, strict=False))
        opening = table = Table.laid(rules, sizes, first, *set_up)
        log: Log[Action] = None
        hands = {other: tuple(sorted(cards[: sizes[other]])) for other, cards in seen.items()}
        unused = {other: iter(cards[sizes[other] :]) for other, cards in seen.items()}
        for by, action in map(with_seat, actions):
            actor = table.actor
            log = phases.logged(log, table, action, by)
            table, _, news = phases.step(table, hands.get(actor), action, by)
            if actor in hands:
                hands[actor] = hand_after(hands[actor], news, unused[actor])
        shown = {other: (hands[other], (None, other, cards)) for other, cards in seen.items()}
        return cls(opening, table, log, seat, shown)

    @classmethod
    def _from_events(
        cls, rules: Rules, seat: int | None, first: int, events: Sequence[Any]
    ) -> Self:
        dealt = one_hand_each(_dealt_hands(events), rules.players)
        sizes, set_up = tuple(map(len, dealt)), _position(rules, events)
        table = Table.laid(rules, sizes, first, set_up)
        if min(sizes) < 1 or table.deck_size < 0:
            raise RulesError(say("qk.error.hand_sizes", sizes=sizes))
        # A draw does not say which of its cards came face down: the open table does.
        secrets = {other: list(dealt[other]) for other in seats_shown(rules, seat)}
        draws = (event.cards for event in events if isinstance(event, Drew))
        actions = tuple(filter(None, map(_action_of, events)))
        stored = []
        for by, action in actions:
            stored.append(action if by in (None, table.actor) else OutOfTurn(by or 0, action))
            table, _, news = phases.step(table, None, action, by)
            for event in news:
                if isinstance(event, Drew):
                    told = zip(next(draws, ()), event.cards, strict=False)
                    secrets.get(event.seat, []).extend(card for card, seen in told if not seen)
        if not all(map(all, secrets.values())):
            raise RulesError(say("qk.error.unseen_hand"))
        rows = tuple(map(tuple, secrets.values()))
        story = rules, seat, first, sizes, stored, rows if rules.open_hands else sum(rows, ())
        return cls._retold(*story, set_up)


def seats_shown(rules: Rules, seat: int | None) -> Sequence[int]:
    """The seats whose cards a seat, or a spectator, sees."""
    return range(rules.players) if rules.open_hands else () if seat is None else (seat,)


def face_down_cards(private_log: Log[Row]) -> Row:
    """The cards that came to a seat face down, in order."""
    return tuple(card for _, cards in unwind(private_log) for card in cards)


def hand_after(hand: Row, news: Sequence[Event], face_down: Iterator[Card]) -> Row:
    """The actor's hand after what happened. `face_down` yields the unseen cards that he drew."""
    for event in news:
        if type(event) is events.Played:
            hand = without(hand, event.play.all_cards)
        elif type(event) is events.Discarded:
            hand = without(hand, event.cards)
        elif type(event) is Drew:
            drawn = [card or next(face_down, None) for card in event.cards]
            if None in drawn:
                raise RulesError(say("qk.error.unseen_draw"))
            hand = tuple(sorted([*hand, *filter(None, drawn)]))
    return hand


def _dealt_hands(told: Sequence[Event]) -> list[Seen]:
    return [event.cards for event in told if isinstance(event, events.Dealt)]


def _position(rules: Rules, told: Sequence[Event]) -> SetUp | None:
    for event in told:
        if isinstance(event, SetUp):
            left_over(rules.pack, event.aside + (event.field.cards if event.field else ()))
            situation = Situation(event.field, event.revolution, event.locked)
            return starts.set_up(rules, situation, event.aside)
    return None


def _action_of(event: Event) -> tuple[int | None, Action] | None:
    """The action that an event opens, with its seat if it may be out of turn."""
    match event:
        case events.Drew(is_penalty=False):
            return None, DRAW
        case events.Passed():
            return None, PASS
        case events.Played(_, play) | events.Fouled(_, play):
            return None, play
        case events.Discarded(_, cards):
            return None, Discard(cards)
        case events.Resigned(seat):
            return seat, RESIGN
        case events.Stopped():
            return None, STOP
    return None
