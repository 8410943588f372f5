"""What can happen in a game of QK. A card that the viewer has not seen is `None`."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen

from trickrules.core.messages import Message, say
from trickrules.core.ruling import Stored
from trickrules.qk.actions import Play
from trickrules.qk.cards import Card, Row, write_row
from trickrules.qk.result import Result

Seen = tuple[Card | None, ...]


def _receiving(key: str, seat: int, cards: Seen) -> list[Message]:
    if not any(cards):
        return [say(f"qk.event.{key}_unseen", seat=seat, count=len(cards))]
    return [say(f"qk.event.{key}", seat=seat, cards="".join(str(card or "?") for card in cards))]


@frozen
class Dealt(Stored):
    """A seat was dealt its hand."""

    seat: int
    cards: Seen

    def _messages(self) -> Iterable[Message]:
        return _receiving("dealt", self.seat, self.cards)


@frozen
class Drew(Stored):
    """A seat took cards from the top of the deck, by choice or as a penalty."""

    seat: int
    cards: Seen
    is_penalty: bool = False

    def _messages(self) -> Iterable[Message]:
        return _receiving("penalty" if self.is_penalty else "drew", self.seat, self.cards)


@frozen
class Passed(Stored):
    """A seat passed."""

    seat: int

    def _messages(self) -> Iterable[Message]:
        return [say("qk.event.passed", seat=self.seat)]


@frozen
class Played(Stored):
    """A legal play: its number's cards went to the field, and any factor cards under the deck."""

    seat: int
    play: Play

    def _messages(self) -> Iterable[Message]:
        return [say("qk.event.played", seat=self.seat, play=str(self.play))]


@frozen
class Fouled(Stored):
    """A foul: the cards were seen, and went back to the hand. The deck lacked `shortfall` cards."""

    seat: int
    play: Play
    penalty: int
    shortfall: int

    def _messages(self) -> Iterable[Message]:
        return [say("qk.event.fouled", seat=self.seat, play=str(self.play), penalty=self.penalty)]


@frozen
class Discarded(Stored):
    """A seat put cards under the deck, face up."""

    seat: int
    cards: Row

    def _messages(self) -> Iterable[Message]:
        return [say("qk.event.discarded", seat=self.seat, cards=write_row(self.cards))]


@frozen
class FieldCleared(Stored):
    """The field's cards went under the deck, in this order."""

    cards: Row

    def _messages(self) -> Iterable[Message]:
        return [say("qk.event.cleared", cards=write_row(self.cards))]


@frozen
class Revolved(Stored):
    """The direction flipped. While `revolution` is true, smaller numbers are stronger."""

    revolution: bool

    def _messages(self) -> Iterable[Message]:
        return [say("qk.event.revolution" if self.revolution else "qk.event.revolution_over")]


@frozen
class TwinLocked(Stored):
    """Only twin primes and the strongest joker may be played until the field clears."""

    def _messages(self) -> Iterable[Message]:
        return [say("qk.event.locked")]


@frozen
class WentOut(Stored):
    """A seat's hand is empty. `place` is 1 for the first to go out."""

    seat: int
    place: int

    def _messages(self) -> Iterable[Message]:
        return [say("qk.event.went_out", seat=self.seat, place=self.place)]


@frozen
class Ended(Stored):
    """The game is over."""

    result: Result

    def _messages(self) -> Iterable[Message]:
        return self.result._messages()


Event = (
    Dealt
    | Drew
    | Passed
    | Played
    | Fouled
    | Discarded
    | FieldCleared
    | Revolved
    | TwinLocked
    | WentOut
    | Ended
)
"""Any event of QK."""
