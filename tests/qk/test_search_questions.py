"""The arguments of `plays` and `ways_out`, and cases that the rules spell out."""

import math

import pytest

from trickrules import qk
from trickrules.core.errors import NotationError, RulesError

RULES = qk.STANDARD


def texts(plays):
    return [str(play) for play in plays]


def ways(rules, hand, **filters):
    return [" ".join(texts(way)) for way in rules.ways_out(hand, **filters)]


@pytest.mark.parametrize(
    ("filters", "cause"),
    [
        ({"size": 0}, "size must be"),
        ({"size": "3"}, "size must be"),
        ({"size": True}, "size must be"),
        ({"kinds": "primes"}, "Did you mean 'prime'"),
        ({"kinds": ""}, "not a kind of play"),
        ({"kinds": 3}, "kinds such as"),
        ({"kinds": [None]}, "not a kind of play"),
        ({"prefix": "Z"}, "not a QK card"),
        ({"prefix": 13}, "Expected QK cards"),
        ({"prefix": "6=2*3"}, "without factors"),
        ({"at_least": -1}, "at_least must be"),
        ({"at_most": 1e9}, "at_most must be"),
        ({"weakest_first": "no"}, "weakest_first must be"),
        ({"limit": 0}, "limit must be"),
    ],
)
def test_a_bad_filter_is_refused_at_the_call(filters, cause):
    with pytest.raises(NotationError, match=cause):
        RULES.plays("A23", **filters)
    with pytest.raises(NotationError, match=cause):
        RULES.deal(1).plays(**filters)


@pytest.mark.parametrize("name", ["max_plays", "max_size", "limit", "kinds", "revolution", "field"])
def test_a_bad_argument_of_ways_out_is_refused_at_the_call(name):
    with pytest.raises(NotationError):
        RULES.ways_out("A23", **{name: 0})


@pytest.mark.parametrize("name", ["sizes", "field", "hand", "rules"])
def test_an_unknown_filter_is_named(name):
    with pytest.raises(NotationError, match=f"no filter '{name}'"):
        RULES.deal(1).plays(**{name: 2})


@pytest.mark.parametrize("question", ["plays", "ways_out"])
def test_impossible_hands(question):
    with pytest.raises(RulesError, match="not in the pack"):
        getattr(RULES.replace(jokers=0), question)("2X")
    with pytest.raises(NotationError, match="at most 216"):
        getattr(RULES, question)("2" * 217)
    assert list(getattr(RULES, question)("")) == []


@pytest.mark.parametrize(
    "filters",
    [
        {"size": 10**30},
        {"size": 3, "field": "QK"},
        {"at_least": 10**5000},
        {"at_least": 50, "at_most": 40},
        {"prefix": "33"},
        {"prefix": "XX"},
        {"kinds": []},
        {"field": "A", "revolution": True, "kinds": "prime"},
    ],
)
def test_filters_that_nothing_passes(filters):
    assert list(RULES.plays("237X", **filters)) == []


def test_ways_to_write_a_filter():
    assert texts(RULES.plays("2357", size=2, kinds="Special, composite")) == ["57"]
    for prefix in ("3", [3], qk.Card(3), qk.Play("3"), "３"):
        assert texts(RULES.plays("37", prefix=prefix)) == ["37", "3"]


def test_order_is_by_number_and_not_by_card():
    assert texts(RULES.plays("79K", size=2)) == ["K9", "K7", "97", "79"]
    assert texts(RULES.plays("9JK", size=2)) == ["9J", "K9"]  # 911 and 139


def test_the_strongest_joker_is_first_in_revolution_too_and_has_no_number():
    assert texts(RULES.plays("27X", size=1, kinds="prime special")) == ["X", "7", "2"]
    assert texts(RULES.plays("27X", field="5", revolution=True)) == ["X", "2"]
    assert texts(RULES.plays("27X", field="5", weakest_first=True)) == ["7", "X"]
    assert texts(RULES.plays("27X", field="5", at_least=0)) == ["7"]


def test_one_play_for_each_choice_of_factor_cards():
    assert len(list(RULES.plays("224", size=1, kinds="composite"))) == 1  # 2*2 or 2^2
    found = RULES.plays("22239Q5", prefix="5Q", kinds="composite", size=2)
    used = sorted("".join(sorted(str(card) for card in play.factor_cards)) for play in found)
    assert used == ["2223", "223", "29"]  # 512 is 2*2^2^3, 2^3^2 and 2^9


def test_a_way_out_does_not_end_on_a_forbidden_joker():
    strict = RULES.replace(joker_finish="foul")
    assert ways(strict, "7X", field="5") == ["X 7"]
    assert "K7 X" not in ways(strict, "7KX", field="QA")
    assert ways(strict, "XX", max_size=1) == []
    assert ways(strict.replace(lone_joker="either"), "XX", max_size=1) == ["X X|X=K"]


def test_a_revolution_turns_the_plays_after_it():
    rules = RULES.replace(revolution_number=64)
    assert "64 A3" in ways(rules, "A346", field="5A")


def test_the_lock_binds_only_the_first_play():
    rules = RULES.replace(twin_lock=True)
    assert ways(rules, "A789", field="59", locked=True, max_plays=2) == ["7A 89"]


def row_of(number):
    return qk.Play(
        [int(digit) or "X" for digit in str(number)], jokers=[0] * str(number).count("0")
    )


@pytest.mark.parametrize(
    "factors",
    [
        [(7, 1), (13, 1)],
        [(2, 3), (1_000_003, 2), (999_999_937, 1)],
        [(10_007, 1), (10_009, 1), (10_037, 3)],
        [(2**89 - 1, 2)],
    ],
)
def test_a_foul_shows_its_factors(factors):
    number = math.prod(prime**exponent for prime, exponent in factors)
    assert RULES.judge_play(row_of(number)).factorization == tuple(factors)


def test_a_foul_that_is_hard_to_factor_shows_what_was_found():
    hard = (2**89 - 1) * (2**107 - 1)
    assert RULES.judge_play(row_of(3 * hard)).factorization == ((3, 1), (hard, 1))


def test_a_search_takes_text_in_in_and_is_not_used_up():
    plays = qk.STANDARD.plays("257")
    assert ("57" in plays, "75" in plays, "?" in plays, "2" in plays) == (True, False, False, True)
    assert list(plays) == list(qk.STANDARD.plays("257"))
    assert ("57", "2") in qk.STANDARD.ways_out("257")
