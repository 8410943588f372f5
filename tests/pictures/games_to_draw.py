"""Games for the picture tests."""

import random

import trickrules

JP, TW, QK = map(trickrules.preset, ["napoleon-jp", "napoleon-tw", "qk"])

TABLES = {
    **trickrules.PRESETS,
    "four": JP.replace(players=4, discards_shown="none", discarded_points="napoleon"),
    "six": JP.replace(players=6, all_pass="open_blind"),
    "seven": TW.replace(players=7),
    "no blind": JP.replace(players=4, hand_size=13),
    "crowd": QK.replace(players=12, packs=4, hand_size=5, play_for_places=True),
    "huge hands": QK.replace(packs=4, hand_size=100, max_cards=3),
}

AWKWARD = [
    "<script>alert(1)</script>",
    "</script><img src=x onerror=alert(1)>",
    "\"a\" & 'b' ]]> <!-- $title {n}",
    "nul\x00 bell\x07 escape\x1b \ud800 \uffff \u202eflipped",
    "とても長い名前" * 30,
]


def played(rules, moves, seed=1):
    state, rng = rules.deal(seed), random.Random(seed)
    for _ in range(moves):
        if not state.is_over:
            state = state.apply(state.random_action(rng))
    return state


def passed_out():
    state = JP.deal(1)
    while not state.is_over:
        state = state.apply("pass")
    return state
