"""The named rule sets of Napoleon. Records name them, so none may ever change."""

from trickrules.napoleon.rules import Rules

JAPANESE = Rules()
"""The preset `napoleon-jp`."""

TAIWANESE = Rules(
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
"""The preset `napoleon-tw`."""

PRESETS = Rules._named(
    {
        "napoleon-jp": JAPANESE,
        "napoleon-jp-common": JAPANESE.replace(
            min_bid=13,
            ranking=["yoromeki", "mighty", "right_jack", "left_jack", "same_two"],
            first_trick_off=["same_two"],
            discarded_points="first_trick",
            all_points="lose_unless_bid",
            scoring="flat",
        ),
        "napoleon-jp-joker": JAPANESE.replace(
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
        "napoleon-tw": TAIWANESE,
        "napoleon-tw-bridge": TAIWANESE.replace(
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
)
"""Every Napoleon preset, by name."""
