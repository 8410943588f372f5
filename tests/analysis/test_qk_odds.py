"""`beat_chance` and QK advice, against chances that can be counted by hand."""

import json
import math
from random import Random

import pytest
from click.testing import CliRunner
from setups import ONLINE, after

from trickrules import IllegalActionError, RulesError
from trickrules.analysis import qk as analysis
from trickrules.cli.main import cli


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


def test_advice_keeps_the_joker_to_take_an_answer_and_cuts_before_a_weak_play():
    state = ONLINE.start(["25X", "3469TJK"])
    best, *others = analysis.advise(state.view(0), Random(1), max_size=1)
    assert str(best.plan[1]) == "X"
    assert all(best.estimate >= other.estimate for other in others)
    assert all(state.judge(each.action).verdict == "legal" for each in (best, *others))
    cut, *_ = analysis.advise(ONLINE.start(["257", "3469TJK"]).view(0), Random(1), max_size=2)
    assert (str(cut.action), cut.estimate) == ("57", 1)
    assert all(cut.explain(lang) for lang in ("en", "ja", "zh-Hant"))


def test_advice_finds_a_certain_win_by_a_composite():
    """1313 is the largest number of two cards, and 57 keeps the lead."""
    state = ONLINE.start(["A355779TKKK", "22446688QQJ"])
    best, *_ = analysis.advise(state.view(0), Random(1), max_size=4, samples=20)
    assert (best.estimate, best.plan[0]) == (1, best.action)
    assert "KK=K*TA" in best.explain()
    for play in best.plan:
        state = after(state, "pass") if state.to_act == 1 else state
        state = state.apply(play)
    assert state.result.winners == (0,)


def test_a_low_lead_is_valued_by_the_play_that_takes_the_answer():
    """Only a king or a joker stops 2, K, 3. They are 5 of 51 unseen cards, and the rival sees 5."""
    view = ONLINE.start(["23K", "4689"]).view(0)
    best, *_ = analysis.advise(view, Random(1), max_size=1, samples=1000)
    assert str(best.plan[1]) == "K"
    assert best.estimate == pytest.approx(math.comb(46, 5) / math.comb(51, 5), abs=0.04)
    assert "K takes the answer" in best.explain()


def test_a_low_lead_must_not_let_the_rival_go_out():
    """The rival has shown a 7, and would go out with it on the 2 or the 3."""
    state = after(ONLINE.start(["23K", "5"], "7", first=1, fill_deck=False), "draw; 5; pass; pass")
    assert analysis.advise(state.view(0), Random(1), max_size=1)[0].estimate == 0


@pytest.mark.parametrize(("low", "is_led"), [("23", False), ("89", True)])
def test_a_low_lead_is_not_one_that_the_cut_can_answer(low, is_led):
    view = ONLINE.start([f"{low}QK2", "44668TTJJ"]).view(0)
    advice = analysis.advise(view, Random(1), max_size=2, samples=20)
    assert any(f"{low} is played low" in it.explain() for it in advice) == is_led


def test_every_other_player_counts():
    """Seat 2 has shown a joker in a foul."""
    start = ONLINE.replace(players=3).start(["2K", "468", "X4"], "66", first=2)
    state = after(start, "X4|X=2")
    best, *_ = analysis.advise(state.view(0), Random(1), max_size=1, samples=20)
    assert best.estimate == 0


def test_advice_says_when_its_search_stopped():
    view = ONLINE.start(["A355779TKKK", "22446688QQJ"]).view(0)
    for advice in analysis.advise(view, Random(1), max_size=4, samples=5, limit=5):
        assert "not ruled out" in advice.explain()
    for advice in analysis.advise(ONLINE.start(["4", "2"]).view(0), Random(1)):
        assert "not ruled out" not in advice.explain()


def test_the_command_finds_plans_that_keep_the_lead():
    """57 cuts, and 1313 is the largest number of two cards."""
    line = "ways-out A245789TKKK --max-size 4 --against 11 -n 1"
    assert "100%  KK=K*TA  57  8429" in CliRunner().invoke(cli, line).stdout
    data = json.loads(
        CliRunner().invoke(cli, "ways-out 257 --max-size 2 --against 11 --json").stdout
    )
    assert data["chances"][0] == 1
    assert 0 < len(data["chances"][1:]) == sum(chance < 0.1 for chance in data["chances"])


CHANGES = [
    {"short_deck": "others_discard"},
    {"composites_only": "forfeit"},
    {"twin_lock": True},
    {"start_in_revolution": True},
    {"players": 3},
    {"joker_finish": "foul", "joker_pair": "strongest"},
]


def check_advice(seed):
    """Each plan is legal if the others pass, and no answer exists to one that is called certain."""
    rng = Random(seed)
    rules = ONLINE.replace(hand_size=rng.randint(4, 7), **CHANGES[seed % len(CHANGES)])
    state = rules.deal(seed)
    for _ in range(rng.randrange(5)):
        if not (new := state.apply(state.random_action(rng))).is_over:
            state = new
    seat, size = state.to_act, rng.choice([2, 3, None])
    found = analysis.advise(state.view(seat), rng, samples=5, max_size=size, limit=2000)
    for advice in found:
        assert state.judge(advice.action).is_legal
        line = state
        for play in () if state.discard_count else advice.plan:
            while line.to_act != seat:
                if advice.estimate == 1 and len(line.field.cards) <= (size or 99):
                    assert not any(line.plays()), (seed, advice)
                line = line.apply("pass")
            assert line.judge(play).is_legal, (seed, advice)
            line = line.apply(play)
        assert line == state or not line.hands[seat]
    return sum(bool(advice.plan) for advice in found)


def test_plans_hold_under_local_rules():
    assert sum(map(check_advice, range(24))) > 12
