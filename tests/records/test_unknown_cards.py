"""Cards that a record leaves unknown are made up to replay it, and never told as fact."""

import json
import re
from collections import Counter

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from records.test_toml import read_without_the_deal
from setups import JOKER, JP, after, finished

from trickrules import RecordError, read_record, testing, write_record
from trickrules.cli.main import cli
from trickrules.core.i18n import Translator
from trickrules.pictures import replay_page
from trickrules.qk.cards import write_row
from trickrules.records.record import notes, steps

AUCTION = ["bid 12H", *["pass"] * 4, "call AH", "discard 2C 3C"]


def toml(moves, head=""):
    return (
        f'rules = "napoleon-jp"\n{head}\nactions = [\n' + "".join(f'"{m}",\n' for m in moves) + "]"
    )


def told(record, seat=None):
    return [event.explain() for step in steps(record, seat) for event in step.events]


@settings(max_examples=40)
@given(testing.states(max_actions=70))
def test_whatever_is_told_of_a_game_with_no_deal_is_true_of_the_real_one(state):
    record = read_without_the_deal(state)
    for seat in (None, 0):
        for step, real in zip(steps(record, seat), steps(state), strict=True):
            for known, hand in zip(step.hands, real.state.hands, strict=True):
                assert Counter(known) <= Counter(hand)
            truth = {type(it): it for it in real.events if step.number}
            for event in step.events:
                if type(event).__name__ in ("Drew", "BlindTaken", "BlindOpened", "Misdealt"):
                    cards = truth[type(event)].cards if step.number else state.blind
                    assert Counter(filter(None, event.cards)) <= Counter(cards)
        assert not any(map(any, (it.cards for it in next(steps(record, seat)).events[:2])))


def test_a_hand_is_shown_as_far_as_the_moves_tell():
    record = read_record("A:(A2457QK)\nA:47\nB:D,89\nA:%\nB:TJ3,P3\nA:D(2)%\n")
    assert [write_row(step.hands[1]) for step in steps(record)] == ["", "", "389TJ", *["3TJ"] * 5]
    assert {"Seat 1 draws 1 card.", "Seat 0 draws 2."} <= set(told(record))
    assert "Seat 1 is dealt 7 cards." in told(record)


def test_a_draw_past_the_written_deck_is_unknown():
    record = read_record('rules = "qk"\nhands = ["23", "57"]\nactions = ["draw", "K"]')
    assert (record.filled_in, told(record)[2]) == (True, "Seat 0 draws 1 card.")


def test_the_page_of_an_unknown_deal_has_no_card_but_those_named():
    page = replay_page(read_record(toml([*AUCTION, "9D", "2S"]))).replace("12♥", "")
    signs = {str(card): Translator().card(str(card)) for card in JP.pack}
    assert {
        card
        for card, sign in signs.items()
        if sign in page.split("<details><summary>")[0] + page.split("<template")[1]
    } == {*("AH", "2C", "3C", "9D", "2S")}


def test_a_refusal_names_the_player_and_the_trick_and_no_made_up_card():
    plays = ["9D", "2S", "AD", "KD", "8D", "2D", "3D", "4D", "5D", "6D"]
    with pytest.raises(RecordError) as refusal:
        read_record(toml([*AUCTION, *plays], 'names = ["Aki", "Ben", "Chie", "Dai", "Emi"]'))
    assert refusal.value.cause.startswith(
        "That contradicts the card played to trick 1: The lead asks for diamonds and the hand "
        "holds 6♦, so 2♠ may not be played. This is a move by Ben, in trick 2."
    )


def test_an_adjutant_who_is_made_up_is_said_to_be():
    for plays, is_made_up in [(["9D"], True), (["9H", "AH"], False)]:
        record = read_record(toml([*AUCTION, *plays, "resign"]))
        assert any("adjutant" in Translator().render(note) for note in notes(record)) == is_made_up


def test_a_result_that_rests_on_a_made_up_adjutant_is_never_told():
    text = toml([*AUCTION, "9D", "resign"])
    record = read_record(text)
    assert (record.state.is_over, record.knows_sides, record.result) == (True, False, None)
    assert not any(step.state.is_over for step in steps(record))
    replayed = [
        CliRunner().invoke(cli, ["replay", "-", "--lang", "en", *flags], input=text).stdout
        for flags in ([], ["--json"], ["--against", "napoleon-jp-joker"], ["--seat", "0"])
    ]
    assert json.loads(replayed[1])["records"][0]["result"] is None
    page = replay_page(record).split("<details><summary>")[0]
    for output in (*replayed, page):
        assert not re.search(r"(?i)won by|\bwins?\b|is the adjutant|is alone|scores", output)
    assert read_record(toml([*AUCTION, "9H", "AH", "resign"])).result.adjutant == 1


def test_a_record_reads_each_action_as_apply_does():
    moves = ["13H", "スペード13", *["パス"] * 4, "副官 正J", "2C 3C", "13H", "正J"]
    actions = [str(action) for _, action in read_record(toml(moves)).state.actions]
    assert actions[:2] + actions[6:] == [
        "bid 13H",
        "bid 13S",
        "call JS",
        "discard 2C 3C",
        "play KH",
        "play JS",
    ]


def test_other_rules_are_offered_for_napoleon_too():
    with pytest.raises(RecordError, match="It would replay with min_bid = 9") as refusal:
        read_record(toml(["bid 9S"]))
    assert str(refusal.value).count("would replay with") == 1


def led_last(seed):
    """A deal whose last trick is led by the joker, with each suit that it could name."""
    rules = JOKER.replace(ranking=["mighty", "right_jack", "left_jack"])
    state = after(rules.deal(seed), "bid 13H; passes; call AS; discard blind")
    while sum(state.hand_sizes) > 5:
        state = state.apply(min(state.legal_actions(), key=lambda it: it.card.suit is None))
    endings = [finished(state.apply(f"play BJ as {suit}")) for suit in "SHDC"]
    return write_record(endings[0]).replace("BJ as S", "BJ"), endings


def test_the_last_trick_needs_no_suit_when_every_choice_agrees():
    text, endings = led_last(0)
    record = read_record(text)
    assert {end.result.scores for end in endings} == {record.state.result.scores}
    assert "spades stands in" in Translator().render(notes(record)[0])


def test_it_needs_one_when_the_suit_decides():
    text, endings = led_last(9)
    assert len({end.tricks[-1].winner for end in endings}) > 1
    with pytest.raises(RecordError) as refusal:
        read_record(text)
    assert "in trick 10" in refusal.value.cause
