"""A file is read right or refused, never garbled; and whatever is written can be read."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from setups import JP, QK

from trickrules import RecordError, load_rules, read_record, write_record
from trickrules.core.text import half_width

STATE = QK.start(["23", "57"]).apply("2").apply("5")


def game(one, other):
    return f"{one}:(23)\n{other}:(57)\n{one}:2\n{other}:5\n"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp932", ("髙橋", "あき")),
        ("cp950", ("阿碁", "家裏")),
        ("cp1252", ("Renée", "Bob")),
        ("cp1252", ("Émile", "Müller")),
        ("cp1252", ("O’Neil", "Bob")),
        ("euc_jp", ("山田", "佐藤")),
        ("gbk", ("小明", "张伟")),
        ("euc_kr", ("민수", "지영")),
        ("iso2022_jp", ("山田", "あき")),
        ("utf-16-le", ("山田", "佐藤")),
    ],
)
def test_an_encoding_is_never_guessed(encoding, names):
    data = game(*names).encode(encoding)
    with pytest.raises(RecordError, match=r"line [12]: .*cp932.*cp950"):
        read_record(data)
    assert read_record(data, encoding=encoding).names == tuple(map(half_width, names))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("named", [None, "cp932"])
def test_a_byte_order_mark_settles_the_encoding(encoding, named):
    data = game("山田", "佐藤").encode(encoding)
    assert read_record(data, encoding=named).names == ("山田", "佐藤")


@pytest.mark.parametrize("remark", ["あ", "ここで流れる", "決勝戦"])
@pytest.mark.parametrize("cut", [1, 2])
@pytest.mark.parametrize("end", [b"", b"\n"])
def test_utf8_cut_in_mid_character_is_refused(remark, cut, end):
    with pytest.raises(RecordError, match=r"line 5: .*damaged here"):
        read_record((game("A", "B") + remark).encode()[:-cut] + end)


@pytest.mark.parametrize("name", ["utf-9", "hex", 5, "\0"])
def test_no_such_encoding(name):
    with pytest.raises(RecordError, match="no encoding"):
        read_record(b"A:2", encoding=name)


def test_house_rules_take_an_encoding(tmp_path):
    (path := tmp_path / "house.toml").write_bytes('# Renée\npreset = "qk"'.encode("cp1252"))
    assert load_rules(path, encoding="cp1252") == QK


@pytest.mark.parametrize("quotes", ['""', "“”", "＂＂", "‘’"])
def test_mending_toml_leaves_its_texts_alone(quotes):
    names = ["ＡＢ、㈱", "x = True ①"]
    listed = "、".join(f"{quotes[0]}{name}{quotes[1]}" for name in names)
    record = read_record(f'names ＝ [{listed}]\n[rules]\npreset = "qk"\ntwin_lock = True # “it’s”')
    assert (list(record.names), record.state.rules.twin_lock) == (names, True)


@pytest.mark.parametrize(
    "line",
    [
        "min_bid: 13  # we always play it this way",
        "min_bid 13  # we always play it this way",
        "Ranking: mighty, joker, right_jack, left_jack, same_two, yoromeki",
        "ranking mighty joker right_jack left_jack same_two yoromeki called",
        "minimum_bid -> 13, as we have always played it here",
        "actions: bid 13S, pass, pass, pass, pass, call JC",
        "Lowest bid: 13",
        "よろめき:あり",
        "bid 13S",
        "\x1b[32mactions\x1b[0m: bid 13S, pass, pass, pass, pass, call JC",
        "Aki: AS KS QS JS 9S",
    ],
)
def test_an_option_a_move_or_a_hand_is_never_a_title(line):
    with pytest.raises(RecordError, match="line 2"):
        read_record(f'Rules of the Friday club\n{line}\nrules = "napoleon-jp"')


@pytest.mark.parametrize("rules", [None, QK])
def test_a_records_key_below_its_rules_is_not_dropped(rules):
    with pytest.raises(RecordError, match=r"line 3: actions stands below \[rules\]"):
        read_record('[rules]\npreset = "qk"\nactions = ["pass"]', rules=rules)


AWKWARD = st.text(st.characters() | st.sampled_from('\0\ud800\n\r\x1a\x85“”…#:"\\'), max_size=8)


@given(st.sampled_from(["toml", "sufu"]), AWKWARD, AWKWARD, st.sampled_from([1, 1, 12, 124]))
def test_whatever_is_written_can_be_read(form, name, remark, times):
    for names, comments in [((name * times, "B"), ()), (None, [(1, remark)] * times)]:
        try:
            text = write_record(STATE, format=form, names=names, comments=comments)
        except RecordError:
            continue
        assert read_record(text.encode()).state.actions == STATE.actions


@pytest.mark.parametrize("form", ["toml", "sufu"])
def test_many_remarks_in_curly_quotes(form):
    comments = ((1, "“wait…”"),) * 400
    assert read_record(write_record(STATE, format=form, comments=comments)).comments == comments


@pytest.mark.parametrize("form", ["toml", "sufu"])
@pytest.mark.parametrize("name", ["a\0b", "\ud800", "n" * 990])
def test_an_awkward_name_is_refused_or_read_back(form, name):
    text = None
    with contextlib.suppress(RecordError):
        text = write_record(STATE, format=form, names=[name, "B"])
    assert text is None or read_record(text.encode()).names == (name, "B")


@pytest.mark.parametrize("end", ["A:2", 'rules = "qk"'])
def test_the_limit_on_remarks(end):
    with pytest.raises(RecordError, match="remarks than the limit of 100,000"):
        read_record("#\n" * 200_000 + end)
    with pytest.raises(RecordError, match="remarks"):
        write_record(JP.deal(1), comments=[(0, "\n" * 200_000)])
