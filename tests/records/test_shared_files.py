"""Sheets and posts from outside the project give what their README says, however they are saved."""

import re

import pytest
from records.savings import SAVINGS, full_width

from trickrules import RecordError, preset, read_record, read_records
from trickrules.core.text import half_width
from trickrules.records.record import notes

COPIES = {
    **{
        name: SAVINGS[name] for name in ("utf-8", "crlf", "blank lines", "upper case", "lower case")
    },
    "full width": full_width,
    "tabs": lambda text: re.sub(" +", "\t", text),
    "wider": lambda text: text.replace(" ", "  ").replace(":", " : ").replace("0 : 45", "0:45"),
}


@pytest.fixture(params=COPIES)
def copy_of(request, data_dir):
    return lambda name: COPIES[request.param]((data_dir / name).read_text(encoding="utf-8"))


def test_sheets(copy_of, data_dir):
    meant = read_record((data_dir / "napoleon-sheets/napofu.toml").read_bytes()).state
    napofu, columns, typed = (
        read_record(copy_of(f"napoleon-sheets/{name}.txt"))
        for name in ("napofu", "columns", "typed")
    )
    assert (napofu.state, napofu.filled_in) == (meant, False)
    assert (columns.state.dealt[:2], columns.state.tricks) == (meant.dealt[:2], meant.tricks)
    assert (columns.result, columns.filled_in) == (meant.result, True)
    result = typed.result
    assert (typed.names[result.napoleon], typed.names[result.adjutant]) == ("えみ", "べん")
    assert (result.points, result.contract, result.won) == (10, 11, False)
    assert typed.state.rules == preset("napoleon-jp")


def test_posts_that_replay(copy_of):
    for name, (actions, hands) in {
        "qk-more-posts/comma_remark": (4, (0, 7)),
        "qk-more-posts/pass_remark": (2, (5, 7)),
        "qk-more-posts/foul_p": (3, (3, 9)),
        "qk-more-posts/timeout": (4, (0, 7)),
        "qk-more-posts/pass_after_joker": (3, (6, 4)),
        "qk-more-posts/unwritten_draw": (5, (0, 11)),
        "qk-more-posts/unwritten_draw_over": (6, (0, 11)),
        "qk-more-posts/what_if": (4, (0, 7)),
        "qk-more-posts/thanks": (4, (0, 7)),
        "qk-slips/time_after_hand": (4, (0, 11)),
        "qk-slips/swap_split": (5, (2, 0)),
        "qk-slips/surname_heading": (3, (0, 11)),
    }.items():
        [record] = read_records(copy_of(f"{name}.txt"))
        assert (len(record.state.actions), record.state.hand_sizes) == (actions, hands), name
        assert record.filled_in or "unwritten" not in name


def test_what_is_said_about_a_post(copy_of):
    for name, said in [
        ("qk-more-posts/fewest_cards", "taken as 4KQJTJ, which has the fewest cards"),
        ("qk-slips/uneven_hands", "7 and 8 cards"),
    ]:
        record = read_record(copy_of(f"{name}.txt"))
        assert any(said in str(RecordError(note)) for note in notes(record))


def test_posts_that_are_refused(copy_of):
    for name, (line, cause) in {
        "qk-more-posts/foul_without_cards": ("カマトト", "cards of the foul.*or their number"),
        "qk-more-posts/no_moves": ("初期手札", "no moves"),
        "qk-slips/arrows": ("a→a2", "Cannot read"),
        "qk-slips/lost_first_move": ("8865453", "Cannot read"),
        "qk-slips/lost_last_move": ("6763", "Cannot read"),
        "qk-slips/numbers_skip": ("986qq", "move 1 should come next"),
        "qk-slips/swap_numbered": ("88ktk", "move 2, but move 1"),
    }.items():
        with pytest.raises(RecordError, match=cause) as refusal:
            read_records(copy_of(f"{name}.txt"))
        assert line in half_width(str(refusal.value)).lower(), name
