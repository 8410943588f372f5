"""The presets as data. The names before the options are the values that are our reading (†)."""

from __future__ import annotations

from trickrules.core.options import Source

_JAPANESE = Source({}).varied(
    "min_bid",
    "bid_suits",
    "suit_breaks_ties",
    "bid_direction",
    "pass_is_final",
    "all_pass_rounds",
    "all_pass",
    "blind_shown",
    "discards_shown",
    "discarded_points",
)

_TAIWANESE = Source({}).varied(
    "min_bid",
    "pass_is_final",
    "all_pass_rounds",
    "all_pass",
    "blind_shown",
    "discarded_points",
    "joker_lead",
    jokers=2,
    point_ranks="AKQJ",
    min_bid=9,
    bid_suits=[],
    bid_direction="counterclockwise",
    call_timing="after_exchange",
    discards_shown="all",
    discarded_points="nobody",
    discarded_points_raise_contract=True,
    trump_change_cost=2,
    opening_leader="left",
    opening_lead_bans=["trump"],
    free_cards=["joker", "called"],
    joker_summons=["trump 3", "trump 5"],
    first_summon_trick=2,
    napoleon_may_demand=True,
    ranking=["called", "joker"],
)

SOURCES = {
    "napoleon-jp": _JAPANESE,
    "napoleon-jp-common": _JAPANESE.varied(
        min_bid=13,
        ranking=["yoromeki", "mighty", "right_jack", "left_jack", "same_two"],
        first_trick_off=["same_two"],
        discarded_points="first_trick",
        all_points="lose_unless_bid",
        scoring="flat",
    ),
    "napoleon-jp-joker": _JAPANESE.varied(
        jokers=1,
        min_bid=12,
        all_pass_rounds=2,
        discarded_points="first_trick",
        ranking=["yoromeki", "mighty", "joker", "right_jack", "left_jack", "same_two"],
        first_trick_off=["same_two"],
        joker_summons=["3C"],
        summon_is_automatic=True,
        scoring="flat",
    ),
    "napoleon-tw": _TAIWANESE,
    "napoleon-tw-bridge": _TAIWANESE.varied(
        "bid_suits",
        "opening_lead_bans",
        bid_suits=["C", "D", "H", "S", "N"],
        bid_direction="clockwise",
        blind_shown=True,
        discards_shown="none",
        discarded_points="allies",
        discarded_points_raise_contract=False,
        trump_change_cost=None,
        opening_lead_bans=[],
        joker_summons=["trump 2", "trump 3"],
        first_summon_trick=1,
        last_summon_trick=3,
        weak_joker_tricks=3,
        scoring="margin",
    ),
}
