"""Hands too large for full brute force: plain permutations, and plays planted in a hand."""

import math
import random
import sys
from collections import Counter, deque
from itertools import islice, permutations

import gmpy2
import pytest
from click.testing import CliRunner
from qk.brute_force import X, cards, identity
from setups import QK

from trickrules import qk
from trickrules.cli.main import cli
from trickrules.core.errors import SearchLimitError

RULES = qk.STANDARD


def is_in_group(number, gaps):
    return any(all(gmpy2.is_prime(number - own + gap) for gap in gaps) for own in gaps)


@pytest.mark.parametrize(
    ("primes", "gaps"), [("all", [0]), ("twin", [0, 2]), ("quadruplet", [0, 2, 6, 8])]
)
@pytest.mark.parametrize(
    ("hand", "size"),
    [
        ("AA3TJQK2", 8),  # many spellings of one number
        ("AAAJJ3K", 6),
        ("TTJJQQKK", 7),  # two-digit cards alone
        ("TTJQKKK3", 8),
        ("2255887T", 7),  # one card to end on, and the others alike by 3
        ("22558847", 7),
        ("66QQ339K", 7),
        ("2468TQ5K", 8),
        ("22299988", 7),
    ],
)
def test_primes_are_those_of_every_order(hand, size, primes, gaps):
    rows = {row: int("".join(map(str, map(int, row)))) for row in permutations(cards(hand), size)}
    expected = {row for row, n in rows.items() if gmpy2.is_prime(n) and is_in_group(n, gaps)}
    for revolution in (False, True):
        rules = RULES.replace(primes=primes)
        found = list(rules.plays(hand, size=size, kinds="prime", revolution=revolution))
        assert Counter(play.cards for play in found) == Counter(expected)
        numbers = [play.number for play in found]
        assert numbers == sorted(numbers, reverse=not revolution)


def spelled(number, rng):
    """Values that spell a number, cut at random."""
    digits, values = str(number), []
    while digits:
        width = 2 if digits[:2] in ("10", "11", "12", "13") and rng.random() < 0.8 else 1
        values.append(int(digits[:width]))
        digits = digits[width:]
    return values


def planted(rng, digits, most_towers):
    """A legal composite play, made by multiplying random powers. Zeros are jokers."""
    while True:
        bounds = [10 ** rng.randint(1, digits) for _ in range(rng.randint(1, most_towers))]
        heights = [[], [], [], [2], [3], [2, 2], [rng.randint(2, 13)]]
        towers = [[int(gmpy2.next_prime(rng.randrange(n))), *rng.choice(heights)] for n in bounds]
        number = math.prod(base ** (math.prod(above) if above else 1) for base, *above in towers)
        rows = [spelled(number, rng), *(spelled(part, rng) for tower in towers for part in tower)]
        zeros = sum(row.count(0) for row in rows)
        if len(rows) > 2 and zeros <= 2 and number < 10**24:
            laid = iter([value or X for value in row] for row in rows)
            return qk.Play(
                next(laid), [[next(laid) for _ in tower] for tower in towers], [0] * zeros
            )


def test_a_planted_composite_is_found_from_its_number():
    rng = random.Random(1)
    for _ in range(600):
        play = planted(rng, digits=8, most_towers=3)
        hand = [*play.all_cards, *rng.sample(RULES.pack[:-2], rng.choice([0, 0, 2]))]
        bounds = {"size": len(play.cards), "at_least": play.number, "at_most": play.number}
        assert RULES.judge_play(play, hand=hand).verdict == "legal"
        assert identity(play) in map(identity, RULES.plays(hand, **bounds)), play


def test_a_planted_composite_is_found_among_millions_of_numbers():
    rng = random.Random(2)
    plays = (planted(rng, digits=2, most_towers=2) for _ in range(10_000))
    long_plays = (play for play in plays if len(play.cards) >= 8 and len(play.factor_cards) <= 4)
    for play in islice(long_plays, 25):
        prefix = play.cards[: rng.choice([0, 2])]
        filters = {"size": len(play.cards), "prefix": prefix, "revolution": rng.random() < 0.5}
        found = list(RULES.plays(play.all_cards, kinds="composite", **filters))
        assert identity(play) in map(identity, found), play
        assert len(set(map(identity, found))) == len(found)
        assert all(RULES.judge_play(other).verdict == "legal" for other in found)


@pytest.mark.parametrize("hand", ["AA2233457T", "A223467X9"])
def test_both_sides_of_the_composite_search_agree(hand):
    # Asked for one number at a time, the search never multiplies.
    rows = {row for row in permutations(cards(hand), 5) if row[0] < 3 and X not in row}
    numbers = {int("".join(map(str, map(int, row)))) for row in rows}
    asked = [RULES.plays(hand, size=5, kinds="composite", at_least=n, at_most=n) for n in numbers]
    singly = {identity(play) for plays in asked for play in plays if play.cards in rows}
    together = RULES.plays(hand, size=5, kinds="composite")
    assert {identity(play) for play in together if play.cards in rows} == singly != set()


@pytest.mark.parametrize(
    ("hand", "size"),
    [
        ("A23456789TJQK" * 3, 39),  # the cards add up to 273, a multiple of 3
        ("24568TQ" * 4, 20),  # no card to end on
        ("3693693693QQQQ", 12),  # a multiple of 3, whichever are left out
        ("TTTTJJJJQQK", 11),  # two-digit cards that add up to 121, a multiple of 11
    ],
)
def test_hopeless_hands_are_ruled_out_without_trying_their_orders(hand, size):
    assert list(RULES.plays(hand, size=size, kinds="prime", limit=5_000)) == []


@pytest.mark.parametrize("revolution", [False, True])
def test_every_size_of_the_pack_has_a_prime(revolution):
    for size in range(1, 55):
        play = next(RULES.plays(RULES.pack, size=size, kinds="prime", revolution=revolution))
        assert len(play.cards) == size
        assert RULES.judge_play(play, hand=RULES.pack).verdict == "legal"


def test_four_packs_in_one_hand():
    rules = RULES.replace(packs=4)
    play = next(rules.plays(rules.pack, kinds="prime"))
    assert sorted(play.cards) == list(rules.pack)
    assert "probable prime" in rules.judge_play(play).explain()


def test_composites_that_cannot_be_listed_do_not_hold_up_stronger_primes():
    hand = "AA3446677889999TTJJQQKKK"
    assert [len(play.cards) for play in islice(RULES.plays(hand, limit=5_000), 50)] == [24] * 50


def test_a_filter_that_few_primes_pass_does_not_stall_composites():
    rules = RULES.replace(primes=qk.PrimeFilter("small", lambda prime: prime < 5))
    plays = rules.plays("AA223344556677889TJQK", size=3, kinds="composite", limit=100_000)
    assert {play.number for play in plays} >= {2**7, 3**5, 2**5 * 3**3}


def test_the_limit_gives_the_true_start_of_the_list_and_then_says_so():
    whole = list(RULES.plays("A23469T", weakest_first=True))
    given = []
    with pytest.raises(SearchLimitError, match=r"150.*kinds=.*raise limit="):
        given.extend(RULES.plays("A23469T", weakest_first=True, limit=150))
    assert 0 < len(given) < len(whole)
    assert given == whole[: len(given)]


def test_the_limit_counts_from_the_last_play():
    filters = {"size": 5, "kinds": "prime"}
    plays = RULES.plays("A234679TJQK", **filters, limit=500)
    assert list(plays) == list(RULES.plays("A234679TJQK", **filters))


def test_too_few_odd_cards_to_go_out_on_primes():
    filters = {"kinds": ["prime", "special"], "max_size": 4, "limit": 1_000}
    assert list(RULES.ways_out("2244446666888TTTTQQQQ379", **filters)) == []


def test_ways_out_stops_at_its_limit():
    with pytest.raises(SearchLimitError, match=r"max_size=.*raise limit="):
        next(RULES.ways_out("A23456789TJQK" * 3, limit=5_000))


def test_memory_does_not_grow_with_the_primes_given():
    plays = RULES.plays("A23456789TJQK", size=9, kinds="prime")
    deque(islice(plays, 5_000), maxlen=0)
    before = sys.getallocatedblocks()
    deque(islice(plays, 20_000), maxlen=0)
    assert sys.getallocatedblocks() - before < 20_000 // 2


LARGE = "AA2234456789999TTJJJQKKK"  # its cards add up to a multiple of 3, so they make no prime


def test_best_effort_gives_the_easy_ways_out_and_says_so():
    with pytest.raises(SearchLimitError):
        next(QK.ways_out(LARGE, limit=3000))
    ways = QK.ways_out(LARGE, limit=3000, best_effort=True)
    way = next(ways)
    assert (len(way), ways.is_exact) == (2, False)
    assert all(QK.judge_play(play).is_legal for play in way)
    assert sorted(card for play in way for card in play.all_cards) == sorted(qk.Play(LARGE).cards)


def test_best_effort_gives_a_composite_of_a_large_hand():
    plays = QK.plays(LARGE, kinds="composite", limit=2000, best_effort=True)
    first, second = next(plays), next(plays)
    assert not plays.is_exact
    assert first.number >= second.number > 10_000
    assert QK.judge_play(first, hand=LARGE).is_legal


@pytest.mark.parametrize("search", [QK.plays, QK.ways_out])
def test_best_effort_changes_nothing_within_the_limit(search):
    found = search("23567X", best_effort=True)
    assert list(found) == list(search("23567X"))
    assert found.is_exact


@pytest.mark.parametrize("command", ["ways-out", "plays --kinds composite"])
def test_the_commands_give_the_best_so_far(command):
    result = CliRunner().invoke(cli, f"{command} {LARGE} -n 1 --limit 2000 --lang en")
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 3)
    assert "may be missing" in result.stdout
