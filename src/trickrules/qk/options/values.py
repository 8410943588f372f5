"""The values that the options of QK take, a user's own filter among them."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import ClassVar

from attrs import field, frozen

from trickrules.core.own_rule import OwnRule


class Primes(StrEnum):
    """The values of `primes`."""

    ALL = auto()
    TWIN = auto()
    QUADRUPLET = auto()
    SEMIPRIME = auto()


class LoneJoker(StrEnum):
    """The values of `lone_joker`."""

    STRONGEST = auto()
    NUMBER = auto()
    EITHER = auto()
    STRONGEST_UNLESS_FACTORED = auto()


class JokerPair(StrEnum):
    """The values of `joker_pair`."""

    NUMBER = auto()
    STRONGEST = auto()


class CompositesOnly(StrEnum):
    """The values of `composites_only`."""

    OFF = auto()
    REFUSE = auto()
    FORFEIT = auto()


class TrivialFactors(StrEnum):
    """The values of `trivial_factors`."""

    ILLEGAL = auto()
    FOUL = auto()


class Sweep(StrEnum):
    """The values of `sweep`."""

    IN_ORDER = auto()
    SHUFFLED = auto()
    SHUFFLED_WITH_DECK = auto()


class JokerFinish(StrEnum):
    """The values of `joker_finish`."""

    ALLOWED = auto()
    ILLEGAL = auto()
    FOUL = auto()


class Penalty(StrEnum):
    """The values of `penalty`."""

    ALL_CARDS = auto()
    NUMBER_CARDS = auto()
    ONE = auto()


class ShortDeck(StrEnum):
    """The values of `short_deck`."""

    OTHERS_DISCARD = auto()
    FORGIVE = auto()


@frozen
class PrimeFilter(OwnRule):
    """Your own choice of the primes that count, as a value of the option `primes`.

    Attributes:
        name: What it is compared and stored by. Its rule id is `qk.custom.NAME`.
        function: Is given a prime, and says whether it counts.
        label: What players read in place of the name: a text, or one for each language.
    """

    function: Callable[[int], bool] = field(eq=False, repr=False)

    _built_in: ClassVar[tuple[str, ...]] = ("all", "twin", "quadruplet")  # later names stay usable
