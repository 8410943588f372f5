import pytest
from setups import BRIDGE, COMMON, JOKER, JP, TW, after, dealt

from trickrules import RulesError
from trickrules.napoleon import Card, Power

COUNTER = JP.replace(yoromeki_counter=True)
MIGHTY_FIRST = JP.replace(ranking="mighty right_jack yoromeki")
LED = JOKER.replace(ranking="mighty led_joker right_jack")
WITH_JOKER = JOKER.replace(ranking="same_two", same_two_with_joker=True)
POWERLESS = TW.replace(ranking=[])


@pytest.mark.parametrize(
    ("rules", "cards", "table", "card", "rule"),
    [
        (JP, "5C 9C TC KC 2C", {}, "KC", "highest_card"),
        (JP, "5C AD KS 4C 3C", {}, "5C", "highest_card"),
        # The Japanese account's ladder, with diamonds as trumps.
        (JP, "AC 2D KC QC TC", {"trump": "D"}, "2D", "trump"),
        (JP, "TD AD KD QD 2D", {"trump": "D"}, "AD", "trump"),
        (JP, "AD JH KD QD 2D", {"trump": "D"}, "JH", "left_jack"),
        (JP, "AD JH JD QD 2D", {"trump": "D"}, "JD", "right_jack"),
        (JP, "AD JH JD AS 2D", {"trump": "D"}, "AS", "mighty"),
        (JP, "AD JH JD AS QH", {"trump": "D"}, "QH", "yoromeki"),
        (JP, "KH QH 2H 3H 4H", {"trump": "D"}, "KH", "highest_card"),
        (JP, "KS JC QS 2S 3S", {"trump": "S"}, "JC", "left_jack"),
        (JP, "5C AS QH JH 3C", {}, "QH", "yoromeki"),
        (JP.without_power("yoromeki"), "5C AS QH JH 3C", {}, "AS", "mighty"),
        (JP, "5C AS QH KH 3C", {}, "QH", "yoromeki"),
        (COUNTER, "5C AS QH KH 3C", {}, "KH", "yoromeki"),
        (COUNTER, "5C AS 2H KH 3C", {}, "AS", "mighty"),
        (MIGHTY_FIRST, "5C AS QH JH 3C", {}, "JH", "right_jack"),
        (MIGHTY_FIRST, "5C AS QH 4C 3C", {}, "QH", "yoromeki"),
        (JP.replace(first_trick_off="yoromeki"), "5C AS QH 4C 3C", {"number": 1}, "AS", "mighty"),
        (JP, "5C 2C AC KC 3C", {}, "AC", "highest_card"),
        (COMMON, "5C 2C AC KC 3C", {}, "2C", "same_two"),
        (COMMON, "5C 2C AC KC 3D", {}, "AC", "highest_card"),
        (COMMON, "5C 2C AC KC 3C", {"number": 1}, "AC", "highest_card"),
        (COMMON, "5S 2S AS KS 3S", {"number": 1}, "AS", "mighty"),
        (COMMON, "5D 2D JD KD 3D", {"number": 1}, "JD", "left_jack"),
        (COMMON, "5D 2D JD KD 3D", {}, "JD", "left_jack"),
        (COMMON.with_power("same_two", above="left_jack"), "5D 2D JD KD 3D", {}, "2D", "same_two"),
        (COMMON, "5H 2H AH KH 3H", {}, "2H", "same_two"),
        (COMMON.replace(same_two_in_trump=False), "5H 2H AH KH 3H", {}, "AH", "trump"),
        (WITH_JOKER, "5C 2C BJ KC 4C", {}, "2C", "same_two"),
        (WITH_JOKER.replace(same_two_with_joker=False), "5C 2C BJ KC 4C", {}, "KC", "highest_card"),
        (WITH_JOKER.replace(players=4), "BJ AC TC KC", {"trump": "C", "asked": "C"}, "AC", "trump"),
        (JOKER, "5C BJ JH KC 4C", {}, "BJ", "joker"),
        (JOKER, "5C BJ AS KC 4C", {}, "AS", "mighty"),
        (LED, "BJ JH 5C KC 4C", {"asked": "C"}, "BJ", "led_joker"),
        (LED, "5C BJ 6C KC 4C", {}, "KC", "highest_card"),
        # The Taiwanese account's ladder: the called card, the big joker, the little one.
        (TW, "AH LJ BJ 3C KH", {"called": "3C"}, "3C", "called"),
        (TW, "AH LJ BJ 4C KH", {"called": "3C"}, "BJ", "joker"),
        (TW, "AH LJ AS 4C KH", {"called": "3C"}, "LJ", "joker"),
        (TW, "5C AS JD 4C 2C", {}, "5C", "highest_card"),
        (BRIDGE, "5C BJ 6C 4C 2C", {"number": 7}, "BJ", "joker"),
        (BRIDGE, "5C BJ 6C 4C 2C", {"number": 8}, "6C", "highest_card"),
        (BRIDGE, "5C BJ 6C 4C 2C", {"number": 8, "called": "BJ"}, "BJ", "called"),
        (
            BRIDGE.replace(ranking="right_jack left_jack"),
            "5C JH JD AH JS",
            {"trump": "N"},
            "5C",
            "highest_card",
        ),
        # A suitless card without its power.
        (POWERLESS, "BJ 2C 5D 6D 7D", {"asked": "C"}, "2C", "highest_card"),
        (POWERLESS, "BJ 2S 5D 6D LJ", {"asked": "C"}, "BJ", "highest_card"),
        (POWERLESS, "BJ 2S 5D 6D 2H", {"asked": "C"}, "2H", "trump"),
        (POWERLESS, "BJ AS 5D 6D 7D", {"asked": "H"}, "BJ", "trump"),
        (POWERLESS, "5C AC 6C AH 2C", {"called": "AH"}, "AC", "highest_card"),
        (POWERLESS, "5C AC 6C 4C 2C", {"called": "AC"}, "6C", "highest_card"),
        (POWERLESS.with_power("mighty"), "5C AS 6C 4C 2C", {"called": "AS"}, "AS", "mighty"),
        (
            JP.replace(first_trick_off="trump"),
            "5C 2H 6C 4C 2C",
            {"number": 1},
            "6C",
            "highest_card",
        ),
        (JP.replace(first_trick_off="trump"), "5C 2H 6C 4C 2C", {"number": 2}, "2H", "trump"),
        (
            JP.replace(last_trick_off="mighty"),
            "5C AS 6C 4C 2C",
            {"number": 10},
            "6C",
            "highest_card",
        ),
        (JP.replace(last_trick_off="mighty"), "5C AS 6C 4C 2C", {"number": 9}, "AS", "mighty"),
    ],
)
def test_who_wins(rules, cards, table, card, rule):
    trick = rules.resolve_trick(cards, **{"trump": "H"} | table)
    assert (str(trick.card), trick.rule) == (card, f"napoleon.{rule}")
    assert trick.winner == cards.split().index(card)


@pytest.mark.parametrize(
    ("rules", "points"), [(JP, 3), (TW, 2), (JP.replace(point_ranks="A5", min_bid=1), 2)]
)
def test_point_ranks(rules, points):
    assert rules.resolve_trick("5C TC JC AC 2C", trump="H").points == points


def test_part_of_a_trick_gives_who_is_ahead():
    trick = JP.resolve_trick("5C AS", trump="H")
    assert (trick.winner, trick.is_complete) == (1, False)
    assert trick.explain(names=["Aki", "Ben"]) == "So far A♠ is ahead, as mighty. Ben played it."


@pytest.mark.parametrize(
    ("trick", "option"),
    [
        (COMMON.resolve_trick("5C 2C AC KC 3C", trump="H", number=1), "first_trick_off"),
        (BRIDGE.resolve_trick("5C BJ 6C 4C 2C", trump="H", number=9), "weak_joker_tricks"),
        (COUNTER.resolve_trick("5C AS QH KH 3C", trump="H"), "yoromeki_counter"),
    ],
)
def test_a_trick_names_the_option_that_decided_it(trick, option):
    assert option in trick.options


def lucky_seven(trick):
    return Card("7", trick.trump) if Card("7", trick.trump) in trick.cards else None


def test_a_users_own_power():
    rules = JP.with_power(Power("lucky", lucky_seven), above="right_jack")
    trick = rules.resolve_trick("5C 7H JH 4C 2C", trump="H")
    assert (trick.winner, trick.rule) == (1, "napoleon.custom.lucky")
    assert rules.resolve_trick("5C 7H AS 4C 2C", trump="H").rule == "napoleon.mighty"
    off = rules.replace(first_trick_off=["lucky"])
    assert off.resolve_trick("5C 7H JH 4C 2C", trump="H", number=1).winner == 2
    assert rules.without_power("lucky") == JP


def test_a_power_is_given_the_trick_so_far():
    seen = []
    rules = JP.with_power(Power("spy", seen.append))
    start = dealt(rules, "9D", "TD", "AD", "KD", "8D", first=3)
    after(start, "bid 12S; passes; call JC; discard blind; KD; 8D; 9D; TD; AD")
    [trick] = seen
    assert (trick.seats, trick.cards[0], trick.called) == ((3, 4, 0, 1, 2), Card("KD"), Card("JC"))
    assert (trick.trump, trick.asked, trick.number, trick.napoleon) == ("S", "D", 1, 3)


@pytest.mark.parametrize("answer", ["9S", True, 3, "nonsense"])
def test_a_power_must_answer_with_a_card_of_the_trick(answer):
    with pytest.raises(RulesError, match="'odd' must give None or one of"):
        JP.with_power(Power("odd", lambda trick: answer)).resolve_trick("5C 6C", trump="H")


@pytest.mark.parametrize(
    ("rules", "cards", "table", "option", "decides"),
    [
        (JOKER, "5C 2C BJ 9C KC", {}, "same_two_with_joker", False),
        (JOKER.without_power("joker"), "5C 2C BJ 9C KC", {}, "same_two_with_joker", True),
        (COMMON.replace(same_two_in_trump=False), "5H 2H AH KH 3H", {}, "same_two_in_trump", True),
        (COMMON.replace(same_two_in_trump=False), "5H 2H JH KH 3H", {}, "same_two_in_trump", False),
        (POWERLESS, "5C AC 6C", {"called": "AC"}, "free_cards", True),
        (POWERLESS, "5C 2C 6C", {"called": "2C"}, "free_cards", False),
    ],
)
def test_an_option_that_stops_a_card_is_named_only_if_it_would_have_won(
    rules, cards, table, option, decides
):
    assert (option in rules.resolve_trick(cards, trump="H", **table).options) == decides


@pytest.mark.parametrize(
    ("cards", "trump", "winner", "told"),
    [
        ("3S AC AS JS 4S", "S", "AC", "A♣ wins as mighty"),
        ("3S AS 5S JS 4S", "S", "JS", "right jack"),
        ("3S AC QH JS 4S", "S", "QH", "because A♣ is in the trick"),
        ("3S AS QH 5S 4S", "S", "AS", "highest trump"),
        ("3C AC AS JH 4C", "H", "AS", "A♠ wins as mighty"),
    ],
)
def test_mighty_moves_when_spades_are_trumps(cards, trump, winner, told):
    trick = JP.replace(mighty_when_spades="AC").resolve_trick(cards, trump=trump)
    assert (str(trick.card), told in trick.explain()) == (winner, True)


def test_a_free_mighty_moves_too():
    rules = JP.replace(mighty_when_spades="AD", free_cards=["mighty"])
    table = {"hand": "AD AS 3H", "trick": "5H", "trump": "S"}
    assert [rules.judge_play(card, **table).verdict for card in ("AD", "AS")] == [
        "legal",
        "illegal",
    ]
