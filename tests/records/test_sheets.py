"""A deal of Napoleon as players write it down. The deal here was worked out from the rules."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from records.savings import SAVINGS
from setups import JOKER, JP, QK, after

from trickrules import RecordError, preset, read_record, read_records, testing, write_record
from trickrules.core.i18n import LANGUAGES, Translator
from trickrules.pictures import replay_page
from trickrules.records.record import notes, steps

NAMES = ("Aki", "Ben", "Chie", "Dai", "Emi")
HANDS = """\
Aki: ♠K,Q,10,9 ♥A,4 ♦K,3 ♣A,2
Ben: ♠8,7 ♥K,9,3 ♦A,9,4 ♣K,7
Chie: ♠A,6 ♥10,8 ♦Q,8,5 ♣Q,8,4
Dai: ♠5,4 ♥J,7,5 ♦J,7 ♣10,9,5
Emi: ♠3,2 ♥Q,6,2 ♦10,6,2 ♣J,6
"""
HEAD = "Napoleon: Aki 13♠\nCall: mighty\nBlind: ♠J ♣3\nDiscards: ♦3 ♣3\n"
GRID = """\
   Aki   Ben   Chie  Dai   Emi
1. [♠9]  ♠7    ♠A*   ♠4    ♠2    0 0 1 0 0
2. ♣A*   ♣7    [♣4]  ♣5    ♣6    1 0 1 0 0
3. [♠J]* ♠8    ♠6    ♠5    ♠3    2 0 1 0 0
4. [♥A]* ♥3    ♥8    ♥5    ♥2    3 0 1 0 0
5. [♦K]  ♦A*   ♦5    ♦7    ♦2    3 2 1 0 0
6. ♥4    [♥K]* ♥10   ♥7    ♥6    3 4 1 0 0
7. ♣2    [♣K]  ♣8    ♣9    ♣J*   3 4 1 0 2
8. ♠10*  ♦4    ♦8    ♦J    [♦10] 6 4 1 0 2
9. [♠K]* ♥9    ♣Q    ♣10   ♦6    9 4 1 0 2
10. [♠Q]* ♦9   ♦Q    ♥J    ♥Q    13 4 1 0 2
"""
IN_ORDER = """\
1. ♠9 ♠7 ♠A ♠4 ♠2
2. Chie: ♣4 ♣5 ♣6 ♣A ♣7
3. ♠J ♠8 ♠6 ♠5 ♠3
4. ♥A ♥3 ♥8 ♥5 ♥2
5. ♦K ♦A ♦5 ♦7 ♦2
6. Ben: ♥K ♥10 ♥7 ♥6 ♥4
7. ♣K ♣8 ♣9 ♣J ♣2
8. Emi: ♦10 ♠10 ♦4 ♦8 ♦J
9. ♠K ♥9 ♣Q ♣10 ♦6
10. ♠Q ♦9 ♦Q ♥J ♥Q
"""
RESULT = "Result: Napoleon wins with 14\n"
RULES = "Rules: napoleon-jp\n"
SHEET = RULES + HANDS + HEAD + GRID + RESULT
TYPED = RULES + HANDS + HEAD + IN_ORDER + RESULT

_START = JP.start(
    [
        "KS QS TS 9S AH 4H KD 3D AC 2C",
        "8S 7S KH 9H 3H AD 9D 4D KC 7C",
        "AS 6S TH 8H QD 8D 5D QC 8C 4C",
        "5S 4S JH 7H 5H JD 7D TC 9C 5C",
        "3S 2S QH 6H 2H TD 6D 2D JC 6C",
    ]
)
GAME = after(
    _START,
    "bid 13S; passes; call AS; discard 3D 3C; " + "; ".join(re.findall("[♠♥♦♣]\\w+", IN_ORDER)),
)


def refusal(text, **options):
    with pytest.raises(RecordError) as caught:
        read_record(text, **options)
    return caught.value


def said(record):
    return " ".join(map(Translator(names=record.names).render, notes(record)))


def first_lines(text, count):
    return "".join(text.splitlines(keepends=True)[:count])


@pytest.mark.parametrize("saving", SAVINGS)
def test_however_it_was_saved(saving):
    for text in (SHEET, TYPED):
        record = read_record(SAVINGS[saving](text))
        assert (record.state, record.result.winners, record.result.points) == (GAME, (0, 2), 14)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (HANDS, ""),
        (HANDS, "Aki: ♠KQ109 ♥A4 ♦K3 ♣A2\nBen: ?\n"),
        ("♠K,Q,10,9 ♥A,4 ♦K,3 ♣A,2", "KS QS TS 9S AH 4H KD 3D AC 2C"),
        ("♠K,Q,10,9 ♥A,4 ♦K,3 ♣A,2", "S: K Q T 9  H: A 4  D: K 3  C: A 2"),
        ("♠K,Q,10,9 ♥A,4 ♦K,3 ♣A,2", "スペードK、Q、10、9 ハートA、4 ダイヤK、3 クラブA、2"),
        ("Blind: ♠J ♣3\n", ""),
        ("Discards: ♦3 ♣3\n", ""),
        ("Blind: ♠J ♣3\nDiscards: ♦3 ♣3", "SJ C3 -> D3 C3"),
        ("Napoleon: Aki 13♠\nCall: mighty", "ナポレオン：Aki\n宣言:▲13枚 副官:▲A"),
        ("Napoleon: Aki 13♠\nCall: mighty", "拿破崙: Aki\n合約: 黑桃13\n秘書: 黑桃A (Chie)"),
        ("Napoleon: Aki 13♠", "Auction: Aki 13S, Ben pass, Chie pass, Dai pass, Emi pass"),
        ("Napoleon: Aki 13♠", "Auction: 13S pass pass pass pass"),
        ("Napoleon: Aki 13♠", "Aki: スペード13\nBen: パス\nChie: パス"),
        ("Napoleon: Aki 13♠", "Aki Ben Chie Dai Emi\n1 ▲13 ---- ---- ---- ----"),
        ("Call: mighty", "副官はマイティ"),
        ("Call: mighty", "副官 ♠A"),
        ("Aki   Ben   Chie  Dai   Emi", "Aki:NP Ben:AL Chie:AD Dai:AL Emi:AL"),
        (
            "Aki   Ben   Chie  Dai   Emi",
            "| Trick | Aki (Napoleon) | Ben | Chie | Dai | Emi |\n|---|---|",
        ),
        ("3. [♠J]* ♠8    ♠6    ♠5    ♠3    2 0 1 0 0", "3▲ +J◎ ▲8 ▲6 ▲5 ▲3"),
        ("3. [♠J]* ♠8    ♠6    ♠5    ♠3    2 0 1 0 0", "JS, 8S, 6S, 5S, 3S → Aki"),
        ("3. [♠J]* ♠8    ♠6    ♠5    ♠3    2 0 1 0 0", "Trick 3: 正J ♠8 ♠6 ♠5 ♠3 a fine lead"),
        ("3. [♠J]* ♠8    ♠6    ♠5    ♠3    2 0 1 0 0", "3. Aki ♠ J→♠8-♠6♠5 ♠3"),
        ("Napoleon: Aki 13♠", "Napoleon: Aki\nContract: 13\nTrump: spades"),
        ("Napoleon wins with 14", "14枚でナポレオン軍の勝利"),
        ("Napoleon wins with 14", "聯軍落敗"),
        ("Napoleon wins with 14", "Aki made it, 14 to 6"),
        (RULES, "ルール: ナポレオン（日本式）\n"),
        (RULES, "Napoleon night at Aki's\n=====\n" + RULES),
    ],
)
def test_layouts(old, new):
    assert old in SHEET
    record = read_record(SHEET.replace(old, new))
    assert (record.state, record.names) == (GAME, NAMES)


def test_names_are_learnt_from_the_leaders_when_nothing_else_gives_them():
    record = read_record(TYPED.replace(HANDS, ""))
    assert (record.state, record.names) == (GAME, ("Aki", "Ben", "Chie", "P4", "Emi"))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("♠A*   ♠4 ", "♠A    ♠4*", 12, "Dai is marked as the winner of trick 1"),
        ("♣A*   ♣7    [♣4]", "[♣A]* ♣7    ♣4", 13, "Chie should lead trick 2"),
        ("3 2 1 0 0", "3 1 1 0 0", 16, "trick 5 should be 3 2 1 0 0"),
        ("4. [♥A]*", "4♦ [♥A]*", 15, "trick 4 is hearts"),
        ("♥3    ♥8", "♦4    ♥8", 15, "by Ben, in trick 4"),
        ("♥3    ♥8", "♠7    ♥8", 15, "7S appears 2 times"),
        ("with 14", "with 13", 22, "does not match"),
        ("Napoleon wins", "the allies win", 22, "does not match"),
        ("Call: mighty", "Call: mighty (Ben)", 8, "role that is given to Ben"),
        ("Aki   Ben", "Aki   Ben:NP", 11, "Napoleon is Aki"),
        ("Napoleon: Aki", "Auction: Aki 12S\nNapoleon: Aki", 8, "won with 12♠"),
        ("♠K,Q,10,9", "♠K,Q,10", 2, "Aki has 9 cards"),
    ],
)
def test_a_claim_that_contradicts_the_rules(old, new, line, cause):
    error = refusal(SHEET.replace(old, new))
    assert (error.line, error.breaks_rules, cause in error.cause) == (line, True, True), error


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("4. [♥A]*", "5. [♥A]*", 15, "trick 4 should come next"),
        ("♥3    ♥8    ♥5", "♥3    ♥8", 15, "4 of its 5 cards"),
        ("♥3    ♥8", "♥Z    ♥8", 15, "Cannot read"),
        ("Ben: ♠8", "Ben ♠8", 3, "Cannot read"),
        ("Napoleon: Aki", "Napoleon: Akj", 7, "'Akj' is not one of the players"),
        ("Napoleon: Aki 13♠", "Contract: 13♠", 7, "who Napoleon is"),
        ("Napoleon: Aki 13♠\n", "", 7, "Give the contract"),
        ("Call: mighty\n", "", 7, "called card is missing"),
        ("Call: mighty", "Call: mighty\nCall: ♥A", 9, "already a line for Call"),
        ("wins with 14", "was happy", 22, "Cannot read the result"),
        ("napoleon-jp", "napoleon-jq", 1, "napoleon-jp"),
        (RULES, "よろめきなし\n", 1, "looks like a rule"),
        (RESULT, "min_bid: 13\n", 22, "looks like a rule"),
    ],
)
def test_a_line_that_cannot_be_read(old, new, line, cause):
    error = refusal(SHEET.replace(old, new))
    assert (error.line, cause in error.cause) == (line, True), error


def test_a_mark_that_other_rules_would_explain():
    """With same two, Emi's 2♥ takes trick 4, in which every card is a heart."""
    text = first_lines(SHEET, 15).replace(
        "[♥A]* ♥3    ♥8    ♥5    ♥2    3 0 1 0 0", "♥A ♥3 ♥8 ♥5 ♥2◎"
    )
    assert re.search(
        "winner of trick 4.*would replay with ranking = .*same_two", str(refusal(text))
    )
    record = read_record(text.replace(RULES, ""))
    assert (record.state.rules, record.state.tricks[3].winner) == (preset("napoleon-jp-common"), 4)
    assert "read under napoleon-jp-common" in said(record)


def test_passes_may_be_left_out_of_an_auction():
    state = read_record(
        SHEET.replace("Napoleon: Aki 13♠", "Auction: Aki 11S, Chie 12H, Aki 13S")
    ).state
    said = "bid 11S, pass, bid 12H, pass, pass, bid 13S, pass, pass, pass, pass, call AS"
    assert ", ".join(str(action) for _, action in state.actions[:11]) == said


def test_presets_that_fit_and_disagree_are_not_chosen_between():
    text = first_lines(HANDS + HEAD + IN_ORDER, 13)
    assert re.search("disagree.*napoleon-jp,.*napoleon-jp-common,", str(refusal(text)))
    assert read_record(text, rules=JP).state == GAME.at(27)


def test_the_rules_may_stand_in_a_table_at_the_end():
    text = SHEET.replace(RULES, "") + '[rules]\npreset = "napoleon-jp"\nmin_bid = 13\n'
    assert read_record(text).state.rules == JP.replace(min_bid=13)
    assert refusal(text.replace("= 13", "= 99")).line == 24


def test_only_what_is_left_out_is_filled_in():
    whole = SHEET.replace(HANDS, "").replace(
        "Napoleon: Aki 13♠", "Auction: 13S pass pass pass pass"
    )
    assert (read_record(whole).filled_in, said(read_record(whole))) == (False, "")
    record = read_record(SHEET)
    assert (record.filled_in, sorted(record.gaps.guesses)) == (True, [2, 3, 4, 5])
    assert "Ben is taken to have passed" in replay_page(record)


@pytest.mark.parametrize("hands", [HANDS, ""])
def test_unwritten_discards_are_never_told(hands):
    text = RULES + hands + first_lines(HEAD, 3) + first_lines(GRID, 6) + "Ben: resign"
    record = read_record(text)
    assert record.state.actions[7:-1] == GAME.actions[7:32]
    assert (record.result, "does not give the discards" in said(record)) == (None, True)
    for step in list(steps(record))[7:]:
        assert set(step.hands[0]) <= set(GAME.at(min(step.number, 32)).hands[0])
    discarding = list(steps(record))[7]
    assert (discarding.action, discarding.ruling, discarding.events[0].cards) == (
        None,
        None,
        (None, None),
    )


def test_the_last_tricks_may_be_missing():
    record = read_record(first_lines(SHEET, 16) + RESULT)
    assert (record.state, record.result, "unfinished" in said(record)) == (GAME.at(32), None, True)
    assert "decide the deal" in refusal(first_lines(SHEET, 16).replace("13♠", "19♠") + RESULT).cause


def test_a_named_adjutant_holds_the_called_card():
    text = (
        RULES + "Players: Aki, Ben, Chie, Dai, Emi\nNapoleon: Aki 13♠\nCall: ♥Q\nDiscards: ♦3 ♣3\n"
    )
    text += first_lines(IN_ORDER, 2) + "Ben: resign"
    assert (read_record(text).knows_sides, read_record(text).result) == (False, None)
    assert read_record(text.replace("♥Q", "♥Q (Emi)")).result.winners == (0, 4)


def test_the_suit_of_a_led_joker():
    hands = "Rules: napoleon-jp-joker\nNapoleon: Aki 13♠\nCall: ♠A\n"
    suits = [
        read_record(hands + row).state.tricks[0].asked
        for row in ("1. JK(♦) ♥3 ♥4 ♥5 ♦6", "1♦ jo ♥3 ♥4 ♥5 ♦6", "1. BJ as D 3H 4H 5H 6D")
    ]
    assert suits == ["D"] * 3
    record = read_record(hands + "1. ** ♥3 ♥4 ♥5 ♦6")
    assert (record.state.tricks[0].asked, "hearts stands in" in said(record)) == ("H", True)
    weak = JOKER.replace(first_trick_off=["joker"])
    error = refusal(hands + "1. ** ♥3 ♥4 ♥5 ♦6", rules=weak)
    assert (error.line, "depends on the suit" in error.cause) == (4, True)


def test_a_bid_with_no_suit_names_the_trump_by_the_contract():
    state = read_record("拿破崙: 小明 紅心10\n秘書: 黑桃A\n棄牌: ♣2 ♣4 ♦2 ♦4\n").state
    assert (state.rules.jokers, state.contract, state.trump, state.phase) == (2, 10, "H", "play")


def test_several_deals_in_one_text():
    text = SHEET + "\nThe second deal\n" + TYPED.replace(RULES, "")
    assert [(it.state, it.comments) for it in read_records(text)] == [
        (GAME, ()),
        (GAME, ((0, "The second deal"),)),
    ]
    assert (refusal(text).line, "second game" in str(refusal(text))) == (24, True)


def test_an_error_is_about_the_game_that_the_text_seems_to_be():
    napoleon, qk = refusal("Tricks ♠A ♠2 ♠3 ♠4 ♠5"), refusal("A:(A2457QK)\nB:(3469TJX)\nA;QK")
    assert ("QK" in str(napoleon), "♠" in str(qk)) == (False, False)
    assert not re.search("QK|♠", str(refusal("Dear all,\nsee you on Friday")))
    assert "rules are those of QK" in str(refusal(SHEET, rules=QK))


@settings(max_examples=30)
@given(testing.states(testing.napoleon_rules()), st.sampled_from(LANGUAGES))
def test_any_deal_survives_writing_and_reading(state, lang):
    record = read_record(write_record(state, format="sheet", lang=lang))
    assert (record.state, record.filled_in) == (state, False)


@pytest.mark.parametrize("names", [("三本木", "Round 2", "手札", "Mary Ann", "7"), "CDHSN"])
def test_names_and_remarks_read_back(names):
    comments = ((0, "決勝"), (7, "♠A ♠2 ♠3"), (12, "a loss"), (57, "the end"))
    record = read_record(write_record(GAME, format="sheet", names=[*names], comments=comments))
    assert (record.state, record.names, record.comments) == (GAME, tuple(names), comments)


@pytest.mark.parametrize("name", ["Result", "#1", "a:b", "", "a\nb"])
def test_a_name_that_would_not_read_back_is_refused(name):
    with pytest.raises(RecordError, match=re.escape(f"name {name!r}")):
        write_record(GAME, format="sheet", names=[*NAMES[:4], name])


def test_each_game_has_its_own_formats():
    with pytest.raises(RecordError, match="'toml' or 'sufu'"):
        write_record(QK.deal(1), format="sheet")
    with pytest.raises(RecordError, match="'toml' or 'sheet'"):
        write_record(GAME, format="sufu")
