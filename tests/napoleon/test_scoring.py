import pytest
from setups import BRIDGE, COMMON, JP, TW, after, dealt, finished, text

from trickrules import RulesError
from trickrules.napoleon import Scoring

FLAT, BY_BID = JP.replace(scoring="flat"), JP.replace(scoring="by_bid")


@pytest.mark.parametrize(
    ("rules", "deal", "won", "scores"),
    [
        (JP, {"bid": 13, "points": 13}, True, [1, 1, 0]),
        (JP, {"bid": 13, "points": 12}, False, [0, 0, 1]),
        (JP, {"bid": 13, "points": 20}, True, [1, 1, 0]),
        (JP.replace(all_points="lose"), {"bid": 20, "points": 20}, False, [0, 0, 1]),
        (COMMON, {"bid": 13, "points": 20}, False, [-2, -1, 1]),
        (COMMON, {"bid": 20, "points": 20}, True, [2, 1, -1]),
        (FLAT, {"bid": 13, "points": 14, "alone": True}, True, [4, -1]),
        (FLAT.replace(players=4), {"bid": 13, "points": 14}, True, [1, 1, -1]),
        (FLAT.replace(players=6), {"bid": 13, "points": 2}, False, [-3, -1, 1]),
        (BY_BID, {"bid": 13, "points": 14}, True, [8, 4, -4]),
        (
            BY_BID.replace(all_pass="forced", forced_bid="8S"),
            {"bid": 8, "points": 7},
            False,
            [-2, -1, 1],
        ),
        (BRIDGE, {"bid": 10, "points": 12}, True, [140, 70, -70]),
        (BRIDGE, {"bid": 10, "points": 7}, False, [-120, -60, 60]),
        (BRIDGE, {"bid": 10, "points": 12, "alone": True}, True, [480, -120]),
        (BRIDGE, {"bid": 10, "points": 7, "alone": True}, False, [-120, 30]),
        (BRIDGE.replace(all_points="lose"), {"bid": 10, "points": 16}, False, [-40, -20, 20]),
        (
            TW,
            {"bid": 10, "points": 13, "changed_trump": True, "discards": "KS QD", "alone": True},
            False,
            [0, 1],
        ),
        (
            TW,
            {"bid": 10, "points": 14, "changed_trump": True, "discards": "KS QD"},
            True,
            [1, 1, 0],
        ),
        (JP, {"bid": 13, "taken": 12, "discards": "KS"}, False, [0, 0, 1]),
        (
            JP.replace(discarded_points="napoleon"),
            {"bid": 13, "taken": 12, "discards": "KS"},
            True,
            [1, 1, 0],
        ),
        (
            COMMON,
            {"bid": 13, "taken": 12, "discards": "KS", "won_first_trick": True},
            True,
            [2, 1, -1],
        ),
        (
            COMMON,
            {"bid": 13, "taken": 12, "discards": "KS", "won_first_trick": False},
            False,
            [-2, -1, 1],
        ),
    ],
)
def test_settle(rules, deal, won, scores):
    settlement = rules.settle(**deal)
    assert (settlement.won, list(settlement.scores.values())) == (won, scores)


@pytest.mark.parametrize(
    ("rules", "deal", "cause"),
    [
        (JP, {"bid": 13, "points": 21}, "cannot have 21"),
        (JP, {"bid": 13, "points": 20, "discards": "KS"}, "only 0 to 19"),
        (
            JP.replace(discarded_points="napoleon"),
            {"bid": 13, "points": 0, "discards": "KS QS"},
            "only 2 to 20",
        ),
        (JP, {"bid": 9, "points": 12}, "10 to 20"),
        (JP, {"bid": 13, "points": 12, "changed_trump": True}, "no change of trump"),
        (JP, {"bid": 13, "points": 12, "discards": "KS QS JS"}, "discards 2 cards"),
        (COMMON, {"bid": 13, "taken": 12, "discards": "KS"}, "first trick"),
    ],
)
def test_a_deal_that_cannot_have_happened(rules, deal, cause):
    with pytest.raises(RulesError, match=cause):
        rules.settle(**deal)


def sweep(rules):
    """Napoleon holds ten top trumps, takes every trick, and discards A♦ and K♦."""
    start = dealt(rules.replace(ranking=[]), "AS KS QS JS TS 9S 8S 7S 6S 5S", "AH", blind="AD KD")
    return finished(after(start, "bid 19S; passes; call AH; discard blind"))


@pytest.mark.parametrize(
    ("credited", "points", "winners"),
    [
        ("allies", 18, (2, 3, 4)),
        ("nobody", 18, (2, 3, 4)),
        ("napoleon", 20, (0, 1)),
        ("first_trick", 20, (0, 1)),
    ],
)
def test_discarded_points(credited, points, winners):
    state = sweep(JP.replace(discarded_points=credited))
    assert (state.result.points, state.result.winners) == (points, winners)
    assert state.points == (points, 0, 0, 0, 0)


def test_hidden_discards_are_in_no_tally_until_the_end():
    last = sweep(JP.replace(discarded_points="napoleon", discards_shown="none"))
    assert last.at(7).points == (0,) * 5
    assert (last.at(-1).view(2).discards, text(last.view(2).discards)) == ((), "KD AD")
    assert sweep(JP.replace(discarded_points="napoleon")).at(7).points[0] == 2


def test_a_users_own_scoring():
    stake = Scoring("stake", lambda outcome: -outcome.contract if outcome.won else outcome.contract)
    result = sweep(JP.replace(scoring=stake)).result
    assert (result.scores, result.rule) == ((-38, -19, 19, 19, 19), "napoleon.custom.stake")
    by_role = Scoring("roles", lambda outcome: {"napoleon": 2.5, "adjutant": 1, "ally": 0})
    assert sweep(JP.replace(scoring=by_role)).result.scores == (2.5, 1, 0, 0, 0)


@pytest.mark.parametrize("answer", [None, "3", {"napoleon": 1}, float("nan")])
def test_a_scoring_must_give_numbers(answer):
    with pytest.raises(RulesError, match="'odd' must give"):
        JP.replace(scoring=Scoring("odd", lambda outcome: answer)).settle(bid=13, points=13)


@pytest.mark.parametrize(
    ("credited", "taken", "decides"),
    [
        ("allies", 12, True),
        ("allies", 11, False),
        ("napoleon", 12, True),
        ("napoleon", 11, False),
        ("first_trick", 13, False),
    ],
)
def test_discarded_points_are_named_only_where_they_decide(credited, taken, decides):
    settlement = JP.replace(discarded_points=credited).settle(
        bid=13, taken=taken, discards="KS 2C", won_first_trick=False
    )
    assert ("discarded_points" in settlement.options) == decides
