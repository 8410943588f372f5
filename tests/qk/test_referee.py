import math

import pytest
from setups import QK, QUADRUPLET, grounds

from trickrules import NotationError, RulesError
from trickrules.qk import Card, Discard, Draw, Pass, Play, PrimeFilter

NUMBER, EITHER = QK.replace(lone_joker="number"), QK.replace(lone_joker="either")
TWIN, LOCK = QK.replace(primes="twin"), QK.replace(twin_lock=True)


@pytest.mark.parametrize(
    ("play", "number", "expected"),
    [
        # The account's examples.
        ("TA", 101, "legal prime"),
        ("QK", 1213, "legal prime"),
        ("57", 57, "legal cut"),
        ("A729", 1729, "legal revolution"),
        ("6=2*3", 6, "legal composite"),
        ("8=2^3", 8, "legal composite"),
        ("24=2^3*3", 24, "legal composite"),
        ("8=4*2", 8, "foul composite"),
        ("A6=2^4", 16, "legal composite"),
        ("5=2*3", 5, "foul composite"),
        ("XA7|X=0", 17, "illegal leading_zero"),
        ("2=2*3^X|X=0", 2, "illegal leading_zero"),
        ("6=2^A*3", 6, "illegal factor_cards"),
        ("T24=2^AX|X=0", 1024, "legal composite"),
        ("5X|X=7", 57, "legal cut"),
        ("57=3*A9", 57, "legal composite"),
        ("X", None, "legal strongest_joker"),
        # The rest of the rules.
        ("A", 1, "foul prime"),
        ("9A", 91, "foul prime"),
        ("AA", 11, "legal prime"),
        ("J", 11, "legal prime"),
        ("5=5", 5, "illegal factor_cards"),
        ("7=7*A", 7, "illegal factor_cards"),
        ("KQ=2^5*4A", 1312, "legal composite"),
        ("KQ=2*4A*2^4", 1312, "legal composite"),
        ("5Q=2^3^2", 512, "legal composite"),
        ("64=2^3^2", 64, "foul composite"),
        ("4QQK=3^5^6^6^8^8^2A", 4121213, "foul composite"),
        ("AX3", None, "illegal joker"),
        ("6=2*X", 6, "illegal joker"),
        ("XX|X=K", None, "illegal joker"),
        ("AX3|X=0", 103, "legal prime"),
        ("X6=2^X|X=A|X=4", 16, "legal composite"),
        ("X|X=7", 7, "illegal lone_joker"),
        ("X=2*3|X=6", 6, "illegal lone_joker"),
        ("X=2*3", None, "illegal lone_joker"),
    ],
)
def test_plays_on_an_empty_field(play, number, expected):
    ruling = QK.judge_play(play)
    assert (ruling.number, grounds(ruling)) == (number, expected)


@pytest.mark.parametrize(
    ("rules", "play", "table", "expected"),
    [
        (QK, "KQ=2^5*4A", {"field": "QK"}, "legal composite"),
        (QK, "QK", {"field": "QK"}, "illegal strength"),
        (QK, "TA", {"field": "QK"}, "illegal strength"),
        (QK, "TA", {"field": "QK", "revolution": True}, "legal prime"),
        (QK, "QK", {"field": "TA", "revolution": True}, "illegal strength"),
        (QK, "9A", {"field": "QK"}, "illegal strength"),  # illegal is tried before foul
        (QK, "57", {"field": "QK"}, "illegal strength"),
        (QK, "A729", {"field": "2357"}, "illegal strength"),
        (QK, "AA", {"field": "7"}, "illegal size"),
        (QK, "8=2^3", {"field": "7"}, "legal composite"),
        (QK, "X", {"field": "K"}, "legal strongest_joker"),
        (QK, "X", {"field": "2", "revolution": True}, "legal strongest_joker"),
        (QK, "X", {"field": "23"}, "illegal size"),
        (QK, "4=2*2", {"hand": "42"}, "illegal hand"),
        (QK.replace(start_in_revolution=True), "TA", {"field": "QK"}, "legal prime"),
        (QK.replace(max_cards=2), "A23", {}, "illegal max_cards"),
        (QK.replace(max_cards=2), "24=2^3*3", {}, "legal composite"),
        (QK.replace(composites=False), "6=2*3", {}, "illegal factor_cards"),
        (QK.replace(cut_number=None), "57", {}, "foul prime"),
        (QK.replace(cut_number=91), "9A", {}, "legal cut"),
        (QK.replace(revolution_number=None), "A729", {}, "foul prime"),
        (NUMBER, "X", {}, "illegal lone_joker"),
        (NUMBER, "X|X=7", {}, "legal prime"),
        (NUMBER, "X|X=0", {}, "illegal leading_zero"),
        (NUMBER, "X=2*3|X=6", {}, "legal composite"),
        (EITHER, "X", {}, "legal strongest_joker"),
        (EITHER, "X|X=7", {}, "legal prime"),
        (QK, "X", {"hand": "X"}, "legal strongest_joker"),
        (QK.replace(joker_finish="illegal"), "X", {"hand": "X"}, "illegal joker_finish"),
        (QK.replace(joker_finish="foul"), "X", {"hand": "X"}, "foul joker_finish"),
        (QK.replace(joker_finish="foul"), "X", {"hand": "2X"}, "legal strongest_joker"),
        (TWIN, "29", {}, "legal primes"),
        (TWIN, "23", {}, "foul primes"),
        (TWIN, "6=2*3", {}, "foul primes"),
        (TWIN, "9=3^2", {}, "legal composite"),
        (QUADRUPLET, "T9", {}, "legal primes"),
        (QUADRUPLET, "5", {}, "legal primes"),
        (QUADRUPLET, "3", {}, "foul primes"),
        (QUADRUPLET, "29", {}, "foul primes"),
        (QUADRUPLET, "57", {}, "legal cut"),
        (LOCK, "4A", {"field": "3A", "locked": True}, "legal prime"),
        (LOCK, "37", {"field": "3A", "locked": True}, "foul twin_lock"),
        (LOCK, "57", {"field": "3A", "locked": True}, "foul twin_lock"),
        (LOCK, "35=5*7", {"field": "3A", "locked": True}, "foul twin_lock"),
        (LOCK, "X", {"field": "7", "locked": True}, "legal strongest_joker"),
        (QK, "37", {"field": "3A", "locked": True}, "legal prime"),
    ],
)
def test_plays_at_a_table(rules, play, table, expected):
    assert grounds(rules.judge_play(play, **table)) == expected


@pytest.mark.parametrize(
    ("penalty", "play", "cards"),
    [
        ("all_cards", "222", 3),
        ("all_cards", "2222", 4),
        ("all_cards", "5=2*3", 3),
        ("number_cards", "25=2*3", 2),
        ("one", "25=2*3", 1),
        ("all_cards", "5=5", 0),
    ],
)
def test_penalty(penalty, play, cards):
    assert QK.replace(penalty=penalty).judge_play(play).penalty == cards


@pytest.mark.parametrize(
    ("deck", "shortfall", "is_reading"), [(9, 0, False), (1, 2, True), (0, 3, False)]
)
def test_shortfall(deck, shortfall, is_reading):
    ruling = QK.judge_play("222", deck_size=deck)
    assert (ruling.penalty, ruling.shortfall, ruling.is_reading) == (3, shortfall, is_reading)


def test_a_tower_of_any_height_is_a_foul_not_a_hang():
    assert grounds(QK.judge_play("KKK=" + "^".join(["KKK"] * 5000))) == "foul composite"


def test_a_foul_shows_its_factors():
    ruling = QK.judge_play("KQ")
    assert ruling.factorization == ((2, 5), (41, 1))
    assert "1312 = 2^5 × 41" in ruling.explain()


def test_a_factor_too_hard_to_find_is_not_called_prime():
    number = 3 * (2**89 - 1) * (2**107 - 1)  # Mersenne primes
    digits = str(number)
    ruling = QK.judge_play(digits.replace("0", "X") + "|X=0" * digits.count("0"))
    assert ruling.factorization == ((3, 1), (number // 3, 1))
    assert math.prod(base**power for base, power in ruling.factorization) == ruling.number
    assert "not all of these factors are prime" in ruling.explain()


def test_a_large_prime_is_only_probable():
    # The largest prime of 13 cards, as published.
    ruling = QK.judge_play("KKKKXXQQJTJQJ|X=K|X=K")
    assert (ruling.number, ruling.verdict) == (13131313131312121110111211, "legal")
    assert "probable prime" in ruling.explain()
    assert "probable" not in QK.judge_play("QK").explain()


def test_a_users_own_prime_filter():
    rules = QK.replace(primes=PrimeFilter("ends_in_3", lambda prime: prime % 10 == 3))
    assert grounds(rules.judge_play("23")) == "legal custom.ends_in_3"
    assert grounds(rules.judge_play("29")) == "foul custom.ends_in_3"
    assert grounds(rules.judge_play("6=2*3")) == "foul custom.ends_in_3"
    assert grounds(rules.judge_play("33")) == "foul prime"


def test_nothing_is_played_on_the_strongest_joker():
    with pytest.raises(RulesError, match="clears the field"):
        QK.judge_play("59", field="5X")


@pytest.mark.parametrize(
    ("written", "action", "others"),
    [
        ("draw", Draw(), ["DRAW", "ｄｒａｗ"]),
        ("pass", Pass(), [" Pass "]),
        ("discard 246", Discard("246"), ["discard 2 4 6"]),
        ("QK", Play([12, 13]), ["qk", "12 13", "12,13", "ＱＫ", "Q K"]),
        ("A2A3", Play([1, 2, 1, 3]), ["1213"]),
        ("TA", Play([Card.TEN, Card.ACE]), ["101", "10 1"]),
        (
            "KQ=2^5*4A",
            Play("KQ", [["2", "5"], ["4A"]]),
            ["KQ = 2^5 × 41", "kq=2^5·4a", "ＫＱ＝２＾５＊４Ａ"],
        ),
        ("XXJ|X=K|X=K", Play("XXJ", jokers=[13, 13]), ["XXJ|X=13|X=13", "xxj|x=k,k"]),
        ("AX3|X=0", Play("AX3", jokers=[0]), ["1X3 | X = 0"]),
    ],
)
def test_notation(written, action, others):
    assert str(action) == written
    assert {QK.parse_action(text) for text in [written, *others]} == {action}


@pytest.mark.parametrize(
    "written",
    [
        "",
        "Z",
        "20",
        "6=",
        "=2*3",
        "6=2**3",
        "6=2^",
        "6=2=3",
        "X|X=14",
        "X|X=1729",
        "X|",
        "7|X=3",
        "discard",
        "2" * 217,
    ],
)
def test_what_cannot_be_read(written):
    with pytest.raises(NotationError):
        QK.parse_action(written)
