"""`ClubPlayer` is legal under any rules, and has the habits that it claims."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from setups import JP, ONLINE

from trickrules import NotationError, qk, testing
from trickrules.bots.qk.club import ClubPlayer

CLUB = ClubPlayer()


def rulings(rules, seed, most):
    state, rng = rules.deal(seed), Random(seed)
    for _ in range(most):
        if not state.is_over:
            action = CLUB(state.view(state.to_act), rng)
            yield state.judge(action)
            state = state.apply(action)
    assert not state.lost, "it never walks into a forfeit or the hand limit"


@settings(max_examples=15)
@given(testing.qk_rules(), st.integers(0, 2**32))
def test_it_is_never_illegal(rules, seed):
    assert all(ruling.verdict != "illegal" for ruling in rulings(rules, seed, 25))


def test_it_has_every_habit():
    seen = Counter()
    for seed in range(25):
        for ruling in rulings(ONLINE, seed, 30):
            seen[ruling.verdict, ruling.rule.removeprefix("qk.")] += 1
    habits = {("legal", rule) for rule in ("prime", "composite", "cut", "revolution")}
    assert habits | {("foul", "prime"), ("foul", "composite")} <= set(seen)


def test_it_knows_every_short_prime_but_not_every_long_one():
    def goes_out(hand, bot):
        return [
            ONLINE.start([hand, "8"])
            .apply(bot(ONLINE.start([hand, "8"]).view(0), Random(n)))
            .is_over
            for n in range(3)
        ]

    assert all(goes_out("4649", ClubPlayer(repertoire=0)))
    assert all(goes_out("23456", ClubPlayer(repertoire=1)))
    assert not any(goes_out("23456", ClubPlayer(repertoire=0)))


def test_it_cuts_and_then_goes_out():
    state, bot = ONLINE.start(["574649", "89TJQ"]), ClubPlayer(repertoire=0)
    for _ in range(2):
        state = state.apply(bot(state.view(0), Random(1)))
    assert (state.actions[0][1], state.result.winners) == (qk.Play("57"), (0,))


def test_bad_input():
    with pytest.raises(NotationError, match="share from 0 to 1"):
        ClubPlayer(repertoire=45)
    with pytest.raises(NotationError, match=r"needs a qk\.View"):
        CLUB(JP.deal(1).view(0), Random(1))
