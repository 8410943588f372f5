"""Figures that players have published, and the plays of real games."""

from itertools import count

import gmpy2
import pytest
from qk.brute_force import cards, identity

from trickrules import qk

RULES = qk.STANDARD


def primes(hand, **filters):
    return [play.number for play in RULES.plays(hand, kinds="prime", **filters)]


@pytest.mark.parametrize(("jokers", "counts"), [(2, [6, 38, 338, 3330]), (0, [6, 38, 308, 2865])])
def test_distinct_primes_of_the_pack(jokers, counts):
    pack = RULES.replace(jokers=jokers).pack
    assert [len(set(primes(pack, size=size))) for size in (1, 2, 3, 4)] == counts


@pytest.mark.parametrize(
    ("size", "largest"),
    [(2, 1213), (3, 131311), (4, 13111211), (13, 13131313131312121110111211)],
)
def test_largest_primes(size, largest):
    assert next(RULES.plays(RULES.pack, size=size, kinds="prime")).number == largest


def test_primes_of_whole_hands():
    assert primes("23456", size=5) == [65423, 54623, 46523, 45263, 25643, 25463]
    assert primes("677Q", size=4) == []


def test_smallest_prime_that_one_pack_cannot_play():
    playable = set(primes(RULES.pack, at_most=41_000))
    assert next(n for n in count(2) if gmpy2.is_prime(n) and n not in playable) == 40009


def test_eleven_has_two_spellings():
    assert primes("AA") == primes("J") == [11]


@pytest.mark.parametrize(
    ("hand", "plays"),
    [("A445679TKKK", ["KK=K*TA", "57", "4649"]), ("A23399TTJQK", ["KJ=3*A9*23", "TTQ9"])],
)
def test_published_ways_out(hand, plays):
    def split(way):
        return sorted(sorted(play.all_cards) for play in way)

    published = split(map(RULES.parse_action, plays))
    assert published in map(split, RULES.ways_out(cards(hand), max_plays=len(plays)))


def test_every_legal_play_of_the_tournaments_is_found(tournament_games):
    assert len(tournament_games) == 548
    for name, game in tournament_games:
        state = game.at(0)
        for _, action in game.actions:
            if isinstance(action, qk.Play) and state.judge(action).verdict == "legal":
                number = action.number
                found = state.plays(size=len(action.cards), at_least=number, at_most=number)
                assert identity(action) in map(identity, found), (name, action)
            state = state.apply(action)
