import pytest
from setups import JP, TW, text

from trickrules import NotationError
from trickrules.napoleon import Bid, Call, Card, Discard, NameTrump, Pass, Play


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("AS", ["SA", "♠A", "A♠", "as", "ＡＳ", "A♠️", " a♤ "]),
        ("TD", ["10D", "D10", "♦10", "１０♦", "td"]),
        ("BJ", ["JK", "joker", "Joker", "bj"]),
        ("JS", ["SJ"]),
    ],
)
def test_cards(card, spellings):
    assert {str(Card(spelling)) for spelling in spellings} == {card}


def test_a_card_is_a_rank_and_a_suit():
    assert Card("Q", "H") is Card("QH")
    assert (Card("QH").rank, Card("QH").suit, Card("LJ").suit) == ("Q", "H", None)
    assert text(sorted(map(Card, ["BJ", "2S", "AC", "LJ", "TC"]))) == "TC AC 2S LJ BJ"
    with pytest.raises(AttributeError):
        Card("QH").rank = "K"


def test_lists_of_cards():
    assert (
        Discard("3D, 2C") == Discard("2C、3D") == Discard("2C　3D") == Discard(["2C", Card("3D")])
    )


@pytest.mark.parametrize(
    ("written", "action"),
    [
        ("pass", Pass()),
        ("bid 13H", Bid(13, "H")),
        ("bid 14N", Bid(14, "N")),
        ("bid 12", Bid(12)),
        ("trump S", NameTrump("S")),
        ("call AS", Call("AS")),
        ("discard 2C 3D", Discard("2C 3D")),
        ("play QH", Play("QH")),
        ("play BJ as S", Play("BJ", "S")),
        ("play 3H summon", Play("3H", order="summon")),
        ("play 4S demand", Play("4S", order="demand")),
        ("play 3H as H summon", Play("3H", "H", "summon")),
    ],
)
def test_actions(written, action):
    assert str(action) == written
    assert JP.parse_action(written) == TW.parse_action(f" {written.upper()} ") == action


@pytest.mark.parametrize(
    ("written", "action"),
    [
        ("♥Q", Play("QH")),
        ("AS as S", Play("AS", "S")),
        ("bid ♥13", Bid(13, "H")),
        ("ｂｉｄ　１４ＮＴ", Bid(14, "N")),
    ],
)
def test_other_spellings(written, action):
    assert JP.parse_action(written) == action


@pytest.mark.parametrize(
    "written",
    [
        "",
        "bid",
        "bid 13X",
        "play",
        "play 14S",
        "play QH KH",
        "play BJ as",
        "discard",
        "call",
        "trump",
        "pass pass",
    ],
)
def test_what_cannot_be_read(written):
    with pytest.raises(NotationError, match="as a Napoleon action"):
        JP.parse_action(written)
