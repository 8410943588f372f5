"""The options of Napoleon. What each one means is in the message catalogues."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Literal, Self, TypedDict, TypeVar, cast

from attrs import frozen

from trickrules.core.errors import RulesError
from trickrules.core.i18n import say
from trickrules.core.option_types import Choice, Count, Flag, Numbers, Several, Unsettable, Written
from trickrules.core.options import GameOptions, Reading, Settings, option
from trickrules.core.text import keyword, quoted
from trickrules.napoleon import option_values as v
from trickrules.napoleon.actions import Bid, write_bid
from trickrules.napoleon.cards import (
    ALL_CARDS,
    BIG_JOKER,
    LITTLE_JOKER,
    RANKS,
    SUITS,
    Card,
    Cards,
    CardTuple,
    Suit,
    as_rank,
    cards_in,
    mask_of,
)
from trickrules.napoleon.notation import as_bid
from trickrules.napoleon.power_cards import (
    MOST_POWER_CARDS,
    OFF_LISTS,
    AnyPower,
    PowerCard,
    Ranking,
    is_unlisted,
)
from trickrules.napoleon.settings import NapoleonSettings

F = TypeVar("F", bound=Callable[..., Any])
_MOST = 99  # of any count: more than a table can use, and few enough to list
_LARGEST_BLIND = 8
_OTHER_ACES = (Card("AC"), Card("AD"), Card("AH"))


def _not_a_joker(given: Any) -> Card:
    if (card := Card(given)).suit is None:
        raise RulesError(say("napoleon.error.removed_joker", jokers="napoleon.jokers"))
    return card


def _other_ace(given: Any) -> Card:
    if (card := Card(given)) not in _OTHER_ACES:
        raise RulesError
    return card


def _a_mighty(rules: Options) -> bool:
    named = (one for it in rules.compiled.power_cards for one in (it.card, *it.beside, *it.unless))
    is_mentioned = "mighty" in (*rules.free_cards, *rules.unforced_cards, *named)
    return is_mentioned or _power("mighty", "yoromeki", "kari_jack")(rules)


def _a_joker(rules: Options) -> bool:
    return rules.jokers > 0


def _may_all_pass(rules: Options) -> bool:
    return not rules.first_must_bid


def _summons(rules: Options) -> bool:
    return rules.jokers > 0 and bool(rules.joker_summons)


def _a_blind(rules: Options) -> bool:
    return rules.blind_size > 0


def _discards_first(rules: Options) -> bool:
    return _a_blind(rules) and rules.may_call_own_card and rules.call_timing == "after_exchange"


def _a_table(rules: Options) -> bool:
    return rules.scoring is v.BuiltInScoring.TABLE


def _power(*names: str) -> Callable[[Options], bool]:
    return lambda rules: not set(names).isdisjoint(rules.settings.active_members("ranking"))


_EVERY_CARD = mask_of(ALL_CARDS)
_SUITED = ALL_CARDS[:52]
_REMOVABLE = Written(_not_a_joker, "napoleon.allowed.suited_card", every=_SUITED)
_POINTS = v.Ranks(Written(as_rank, "napoleon.allowed.rank", tuple(reversed(RANKS))))
_BID_SUITS = Several(Written(Suit, "napoleon.allowed.suit", tuple(Suit)), ordered=True)
_BID = Unsettable(Written(as_bid, "napoleon.allowed.bid", write=write_bid))
_USUAL, _EVERY = (Card("3C"), v.TrumpCard("3")), (*map(v.TrumpCard, RANKS), *_SUITED)
_SUMMONER = Written(v.as_summoner, "napoleon.allowed.summoner", _USUAL, every=_EVERY)
_OTHER_ACE = Unsettable(Written(_other_ace, "napoleon.allowed.other_ace", _OTHER_ACES))
_RANKING = Ranking(AnyPower(v.BuiltInPower, v.Power), ordered=True, container=v.Members)
_OFF = Several(AnyPower((*v.BuiltInPower, *v.Trumps), v.Power), container=v.Members)
_SUIT_ORDER = v.SuitOrder(Written(Suit, "napoleon.allowed.real_suit", SUITS), ordered=True)
_SCORES = Numbers((0, 5), "napoleon.allowed.scores")


@frozen(kw_only=True, slots=False, repr=False)
class Options(GameOptions):
    """The defaults are the preset `napoleon-jp`."""

    game = "napoleon"
    other_keys = ("power_cards",)

    players: int = option(5, Count(4, 7))
    jokers: int = option(0, Count(0, 2))
    removed_cards: CardTuple[Card] = option([], Several(_REMOVABLE, container=CardTuple))
    hand_size: int | None = option(None, Unsettable(Count(1, _MOST)))
    point_ranks: tuple[str, ...] = option("AKQJT", _POINTS)
    min_bid: int = option(10, Count(1, _MOST), Reading(10), Reading(9, bid_suits=[]))
    max_bid: int | None = option(None, Unsettable(Count(1, _MOST)))
    bid_suits: tuple[Suit, ...] = option(
        "C D H S", _BID_SUITS, Reading("C D H S"), Reading("C D H S N")
    )
    suit_breaks_ties: bool = option(
        True, Flag(), Reading(True, bid_suits="C D H S"), needs=lambda it: len(it.bid_suits) > 1
    )
    bid_order: v.BidOrder = option("turns", Choice(v.BidOrder))
    bid_direction: v.Direction = option(
        "clockwise", Choice(v.Direction), Reading("clockwise", bid_suits="C D H S")
    )
    pass_is_final: bool = option(False, Flag(), Reading(False))
    top_bid_ends_auction: bool = option(False, Flag())
    misdeal: int | None = option(None, Unsettable(Count(0, _MOST)))
    first_must_bid: bool = option(False, Flag())
    all_pass_rounds: int = option(1, Count(1, _MOST), Reading(1), needs=_may_all_pass)
    all_pass: v.AllPass = option(
        "redeal", Choice(v.AllPass), Reading("redeal"), Reading("mighty"), needs=_may_all_pass
    )
    forced_bid: Bid | None = option(None, _BID, needs=lambda it: it.compiled.forced_bid)
    call_timing: v.CallTiming = option("before_exchange", Choice(v.CallTiming), needs=_a_blind)
    may_call_own_card: bool = option(True, Flag())
    may_call_discard: bool = option(True, Flag(), needs=_discards_first)
    blind_open: bool = option(False, Flag(), needs=_a_blind)
    blind_shown: bool = option(
        False, Flag(), Reading(False), needs=lambda it: _a_blind(it) and not it.blind_open
    )
    discards_shown: v.DiscardsShown = option(
        "points", Choice(v.DiscardsShown), Reading("points"), needs=_a_blind
    )
    discarded_points: v.DiscardedPoints = option(
        "allies",
        Choice(v.DiscardedPoints),
        *(Reading("allies", discards_shown="points"), Reading("nobody")),
        needs=_a_blind,
    )
    discarded_points_raise_contract: bool = option(False, Flag(), needs=_a_blind)
    trump_change_cost: int | None = option(None, Unsettable(Count(0, _MOST)), needs=_a_blind)
    opening_leader: v.OpeningLeader = option("napoleon", Choice(v.OpeningLeader))
    opening_lead_bans: tuple[v.LeadBan, ...] = option(
        [], Several(Choice(v.LeadBan)), Reading([], opening_leader="left")
    )
    opening_follow_bans: tuple[v.LeadBan, ...] = option([], Several(Choice(v.LeadBan)))
    bans: tuple[v.Ban, ...] = option(
        [], Several(Choice((), v.Ban), ordered=True), needs=lambda it: it.bans
    )
    free_cards: tuple[v.FreeCard, ...] = option(["joker"], Several(Choice(v.FreeCard)))
    unforced_cards: tuple[v.UnforcedCard, ...] = option([], Several(Choice(v.UnforcedCard)))
    off_suit_face_down: bool = option(False, Flag())
    joker_is_trump: bool = option(False, Flag(), needs=_a_joker)
    joker_lead: v.JokerLead = option(
        "named",
        Choice(v.JokerLead),
        Reading("named", jokers=2),
        needs=lambda it: it.compiled.has_suitless_joker,
    )
    weak_joker_lead: v.JokerLead | None = option(
        None,
        Unsettable(Choice(v.JokerLead)),
        needs=lambda it: it.compiled.has_suitless_joker and it.compiled.weak_tricks,
    )
    joker_summons: tuple[Card | v.TrumpCard, ...] = option(
        [], v.Summoners(_SUMMONER, ordered=True), needs=_a_joker
    )
    summon_is_automatic: bool = option(False, Flag(), needs=_summons)
    first_summon_trick: int = option(1, Count(1, _MOST), needs=_summons)
    last_summon_trick: int | None = option(None, Unsettable(Count(1, _MOST)), needs=_summons)
    napoleon_may_demand: bool = option(False, Flag())
    ranking: tuple[v.BuiltInPower | PowerCard | v.Power, ...] = option(
        "yoromeki mighty right_jack left_jack", _RANKING
    )
    first_trick_off: tuple[v.BuiltInPower | v.Trumps | PowerCard | v.Power, ...] = option([], _OFF)
    last_trick_off: tuple[v.BuiltInPower | v.Trumps | PowerCard | v.Power, ...] = option([], _OFF)
    weak_joker_tricks: int = option(0, Count(0, _MOST), needs=_power("joker", "led_joker"))
    same_two_in_trump: bool = option(True, Flag(), needs=_power("same_two"))
    same_two_with_joker: bool = option(
        False, Flag(), needs=lambda it: it.jokers and "same_two" in it.ranking
    )
    yoromeki_counter: bool = option(False, Flag(), needs=_power("yoromeki"))
    mighty_when_spades: Card | None = option(None, _OTHER_ACE, needs=_a_mighty)
    plain_jacks_low: bool = option(False, Flag())
    suit_order: tuple[Suit, ...] = option([], _SUIT_ORDER)
    stop_when_decided: v.Stopping = option("never", Choice(v.Stopping), Reading("public"))
    all_points: v.AllPoints = option("win", Choice(v.AllPoints))
    scoring: v.BuiltInScoring | v.Scoring = option("win_loss", Choice(v.BuiltInScoring, v.Scoring))
    scores_won: tuple[int, ...] = option([], _SCORES, needs=_a_table)
    scores_lost: tuple[int, ...] = option([], _SCORES, needs=_a_table)
    scores_all_points: tuple[int, ...] = option([], _SCORES, needs=_a_table)
    double_from_bid: int | None = option(None, Unsettable(Count(1, _MOST)), needs=_a_table)

    def __attrs_post_init__(self) -> None:
        dealing = "hand_size players removed_cards jokers"
        pack = {"cards": len(self.compiled.pack), "players": self.players, "size": self.hand_size}
        if self.cards_per_hand < 1 or self.blind_size < 0:
            raise self._clash("too_few_cards" if self.hand_size else "no_blind", dealing, **pack)
        if (blind := self.blind_size) > _LARGEST_BLIND:
            raise self._clash("large_blind", dealing, **pack, blind=blind, most=_LARGEST_BLIND)
        most, bid = self.compiled.highest_bid, self.forced_bid
        if self.min_bid > most:
            case = "no_bid.max" if self.max_bid else "no_bid.points"
            limits = "max_bid" if self.max_bid else "point_ranks removed_cards"
            raise self._clash(case, f"min_bid {limits}", least=self.min_bid, most=most)
        fits = bid and bid.suit in (self.bid_suits or [None]) and 1 <= bid.count <= most
        if self.all_pass in ("forced", "mighty") and not fits:
            suits = " ".join(self.bid_suits)
            case = "forced.suited" if suits else "forced.bare"
            raise self._clash(case, "forced_bid all_pass bid_suits", most=most, suits=suits)
        if self.discarded_points_raise_contract and self.discards_shown is v.DiscardsShown.NONE:
            raise self._clash("hidden_discards", "discarded_points_raise_contract discards_shown")
        if _a_table(self) and not (self.scores_won and self.scores_lost):
            raise self._clash("no_scores", "scoring scores_won scores_lost")
        if self.suit_order and set(self.suit_order) != set(SUITS):
            raise self._clash("four_suits", "suit_order")
        if len({keyword(str(power)) for power in self.ranking}) < len(self.ranking):
            raise self._clash("same_name", "ranking")
        if len(self.compiled.power_cards) > MOST_POWER_CARDS:
            raise self._clash("power_card.too_many", "ranking", most=MOST_POWER_CARDS)
        for off in OFF_LISTS:
            if unlisted := [it.name for it in getattr(self, off) if is_unlisted(it, self.ranking)]:
                raise self._clash("power_card.unlisted", f"{off} ranking", name=quoted(unlisted[0]))

    @cached_property
    def cards_per_hand(self) -> int:
        """`hand_size`, or else the largest hand that leaves a blind of at least 2."""
        return self.hand_size or (len(self.compiled.pack) - 2) // self.players

    @cached_property
    def blind_size(self) -> int:
        """How many cards are left over after the deal."""
        return len(self.compiled.pack) - self.players * self.cards_per_hand

    @cached_property
    def total_points(self) -> int:
        """How many point cards the pack has."""
        return self.compiled.point_mask.bit_count()

    @cached_property
    def compiled(self) -> CompiledRules:
        return CompiledRules(self)

    @cached_property
    def settings(self) -> Settings[Self]:
        return NapoleonSettings(self)


class CompiledRules:
    """What follows from the options alone, worked out once for the engine."""

    def __init__(self, rules: Options) -> None:
        self.rules = rules
        absent = mask_of([*rules.removed_cards, *(BIG_JOKER, LITTLE_JOKER)[rules.jokers :]])
        self.pack_mask = _EVERY_CARD & ~absent
        self.pack = cards_in(self.pack_mask)
        self.pack_bits = tuple([card.bit for card in self.pack])
        self.point_mask = mask_of(card for card in self.pack if card.rank in rules.point_ranks)
        self.highest_bid = rules.max_bid or self.point_mask.bit_count()
        self.power_cards = [power for power in rules.ranking if isinstance(power, PowerCard)]
        always_trumps = rules.joker_is_trump and Suit.NO_TRUMP not in rules.bid_suits
        self.has_suitless_joker = rules.jokers > 0 and not always_trumps
        can_force = rules.all_pass in ("forced", "mighty") and not rules.first_must_bid
        self.forced_bid = rules.forced_bid if can_force else None
        self.cache: dict[tuple[Any, ...], Any] = {}  # for `once_per_rules`

    @cached_property
    def powerless(self) -> dict[int, frozenset[str]]:
        """The powers that do not work on each trick."""
        numbers = range(1, self.rules.cards_per_hand + 1)
        return {n: frozenset().union(*self.switched_off(n).values()) for n in numbers}

    @cached_property
    def weak_tricks(self) -> frozenset[int]:
        """The tricks on which a joker has no power of its own."""
        powers = {"joker", "led_joker"}.intersection(self.rules.ranking)
        return frozenset(number for number, off in self.powerless.items() if powers <= off)

    @cached_property
    def joker_is_powerless(self) -> bool:
        """Whether there is a joker, and nothing ranks it. A `Power` might, so that counts too."""
        rules = self.rules
        ranks_it = (
            isinstance(it, v.Power) or getattr(it, "card", it) in ("joker", "led_joker", "BJ", "LJ")
            for it in rules.ranking
        )
        return rules.jokers > 0 and not rules.joker_is_trump and not any(ranks_it)

    def switched_off(self, number: int) -> dict[str, set[str]]:
        """Return the powers that do not work on this trick, by the option that says so."""
        rules = self.rules
        tricks_left = rules.cards_per_hand - number
        is_late = tricks_left < rules.weak_joker_tricks
        return {
            "first_trick_off": set(map(str, rules.first_trick_off)) if number == 1 else set(),
            "last_trick_off": set(map(str, rules.last_trick_off)) if tricks_left == 0 else set(),
            "weak_joker_tricks": {"joker", "led_joker"} if is_late else set(),
        }


def once_per_rules(function: F) -> F:
    """Cache `function(rules, *key)` on the rules object, so that it is freed with the rules."""

    @functools.wraps(function)
    def kept(rules: Options, *key: object) -> Any:
        try:
            return rules.compiled.cache[function, key]
        except KeyError:
            table = rules.compiled.cache[function, key] = function(rules, *key)
            return table

    return cast("F", kept)


_Unset = Literal["unset"] | None
_Powers = Iterable[
    v.BuiltInPower
    | PowerCard
    | v.Power
    | Literal["called", "yoromeki", "mighty", "joker", "led_joker"]
    | Literal["kari_jack", "right_jack", "left_jack", "same_two"]
    | Literal["club_four", "joker_yoromeki", "counter_counter", "right_yoromeki", "left_yoromeki"]
    | Literal["yoromeki_theft", "right_theft", "left_theft", v.Trumps.TRUMP, "trump"]
]
_Bans = Iterable[v.LeadBan | Literal["trump", "spades", "joker", "called"]]
_JokerLead = v.JokerLead | Literal["named", "trump", "next_card"]


class Changes(TypedDict, total=False):
    """What a type checker lets `Rules(...)` and `replace(...)` take. A test keeps it in step."""

    players: int
    jokers: int
    removed_cards: Cards
    hand_size: int | _Unset
    point_ranks: Iterable[str]
    min_bid: int
    max_bid: int | _Unset
    bid_suits: Iterable[Suit | str]
    suit_breaks_ties: bool
    bid_order: v.BidOrder | Literal["turns", "free"]
    bid_direction: v.Direction | Literal["clockwise", "counterclockwise"]
    pass_is_final: bool
    top_bid_ends_auction: bool
    misdeal: int | _Unset
    first_must_bid: bool
    all_pass_rounds: int
    all_pass: v.AllPass | Literal["redeal", "open_blind", "forced", "mighty"]
    forced_bid: Bid | str | int | None
    call_timing: v.CallTiming | Literal["before_exchange", "after_exchange"]
    may_call_own_card: bool
    may_call_discard: bool
    blind_open: bool
    blind_shown: bool
    discards_shown: v.DiscardsShown | Literal["points", "all", "none"]
    discarded_points: (
        v.DiscardedPoints | Literal["allies", "napoleon", "first_trick", "nobody", "forbidden"]
    )
    discarded_points_raise_contract: bool
    trump_change_cost: int | _Unset
    opening_leader: v.OpeningLeader | Literal["napoleon", "left"]
    opening_lead_bans: _Bans
    opening_follow_bans: _Bans
    bans: Iterable[v.Ban]
    free_cards: Iterable[v.FreeCard | Literal["joker", "called", "mighty"]]
    unforced_cards: Iterable[v.UnforcedCard | Literal["mighty", "right_jack", "left_jack"]]
    off_suit_face_down: bool
    joker_is_trump: bool
    joker_lead: _JokerLead
    weak_joker_lead: _JokerLead | _Unset
    joker_summons: Iterable[Card | v.TrumpCard | str]
    summon_is_automatic: bool
    first_summon_trick: int
    last_summon_trick: int | _Unset
    napoleon_may_demand: bool
    ranking: _Powers
    first_trick_off: _Powers
    last_trick_off: _Powers
    weak_joker_tricks: int
    same_two_in_trump: bool
    same_two_with_joker: bool
    yoromeki_counter: bool
    mighty_when_spades: Card | Literal["AC", "AD", "AH"] | _Unset
    plain_jacks_low: bool
    suit_order: Iterable[Suit | str]
    stop_when_decided: v.Stopping | Literal["never", "announced", "public"]
    all_points: v.AllPoints | Literal["win", "lose_unless_bid", "lose"]
    scoring: v.BuiltInScoring | v.Scoring | Literal["win_loss", "flat", "by_bid", "margin", "table"]
    scores_won: Iterable[int] | str
    scores_lost: Iterable[int] | str
    scores_all_points: Iterable[int] | str
    double_from_bid: int | _Unset
