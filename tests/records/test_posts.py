"""Records as people post them: among prose, several at once, and with numbers for cards."""

import pickle

import pytest
from setups import ONLINE, QK

from trickrules import RecordError, read_record, read_records, write_record
from trickrules.qk.cards import write_row
from trickrules.records.record import notes, steps

HANDS = "A:(A2457QK)\nB:(3469TJX)\n"
GAME = HANDS + "A:57[GC]\nA:QK\nB:%\nA:24A#\n"
STATE = read_record(GAME).state
SECOND = "A:(23456JK)\nB:(3789TQK)\nA:65423\nB:%\nA:JK,P(A8)\n"


def moves(record):
    return [str(action) for _, action in record.state.actions]


def refusal(text, **options):
    with pytest.raises(RecordError) as caught:
        read_record(text, **options)
    return caught.value


def everywhere(line):
    lines = GAME.splitlines()
    return ("\n".join([*lines[:at], line, *lines[at:]]) for at in range(len(lines) + 1))


@pytest.mark.parametrize(
    "prose",
    [
        "3手目、AはQKを出して親を取りにいく。",
        "Aは57でグロタンカット。残りはA24QK",
        "もしQを引いていれば手札は(A24QQK)",
        "Bの初期手札(3469TJX)は悪くない。",
        "ここで出せる最大の素数は次のとおり:QK",
        "1本目の先手はAさんです。",
        "図1:QK",
        "▲2手目の盤面",
        "f:id:someone:20260101120000p:plain",
        "*1:1213は2枚出しで最大の素数。",
        "https://example.org/entry/2026/01/01/57",
        "12:35",
        "この時点で私の手札は(A24QK)。",
        "動画(1:02:03~1:10:30*3 )",
        "先手:A",
        "Date: 2026-12-25",
        "解説: ここは悩みどころ",
        "A leads QK, the largest prime of two cards.",
        "A wins",
        "B had no answer (3469TJX) at all",
        "-----",
        "* * *",
        "長い感想。" * 400,
    ],
    ids=lambda prose: prose[:12],
)
def test_prose_is_a_remark_wherever_it_stands(prose):
    for text in everywhere(prose):
        record = read_record(text)
        assert (record.state, [remark for _, remark in record.comments]) == (STATE, [prose])


@pytest.mark.parametrize(
    "slip",
    [
        *(
            "A 57[グロタンカット]",
            "A;57",
            "A57",
            "A:5Z",
            "A パス",
            "B %",
            "A.QK",
            "3. QK",
            "1.A 57",
        ),
        *("A:57 B:%", "C:57", "C:D(3)5Z", "D(3)57[GC]", "A(A2457QK", "初期手札(A2457QK"),
        *("A:D(3)9:87", "*:24A#", "初期手札(A2457QK B:(3469TJX)", "12:35 A:QK", "A→QK"),
        *("初期手札 A2457QZ", "penalty: one", "penalty = one", "rules: qk-quadruplet"),
    ],
)
def test_what_may_be_a_move_a_hand_or_an_option_is_never_a_remark(slip):
    for text in everywhere(slip):
        assert refusal(text).line


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("A:QK", "A:QK*1"),
        ("A:24A#", "A:24A#[2]"),
        ("A:57[GC]", "A:57[GC] ※1"),
        ("A:QK", "2手目 A:QK ← 最大: 1213"),
        ("B:(3469TJX)", "B:(3469TJX)*3"),
        (HANDS, "A[A2457QK]\nB【3469TJX】\n"),
        (HANDS, "初期手札: A:A2457QK B:3469TJX\n"),
        (HANDS, HANDS + "再掲します。\n" + HANDS),
        ("B:%", "2手目終了時の両者の手札 A:(A24)(残3枚) B:(3469TJX)(残7枚)\nB:%"),
        ("B:%", "Aの残り手札:(A24)\nB:%"),
        ("B:%", "手札 : A24\nB:%"),
        ("B:%", "B:(3469TJX)\nB:%"),
        ("B:%", "Aの初期手札は(A2457QK)。\nB:%"),
        ("A:24A#", "A:24A#\n初期手札 A:(A2457QK)\n2026 (12)\n3"),
        ("B:%", "B:切断\nB:%"),
        ("A:24A#", "A:24A#\n終了時の手札 B:(3469TJX)"),
    ],
)
def test_footnotes_brackets_and_hands_given_again(old, new):
    assert read_record(GAME.replace(old, new)).state == STATE


def test_a_superscript_is_an_exponent():
    assert moves(read_record("A:(238K)\nB:(4679)\nA:8=2³")) == ["8=2^3"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("手札 A:(A25) B:(3469TJX)", "given as A25, but A holds A24"),
        ("Bの手札(3469TJ)", "B holds 3469TJX"),
        ("手札 : A25", "A holds A24"),
        ("手札 A:(A24)(残4枚)", "says 4"),
        ("手札 C:(A24)", "'C' is not one of the players"),
    ],
)
def test_a_hand_in_mid_game_is_checked(line, cause):
    error = refusal(GAME.replace("B:%", f"{line}\nB:%"))
    assert (error.line, cause in str(error)) == (5, True)


def test_a_hand_in_mid_game_tells_of_an_unknown_one():
    record = read_record("A:D(3)57\n手札 : A234QK\nA:QK\n")
    assert (record.state.rules.hand_size, write_row(record.state.hands[0])) == (7, "A234")
    assert "lacks 7" in str(refusal("A:57\n手札 : A24QK\nA:47\n"))


@pytest.mark.parametrize("label", ["初期手札", "私の初期手札:", "My hand: ", "自分:", ""])
def test_a_hand_with_no_name_is_that_of_the_player_who_played_its_cards(label):
    record = read_record(f"{label}(A2457QK)\nB:%\nA:QK\nB:%\nA:57\n")
    assert (record.names, write_row(record.state.hands[1])) == (("B", "A"), "A24")


def test_a_slip_does_not_give_the_hand_to_the_player_who_only_passed():
    error = refusal("初期手札(A2457QK)\nA:QK\nB:%\nA:57\nA:23\n")
    assert (error.line, "lacks 3" in str(error), "taken for that of A" in str(error)) == (
        5,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("first", "between", "line"),
    [
        (GAME, "\n2戦目\n", 8),
        (GAME, "Aの勝ち。\n", 8),
        (GAME.replace("#", ""), "", 7),
        (HANDS + "A:QK\n", "Game 2\n", 4),
        (HANDS + "A:QK\nB:退出\n", "", 5),
    ],
)
def test_several_games_in_one_text(first, between, line):
    text = first + between + SECOND
    assert [record.state for record in read_records(text)] == [
        read_record(first).state,
        read_record(SECOND).state,
    ]
    error = refusal(text)
    assert (error.line, "second game" in str(error)) == (line, True)


def test_games_with_no_hands_are_told_apart_by_their_numbers():
    records = read_records("1.A:57\n2.A:QK\n3.B:%\n1.B:43\n2.A:%\n")
    assert [(it.names, moves(it)) for it in records] == [
        (("A", "B"), ["57", "QK", "pass"]),
        (("B", "A"), ["43", "pass"]),
    ]


def test_a_fault_in_a_later_game_has_its_line_in_the_whole_text():
    with pytest.raises(RecordError, match="line 9: The hand lacks 7"):
        read_records(GAME + SECOND.replace("65423", "7"))


@pytest.mark.parametrize(
    ("lines", "play", "is_a_guess"),
    [
        ("A:47\nB:1013\nA:%", "TK", False),
        ("A:%\nB:9643101113,P7", "9643TJK", False),
        ("A:%\nB:409", "4X9|X=0", False),
        ("A:%\nB:1013\nA:QK", "TK", False),  # the answer shows its size
        ("A:%\nB:1312=2^5*41\nA:%", "KQ=2^5*4A", True),
        ("A:24A\nB:1213\nA:%", "QA3", True),  # or A2K
    ],
)
def test_a_play_in_decimal_digits(lines, play, is_a_guess):
    record = read_record(
        f"A:(A2457QK)\n{lines}\n".replace("QK)", "QK9999)" if "=" in lines else "QK)")
    )
    assert moves(record)[1] == play
    assert any("Line 3" in str(RecordError(note)) for note in notes(record)) == is_a_guess


def test_digits_that_no_cards_spell():
    error = refusal("A:(A2457QK)\nA:47\nB:40009\n")
    assert (error.line, error.breaks_rules, "No cards that spell" in str(error)) == (3, True, True)


@pytest.mark.parametrize(
    ("lines", "change"),
    [
        ("A:42,P(8)\nB:43", "penalty = one"),
        ("A:[R]QK\nB:[R]43", "start_in_revolution = true"),
        ("A:4=2,P(35)\nB:%", "trivial_factors = foul"),
        ("A:%\nB:%\n" * 3 + "A:QK", "stalemate = false"),
    ],
)
def test_a_refusal_names_the_rules_under_which_it_would_replay(lines, change):
    error = pickle.loads(pickle.dumps(refusal(HANDS + lines)))
    assert str(error).endswith(f"It would replay with {change}.")
    assert str(error).count("would replay") == 1
    option = next(it for it in QK.options("ja") if it.name == change.split()[0])
    label = {str(value).lower(): label for value, label in option.choices}[change.split()[-1]]
    assert f"「{option.label}」（{option.name}）が「{label}」" in error.explain("ja")


def test_no_rules_are_offered_for_a_card_that_is_not_held():
    said = "line 3: The hand lacks 3. This is a move by A. The line is 'A:3'."
    assert str(refusal(HANDS + "A:3")) == said


@pytest.mark.parametrize(
    ("ending", "last"),
    [
        ("B:切断", ["resign"]),
        ("B:D(8)退出", ["draw", "resign"]),
        ("B:D(8)切断\nB:%", ["draw", "pass"]),
        ("A:resign", ["resign"]),
        ("B:D(8)\nstop", ["draw", "stop"]),
    ],
)
def test_leaving_and_stopping(ending, last):
    record = read_record(f"{HANDS}A:QK\n{ending}\n")
    assert moves(record) == ["QK", *last]
    assert record.state.lost == ((int(ending[0] == "B"),) if "resign" in last else ())


def test_one_who_resigns_before_his_turn_keeps_his_seat():
    record = read_record("A:(23)\nB:(45)\nC:(67)\nB:resign\nA:2\nC:7\n")
    assert (record.names, record.state.lost) == (("A", "B", "C"), (1,))


@pytest.mark.parametrize(
    ("options", "hand", "play", "line"),
    [
        ({"joker_pair": "strongest"}, "XX2", "XX", "A:XX[IN]"),
        ({"composites_only": "refuse"}, "573A92", "57=3*A9", "A:57=3*A9[GC]"),
        ({"composites_only": "forfeit"}, "2345", "2", "A:2"),
    ],
)
def test_how_the_moves_of_other_tables_are_written(options, hand, play, line):
    rules = ONLINE.replace(**options)
    state = rules.start([hand, "46"]).apply(play)
    text = write_record(state, format="sufu")
    assert (text.splitlines()[-1], read_record(text, rules=rules).state) == (line, state)


def test_a_position_is_written_only_as_toml():
    state = QK.start(["QK", "23"], "5", field="43", fill_deck=False).apply("QK")
    assert read_record(write_record(state)).state == state
    with pytest.raises(RecordError, match="TOML can"):
        write_record(state, format="sufu")


@pytest.mark.parametrize(
    ("old", "new", "remarks"),
    [
        ("A:QK", "A:QK、とどめの一手。", ["とどめの一手。"]),
        ("A:QK", "A:QK nice", ["nice"]),
        ("B:%", "B:T.O.", []),
        ("B:(3469TJX)", "B:(3469TJX) 0:45", ["0:45"]),
        ("A:24A#", "A:24A# (A wins)\nB:Thanks!", ["(A wins)", "B:Thanks!"]),
        ("A:24A#", "A:24A\nB:XJ だったら勝てた", ["B:XJ だったら勝てた"]),
        ("A:24A#", "A:24A#\n3. B:XJ", ["3. B:XJ"]),
        ("B:%", "三本木さんが長考\nB:%", ["三本木さんが長考"]),
        ("A:57[GC]\nA:QK\nB:%\nA:", "1. A:57\n2. A:QK\n2. B:%\n3. A:", []),
    ],
)
def test_notes_and_talk_are_kept_as_remarks(old, new, remarks):
    record = read_record(GAME.replace(old, new))
    assert (record.state, [text for _, text in record.comments]) == (STATE, remarks)


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ("2. A:57\n1. A:QK", 3, "move 2, but move 1"),
        ("1. A:57\n3. A:QK", 4, "move 3, but move 2"),
        ("A:QK なら勝ち", 3, "was not made"),
        ("A:QK\nB:Thanks!", 4, "Cannot read"),
        ("A:47\nB:カマトト", 4, "or their number"),
        ("A:47\nB:カマトト(1枚)", 4, "No foul with that many cards"),
    ],
)
def test_a_line_that_is_not_the_next_move(lines, line, cause):
    error = refusal(HANDS + lines)
    assert (error.line, cause in error.cause) == (line, True)
    assert repr((HANDS + lines).splitlines()[line - 1]) in str(error)


def test_a_pass_after_the_strongest_joker_is_no_action():
    record = read_record(HANDS + "A:2\nB:X\nA:%\nB:43")
    assert (moves(record), record.comments) == (["2", "X", "43"], ((2, "A:%"),))


@pytest.mark.parametrize(
    ("foul", "held"), [("96(P)", 9), ("カマトト(2枚)", 9), ("D,カマトト 8枚", 16)]
)
def test_how_fouls_are_marked(foul, held):
    record = read_record(f"{HANDS}A:47\nB:{foul}\nA:QK")
    assert record.state.hand_sizes == (3, held)
    fouling = next(step for step in reversed([*steps(record)]) if step.seat == 1)
    assert (fouling.action is None) == ("カマトト" in foul)


def test_draws_are_added_only_where_none_is_written_and_the_hand_is_unknown():
    text = "A:234589\nB:%\nA:86627\nB:%\nA:K#"
    record = read_record(text)
    assert (moves(record)[:2], record.result.winners) == (["draw", "234589"], (0,))
    assert any(note.key == "records.note.draws" for note in notes(record))
    assert refusal(text.replace("B:%", "B:D,%", 1)).line == 4
    assert refusal("A:(23456678892)\n" + text).line == 5


def test_an_unfinished_game_and_uneven_hands_are_pointed_out():
    said = [str(RecordError(note)) for note in notes(read_record("A:(23)\nB:(457)\nA:2"))]
    assert said == [
        "The game is unfinished.",
        "The opening hands differ in size: they have 2 and 3 cards.",
    ]


def test_places_that_rest_on_a_guessed_spelling_are_no_result():
    assert read_record("A:1213\nB:%\nstop").result is None
    assert read_record("A:QK\nB:%\nstop").result.winners == (0,)


def test_a_game_that_starts_in_revolution_says_so():
    rules = ONLINE.replace(start_in_revolution=True, hand_size=3)
    text = write_record(rules.start(["QK2", "435"]).apply("QK").apply("43"), format="sufu")
    assert text.endswith("A:[R]QK\nB:[R]43\n")
    assert "start_in_revolution = true" in str(refusal(text))
