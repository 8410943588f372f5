import re

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st
from random_games import played_out
from records.savings import SAVINGS
from setups import JP, QK, TW, after

from trickrules import RecordError, dumps, load_rules, napoleon, read_record, testing, write_record

HOUSE = """\
preset = "napoleon-jp"
min_bid = 13
blind_shown = true
hand_size = "unset"
ranking = ["yoromeki", "mighty", "right_jack", "left_jack", "same_two"]
"""
GAME = played_out(TW.replace(all_pass="open_blind"), 1, 100)[-1]
RECORD = write_record(GAME)


@pytest.fixture
def saved(tmp_path):
    def save(data):
        path = tmp_path / "house.toml"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return save


@pytest.mark.parametrize("saving", SAVINGS)
def test_however_it_was_saved(saving, saved):
    expected = JP.with_power("same_two").replace(min_bid=13, blind_shown=True)
    assert load_rules(saved(SAVINGS[saving](HOUSE))) == expected
    assert read_record(SAVINGS[saving](RECORD)).state == GAME


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("min_bid", "min_bids", 2, "Did you mean 'min_bid'"),
        ("13", "99", 2, "No bid is possible"),
        ('"same_two"', '"same_too"', 5, "Did you mean 'same_two'"),
        ('"napoleon-jp"', "napoleon-jp", 1, "in quotes"),
        ('"napoleon-jp"', '"napoleon"', 1, "no preset"),
        ('preset = "napoleon-jp"\n', "", 1, "Say which preset"),
        ("preset", "jokers 1\npreset", 1, "mentions a rule"),
        ("preset", "Jokers: 1\npreset", 1, "mentions a rule"),
        ("blind_shown = true", "Min-Bid = 12", 2, "given twice"),
        ("blind_shown = true", "format = 2", 3, "newer release"),
    ],
)
def test_faults_in_house_rules(old, new, line, cause, saved):
    with pytest.raises(RecordError, match=cause) as refusal:
        load_rules(saved(HOUSE.replace(old, new)))
    assert refusal.value.line == line


def test_a_missing_file(tmp_path):
    with pytest.raises(RecordError, match=r"Cannot read .*nothing\.toml"):
        load_rules(tmp_path / "nothing.toml")


def test_house_rules_may_name_an_own_rule(saved):
    power = napoleon.Power("lucky", print)
    path = saved('preset = "napoleon-jp"\nranking = ["lucky", "mighty"]')
    assert load_rules(path, extensions=[power]).ranking == (power, "mighty")


@given(testing.states(), st.text(), st.text())
def test_any_game_survives_writing_and_reading(state, name, remark):
    names = tuple(f"{name}{seat}" for seat in range(state.rules.players))
    comments = ((0, remark), (len(state.actions), "# the end"))
    record = read_record(write_record(state, names=names, comments=comments))
    assert (record.state, record.names, record.comments, record.filled_in) == (
        state,
        names,
        comments,
        False,
    )


def test_a_record_as_someone_types_it():
    record = read_record('rules = "qk"\nhands = ["5 7 13", "22"]\nactions = ["57 # the cut", "k"]')
    assert (record.state.result.winners, record.comments) == ((0,), ((1, "the cut"),))


def test_a_stored_game_reads_as_a_record():
    assert read_record(dumps(GAME)).state == GAME


def test_other_rules_may_be_given():
    assert read_record(RECORD, rules=TW.replace(scoring="flat")).state.rules.scoring == "flat"


def line_with(text, piece):
    return next(number for number, line in enumerate(text.splitlines(), 1) if piece in line)


@pytest.mark.parametrize(
    ("new", "cause", "breaks_rules"),
    [("play 1Z", "Cannot read", False), ("bid 16", "play a card", True)],
)
def test_a_bad_move_is_refused_with_its_line(new, cause, breaks_rules):
    text = RECORD.replace(f'"{GAME.actions[-7][1]}",', f'"{new}", # "here"')
    with pytest.raises(RecordError, match=cause) as refusal:
        read_record(text)
    assert (refusal.value.line, refusal.value.breaks_rules) == (
        line_with(text, "here"),
        breaks_rules,
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("actions =", "action =", "Did you mean 'actions'"),
        ("first = ", "first = 7 # ", "0 to 4"),
        ("format = 1", "format = 2", "newer release"),
        ("format = 1", 'names = ["Aki"]', "need 5 names"),
        ("rest = ", "rest = 3 # ", "in quotes"),
        ("all_pass =", "all_pas =", "Did you mean 'all_pass'"),
    ],
)
def test_faults_in_a_record(old, new, cause):
    text = RECORD.replace(old, new)
    with pytest.raises(RecordError, match=cause) as refusal:
        read_record(text)
    assert refusal.value.line == line_with(text, new)


def without_the_deal(text):
    return re.sub(r"(?s)hands = \[.*?\]\nrest = .*?\n", "", text)


def read_without_the_deal(state):
    try:
        return read_record(without_the_deal(write_record(state)))
    except RecordError as error:
        if getattr(state.rules, "all_pass", None) == "mighty" and "dealt A♠" in error.cause:
            reject()  # only the hands can show who became Napoleon
        raise


@given(testing.states())
def test_an_unknown_deal_is_filled_in(state):
    record = read_without_the_deal(state)
    assert (record.filled_in, record.state.actions) == (True, state.actions)
    # If a deal stopped before the called card fell, the actions do not say who had it.
    called = getattr(state, "called", None)
    if called is None or not any(called in hand for hand in state.hands):
        assert record.state.result == state.result


@given(testing.states())
def test_the_known_part_of_a_deal_stays_where_it_was(state):
    text, start = write_record(state), state.at(0)
    gap = " " if isinstance(state, napoleon.State) else ""
    known = start.hands[0][1:]
    text = text.replace(
        f'"{gap.join(map(str, start.hands[0]))}"', f'"{gap.join([*map(str, known), "?"])}"', 1
    )
    text = text.replace(f'"{gap.join(map(str, start.hands[1]))}"', '"?"', 1)
    again = read_record(text).state
    assert (again.actions, again.at(0).hands[2:]) == (state.actions, start.hands[2:])
    assert all(known.count(card) <= again.at(0).hands[0].count(card) for card in known)


def test_with_unknown_cards_the_first_move_that_nothing_fits_is_named():
    plays = ["9D", "2S", "AD", "KD", "8D", "2D", "3D", "4D", "5D", "6D"]
    moves = ["bid 12H", *["pass"] * 4, "call AH", "discard 2C 3C", *plays]
    text = 'rules = "napoleon-jp"\nactions = [\n' + "".join(f'"{move}",\n' for move in moves) + "]"
    with pytest.raises(RecordError, match="diamonds") as refusal:
        read_record(text)
    # Seat 1 showed no diamonds on the first trick, and plays 6♦ to the second, which seat 2 leads.
    assert (refusal.value.line, refusal.value.breaks_rules) == (line_with(text, "6D"), True)


@pytest.mark.parametrize("rules", [JP, QK])
def test_a_deal_that_everyone_passes_can_be_recorded(rules):
    state = after(rules.deal(1), "pass;" * (5 if rules is JP else 6))
    assert read_record(write_record(state)).state.result == state.result is not None


def test_a_deal_with_a_doubled_card_breaks_the_rules():
    with pytest.raises(RecordError, match="line 4: X appears 3 times") as refusal:
        read_record('rules = "qk"\nhands = [\n"XX",\n"2X",\n]')
    assert refusal.value.breaks_rules


def test_an_unknown_preset_in_a_record_is_refused_with_its_line():
    text = 'first = 0\nrules = "napoleon-jq"\nhands = []\nactions = []\n'
    with pytest.raises(RecordError, match=r"line 2: There is no preset"):
        read_record(text)
