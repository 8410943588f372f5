"""The options of QK: data alone. What each one means is in the message catalogue."""

from functools import cached_property

from attrs import frozen

from trickrules.core.errors import RulesError
from trickrules.core.kinds import Choice, Count, Flag, Unsettable
from trickrules.core.messages import say
from trickrules.core.options import GameOptions, Reading, option
from trickrules.qk.actions import MOST_CARDS
from trickrules.qk.cards import JOKER, Card, Row
from trickrules.qk.options.values import (
    JokerFinish,
    LoneJoker,
    Penalty,
    PrimeFilter,
    Primes,
    ShortDeck,
)

_LARGEST = 2**53 - 1  # what JSON carries exactly


@frozen(kw_only=True, slots=False, repr=False)
class Options(GameOptions):
    """The defaults are the preset `qk`."""

    _game = "qk"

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
    lone_joker: LoneJoker = option("strongest", Choice(LoneJoker), needs=lambda it: it.jokers)
    joker_finish: JokerFinish = option(
        "allowed", Choice(JokerFinish), needs=lambda it: it.jokers and it.lone_joker != "number"
    )
    twin_lock: bool = option(False, Flag(), Reading(True))
    penalty: Penalty = option("all_cards", Choice(Penalty))
    short_deck: ShortDeck = option("others_discard", Choice(ShortDeck))
    play_for_places: bool = option(False, Flag(), needs=lambda it: it.players > 2)
    clear_on_going_out: bool = option(
        False, Flag(), needs=lambda it: it.players > 2 and it.play_for_places
    )
    stalemate: bool = option(True, Flag())

    def __attrs_post_init__(self) -> None:
        if (needed := self.players * self.hand_size) > len(self._pack):
            facts = {"players": self.players, "size": self.hand_size, "cards": len(self._pack)}
            cause = say("qk.error.too_few_cards", needed=needed, **facts)
            raise RulesError(
                cause, options=["hand_size", "players", "packs", "even_copies", "jokers"]
            )
        if self.cut_number is not None and self.cut_number == self.revolution_number:
            cause = say("qk.error.same_numbers", number=self.cut_number)
            raise RulesError(cause, options=["cut_number", "revolution_number"])

    @cached_property
    def _pack(self) -> Row:
        def copies(card: Card) -> int:
            return self.jokers if card is JOKER else 4 if card % 2 else self.even_copies

        return tuple(card for card in Card for _ in range(copies(card) * self.packs))
