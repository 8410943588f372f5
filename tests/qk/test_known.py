"""Searching from a player's list of numbers."""

import pytest
from setups import QK

from trickrules import NotationError, TrickrulesError
from trickrules.cli.search import read_known


def texts(plays):
    return list(map(str, plays))


def test_only_listed_numbers_and_specials_are_played():
    found = QK.plays("A23567QK", known=[1213, 6, 1211, 15], kinds=["prime", "special"])
    assert sorted(texts(found)) == ["57", "A2K", "QA3", "QK"]
    assert texts(QK.plays("236", known=[6])) == ["6=2*3"]
    assert texts(QK.plays("236X", known=[])) == ["X"]


def test_a_way_out_from_a_list():
    ways = QK.ways_out("23567QK", known=iter([1213, 6, 3]))
    assert [texts(way) for way in ways] == [["57", "6=2*3", "QK"]]


def test_a_list_serves_a_hand_that_is_too_large_to_search():
    assert texts(QK.plays(QK.pack, known=[1312], size=2, prefix="KQ", limit=5000))[0] == "KQ=2^5*4A"


@pytest.mark.parametrize("known", ["1213", [1213.0], [0], [True], 1213])
def test_what_is_no_list_of_numbers(known):
    with pytest.raises(NotationError, match="known"):
        QK.plays("QK", known=known)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_file_of_numbers(tmp_path, encoding):
    text = "# 二枚出し\r\nQK, 1009；１０１\tkq=2^5*4A ＃ 語呂\r\n\r\nAX3|X=0、23,29"
    (tmp_path / "list").write_bytes(text.encode(encoding))
    assert read_known(str(tmp_path / "list"), encoding if encoding == "cp932" else None) == [
        1213,
        1009,
        101,
        1312,
        103,
        23,
        29,
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("23\n1,213", "line 2: '1,213' could be one number or several"),
        ("1.31E+12", "line 1: '1.31E.12' is not a number"),
        ("5X", "'5X' is not a number"),
        ("# none yet", "no numbers"),
    ],
)
def test_a_file_that_cannot_be_read(tmp_path, text, cause):
    (tmp_path / "list").write_text(text, encoding="utf-8")
    with pytest.raises(TrickrulesError, match=cause):
        read_known(str(tmp_path / "list"))
