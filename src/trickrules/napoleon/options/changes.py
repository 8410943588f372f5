"""What a type checker lets `Rules(...)` and `replace(...)` take. A test keeps it in step."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from trickrules.napoleon.actions import Bid
from trickrules.napoleon.cards import Card, Cards, Suit
from trickrules.napoleon.options import values as v

_Unset = Literal["unset"] | None
_Powers = Iterable[
    v.BuiltInPower
    | v.Power
    | Literal["called", "yoromeki", "mighty", "joker", "led_joker"]
    | Literal["kari_jack", "right_jack", "left_jack", "same_two"]
    | Literal[v.Trumps.TRUMP, "trump"]
]
_Bans = Iterable[v.LeadBan | Literal["trump", "spades", "joker", "called"]]
_JokerLead = v.JokerLead | Literal["named", "trump", "next_card"]


class Changes(TypedDict, total=False):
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
    all_pass_rounds: int
    all_pass: v.AllPass | Literal["redeal", "open_blind", "forced"]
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
    stop_when_decided: v.Stopping | Literal["never", "announced", "public"]
    all_points: v.AllPoints | Literal["win", "lose_unless_bid", "lose"]
    scoring: v.BuiltInScoring | v.Scoring | Literal["win_loss", "flat", "by_bid", "margin", "table"]
    scores_won: Iterable[int] | str
    scores_lost: Iterable[int] | str
    scores_all_points: Iterable[int] | str
    double_from_bid: int | _Unset
