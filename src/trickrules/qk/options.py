"""The options of QK: data alone. What each one means is in the message catalogue."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum, auto
from functools import cached_property
from typing import ClassVar

from attrs import field, frozen

from trickrules.core.errors import RulesError
from trickrules.core.kinds import Choice, Count, Flag, Unsettable, option
from trickrules.core.options import GameOptions, Source
from trickrules.core.own_rule import OwnRule
from trickrules.qk.actions import MOST_CARDS
from trickrules.qk.cards import JOKER, Card, Row


class Primes(StrEnum):
    ALL = auto()
    TWIN = auto()
    QUADRUPLET = auto()


class LoneJoker(StrEnum):
    STRONGEST = auto()
    NUMBER = auto()
    EITHER = auto()


class JokerFinish(StrEnum):
    ALLOWED = auto()
    ILLEGAL = auto()
    FOUL = auto()


class Penalty(StrEnum):
    ALL_CARDS = auto()
    NUMBER_CARDS = auto()
    ONE = auto()


class ShortDeck(StrEnum):
    OTHERS_DISCARD = auto()
    FORGIVE = auto()


@frozen
class PrimeFilter(OwnRule):
    """Your own choice of the primes that count, as a value of the option `primes`.

    Attributes:
        name: What it is compared and stored by. Its rule id is `qk.custom.NAME`.
        function: Is given a prime, and says whether it counts.
    """

    function: Callable[[int], bool] = field(eq=False, repr=False)

    _built_in: ClassVar[tuple[str, ...]] = tuple(Primes)


_STANDARD = Source({})
_ONLINE = _STANDARD.varied(short_deck="forgive")
_LARGEST = 2**53 - 1  # what JSON carries exactly


@frozen(kw_only=True, slots=False, repr=False)
class Options(GameOptions):
    """The defaults are the preset `qk`."""

    _game = "qk"
    _sources: ClassVar[dict[str, Source]] = {
        "qk": _STANDARD,
        "qk-online": _ONLINE,
        "qk-quadruplet": _ONLINE.varied(primes="quadruplet"),
    }

    players: int = option(2, Count(2, MOST_CARDS))
    hand_size: int = option(11, Count(1, MOST_CARDS // 2))
    packs: int = option(1, Count(1, 4))
    jokers: int = option(2, Count(0, 2))
    even_copies: int = option(4, Count(0, 4))
    max_cards: int | None = option(None, Unsettable(Count(1, MOST_CARDS)))
    primes: Primes | PrimeFilter = option("all", Choice(Primes, PrimeFilter))
    composites: bool = option(True, Flag())
    cut_number: int | None = option(57, Unsettable(Count(1, _LARGEST, usual=57)))
    revolution_number: int | None = option(1729, Unsettable(Count(1, _LARGEST, usual=1729)))
    start_in_revolution: bool = option(False, Flag())
    lone_joker: LoneJoker = option("strongest", Choice(LoneJoker))
    joker_finish: JokerFinish = option("allowed", Choice(JokerFinish))
    twin_lock: bool = option(False, Flag())
    penalty: Penalty = option("all_cards", Choice(Penalty))
    short_deck: ShortDeck = option("others_discard", Choice(ShortDeck))
    play_for_places: bool = option(False, Flag())
    clear_on_going_out: bool = option(False, Flag())
    stalemate: bool = option(True, Flag())

    def __attrs_post_init__(self) -> None:
        if (needed := self.players * self.hand_size) > len(self._pack):
            raise RulesError(
                f"Too few cards: {self.players} players with a hand_size of {self.hand_size} need "
                f"{needed}, and there are {len(self._pack)}. Deal fewer, or raise packs."
            )
        if self.cut_number is not None and self.cut_number == self.revolution_number:
            raise RulesError(f"cut_number and revolution_number cannot both be {self.cut_number}.")

    @cached_property
    def _pack(self) -> Row:
        def copies(card: Card) -> int:
            return self.jokers if card is JOKER else 4 if card % 2 else self.even_copies

        return tuple(card for card in Card for _ in range(copies(card) * self.packs))

    @cached_property
    def _readings(self) -> frozenset[str]:
        # No definition of the lock is published, so it is our reading under any preset.
        return frozenset(["twin_lock"] if self.twin_lock else [])
