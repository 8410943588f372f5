"""A deal of Napoleon: the whole `State`, and the `View` that one seat has of it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Self

from trickrules.core.checks import checked_rng, optional_seat
from trickrules.core.dealing import Deal
from trickrules.core.errors import IllegalActionError
from trickrules.core.game import SPECTATOR, GameState, GameView
from trickrules.core.history import Log, OutOfTurn, bare, entries, logged, with_seat
from trickrules.core.ruling import Ruling
from trickrules.napoleon import events
from trickrules.napoleon.actions import Action, Play
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, CardTuple, cards_in, mask_of
from trickrules.napoleon.draft import Draft
from trickrules.napoleon.engine import judging, log, phases
from trickrules.napoleon.engine.log import check_shown, checked_actor, moves_of
from trickrules.napoleon.engine.public_state import AUCTION, CALL, PLAY, Move, PublicState, Secrets
from trickrules.napoleon.laws import auction, exchange, sides
from trickrules.napoleon.laws.scoring import Role
from trickrules.napoleon.position import NapoleonPosition
from trickrules.napoleon.sampling import fitting

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules


class State(NapoleonPosition, GameState):
    """A state is a deal of Napoleon at one moment. Get one from `Rules.deal` or `Rules.start`.

    It never changes: `apply` returns a new one. It holds every hand, and `str` shows them.

    Examples:
        >>> state = napoleon.JAPANESE.deal(seed=7).apply("bid 13H")
        >>> state.to_act, state.judge("bid 13D").is_legal, state.judge("bid 13S").is_legal
        (1, False, True)
    """

    __slots__ = ("secrets",)

    def __init__(self, public: PublicState, log: Log[Move], secrets: Secrets) -> None:
        self.public_state = public
        self.log = log
        self.secrets = secrets
        if (seat := public.to_act) is None:
            self._shortcut_cards = NO_CARDS
        else:
            held = secrets.held[seat]  # `& ~played` would be slower, as it goes through a negative
            self._shortcut_cards = public.stage.shortcut_cards(held ^ (held & public.played))

    @classmethod
    def from_deal(cls, rules: Rules, dealt: tuple[CardSet, ...], first: int) -> Self:
        blind = rules.compiled.pack_mask & ~sum(dealt)
        secrets = Secrets(dealt, blind, NO_CARDS, dealt)
        return cls(phases.initial_state(rules, first, blind), None, secrets)

    @property
    def hands(self) -> tuple[CardTuple[Card], ...]:
        """Each seat's cards, sorted. In the exchange, Napoleon's include the blind."""
        return tuple(map(self._cards, self.secrets.hands(self.public_state)))

    @property
    def blind(self) -> CardTuple[Card]:
        """The blind as it was dealt, even after Napoleon has taken it."""
        return self._cards(self.secrets.blind)

    @property
    def discards(self) -> CardTuple[Card]:
        """Napoleon's discards."""
        return self._cards(self.secrets.discards)

    @property
    def adjutant(self) -> int | None:
        """The adjutant's seat. `None` before the call, and if Napoleon is alone."""
        return sides.adjutant(self.secrets.dealt, self.called, self.napoleon)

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
        public, secrets, lead = self.public_state, self.secrets, self.public_state.stage.lead
        hands = tuple(held & ~public.played for held in secrets.held)
        if self.phase is AUCTION:
            return self.rules, hands, public.auction._replace(ever_passed=0)
        return (
            self.rules,
            hands,
            (self.phase, public.to_act, public.napoleon, self.adjutant),
            (self.bid and self.bid.count, self.contract, self.trump, self.called),
            self.phase is not PLAY and not self.is_over and public.setup.changed_trump,
            secrets.discards,
            sides.points(public, secrets.discards),
            self.trick_cards,
            (lead.asked, lead.binding) if lead else None,
            self.is_over and not public.stage.is_played_out and self.result,
        )

    def legal_actions(self, *, seat: int | None = None) -> Sequence[Action]:
        """Return every legal action of a seat, by default the one to act, in a fixed order.

        Only a free auction has any out of turn. Resigning is never listed.
        """
        return self._legal(optional_seat(seat, self.rules.players))

    def judge(self, action: Action | Card | str, *, seat: int | None = None) -> Ruling:
        """Judge an action or its text, without playing it. With `seat`, check the turn too."""
        public, seat = self.public_state, optional_seat(seat, self.rules.players)
        return judging.judge(public, self._own(seat), public.read(action), seat)

    def apply(self, action: Action | Card | str, *, seat: int | None = None) -> State:
        """Return the next state. An illegal action raises `IllegalActionError`."""
        public, secrets = self.public_state, self.secrets
        stage, actor = public.stage, public.to_act
        if seat is not None:
            seat = optional_seat(seat, public.rules.players)
        # The shortcut for a plain card saves about 40% of a deal's time.
        if (
            type(action) is Play
            and action.card.bit & self._shortcut_cards
            and not (action.suit or action.order)
            and actor is not None
            and (seat is None or seat == actor)
        ):
            after = stage.after(public, actor, action, secrets)
            return State(after, (self.log, actor, action), secrets)
        if not isinstance(action, stage.takes):
            action = public.read(action)
            stage = phases.stage_for(public, action)
        seat = actor if seat is None else seat
        if (refusal := judging.refusal(public, self._own(seat), action, seat)) is not None:
            raise IllegalActionError(refusal)
        assert seat is not None  # a deal that is over refuses everything
        move = stage.public_move(public, seat, action, secrets)
        after = stage.after(public, seat, move, secrets)
        if move is not action or after.setup is not public.setup:  # else no secret has changed
            secrets = secrets.after(after, seat, action)
        return State(after, logged(self.log, seat, move, actor), secrets)

    def view(self, seat: int | None) -> View:
        """Return what a seat knows. A seat of `None` is a spectator."""
        public, secrets = self.public_state, self.secrets
        seat = optional_seat(seat, public.rules.players)
        dealt = NO_CARDS if seat is None else secrets.dealt[seat]
        laid = dict(secrets.face_down).get(seat) if secrets.face_down and seat is not None else None
        if seat == public.auction.bidder and public.setup.blind_taken:
            return View(public, self.log, seat, dealt, secrets.blind, secrets.discards, laid)
        return View(public, self.log, seat, dealt, NO_CARDS, NO_CARDS, laid)

    @property
    def dealt(self) -> Deal:
        return Deal(tuple(map(cards_in, self.secrets.dealt)), self.blind, self.first)

    @property
    def _entries(self) -> list[tuple[int, Action | OutOfTurn]]:
        logged, secrets = entries(self.log), self.secrets
        moves = log.uncovered(self.public_state, bare(logged), secrets)
        actions = [log.action_of(move, secrets) for _, move in moves]
        return [
            (seat, OutOfTurn(seat, action) if isinstance(entry, OutOfTurn) else action)
            for (seat, entry), action in zip(logged, actions, strict=True)
        ]

    def _choices(self, seat: int | None) -> Sequence[Action]:
        public = self.public_state
        if seat is None and public.to_act is not None:
            return public.stage.choices(public, public.to_act, self._own(public.to_act))
        return judging.choices(public, self._own(seat), seat)

    def _own(self, seat: int | None) -> CardSet:
        public = self.public_state
        if (seat := public.to_act if seat is None else seat) is None:
            return NO_CARDS
        hand = self.secrets.held[seat] & ~public.played
        if type(public.stage) is phases.Calling:
            return exchange.barred_calls(public.rules, hand, self.secrets.discards)
        return hand

    def _hand_to_act(self) -> CardSet:
        return (
            NO_CARDS if self.to_act is None else self.secrets.hands(self.public_state)[self.to_act]
        )

    def _holders(self) -> Iterable[int | None]:
        return [self.adjutant]

    def seen_cards(self) -> Secrets:
        return self.secrets


class View(NapoleonPosition, GameView):
    """A view holds only what one seat knows of a deal of Napoleon. Get one from `State.view`.

    Examples:
        >>> view = napoleon.JAPANESE.deal(seed=7).view(0)
        >>> view.hand
        (5D, 6D, 2H, 3H, 7H, KH, 2S, 4S, 6S, TS)
        >>> view.is_my_turn, "bid 13H" in view.legal_actions()
        (True, True)
    """

    __slots__ = ("_blind", "_face_down", "_seat", "dealt_mask", "discard_mask")

    def __init__(
        self,
        public: PublicState,
        log: Log[Move],
        seat: int | None,
        dealt: CardSet,
        blind: CardSet,
        discards: CardSet,
        face_down: Card | None = None,
    ) -> None:
        self.public_state = public
        self.log = log
        self._seat = seat
        # All that this seat alone has seen. Only Napoleon has a blind and discards.
        self.dealt_mask = dealt
        self._blind = blind
        self.discard_mask = discards
        self._face_down = face_down  # in this trick
        self._shortcut_cards = NO_CARDS
        if seat == public.to_act:
            self._shortcut_cards = public.stage.shortcut_cards(self.hand_mask)

    @property
    def hand(self) -> CardTuple[Card]:
        """The seat's cards, sorted. A spectator has none."""
        return self._cards(self.hand_mask)

    @property
    def blind(self) -> CardTuple[Card]:
        """The blind as it was dealt, if this seat has seen it. Otherwise empty."""
        return self._cards(self._blind | self.public_state.setup.shown_blind)

    @property
    def discards(self) -> CardTuple[Card]:
        """Those of Napoleon's discards that this seat knows."""
        return self._cards(self.discard_mask | self.public_state.known_discards)

    @property
    def unseen(self) -> CardTuple[Card]:
        """The cards whose place this seat does not know, sorted.

        A card of a shown blind is among them again, if Napoleon may have discarded it unseen.
        """
        public, rules = self.public_state, self.rules
        discarded = self.discard_mask | public.known_discards
        placed = self.dealt_mask | self._blind | discarded | public.played
        shown = public.setup.shown_blind | auction.shown_ace(rules, public.auction)
        if public.setup.has_discarded and discarded.bit_count() < rules.blind_size:
            shown = exchange.shown_discards(rules, shown)
        placed |= shown
        if thrown_in := public.stage.thrown_in:
            placed |= thrown_in[1]
        return self._cards(rules.compiled.pack_mask & ~placed)

    @property
    def adjutant(self) -> int | None:
        """The adjutant's seat, if there is one and this seat knows it."""
        holder = self.called_seat
        return None if holder == self.napoleon else holder

    @property
    def is_alone(self) -> bool | None:
        """Whether Napoleon has no adjutant, or `None` if this seat cannot know."""
        if (holder := self.called_seat) is not None:
            return holder == self.napoleon
        # Napoleon is not alone if the card was neither dealt to that seat nor in the blind.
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
        return Role.ADJUTANT if self.called.bit & self.dealt_mask else Role.ALLY

    def legal_actions(self) -> Sequence[Action]:
        """Return every legal action of this seat, in a fixed order.

        Only a free auction has any out of turn. Resigning is never listed.
        """
        return self._legal(None)

    def judge(self, action: Action | Card | str) -> Ruling:
        """Judge an action by this seat. The ruling is the same as the state would give."""
        seat = SPECTATOR if self._seat is None else self._seat
        return judging.judge(self.public_state, self._own, self.public_state.read(action), seat)

    def draft(self) -> Draft:
        """Begin an action of this seat, to be made tap by tap."""
        return Draft.empty(self)

    def sample(self, rng: Random) -> State:
        """Return a whole state that this seat cannot tell from the real one.

        Every deal that fits is equally likely, taken with each discard that fits it. Only the
        rules count as evidence: not what a sensible player would have bid or played. Where the
        deals are both rare and too many to count, as under a very irregular `Ban`, they are only
        nearly so.
        """
        secrets = fitting(self.public_state, self.seen_cards(), checked_rng(rng))
        return State(self.public_state, self.log, secrets)

    @property
    def hand_mask(self) -> CardSet:
        hand = (self.dealt_mask | self._blind) & ~self.discard_mask & ~self.public_state.played
        return hand & ~self._face_down.bit if self._face_down else hand

    @property
    def called_seat(self) -> int | None:
        if self.called and self.called.bit & (self.dealt_mask | self._blind):
            return self._seat
        return sides.shown_holder(self.public_state)

    @property
    def _own(self) -> CardSet:
        if self.phase is CALL:
            return exchange.barred_calls(self.rules, self.hand_mask, self.discard_mask)
        return self.hand_mask

    def _choices(self, seat: int | None) -> Sequence[Action]:
        if self._seat is None:
            return ()
        return judging.choices(self.public_state, self._own, self._seat)

    def _hand_to_act(self) -> CardSet:
        return self.hand_mask if self.is_my_turn else NO_CARDS

    def _holders(self) -> Iterable[int | None]:
        if (holder := self.called_seat) is not None:
            return [holder]
        lacking = {self._seat, self.napoleon if self.is_alone is False else None}
        return [seat for seat in range(self.rules.players) if seat not in lacking]

    def seen_cards(self) -> Secrets:
        seats, blind = range(self.rules.players), self._blind | self.public_state.setup.shown_blind
        dealt = tuple([self.dealt_mask if seat == self._seat else NO_CARDS for seat in seats])
        laid = (
            ((self._seat, self._face_down),) if self._face_down and self._seat is not None else ()
        )
        return Secrets.at(self.public_state, dealt, blind, self.discard_mask, laid)

    def replay_args(self) -> tuple[Any, ...]:
        moves = tuple(move for _, move in entries(self.log))
        blind = self._blind | self.public_state.setup.shown_blind
        secrets = self.dealt_mask, blind, self.discard_mask, *filter(None, [self._face_down])
        return self.rules, self._seat, self.first, moves, *secrets

    @classmethod
    def replay(cls, *arguments: Any) -> Self:
        rules, seat, first, moves, dealt, blind, discarded, *laid = arguments
        public = phases.initial_state(rules, first, blind)
        log: Log[Move] = None
        seen = cls(public, log, seat, dealt, blind, discarded).seen_cards()
        for by, move in map(with_seat, moves):
            actor = checked_actor(public, move, by)
            check_shown(public, actor, move)
            log = logged(log, actor, move, public.to_act)
            public = phases.stage_for(public, move).after(public, actor, move, seen)
        if seat is None or seat != public.napoleon or not public.setup.blind_taken:
            blind = discarded = NO_CARDS
        face_down = laid[-1] if laid and seat in public.face_down_seats() else None
        return cls(public, log, seat, dealt, blind, discarded, face_down)

    @classmethod
    def from_events(
        cls, rules: Rules, seat: int | None, first: int, history: Sequence[Any]
    ) -> Self:
        def seen(kind: type[Any], by: int | None = None) -> CardSet:
            found = [it for it in history if type(it) is kind and (by is None or it.seat == by)]
            return mask_of(card for event in found for card in event.cards if card)

        dealt = NO_CARDS if seat is None else seen(events.Dealt, by=seat)
        secrets = dealt, seen(events.BlindTaken) or seen(events.BlindOpened), seen(events.Discarded)
        laid = [it.card for it in history if type(it) is events.PlayedFaceDown and it.seat == seat]
        return cls.replay(rules, seat, first, moves_of(rules, history), *secrets, *laid)
