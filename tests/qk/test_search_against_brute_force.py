"""On small hands, the search gives just what trying every spelling gives."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from qk import brute_force
from qk.brute_force import X, identity, is_known, kind, strength
from setups import random_rules

from trickrules import qk

KINDS = ["prime", "special", "composite"]
NO_SEVENS = qk.PrimeFilter("no_sevens", lambda prime: "7" not in str(prime))


def seeded(examples):
    return settings(derandomize=True, deadline=None, database=None, max_examples=examples)


def seldom(strategy, usual=None):
    return st.integers(0, 3).flatmap(lambda roll: strategy if roll == 3 else st.just(usual))


@st.composite
def hands(draw, most=6):
    """Up to six cards; five with a joker, four with two. Low cards make the most composites."""
    jokers = draw(st.sampled_from([0, 0, 1, 1, 2]))
    size = max(0, most - 2 * jokers - draw(st.sampled_from([0, 0, 0, 1, 2, 3])))
    ranks = st.sampled_from("23A4756JK89TQ223A")
    return "".join(draw(st.lists(ranks, min_size=size, max_size=size))) + "X" * jokers


def lively(rng):
    """Small special numbers and a whole pack. Any other option is drawn as it is declared."""
    return {
        "players": 2,
        "hand_size": 11,
        "packs": 1,
        "jokers": 2,
        "even_copies": 4,
        "max_cards": rng.choice([None] * 8 + [1, 2, 3, 4]),
        "primes": rng.choice([*["all"] * 6, *qk.Primes, "semiprime", NO_SEVENS]),
        "composites_only": rng.choice([*["off"] * 4, *qk.CompositesOnly]),
        "hand_limit": None,
        "place_scores": [1],
        "composites": rng.random() < 0.85,
        "cut_number": rng.choice([57, None, 1, 4, 13, 23]),
        "revolution_number": rng.choice([1729, None, 2, 6, 12, 32]),
    }


rule_sets = st.integers(0, 2**32).map(lambda seed: random_rules(qk.STANDARD, Random(seed), lively))
fields = st.text("A23456789TJQK", min_size=1, max_size=4)
lists = st.integers(0, 2**32).map(lambda seed: Random(seed).sample(range(1, 3000), 2000))
tables = st.fixed_dictionaries(
    {
        "field": st.none() | fields,
        "revolution": st.booleans(),
        "locked": seldom(st.just(True), False),
    }
)
bounds = st.integers(1, 6).flatmap(lambda digits: st.integers(0, 10**digits))


def assert_same(found, expected, rules, hand, table, weakest_first=False):
    assert Counter(map(identity, found)) == Counter(map(identity, expected))
    strengths = [strength(play, table["revolution"]) for play in found]
    assert strengths == sorted(strengths, reverse=not weakest_first)
    for play in found:
        assert rules.judge_play(play, hand=hand, **table).verdict == "legal"


@seeded(50)
@given(rule_sets, hands(), tables, st.data())
def test_plays(rules, hand, table, data):
    legal = brute_force.legal_plays(rules, hand, **table)
    assert_same(list(rules.plays(hand, **table)), legal, rules, hand, table)

    # Brute force is the slow part, so each listing serves several sets of filters.
    for _ in range(4):
        near = st.sampled_from([play.number or 0 for play in legal] or [0]) | bounds
        start = data.draw(st.permutations(brute_force.cards(hand)))[: data.draw(st.integers(0, 3))]
        size = data.draw(seldom(st.integers(1, 6)))
        kinds = data.draw(seldom(st.lists(st.sampled_from(KINDS), unique=True), KINDS))
        prefix = data.draw(st.sampled_from([(), tuple(start)]))
        low, high = data.draw(seldom(near)), data.draw(seldom(near))
        weakest_first, known = data.draw(st.booleans()), data.draw(seldom(lists))
        expected = [
            play
            for play in legal
            if size in (None, len(play.cards))
            and kind(rules, play) in kinds
            and is_known(rules, play, known)
            and play.cards[: len(prefix)] == prefix
            and (low is None or (play.number is not None and play.number >= low))
            and (high is None or (play.number is not None and play.number <= high))
        ]
        filters = {"size": size, "kinds": kinds, "prefix": prefix, "at_least": low, "at_most": high}
        found = list(
            rules.plays(hand, **table, **filters, weakest_first=weakest_first, known=known)
        )
        assert_same(found, expected, rules, hand, table, weakest_first)


@pytest.mark.parametrize("hand", ["22235Q", "A22368", "A2223J", "2233X", "A25QX", "23XX", "ATXX"])
def test_hands_rich_in_composites(hand):
    rules = qk.Rules(lone_joker="either")
    legal = brute_force.legal_plays(rules, hand)
    assert any(play.factors for play in legal)
    for revolution in (False, True):
        table = {"revolution": revolution}
        assert_same(list(rules.plays(hand, **table)), legal, rules, hand, table)


@pytest.mark.parametrize("hand", ["A4469", "23669", "2446X", "46XX"])
def test_hands_rich_in_products_of_semiprimes(hand):
    rules = qk.PRESETS["qk-semiprime"]
    legal = brute_force.legal_plays(rules, hand)
    assert any(play.factors for play in legal)
    assert_same(list(rules.plays(hand)), legal, rules, hand, {"revolution": False})


@seeded(40)
@given(rule_sets, st.text("AAA2357KX", min_size=1, max_size=4), tables)
def test_fouls(rules, hand, table):
    hand = hand.replace("X", "4", hand.count("X") - 1 if "X" in hand else 0)
    rulings = [rules.judge_play(foul, hand=hand, **table) for foul in rules.fouls(hand, **table)]
    assert all(ruling.verdict == "foul" for ruling in rulings)
    assert [ruling.penalty for ruling in rulings] == brute_force.penalties(rules, hand, **table)


@pytest.mark.parametrize("value", range(14))
def test_a_declared_joker_in_the_prefix(value):
    legal = brute_force.legal_plays(qk.STANDARD, "23XX")
    expected = [play for play in legal if play.cards[:2] == (2, X) and play.jokers[0] == value]
    found = list(qk.STANDARD.plays("23XX", prefix=f"2X|X={value}"))
    assert_same(found, expected, qk.STANDARD, "23XX", {"revolution": False})


@seeded(60)
@given(
    rule_sets,
    hands(most=5),
    tables,
    seldom(st.lists(st.sampled_from(KINDS), unique=True, min_size=1), KINDS),
    seldom(st.integers(1, 3)),
    seldom(st.integers(1, 3)),
    seldom(lists),
)
def test_ways_out(rules, hand, table, kinds, max_size, max_plays, known):
    def is_wanted(play):
        is_short = len(play.cards) <= (max_size or 6)
        return kind(rules, play) in kinds and is_short and is_known(rules, play, known)

    splits = brute_force.ways_out(rules, hand, **table, is_wanted=is_wanted)
    ways = list(
        rules.ways_out(
            hand, **table, kinds=kinds, max_size=max_size, max_plays=max_plays, known=known
        )
    )
    found = [tuple(sorted(tuple(sorted(play.all_cards)) for play in way)) for way in ways]
    assert Counter(found) == Counter(
        split for split in splits if 0 < len(split) <= (max_plays or 6)
    )
    assert list(map(len, ways)) == sorted(map(len, ways))

    for way in ways:
        held, now = brute_force.cards(hand), table
        for play in way:
            part, revolution = sorted(play.all_cards), now["revolution"]
            rivals = [
                rival
                for rival in brute_force.legal_plays(rules, held, **now)
                if sorted(rival.all_cards) == part and is_wanted(rival)
            ]
            ruling = rules.judge_play(play, hand=held, **now)
            assert ruling.verdict == "legal"
            assert identity(play) in map(identity, rivals)
            assert strength(play, revolution) == max(strength(p, revolution) for p in rivals)
            held = brute_force.without(held, part)
            now = {"revolution": revolution != (ruling.rule == "qk.revolution")}
