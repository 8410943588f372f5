"""Power cards: who wins by them, how they are stored, and what is refused."""

import itertools
import pickle

import pytest
from setups import JOKER, JP, TW, text

import trickrules
from trickrules import RecordError, RulesError, napoleon
from trickrules.napoleon import PowerCard
from trickrules.records.toml.house_rules import read_rules

ALL = JOKER.replace(yoromeki_counter=True, bid_suits="C D H S N")
for _name in napoleon.POWER_CARDS:
    ALL = ALL.with_power(_name)
SEVEN = PowerCard("seven", "trump 7", unless="called left_jack", led=True, label={"ja": "<b>7"})
FILE = """preset = "napoleon-jp"
ranking = ["club_four", "mighty", "right_jack", "left_jack"]

[power_cards.club_four]
card = "4C"
beside = ["mighty"]
label = "♣4キラー"
"""


@pytest.mark.parametrize(
    ("cards", "winner", "rule"),
    [
        ("5C AS 4C JH 3C", "4C", "power_card.club_four"),
        ("5C AS 4C QH 3C", "QH", "yoromeki"),
        ("5C KC 4C 9D 3C", "KC", "highest_card"),
        ("5C BJ QH JH 3D", "QH", "power_card.joker_yoromeki"),
        ("5C AS QH KH AH", "AH", "power_card.counter_counter"),
        ("5C AS QH KH 3C", "KH", "yoromeki"),
        ("5C JH QD 9C 3C", "QD", "power_card.right_yoromeki"),
        ("5C JD QC 9C 3C", "QC", "power_card.left_yoromeki"),
        ("5C JD QC JH 3C", "JH", "right_jack"),
        ("5C JH QD AS 3C", "AS", "mighty"),
        ("5C AS QH QS 3C", "QS", "power_card.yoromeki_theft"),
        ("5C JH QD QS 3C", "QS", "power_card.right_theft"),
        ("5C JD QC QS 3C", "QS", "power_card.left_theft"),
        ("5C JH 9C QS 3C", "JH", "right_jack"),
    ],
)
def test_the_ready_made_cards(cards, winner, rule):
    trick = ALL.resolve_trick(cards, trump="H")
    assert (str(trick.card), trick.rule) == (winner, f"napoleon.{rule}")


def test_each_goes_just_above_its_victim_in_whatever_order_they_are_added():
    names = ["right_theft", "right_yoromeki", "club_four"]
    for order in (names, names[::-1]):
        rules = JP
        for name in order:
            rules = rules.with_power(name)
        assert text(rules.ranking) == (
            "yoromeki club_four mighty right_theft right_yoromeki right_jack left_jack"
        )
    upside_down = JP.replace(ranking="left_jack mighty yoromeki").with_power("♣4キラー")
    assert text(upside_down.ranking) == "left_jack club_four mighty yoromeki"


def test_a_name_that_stands_for_no_card():
    assert ALL.resolve_trick("5C JH QD JD 3C", trump="N").card == napoleon.Card("5C")
    rules = ALL.with_power(PowerCard("low", "3C", unless=["right_jack", "trump 2"]))
    assert [rules.resolve_trick("5C JH 3C", trump=it).winner for it in "NH"] == [2, 1]


def test_a_role_names_its_card_where_that_power_does_not_work():
    assert TW.with_power("club_four").resolve_trick("5C AS 4C", trump="H").winner == 2
    moved = JP.replace(mighty_when_spades="AC").with_power("club_four")
    assert [moved.resolve_trick(f"5D {ace} 4C", trump="S").winner for ace in ("AC", "AS")] == [2, 1]


def test_a_card_that_turns_out_to_be_in_its_own_unless_has_no_power():
    rules = JP.with_power(SEVEN)
    assert rules.resolve_trick("7H AS", trump="H", called="2C").winner == 0
    assert rules.resolve_trick("7H AS", trump="H", called="7H").winner == 1
    assert rules.resolve_trick("2H 7H AS", trump="H", called="2C").winner == 2


def test_the_reason_in_each_language():
    trick = read_rules(FILE).resolve_trick("5C AS 4C JH 3C", trump="H")
    assert trick.explain().startswith(
        "The trick goes to 4♣ as ♣4キラー, because A♠ is in the trick."
    )
    assert trick.explain("ja").startswith(
        "同じトリックに♠Aがあるので、♣4が「♣4キラー」で勝ちます。"
    )
    assert trick.explain("zh-Hant").startswith("這一墩有♠A，「♣4キラー」成立，所以♣4最大。")
    assert trickrules.loads(trickrules.dumps(trick)) == trick
    assert trick.link() == "en/napoleon-jp/#napoleon.power_card"


def test_the_sheet_says_what_a_power_card_does():
    sheet = JP.with_power(SEVEN).describe()
    assert "seven (the 7 of trumps when led without the called card, the left jack)" in sheet


def test_it_is_switched_off_like_any_power_and_leaves_those_lists_with_the_ranking():
    rules = JP.with_power(SEVEN).replace(first_trick_off="seven")
    assert [rules.resolve_trick("7H AS", trump="H", number=n).winner for n in (1, 2)] == [1, 0]
    assert rules.without_power("seven") == JP
    with pytest.raises(RulesError, match="'seven' has no place in ranking"):
        JP.replace(first_trick_off=[SEVEN])


def test_it_is_equal_by_value():
    assert PowerCard("a", "♣4", beside="QH マイティ") == PowerCard(
        "a", "4C", beside=["mighty", "QH"]
    )
    assert JP.with_power(PowerCard("a", "4C")) != JP.with_power(PowerCard("a", "5C"))


def test_it_is_stored_whole():
    rules = read_rules(FILE).with_power(SEVEN).with_power("left_theft")
    state = rules.replace(last_trick_off="seven right_theft").deal(1)
    assert trickrules.loads(trickrules.dumps(state)) == state
    assert trickrules.read_record(trickrules.write_record(state)).state == state
    assert pickle.loads(pickle.dumps(state)) == state
    assert eval(repr(state.rules), {"preset": trickrules.preset}) == state.rules
    match = trickrules.Match(state.rules).next_deal(seed=1)
    assert trickrules.read_match(trickrules.write_match(match)) == match


def test_an_own_power_keeps_a_name_that_is_now_ready_made():
    mine = napoleon.Power("club_four", lambda trick: trick.cards[0])
    saved = trickrules.dumps(JP.with_power(mine))
    assert trickrules.loads(saved, extensions=[mine]).ranking[0] is mine


def test_what_would_change_tries_the_ready_made_ones():
    changes = trickrules.what_would_change(
        lambda it: it.resolve_trick("5C AS 4C JH 3C", trump="H"), JP
    )
    [change] = [it for it in changes if it.rules == JP.with_power("club_four")]
    assert change.explain() == "With the killer four ranked above mighty, 4♣ would win."


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ('"4C"', '"4X"', 5, "'4X' is not a card or a role"),
        ('"4C"', "4", 5, "4 is not a card or a role"),
        ('["mighty"]', '["mihgty"]', 6, "Did you mean 'mighty'"),
        ("beside", "besides", 6, "no key 'besides'. Did you mean 'beside'"),
        ('"club_four", ', "", 4, "'club_four' has no place in ranking"),
        ("cards.club_four", "cards.club_for", 4, "'club_for' has no place in ranking"),
        ("cards.club_four", "cards.mighty", 4, "'mighty' is built in"),
        ("power_cards", "power_card", 4, "Did you mean 'power_cards'"),
        ("cards.club_four", "cards", 5, "a table of its own"),
        ('card = "4C"\n', "", 4, "Say which card wins"),
        ("label", 'unless = "4C"\nlabel', 4, "could never win"),
        ("label", 'led = "first"\nlabel', 7, "true or false"),
        ("label", "min_bid = 13\nlabel", 7, "Options go above"),
        ("♣4キラー", "\\u001b[2J", 7, "no control character"),
        ('"right_jack"', '"lucky"', 2, r"be \['club_four', 'mighty', 'lucky', .* needs a \[power"),
        ('"left_jack"', '"club_four"', 2, "there twice"),
    ],
)
def test_a_slip_in_a_file_is_named_with_its_line(right, wrong, line, cause):
    with pytest.raises(RecordError, match=cause) as refusal:
        read_rules(FILE.replace(right, wrong))
    assert refusal.value.line == line
    assert not refusal.value.explain("ja").isascii()


def test_the_line_is_that_of_the_card_at_fault():
    second = '[power_cards."other"]\ncard = "4X"\n'
    with pytest.raises(RecordError, match="line 9: Power card 'other'"):
        read_rules(FILE + second)


def test_a_file_in_the_players_own_words():
    lines = ['preset = "ナポレオン"', 'ranking = "キラー、マイティ"', "[power_cards.キラー]"]
    lines += ['card = "切り札の7"', 'beside = "スペードのA、正J"', 'unless = "the called card"']
    killer = PowerCard("キラー", "trump 7", beside=["AS", "right_jack"], unless=["called"])
    assert read_rules("\n".join(lines)) == JP.replace(ranking=[killer, "mighty"])


def test_at_most_twenty():
    cards = [PowerCard(f"card_{n}", card) for n, card in enumerate(JP.pack[:21])]
    assert len(JP.replace(ranking=cards[:20]).ranking) == 20
    with pytest.raises(RulesError, match="at most 20"):
        JP.replace(ranking=cards)
    with pytest.raises(RulesError, match="same name"):
        JP.replace(ranking=[PowerCard("a", "4C"), PowerCard("A", "5C")])


def test_a_list_of_cards_or_powers_finds_a_member_by_its_text():
    rules = napoleon.TAIWANESE.replace(removed_cards="2C", joker_summons="3C, trump 5")
    rules = rules.with_power("club_four").replace(last_trick_off="club_four")
    assert "♣2" in rules.removed_cards
    assert all(text in rules.joker_summons for text in ("3C", "♣3", "trump 5", "Trump_5"))
    assert "club_four" in rules.ranking
    assert "club_four" in rules.last_trick_off
    beside = napoleon.POWER_CARDS["yoromeki_theft"].beside
    assert all(card in beside for card in ("♥Q", napoleon.Card("QH"), "マイティ"))
    assert not any(card in beside for card in ("KH", "called", "nonsense"))
    assert "2D" not in rules.removed_cards
    assert not any(text in rules.joker_summons for text in ("5C", "trump 3", "BJ", "nonsense"))
    assert "left_theft" not in rules.ranking


@pytest.mark.parametrize("word", ["none", "なし"])
def test_the_word_for_an_empty_list_is_not_a_power(word):
    with pytest.raises(RulesError, match=word):
        napoleon.JAPANESE.with_power(word)


def test_the_order_of_adding_powers_does_not_change_their_ranking():
    for first, second in itertools.combinations([*napoleon.POWER_CARDS, *napoleon.BuiltInPower], 2):
        assert JP.with_power(first).with_power(second) == JP.with_power(second).with_power(first)
