"""What a state and a view of Napoleon have in common."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from random import Random
from typing import TYPE_CHECKING, cast

from attrs import evolve

from trickrules.core.checks import checked_rng
from trickrules.core.game import Position, no_action
from trickrules.core.history import Log, unwind
from trickrules.core.i18n import Translator
from trickrules.core.svg import Strip
from trickrules.napoleon import picture
from trickrules.napoleon.actions import PLAY_OF_BIT, Action, Bid, Play
from trickrules.napoleon.cards import (
    BIG_JOKER,
    LITTLE_JOKER,
    NO_CARDS,
    Card,
    CardSet,
    CardTuple,
    Suit,
    cards_in,
    mask_of,
)
from trickrules.napoleon.engine import choices, log, phases
from trickrules.napoleon.engine.choices import Actions, Exchanges
from trickrules.napoleon.engine.public_state import Move, Phase, PublicState, Secrets
from trickrules.napoleon.events import Event, with_one_joker
from trickrules.napoleon.laws import exchange, sides
from trickrules.napoleon.laws.scoring import Result
from trickrules.napoleon.laws.special_cards import TrickCards
from trickrules.napoleon.laws.tricks import Trick

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules
    from trickrules.napoleon.state import State, View


class NapoleonPosition(Position):
    __slots__ = ("_shortcut_cards", "log", "public_state")

    public_state: PublicState
    log: Log[Move]
    _shortcut_cards: CardSet

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.public_state.rules

    @property
    def phase(self) -> Phase:
        """`auction`, `trump`, `call`, `exchange`, `play` or `over`."""
        return self.public_state.stage.phase

    @property
    def result(self) -> Result | None:
        """How the deal ended, or `None` until it has."""
        return self.public_state.stage.result(self.public_state)

    @property
    def bid(self) -> Bid | None:
        """The highest bid so far."""
        return self.public_state.auction.bid

    @property
    def bidder(self) -> int | None:
        """The seat that made the highest bid so far."""
        return self.public_state.auction.bidder

    @property
    def napoleon(self) -> int | None:
        """Napoleon's seat, once the auction is won."""
        return self.public_state.napoleon

    @property
    def contract(self) -> int | None:
        """The point cards that Napoleon needs, as things stand."""
        return self.public_state.contract

    @property
    def trump(self) -> Suit | None:
        """The trump suit or `Suit.NO_TRUMP`, once it is settled."""
        return self.public_state.setup.trump

    @property
    def special_cards(self) -> dict[str, Card]:
        """The cards that have a name under these rules and trumps, such as `{"mighty": AS}`.

        The names are `mighty`, `right_jack` and `left_jack` where the rules rank them, `joker` (or
        `big_joker` and `little_joker`) and `called`. A card that is not yet settled is left out.
        """
        rules = self.rules
        jokers = [(), ("joker",), ("big_joker", "little_joker")][rules.jokers]
        names = [it for it in ("mighty", "right_jack", "left_jack") if it in rules.ranking]
        named = {name: self.public_state.cards_named(name) for name in (*names, "called")}
        settled = {name: cards[0] for name, cards in named.items() if len(cards) == 1}
        return settled | dict(zip(jokers, (BIG_JOKER, LITTLE_JOKER), strict=False))

    @property
    def called(self) -> Card | None:
        """The called card, once Napoleon has named it."""
        return self.public_state.setup.called

    @property
    def trick(self) -> Trick | None:
        """The trick in progress, with who is ahead. `None` until a card is led to it."""
        lead = self.public_state.stage.lead
        return self.public_state.resolved(lead, self.trick_cards) if lead else None

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        public = self.public_state
        return tuple(public.resolved(lead, cards) for lead, cards, _ in public.taken)

    @property
    def points(self) -> tuple[int, ...]:
        """The point cards in front of each seat.

        Discards that go to a seat count once everyone knows them: when shown, or at the end.
        """
        return sides.points(self.public_state, self.public_state.known_discards)

    @property
    def points_taken(self) -> tuple[CardTuple[Card], ...]:
        """The point cards that `points` counts, sorted, for each seat."""
        public = self.public_state
        return tuple(map(self._cards, sides.piles(public, public.known_discards)))

    @property
    def decided(self) -> bool | None:
        """Whether Napoleon's side wins, once no way of sharing the remaining points can alter it.

        It is `None` until then, and in a void deal. A view says it only when its seat can tell.
        A resignation can still throw a win away.
        """
        if result := self.result:
            return result.won
        discarded = self.seen_cards().discards | self.public_state.known_discards
        return sides.decided(self.public_state, self._holders(), discarded)

    @property
    def playable_cards(self) -> CardTuple[Card]:
        """The cards that may be played now. A view has none out of turn."""
        if self._shortcut_cards or self.phase is not Phase.PLAY:
            return self._cards(self._shortcut_cards)
        return self._cards(mask_of(it.card for it in self._choices(None) if isinstance(it, Play)))

    @property
    def discardable_cards(self) -> CardTuple[Card]:
        """The cards that Napoleon may now discard. A view has none out of turn."""
        hand = self._hand_to_act() if self.phase is Phase.EXCHANGE else NO_CARDS
        must, may = exchange.discardable(self.rules, hand)
        return self._cards(must | may)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, oldest first. In a view, an unseen card is `None`."""
        return tuple(chain.from_iterable(self.events_by_action()))

    def parse_action(self, text: str) -> Action:
        """Read an action as `apply` would read it now, without judging it.

        The phase settles text that has no verb: `13H` is a bid in the auction, a call of the king
        of hearts when Napoleon must call, and a play of that card afterwards.
        """
        return self.public_state.read(text)

    def default_action(self) -> Action:
        """Choose for a player who has run out of time: pass, or give up the least useful card.

        It never bids, gives an order or changes the trump. A view has none out of turn.
        """
        if not (hand := self._hand_to_act()):
            raise no_action(self.to_act)
        own = hand | self.seen_cards().discards
        return choices.default_action(self.public_state, own, self._choices(None))

    def random_action(self, rng: Random) -> Action:
        """Return one of the legal actions, each as likely as the others."""
        fraction = (rng if type(rng) is Random else checked_rng(rng)).random()
        if not (mask := self._shortcut_cards):
            if not (choices := self._choices(None)):
                raise no_action(self.to_act)
            return choices[int(fraction * len(choices))]
        skip = int(fraction * mask.bit_count())
        while skip:
            mask &= mask - 1
            skip -= 1
        return PLAY_OF_BIT[mask & -mask]

    @property
    def trick_cards(self) -> TrickCards:
        # The cards of the trick in progress, as far as they can be seen from here.
        public = self.public_state
        if None not in public.trick:
            return public.trick
        seen = dict(self.seen_cards().face_down)
        return public.with_turned(map(seen.get, public.face_down_seats())).trick

    def _cards(self, mask: CardSet) -> CardTuple[Card]:
        cards = CardTuple(cards_in(mask))
        cards.naming = self.public_state.cards_named
        return cards

    def _legal(self, seat: int | None) -> Sequence[Action]:
        choices = self._choices(seat)
        if isinstance(choices, Exchanges):
            return evolve(choices, read=self.public_state.read)
        actions = Actions(choices)
        actions.read = self.public_state.read
        return actions

    def _choices(self, seat: int | None) -> Sequence[Action]:
        """List a seat's legal actions. `None` is the seat to act. A view has only its own."""
        raise NotImplementedError

    def _hand_to_act(self) -> CardSet:
        """Return the hand of the seat to act, if it can be seen from here."""
        raise NotImplementedError

    def _holders(self) -> Iterable[int | None]:
        """Return the seats that may have the called card, as far as can be seen from here."""
        raise NotImplementedError

    def seen_cards(self) -> Secrets:
        # The face-down cards, as far as they can be seen from here.
        raise NotImplementedError

    def _table_strips(self, tr: Translator) -> Iterator[Strip]:
        return picture.table_strips(cast("State | View", self), tr)

    def events_by_action(self) -> Iterator[list[Event]]:
        seen = self.seen_cards()
        moves = log.uncovered(self.public_state, unwind(self.log), seen)
        start = phases.initial_state(self.rules, self.first, seen.blind)
        for events in log.events_by_move(start, moves, seen):
            yield list(map(with_one_joker, events)) if self.rules.jokers == 1 else events
