"""A match in which people come and go, the rules change, and mistakes are corrected."""

import json
import pickle

import jsonschema
import pytest
from setups import JP, QK, TW, after

from trickrules import (
    Match,
    RecordError,
    TrickrulesError,
    dumps,
    json_schema,
    loads,
    read_match,
    write_match,
)

NAMES = ["Aki", "Ben", "Chie", "Dai", "Emi", "Fumi"]
FLAT = JP.replace(scoring="flat")  # an ally pays or gets 1, and the adjutant the opposite
WON = {"bid": 13, "points": 13}
FIVE, SIX = Match(FLAT, names=NAMES[:5]), Match(FLAT, names=NAMES)
EVENING = (
    SIX.replace(deals=2)
    .enter(napoleon="Aki", adjutant="Fumi", bid="13S", points=14, sitting_out=["Ben"])
    .rename("Dai", "Daisuke")
    .adjust("Aki", -5, note="revoke")
    .enter(napoleon="Ben", adjutant="Aki", bid=12, resigned="Aki")
    .replace(rules=FLAT.replace(min_bid=12), deals=None)
    .leave("Ben")
    .join("Goro")
)


def check_stored(match):
    for thing in (match, match.view(0), match.view(None)):
        text = dumps(thing, lang="ja")
        assert loads(text) == pickle.loads(pickle.dumps(thing)) == thing
    assert read_match(write_match(match)) == match


def test_the_score_sheet_shows_everything():
    assert EVENING.score_sheet().splitlines() == [
        "Japanese Napoleon: house rules",
        "",
        " Deal  Aki  Ben  Chie  Daisuke  Emi  Fumi  Goro",
        " " * 49 + "From here on: Deals to play: No limit → 2",
        "    1    2         -1       -1   -1     1        "
        "Aki with Fumi won: 14 for a contract of 13",
        " " * 49 + "Dai is now called Daisuke",
        "        -5                                       revoke",
        "    2   -1   -2     1        1    1              "
        "Ben with Aki lost: Aki resigned, with a contract of 12",
        " " * 49 + "From here on: Lowest bid: 10 → 12; Deals to play: 2 → No limit",
        " " * 49 + "Ben leaves",
        " " * 49 + "Goro joins",
        "Total   -4   -2     0        0    0     1     0",
        " Wins    1    0     1        1    1     1     0",
        "",
        "Chie opens deal 3. Sitting out: Aki.",
    ]
    assert EVENING.adjustments == ((0, -5, "revoke"),)


def test_an_evening_is_stored_and_fits_the_schema():
    match = EVENING.next_deal(1).apply("pass", seat="Chie")
    check_stored(match)
    schema = jsonschema.Draft7Validator(json_schema("napoleon"))
    for text in (dumps(match), dumps(match.view(3)), dumps(match.view(0), since=2)):
        schema.validate(json.loads(text))


@pytest.mark.parametrize(
    ("people", "out"),
    [(6, [{5}, {0}, {1}, {2}, {3}, {4}, {5}]), (7, [{5, 6}, {0, 1}, {2, 3}, {4, 5}, {6, 0}])],
)
def test_people_sit_out_in_turn_but_not_after_a_void_deal(people, out):
    match = Match(FLAT, names=list("ABCDEFG"[:people]))
    for resting in out:
        playing = sorted(set(range(people)) - resting)
        match = match.enter(void=True).enter(napoleon=playing[0], alone=True, **WON)
        assert match.seatings[-2:] == (tuple(playing),) * 2


def test_a_latecomer_plays_at_once_and_someone_who_left_returns_to_their_total():
    match = FIVE.enter(napoleon="Ben", alone=True, **WON).join("Fumi")
    assert match.next_seated == (0, 1, 2, 3, 5)
    match = match.leave("Ben")
    assert (match.present, match.next_first) == ((0, 2, 3, 4, 5), 2)
    assert match.join("Ｂｅｎ ").totals == (-1, 4, -1, -1, -1, 0)


def test_those_who_sit_out_see_no_hand_and_the_rest_see_their_own():
    match = SIX.next_deal(1, sitting_out=["Aki"])
    assert (match.seated, match.to_act, match.state.to_act) == ((1, 2, 3, 4, 5), 1, 0)
    assert match.view("Aki").deal == match.state.view(None)
    assert match.view("Fumi").deal.hand == match.state.hands[4]
    match = match.apply("pass", seat="Ben")
    assert match.state.events[-1].explain(names=match.seat_names) == "Ben passes."
    assert "Ben passes." in dumps(match.view(0), lang="en")


def test_each_deal_keeps_the_rules_that_it_was_played_under():
    deal = {"napoleon": 0, "adjutant": 1, "bid": 10, "changed_trump": True, "taken": 11}
    ended = Match(TW, deals=1).enter(**deal)
    match = ended.replace(rules=TW.replace(trump_change_cost=1), deals=2).enter(**deal)
    assert [(it.contract, it.won) for it in match.results] == [(12, False), (11, True)]
    assert match.correct(0, **deal | {"taken": 9}).results[0].contract == 12
    assert (ended.is_over, match.is_over, match.at(1), match.at(0).rules) == (True, True, ended, TW)


def test_later_deals_stand_although_the_match_would_have_ended():
    match = Match(QK, first_to=2, opener="winner").enter(places=[0]).enter(places=[1])
    match = match.next_deal(start=QK.start(["2", "3"], first=1)).apply("3")
    corrected = match.correct(1, places=[0])
    assert (corrected.wins, corrected.winners, corrected.state) == ((2, 1), (0,), match.state)
    check_stored(corrected)
    check_stored(corrected.undo())
    assert corrected.correct(1, **match.entries[1]) == match


def test_later_deals_keep_their_seats_and_their_forced_bids():
    match = Match(FLAT.replace(all_pass="forced", forced_bid="8S"), names=NAMES)
    match = match.enter(napoleon=0, alone=True, **WON)
    match = match.enter(napoleon=1, adjutant=5, bid=8, points=8).remove(0)
    assert (match.totals, match.seated) == ((0, 2, -1, -1, -1, 1), (1, 2, 3, 4, 5))
    check_stored(match)


def test_a_count_of_discards_stands_for_the_cards():
    deal = {"napoleon": 0, "adjutant": 1, "bid": 9, "taken": 10}
    counted = Match(TW).enter(**deal, discards=2)
    assert counted.results == Match(TW).enter(**deal, discards="AS KS 2C").results
    assert (counted.results[0].contract, counted.entries[0]["discards"]) == (11, 2)
    check_stored(counted)


@pytest.mark.parametrize(("seat", "points"), [(0, 0), (4, 0), (1, 20)])
def test_an_entered_resignation_scores_as_a_played_one(seat, points):
    rules = JP.replace(scoring="margin")
    state = after(rules.deal(7), "bid 13H; passes; call AD; discard 5D 6D").apply(
        "resign", seat=seat
    )
    deal = {"napoleon": 0, "adjutant": 4, "bid": "13H", "resigned": seat}
    assert Match(rules).enter(**deal, points=points).results == (state.result,)
    with pytest.raises(TrickrulesError, match="depends on the point cards"):
        Match(rules).enter(**deal)


@pytest.mark.parametrize(
    ("write", "read"),
    [
        (lambda match: dumps(match).encode(), loads),
        (lambda match: dumps(match.view(0)).encode(), loads),
        (lambda match: write_match(match).encode(), read_match),
        (pickle.dumps, pickle.loads),
        (lambda match: pickle.dumps(match.view(0)), pickle.loads),
    ],
)
def test_a_stored_match_may_repeat_a_name(write, read):
    stored = write(Match(QK, names=["Bot", "Aki"]).enter(places=[1]))
    opened = read(stored.replace(b"Aki", b"Bot"))
    assert (opened.names, opened.totals) == (("Bot", "Bot"), (0, 1))


def test_a_name_that_is_repeated_stands_for_nobody():
    match = read_match(write_match(Match(QK, names=["Bot", "Aki"])).replace("Aki", "Bot"))
    with pytest.raises(TrickrulesError, match="Give an index"):
        match.view("Bot")
    assert match.rename(1, "Aki").view("Bot").seat == 0


def test_a_resignation_without_points_claims_none():
    result = EVENING.results[1]
    assert (result.points, result.resigned, "point card" in result.explain()) == (None, 0, False)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (lambda: FIVE.leave("Bem"), "Nobody in this match is called 'Bem'"),
        (lambda: FIVE.enter(napoleon="Zed", alone=True, **WON), "Nobody"),
        (lambda: FIVE.join("Aki"), "both be called Aki"),
        (lambda: FIVE.rename("Ben", " Ａｋｉ"), "both be called"),
        (lambda: FIVE.join(" "), "empty"),
        (lambda: FIVE.join(None), "one line"),
        (lambda: Match(QK, names=["A", "B", "A"]), "both be called"),
        (lambda: Match(QK, names=["Bot", "Bot"]), "both be called Bot"),
        (lambda: Match(QK, names=["Aki", " "]), "empty"),
        (lambda: Match(QK, names=list(map(str, range(101)))), "at most 100"),
        (lambda: Match(QK).join("Aki"), "no names"),
        (lambda: FIVE.leave(0).leave(0), "Aki has left"),
        (lambda: FIVE.leave(0).next_deal(), "needs 5 players, and only 4"),
        (lambda: SIX.next_deal(sitting_out=[]), "exactly 1 must sit out"),
        (lambda: SIX.next_deal(sitting_out=[0, "Aki"]), "exactly 1"),
        (lambda: SIX.next_deal(sitting_out="Aki"), "a list"),
        (lambda: SIX.enter(napoleon="Fumi", alone=True, **WON), "Fumi is not playing"),
        (lambda: EVENING.correct(0, napoleon="Goro", alone=True, **WON), "Goro is not playing"),
        (lambda: EVENING.correct(0, void=True, sitting_out=["Goro"]), "Goro is not playing"),
        (lambda: EVENING.remove(2), "from -2 to 1"),
        (lambda: FIVE.remove(0), "no deal yet"),
        (lambda: FIVE.next_deal().rename(0, "A"), "under way"),
        (lambda: FIVE.replace(rules=QK), "another game"),
        (lambda: FIVE.replace(dealz=3), "Did you mean 'deals'"),
        (lambda: FIVE.replace(join="Goro"), "no 'join'"),
        (lambda: FIVE.replace(deals=0), "deals must be"),
        (lambda: FIVE.adjust(0, float("nan")), "number of points"),
        (lambda: FIVE.adjust(0, True), "number of points"),
        (lambda: FIVE.adjust(0, 1, note="a\nb"), "one line"),
        (lambda: FIVE.enter(void=True, stands=True), "no 'stands'"),
        (lambda: EVENING.at(99), "from -8 to 8"),
    ],
)
def test_refusals_name_their_cause(step, cause):
    with pytest.raises(TrickrulesError, match=cause):
        step()


TYPED = """[match]
names = ["Aki", "Ben", "千恵"]
first = "Ben"

[rules]
preset = "qk"

[[deal]]
places = ["千恵", "Ben"]
sitting_out = ["Aki"]

[[change]]
adjust = "Ben"
points = -2

[[change]]
after = 1
rules = {preset = "qk", players = 3}

[[deal]]
places = ["Aki", "Ben"]
"""


def test_an_evening_typed_by_hand():
    assert read_match(TYPED).totals == (1, -2, 1)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('first = "Ben"', 'first = "Bem"', 3, "Nobody"),
        ('adjust = "Ben"', 'adjsut = "Ben"', 12, "Did you mean 'adjust'"),
        ("points = -2", "", 12, "number of points"),
        ("after = 1", "after = 2", 17, "after 2 deals, but 1"),
        ("players = 3", "players = 4", 20, "needs 4 players"),
        ('["Aki"]', '["Ben"]', 8, "Ben is not playing"),
    ],
)
def test_a_mistyped_evening_is_refused_with_its_line(old, new, line, cause):
    with pytest.raises(RecordError, match=cause) as refusal:
        read_match(TYPED.replace(old, new))
    assert refusal.value.line == line
