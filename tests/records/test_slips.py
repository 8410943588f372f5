"""One typing slip never changes a game in silence."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from records.test_sheets import SHEET, TYPED
from setups import JOKER, ONLINE

from trickrules import RecordError, preset, read_records, write_record

SEPARATORS = [" ", ";", "→", "->", "=", ".", "、", "", " - ", "："]
NOTES = [
    " nice",
    " ←ここ",
    "、うまい。",
    " (勝負)",
    " 0:45",
    " // why?",
    "!",
    " a good one",
    " 2枚残し",
]


def game(rules, rng):
    state = rules.deal(rng.random().hex())
    while not state.is_over and len(state.actions) < (70 if rules.game == "napoleon" else 12):
        is_bidding = state.phase == "auction" and state.bid
        state = state.apply("pass" if is_bidding else state.random_action(rng))
    return state


def post(rng):
    names = rng.choice([("A", "B"), ("甲", "乙"), ("Aki", "三本木")])
    lines = write_record(game(ONLINE.replace(hand_size=5), rng), format="sufu", names=names)
    first, second, *moves = lines.splitlines()
    if rng.random() < 0.3:
        moves = [f"{number}. {move}" for number, move in enumerate(moves, start=1)]
    return [first, second, *moves]


def sheet(rng):
    if rng.random() < 0.4:
        return rng.choice([SHEET, TYPED]).splitlines()
    state = game(rng.choice([JOKER, preset("napoleon-tw")]), rng)
    text = write_record(state, format="sheet", lang=rng.choice(["en", "ja", "zh-Hant"]))
    return [line for line in text.splitlines() if line]


def slipped(lines, rng):
    """Return the lines with one slip, its line, and whether two lines were swapped."""
    lines = list(lines)
    at = rng.choice([0, len(lines) - 1, *rng.sample(range(len(lines)), 3)])
    if at + 1 < len(lines) and rng.random() < 0.3:
        lines[at : at + 2] = lines[at + 1], lines[at]
        return lines, at + 1, True
    changes = rng.choice(["separator", "note", "both"])
    if changes != "note":
        lines[at] = re.sub(
            r":" if ":" in lines[at] else r"\.", rng.choice(SEPARATORS), lines[at], count=1
        )
    if changes != "separator":
        lines[at] += rng.choice(NOTES)
    return lines, at + 1, False


def check(lines, rng):
    [meant] = read_records("\n".join(lines))
    lines, line, is_a_swap = slipped(lines, rng)
    try:
        [record] = read_records("\n".join(lines))
    except RecordError as error:
        # Of two swapped lines, either may be blamed, or the first move that they make impossible.
        assert error.line >= line if is_a_swap else error.line == line, lines  # noqa: PT017
        return
    if is_a_swap and record.state != meant.state:
        assert (len(record.state.actions), record.comments) == (len(meant.state.actions), ()), lines
    else:
        assert record.state == meant.state, lines


@pytest.mark.parametrize(("lines", "examples"), [(post, 100), (sheet, 30)])
def test_one_slip_gives_the_same_game_a_whole_other_one_or_an_error_at_its_line(lines, examples):
    @settings(max_examples=examples)
    @given(st.integers(0, 2**32).map(Random))
    def run(rng):
        check(lines(rng), rng)

    run()
