import pytest
from setups import COMMON, JP, QK, TW

import trickrules
from trickrules import napoleon, qk, what_would_change, where_rules_differ


def trick(cards, **table):
    return lambda rules: rules.resolve_trick(cards, **{"trump": "H"} | table)


def test_rule_sets_are_grouped_by_winner():
    groups = where_rules_differ(trick("5C AS QH JH 3C", trump="D"), napoleon.PRESETS)
    assert [(group.names, str(group.answer.card)) for group in groups] == [
        (("napoleon-jp", "napoleon-jp-common", "napoleon-jp-joker"), "QH"),
        (("napoleon-tw", "napoleon-tw-bridge"), "5C"),
    ]


def test_the_same_winner_by_another_rule_is_the_same_answer():
    [group] = where_rules_differ(trick("5C AS QH JH 3C"), [JP, "napoleon-tw"])
    assert group.names == ("napoleon-jp", "napoleon-tw")
    assert [answer.rule for answer in group.answers] == ["napoleon.yoromeki", "napoleon.trump"]


def test_a_question_that_makes_no_sense_is_a_group_with_its_reason():
    groups = where_rules_differ(trick("5C BJ"), {"ours": JP, "theirs": TW, "primes": QK})
    assert [group.names for group in groups] == [("ours",), ("theirs",), ("primes",)]
    assert (groups[0].answer, groups[1].reason) == (None, None)
    assert "BJ is not in the pack" in groups[0].reason
    assert "not about qk" in groups[2].reason


def test_verdicts_and_outcomes():
    verdicts = where_rules_differ(lambda rules: rules.judge_play("23"), qk.PRESETS)
    assert [group.answer.verdict for group in verdicts] == ["legal", "foul"]
    outcomes = where_rules_differ(lambda rules: rules.settle(bid=13, points=20), [JP, COMMON])
    assert [group.answer.won for group in outcomes] == [True, False]


def test_a_question_that_cannot_be_read_is_an_error_not_a_group():
    with pytest.raises(trickrules.NotationError):
        where_rules_differ(trick("5C ZZ"), napoleon.PRESETS)


def test_a_fault_in_the_question_is_not_hidden():
    with pytest.raises(AttributeError):
        where_rules_differ(lambda rules: rules.resolve_tric("5C"), napoleon.PRESETS)


def test_the_only_joker_is_not_the_big_one_in_what_would_change():
    changes = what_would_change(trick("5C BJ QH AS 3C"), trickrules.preset("napoleon-jp-joker"))
    said = [change.explain() for change in changes]
    assert "With yoromeki ranked below the joker, the joker would win." in said


def test_what_would_change_a_trick():
    changes = what_would_change(trick("5C AS QH JH 3C"), JP)
    assert changes[0].explain() == "Without yoromeki, A♠ would win."
    assert changes[0].rules == JP.without_power("yoromeki")
    assert {(change.option, str(change.answer.card)) for change in changes} == {
        ("ranking", "AS"),
        ("ranking", "JH"),
    }


def test_a_power_that_is_off_is_offered():
    [change] = what_would_change(trick("5C 2C AC KC 3C"), JP)
    assert change.rules == JP.with_power("same_two")


def test_only_the_nearest_count_is_offered():
    changes = what_would_change(lambda rules: rules.judge_bid("11H"), COMMON)
    assert [(change.option, change.value) for change in changes] == [("min_bid", 11)]


def test_answers_come_from_asking_again():
    rules = JP.with_power(napoleon.Power("last_word", lambda so_far: so_far.cards[-1]))
    assert "Without last_word, A♣ would be ahead." in [
        c.explain() for c in what_would_change(trick("AC 3C"), rules)
    ]


@pytest.mark.parametrize("lang", ["en", "ja", "zh-Hant"])
def test_every_kind_of_change_can_be_explained(lang):
    changes = [
        *what_would_change(lambda rules: rules.judge_play("57"), QK),
        *what_would_change(lambda rules: rules.judge_bid("13H", after="13D"), JP),
        *what_would_change(lambda rules: rules.settle(bid=13, points=20), JP),
        *what_would_change(trick("5C AS QH JH 3C", number=1), JP),
        *what_would_change(lambda rules: rules.blind_size, JP),
    ]
    assert {"cut_number", "bid_suits", "all_points", "first_trick_off", "players"} <= {
        c.option for c in changes
    }
    assert all("{" not in change.explain(lang) for change in changes)


def test_rule_sets_that_need_more_to_be_told_agree_only_if_every_case_does():
    rule_sets = [COMMON, COMMON.replace(scoring="win_loss"), COMMON.replace(all_points="win")]
    groups = where_rules_differ(lambda it: it.settle(bid=13, taken=19, discards="KS"), rule_sets)
    assert [len(group.names) for group in groups] == [2, 1]


@pytest.mark.parametrize(
    ("question", "rules", "lang", "sentence"),
    [
        (lambda it: it.judge_bid("11H"), COMMON, "en", "If bids started at 11, it would be legal."),
        (lambda it: it.judge_play("3", field="5"), QK, "ja", "革命中なら、"),
        (
            trick("5C AS QH JD 3C", trump="D"),
            JP,
            "ja",
            "よろめき、オールマイティー、正J、裏Jの役がどれもない",
        ),
        (trick("5C AS QH KH"), JP, "zh-Hant", "若♥K可以反剋，目前就是♥K最大。"),
    ],
)
def test_a_change_is_a_sentence_about_a_rule(question, rules, lang, sentence):
    said = [change.explain(lang) for change in what_would_change(question, rules)]
    assert any(it.startswith(sentence) for it in said), said
