"""The options of Napoleon: data alone. What each one means is in the message catalogue."""

from __future__ import annotations

import functools
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

from attrs import frozen

from trickrules.core.errors import RulesError
from trickrules.core.kinds import Choice, Count, Flag, Several, Unsettable, Written, option
from trickrules.core.messages import Voice
from trickrules.core.options import GameOptions
from trickrules.napoleon import values as v
from trickrules.napoleon.actions import Bid, as_bid, write_bid
from trickrules.napoleon.cards import (
    ALL_CARDS,
    BIG_JOKER,
    LITTLE_JOKER,
    RANKS,
    Card,
    Suit,
    as_rank,
    mask_of,
)
from trickrules.napoleon.sources import SOURCES

F = TypeVar("F", bound=Callable[..., Any])
_MOST = 99  # of any count: more than a table can use, and few enough to list
_LARGEST_BLIND = 8


def _not_a_joker(given: Any) -> Card:
    if (card := Card(given)).suit is None:
        raise RulesError("Jokers are set by the option jokers.")
    return card


_REMOVED = Several(Written(_not_a_joker, "a card other than a joker"))
_POINTS = v.Ranks(Written(as_rank, "a rank, such as A or T", tuple(reversed(RANKS))))
_BID_SUITS = Several(Written(Suit, "one of C, D, H, S, N", tuple(Suit)), ordered=True)
_BID = Unsettable(Written(as_bid, "a bid, such as 12S or 12", write=write_bid))
_SUMMONERS = v.Summoners(
    Written(v.as_summoner, "a card, such as 3C or trump 3", (Card("3C"), v.TrumpCard("3"))),
    ordered=True,
)
_RANKING = Several(Choice(v.BuiltInPower, v.Power), ordered=True)
_OFF = Several(Choice((*v.BuiltInPower, *v.Trumps), v.Power))


@frozen(kw_only=True, slots=False, repr=False)
class Options(GameOptions):
    """The defaults are the preset `napoleon-jp`."""

    _game = "napoleon"
    _sources = SOURCES

    players: int = option(5, Count(4, 7))
    jokers: int = option(0, Count(0, 2))
    removed_cards: tuple[Card, ...] = option([], _REMOVED)
    hand_size: int | None = option(None, Unsettable(Count(1, _MOST)))
    point_ranks: tuple[str, ...] = option("AKQJT", _POINTS)
    min_bid: int = option(10, Count(1, _MOST))
    max_bid: int | None = option(None, Unsettable(Count(1, _MOST)))
    bid_suits: tuple[Suit, ...] = option("C D H S", _BID_SUITS)
    suit_breaks_ties: bool = option(True, Flag())
    bid_direction: v.Direction = option("clockwise", Choice(v.Direction))
    pass_is_final: bool = option(False, Flag())
    all_pass_rounds: int = option(1, Count(1, _MOST))
    all_pass: v.AllPass = option("redeal", Choice(v.AllPass))
    forced_bid: Bid | None = option(None, _BID)
    call_timing: v.CallTiming = option("before_exchange", Choice(v.CallTiming))
    may_call_own_card: bool = option(True, Flag())
    blind_shown: bool = option(False, Flag())
    discards_shown: v.DiscardsShown = option("points", Choice(v.DiscardsShown))
    discarded_points: v.DiscardedPoints = option("allies", Choice(v.DiscardedPoints))
    discarded_points_raise_contract: bool = option(False, Flag())
    trump_change_cost: int | None = option(None, Unsettable(Count(0, _MOST)))
    opening_leader: v.OpeningLeader = option("napoleon", Choice(v.OpeningLeader))
    opening_lead_bans: tuple[v.LeadBan, ...] = option([], Several(Choice(v.LeadBan)))
    free_cards: tuple[v.FreeCard, ...] = option(["joker"], Several(Choice(v.FreeCard)))
    joker_lead: v.JokerLead = option("named", Choice(v.JokerLead))
    joker_summons: tuple[Card | v.TrumpCard, ...] = option([], _SUMMONERS)
    summon_is_automatic: bool = option(False, Flag())
    first_summon_trick: int = option(1, Count(1, _MOST))
    last_summon_trick: int | None = option(None, Unsettable(Count(1, _MOST)))
    napoleon_may_demand: bool = option(False, Flag())
    ranking: tuple[v.BuiltInPower | v.Power, ...] = option(
        "yoromeki mighty right_jack left_jack", _RANKING
    )
    first_trick_off: tuple[v.BuiltInPower | v.Trumps | v.Power, ...] = option([], _OFF)
    last_trick_off: tuple[v.BuiltInPower | v.Trumps | v.Power, ...] = option([], _OFF)
    weak_joker_tricks: int = option(0, Count(0, _MOST))
    same_two_in_trump: bool = option(True, Flag())
    same_two_with_joker: bool = option(False, Flag())
    yoromeki_counter: bool = option(False, Flag())
    all_points: v.AllPoints = option("win", Choice(v.AllPoints))
    scoring: v.BuiltInScoring | v.Scoring = option("win_loss", Choice(v.BuiltInScoring, v.Scoring))

    def __attrs_post_init__(self) -> None:
        if fault := self._pack_fault() or self._bid_fault() or self._discard_fault():
            raise RulesError(fault)

    @cached_property
    def cards_per_hand(self) -> int:
        """`hand_size`, or else the largest hand that leaves a blind of at least 2."""
        return self.hand_size or (len(self._pack) - 2) // self.players

    @cached_property
    def blind_size(self) -> int:
        """How many cards are left over after the deal."""
        return len(self._pack) - self.players * self.cards_per_hand

    @cached_property
    def total_points(self) -> int:
        """How many point cards the pack has."""
        return self._point_mask.bit_count()

    @cached_property
    def _pack(self) -> tuple[Card, ...]:
        absent = {*self.removed_cards, *(BIG_JOKER, LITTLE_JOKER)[self.jokers :]}
        return tuple(card for card in ALL_CARDS if card not in absent)

    @cached_property
    def _pack_bits(self) -> tuple[int, ...]:
        return tuple(card._bit for card in self._pack)

    @cached_property
    def _pack_mask(self) -> int:
        return mask_of(self._pack)

    @cached_property
    def _point_mask(self) -> int:
        return mask_of(card for card in self._pack if card.rank in self.point_ranks)

    @cached_property
    def _highest_bid(self) -> int:
        return self.max_bid or self.total_points

    @cached_property
    def _tables(self) -> dict[tuple[Any, ...], Any]:
        return {}

    def _pack_fault(self) -> str | None:
        cards = f"a pack of {len(self._pack)} cards"
        if self.cards_per_hand < 1 or self.blind_size < 0:
            size = f" with a hand_size of {self.hand_size}" if self.hand_size else " and a blind"
            return f"Too few cards: {cards} is not enough for {self.players} players{size}."
        if self.blind_size > _LARGEST_BLIND:
            return (
                f"A hand_size of {self.hand_size} leaves a blind of {self.blind_size} "
                f"from {cards}, and the most is {_LARGEST_BLIND}."
            )
        return None

    def _bid_fault(self) -> str | None:
        if self.min_bid > self._highest_bid:
            limit = "max_bid" if self.max_bid else "the number of point cards"
            most = self._highest_bid
            return f"No bid is possible: min_bid is {self.min_bid}, and {limit} is {most}."
        bid = self.forced_bid
        fits = (
            bid and bid.suit in (self.bid_suits or [None]) and 1 <= bid.count <= self._highest_bid
        )
        if self.all_pass is v.AllPass.FORCED and not fits:
            form = (
                f"with a suit from {' '.join(self.bid_suits)}" if self.bid_suits else "with no suit"
            )
            given = f", not {write_bid(bid)}" if bid else ""
            return (
                f"all_pass = forced needs a forced_bid of 1 to {self._highest_bid} {form}{given}."
            )
        return None

    def _discard_fault(self) -> str | None:
        if self.discarded_points_raise_contract and self.discards_shown is v.DiscardsShown.NONE:
            return (
                "discarded_points_raise_contract would give hidden discards away. "
                "Set discards_shown to points or all."
            )
        return None

    def _shown_member(self, name: str, member: object, voice: Voice) -> str:
        match member:
            case Card():
                return voice.card(str(member))
            case Bid():
                return voice("napoleon.value.bid", bid=write_bid(member))
            case v.TrumpCard(rank):
                return voice("napoleon.value.trump_card", rank=rank.replace("T", "10"))
            case "T":
                return "10"
        return super()._shown_member(name, member, voice)


def once_per_rules(function: F) -> F:
    """Keep what `function(rules, *key)` gives on the rules object, which it lives and dies with."""

    @functools.wraps(function)
    def kept(rules: Options, *key: object) -> Any:
        try:
            return rules._tables[function, key]
        except KeyError:
            table = rules._tables[function, key] = function(rules, *key)
            return table

    return cast("F", kept)
