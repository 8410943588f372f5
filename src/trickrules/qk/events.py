"""What can happen in a game of QK, and its result. A card that was not seen is `None`."""

from collections.abc import Iterable
from typing import Any

import attrs
from attrs import frozen

from trickrules.core.game import GameResult
from trickrules.core.i18n import Explainable, Message, say
from trickrules.core.ruling import later
from trickrules.qk.actions import Play
from trickrules.qk.cards import Card, CardTuple, Row, write_row


@frozen(kw_only=True)
class Result(GameResult):
    """A result says how a game of QK ended. First place wins, and `place_scores` is the score.

    Attributes:
        places: Every seat, from first place to last.
    """

    places: tuple[int, ...]


Seen = tuple[Card | None, ...]


def _card_tuple(cards: Iterable[Card | None]) -> Any:
    return CardTuple(cards)


def _receiving(key: str, seat: int, cards: Seen) -> list[Message]:
    if not any(cards):
        return [say(f"qk.event.{key}_unseen", seat=seat, count=len(cards))]
    return [say(f"qk.event.{key}", seat=seat, cards="".join(str(card or "?") for card in cards))]


@frozen
class Dealt(Explainable):
    """A seat was dealt its hand."""

    seat: int
    cards: Seen = attrs.field(converter=_card_tuple)

    def sentences(self) -> Iterable[Message]:
        return _receiving("dealt", self.seat, self.cards)


@frozen
class SetUp(Explainable):
    """The game starts from a position, and not from a fresh deal.

    Attributes:
        field: The play to beat, made by the seat before the first to act.
        revolution: Whether smaller numbers are stronger.
        locked: Whether the twin lock is on.
        aside: The cards that are out of play.
    """

    field: Play | None
    revolution: bool
    locked: bool
    aside: Row = attrs.field(converter=_card_tuple)

    def sentences(self) -> Iterable[Message]:
        yield say("qk.event.set_up")
        if self.field:
            yield say("qk.event.set_up_field", play=str(self.field))
        if self.revolution:
            yield say("qk.event.revolution")
        if self.locked:
            yield say("qk.event.locked")
        if self.aside:
            yield say("qk.event.set_up_aside", count=len(self.aside))


@frozen
class Drew(Explainable):
    """A seat took cards from the top of the deck, by choice or as a penalty."""

    seat: int
    cards: Seen = attrs.field(converter=_card_tuple)
    is_penalty: bool = False

    def sentences(self) -> Iterable[Message]:
        return _receiving("penalty" if self.is_penalty else "drew", self.seat, self.cards)


@frozen
class Passed(Explainable):
    """A seat passed."""

    seat: int

    def sentences(self) -> Iterable[Message]:
        return [say("qk.event.passed", seat=self.seat)]


@frozen
class Played(Explainable):
    """A seat made a legal play. Its number went to the field, and any factors under the deck.

    Attributes:
        rule: Why it is legal, as in its ruling: `qk.cut`, `qk.revolution`, `qk.strongest_joker`,
            `qk.composite`, or else the rule on primes. An event that 0.1.0 stored has none.
    """

    seat: int
    play: Play
    rule: str = later("", is_shown=False)

    def sentences(self) -> Iterable[Message]:
        yield say("qk.event.played", seat=self.seat, play=str(self.play))
        if self.rule in ("qk.cut", "qk.strongest_joker"):  # a revolution has its own event
            yield say(f"qk.event.{self.rule.removeprefix('qk.')}")


@frozen
class Fouled(Explainable):
    """A seat fouled. The cards were seen, and went back to the hand.

    Attributes:
        penalty: How many cards it costs. A forfeit costs none.
        shortfall: How many of those the deck lacked.
        rule: The rule that it broke, as in its ruling. An event that 0.1.0 stored has none.
        factors: What its number splits into, as `3 × 19 × 23`, or nothing if it does not. The work
            is bounded, so a large factor may itself be composite.
    """

    seat: int
    play: Play
    penalty: int
    shortfall: int
    rule: str = later("", is_shown=False)
    factors: str = later("", is_shown=False)

    def sentences(self) -> Iterable[Message]:
        key = "qk.event.fouled" if self.penalty else "qk.event.forfeited"
        yield say(key, seat=self.seat, play=str(self.play), penalty=self.penalty)
        if self.factors:
            yield say("qk.factors.all", number=str(self.play.number), factors=self.factors)


@frozen
class Discarded(Explainable):
    """A seat put cards under the deck, face up."""

    seat: int
    cards: Row = attrs.field(converter=_card_tuple)

    def sentences(self) -> Iterable[Message]:
        return [say("qk.event.discarded", seat=self.seat, cards=write_row(self.cards))]


@frozen
class FieldCleared(Explainable):
    """The field's cards went under the deck: in this order, unless `sweep` shuffles them.

    Attributes:
        plays: The same cards as text, one string for each play. Releases before 0.3.0 stored none.
    """

    cards: Row = attrs.field(converter=_card_tuple)
    plays: tuple[str, ...] = later((), is_shown=False)

    def sentences(self) -> Iterable[Message]:
        return [say("qk.event.cleared", cards=" ".join(self.plays or write_row(self.cards)))]


@frozen
class Revolved(Explainable):
    """The direction flipped. While `revolution` is true, smaller numbers are stronger."""

    revolution: bool

    def sentences(self) -> Iterable[Message]:
        return [say("qk.event.revolution" if self.revolution else "qk.event.revolution_over")]


@frozen
class TwinLocked(Explainable):
    """Only twin primes and the strongest joker may be played until the field clears."""

    def sentences(self) -> Iterable[Message]:
        return [say("qk.event.locked")]


@frozen
class WentOut(Explainable):
    """A seat's hand is empty. `place` is 1 for the first to go out."""

    seat: int
    place: int

    def sentences(self) -> Iterable[Message]:
        return [say("qk.event.went_out", seat=self.seat, place=self.place)]


@frozen
class Resigned(Explainable):
    """A seat gave up, and is no longer in."""

    seat: int

    def sentences(self) -> Iterable[Message]:
        return [say("qk.event.resigned", seat=self.seat)]


@frozen
class Lost(Explainable):
    """A seat is no longer in, by the `rule` `qk.hand_limit` or `qk.composites_only`."""

    seat: int
    rule: str

    def sentences(self) -> Iterable[Message]:
        key = "qk.event.too_many" if self.rule == "qk.hand_limit" else "qk.event.lost"
        return [say(key, seat=self.seat)]


@frozen
class Stopped(Explainable):
    """The referee stopped the game."""

    def sentences(self) -> Iterable[Message]:
        return [say("qk.event.stopped")]


@frozen
class Ended(Explainable):
    """The game is over."""

    result: Result

    def sentences(self) -> Iterable[Message]:
        return self.result.sentences()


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
    | SetUp
    | Resigned
    | Lost
    | Stopped
)
"""Any event of QK."""


def swept(event: Event) -> Row:
    """Return the batch of cards that an event sent under the deck, if any."""
    if isinstance(event, Played):
        return event.play.factor_cards if event.play.factors else ()
    return event.cards if isinstance(event, _SWEEPS) else ()


_SWEEPS = (FieldCleared, Discarded)
