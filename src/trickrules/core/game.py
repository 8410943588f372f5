"""The one shape of every game: rules, a state, and a seat's view of it."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from enum import StrEnum
from random import Random
from typing import Any, Protocol, Self, TypeVar

from attrs import frozen

from trickrules.core.checks import whole
from trickrules.core.dealing import Deal, Seed
from trickrules.core.draft import Draft
from trickrules.core.errors import TrickrulesError
from trickrules.core.history import Log, entries, with_seat
from trickrules.core.i18n import Message, Names, Translator, say
from trickrules.core.options import GameOptions
from trickrules.core.pickling import become
from trickrules.core.ruling import Decision, Ruling
from trickrules.core.svg import GOLD, Strip, framed, paragraph, printable


@frozen(kw_only=True)
class GameResult(Decision):
    """A result says how a game ended.

    Attributes:
        winners: The seats that won, in order.
        scores: A number for each seat.
    """

    winners: tuple[int, ...]
    scores: tuple[int | float, ...]

    @property
    def outcome(self) -> Hashable:
        return self.winners


class GameRules(GameOptions, ABC):
    """This is the base of each game's `Rules`. Each option is an attribute."""

    players: int

    @property
    @abstractmethod
    def pack(self) -> tuple[Any, ...]:
        """The cards in use, in order."""

    @property
    @abstractmethod
    def taps(self) -> tuple[str, ...]:
        """Every tap of a `Draft`, in a fixed order."""

    @abstractmethod
    def deal(self, seed: Seed = None, *, first: int = 0) -> GameState:
        """Shuffle and deal a new game, with `first` to act.

        A seed gives the same deal on every Python and in every release. Whoever knows the seed
        knows every hand, so leave it out in a real game: the system's randomness is then used.
        """

    @abstractmethod
    def start(self, hands: Iterable[Any], rest: Any = None, *, first: int = 0) -> GameState:
        """Start a game from these hands, given as cards or as text.

        `rest` is the blind, or the deck from its top. Cards that it leaves out follow in order.
        """

    @abstractmethod
    def parse_action(self, text: str) -> Any:
        """Read an action from its text."""


class _PublicState(Protocol):
    @property
    def first(self) -> int: ...
    @property
    def to_act(self) -> int | None: ...
    @property
    def hand_sizes(self) -> tuple[int, ...]: ...


class Position(ABC):
    """This is what a state and a view have in common. Both are immutable, and equal by value."""

    __slots__ = ()
    log: Log[Any]
    public_state: _PublicState

    @property
    @abstractmethod
    def rules(self) -> GameRules:
        """The rules in force."""

    @property
    @abstractmethod
    def phase(self) -> StrEnum:
        """The part of the game that is under way."""

    @property
    def first(self) -> int:
        """The seat that acted first."""
        return self.public_state.first

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, or `None` once the game is over."""
        return self.public_state.to_act

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.public_state.to_act is None

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return self.public_state.hand_sizes

    @property
    @abstractmethod
    def result(self) -> GameResult | None:
        """How the game ended, or `None` until it has."""

    @property
    @abstractmethod
    def events(self) -> tuple[Any, ...]:
        """All that has happened, oldest first. In a view, an unseen card is `None`."""

    @property
    def action_count(self) -> int:
        """How many actions have been taken."""
        return len(entries(self.log))

    @abstractmethod
    def legal_actions(self) -> Iterable[Any]:
        """Return every legal action, in a fixed order. A view has none out of turn."""

    @abstractmethod
    def random_action(self, rng: Random) -> Any:
        """Return one legal action, found cheaply."""

    @abstractmethod
    def default_action(self) -> Any:
        """Choose for a player who has run out of time. This is a pass where one is allowed."""

    @abstractmethod
    def parse_action(self, text: str) -> Any:
        """Read an action as `apply` would read it now, without judging it."""

    def describe(self, lang: str = "en", *, names: Names = None) -> str:
        """Return the position as lines of text, in `en`, `ja` or `zh-Hant`. `str` gives English.

        A view shows only the cards that its seat knows. A state shows every hand.
        """
        strips = self.strips(Translator(lang, names))
        return "\n".join(re.sub(r"\s", " ", printable(it.words)) for it in strips if it.words)

    def __str__(self) -> str:
        return self.describe()

    def strips(self, tr: Translator) -> Iterator[Strip]:
        # The picture of the position and its result. The text is what each strip says in words.
        yield from self._table_strips(tr)
        if result := self.result:
            yield paragraph(tr.render(result.as_message()), fill=GOLD)

    @abstractmethod
    def _table_strips(self, tr: Translator) -> Iterator[Strip]: ...

    @abstractmethod
    def events_by_action(self) -> Iterable[Sequence[Any]]:
        # The events of the deal, and then those of each action.
        ...

    @abstractmethod
    def replay_args(self) -> tuple[Any, ...]:
        # All that makes this what it is, in flat tuples. `replay` takes the same.
        ...

    @classmethod
    @abstractmethod
    def replay(cls, *arguments: Any) -> Self: ...

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self is other or self.replay_args() == other.replay_args()

    def __hash__(self) -> int:
        return hash(self.replay_args())

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _turn_text(self) -> str:
        return "over" if self.is_over else f"{self.phase}, seat {self.to_act} to act"


class GameState(Position):
    """A state is a whole game at one moment, with every hand. Send players a `view` instead."""

    __slots__ = ()

    @property
    @abstractmethod
    def dealt(self) -> Deal: ...

    @property
    @abstractmethod
    def hands(self) -> tuple[tuple[Any, ...], ...]:
        """Each seat's cards, sorted."""

    @property
    @abstractmethod
    def actions(self) -> tuple[tuple[int, Any], ...]:
        """All that was done, as `(seat, action)` pairs."""

    @property
    @abstractmethod
    def position(self) -> Hashable:
        """A key for search tables: the same for states that differ only in how they arose."""

    @property
    def _entries(self) -> Sequence[tuple[int, Any]]:
        """The same as `actions`, but one that was out of turn is an `OutOfTurn`."""
        return entries(self.log)

    @abstractmethod
    def legal_actions(self, *, seat: int | None = None) -> Iterable[Any]:
        """Return the legal actions of a seat, by default the one to act, in a fixed order."""

    @abstractmethod
    def judge(self, action: Any, *, seat: int | None = None) -> Ruling:
        """Judge an action or its text, without playing it. With `seat`, check the turn too."""

    @abstractmethod
    def apply(self, action: Any, *, seat: int | None = None) -> Self:
        """Return the next state. A foul is applied, and an illegal action raises an error."""

    @abstractmethod
    def view(self, seat: int | None) -> GameView:
        """Return what a seat knows. A seat of `None` is a spectator."""

    def at(self, n: int) -> Self:
        """Return the state after `n` actions. `at(0)` is the deal, and `at(-1)` undoes one."""
        rules, deal, actions = self.replay_args()
        n = whole("n", n, -len(actions), len(actions))
        return self if n == len(actions) else self.replay(rules, deal, actions[:n])

    def replay_args(self) -> tuple[GameRules, Deal, tuple[Any, ...]]:
        return self.rules, self.dealt, tuple([entry for _, entry in self._entries])

    @classmethod
    def replay(cls, *arguments: Any) -> Self:
        rules, deal, actions = arguments
        state: Self = rules.start(deal.hands, deal.rest, first=deal.first, **deal.later_arguments)
        return _applied(state, map(with_seat, actions))

    def __getstate__(self) -> tuple[Any, ...]:
        deal, actions = self.dealt, [with_seat(entry)[:] for _, entry in self._entries]
        return self.rules, deal.hands, deal.rest, deal.first, deal.later_arguments, actions

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        rules, hands, rest, first, later, actions = stored
        become(self, _applied(rules.start(hands, rest, first=first, **later), actions))

    def __repr__(self) -> str:
        # No cards: a repr ends up in logs.
        return f"<{self.rules.game}.State after {len(self.actions)} actions: {self._turn_text()}>"


def _applied(state: StateT, actions: Iterable[tuple[int | None, Any]]) -> StateT:
    for seat, action in actions:
        state = state.apply(action, seat=seat)
    return state


StateT = TypeVar("StateT", bound=GameState)


class GameView(Position):
    """A view holds only what one seat may see, so it is safe to send to that player."""

    __slots__ = ()
    _seat: int | None

    @property
    def seat(self) -> int | None:
        """Whose view this is. `None` is a spectator."""
        return self._seat

    @property
    @abstractmethod
    def hand(self) -> tuple[Any, ...]:
        """The seat's cards, sorted. A spectator has none."""

    @property
    @abstractmethod
    def unseen(self) -> tuple[Any, ...]:
        """The cards whose place this seat does not know, sorted."""

    @abstractmethod
    def draft(self) -> Draft:
        """Begin an action of this seat, to be made tap by tap."""

    @abstractmethod
    def judge(self, action: Any) -> Ruling:
        """Judge an action by this seat. The ruling is the same as the state would give."""

    @abstractmethod
    def sample(self, rng: Random) -> GameState:
        """Return a whole state that this seat cannot tell from the real one.

        Each game's own `sample` says how evenly the deals that fit come up.
        """

    @classmethod
    @abstractmethod
    def from_events(cls, rules: Any, seat: int | None, first: int, events: Sequence[Any]) -> Self:
        # The view that has these events, which may come from a stranger.
        ...

    @property
    def is_my_turn(self) -> bool:
        """Whether this seat is the one to act."""
        return self.seat is not None and self.seat == self.to_act

    def __getstate__(self) -> tuple[Any, ...]:
        return self.rules, self.seat, self.first, self.events

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        become(self, self.from_events(*stored))

    def __repr__(self) -> str:
        hand = " ".join(map(str, self.hand))
        who = "a spectator" if self.seat is None else f"seat {self.seat} [{hand}]"
        return f"<{self.rules.game}.View of {who}: {self._turn_text()}>"

    def _repr_svg_(self) -> str:
        return framed(self.strips(Translator()), "en")


SPECTATOR = -1
"""Stands for a spectator where `None` already means "whoever is to act"."""


def turn_fault(game: str, to_act: int | None, seat: int | None) -> Message | None:
    """Say why this seat may not act now, if it may not."""
    if to_act is None:
        return say(f"{game}.rule.turn.over")
    if seat is None or seat == to_act:
        return None
    if seat == SPECTATOR:
        return say(f"{game}.rule.turn.spectator", to_act=to_act)
    return say(f"{game}.rule.turn.wait", seat=seat, to_act=to_act)


def no_action(to_act: int | None) -> TrickrulesError:
    case = "over" if to_act is None else "wait"
    return TrickrulesError(say(f"core.error.no_action.{case}", seat=to_act))
