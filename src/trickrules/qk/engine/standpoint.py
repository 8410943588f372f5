"""What a state and a view both show: the things that lie open on the table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from random import Random
from typing import TYPE_CHECKING, Unpack

from attrs import evolve

from trickrules.core.game import checked_rng, no_action
from trickrules.core.history import Log, unwind
from trickrules.qk import search
from trickrules.qk.actions import Action, Play
from trickrules.qk.cards import Row
from trickrules.qk.engine import phases
from trickrules.qk.engine.legal import LegalActions
from trickrules.qk.engine.table import Phase, Table
from trickrules.qk.events import Dealt, Drew, Event, Fouled
from trickrules.qk.primes import write_factors
from trickrules.qk.result import Result

if TYPE_CHECKING:
    from trickrules.qk.rules import Rules


class Standpoint:
    __slots__ = ("_log", "_opening", "_table")

    _opening: Table
    _table: Table
    _log: Log[Action]

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._table.rules

    @property
    def phase(self) -> Phase:
        """`turn`, `discard` or `over`."""
        return self._table.phase

    @property
    def first(self) -> int:
        """The seat that led the game."""
        return self._table.first

    @property
    def to_act(self) -> int | None:
        """The seat that must act, or `None` once the game is over."""
        return self._table.to_act

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._table.result is not None

    @property
    def result(self) -> Result | None:
        """How the game ended, or `None` until it has."""
        return self._table.result

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return self._table.hand_sizes

    @property
    def lost(self) -> tuple[int, ...]:
        """The seats that resigned or were put out, in that order. Their cards are out of play."""
        return self._table.lost

    @property
    def field(self) -> Play | None:
        """The play to beat, or `None` on an empty field."""
        return self._table.field

    @property
    def pile(self) -> tuple[Play, ...]:
        """The plays whose number cards lie on the field, oldest first."""
        return self._table.pile

    @property
    def revolution(self) -> bool:
        """Whether smaller numbers are stronger."""
        return self._table.revolution

    @property
    def locked(self) -> bool:
        """Whether the twin lock is on."""
        return self._table.locked

    @property
    def has_drawn(self) -> bool:
        """Whether the player has drawn in this turn."""
        return self._table.has_drawn

    @property
    def deck_size(self) -> int:
        """How many cards the deck has."""
        return self._table.deck_size

    @property
    def discard_count(self) -> int:
        """How many cards the seat to act must discard: 0 outside the `discard` phase."""
        return self._table.discard_count

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, oldest first. In a view, an unseen card is `None`."""
        return tuple(event for chapter in self._chapters() for event in chapter)

    def legal_actions(self) -> LegalActions:
        """Draw, pass, specials, primes, then composites; or every discard.

        Fouls, `resign` and `stop` are not in it. It is lazy and can be iterated again and again.
        It has `in`, but no `len`.
        """
        return LegalActions(self._table, self._acting_hand)

    def random_action(self, rng: Random) -> Action:
        """One legal action, found without listing them. It is not uniform."""
        hand = self._acting_hand
        if hand is None:
            raise no_action(self.to_act)
        return phases.stage_of(self._table).random_choice(self._table, hand, checked_rng(rng))

    def default_action(self) -> Action:
        """What a table does for a seat that runs out of time: a pass, or else a discard."""
        hand = self._acting_hand
        if hand is None:
            raise no_action(self.to_act)
        return phases.stage_of(self._table).default_choice(self._table, hand)

    def plays(self, **filters: Unpack[search.Filters]) -> Iterator[Play]:
        """The legal plays on this field, strongest first, with the filters of `Rules.plays`."""
        hand = None if self._table.discarders else self._acting_hand
        return search.plays(self.rules, hand or (), self._table.situation, **filters)

    def fouls(self, *, penalty: int | None = None, limit: int | None = None) -> Iterator[Play]:
        """A deliberate foul on this field for each penalty, smallest first, as in `Rules.fouls`."""
        hand = None if self._table.discarders else self._acting_hand
        situation = self._table.situation
        return search.fouls(self.rules, hand or (), situation, penalty=penalty, limit=limit)

    @property
    def _acting_hand(self) -> Row | None:
        """The hand of the seat to act, if there is one and it can be seen from here."""
        raise NotImplementedError

    def _seen(self) -> Mapping[int, Row]:
        """The cards that came to each seat face down, for the seats that can be seen from here."""
        raise NotImplementedError

    def _chapters(self) -> Iterator[list[Event]]:
        def explained(event: Event) -> Event:
            if isinstance(event, Fouled):  # factoring costs too much for a step
                return evolve(event, factors=write_factors(event.play.number))
            return event

        return (list(map(explained, chapter)) for chapter in self._bare_chapters())

    def _bare_chapters(self) -> Iterator[list[Event]]:
        secrets = {seat: iter(cards) for seat, cards in self._seen().items()}

        def shown(event: Event) -> Event:
            if isinstance(event, Dealt | Drew) and event.seat in secrets:
                cards = [card or next(secrets[event.seat]) for card in event.cards]
                return evolve(event, cards=tuple(cards))
            return event

        table = self._opening
        dealt = [shown(Dealt(seat, (None,) * size)) for seat, size in enumerate(table.hand_sizes)]
        yield [*dealt, table.set_up] if table.set_up else dealt
        for seat, action in unwind(self._log):
            table, _, news = phases.step(table, None, action, seat)
            yield list(map(shown, news))
