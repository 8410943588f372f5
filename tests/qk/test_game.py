from random import Random

import pytest
from setups import ONLINE, QK, after, grounds

from trickrules import qk
from trickrules.qk.cards import write_row as text

THREE = QK.replace(players=3)
PLACES = THREE.replace(play_for_places=True)


def with_deck(rules, hands, deck):
    """A start whose deck is exactly this: the last seat holds every other card."""
    start = rules.start([*hands, "K"], deck)
    return rules.start([*hands, [*start.deck[len(deck) :], 13]], deck)


def test_one_draw_a_turn():
    state = QK.start(["23", "45"], "KQ").apply("draw")
    assert (text(state.hands[0]), state.to_act, state.has_drawn) == ("23K", 0, True)
    assert grounds(state.judge("draw")) == "illegal draw"
    assert text(after(state, "pass; draw").hands[1]) == "45Q"


def test_no_draw_from_an_empty_deck():
    assert grounds(with_deck(QK, ["23"], "").judge("draw")) == "illegal draw"


def test_the_field_stays_until_all_the_others_have_passed():
    state = after(THREE.start(["23", "457", "789"]), "2; pass")
    assert (str(state.field), state.to_act) == ("2", 2)
    state = after(state, "7; pass")
    assert (str(state.field), state.to_act) == ("7", 1)  # who passed before, and may play again
    state = state.apply("pass")
    assert (state.field, state.pile, state.to_act, text(state.deck[-2:])) == (None, (), 2, "27")


def test_factor_cards_go_under_at_once_and_as_written():
    state = QK.start(["KQ254A7", "33"]).apply("KQ=4A*2^5")
    assert (text(state.deck[-4:]), text(state.hands[0])) == ("4A25", "7")
    assert text(state.apply("pass").deck[-6:]) == "4A25KQ"


@pytest.mark.parametrize("play", ["57", "X"])
def test_the_cut_and_the_strongest_joker_begin_a_new_turn(play):
    state = after(QK.start(["57X2", "33"]), f"draw; {play}")
    assert (state.field, state.to_act, state.judge("draw").verdict) == (None, 0, "legal")


@pytest.mark.parametrize(
    ("play", "revolution"), [("57=3*A9", False), ("A729=7*K*A9", False), ("A729", True)]
)
def test_special_numbers_with_factors_have_no_effect(play, revolution):
    state = QK.start(["AA2357799K", "33"]).apply(play)
    assert (str(state.field), state.to_act, state.revolution) == (play, 1, revolution)


def test_a_revolution_lasts_until_the_next():
    state = after(QK.start(["A729A7294", "A2237"]), "A729")
    assert [state.judge(play).verdict for play in ("A223", "2237")] == ["legal", "illegal"]
    state = state.apply("pass")
    assert (state.revolution, state.apply("A729").revolution) == (True, False)
    assert QK.replace(start_in_revolution=True).deal(1).revolution


def test_a_foul_goes_back_to_the_hand_and_counts_as_a_pass():
    state = after(THREE.start(["232", "9A4", "66"], "KQJ"), "23; 9A")
    assert (text(state.hands[1]), str(state.field), state.to_act) == ("A49QK", "23", 2)
    assert text(state.view(0).known_cards[1]) == "A9"
    assert state.apply("pass").field is None


def test_others_discard_what_the_deck_lacks():
    state = with_deck(THREE, ["2468", "AJ7"], "Q").apply("246")
    assert (state.phase, state.to_act, state.discard_count, text(state.hands[0])) == (
        "discard",
        1,
        2,
        "2468Q",
    )
    assert [state.judge(action).verdict for action in ("pass", "discard A", "discard A2")] == [
        "illegal"
    ] * 3
    assert len(list(state.legal_actions())) == 6
    state = after(state, "discard JA; discard K3")
    assert (state.phase, state.to_act, text(state.deck)) == ("turn", 1, "JAK3")


def test_a_short_deck_may_be_forgiven():
    state = with_deck(ONLINE, ["2468"], "Q").apply("246")
    assert (state.phase, state.to_act, state.hand_sizes[0]) == ("turn", 1, 5)


def test_the_field_clears_only_after_the_penalty():
    state = after(with_deck(ONLINE, ["235"], ""), "23; 44")
    assert (text(state.deck), state.field) == ("23", None)


def test_going_out_by_a_discard():
    state = after(with_deck(THREE, ["2468", "A"], ""), "246")
    assert state.discard_count == 1
    assert state.apply("discard A").result.places == (1, 0, 2)


@pytest.mark.parametrize("play", ["57", "X", "A729", "6=2*3"])
def test_any_legal_play_can_go_out(play):
    result = QK.start([QK.parse_action(play).all_cards, "44"]).apply(play).result
    assert (result.winners, result.scores, result.rule) == ((0,), (1, 0), "qk.going_out")


def test_the_rest_are_placed_by_fewest_cards_then_turn_order():
    rules = QK.replace(players=4)
    assert rules.start(["44", "666", "2", "88"], first=2).apply("2").result.places == (2, 3, 0, 1)


def test_play_for_places():
    state = PLACES.start(["7", "23", "K4"]).apply("7")
    assert (state.is_over, str(state.field)) == (False, "7")
    assert after(state, "pass").field is not None
    state = after(state, "pass; pass")
    assert (state.field, state.to_act) == (None, 1)
    assert state.apply("23").result.places == (0, 1, 2)


def test_going_out_on_a_cut_hands_on_the_lead():
    state = PLACES.start(["57", "23", "K4"]).apply("57")
    assert (state.field, state.to_act) == (None, 1)


def test_clear_on_going_out():
    assert PLACES.replace(clear_on_going_out=True).start(["7", "23", "K4"]).apply("7").field is None


def test_stalemate():
    start = QK.start(["446", "88"])
    assert not after(start, "pass;" * 5).is_over
    result = after(start, "pass;" * 6).result
    assert (result.rule, result.places) == ("qk.stalemate", (1, 0))
    assert not after(start, "pass;" * 4 + "draw;" + "pass;" * 6).is_over
    assert not after(QK.replace(stalemate=False).start(["446", "88"]), "pass;" * 20).is_over


def test_a_foul_that_moves_no_card_counts_towards_a_stalemate():
    assert after(with_deck(ONLINE, ["446"], ""), "4; pass;" * 3).is_over


@pytest.mark.parametrize(("twin_lock", "verdict"), [(True, "foul"), (False, "legal")])
def test_twin_lock(twin_lock, verdict):
    state = after(QK.replace(twin_lock=twin_lock).start(["2937K", "3A4A23"]), "29; 3A")
    assert (state.locked, state.judge("37").verdict) == (twin_lock, verdict)
    assert state.apply("pass").judge("23").verdict == "legal"


@pytest.mark.parametrize(
    ("options", "cards"),
    [({}, 54), ({"jokers": 0}, 52), ({"even_copies": 2}, 42), ({"packs": 3, "jokers": 1}, 159)],
)
def test_pack(options, cards):
    assert len(QK.replace(**options).pack) == cards


def test_hand_size_and_many_players():
    assert QK.replace(hand_size=7, players=6).deal(1).hand_sizes == (7,) * 6
    assert QK.replace(players=9, packs=2).deal(1).deck_size == 108 - 99


def test_a_card_that_went_under_is_known_when_it_is_drawn_again():
    state = after(with_deck(THREE, ["57K", "22"], ""), "57; draw")
    assert qk.Drew(0, (qk.Card.FIVE,)) in state.view(None).events
    assert (state.view(None).deck, text(state.view(None).known_cards[0])) == ((7,), "5")


def test_the_last_unseen_hand_is_known_by_elimination():
    state = with_deck(QK, ["57K"], "")
    assert state.view(0).known_cards == state.hands


def test_a_seen_card_may_have_been_dealt_or_drawn():
    view = after(QK.start(["44", "88"], "7"), "draw; 7").view(1)
    was_dealt = {7 in view.sample(Random(n)).at(0).hands[0] for n in range(60)}
    assert was_dealt == {True, False}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_stalemate_takes_three_full_rounds_and_no_fewer(players):
    state = QK.replace(players=players).deal(1)
    for _ in range(3 * players - 1):
        state = state.apply("pass")
    assert not state.is_over
    assert state.apply("pass").result.rule == "qk.stalemate"
