"""Whatever the library prints, in any language, it reads back; and so too what players type."""

from random import Random

import pytest
from setups import JOKER, JP, QK, TW
from varied import varied_rules

from trickrules import NotationError, RulesError, TrickrulesError, napoleon, qk
from trickrules.core.i18n import LANGUAGES, Translator, language
from trickrules.napoleon import Bid, Card, Discard, Suit


@pytest.mark.parametrize(
    ("cards", "typed"),
    [
        ("5C", "クラブ5|クラブの５|梅花5|♣ 5|5 of clubs"),
        ("QH", "ハートのQ|♥12|❤️Q|紅心Q|ハートのクイーン|the queen of hearts"),
        ("AS", "黑桃A|♠1|スペードのエース|ace of spades"),
        ("JD", "◇J|方塊J|ダイヤ11"),
        ("TC", "♣10|クローバー10"),
        ("BJ", "🃏|大鬼|ジョーカー|the big joker"),
        ("LJ", "小鬼|小ジョーカー"),
        ("5C AS QH", "♣5♠A♥Q|5♣A♠Q♥|♣5・♠A・♥Q|クラブ5、スペードA、ハートQ|梅花5黑桃A紅心Q"),
        ("AS 2H", "♠1 2♥"),
    ],
)
def test_cards(cards, typed):
    for each in typed.split("|"):
        assert Discard(each) == Discard(cards), each


@pytest.mark.parametrize(
    "typed", ["♠12♥", "♠14", "♠0", "♠", "5, ♠", "♠AKQ", "ハート", "正J", "♠110"]
)
def test_what_is_no_card(typed):
    with pytest.raises(NotationError):
        Discard(typed)


@pytest.mark.parametrize(
    ("action", "typed"),
    [
        ("pass", "パス|不喊|ﾊﾟｽ"),
        ("bid 10H", "ハートで10枚|紅心10張|10枚ハート"),
        ("bid 13", "13張|喊13|13枚"),
        ("bid 13H", "bid 13 ♥|喊13♥|宣言13♥"),
        ("bid 14N", "14NT|ノートランプで14枚|無王14"),
        ("trump S", "切り札スペード|王牌 黑桃"),
        ("call AS", "副官♠A|秘書 黑桃A"),
        ("play QH", "play ♥12|出♥12"),
        ("play 3C summon", "♣3 ジョーカー請求|梅花3請鬼"),
    ],
)
def test_napoleon_actions(action, typed):
    assert {str(JP.parse_action(each)) for each in typed.split("|")} == {action}


@pytest.mark.parametrize(
    ("action", "typed"),
    [
        ("KQ=2^5*4A", "KQ=2⁵×41|KQ＝２＾５・４１|2⁵×41=KQ|KQ = 2^5 × 41|KQ=2^⁵*41"),
        ("T24=2^T", "1024=2¹⁰|T24=2ᵀ"),
        ("8=2^3", "8=2の3乗|2³=8|8=2的3次方"),
        ("57=3*A9", "3×19=57|3*19=57"),
        ("4QX|X=7", "4QX(X=7)|4QX（X＝7）|4Qジョーカー (X=7)|4Q🃏, X=7"),
        ("X=2*X|X=6|X=3", "2×X=X(X=3,X=6)"),
        ("pass", "パス|過"),
        ("draw", "ドロー|抽牌"),
    ],
)
def test_qk_actions(action, typed):
    assert {str(QK.parse_action(each)) for each in typed.split("|")} == {action}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_what_has_two_readings_is_refused_with_both(lang):
    with pytest.raises(NotationError) as refusal:
        JP.parse_action("♥12")
    assert all(it in refusal.value.explain(lang) for it in ("12♥", "Q♥" if lang == "en" else "♥Q"))


def test_a_number_that_the_cards_do_not_spell_is_refused():
    with pytest.raises(NotationError, match="QK does not spell 1312"):
        QK.parse_action("QK (1312)")


def test_options_by_their_labels():
    typed = JP.replace(宣言の下限="１３", 役札="正J、マイティ", よろめき返し="あり")
    assert typed == JP.replace(min_bid=13, ranking="right_jack mighty", yoromeki_counter=True)
    assert TW.replace(隨時可出的牌="無") == TW.replace(free_cards=[])
    assert JP.with_power("セイム2") == JP.with_power("same two") == JP.with_power("same_two")
    with pytest.raises(RulesError) as refusal:
        JP.replace(役札="正J、そんな役はない")
    assert (refusal.value.options, "セイム2" in refusal.value.explain("ja")) == (("ranking",), True)


def test_an_own_rule_is_shown_and_read_by_its_label():
    power = napoleon.Power("lucky", lambda _: None, label={"en": "Lucky 7", "ja": "ラッキー7"})
    rules = JP.with_power(power)
    assert [label in rules.describe(lang) for lang, label in SHOWN] == [True] * 3
    assert rules.without_power("ラッキー7") == JP
    assert power == napoleon.Power("lucky", lambda _: None)
    for bad in (3, "", {"ja": 3}, {"fr": "Sept"}):
        with pytest.raises(RulesError):
            qk.PrimeFilter("odd", bool, label=bad)


SHOWN = [("en", "Lucky 7"), ("ja", "ラッキー7"), ("zh-Hant", "Lucky 7")]


@pytest.mark.parametrize(
    ("lang", "tags"),
    [
        ("ja", "ja-JP ja_JP.UTF-8 Japanese_Japan.932"),
        ("zh-Hant", "zh-TW zh_HK zh-Hant-TW Chinese_Taiwan.950"),
        ("en", "en-GB en_US.UTF-8@euro"),
    ],
)
def test_locales(lang, tags):
    assert set(map(language, tags.split())) == {lang}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_card_suit_and_bid_reads_back(lang):
    tr = Translator(lang)
    for card in TW.pack:
        assert Card(tr.card(str(card))) is Card(JOKER.settings.member_label("", card, tr)) is card
    assert Discard(tr.listing(tr.card(str(card)) for card in TW.pack)).cards == TW.pack
    for suit in Suit:
        assert Suit(tr.word("napoleon", suit)) is suit
        printed = tr("napoleon.value.bid", bid=f"12{suit}")
        assert JP.replace(forced_bid=printed).forced_bid == Bid(12, suit)


@pytest.mark.parametrize("game", [napoleon, qk])
@pytest.mark.parametrize("seed", range(3))
def test_every_option_and_action_reads_back_under_random_rules(game, seed):
    rng = Random(seed)
    rules = varied_rules(game, rng, changes=12)
    for lang in LANGUAGES:
        shown = {
            it.label: rules.settings.label(it.name, Translator(lang)) for it in rules.options(lang)
        }
        assert game.Rules().replace(**shown) == rules
    state = rules.deal(seed)
    for _ in range(80):
        if state.is_over:
            break
        action = state.random_action(rng)
        for said in (str(action), *map(action.explain, LANGUAGES)):
            assert rules.parse_action(said) == action, said
        state = state.apply(action)


@pytest.mark.parametrize("game", [napoleon, qk])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_choice_of_a_form_reads_back(game, lang):
    def read(rules, name, value):
        try:
            return rules.replace(**{name: value})
        except TrickrulesError as error:  # these options do not go together
            return str(error)

    for option in game.Rules().options(lang):
        for value, label in option.choices[:10]:
            right = read(
                game.Rules(), option.name, [value] if option.kind in ("set", "list") else value
            )
            assert read(game.Rules(), option.label, label) == right
