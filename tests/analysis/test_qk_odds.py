"""`beat_chance` and QK advice, against chances that can be counted by hand."""

import math
from random import Random

import pytest
from setups import ONLINE, after

from trickrules import IllegalActionError, RulesError
from trickrules.analysis import qk as analysis
from trickrules.analysis.qk.advice import ranked
from trickrules.qk.public_state import Situation


def chance(hands, play, deck=None, **more):
    return analysis.beat_chance(ONLINE.start(hands, deck).view(0), play, Random(1), **more)


@pytest.mark.parametrize(
    ("hands", "play"),
    [
        (["QKXXKKK", "2345678"], "QK"),  # the largest prime of two cards, and no king is left
        (["57A", "23456"], "57"),
        (["XA", "23456"], "X"),
        (["A279", "23"], "A27"),
        (["23", "57"], "23"),
    ],
)
def test_exactly_zero_when_nothing_can_beat_it(hands, play):
    found = chance(hands, play)
    assert (found.value, found.low, found.high, found.is_exact) == (0, 0, 0, True)


def test_a_composite_can_beat_the_largest_prime():
    """1213 is beaten by KT=2*5*KA, and by little else."""
    assert chance(["QK2", "23456789TJA"], "QK").high > 0


def test_one_card_is_counted_exactly():
    """Of the 52 unseen cards, four kings and two jokers beat a jack."""
    found = chance(["J4", "2"], "J")
    assert (found.value, found.is_exact) == (6 / 52, True)


@pytest.mark.parametrize(("draw", "cards"), [(False, 2), (True, 3)])
def test_the_interval_holds_the_true_chance(draw, cards):
    """Only a joker beats a king, and the composite needs three cards more than that."""
    truth = 1 - math.comb(50, cards) / math.comb(52, cards)
    view = ONLINE.start(["K4", "23"]).view(0)
    found = [analysis.beat_chance(view, "K", Random(n), draw=draw, samples=200) for n in range(20)]
    assert sum(it.low <= truth <= it.high for it in found) >= 17
    assert max(it.high - it.low for it in found) < 0.11


def test_cards_shown_in_a_foul_are_known():
    state = after(ONLINE.start(["J4", "K2"], "68", first=1), "K2")
    assert analysis.beat_chance(state.view(0), "J", Random(1)).value == 1


def test_a_player_who_knows_less_beats_less():
    hands = ["A274", "23456789TJQ"]
    assert chance(hands, "A27").value > 0.9
    assert chance(hands, "A27", max_size=2).high == chance(hands, "A27", known=[113]).high == 0
    assert 0 < chance(hands, "A27", known=[131]).value < 0.9


def test_only_a_legal_play_can_be_beaten():
    with pytest.raises(RulesError, match="foul"):
        chance(["94", "2"], "9")
    with pytest.raises(IllegalActionError):
        chance(["94", "2"], "7")


def test_advice_leads_what_cannot_be_beaten_and_keeps_the_weak_play_for_last():
    state = ONLINE.start(["25X", "3469TJK"])
    best, *others = analysis.advise(state.view(0), Random(1), max_size=1)
    assert str(best.action) == "X"
    assert all(best.estimate >= other.estimate for other in others)
    assert all(state.judge(each.action).verdict == "legal" for each in (best, *others))
    cut, *_ = analysis.advise(ONLINE.start(["257", "3469TJK"]).view(0), Random(1), max_size=2)
    assert (str(cut.action), cut.estimate) == ("57", 1)
    assert all(cut.explain(lang) for lang in ("en", "ja", "zh-Hant"))


def test_ways_out_are_ranked_by_their_chance():
    """57 cuts, so only it can go before the 2 with no risk."""
    ways = ONLINE.ways_out("257", max_size=2)
    (chance, way), *others = ranked(ONLINE, ways, Situation(), 11)
    assert (chance, list(map(str, way))) == (1, ["57", "2"])
    assert others
    assert all(other < 0.1 for other, _ in others)
