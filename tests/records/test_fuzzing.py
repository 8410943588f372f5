"""Whatever a reader is fed, it gives a result or one of the library's own errors."""

import contextlib
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from records.test_sheets import SHEET, TYPED
from records.test_sufu import CLEAN
from records.test_toml import HOUSE, RECORD, without_the_deal
from setups import JP, QK

import trickrules

PIECES = [
    *"AXK0123[](){}:#%?=*^|,.\"'\\ \n\t-_\x00",
    "D,",
    "P",
    "[R]",
    "パス",
    "手札",
    "後手",
    "discard ",
    "BJ",
    "♠",
    "◎",
    "カマトト",
    "[rules]",
    "9" * 5000,
    "＃",
    "²",
    "\ud800",
]
QK_RECORD = trickrules.write_record(trickrules.read_record(CLEAN).state)


def mutated(text, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        lines, at = text.split("\n"), rng.randrange(len(text) + 1)
        match rng.randrange(5):
            case 0:
                text = text[:at] + text[at + rng.randint(1, 9) :]
            case 1:
                lines.insert(rng.randrange(len(lines)), rng.choice(lines))
                text = "\n".join(lines)
            case 2:
                lines.pop(rng.randrange(len(lines)))
                text = "\n".join(lines)
            case _:
                text = text[:at] + rng.choice(PIECES) + text[at + rng.randrange(2) :]
    return text


@pytest.mark.parametrize(
    "clean",
    [CLEAN, RECORD, QK_RECORD, without_the_deal(RECORD), without_the_deal(QK_RECORD), SHEET, TYPED],
    ids=range(7),
)
@settings(max_examples=60)
@given(st.integers(0, 2**32))
def test_mutated_records(clean, seed):
    try:
        record = trickrules.read_record(mutated(clean, Random(seed)))
    except trickrules.RecordError as refusal:
        assert refusal.line, refusal  # noqa: PT017  # either outcome is right
    else:
        assert trickrules.loads(trickrules.dumps(record.state)) == record.state


@settings(max_examples=150)
@given(st.integers(0, 2**32))
def test_mutated_house_rules(tmp_path_factory, seed):
    path = tmp_path_factory.getbasetemp() / "mutated.toml"
    path.write_bytes(mutated(HOUSE, Random(seed)).encode(errors="replace"))
    try:
        rules = trickrules.load_rules(path)
    except trickrules.RecordError as refusal:
        assert refusal.line, refusal  # noqa: PT017  # either outcome is right
    else:
        assert rules.deal(1).legal_actions()


@settings(max_examples=300)
@given(st.text() | st.binary() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_random_text(text):
    for read in (trickrules.read_record, trickrules.loads, JP.parse_action, QK.parse_action):
        with contextlib.suppress(trickrules.TrickrulesError):
            assert read(text) is not None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("first = 0\n" + "a." * 100_000 + "a = 1", "too deeply"),
        ("first = " + "[" * 100_000, "too deeply"),
        ("".join(f"p{n}:%\n" for n in range(999)), "more players than cards"),
        ("A:(2)\nB:(3)\nA:" + " " * 1000 + "2", "1,000 characters"),
        ("A:(2)\nB:(3)\n" + "A:%\n" * 300_000, "100,000"),
        ("Call: A♠\n" + "♠9 ♠7 ♠A ♠4 ♠2\n" * 9_000, "1,000"),
    ],
    ids=range(6),
)
def test_what_would_take_long_is_refused(text, cause):
    with pytest.raises(trickrules.RecordError, match=cause):
        trickrules.read_record(text)
