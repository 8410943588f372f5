"""Hints say true things in a player's words, from the view alone."""

from random import Random

import pytest
from hypothesis import given, settings
from secrecy import twin_of
from setups import JP, QK

from trickrules import NotationError, TrickrulesError, preset, testing
from trickrules.bots.hints import hint
from trickrules.bots.practice import Practice, levels, why_closed
from trickrules.core.i18n import LANGUAGES, Translator


def last_two_tricks(hands, plays, called="KS"):
    """Seat 0 is Napoleon with hearts as trumps, and everyone has two cards."""
    cards = " ".join(hands).split()
    removed = [card for card in JP.pack if str(card) not in cards]
    rules = JP.replace(removed_cards=removed, hand_size=2, min_bid=1)
    state = rules.start(hands)
    for action in ["bid 1H", "pass", "pass", "pass", "pass", f"call {called}", *plays.split()]:
        state = state.apply(action)
    return state.view(state.to_act)


@pytest.mark.parametrize(
    ("hands", "plays", "words"),
    [
        (
            ["KC 3D", "QC 4D", "TC 5D", "4C KS", "AC 3C"],
            "KC QC TC 4C",
            "Play A♣. It takes the trick, with 4 point cards.",
        ),
        (
            ["3C 3D", "4C 4D", "5C 5D", "6C KS", "9C 8C"],
            "3C 4C 5C 6C",
            "It takes the trick, so you lead next.",
        ),
        (
            ["AC 3D", "4C 4D", "5C 5D", "6C 6D", "KS 7D"],
            "AC 4C 5C 6C",
            "Play K♠. Seat 0 takes this trick. That player is on your side. So give them a point.",
        ),
        (
            ["AC 3D", "4C 4D", "5C 5D", "6C 6D", "KS AS"],
            "AC 4C 5C 6C",
            "It keeps mighty (A♠) back for a later trick.",
        ),
        (["AH KH", "4H 4D", "5H 5D", "6C KS", "9C 7C"], "", "It draws trumps"),
    ],
)
def test_a_hint_says_what_the_card_does(hands, plays, words):
    assert words in hint(last_two_tricks(hands, plays)).explain()


def test_a_bid_without_a_suit_counts_no_trumps():
    views = (preset("napoleon-tw").deal(seed).view(0) for seed in range(8))
    bids = [text for view in views if (text := hint(view).explain()).startswith("Bid")]
    assert bids
    assert not any("trumps" in text for text in bids)


def test_a_qk_hint_shows_the_way_out_and_keeps_to_the_numbers_of_its_level():
    view = QK.start(["A2457", "36789TJQK"]).view(0)
    beginner = hint(view, level="beginner")
    assert len(beginner.action.cards) <= 2
    assert "It leaves a way out" in beginner.explain()
    assert "you go out" in hint(QK.start(["249A", "36789"]).view(0), level="regular").explain()


@settings(max_examples=40)
@given(testing.states(max_actions=60))
def test_a_hint_can_be_followed_and_depends_on_the_view_alone(state):
    if state.is_over:
        with pytest.raises(TrickrulesError, match="over"):
            hint(state.view(0))
        return
    seat = state.to_act
    given_hint = hint(state.view(seat))
    assert state.judge(given_hint.action).verdict != "illegal"
    assert all(given_hint.explain(lang) for lang in LANGUAGES)
    if twin := twin_of(state, seat, Random(0)):
        assert hint(twin.view(seat)) == given_hint


def test_an_unknown_level_names_the_levels():
    with pytest.raises(NotationError, match="beginner, regular, club"):
        hint(QK.deal(1).view(0), level="expert")
    assert "beginner" not in levels(preset("qk-quadruplet"))


def test_undo_goes_back_to_the_players_last_move_and_the_bots_then_do_the_same():
    start = Practice(JP.deal(3), seat=0)
    assert start.undo() is None
    moved = start.apply("pass").let_bot_move().let_bot_move()
    assert moved.undo() == start
    assert start.apply("pass").let_bot_move().let_bot_move() == moved


def test_a_card_that_cannot_be_tapped_gets_its_reason():
    def reason(view, card):
        [held] = [it for it in view.hand if str(it) == card]
        return Translator().render(why_closed(view.draft(), held))

    follower = last_two_tricks(["3C 3D", "4C 4D", "5C 5D", "6C KS", "9H AS"], "3C")
    assert reason(follower, "4D") == follower.judge("4D").explain()
    answering = QK.start(["6A4", "239"]).apply("6A").view(1)
    assert reason(answering, "2") == "Nothing that you can make by starting with 2 beats 6A."
