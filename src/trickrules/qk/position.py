"""What a state and a view of QK have in common."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import chain
from random import Random
from typing import TYPE_CHECKING, Unpack, cast

from attrs import evolve

from trickrules.core.checks import checked_rng
from trickrules.core.game import Position, no_action
from trickrules.core.history import Log, unwind
from trickrules.core.i18n import Translator
from trickrules.core.svg import Strip
from trickrules.qk import engine, picture, search
from trickrules.qk.actions import Action, Play
from trickrules.qk.cards import Row
from trickrules.qk.engine import LegalActions
from trickrules.qk.events import Dealt, Drew, Event, Fouled, Result
from trickrules.qk.notation import parse_action
from trickrules.qk.primes import write_factors
from trickrules.qk.public_state import Phase, PublicState

if TYPE_CHECKING:
    from trickrules.qk.rules import Rules
    from trickrules.qk.state import State, View


class QKPosition(Position):
    __slots__ = ("log", "opening", "public_state")

    opening: PublicState
    public_state: PublicState
    log: Log[Action]

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.public_state.rules

    @property
    def phase(self) -> Phase:
        """`turn`, `discard` or `over`."""
        return self.public_state.phase

    @property
    def result(self) -> Result | None:
        """How the game ended, or `None` until it has."""
        return self.public_state.result

    @property
    def lost(self) -> tuple[int, ...]:
        """The seats that resigned or were put out, in that order. Their cards are out of play."""
        return self.public_state.lost

    @property
    def field(self) -> Play | None:
        """The play to beat, or `None` on an empty field."""
        return self.public_state.field

    @property
    def pile(self) -> tuple[Play, ...]:
        """The plays whose number cards lie on the field, oldest first."""
        return self.public_state.pile

    @property
    def revolution(self) -> bool:
        """Whether smaller numbers are stronger."""
        return self.public_state.revolution

    @property
    def locked(self) -> bool:
        """Whether the twin lock is on."""
        return self.public_state.locked

    @property
    def has_drawn(self) -> bool:
        """Whether the player has drawn in this turn."""
        return self.public_state.has_drawn

    @property
    def deck_size(self) -> int:
        """How many cards the deck has."""
        return self.public_state.deck_size

    @property
    def discard_count(self) -> int:
        """How many cards the seat to act must discard: 0 outside the `discard` phase."""
        return self.public_state.discard_count

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, oldest first. In a view, an unseen card is `None`."""
        return tuple(chain.from_iterable(self.events_by_action()))

    def legal_actions(self) -> LegalActions:
        """Return the legal actions: draw, pass, specials, primes, composites; or every discard.

        Fouls, `resign` and `stop` are not in it. It is lazy and can be iterated again and again.
        It has `in`, but no `len`. On a large hand, iterating may raise `SearchLimitError`.
        """
        return LegalActions(self.public_state, self._acting_hand)

    def parse_action(self, text: str) -> Action:
        """Read an action as `apply` would read it now, without judging it."""
        return parse_action(text)

    def random_action(self, rng: Random) -> Action:
        """Return one legal action, found without listing them all.

        The choice is not uniform, and it may pass or draw where a long search would find a play.
        """
        return engine.random_action(self.public_state, self._hand_to_act(), checked_rng(rng))

    def default_action(self) -> Action:
        """Choose for a player who has run out of time: pass, or else discard."""
        return engine.default_action(self.public_state, self._hand_to_act())

    def plays(self, **filters: Unpack[search.Filters]) -> search.Search[Play]:
        """Find the legal plays on this field, strongest first. The filters are `Rules.plays`'s."""
        hand = None if self.public_state.discarders else self._acting_hand
        return search.plays(self.rules, hand or (), self.public_state.situation, **filters)

    def fouls(self, *, penalty: int | None = None, limit: int | None = None) -> Iterator[Play]:
        """Find a deliberate foul on this field for each penalty, as `Rules.fouls` does."""
        hand = None if self.public_state.discarders else self._acting_hand
        situation = self.public_state.situation
        return search.fouls(self.rules, hand or (), situation, penalty=penalty, limit=limit)

    def _hand_to_act(self) -> Row:
        if (hand := self._acting_hand) is None:
            raise no_action(self.to_act)
        return hand

    @property
    def _acting_hand(self) -> Row | None:
        """The hand of the seat to act, if there is one and it can be seen from here."""
        raise NotImplementedError

    def seen_cards(self) -> Mapping[int, Row]:
        """Return the cards that came face down to each seat whose hand can be seen from here."""
        raise NotImplementedError

    def _table_strips(self, tr: Translator) -> Iterator[Strip]:
        return picture.table_strips(cast("State | View", self), tr)

    def events_by_action(self) -> Iterator[list[Event]]:
        for events in self.bare_events_by_action():  # factoring costs too much to do in a step
            yield [
                evolve(it, factors=write_factors(it.play.number)) if type(it) is Fouled else it
                for it in events
            ]

    def bare_events_by_action(self) -> Iterator[list[Event]]:
        secrets = {seat: iter(cards) for seat, cards in self.seen_cards().items()}

        def shown(event: Event) -> Event:
            if isinstance(event, Dealt | Drew) and event.seat in secrets:
                cards = [card or next(secrets[event.seat]) for card in event.cards]
                return evolve(event, cards=tuple(cards))
            return event

        public = self.opening
        dealt = [shown(Dealt(seat, (None,) * size)) for seat, size in enumerate(public.hand_sizes)]
        yield [*dealt, public.set_up] if public.set_up else dealt
        for seat, action in unwind(self.log):
            public, _, news = engine.step(public, None, action, seat)
            yield list(map(shown, news))
