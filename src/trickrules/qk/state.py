"""A game of QK: the whole `State`, and the `View` that one seat has of it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import chain
from random import Random
from typing import TYPE_CHECKING, Any, Self

from trickrules.core.checks import checked_rng, optional_seat
from trickrules.core.dealing import Deal, left_over, one_hand_each
from trickrules.core.errors import RulesError
from trickrules.core.game import SPECTATOR, GameState, GameView
from trickrules.core.history import Log, OutOfTurn, entries, unwind, with_seat
from trickrules.core.i18n import say
from trickrules.qk import engine, events, starts
from trickrules.qk.actions import DRAW, PASS, RESIGN, STOP, Action, Discard
from trickrules.qk.card_tracker import CardTracker
from trickrules.qk.cards import Card, CardTuple, Row, without
from trickrules.qk.draft import Draft
from trickrules.qk.events import Dealt, Drew, Event, SetUp, swept
from trickrules.qk.laws.ruling import Ruling
from trickrules.qk.notation import as_action
from trickrules.qk.options import Sweep
from trickrules.qk.position import QKPosition
from trickrules.qk.public_state import PublicState, Situation, certain_among, replaced
from trickrules.qk.starts import after_sweep

if TYPE_CHECKING:
    from trickrules.qk.rules import Rules


class State(QKPosition, GameState):
    """A state is a game of QK at one moment. Get one from `Rules.deal` or `Rules.start`.

    It never changes: `apply` returns a new one. It holds every hand, and `str` shows them.

    Examples:
        >>> state = qk.STANDARD.start(["3QK", "57"]).apply("QK").apply("pass").apply("3")
        >>> state.is_over, state.result.winners
        (True, (0,))
    """

    __slots__ = ("_deck", "_hands", "_private_logs", "_sweeps", "dealt")

    dealt: Deal

    def __init__(
        self,
        opening: PublicState,
        public: PublicState,
        log: Log[Action],
        dealt: Deal,
        hands: tuple[Row, ...],
        private_logs: tuple[Log[Row], ...],
        deck: Row,
        sweeps: int,
    ) -> None:
        self.opening = opening
        self.public_state = public
        self.log = log
        self.dealt = dealt
        self._hands = hands
        self._private_logs = private_logs
        self._deck = deck
        self._sweeps = sweeps

    @classmethod
    def from_deal(cls, rules: Rules, deal: Deal, set_up: SetUp | None = None) -> Self:
        hands = tuple(tuple(sorted(hand)) for hand in deal.hands)
        public = PublicState.opening(rules, tuple(map(len, hands)), deal.first, set_up)
        private_logs = tuple((None, seat, hand) for seat, hand in enumerate(hands))
        deal = deal._replace(hands=hands)
        return cls(public, public, None, deal, hands, private_logs, deal.rest, 0)

    @property
    def hands(self) -> tuple[CardTuple[Card], ...]:
        """Each seat's cards, sorted."""
        return tuple(map(CardTuple, self._hands))

    @property
    def deck(self) -> CardTuple[Card]:
        """The deck, from its top."""
        return CardTuple(self._deck)

    @property
    def actions(self) -> tuple[tuple[Any, Action], ...]:
        """All that was done, as `(seat, action)` pairs. The seat of a `stop` is `None`."""
        return unwind(self.log)

    @property
    def position(self) -> Hashable:
        """A key for search tables: the same for states that differ only in how they arose."""
        public, field, deal = self.public_state, self.field, self.dealt
        return (
            self.rules,
            self._hands,
            self._deck,
            tuple(card for play in public.pile for card in play.cards),
            field and (len(field.cards), field.number),
            (public.first, public.turn, public.yet_to_pass, public.gone_out, public.lost),
            (public.revolution, public.locked, public.has_drawn, self.is_over),
            (public.shortfall, public.discarders),
            public.idle_turns if self.rules.stalemate else 0,
            None if self.rules.sweep is Sweep.IN_ORDER else (self._sweeps, deal.shuffles, deal.key),
        )

    def legal_actions(self, *, seat: int | None = None) -> engine.LegalActions:
        """Return the legal actions of a seat, by default the one to act. No other seat has any.

        They are lazy, and come in this order: draw, pass, special plays, primes and composites; or
        else every discard. Fouls, `resign` and `stop` are left out. There is `in`, but no `len`.
        On a large hand, iterating may raise `SearchLimitError`.
        """
        is_to_act = optional_seat(seat, self.rules.players) in (None, self.to_act)
        return engine.LegalActions(self.public_state, self._acting_hand if is_to_act else None)

    def judge(self, action: Action | str, *, seat: int | None = None) -> Ruling:
        """Judge an action or its text, without playing it. With `seat`, check the turn too."""
        seat = optional_seat(seat, self.rules.players)
        return engine.judge(self.public_state, self._acting_hand, as_action(action), seat)

    def apply(self, action: Action | str, *, seat: int | None = None) -> Self:
        """Return the next state. A foul is applied. An illegal action raises an error."""
        action, before = as_action(action), self.public_state
        seat = optional_seat(seat, self.rules.players)
        actor = before.actor if seat is None else seat
        hand, private_logs = self._hands[actor], self._private_logs
        public, _, news = engine.step(before, hand, action, seat)
        deck, sweeps, hands = self._deck, self._sweeps, self._hands
        face_down: Row = ()
        for event in news:
            if type(event) is Drew:
                face_down = tuple([deck[at] for at, seen in enumerate(event.cards) if not seen])
                deck = deck[len(event.cards) :]
            elif batch := swept(event):
                deck = after_sweep(public.rules, self.dealt, deck, batch, sweeps)
                sweeps += 1
        if face_down:
            private_logs = replaced(private_logs, actor, (private_logs[actor], actor, face_down))
        if public.hand_sizes is not before.hand_sizes:
            hands = replaced(hands, actor, _hand_after(hand, news, iter(face_down)))
        log = engine.logged(self.log, before, action, seat)
        return type(self)(self.opening, public, log, self.dealt, hands, private_logs, deck, sweeps)

    def view(self, seat: int | None) -> View:
        """Return what a seat knows. A seat of `None` is a spectator."""
        seat = optional_seat(seat, self.rules.players)
        if self.public_state.rules.open_hands:
            shown = dict(enumerate(zip(self._hands, self._private_logs, strict=True)))
        else:
            shown = {} if seat is None else {seat: (self._hands[seat], self._private_logs[seat])}
        return View(self.opening, self.public_state, self.log, seat, shown)

    def seen_cards(self) -> Mapping[int, Row]:
        return dict(enumerate(map(_face_down_cards, self._private_logs)))

    @property
    def _acting_hand(self) -> Row | None:
        return None if self.is_over else self._hands[self.public_state.actor]


class View(QKPosition, GameView):
    """A view holds only what one seat knows of a game of QK. Get one from `State.view`.

    Examples:
        >>> view = qk.STANDARD.start(["3QK", "57"]).view(0)
        >>> view.hand, view.hand_sizes, next(view.plays(size=2))
        ((3, Q, K), (3, 2), <Play QK>)
    """

    __slots__ = ("_seat", "_shown")

    def __init__(
        self,
        opening: PublicState,
        public: PublicState,
        log: Log[Action],
        seat: int | None,
        shown: Mapping[int, tuple[Row, Log[Row]]],
    ) -> None:
        self.opening = opening
        self.public_state = public
        self.log = log
        self._seat = seat
        self._shown = shown  # each hand that can be seen, and the cards that came to it face down

    @property
    def hand(self) -> CardTuple[Card]:
        """The seat's cards, sorted. A spectator has none."""
        return CardTuple(() if self._seat is None else self._shown[self._seat][0])

    @property
    def deck(self) -> CardTuple[Card | None]:
        """The deck from its top, with `None` for each card that is not known.

        Cards that went under it are known, unless they were shuffled.
        """
        return CardTuple(self.public_state.deck)

    @property
    def known_cards(self) -> tuple[CardTuple[Card], ...]:
        """For each seat, the cards that it must hold: seen in fouls, drawn again, or left over.

        Under `open_hands`, that is every hand.
        """
        held, loose = self.placed_cards()
        return tuple(
            CardTuple(sorted(row + certain_among(loose, len(loose) - (size - len(row)))))
            for row, size in zip(held, self.hand_sizes, strict=True)
        )

    @property
    def unseen(self) -> CardTuple[Card]:
        """The cards whose place this seat has not seen, sorted.

        They fill the deck's face-down places, and whatever of each hand has not been shown.
        """
        return CardTuple(self.placed_cards()[1])

    def judge(self, action: Action | str) -> Ruling:
        """Judge an action by this seat. The ruling is the same as the state would give."""
        seat = SPECTATOR if self._seat is None else self._seat
        return engine.judge(self.public_state, self.hand, as_action(action), seat)

    def draft(self) -> Draft:
        """Begin an action of this seat, to be made tap by tap."""
        return Draft.empty(self)

    def sample(self, rng: Random) -> State:
        """Return a whole state that this seat cannot tell from the real one.

        Every deal that fits, with its shuffles, is as likely as the cards make it: exactly so
        at first, and nearly so once face-down cards have been shown or shuffled ones drawn.
        What players chose to do is not taken as evidence.
        """
        tracker = CardTracker(self.opening, checked_rng(rng))
        for event in chain.from_iterable(self.bare_events_by_action()):
            tracker.follow(event)
        tracker.mix()
        actions = [action for _, action in entries(self.log)]
        return State.replay(self.rules, tracker.deal(key=rng.randbytes(16).hex()), actions)

    def placed_cards(self) -> tuple[list[Row], Row]:
        # The cards that each hand was seen to get, and those that were not seen to be anywhere.
        public = self.public_state
        held = [
            self._shown[seat][0] if seat in self._shown else row
            for seat, row in enumerate(public.known)
        ]
        rows = [*held, public.under, public.set_up.aside if public.set_up else ()]
        rows += [play.cards for play in public.pile] + [batch.certain for batch in public.batches]
        return held, without(self.rules.pack, [card for row in rows for card in row])

    def seen_cards(self) -> Mapping[int, Row]:
        return {seat: _face_down_cards(log) for seat, (_, log) in self._shown.items()}

    @property
    def _acting_hand(self) -> Row | None:
        return self.hand if self.is_my_turn else None

    def replay_args(self) -> tuple[Any, ...]:
        actions = tuple(action for _, action in entries(self.log))
        opening, seen = self.opening, tuple(self.seen_cards().values())
        secrets = seen if self.rules.open_hands else seen[0] if seen else ()
        arguments = self.rules, self._seat, self.first, opening.hand_sizes, actions, secrets
        return (*arguments, opening.set_up) if opening.set_up else arguments

    @classmethod
    def replay(cls, *arguments: Any) -> Self:
        rules, seat, first, sizes, actions, secrets, *set_up = arguments
        rows = secrets if rules.open_hands else [secrets]
        seen = dict(zip(_seats_shown(rules, seat), rows, strict=False))
        opening = public = PublicState.opening(rules, sizes, first, *set_up)
        log: Log[Action] = None
        hands = {other: tuple(sorted(cards[: sizes[other]])) for other, cards in seen.items()}
        unused = {other: iter(cards[sizes[other] :]) for other, cards in seen.items()}
        for by, action in map(with_seat, actions):
            actor = public.actor
            log = engine.logged(log, public, action, by)
            public, _, news = engine.step(public, hands.get(actor), action, by)
            if actor in hands:
                hands[actor] = _hand_after(hands[actor], news, unused[actor])
        shown = {other: (hands[other], (None, other, cards)) for other, cards in seen.items()}
        return cls(opening, public, log, seat, shown)

    @classmethod
    def from_events(cls, rules: Rules, seat: int | None, first: int, events: Sequence[Any]) -> Self:
        dealt = one_hand_each([it.cards for it in events if type(it) is Dealt], rules.players)
        sizes, set_up = tuple(map(len, dealt)), _position(rules, events)
        public = PublicState.opening(rules, sizes, first, set_up)
        if min(sizes) < 1 or public.deck_size < 0:
            raise RulesError(say("qk.error.hand_sizes", sizes=sizes))
        # A draw does not say which of its cards came face down: the public state does.
        secrets = {other: list(dealt[other]) for other in _seats_shown(rules, seat)}
        draws = (event.cards for event in events if isinstance(event, Drew))
        actions = tuple(filter(None, map(_action_of, events)))
        for by, action in map(with_seat, actions):
            public, _, news = engine.step(public, None, action, by)
            for event in news:
                if isinstance(event, Drew):
                    pairs = zip(next(draws, ()), event.cards, strict=False)
                    secrets.get(event.seat, []).extend(card for card, seen in pairs if not seen)
        if not all(map(all, secrets.values())):
            raise RulesError(say("qk.error.unseen_hand"))
        rows = tuple(map(tuple, secrets.values()))
        arguments = rules, seat, first, sizes, actions, rows if rules.open_hands else sum(rows, ())
        return cls.replay(*arguments, set_up)


def _seats_shown(rules: Rules, seat: int | None) -> Sequence[int]:
    """Return the seats whose cards a seat, or a spectator, sees."""
    return range(rules.players) if rules.open_hands else () if seat is None else (seat,)


def _face_down_cards(private_log: Log[Row]) -> Row:
    """Return the cards that came to a seat face down, in order."""
    return tuple(card for _, cards in unwind(private_log) for card in cards)


def _hand_after(hand: Row, news: Sequence[Event], face_down: Iterator[Card]) -> Row:
    """Return the actor's hand after these events. `face_down` yields the unseen cards drawn."""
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


def _position(rules: Rules, history: Sequence[Event]) -> SetUp | None:
    for event in history:
        if isinstance(event, SetUp):
            left_over(rules.pack, event.aside + (event.field.cards if event.field else ()))
            situation = Situation(event.field, event.revolution, event.locked)
            return starts.set_up(rules, situation, event.aside)
    return None


def _action_of(event: Event) -> Action | OutOfTurn | None:
    """Return the action that an event opens, with its seat if it may be out of turn."""
    match event:
        case events.Drew(is_penalty=False):
            return DRAW
        case events.Passed():
            return PASS
        case events.Played(_, play) | events.Fouled(_, play):
            return play
        case events.Discarded(_, cards):
            return Discard(cards)
        case events.Resigned(seat):
            return OutOfTurn(seat, RESIGN)
        case events.Stopped():
            return STOP
    return None
