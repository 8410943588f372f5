"""All that every seat knows, and how each action changes it. No secret ever enters a `Table`."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import TYPE_CHECKING, TypeVar

from attrs import define

from trickrules.qk import events, referee
from trickrules.qk.actions import Action, Discard, Draw, Pass, Play
from trickrules.qk.cards import Row, missing_from, without
from trickrules.qk.options import ShortDeck
from trickrules.qk.referee import Finding, Situation
from trickrules.qk.result import Result, is_decided, is_stalemate, result_of

if TYPE_CHECKING:
    from trickrules.qk.rules import Rules

T = TypeVar("T")


class Phase(StrEnum):
    """The part of a game of QK that is under way."""

    TURN = auto()
    DISCARD = auto()
    OVER = auto()


def replaced(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


@define(eq=False, weakref_slot=False)
class Table:
    """Only `after` changes a table, and only the copy that it is about to return."""

    rules: Rules
    first: int
    turn: int  # whose turn it is; while others discard, still the offender
    hand_sizes: tuple[int, ...]
    known: tuple[Row, ...]  # the cards that everyone knows each hand to hold
    unseen: int  # the top of the deck, which nobody has seen
    under: Row = ()  # the rest of the deck: cards that went under it, face up
    pile: tuple[Play, ...] = ()
    yet_to_pass: frozenset[int] = frozenset()  # before the field clears
    revolution: bool = False
    locked: bool = False
    has_drawn: bool = False
    shortfall: int = 0
    discarders: tuple[int, ...] = ()
    idle_turns: int = 0
    gone_out: tuple[int, ...] = ()
    result: Result | None = None

    @classmethod
    def laid(cls, rules: Rules, hand_sizes: tuple[int, ...], first: int) -> Table:
        unseen = len(rules.pack) - sum(hand_sizes)
        known = ((),) * rules.players
        return cls(
            rules, first, first, hand_sizes, known, unseen, revolution=rules.start_in_revolution
        )

    @property
    def phase(self) -> Phase:
        return Phase.OVER if self.result else Phase.DISCARD if self.discarders else Phase.TURN

    @property
    def to_act(self) -> int | None:
        return None if self.result else self.actor

    @property
    def actor(self) -> int:
        return self.discarders[0] if self.discarders else self.turn

    @property
    def field(self) -> Play | None:
        return self.pile[-1] if self.pile else None

    @property
    def situation(self) -> Situation:
        return Situation(self.field, self.revolution, self.locked)

    @property
    def deck_size(self) -> int:
        return self.unseen + len(self.under)

    @property
    def discard_count(self) -> int:
        return min(self.shortfall, self.hand_sizes[self.actor]) if self.discarders else 0

    @property
    def may_draw(self) -> bool:
        return not self.has_drawn and self.deck_size > 0

    def after(self, action: Action, finding: Finding) -> tuple[Table, list[events.Event]]:
        """The table after a legal action or a foul, and what everyone saw happen."""
        table = Table(*[getattr(self, name) for name in Table.__slots__])
        news: list[events.Event] = []
        match action:
            case Draw():
                table._draw(1, news, is_penalty=False)
                table.has_drawn = True
            case Pass():
                news.append(events.Passed(self.turn))
                table._pass(news, is_idle=not self.has_drawn)
            case Discard(cards):
                table._discard(cards, news)
            case Play() if finding.verdict is referee.FOUL:
                table._foul(action, news)
            case Play():
                table._play(action, finding, news)
        return table, news

    def _play(self, play: Play, finding: Finding, news: list[events.Event]) -> None:
        seat, rule = self.turn, finding.rule
        news.append(events.Played(seat, play))
        if not self.locked and referee.starts_twin_lock(self.rules, play, self.field):
            self.locked = True
            news.append(events.TwinLocked())
        self.under += play.factor_cards
        self.pile += (play,)
        self.yet_to_pass = frozenset(self._others(seat))
        self.idle_turns = 0
        if rule == referee.REVOLUTION.rule:
            self.revolution = not self.revolution
            news.append(events.Revolved(self.revolution))
        went_out = self._give_up(seat, play.all_cards, news)
        leads_again = rule in (referee.CUT.rule, referee.STRONGEST_JOKER.rule)
        if leads_again or (went_out and self.rules.clear_on_going_out):
            self._clear(news)
        self.has_drawn = False
        if is_decided(self.rules, self.gone_out):
            self._end(news)
        elif went_out or not leads_again:
            self.turn = self._others(seat)[0]

    def _foul(self, play: Play, news: list[events.Event]) -> None:
        seat = self.turn
        penalty = referee.penalty_for(self.rules, play)
        drawn = min(penalty, self.deck_size)
        news.append(events.Fouled(seat, play, penalty, penalty - drawn))
        self._learn(seat, missing_from(self.known[seat], play.all_cards))
        if drawn:
            self._draw(drawn, news, is_penalty=True)
        if drawn < penalty and self.rules.short_deck is ShortDeck.OTHERS_DISCARD:
            self.shortfall, self.discarders = penalty - drawn, self._others(seat)
        else:
            self._pass(news, is_idle=not drawn and not self.has_drawn)

    def _discard(self, cards: Row, news: list[events.Event]) -> None:
        seat, self.discarders = self.discarders[0], self.discarders[1:]
        news.append(events.Discarded(seat, cards))
        self.under += cards
        self._give_up(seat, cards, news)
        if is_decided(self.rules, self.gone_out):
            self._end(news)
        elif not self.discarders:
            self.shortfall = 0
            self._pass(news, is_idle=False)

    def _pass(self, news: list[events.Event], *, is_idle: bool) -> None:
        self.idle_turns = self.idle_turns + 1 if is_idle and not self.pile else 0
        self.yet_to_pass = self.yet_to_pass.difference([self.turn], self.gone_out)
        if self.pile and not self.yet_to_pass:
            self._clear(news)
        self.has_drawn = False
        if is_stalemate(self.rules, self.idle_turns, self.rules.players - len(self.gone_out)):
            self._end(news)
        else:
            self.turn = self._others(self.turn)[0]

    def _draw(self, count: int, news: list[events.Event], *, is_penalty: bool) -> None:
        seat = self.turn
        unseen = min(count, self.unseen)
        seen, self.under = self.under[: count - unseen], self.under[count - unseen :]
        self.unseen -= unseen
        self.hand_sizes = replaced(self.hand_sizes, seat, self.hand_sizes[seat] + count)
        self._learn(seat, seen)
        news.append(events.Drew(seat, (None,) * unseen + seen, is_penalty))

    def _learn(self, seat: int, cards: Row) -> None:
        if cards:
            self.known = replaced(self.known, seat, tuple(sorted(self.known[seat] + cards)))

    def _give_up(self, seat: int, cards: Row, news: list[events.Event]) -> bool:
        """Take cards from a hand, and say whether it went out."""
        self.known = replaced(self.known, seat, without(self.known[seat], cards))
        self.hand_sizes = replaced(self.hand_sizes, seat, self.hand_sizes[seat] - len(cards))
        if self.hand_sizes[seat]:
            return False
        self.gone_out += (seat,)
        news.append(events.WentOut(seat, len(self.gone_out)))
        return True

    def _clear(self, news: list[events.Event]) -> None:
        cards = tuple(card for play in self.pile for card in play.cards)
        news.append(events.FieldCleared(cards))
        self.under += cards
        self.pile, self.yet_to_pass, self.locked = (), frozenset(), False

    def _end(self, news: list[events.Event]) -> None:
        self.discarders, self.shortfall, self.has_drawn = (), 0, False
        self.result = result_of(self.rules, self.gone_out, self.hand_sizes, self.first)
        news.append(events.Ended(self.result))

    def _others(self, seat: int) -> tuple[int, ...]:
        """The other players still in, from this seat's left."""
        players = self.rules.players
        seats = ((seat + step) % players for step in range(1, players))
        return tuple(other for other in seats if self.hand_sizes[other])
