"""The options of QK and their values. What each one means is in the message catalogues."""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto
from functools import cached_property
from typing import ClassVar, Literal, TypedDict

from attrs import field, frozen

from trickrules.core.option_types import Choice, Count, Flag, Numbers, OwnRule, Unsettable
from trickrules.core.options import GameOptions, Reading, option
from trickrules.qk.actions import MOST_CARDS
from trickrules.qk.cards import JOKER, Card, Row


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
    """A filter is your own choice of the primes that count. Give it as the option `primes`.

    Attributes:
        name: What it is compared and stored by. Its rule id is `qk.custom.NAME`.
        function: Is given a prime, and says whether it counts.
        label: What players read in place of the name: a string, or one for each language.

    Examples:
        >>> rules = qk.Rules(primes=qk.PrimeFilter("ends_in_3", lambda prime: prime % 10 == 3))
        >>> rules.judge_play("23").is_legal, rules.judge_play("29").is_legal
        (True, False)
    """

    function: Callable[[int], bool] = field(eq=False, repr=False)

    _built_in: ClassVar[tuple[str, ...]] = ("all", "twin", "quadruplet")  # later names stay usable


_LARGEST = 2**53 - 1  # what JSON carries exactly


@frozen(kw_only=True, slots=False, repr=False)
class Options(GameOptions):
    """The defaults are the preset `qk`."""

    game = "qk"
    title_options = ("primes", "composites_only")

    players: int = option(2, Count(2, MOST_CARDS))
    hand_size: int = option(11, Count(1, MOST_CARDS // 2))
    packs: int = option(1, Count(1, 4))
    jokers: int = option(2, Count(0, 2))
    even_copies: int = option(4, Count(0, 4))
    max_cards: int | None = option(None, Unsettable(Count(1, MOST_CARDS)))
    primes: Primes | PrimeFilter = option("all", Choice(Primes, PrimeFilter))
    composites: bool = option(True, Flag())
    composites_only: CompositesOnly = option(
        "off", Choice(CompositesOnly), needs=lambda it: it.composites
    )
    trivial_factors: TrivialFactors = option(
        "illegal", Choice(TrivialFactors), needs=lambda it: it.composites
    )
    cut_number: int | None = option(57, Unsettable(Count(1, _LARGEST, usual=57)))
    revolution_number: int | None = option(1729, Unsettable(Count(1, _LARGEST, usual=1729)))
    start_in_revolution: bool = option(False, Flag())
    lone_joker: LoneJoker = option("strongest", Choice(LoneJoker), needs=lambda it: it.jokers)
    joker_pair: JokerPair = option(
        "number", Choice(JokerPair), needs=lambda it: it.jokers * it.packs > 1
    )
    joker_finish: JokerFinish = option(
        "allowed", Choice(JokerFinish), needs=lambda it: it.compiled.strongest_jokers
    )
    twin_lock: bool = option(False, Flag(), Reading(True))
    penalty: Penalty = option("all_cards", Choice(Penalty))
    short_deck: ShortDeck = option("others_discard", Choice(ShortDeck))
    sweep: Sweep = option("in_order", Choice(Sweep))
    hand_limit: int | None = option(None, Unsettable(Count(2, MOST_CARDS)))
    open_hands: bool = option(False, Flag())
    play_for_places: bool = option(False, Flag(), needs=lambda it: it.players > 2)
    clear_on_going_out: bool = option(
        False, Flag(), needs=lambda it: it.players > 2 and it.play_for_places
    )
    stalemate: bool = option(True, Flag())
    place_scores: tuple[int, ...] = option(
        [1], Numbers(range(1, MOST_CARDS + 1), "qk.allowed.place_scores")
    )

    def __attrs_post_init__(self) -> None:
        needed, cards = self.players * self.hand_size, len(self.compiled.pack)
        if needed > cards:
            facts = {"players": self.players, "size": self.hand_size, "cards": cards}
            options = "hand_size players packs even_copies jokers"
            raise self._clash("too_few_cards", options, needed=needed, **facts)
        if self.cut_number is not None and self.cut_number == self.revolution_number:
            raise self._clash(
                "same_numbers", "cut_number revolution_number", number=self.cut_number
            )
        if self.compiled.only_composites and not self.composites:
            raise self._clash("no_composites", "composites_only composites")
        if self.primes is Primes.SEMIPRIME and self.twin_lock:
            raise self._clash("no_twins", "twin_lock primes")
        self.check_hand_size(self.hand_size, "hand_limit hand_size")

    def check_hand_size(self, size: int, options: str = "hand_limit") -> None:
        if self.compiled.is_too_many(size):
            raise self._clash("hand_limit", options, size=size, limit=self.hand_limit)

    @cached_property
    def compiled(self) -> "CompiledRules":
        return CompiledRules(self)


class CompiledRules:
    """What follows from the options alone, worked out once for the engine."""

    def __init__(self, rules: Options) -> None:
        def copies(card: Card) -> int:
            return rules.jokers if card is JOKER else 4 if card % 2 else rules.even_copies

        self.pack: Row = tuple(card for card in Card for _ in range(copies(card) * rules.packs))
        self.only_composites = rules.composites_only is not CompositesOnly.OFF
        self.hand_limit = rules.hand_limit
        is_strongest = (
            rules.lone_joker is not LoneJoker.NUMBER,
            rules.joker_pair is JokerPair.STRONGEST,
        )
        sizes = (1, 2)[: rules.jokers * rules.packs]
        # The rows of jokers that beat every number of their size, if the pack has them.
        self.strongest_jokers: tuple[Row, ...] = tuple(
            (JOKER,) * size for size in sizes if is_strongest[size - 1]
        )

    def is_too_many(self, held: int) -> bool:
        return self.hand_limit is not None and held >= self.hand_limit


_Unset = Literal["unset"] | None


# This is what a type checker lets `Rules(...)` and `replace(...)` take. A test keeps it in step.
class Changes(TypedDict, total=False):
    players: int
    hand_size: int
    packs: int
    jokers: int
    even_copies: int
    max_cards: int | _Unset
    primes: Primes | PrimeFilter | Literal["all", "twin", "quadruplet", "semiprime"]
    composites: bool
    composites_only: CompositesOnly | Literal["off", "refuse", "forfeit"]
    trivial_factors: TrivialFactors | Literal["illegal", "foul"]
    cut_number: int | _Unset
    revolution_number: int | _Unset
    start_in_revolution: bool
    lone_joker: LoneJoker | Literal["strongest", "number", "either", "strongest_unless_factored"]
    joker_pair: JokerPair | Literal["number", "strongest"]
    joker_finish: JokerFinish | Literal["allowed", "illegal", "foul"]
    twin_lock: bool
    penalty: Penalty | Literal["all_cards", "number_cards", "one"]
    short_deck: ShortDeck | Literal["others_discard", "forgive"]
    sweep: Sweep | Literal["in_order", "shuffled", "shuffled_with_deck"]
    hand_limit: int | _Unset
    open_hands: bool
    play_for_places: bool
    clear_on_going_out: bool
    stalemate: bool
    place_scores: Iterable[int] | str
