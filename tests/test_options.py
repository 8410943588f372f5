import pickle
import subprocess
import sys

import pytest
from setups import BRIDGE, COMMON, JOKER, JP, QK, TW, text

import trickrules
from trickrules import RulesError, napoleon, qk


@pytest.mark.parametrize(
    ("rules", "hand", "blind", "points"),
    [
        (JP, 10, 2, 20),
        (JOKER, 10, 3, 20),
        (TW, 10, 4, 16),
        (JP.replace(players=4), 12, 4, 20),
        (JP.replace(players=4, hand_size=13), 13, 0, 20),
        (TW.replace(players=7), 7, 5, 16),
        (JP.replace(removed_cards="2C 2D AH"), 9, 4, 19),
        (TW.replace(jokers=0), 10, 2, 16),
    ],
)
def test_sizes(rules, hand, blind, points):
    assert (rules.cards_per_hand, rules.blind_size, rules.total_points) == (hand, blind, points)


def test_one_joker_is_the_big_one():
    assert text(JOKER.pack[-2:]) == "AS BJ"


def test_the_further_presets_are_these_changes():
    assert (
        JP.with_power("same_two").replace(
            min_bid=13,
            first_trick_off=["same_two"],
            discarded_points="first_trick",
            all_points="lose_unless_bid",
            scoring="flat",
        )
        == COMMON
    )
    assert JP.diff(JP.replace(min_bid=13)) == {"min_bid": (10, 13)}
    assert set(TW.diff(BRIDGE)) == {
        *("bid_suits", "bid_direction", "blind_shown", "discards_shown", "discarded_points"),
        *("discarded_points_raise_contract", "trump_change_cost", "opening_lead_bans"),
        *(
            "joker_summons",
            "first_summon_trick",
            "last_summon_trick",
            "weak_joker_tricks",
            "scoring",
        ),
    }
    assert (napoleon.Rules(), qk.Rules()) == (napoleon.JAPANESE, qk.STANDARD)


def test_plain_and_typed_values_are_the_same_rules():
    typed = JP.replace(
        forced_bid=napoleon.Bid(12, napoleon.Suit.SPADES),
        removed_cards=[napoleon.Card("2C")],
        blind_shown=True,
    )
    assert typed == JP.replace(**{"Forced-Bid": "12s", "removed_cards": "♣2", "blind_shown": "YES"})
    assert TW.replace(trump_change_cost=None) == TW.replace(trump_change_cost="unset")
    assert JP.replace(free_cards="called joker") == JP.replace(free_cards=["joker", "called"])
    assert JP.replace(point_ranks="10JQKA") == JP
    assert TW.replace(joker_summons="Trump 3, trump-5") == TW


@pytest.mark.parametrize(
    ("rules", "options", "cause"),
    [
        (JP, {"min_bids": 13}, "Did you mean 'min_bid'"),
        (JP, {"all_pass": "redael"}, "one of redeal, open_blind, forced"),
        (JP, {"ranking": ["mighty", "yoromecki"]}, "Did you mean 'yoromeki'"),
        (JP, {"ranking": ["mighty", "mighty"]}, "twice"),
        (JP, {"ranking": {"mighty", "joker"}}, "order matters"),
        (JP, {"players": 3}, "from 4 to 7"),
        (JP, {"players": True}, "whole number"),
        (JP, {"players": None}, "whole number"),
        (JP, {"blind_shown": 1}, "true or false"),
        (JP, {"min_bid": 21}, "No bid is possible"),
        (JP, {"max_bid": 9}, "No bid is possible"),
        (JP, {"hand_size": 11}, "Too few cards"),
        (JP, {"hand_size": 8}, "blind of 12"),
        (JP, {"all_pass": "forced"}, "needs a forced_bid"),
        (JP, {"all_pass": "forced", "forced_bid": 12}, "with a suit"),
        (TW, {"all_pass": "forced", "forced_bid": "12S"}, "with no suit"),
        (JP, {"all_pass_rounds": 0}, "from 1"),
        (JP, {"trump_change_cost": -1}, "from 0"),
        (JP, {"removed_cards": "BJ"}, "set by jokers"),
        (JP, {"joker_summons": "3C 4C 5C"}, "only two"),
        (TW, {"discards_shown": "none"}, "give hidden discards away"),
        (QK, {"players": 5}, "Too few cards"),
        (QK, {"cut_number": 1729}, "cannot both be"),
        (QK, {"min_bid": 13}, "qk has no option"),
        (QK, {"primes": napoleon.Power("mine", print)}, "your own PrimeFilter"),
    ],
)
def test_bad_options(rules, options, cause):
    with pytest.raises(RulesError, match=cause):
        rules.replace(**options)


def test_wrong_names_get_the_nearest_right_one():
    with pytest.raises(RulesError, match="Did you mean 'hand_size'"):
        qk.Rules(handsize=7)
    with pytest.raises(RulesError, match="Did you mean 'napoleon-jp'"):
        trickrules.preset("napolean-jp")


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (lambda hands: JP.start([hands[0], *hands[:4]]), "appears 2 times"),
        (lambda hands: JP.start(hands[:4]), "need 5 hands"),
        (lambda hands: JP.start([["BJ"], *hands[1:]]), "BJ is not in the pack"),
        (lambda hands: JP.start(hands, first=5), "from 0 to 4"),
        (lambda hands: QK.start(["22222", "3"]), "2 appears 5 times, but the pack has 4"),
        (lambda hands: QK.start(["2", ""]), "Seat 1 has no cards"),
        (lambda hands: QK.deal(1.5), "A seed is"),
    ],
)
def test_bad_deals(start, cause):
    with pytest.raises(RulesError, match=cause):
        start(JP.deal(1).hands)


def test_a_short_hand_names_the_missing_card():
    state = JP.deal(1)
    first, *others = state.hands
    with pytest.raises(RulesError, match=f"Seat 0 has 9 cards, not 10. Not dealt: {first[0]}."):
        JP.start([first[1:], *others], state.blind)


def test_cards_left_out_follow_in_order():
    assert text(QK.start(["AAA", "22"], "KX").deck[:6]) == "K X A 2 2 3"


def test_without_a_seed_deals_differ():
    assert JP.deal() != JP.deal()


def test_an_own_rule_is_equal_by_name_and_may_not_take_a_built_in_one():
    assert napoleon.Power("mine", print) == napoleon.Power("mine", repr)
    for kind, name in [
        (napoleon.Power, "Mighty"),
        (napoleon.Scoring, "flat"),
        (qk.PrimeFilter, "twin"),
    ]:
        with pytest.raises(RulesError, match="built in"):
            kind(name, print)


def test_rules_that_are_equal_do_not_share_tables():
    first, last = (
        JP.with_power(napoleon.Power("mine", lambda trick, at=at: trick.cards[at]))
        for at in (0, -1)
    )
    assert [rules.resolve_trick("2C 3C", trump="H").winner for rules in (first, last)] == [0, 1]


def test_cached_tables_are_not_pickled():
    rules = JP.replace(min_bid=11)
    fresh = pickle.dumps(rules)
    rules.deal(1).legal_actions()
    assert pickle.dumps(rules) == fresh


def test_a_power_takes_its_customary_place():
    assert text(JP.with_power("joker").ranking) == "yoromeki mighty joker right_jack left_jack"
    assert JP.with_power("mighty") == JP


def test_the_sheet_marks_readings_and_house_rules():
    lines = JP.replace(jokers=1).describe().splitlines()
    assert {"Lowest bid: 10 †", "Jokers: 1, with no power *", "Players: 5"} <= set(lines)
    assert len(lines) <= 50


def test_importing_the_package_is_light():
    code = "import sys, trickrules; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    heavy = {"click", "cattrs", "tomli_w", "numpy", "scipy", "joblib", "matplotlib", "hypothesis"}
    assert "trickrules" in loaded.stdout.split()
    assert not {*heavy, "tomllib"} & set(loaded.stdout.split())  # no catalogue is read either
