"""The values that Napoleon's options take, a user's own rules among them."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any, ClassVar

from attrs import field, frozen

from trickrules.core.errors import RulesError, TrickrulesError
from trickrules.core.i18n import Translator, say
from trickrules.core.option_types import OwnRule, Plain, Run, Several
from trickrules.core.text import half_width, keyword
from trickrules.napoleon.cards import BIG_JOKER, LITTLE_JOKER, SUITS, Card, Cards, Suit, as_rank

if TYPE_CHECKING:
    from trickrules.napoleon.laws.scoring import Outcome
    from trickrules.napoleon.laws.special_cards import TrickSoFar


class BidOrder(StrEnum):
    """The values of `bid_order`."""

    TURNS = auto()
    FREE = auto()


class Direction(StrEnum):
    """The values of `bid_direction`."""

    CLOCKWISE = auto()
    COUNTERCLOCKWISE = auto()


class AllPass(StrEnum):
    """The values of `all_pass`."""

    REDEAL = auto()
    OPEN_BLIND = auto()
    FORCED = auto()
    MIGHTY = auto()


class CallTiming(StrEnum):
    """The values of `call_timing`."""

    BEFORE_EXCHANGE = auto()
    AFTER_EXCHANGE = auto()


class DiscardsShown(StrEnum):
    """The values of `discards_shown`."""

    POINTS = auto()
    ALL = auto()
    NONE = auto()


class DiscardedPoints(StrEnum):
    """The values of `discarded_points`."""

    ALLIES = auto()
    NAPOLEON = auto()
    FIRST_TRICK = auto()
    NOBODY = auto()
    FORBIDDEN = auto()


class OpeningLeader(StrEnum):
    """The values of `opening_leader`."""

    NAPOLEON = auto()
    LEFT = auto()


class LeadBan(StrEnum):
    """The members of `opening_lead_bans` and `opening_follow_bans`."""

    TRUMP = auto()
    SPADES = auto()
    JOKER = auto()
    CALLED = auto()


class FreeCard(StrEnum):
    """The members of `free_cards`."""

    JOKER = auto()
    CALLED = auto()
    MIGHTY = auto()


class UnforcedCard(StrEnum):
    """The members of `unforced_cards`."""

    MIGHTY = auto()
    RIGHT_JACK = auto()
    LEFT_JACK = auto()


class JokerLead(StrEnum):
    """The values of `joker_lead` and `weak_joker_lead`."""

    NAMED = auto()
    TRUMP = auto()
    NEXT_CARD = auto()


class BuiltInPower(StrEnum):
    """The members of `ranking`, in their customary order, strongest first."""

    CALLED = auto()
    YOROMEKI = auto()
    MIGHTY = auto()
    JOKER = auto()
    LED_JOKER = auto()
    KARI_JACK = auto()
    RIGHT_JACK = auto()
    LEFT_JACK = auto()
    SAME_TWO = auto()


class Trumps(StrEnum):
    """Trumps are not a power, but they can be switched off like one."""

    TRUMP = auto()


class AllPoints(StrEnum):
    """The values of `all_points`."""

    WIN = auto()
    LOSE_UNLESS_BID = auto()
    LOSE = auto()


class Stopping(StrEnum):
    """The values of `stop_when_decided`."""

    NEVER = auto()
    ANNOUNCED = auto()
    PUBLIC = auto()


class BuiltInScoring(StrEnum):
    """The values of `scoring`."""

    WIN_LOSS = auto()
    FLAT = auto()
    BY_BID = auto()
    MARGIN = auto()
    TABLE = auto()


# A name that is built in later stays usable for a user's own rule, so this never grows.
_RESERVED = (
    *("called", "yoromeki", "mighty", "joker", "led_joker", "right_jack", "left_jack", "same_two"),
    *("trump", "win_loss", "flat", "by_bid", "margin"),
)


@frozen
class Power(OwnRule):
    """Your own way to win a trick, to be placed in `ranking`.

    Attributes:
        name: What it is compared and stored by. Its rule id is `napoleon.custom.NAME`.
        function: Is given a `TrickSoFar`, and returns one of its cards or `None`.
        label: What players read in place of the name: a string, or one for each language.
    """

    function: Callable[[TrickSoFar], Card | str | None] = field(eq=False, repr=False)

    _built_in: ClassVar[tuple[str, ...]] = _RESERVED


@frozen
class Ban(OwnRule):
    """Your own rule about what may be played, to be placed in `bans`.

    A ban that would leave a seat no card to play is skipped.

    Attributes:
        name: What it is compared and stored by. Its rule id is `napoleon.custom.NAME`.
        function: Is given a `TrickSoFar`, which is empty before the lead. It returns the cards
            that the seat to act may not play, or `None`. It does not see the hand.
        label: What players read in place of the name: a string, or one for each language.
    """

    function: Callable[[TrickSoFar], Cards | Card | None] = field(eq=False, repr=False)


@frozen
class Scoring(OwnRule):
    """Your own scores, as a value of the option `scoring`.

    Attributes:
        name: What it is compared and stored by. Its rule id is `napoleon.custom.NAME`.
        function: Is given an `Outcome`. It returns the score of each role, as
            `{"napoleon": …, "adjutant": …, "ally": …}`; or just an ally's, and then the adjutant
            scores the opposite and Napoleon makes the sum zero.
        label: What players read in place of the name: a string, or one for each language.
    """

    function: Callable[[Outcome], float | Mapping[str, float]] = field(eq=False, repr=False)

    _built_in: ClassVar[tuple[str, ...]] = _RESERVED


@frozen
class TrumpCard:
    """A rank of whichever suit is trumps."""

    rank: str

    def __str__(self) -> str:
        return f"trump {self.rank}"

    def label(self, tr: Translator) -> str:
        return tr("napoleon.value.trump_card", rank=self.rank.replace("T", "10"))


def card_under(card: Card | TrumpCard, trump: Suit) -> Card | None:
    if isinstance(card, Card):
        return card
    return None if trump is Suit.NO_TRUMP else Card(card.rank, trump)


def as_card_or_trump(given: Any) -> Card | TrumpCard:
    if isinstance(given, str) and keyword(given).startswith("trump"):
        return TrumpCard(as_rank(keyword(given).removeprefix("trump").strip(" _")))
    return given if isinstance(given, TrumpCard) else Card(given)


def as_summoner(given: Any) -> Card | TrumpCard:
    if (card := as_card_or_trump(given)) in (BIG_JOKER, LITTLE_JOKER):
        raise RulesError(say("napoleon.error.joker_summoner"))
    return card


def split_cards(text: str) -> list[str]:
    """Split a list of cards, in which `trump 3` and `right jack` are each one."""
    joined = re.sub(r"(?i)\b(trump|right|left)\s+", r"\1_", half_width(text))
    return joined.replace(",", " ").split()


class Members(tuple[Any, ...]):
    """With a plain tuple, `"club_four" in rules.ranking` would be false even when it is there."""

    read: Callable[[str | Card], object] = str  # `str` of its result is a member's one spelling

    def __contains__(self, item: object) -> bool:
        if tuple.__contains__(self, item):
            return True
        with suppress(TrickrulesError):
            if type(item) is str or type(item) is Card:
                return str(self.read(item)) in map(str, self)
        return False

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (list(self),)  # a pickle names no internal class


class _SummonerMembers(Members):
    read = staticmethod(as_summoner)


class Summoners(Several):
    """The big joker's summoner, then the little joker's. They may be the same card."""

    def read(self, value: object) -> tuple[Any, ...]:
        summoners = _SummonerMembers(map(self.member.read, self.split(value)))
        if len(summoners) > 2:
            raise RulesError(say("napoleon.error.summoners"))
        return summoners

    def words(self, text: str) -> list[str]:
        return split_cards(text)

    def others(self, value: tuple[Any, ...]) -> Iterator[Run]:
        yield None, [()] if value else [(summoner,) for summoner in self.choices()]


class SuitOrder(Several):
    """All four suits, lowest first, or none."""

    def others(self, value: tuple[Any, ...]) -> Iterator[Run]:
        yield None, [() if value else SUITS]
        yield None, [order for order in itertools.permutations(value) if order != value]


class Ranks(Several):
    """Ranks, which people write side by side: `AKQJT`."""

    def words(self, text: str) -> list[str]:
        return super().words(" ".join(text.replace("10", "T")))

    def plain(self, value: Iterable[Any]) -> Plain:
        return "".join(value)
