import json
import pickle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from setups import JP, QK, TW

from trickrules import (
    IllegalActionError,
    Match,
    RecordError,
    RulesError,
    TrickrulesError,
    dumps,
    loads,
    napoleon,
    read_match,
    testing,
    write_match,
)

NAMES = ["Aki", "Ben", "千恵", "Dai", "Emi"]
FLAT = JP.replace(scoring="flat")
FORCED = JP.replace(all_pass="forced", forced_bid="8S")
EVENING = (
    Match(FLAT, deals=3, names=NAMES)
    .enter(napoleon=0, adjutant=2, bid="13H", points=14)
    .enter(void=True)
    .enter(napoleon=3, alone=True, bid=12, points=11)
)


def qk_game(match, winner):
    """A game in which the opener goes out at once, or passes so that the other does."""
    first = match.next_first
    match = match.next_deal(start=match.rules.start(["2", "3"], first=first))
    if winner != first:
        match = match.apply("pass")
    return match.apply("23"[winner], seat=winner)


def random_steps(rules, seed, steps=120):
    rng = Random(seed)
    openers = ["napoleon", "adjutant"] if rules.game == "napoleon" else ["winner", "loser"]
    match = Match(rules, deals=4, opener=rng.choice(["left", "same", *openers]))
    seen = [match]
    while len(seen) < steps and not match.is_over:
        if match.next_first is None:
            state = match.state
            match = match.apply(state.random_action(rng), seat=state.to_act)
        elif rng.random() < 0.6:
            match = match.next_deal(rng.random().hex())
        elif rules.game == "qk":
            match = match.enter(places=rng.sample(range(rules.players), rules.players))
        else:
            match = match.enter(napoleon=1, adjutant=3, bid=rules.min_bid, points=0)
        seen.append(match)
    return seen


def test_an_evening_entered_by_its_results():
    # Flat: an ally pays or gets 1, the adjutant the opposite, and Napoleon the rest.
    assert [result.scores for result in EVENING.results] == [
        (2, -1, 1, -1, -1),
        (0, 0, 0, 0, 0),
        (1, 1, 1, -4, 1),
    ]
    assert (EVENING.totals, EVENING.wins) == ((3, 0, 2, -5, 0), (2, 1, 2, 0, 1))
    assert (EVENING.deals_played, EVENING.next_first) == (2, 2)
    assert (EVENING.is_over, EVENING.leaders, EVENING.winners) == (False, (0,), ())
    assert (EVENING.state, EVENING.states) == (None, (None,) * 3)


def test_the_score_sheet():
    tied = EVENING.enter(napoleon=2, adjutant=0, bid=10, points=10)
    assert (tied.is_over, tied.winners, tied.next_first) == (True, (0, 2), None)
    assert tied.score_sheet().splitlines()[2:] == [
        " Deal  Aki  Ben  千恵  Dai  Emi",
        "    1    2   -1     1   -1   -1  Aki with 千恵 won: 14 for a contract of 13",
        "    -    -    -     -    -    -  void",
        "    2    1    1     1   -4    1  Dai alone lost: 11 for a contract of 12",
        "    3    1   -1     2   -1   -1  千恵 with Aki won: 10 for a contract of 10",
        "Total    4   -1     4   -6   -1",
        " Wins    3    1     3    0    1",
        "",
        "The match is a tie: Aki, 千恵.",
    ]
    assert tied.score_sheet("ja").endswith("Aki、千恵が同率で優勝です。")
    assert EVENING.view(None).score_sheet("zh-Hant").endswith("第3局由千恵先喊。")


@pytest.mark.parametrize(
    ("terms", "winners", "won_by"),
    [
        ({"first_to": 2}, [0, 1, 1], (1,)),
        ({"first_to": 2, "deals": 3}, [0, 0], (0,)),
        ({"deals": 2}, [0, 1], (0, 1)),
        ({"target": 3}, [1, 0, 1, 1], (1,)),
    ],
)
def test_a_match_ends_at_its_first_limit(terms, winners, won_by):
    match = Match(QK, **terms)
    for winner in winners:
        assert (match.is_over, match.winners) == (False, ())
        match = qk_game(match, winner)
    assert (match.is_over, match.winners) == (True, won_by)
    for step in (match.next_deal, lambda: match.enter(places=[0])):
        with pytest.raises(RulesError, match="match is over"):
            step()
    with pytest.raises(IllegalActionError):
        match.apply("pass")
    assert not match.undo().is_over


def test_wins_decide_a_match_for_wins_and_totals_one_for_a_target():
    def evening(**terms):
        match = Match(FLAT, **terms).enter(napoleon=0, alone=True, bid=10, points=10)
        return match.enter(napoleon=1, adjutant=2, bid=10, points=10)

    def closed(**terms):
        return evening(**terms).enter(napoleon=1, adjutant=2, bid=10, points=10)

    assert closed(deals=3).totals == (2, 3, 1, -3, -3)
    assert (closed(deals=3).winners, closed(first_to=2).winners) == ((1,), (1, 2))
    assert (evening().leaders, evening(first_to=2).leaders) == ((0,), (0, 1, 2))


@pytest.mark.parametrize(
    ("rules", "opener", "facts", "seat"),
    [
        (JP, "left", {"napoleon": 2, "adjutant": 3}, 0),
        (JP, "same", {"napoleon": 2, "adjutant": 3}, 4),
        (JP, "napoleon", {"napoleon": 2, "adjutant": 3}, 2),
        (JP, "adjutant", {"napoleon": 2, "adjutant": 3}, 3),
        (JP, "adjutant", {"napoleon": 2, "adjutant": None}, 2),
        (QK.replace(players=5, hand_size=5), "winner", {"places": [2, 4, 0, 1, 3]}, 2),
        (QK.replace(players=5, hand_size=5), "loser", {"places": [2, 4, 0, 1]}, 3),
    ],
)
def test_who_opens_next(rules, opener, facts, seat):
    more = {"bid": 12, "points": 5} if rules is JP else {}
    match = Match(rules, opener=opener, first=4).enter(**facts, **more)
    assert match.next_first == match.next_deal().state.to_act == seat


def test_the_opener_may_have_been_forced_to_a_low_bid():
    assert entering(FORCED, bid="8S")().results == entering(FORCED, bid=8)().results
    assert entering(FORCED, bid=8)().results[0].contract == 8


def test_a_deal_that_all_pass_does_not_count_and_keeps_its_opener():
    match = Match(JP, deals=1, first=3).next_deal(1)
    for _ in range(5):
        match = match.apply("pass")
    assert (len(match.results), match.deals_played, match.is_over) == (1, 0, False)
    assert match.next_first == 3


@settings(max_examples=6)
@given(testing.any_rules(), st.integers(0, 2**32))
def test_a_match_is_a_value_that_is_stored_and_undone(rules, seed):
    steps, rng = random_steps(rules, seed), Random(seed)
    assert [match.action_count for match in steps] == list(range(len(steps)))
    for at in {len(steps) - 1, *rng.choices(range(1, len(steps)), k=2)}:
        match = steps[at]
        view = match.view(rng.choice([None, 0, 1]))
        assert (match.undo(), hash(match.undo())) == (steps[at - 1], hash(steps[at - 1]))
        assert read_match(write_match(match)) == match
        for thing in (match, view):
            assert loads(dumps(thing, lang="ja")) == pickle.loads(pickle.dumps(thing)) == thing


def test_a_view_has_no_seed_and_no_other_hand():
    def seen(hands):
        match = Match(QK).next_deal(start=QK.start(hands))
        return match.view(0), dumps(match.view(0)), pickle.dumps(match.view(0)), repr(match)

    assert seen(["23", "45"]) == seen(["23", "QK"])
    seeded = Match(QK).next_deal("open sesame")
    assert seeded.state == QK.deal("open sesame")
    assert b"sesame" not in pickle.dumps(seeded) + dumps(seeded).encode()
    assert Match(QK).next_deal() != Match(QK).next_deal()


def entering(rules=JP, **changes):
    facts = {"napoleon": 0, "adjutant": 1, "bid": 13, "points": 13} | changes
    return lambda: Match(rules).enter(**{k: v for k, v in facts.items() if v is not ...})


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (lambda: Match(QK).next_deal().next_deal(), "under way"),
        (lambda: Match(QK).next_deal().enter(places=[0]), "under way"),
        (lambda: Match(QK).apply("pass"), "No deal"),
        (lambda: Match(QK).undo(), "nothing to undo"),
        (lambda: Match(QK, opener="napoleon"), "left, same, winner, loser"),
        (lambda: Match(JP, opener="winner"), "left, same, napoleon, adjutant"),
        (lambda: Match("qk"), "Expected rules"),
        (lambda: Match(QK, deals=0), "deals must be"),
        (lambda: Match(QK, first_to=True), "first_to must be"),
        (lambda: Match(QK, first=2), "0 to 1"),
        (lambda: Match(QK, names=["Aki"]), "2 names"),
        (lambda: Match(QK, names=["Aki", "\x1b[2J"]), "one line"),
        (lambda: Match(QK).view(2), "0 to 1"),
        (lambda: Match(QK).next_deal(start=JP.deal(1)), "other rules"),
        (lambda: Match(QK).next_deal(start=QK.deal(1, first=1)), "Seat 0 opens"),
        (lambda: Match(QK).next_deal(1, start=QK.deal(1)), "without a seed"),
        (lambda: Match(QK).enter(), "needs places"),
        (lambda: Match(QK).enter(places=[0, 0]), "once"),
        (lambda: Match(QK.replace(players=3)).enter(places=[0]), "once"),
        (lambda: Match(QK).enter(void=True), "has no 'void'"),
        (entering(points=21), "21"),
        (entering(bid=9), "9"),
        (entering(FORCED, napoleon=2, bid=8), "lowest bid"),
        (entering(FORCED, bid="8H"), "lowest bid"),
        (entering(bid="13N"), "13NT"),
        (entering(TW, bid="13H"), "bare"),
        (entering(bid=...), "needs bid"),
        (entering(adjutant=...), "either the adjutant"),
        (entering(alone=True), "either the adjutant"),
        (entering(adjutant=0), "own adjutant"),
        (entering(adjutant=5), "0 to 4"),
        (entering(changed_trump=True), "trump"),
        (entering(void=True), "void deal has no"),
        (entering(point=3), "Did you mean 'points'"),
        (
            entering(
                JP.replace(may_call_own_card=False, call_timing="after_exchange"), adjutant=None
            ),
            "cannot be alone",
        ),
    ],
)
def test_refusals_name_their_cause(step, cause):
    with pytest.raises(TrickrulesError, match=cause):
        step()


PLAYED = qk_game(qk_game(Match(QK, first_to=2, names=["a", "b"]), 1).enter(places=[0]), 0)


@pytest.mark.parametrize(
    ("thing", "path", "value", "place"),
    [
        (PLAYED, ["totals", 0], 5, "$.totals[0]"),
        (PLAYED, ["terms", "first_to"], 1, "$.history[1]"),
        (PLAYED, ["terms", "first"], 1, "$.history[0]"),
        (PLAYED, ["terms", "seed"], 1, "$.terms"),
        (PLAYED, ["history", 0, "actions", 1], "K", "$.history[0].actions[1]"),
        (PLAYED, ["history", 1, "entered", "places"], [2], "$.history[1]"),
        (PLAYED, ["history", 1], 7, "$.history[1]"),
        (EVENING, ["history", 0, "entered", "points"], 3, "$.totals[0]"),
        (PLAYED.view(0), ["winners"], [1], "$.winners[0]"),
        (PLAYED.view(0), ["results", 0, "places"], [0, 0], "$.results[0]"),
        (PLAYED.view(0), ["deal", "hand_sizes", 1], 9, "$.deal.hand_sizes[1]"),
        (PLAYED.view(0), ["seat"], 1, "$.deal"),
        (EVENING.view(0), ["results", 0, "napoleon"], None, "$.results[0]"),
        (EVENING.view(0), ["results", 0, "resigned"], 9, "$.results[0]"),
        (EVENING.view(0), ["results", 0, "seating", "opener"], 3, "$.results[0]"),
    ],
)
def test_a_tampered_match_is_refused_with_its_path(thing, path, value, place):
    data = target = json.loads(dumps(thing))
    for key in path[:-1]:
        target = target[key]
    target[path[-1]] = value
    with pytest.raises(RecordError) as refusal:
        loads(json.dumps(data))
    assert refusal.value.path == place


TYPED = """[match]
deals = 2
names = ["Aki", "Ben", "Chie", "Dai", "Emi"]

[rules]
preset = "napoleon-jp"
scoring = "flat"

[[deal]]
napoleon = 4
adjutant = 1
bid = 13
points = 12

[[deal]]  # nobody bid
void = true
"""


def test_a_record_typed_by_hand():
    assert read_match(TYPED.encode("utf-16")).totals == (1, -1, 1, 1, -2)
    assert read_match(write_match(EVENING).encode("cp932"), encoding="cp932") == EVENING
    assert read_match(dumps(EVENING)) == EVENING


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("deals = 2", "deals = 1", 15, "match is over"),
        ("deals = 2", "dealz = 2", 2, "Did you mean 'deals'"),
        ("deals = 2", 'opener = "loser"', 2, "opener"),
        ("points = 12", "points = 22", 9, "22"),
        ("points = 12", "points = ", 13, "TOML"),
        ("napoleon = 4", "alone\nnapoleon = 4", None, "alone"),
        ("void = true", "first = 1\nactions = ['pass']", 15, "all of its cards"),
        ("[match]", "[matsh]", 1, "not the record of a match"),
    ],
)
def test_a_mistyped_record_is_refused_with_its_line(old, new, line, cause):
    with pytest.raises(RecordError, match=cause) as refusal:
        read_match(TYPED.replace(old, new))
    assert line in (refusal.value.line, None)


def test_fractions_from_a_scoring_of_ones_own_reach_a_target():
    scores = {"napoleon": 0.1, "adjutant": 0, "ally": 0}
    tenth = napoleon.Scoring("tenth", lambda outcome: scores)
    match = Match(JP.replace(scoring=tenth), target=1)
    for _ in range(10):
        match = match.enter(napoleon=0, adjutant=1, bid=10, points=10)
    assert match.winners == (0,)
    assert loads(dumps(match), extensions=[tenth]) == match
    assert read_match(write_match(match), extensions=[tenth]) == match
