"""A game of QK: the whole `State`, and the `View` that one seat has of it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Self, Unpack

from attrs import evolve

from trickrules.core.checks import checked_rng, optional_seat
from trickrules.core.dealing import Deal, left_over, one_hand_each
from trickrules.core.errors import RulesError
from trickrules.core.game import SPECTATOR, GameState, GameView, no_action
from trickrules.core.history import Log, OutOfTurn, entries, unwind, with_seat
from trickrules.core.i18n import Translator, say
from trickrules.core.svg import table_picture
from trickrules.qk import engine, events, picture, search, starts
from trickrules.qk.actions import DRAW, PASS, RESIGN, STOP, Action, Discard, Play
from trickrules.qk.card_tracker import CardTracker
from trickrules.qk.cards import Card, Row, without
from trickrules.qk.draft import Draft
from trickrules.qk.engine import LegalActions
from trickrules.qk.events import Dealt, Drew, Event, Fouled, Result, Seen, SetUp, swept
from trickrules.qk.laws.ruling import Ruling
from trickrules.qk.notation import as_action
from trickrules.qk.options import Sweep
from trickrules.qk.primes import write_factors
from trickrules.qk.public_state import Phase, PublicState, Situation, certain_among, replaced
from trickrules.qk.starts import after_sweep

if TYPE_CHECKING:
    from trickrules.qk.rules import Rules

# What a state and a view both show: the things that lie open on the table.


class _Position:
    __slots__ = ("_log", "_opening", "_table")

    _opening: PublicState
    _table: PublicState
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
        return engine.stage_of(self._table).random_choice(self._table, hand, checked_rng(rng))

    def default_action(self) -> Action:
        """What a table does for a seat that runs out of time: a pass, or else a discard."""
        hand = self._acting_hand
        if hand is None:
            raise no_action(self.to_act)
        return engine.stage_of(self._table).default_choice(self._table, hand)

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
            table, _, news = engine.step(table, None, action, seat)
            yield list(map(shown, news))


# A whole game of QK: the open table, and the cards that lie face down.


class State(_Position, GameState):
    """A game of QK at one moment, secrets included. Get one from `Rules.deal` or `Rules.start`."""

    __slots__ = ("_dealt", "_deck", "_hands", "_private_logs", "_sweeps")

    def __init__(
        self,
        opening: PublicState,
        table: PublicState,
        log: Log[Action],
        dealt: Deal,
        hands: tuple[Row, ...],
        private_logs: tuple[Log[Row], ...],
        deck: Row,
        sweeps: int,
    ) -> None:
        self._opening = opening
        self._table = table
        self._log = log
        self._dealt = dealt
        self._hands = hands
        self._private_logs = private_logs
        self._deck = deck
        self._sweeps = sweeps

    @classmethod
    def _begun(cls, rules: Rules, deal: Deal, set_up: SetUp | None = None) -> Self:
        hands = tuple(tuple(sorted(hand)) for hand in deal.hands)
        table = PublicState.laid(rules, tuple(map(len, hands)), deal.first, set_up)
        private_logs = tuple((None, seat, hand) for seat, hand in enumerate(hands))
        return cls(
            table, table, None, deal._replace(hands=hands), hands, private_logs, deal.rest, 0
        )

    @property
    def hands(self) -> tuple[Row, ...]:
        """Each seat's cards, sorted."""
        return self._hands

    @property
    def deck(self) -> Row:
        """The deck, from its top."""
        return self._deck

    @property
    def actions(self) -> tuple[tuple[Any, Action], ...]:
        """All that was done, as `(seat, action)` pairs. The seat of a `stop` is `None`."""
        return unwind(self._log)

    @property
    def position(self) -> Hashable:
        """A key for search tables: the same for states that differ only in how they arose."""
        table, field, deal = self._table, self.field, self._dealt
        return (
            self.rules,
            self._hands,
            self.deck,
            tuple(card for play in table.pile for card in play.cards),
            field and (len(field.cards), field.number),
            (table.first, table.turn, table.yet_to_pass, table.gone_out, table.lost, self.is_over),
            (table.revolution, table.locked, table.has_drawn, table.shortfall, table.discarders),
            table.idle_turns if self.rules.stalemate else 0,
            None if self.rules.sweep is Sweep.IN_ORDER else (self._sweeps, deal.shuffles, deal.key),
        )

    def judge(self, action: Action | str, *, seat: int | None = None) -> Ruling:
        """The ruling on an action or its text. With `seat`, the turn is checked too."""
        seat = optional_seat(seat, self.rules.players)
        return engine.judge(self._table, self._acting_hand, as_action(action), seat)

    def apply(self, action: Action | str, *, seat: int | None = None) -> Self:
        """The next state. A foul is applied; an illegal action raises `IllegalActionError`."""
        action, before = as_action(action), self._table
        seat = optional_seat(seat, self.rules.players)
        actor = before.actor if seat is None else seat
        hand, private_logs = self._hands[actor], self._private_logs
        table, _, news = engine.step(before, hand, action, seat)
        deck, sweeps, hands = self._deck, self._sweeps, self._hands
        face_down: Row = ()
        for event in news:
            if type(event) is Drew:
                face_down = tuple([deck[at] for at, seen in enumerate(event.cards) if not seen])
                deck = deck[len(event.cards) :]
            elif batch := swept(event):
                deck = after_sweep(table.rules, self._dealt, deck, batch, sweeps)
                sweeps += 1
        if face_down:
            private_logs = replaced(private_logs, actor, (private_logs[actor], actor, face_down))
        if table.hand_sizes is not before.hand_sizes:
            hands = replaced(hands, actor, hand_after(hand, news, iter(face_down)))
        log = engine.logged(self._log, before, action, seat)
        return type(self)(self._opening, table, log, self._dealt, hands, private_logs, deck, sweeps)

    def view(self, seat: int | None) -> View:
        """What a seat knows. `None` is a spectator."""
        seat = optional_seat(seat, self.rules.players)
        if self._table.rules.open_hands:
            shown = dict(enumerate(zip(self._hands, self._private_logs, strict=True)))
        else:
            shown = {} if seat is None else {seat: (self._hands[seat], self._private_logs[seat])}
        return View(self._opening, self._table, self._log, seat, shown)

    @property
    def _deal(self) -> Deal:
        return self._dealt

    @property
    def _entries(self) -> list[tuple[int, Action | OutOfTurn]]:
        return entries(self._log)

    def _seen(self) -> Mapping[int, Row]:
        return dict(enumerate(map(face_down_cards, self._private_logs)))

    @property
    def _acting_hand(self) -> Row | None:
        return None if self.is_over else self._hands[self._table.actor]


# A game of QK as one seat knows it.


class View(_Position, GameView):
    """What one seat knows of a game of QK. Get one from `State.view`."""

    __slots__ = ("_seat", "_shown")

    def __init__(
        self,
        opening: PublicState,
        table: PublicState,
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
        return engine.judge(self._table, self.hand, as_action(action), seat)

    def _repr_svg_(self) -> str:
        voice = Translator()
        return table_picture(picture.table_strips(self, voice), self.result, voice)

    def draft(self) -> Draft:
        """An empty draft: an action of this seat, to be made tap by tap."""
        return Draft._begun(self)

    def sample(self, rng: Random) -> State:
        """A whole state that this seat cannot tell from the real one.

        Every deal that fits, with its shuffles, is as likely as the cards make it: exactly so
        at first, and nearly so once face-down cards have been shown or shuffled ones drawn.
        What players chose to do is not taken as evidence.
        """

        return _sample(self, checked_rng(rng))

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
        opening = table = PublicState.laid(rules, sizes, first, *set_up)
        log: Log[Action] = None
        hands = {other: tuple(sorted(cards[: sizes[other]])) for other, cards in seen.items()}
        unused = {other: iter(cards[sizes[other] :]) for other, cards in seen.items()}
        for by, action in map(with_seat, actions):
            actor = table.actor
            log = engine.logged(log, table, action, by)
            table, _, news = engine.step(table, hands.get(actor), action, by)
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
        table = PublicState.laid(rules, sizes, first, set_up)
        if min(sizes) < 1 or table.deck_size < 0:
            raise RulesError(say("qk.error.hand_sizes", sizes=sizes))
        # A draw does not say which of its cards came face down: the open table does.
        secrets = {other: list(dealt[other]) for other in seats_shown(rules, seat)}
        draws = (event.cards for event in events if isinstance(event, Drew))
        actions = tuple(filter(None, map(_action_of, events)))
        stored = []
        for by, action in actions:
            stored.append(action if by in (None, table.actor) else OutOfTurn(by or 0, action))
            table, _, news = engine.step(table, None, action, by)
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


# A whole state that fits a view.


def _sample(view: View, rng: Random) -> State:
    ledger = CardTracker(view._opening, rng)
    for chapter in view._bare_chapters():
        for event in chapter:
            ledger.follow(event)
    ledger.mix()
    actions = [action for _, action in entries(view._log)]
    return State._retold(view.rules, ledger.deal(key=rng.randbytes(16).hex()), actions)
