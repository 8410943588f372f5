"""What a seat knows of the sides, and what its samples must honour."""

from random import Random

import pytest
from setups import BRIDGE, JOKER, JP, TW, after, dealt, text

from trickrules import napoleon

DEMANDING = JP.replace(napoleon_may_demand=True)
DIAMONDS = ("9D", "TD", "AD", "KD", "8D")


def knowledge(state):
    return [(state.view(seat).adjutant, state.view(seat).is_alone) for seat in (0, 1, 2, None)]


def places(state, seat, card):
    """Where a seat's samples put a card: seats, and `None` for the blind or the discards."""
    rng, view, card = Random(1), state.view(seat), napoleon.Card(card)
    samples = (view.sample(rng) for _ in range(300))
    return {
        next((at for at, hand in enumerate(each.hands) if card in hand), None) for each in samples
    }


def test_only_the_holder_knows_until_the_card_is_played():
    state = after(dealt(JP, *DIAMONDS), "bid 12S; passes; call AD")
    assert knowledge(state) == [(None, False), (None, None), (2, False), (None, None)]
    assert [state.view(seat).role for seat in (0, 1, 2, None)] == [
        "napoleon",
        "ally",
        "adjutant",
        None,
    ]
    state = after(state, "discard blind; 9D; TD; AD")
    assert knowledge(state) == [(2, False)] * 4
    assert napoleon.SidesRevealed(2) in state.view(None).events


def test_napoleon_learns_that_he_is_alone_from_the_blind():
    state = after(dealt(JP, blind="2C 2D"), "bid 12S; passes; call 2C; discard blind")
    assert knowledge(state) == [(None, True), (None, None), (None, None), (None, None)]


@pytest.mark.parametrize(
    "state",
    [
        after(dealt(JP, blind="AC"), "bid 12S; passes; call AC; discard blind"),
        after(dealt(JP.replace(blind_shown=True), blind="2C"), "bid 12S; passes; call 2C"),
        after(
            dealt(DEMANDING, *DIAMONDS, blind="2C"),
            "bid 12S; passes; call 2C; discard blind; 9D demand; TD; AD; KD; 8D",
        ),
    ],
    ids=["shown discard", "shown blind", "unanswered demand"],
)
def test_everyone_learns_that_he_is_alone(state):
    assert knowledge(state) == [(None, True)] * 4
    assert state.at(-1).view(None).is_alone is None


def test_samples_honour_a_void():
    hands = ("9D", "2S 3S 4S 5S 6S 7S 8S 9S TS JS", "AD", "KD", "8D")
    state = after(
        dealt(JP, *hands, blind="2C 3C"), "bid 12H; passes; call AH; discard blind; 9D; 2S"
    )
    assert places(state, None, "7D") == {0, 2, 3, 4, None}
    assert places(state, None, "QD") == {0, 2, 3, 4}  # a discarded point card would be shown
    assert places(state, None, "7C") == {0, 1, 2, 3, 4, None}


def test_a_free_card_shows_no_void():
    state = after(
        dealt(JOKER, "9D", "BJ", blind="2C 2H 2S"),
        "bid 12H; passes; call AH; discard blind; 9D; BJ",
    )
    assert 1 in places(state, None, "QD")


def test_samples_honour_an_unanswered_summons():
    start = dealt(JOKER, "3C", "4C", "5C", "6C", "BJ", blind="2D 2H 2S")
    state = after(start, "bid 12H; passes; call AH; discard blind; 3C; 4C; 5C")
    assert places(state, None, "BJ") == {0, 3, 4, None}


def test_an_answered_demand_shows_no_void():
    start = dealt(DEMANDING, "9D", "AH TD")
    state = after(start, "bid 12S; passes; call AH; discard blind; 9D demand; AH")
    assert 1 in places(state, None, "QD")


def test_samples_honour_a_lifted_ban():
    start = dealt(TW, "", "AH KH QH JH TH 9H 8H 7H 6H 5H", blind="2C 2D 2S 3S")
    state = after(start, "bid 12; passes; trump H; discard blind; call AS; 5H")
    assert all(
        {card.suit for card in state.view(3).sample(Random(n)).hands[1]} == {"H"} for n in range(50)
    )


def test_samples_keep_a_shown_blind_with_napoleon():
    state = after(dealt(BRIDGE, blind="AC 2D 2S 3S"), "bid 12H; passes; discard blind")
    assert places(state, 2, "AC") == {0, None}


def test_samples_honour_forbidden_discards():
    rules = JP.replace(discarded_points="forbidden")
    start = dealt(rules, "AS KS QS JS TS AH KH QH JH TH", blind="2C AC")
    actions = "bid 12S; passes; call JC; discard 2C AC"
    assert 0 not in places(after(start, actions), None, "7D")
    # With hidden discards, he may still have had to: in a small pack, that is not rare.
    small = rules.replace(
        players=4,
        removed_cards=[card for card in JP.pack if card.rank not in "A23" or card.suit == "C"],
        min_bid=1,
        discards_shown="none",
        hand_size=2,
    )
    view = after(small.start(["AS AH", "2S 3S", "2H 3H", "2D 3D"]), "bid 1S; passes; call 2S")
    view = view.apply("discard AD").view(None)
    for sample in (view.sample(Random(n)) for n in range(400)):
        assert sample.discards[0].rank != "A" or {card.rank for card in sample.hands[0]} == {"A"}
    assert any(view.sample(Random(n)).discards[0].rank == "A" for n in range(400))


def test_samples_honour_a_call_that_may_not_be_his_own():
    before = after(
        JP.replace(may_call_own_card=False).start(dealt(JP, "", "2H").hands),
        "bid 12S; passes; call 2H",
    )
    for n in range(100):
        assert "2H" not in text(before.view(3).sample(Random(n)).at(0).hands[0])
    assert 0 in places(before, None, "2H")  # by way of the blind


@pytest.mark.parametrize(("lead", "is_alone"), [("3H summon", None), ("3H demand", True)])
def test_only_an_unanswered_demand_shows_that_napoleon_is_alone(lead, is_alone):
    """He holds the joker that he summons, or the card that he demands."""
    rules = TW.replace(opening_leader="napoleon", opening_lead_bans=[], first_summon_trick=1)
    called = "KS" if is_alone else "AS"
    state = dealt(rules, "3H BJ KS", "AS 4H")
    state = after(state, f"bid 9; passes; trump H; discard blind; call {called}; {lead}; 4H")
    while not state.tricks:
        state = state.apply(state.legal_actions()[0])
    assert state.is_alone is bool(is_alone)
    assert [state.view(seat).is_alone for seat in (2, None)] == [is_alone] * 2
