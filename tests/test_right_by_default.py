"""The obvious way to write a thing gives the right answer."""

import doctest
import json
import pickle
import re
import subprocess
import sys
from random import Random

import attrs
import jsonschema
import pytest

import trickrules
from trickrules import analysis, napoleon, qk
from trickrules.core.i18n import Translator
from trickrules.core.text import with_red_suits
from trickrules.pictures import svg

DEALT = napoleon.JAPANESE.deal(seed=7)  # seat 0 holds 5D 6D 2H 3H 7H KH 2S 4S 6S TS


def after(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


CALLING = after(DEALT, "bid 13H", *["pass"] * 4)
EXCHANGING = after(CALLING, "call JH")
LEADING = after(EXCHANGING, "discard 2S TS")


def played(state, rng):
    yield state
    while not state.is_over:
        yield (state := state.apply(state.random_action(rng)))


@pytest.mark.parametrize(
    ("ruling", "is_legal"),
    [
        (DEALT.judge("bid 13H"), True),
        (DEALT.judge("bid 9H"), False),
        (qk.STANDARD.judge_play("QK"), True),
        (qk.STANDARD.judge_play("KQ"), False),  # a foul
        (qk.STANDARD.judge_play("2", field="3"), False),
    ],
)
def test_a_ruling_is_true_only_when_legal(ruling, is_legal):
    assert ruling.is_legal is is_legal
    assert bool(ruling) is is_legal


def test_rulings_events_and_tricks_print_as_sentences():
    assert str(qk.STANDARD.judge_play("QK")) == "QK (1213) is a prime."
    assert str(CALLING.events[-1]) == "Seat 0 is Napoleon, with a bid of 13♥."
    trick = after(LEADING, "6D").trick
    assert str(trick) == trick.explain()


def test_a_position_prints_its_cards():
    assert str(DEALT.view(0)).splitlines()[:3] == [
        "No bid yet",
        "▸ Seat 0: 5♦ 6♦ 2♥ 3♥ 7♥ K♥ 2♠ 4♠ 6♠ 10♠",
        "  Seat 1 (holds 10 cards)",
    ]
    assert "あき: ♦5 ♦6" in DEALT.view(0).describe("ja", names=["あき"])
    assert len(re.findall("[♣♦♥♠]", str(DEALT))) == 52
    assert not re.search("[♣♦♥♠]|5D", repr(DEALT))
    assert "Field: QK (1213)" in str(qk.STANDARD.start(["QK3", "57"]).apply("QK"))


def test_a_name_cannot_forge_a_line_or_drive_a_terminal():
    text = DEALT.view(0).describe(names=["A\n  Seat 9\x1b[2J"])
    assert len(text.splitlines()) == len(str(DEALT.view(0)).splitlines())
    assert "\x1b" not in text


def test_only_red_suits_are_coloured():
    red = re.findall("\x1b\\[31m(.*?)\x1b\\[39m", with_red_suits("10♥ 2♠ Q♦、♥Jを13♦で ♣3"))
    assert red == ["10♥", "Q♦", "♥J", "13♦"]


@pytest.mark.parametrize("options", [{}, {"off_suit_face_down": True, "discards_shown": "none"}])
def test_the_text_of_a_view_shows_no_card_that_is_hidden_from_it(options):
    tr = Translator()
    for state in played(after(napoleon.Rules(**options).deal(3), "bid 13S"), Random(3)):
        for seat in (None, 0, 1):
            shown = set(re.findall(r"\b(?:10|[2-9JQKA])[♣♦♥♠]", str(state.view(seat))))
            hidden = [card for at, hand in enumerate(state.hands) if at != seat for card in hand]
            assert not shown & {tr.card(str(it)) for it in hidden if it != state.called}


def test_the_text_of_a_qk_view_does_not_depend_on_hidden_cards():
    one, other = (qk.STANDARD.start(["23K", hand]).apply("23") for hand in ("57Q", "A4X"))
    assert str(one.view(0)) == str(other.view(0))
    assert str(one) != str(other)


def test_every_collection_of_napoleon_cards_takes_text():
    view, led = LEADING.view(0), after(LEADING, "6D")
    assert all(text in view.hand for text in ("6D", "♦6", "ダイヤの6", "5D 6D", "mighty"))
    assert not any(text in view.hand for text in ("7D", "6D 7D", "6D 6D", "", "pass", "正J"))
    assert (view.hand.index("6D"), view.hand.count("6D"), view.hand.count("7D")) == (1, 1, 0)
    for text, cards in [
        ("6D", LEADING.hands[0]),
        ("AS", LEADING.blind),
        ("AS", view.blind),
        ("2S", view.hand + view.discards),
        ("10S", LEADING.discards),
        ("JH", view.unseen),
        ("6D", view.playable_cards),
        ("AS", EXCHANGING.discardable_cards),
        ("6D", led.trick.cards),
        ("6D", view.events[0].cards),
        ("2S", LEADING.actions[-1][1].cards),
        ("2C", napoleon.JAPANESE.pack),
        ("6D", pickle.loads(pickle.dumps(view.hand))),
    ]:
        assert text in cards, cards


def test_a_name_that_is_not_settled_is_an_error_and_not_a_no():
    with pytest.raises(trickrules.NotationError, match="right jack"):
        assert "正J" in DEALT.view(0).hand


def test_every_collection_of_qk_cards_takes_text():
    state = qk.STANDARD.start(["23KKQ6", "57"], "9").apply("6=2*3")
    hand, play = state.view(0).hand, state.field
    assert all(text in hand for text in ("K", "k", "13", "KQK"))
    assert not any(text in hand for text in ("A", "QQ", "", "Z"))
    assert hand.count("K") == 2
    assert "6" in play.cards
    assert "23" in play.factor_cards
    assert "623" in play.all_cards
    assert "5" in state.hands[1]
    assert state.deck.index("9") == 0
    assert "2" in state.view(1).deck
    assert "X" in state.view(1).unseen
    assert "X" in state.rules.pack
    assert "K" in state.view(0).known_cards[0]
    assert "K" in state.events[0].cards


@pytest.mark.parametrize(
    ("state", "texts", "action"),
    [
        (DEALT, ["ハート13", "13H", "♥13", "hearts 13", "13 of hearts"], "bid 13H"),
        (DEALT, ["スペード11", "11S"], "bid 11S"),
        (CALLING, ["副官はマイティ", "マイティ", "AS", "マイティを指名"], "call AS"),
        (CALLING, ["副官 正J", "ハート11"], "call JH"),
        (EXCHANGING, ["10S 2S", "♠2と♠10を捨てる"], "discard 2S TS"),
        (EXCHANGING, ["マイティ 2S"], "discard 2S AS"),
        (LEADING, ["ハート13", "13H", "KH"], "play KH"),
        (LEADING, ["マイティ"], "play AS"),
    ],
)
def test_the_phase_settles_the_reading(state, texts, action):
    for text in texts:
        assert str(state.view(0).parse_action(text)) == action
        assert state.apply(text) == state.apply(action)
        assert text in state.legal_actions()


@pytest.mark.parametrize("text", ["配り直しを要求する。", "切り直しを求める。", "切り直し"])
def test_an_earlier_wording_is_still_read(text):
    assert DEALT.parse_action(text) == napoleon.Misdeal()


def test_a_low_number_in_the_auction_is_a_bid_and_a_verb_overrules_the_phase():
    assert DEALT.judge("♠10") == DEALT.judge("bid 10S")
    with pytest.raises(trickrules.NotationError, match="is not a bid"):
        DEALT.judge("help me")
    assert CALLING.judge("play AS").rule == "napoleon.phase"
    assert LEADING.judge("bid 13H").rule == "napoleon.phase"


@pytest.mark.parametrize(
    "read",
    [
        DEALT.judge,
        CALLING.judge,
        lambda text: napoleon.JAPANESE.judge_bid("14S", after=text),
        lambda text: napoleon.JAPANESE.resolve_trick(text, trump="H"),
        qk.STANDARD.parse_action,
        qk.STANDARD.judge_play,
        lambda text: qk.STANDARD.judge_play("2", hand=text),
    ],
)
def test_an_error_quotes_only_what_was_typed(read):
    def quotations(message):
        for name, fact in message.facts:
            if isinstance(fact, trickrules.Message):
                yield from quotations(fact)
            elif name in ("text", "piece", "part", "value"):
                yield fact[1:-1]

    texts = ["副官 ほげマイティ", "マイティだよ", "ハートのほげ", "パスだ", "kz", "ＺＺ", "ぱす？"]
    for text in [*texts, "call zz", "xj x=zz", "捨てる ほげ", "切り札 ほげ"]:
        with pytest.raises(trickrules.NotationError) as refusal:
            read(text)
        quoted = list(quotations(refusal.value.as_message()))
        assert quoted
        assert all(part in text for part in quoted), refusal.value


@pytest.mark.parametrize(
    ("texts", "play"),
    [
        (["XJ X=K", "xj x=13", "XJ,X=K", "XJ　Ｘ＝Ｋ", "XJ X = K", "XJ | X=K"], "XJ|X=K"),
        (["XXJ X=K X=Q", "XXJ X=K,Q", "XXJ|X=K X=Q"], "XXJ|X=K|X=Q"),
        (["6=2*X X=3"], "6=2*X|X=3"),
        (["X X=3*5 X=A X=5"], "XX=3*5|X=A|X=5"),
    ],
)
def test_a_declaration_needs_no_bar(texts, play):
    assert {str(qk.STANDARD.judge_play(text).play) for text in texts} == {play}


@pytest.fixture(scope="module")
def stopped():
    options = {"discards_shown": "none", "discarded_points": "napoleon"}
    state = napoleon.Rules(stop_when_decided="announced", **options).deal(seed=2)
    # Napoleon discards two point cards, and the deal is soon lost.
    state = after(state, "bid 19S", *["pass"] * 4)
    state = state.apply(state.default_action())
    state = state.apply(napoleon.Discard([it for it in state.hands[0] if it.rank in "TJQKA"][:2]))
    return list(played(state, Random(0)))[-1]


def test_hidden_discards_count_when_play_stops_early(stopped):
    side = (stopped.napoleon, stopped.adjutant)
    in_tricks = sum(trick.points for trick in stopped.tricks if trick.winner in side)
    assert len(stopped.tricks) < 10
    assert stopped.result.points == in_tricks + 2
    for seat in (None, 0, 1):
        view = stopped.view(seat)
        assert (view.result, view.discards) == (stopped.result, stopped.discards)
        assert trickrules.loads(trickrules.dumps(view)) == pickle.loads(pickle.dumps(view)) == view
    assert stopped.at(-1).view(1).discards == ()


@pytest.mark.parametrize("seat", [0, 1])
def test_a_view_that_was_stored_without_those_discards_still_opens(stopped, seat):
    *earlier, ended = stopped.view(seat).events
    events = [*earlier, attrs.evolve(ended, discards=())]
    old = napoleon.View.from_events(stopped.rules, seat, 0, events)
    assert old.result.points == stopped.result.points - 2
    assert trickrules.loads(trickrules.dumps(old)) == old


def test_a_joker_is_big_only_beside_a_little_one():
    def drawn(jokers):
        deals = (napoleon.Rules(jokers=jokers).deal(seed).view(0).hand for seed in range(99))
        return svg(next(hand for hand in deals if "BJ" in hand and "LJ" not in hand))

    assert "the joker" in drawn(1)
    assert "big joker" in drawn(2)
    assert "big joker" in svg([napoleon.Card("LJ"), napoleon.Card("BJ")])


def test_special_cards_and_points_taken():
    def named(position):
        return {name: str(card) for name, card in position.special_cards.items()}

    assert named(DEALT.view(1)) == {"mighty": "AS"}
    all_named = {"mighty": "AS", "right_jack": "JH", "left_jack": "JD", "called": "JH"}
    assert named(LEADING.view(1)) == all_named
    assert named(napoleon.TAIWANESE.deal(1)) == {"big_joker": "BJ", "little_joker": "LJ"}
    view = after(LEADING, "6D", "QD", "3D", "4D", "AD").view(None)
    assert [" ".join(map(str, cards)) for cards in view.points_taken] == ["", "", "", "", "QD AD"]
    data = json.loads(trickrules.dumps(view))
    assert (data["special_cards"], data["points_taken"][4]) == (all_named, ["QD", "AD"])


def test_only_the_seat_to_act_has_legal_actions_in_qk():
    state = qk.STANDARD.start(["2", "3"])
    assert [str(it) for it in state.legal_actions(seat=0)] == ["draw", "pass", "2"]
    assert list(state.legal_actions(seat=1)) == []
    with pytest.raises(trickrules.RulesError, match="seat"):
        state.legal_actions(seat=2)


def test_advice_reviews_and_options_are_sent_as_the_schema_says():
    state = qk.STANDARD.start(["23", "57"], "", fill_deck=False)
    advice, review = (
        analysis.advise(state.view(0), rng=Random(0)),
        analysis.review(after(state, "pass", "57")),
    )
    options = napoleon.TAIWANESE.options("ja") + qk.STANDARD.options()
    for things, name in [(advice, "advice"), ([review], "review"), (options, "option")]:
        validator = jsonschema.Draft7Validator(trickrules.json_schema(name))
        for lang in (None, "ja"):
            sent = json.loads(trickrules.dumps(things, lang=lang))
            for thing, data in zip(things, sent, strict=True):
                validator.validate(data)
                assert attrs.fields_dict(type(thing)).keys() <= data.keys()
    best = json.loads(trickrules.dumps(advice[0], lang="ja"))
    assert (best["action"]["text"], best["explanation"]) == ("23", advice[0].explain("ja"))
    [mistake] = json.loads(trickrules.dumps(review))["turning_points"]
    assert mistake["action"]["text"] == "pass"
    with pytest.raises(trickrules.RecordError, match="cannot be loaded"):
        trickrules.loads(trickrules.dumps(review))


def test_the_key_that_is_given_twice_is_named():
    with pytest.raises(trickrules.RecordError, match="'type' is given twice"):
        trickrules.loads('{"format": 1, "type": "qk.action", "type": "qk.rules"}')


def test_the_package_loads_its_slow_parts_on_demand_and_no_gmpy2_in_pyodide():
    program = """
import sys, unittest.mock, hashlib, random
with unittest.mock.patch("sys.platform", "emscripten"):
    import trickrules
assert trickrules.qk.STANDARD.judge_play("QK").is_legal
assert not {"gmpy2", "trickrules.bots", "trickrules.analysis"} & set(sys.modules)
assert trickrules.bots.__name__ == "trickrules.bots" and trickrules.analysis.solve
assert not hasattr(trickrules, "robots")
print(trickrules.__version__)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert re.fullmatch(r"\d+\.\d+\.\d+\n", printed)


def test_an_undecided_question_gives_each_answer():
    with pytest.raises(trickrules.UndecidedError) as refusal:
        napoleon.Rules(jokers=1).without_power("joker").without_power("led_joker").resolve_trick(
            "BJ 3C 4D 5C 6D", trump="H"
        )
    assert refusal.value.needs == "asked"
    assert (refusal.value.cases["C"].winner, refusal.value.cases["D"].winner) == (3, 4)


@pytest.mark.parametrize(("lang", "plays"), [("en", "47, 59"), ("ja", "47、59")])
def test_the_plays_of_a_cleared_field_are_not_one_number(lang, plays):
    state = after(qk.STANDARD.start(["472", "593"]), "47", "59", "pass")
    assert plays in state.events[-1].explain(lang)


def test_the_examples_in_docstrings():
    names = {"trickrules": trickrules, "napoleon": napoleon, "qk": qk}
    runner, parser = doctest.DocTestRunner(), doctest.DocTestParser()
    for package in names.values():
        for name in package.__all__:
            text = getattr(package, name).__doc__ or ""
            runner.run(parser.get_doctest(text, dict(names), name, None, 0))
    assert runner.tries > 3
    assert runner.failures == 0


def test_slices_sums_and_factor_rows_take_text_too():
    hand = napoleon.JAPANESE.deal(seed=7).apply("bid 13H").view(0).hand  # 5D 6D 2H ...
    assert ("6D" in hand[:2], "6D" in hand[2:], "mighty" in hand[:2] + hand[2:]) == (
        True,
        False,
        False,
    )
    assert "K" in qk.Play("QK").cards[1:]
    rules = qk.STANDARD
    for play in rules.parse_action("6=2*3"), next(rules.plays("236", kinds="composite")):
        assert [("2" in base, "3" in base) for (base,) in play.factors] == [
            (True, False),
            (False, True),
        ]


@pytest.mark.parametrize(
    ("play", "lang", "sentence"),
    [
        ("89", "ja", "89を出す。"),
        ("2", "en", "Play 2."),
        ("2", "zh-Hant", "出2。"),
        ("QK", "en", "Play QK, the number 1213."),
        ("A3", "ja", "A3（13）を出す。"),
    ],
)
def test_a_number_is_said_only_where_the_cards_do_not_spell_it(play, lang, sentence):
    assert qk.Play(play).explain(lang) == sentence
    assert qk.STANDARD.parse_action(sentence) == qk.Play(play)


def test_a_sentence_that_opens_with_the_joker_has_a_capital():
    rules = napoleon.JAPANESE.replace(jokers=1, joker_is_trump=True)
    trick = rules.resolve_trick("6C BJ 3C 4C 5C", trump="H")
    assert trick.explain().startswith("The joker wins")


@pytest.mark.parametrize(("lang", "word"), [("ja", "指定なし"), ("zh-Hant", "不設定")])
def test_an_error_offers_a_word_for_unset_that_is_accepted(lang, word):
    with pytest.raises(trickrules.RulesError) as error:
        qk.Rules(cut_number=0)
    assert f"「{word}」" in error.value.explain(lang)
    assert "unset" not in error.value.explain(lang)
    assert qk.Rules(cut_number=word).cut_number is None
