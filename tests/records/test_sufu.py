import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from records.savings import SAVINGS
from setups import JP, ONLINE, QK, QUADRUPLET, after

from trickrules import RecordError, read_record, testing, write_record
from trickrules.qk.cards import write_row

CLEAN = """\
A:(A225779)
B:(A4468QX)
A:D(3)57[GC]
A:A729[RR]
B:A468,P(TJK5)
A:D(6)%
B:X[IN]
B:D(8)%%
A:6=2*3#
"""
GAME = read_record(CLEAN).state


def test_the_tournament_form():
    record = read_record(CLEAN)
    assert (record.names, record.comments, record.filled_in) == (("A", "B"), (), False)
    assert (GAME.rules, GAME.result.winners) == (ONLINE.replace(hand_size=7), (0,))
    assert write_row(GAME.at(0).deck[:7]) == "3TJK568"
    assert write_record(GAME, format="sufu") == CLEAN.replace("%%", "%")


@pytest.mark.parametrize("saving", SAVINGS)
def test_however_it_was_saved(saving):
    assert read_record(SAVINGS[saving](CLEAN)).state == GAME


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("A:D(3)57[GC]", "1. A ： D (3) 5 7 [グロタンカット]"),
        ("A:D(3)57[GC]", "1.A:D{3}57"),
        ("A:D(6)%", "A:D(6)パス"),
        ("A:D(6)%", "[R] 4. A:D(6) pass"),
        ("B:X[IN]", "B:[R]X"),
        ("B:A468,P(TJK5)", "B:A468 P(10,11,13,5)"),
        ("A:(A225779)\nB:(A4468QX)", "B:(A4468QX)\nA:(A225779)"),
        ("A:(A225779)\nB:(A4468QX)", "初期手札A:(A225779) B:(A4468QX)"),
        ("A:(A225779)\nB:(A4468QX)", "Aの初期手札(A225779)\nBの初期手札(A4468QX)"),
        ("A:(A225779)\nB:(A4468QX)", "A:A225779\nB:A4468QX"),
        ("A:(A225779)\nB:(A4468QX)", "先手 A225779\n後手 A4468QX"),
        ("A:(A225779)\nB:(A4468QX)", "(A4468QX)\n(A225779)"),
        ("A:(A225779)", "Round: 2\nA vs B (final)\nA:(A225779)"),
        ("A:6=2*3#", "A:6=2×3"),
        ("A:6=2*3#", "A:6=2*3#\nAの勝ち"),
    ],
)
def test_dialects(old, new):
    assert old in CLEAN
    assert read_record(CLEAN.replace(old, new)).state == GAME


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("B:(A4468QX)\n", ""),
        ("A:(A225779)\nB:(A4468QX)", "初期手札(A225779)"),
        ("A:(A225779)\nB:(A4468QX)", "3戦目 後手 A4468QX"),
        ("B:(A4468QX)", "B:(A446???)"),
        ("D(3)", "D,"),
        ("D(8)", "D(?)"),
        ("P(TJK5)", "P4"),
        ("P(TJK5)", "P(T??5)"),
        (",P(TJK5)", "(ペナルティ)"),
    ],
)
def test_unknown_cards_are_filled_in(old, new):
    record = read_record(CLEAN.replace(old, new))
    assert (record.filled_in, record.state.actions, record.state.result) == (
        True,
        GAME.actions,
        GAME.result,
    )


@pytest.mark.parametrize(
    ("old", "new", "line", "cause", "breaks_rules"),
    [
        ("A:D(3)57[GC]", "A D(3)57[GC]", 3, "A move is written", False),
        ("A:D(3)57[GC]", "A;57", 3, "A move is written", False),
        ("A:D(3)57[GC]", "A:D(3)5Z", 3, "'Z'", False),
        ("A:D(3)57[GC]", "A:D(3)57[GC", 3, "not a QK card", False),
        ("A:D(6)%", "D(6)%", 6, "remark starts with #", False),
        ("A:D(6)%", "Aa:D(6)%", 6, "'Aa' is not one of the players", False),
        ("A:(A225779)", "A:(A22Z779)", 1, "'Z'", False),
        ("A:(A225779)", "A:(A225779", 1, "not a QK card", False),
        ("B:(A4468QX)", "A:(A4468QX)", 2, "already has a hand", False),
        ("B:X[IN]", "B:?", 7, "must be known", False),
        ("B:(A4468QX)", "B:(32228QX)", 2, "2 appears 5 times", True),
        ("57[GC]", "57[RR]", 3, r"tagged \[RR\]", True),
        ("A:A729[RR]", "B:3", 4, "B must wait", True),
        ("A:A729[RR]", "A:[R]A729", 4, "no revolution", True),
        ("A:A729[RR]", "A:A729,P(2222)", 4, "has a penalty, but is legal", True),
        ("A468,P(TJK5)", "A468", 5, "has no penalty", True),
        ("P(TJK5)", "P(TJK)", 5, "should be 4, but the record has 3", True),
        ("P(TJK5)", "P3", 5, "3 penalty cards", True),
        ("P(TJK5)", "P(XXK5)", 5, "one X too many", True),
        ("B:X[IN]", "B:X[IN]#", 7, "still has", True),
        ("B:X[IN]", "B:9", 7, "lacks 9", True),
        ("A:6=2*3#", "A:6=2*3#\nB:%", 10, "over", True),
    ],
)
def test_faults_are_refused_with_their_line(old, new, line, cause, breaks_rules):
    with pytest.raises(RecordError, match=cause) as refusal:
        read_record(CLEAN.replace(old, new))
    assert (refusal.value.line, refusal.value.breaks_rules) == (line, breaks_rules)


def test_a_hand_that_could_be_either_players_is_not_guessed():
    with pytest.raises(RecordError, match=r"line 1: .*more than one reading"):
        read_record("初期手札(A225779)\nA:2\nB:5\n")


def test_cards_that_went_under_must_come_back_in_order():
    hands = ONLINE.start(["57KK", "2"])
    text = write_record(after(ONLINE.start(["57KK", [*hands.deck, 2]]), "57; draw"), format="sufu")
    assert read_record(text).state.hands[0] == (5, 13, 13)
    with pytest.raises(RecordError, match="The deck gives 5 here, not 7"):
        read_record(text.replace("D(5)", "D(7)"))


def test_rules_may_be_given():
    with pytest.raises(RecordError, match="foul"):
        read_record(CLEAN, rules=QUADRUPLET)
    with pytest.raises(RecordError, match="Napoleon"):
        read_record(CLEAN, rules=JP)


def test_a_discard_line_means_the_standard_rules():
    hands = QK.start(["46", "2"])
    state = after(QK.start(["46", [*hands.deck, 2]]), "46; discard KA")
    text = write_record(state, format="sufu")
    assert text.endswith("A:46,P()\nB:discard KA\n")
    assert read_record(text).state.rules.short_deck == "others_discard"


@given(testing.states(testing.qk_rules()))
def test_any_game_survives_writing_and_reading(state):
    again = read_record(write_record(state, format="sufu"), rules=state.rules).state
    assert [action for _, action in again.actions] == [action for _, action in state.actions]
    assert again.hands == state.hands[state.first :] + state.hands[: state.first]


@pytest.mark.parametrize(
    "names",
    [
        ("三本木", "Round 2"),
        ("手札", "自分"),
        ("Napoleon", "副官"),
        ("x(2)", "Aの手札"),
        ("山田 (2年)", "Chandler"),
        ("先手", "後手"),
        ("a, b", "7"),
        ("<b>", "K"),
    ],
)
def test_names_are_free_text(names):
    comments = ((0, "決勝"), (1, "a lucky draw"), (3, "B:57"))
    record = read_record(write_record(GAME, format="sufu", names=names, comments=comments))
    assert (record.state, record.names, record.comments) == (GAME, names, comments)


@pytest.mark.parametrize(
    "names",
    [
        ("a", "A"),
        ("#1", "b"),
        ("1. a", "b"),
        ("", "b"),
        ("a:b", "c"),
        ("format = 1", "b"),
        ("a\nb", "c"),
    ],
)
def test_names_that_would_not_read_back_are_refused(names):
    with pytest.raises(RecordError, match="name"):
        write_record(GAME, format="sufu", names=names)


@given(st.text(max_size=6), st.text(max_size=6))
def test_a_name_is_written_only_if_the_game_reads_back(one, other):
    try:
        text = write_record(GAME, format="sufu", names=[one, other])
    except RecordError as refusal:
        assert re.search("name|character", str(refusal))  # noqa: PT017  # either outcome is right
    else:
        assert read_record(text).state == GAME


def test_another_encoding_is_refused_not_garbled():
    with pytest.raises(RecordError, match="Save it as UTF-8"):
        read_record(CLEAN.replace("A:", "あき:").encode("euc_jp"))


def test_a_third_player_whose_hand_is_missing():
    record = read_record("A:(2357)\nB:(4689)\nA:2\nB:%\nC:3\nA:5\nB:%\nC:7\n")
    assert (record.names, record.filled_in, record.state.hand_sizes) == (
        ("A", "B", "C"),
        True,
        (2, 4, 2),
    )
