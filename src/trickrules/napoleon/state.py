"""A deal of Napoleon: the whole `State`, and the `View` that one seat has of it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Self

from trickrules.core.checks import checked_rng, optional_seat
from trickrules.core.dealing import Deal
from trickrules.core.errors import IllegalActionError
from trickrules.core.game import SPECTATOR, GameState, GameView, no_action
from trickrules.core.history import Log, OutOfTurn, bare, entries, logged, unwind, with_seat
from trickrules.core.i18n import Translator
from trickrules.core.ruling import Ruling
from trickrules.core.svg import table_picture
from trickrules.napoleon import events, picture
from trickrules.napoleon.actions import PLAY_OF_BIT, Action, Bid, Play
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, Suit, cards_in, mask_of
from trickrules.napoleon.draft import Draft
from trickrules.napoleon.engine import choices, log, phases
from trickrules.napoleon.engine.choices import Actions, Exchanges
from trickrules.napoleon.engine.log import check_shown, checked_actor, moves_of, stage_of
from trickrules.napoleon.engine.public_state import (
    AUCTION,
    CALL,
    EXCHANGE,
    OVER,
    PLAY,
    Move,
    Phase,
    PublicState,
    Secrets,
)
from trickrules.napoleon.events import Event, with_one_joker
from trickrules.napoleon.laws import exchange, sides
from trickrules.napoleon.laws.scoring import Result, Role
from trickrules.napoleon.laws.special_cards import TrickCards, naming
from trickrules.napoleon.laws.tricks import Trick
from trickrules.napoleon.notation import as_action
from trickrules.napoleon.sampling import fitting

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules

# What a state and a view both show: the things that lie open on the table.


class _Position:
    __slots__ = ("_bare_plays", "_log", "_table")

    _table: PublicState
    _log: Log[Move]
    _bare_plays: CardSet

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._table.rules

    @property
    def phase(self) -> Phase:
        """`auction`, `trump`, `call`, `exchange`, `play` or `over`."""
        return self._table.stage.phase

    @property
    def first(self) -> int:
        """The seat that bid first."""
        return self._table.auction.first

    @property
    def to_act(self) -> int | None:
        """The seat that must act, or `None` once the deal is over."""
        return self._table.to_act

    @property
    def is_over(self) -> bool:
        """Whether the deal has ended."""
        return self._table.stage.phase is OVER

    @property
    def result(self) -> Result | None:
        """How the deal ended, or `None` until it has."""
        return self._table.stage.result(self._table)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds. In the exchange, Napoleon holds the blind too."""
        return self._table.hand_sizes

    @property
    def bid(self) -> Bid | None:
        """The highest bid so far."""
        return self._table.auction.bid

    @property
    def bidder(self) -> int | None:
        """The seat that made the highest bid so far."""
        return self._table.auction.bidder

    @property
    def napoleon(self) -> int | None:
        """Napoleon's seat, once the auction is won."""
        return self._table.napoleon

    @property
    def contract(self) -> int | None:
        """The point cards that Napoleon needs, as things stand."""
        return self._table.contract

    @property
    def trump(self) -> Suit | None:
        """The trump suit or `Suit.NO_TRUMP`, once it is settled."""
        return self._table.setup.trump

    def _cards_named(self, name: str) -> Sequence[Card]:
        return naming(self.rules, self.trump, self.called)(name)

    @property
    def called(self) -> Card | None:
        """The called card, once Napoleon has named it."""
        return self._table.setup.called

    @property
    def trick(self) -> Trick | None:
        """The trick in progress, with who is ahead. `None` until a card is led to it."""
        lead = self._table.stage.lead
        return self._table.resolved(lead, self._trick_cards) if lead else None

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return tuple(self._table.resolved(lead, cards) for lead, cards, _ in self._table.taken)

    @property
    def points(self) -> tuple[int, ...]:
        """The point cards in front of each seat.

        Discards that go to a seat count once everyone knows them: when shown, or at the end.
        """
        return sides.points(self._table, self._table.known_discards)

    @property
    def decided(self) -> bool | None:
        """Whether Napoleon's side wins, once no way of sharing the remaining points can alter it.

        It is `None` until then, and in a void deal. A view says it only when its seat can tell.
        A resignation can still throw a win away.
        """
        if result := self.result:
            return result.won
        discarded = self._seen().discards | self._table.known_discards
        return sides.decided(self._table, self._holders(), discarded)

    @property
    def playable_cards(self) -> tuple[Card, ...]:
        """The cards that may be played now. A view has none out of turn."""
        return cards_in(self._table.stage.playable_at(self._table, self._hand_to_act()))

    @property
    def discardable_cards(self) -> tuple[Card, ...]:
        """The cards that Napoleon may now discard. A view has none out of turn."""
        hand = self._hand_to_act() if self.phase is EXCHANGE else NO_CARDS
        must, may = exchange.discardable(self.rules, hand)
        return cards_in(must | may)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, oldest first. In a view, an unseen card is `None`."""
        return tuple(event for chapter in self._chapters() for event in chapter)

    def default_action(self) -> Action:
        """What to do for the seat to act if it runs out of time: pass, or give up its least card.

        It never bids, gives an order or changes the trump. A view has none out of turn.
        """
        if not self._hand_to_act():
            raise no_action(self.to_act)
        table = self._table
        own = self._hand_to_act() | self._seen().discards
        return choices.default_action(table, own, self._choices(table.to_act))

    def random_action(self, rng: Random) -> Action:
        """One of the legal actions, each as likely as the others."""
        fraction = (rng if type(rng) is Random else checked_rng(rng)).random()
        if not (mask := self._bare_plays):
            if not (choices := self._choices(None)):
                raise no_action(self.to_act)
            return choices[int(fraction * len(choices))]
        skip = int(fraction * mask.bit_count())
        while skip:
            mask &= mask - 1
            skip -= 1
        return PLAY_OF_BIT[mask & -mask]

    @property
    def _trick_cards(self) -> TrickCards:
        """The cards of the trick in progress, as far as they can be seen from here."""
        table = self._table
        if None not in table.trick:
            return table.trick
        seen = dict(self._seen().face_down)
        return table.with_turned(map(seen.get, table.face_down_seats())).trick

    def _legal(self, seat: int | None) -> Sequence[Action]:
        choices = self._choices(seat)
        return choices if isinstance(choices, Exchanges) else Actions(choices)

    def _choices(self, seat: int | None) -> Sequence[Action]:
        """A seat's legal actions. `None` is the seat to act; but a view has only its own."""
        raise NotImplementedError

    def _hand_to_act(self) -> CardSet:
        """The hand of the seat to act, if it can be seen from here."""
        raise NotImplementedError

    def _holders(self) -> Iterable[int | None]:
        """The seats that may have the called card, as far as can be seen from here."""
        raise NotImplementedError

    def _seen(self) -> Secrets:
        """The face-down cards, as far as they can be seen from here."""
        raise NotImplementedError

    def _chapters(self) -> Iterator[list[Event]]:
        seen = self._seen()
        moves = log.uncovered(self._table, unwind(self._log), seen)
        chapters = log.events_by_move(
            phases.initial_state(self.rules, self.first, seen.blind), moves, seen
        )
        if self.rules.jokers == 1:
            return (list(map(with_one_joker, chapter)) for chapter in chapters)
        return chapters


# A whole deal of Napoleon: the open table, and the cards that lie face down.


class State(_Position, GameState):
    """A deal of Napoleon at one moment, secrets included. Get one from `Rules.deal` or `start`."""

    __slots__ = ("_secrets",)

    def __init__(self, table: PublicState, log: Log[Move], secrets: Secrets) -> None:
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
        return cls(
            phases.initial_state(rules, first, blind), None, Secrets(dealt, blind, NO_CARDS, dealt)
        )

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
            exchange.barred_calls(table.rules, hand, secrets.discards)
            if table.stage.phase is CALL
            else hand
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


# A deal of Napoleon as one seat knows it.


class View(_Position, GameView):
    """What one seat knows of a deal of Napoleon. Get one from `State.view`."""

    __slots__ = ("_blind", "_dealt", "_discards", "_laid", "_seat")

    def __init__(
        self,
        table: PublicState,
        log: Log[Move],
        seat: int | None,
        dealt: CardSet,
        blind: CardSet,
        discards: CardSet,
        laid: Card | None = None,
    ) -> None:
        self._table = table
        self._log = log
        self._seat = seat
        # All that this seat alone has seen. Only Napoleon has a blind and discards.
        self._dealt = dealt
        self._blind = blind
        self._discards = discards
        self._laid = laid  # face down, in this trick
        is_his_turn = seat == table.to_act
        self._bare_plays = table.stage.bare_plays(self._hand) if is_his_turn else NO_CARDS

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
        return cards_in(self._discards | self._table.known_discards)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards whose place this seat does not know, sorted.

        A card of a shown blind is among them again, if Napoleon may have discarded it unseen.
        """
        table, rules = self._table, self.rules
        discarded = self._discards | table.known_discards
        placed = self._dealt | self._blind | discarded | table.played
        if not table.setup.has_discarded or discarded.bit_count() == rules.blind_size:
            placed |= table.setup.shown_blind
        else:
            placed |= table.setup.shown_blind & exchange.shown_discards(rules, rules._pack_mask)
        if thrown_in := table.stage.thrown_in:
            placed |= thrown_in[1]
        return cards_in(rules._pack_mask & ~placed)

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
        # He is not alone if the card was neither dealt to him nor in the blind.
        not_dealt, not_in_blind = exchange.denied_by_call(self.rules, self.called)
        knows_hand = not_dealt or self._seat == self.napoleon
        knows_blind = not_in_blind or self.blind or not self.rules.blind_size
        return False if self.called and knows_hand and knows_blind else None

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

    def legal_actions(self) -> Sequence[Action]:
        """Every legal action of this seat, in a fixed order.

        Only a free auction has any out of turn. Resigning is never listed.
        """
        return self._legal(None)

    def judge(self, action: Action | Card | str) -> Ruling:
        """The ruling on an action by this seat: the same as the state gives."""
        seat = SPECTATOR if self._seat is None else self._seat
        return self._table.judge(self._own, as_action(action, self._cards_named), seat)

    def _repr_svg_(self) -> str:
        voice = Translator()
        return table_picture(picture.table_strips(self, voice), self.result, voice)

    def draft(self) -> Draft:
        """An empty draft: an action of this seat, to be made tap by tap."""
        return Draft._begun(self)

    def sample(self, rng: Random) -> State:
        """A whole state that this seat cannot tell from the real one.

        Every deal that fits is equally likely, taken with each discard that fits it. Only the
        rules count as evidence: not what a sensible player would have bid or played. Where the
        deals are both rare and too many to count, as under a very irregular `Ban`, they are only
        nearly so.
        """
        return State(self._table, self._log, fitting(self._table, self._seen(), checked_rng(rng)))

    @property
    def _hand(self) -> CardSet:
        hand = (self._dealt | self._blind) & ~self._discards & ~self._table.played
        return hand & ~self._laid._bit if self._laid else hand

    @property
    def _called_seat(self) -> int | None:
        if self.called and self.called._bit & (self._dealt | self._blind):
            return self._seat
        return sides.shown_holder(self._table)

    @property
    def _own(self) -> CardSet:
        hand, table = self._hand, self._table
        return (
            exchange.barred_calls(table.rules, hand, self._discards)
            if table.stage.phase is CALL
            else hand
        )

    def _choices(self, seat: int | None) -> Sequence[Action]:
        table, seat = self._table, self._seat
        if seat is None:
            return ()
        if seat == table.to_act:
            return table.stage.choices(table, self._own)
        return table.stage.choices_out_of_turn(table, seat, self._own)

    def _hand_to_act(self) -> CardSet:
        return self._hand if self._is_my_turn else NO_CARDS

    def _holders(self) -> Iterable[int | None]:
        if (holder := self._called_seat) is not None:
            return [holder]
        lacking = {self._seat, self.napoleon if self.is_alone is False else None}
        return [seat for seat in range(self.rules.players) if seat not in lacking]

    def _seen(self) -> Secrets:
        seats, blind = range(self.rules.players), self._blind | self._table.setup.shown_blind
        dealt = tuple([self._dealt if seat == self._seat else NO_CARDS for seat in seats])
        laid = ((self._seat, self._laid),) if self._laid and self._seat is not None else ()
        return Secrets.at(self._table, dealt, blind, self._discards, laid)

    def _story(self) -> tuple[Any, ...]:
        moves = tuple(move for _, move in entries(self._log))
        secrets = self._dealt, self._blind | self._table.setup.shown_blind, self._discards
        return self.rules, self._seat, self.first, moves, *secrets, *filter(None, [self._laid])

    @classmethod
    def _retold(cls, *story: Any) -> Self:
        rules, seat, first, moves, dealt, blind, discarded, *laid = story
        table = phases.initial_state(rules, first, blind)
        log: Log[Move] = None
        seen = cls(table, log, seat, dealt, blind, discarded)._seen()
        for by, move in map(with_seat, moves):
            actor = checked_actor(table, move, by)
            check_shown(table, actor, move)
            log = logged(log, actor, move, table.to_act)
            table = stage_of(table, move).after(table, actor, move, seen)
        if seat is None or seat != table.napoleon or not table.setup.blind_taken:
            blind = discarded = NO_CARDS
        face_down = laid[-1] if laid and seat in table.face_down_seats() else None
        return cls(table, log, seat, dealt, blind, discarded, face_down)

    @classmethod
    def _from_events(cls, rules: Rules, seat: int | None, first: int, told: Sequence[Any]) -> Self:
        def seen(kind: type[Any], by: int | None = None) -> CardSet:
            found = [it for it in told if type(it) is kind and (by is None or it.seat == by)]
            return mask_of(card for event in found for card in event.cards if card)

        dealt = NO_CARDS if seat is None else seen(events.Dealt, by=seat)
        secrets = dealt, seen(events.BlindTaken) or seen(events.BlindOpened), seen(events.Discarded)
        laid = [it.card for it in told if type(it) is events.PlayedFaceDown and it.seat == seat]
        return cls._retold(rules, seat, first, moves_of(rules, told), *secrets, *laid)
