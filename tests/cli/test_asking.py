"""Questions as players put them, and the right answers, in each language."""

import json
import re

import pytest
from cli import test_commands
from setups import JOKER, JP, QK, TW, after, dealt

import trickrules
from trickrules import IllegalActionError, NotationError, RulesError
from trickrules.core.i18n import LANGUAGES, catalogue
from trickrules.disputes.asking import ask

EACH_LANGUAGE = pytest.mark.parametrize("lang", LANGUAGES)


def run(command, **env):
    return test_commands.run(command.replace(" TW", " --rules napoleon-tw"), **env)


def answer(command, lang="en", **env):
    return json.loads(run(f"{command} --json --lang {lang}", **env).stdout)


def said(data):
    return " ".join([data["headline"], data["explanation"], *data["notes"]])


@pytest.mark.usefixtures("_one_survey")
@pytest.mark.parametrize(
    ("command", "status", "rule", "words"),
    [
        ("judge KQ=2⁵×41", "legal", "composite", "2^5"),
        ("judge 1733 --field 1729", "illegal", "strength", "1729"),
        ("judge 1723 --field 1729", "legal", "prime", "1729"),
        ("judge 1733 --field 1729 --no-revolution", "legal", "prime", ""),
        ("judge 1733 --field 1729=7*13*19", "legal", "prime", ""),
        ("judge 7 --field 57", "legal", "prime", "57"),
        ("judge 53 --field 57=3*19", "illegal", "strength", "57"),
        ("judge 13 --field 7", "legal", "prime", "K"),
        ("judge A3 --field 7", "illegal", "size", "K"),
        ("judge 11 --field K", "illegal", "strength", "J"),
        ("judge K --field 11", "legal", "prime", "J"),
        ("judge 1213 --hand QK357", "legal", "prime", "QK"),
        ("judge 57=3x19", "legal", "composite", "57=3*A9"),
        ("judge 3x19=57", "legal", "composite", "57=3*A9"),
        ("judge 121=11×11", "legal", "composite", "QA=J*J"),
        ("judge 2X=2x2x7", "needs", "joker", "2X=2*2*7"),
        ("judge 1311", "foul", "prime", "KJ"),
        ("judge 5X", "needs", "joker", ""),
        ("judge X4", "foul", "prime", ""),
        ("judge 5X --field 7", "illegal", "size", ""),
        ("judge X --field X", "illegal", "strongest_joker", ""),
        ("judge 8=2の3乗", "legal", "composite", ""),
        ("judge '4QX(X=7)'", "legal", "prime", "4127"),
        ("follow BJ --hand 'BJ 5H' --trump C TW", "needs", "named_suit", ""),
        ("follow 5H --hand '5H' --trick 大鬼 --trump C TW", "legal", "follow_suit", ""),
        ("follow ♥12 --hand '♥12 ♠1' --trick ♥5 --trump ♣", "legal", "follow_suit", "Q"),
        (
            "trick BJ AC JC 9D QC --trump H --number 10 --rules napoleon-jp-joker",
            "wins",
            "joker",
            "",
        ),
        ("trick クラブ5 マイティ 正J --trump ハート", "ahead", "mighty", "♠"),
        ("bid 13 ♥ --after 'パス、ハートで10枚 13 ♦'", "legal", "overcall", "13♦"),
        ("bid 13張 --after '不喊 喊13張' TW", "illegal", "overcall", ""),
        ("score --bid 12張 --taken 12張 --discards 黑桃K TW", "lost", "contract", "13"),
    ],
)
def test_answers(command, status, rule, words):
    for lang in LANGUAGES:
        data = answer(command, lang)
        assert (data["status"], data["rule"]["id"].partition(".")[2]) == (status, rule)
        assert words in said(data)
        shown = [said(data), data["game"], *(option["label"] for option in data["options"])]
        assert lang == "en" or not re.search("[a-z]{3}", " ".join(shown).partition("--rules")[0])


def test_the_library_says_what_it_assumes_of_the_field():
    assert "started a revolution" in QK.judge_play("1733", field="1729").explain()
    turned_back = QK.replace(start_in_revolution=True).judge_play("1733", field="1729")
    assert (turned_back.verdict, "ended the revolution" in turned_back.explain()) == ("legal", True)
    assert "has cleared" in QK.judge_play("59", field="57").explain()
    assert "no twin lock" in QK.judge_play("23", field="A9", locked=True).explain()
    assert "A joker does not beat a joker" in QK.judge_play("X", field="X").explain()
    assert [str(play) for play in QK.plays("A723", field="1729", kinds="prime")] == [
        "A723",
        "A327",
        "A237",
    ][::-1]


def test_a_play_after_a_cut_is_headlined_as_a_lead():
    assert answer("judge 59 --field 57")["headline"] == "Legal, as a new lead"


def test_several_readings_are_named_with_their_cost():
    notes = " ".join(answer("judge 1311")["notes"])
    assert "KJ, which is 2 cards" in notes
    assert "As A3AA (4 cards) it is a foul that costs 4 cards" in notes


@pytest.mark.parametrize(
    ("typed", "play", "field"),
    [
        ("1213", "QK", None),
        ("A2A3", "A2A3", None),
        ("1213 --hand A2A3", "A2A3", None),
        ("1213 --hand 57", "QK", None),
        ("1213 --field 1011", "QK", "TJ"),
        ("1213 --field 7", "QK", None),
    ],
)
def test_digits_are_read_as_the_fewest_cards_that_fit(typed, play, field):
    data = answer(f"judge {typed}")
    assert data["answer"]["play"]["text"] == play
    assert field is None or f"The field is read as {field}" in said(data)


KEEPS_THE_JOKER = "follow 9S --hand 'BJ 9S' --trump S TW --trick"


@pytest.mark.parametrize(
    ("trick", "status"),
    [
        ("'3S summon'", "illegal"),
        ("'3S summon 5H'", "illegal"),
        ("黑桃3請鬼、紅心5", "illegal"),
        ("3S --order 請鬼", "illegal"),
        ("3S --order none", "legal"),
        ("3S --number 1", "legal"),  # too early for a summons
        ("3S --set summon_is_automatic=true", "illegal"),
        ("5S", "legal"),  # it could summon only the little joker
        ("'LJ as S 4S'", "legal"),
    ],
)
def test_a_trick_may_carry_its_leads_order_and_suit(trick, status):
    assert answer(f"{KEEPS_THE_JOKER} {trick}")["status"] == status


@EACH_LANGUAGE
def test_a_summons_that_is_not_mentioned_gets_both_answers(lang):
    data = answer(f"{KEEPS_THE_JOKER} 3S", lang)
    assert (data["status"], data["needs"]) == ("needs", "order")
    assert [case["status"] for case in data["cases"]] == ["legal", "illegal"]
    assert "--order summon" in run(f"{KEEPS_THE_JOKER} 3S --lang {lang}").stderr


def test_other_orders_that_would_matter_are_mentioned():
    assert "demanded" in said(
        answer("follow 9D --hand '3C 9D' --trick KD --trump H --called 3C TW")
    )
    assert "twice" in run(f"{KEEPS_THE_JOKER} '3S summon' --order none").stderr
    assert answer("trick BJ as D 5C 9D --trump H TW")["answer"]["asked"] == "D"
    automatic = f"{KEEPS_THE_JOKER} 3S --set summon_is_automatic=true --compare"
    assert "whether the lead summoned" in run(automatic).stdout


@pytest.mark.parametrize(
    ("discards", "status"), [("1", "won"), ("２枚", "lost"), ("'KS QD'", "lost")]
)
def test_discarded_point_cards_may_be_counted(discards, status):
    assert answer(f"score --bid 12 --taken 13 --discards {discards} TW")["status"] == status


def test_every_rule_that_a_question_can_meet_has_a_statement():
    in_games_only = """turn phase name_trump change_trump call discard discarded_points scoring
        misdeal face_down stop resign draw penalty short_deck going_out stalemate hand_limit"""
    bare = {
        key
        for game in ("napoleon", "qk")
        for key in catalogue("en", game)
        if (rule := re.fullmatch(rf"{game}\.rule\.(\w+)\.title", key))
        and rule[1] not in [*in_games_only.split(), "custom"]
        and f"disputes.statement.{game}.{rule[1]}" not in catalogue("en", "disputes")
    }
    assert bare == {"qk.rule.pass.title"}


@EACH_LANGUAGE
@pytest.mark.parametrize(("typed", "meant"), [("1213", "QK"), ("57=3x19", "57=3*A9")])
def test_a_game_never_guesses_but_offers_the_spelling(typed, meant, lang):
    state = QK.start(["QK357A9", "2468"])
    with pytest.raises(IllegalActionError) as refusal:
        state.apply(typed)
    assert meant in refusal.value.explain(lang)
    assert state.view(0).judge(typed) == refusal.value.ruling
    assert state.apply(meant)


def test_each_value_of_a_joker_is_answered():
    cases = answer("judge 5X")["cases"]
    assert (cases[0]["when"], cases[0]["status"]) == ("With X as 3, 7, 9", "legal")


def test_a_suit_is_needed_only_where_it_decides():
    assert JOKER.resolve_trick("BJ AC JC 9D QC", trump="H", number=10).winner == 0
    weak = JOKER.without_power("joker")
    with pytest.raises(RulesError, match="which suit"):
        weak.resolve_trick("BJ AC 9D", trump="H")
    reply = ask("trick", weak, {"cards": "BJ AC 9D", "trump": "H"})
    assert (reply.verdict.status, reply.needs) == ("needs", "asked")
    assert {case["when"]: case["headline"][:2] for case in reply.cases} == {
        "If it asked for clubs": "A♣",
        "If it asked for diamonds": "9♦",
        "If it asked for hearts": "Th",
        "If it asked for spades": "Th",
    }
    assert run("follow 5H --hand '5H 2C' --trick BJ --trump C TW").exit_code == 2


def test_the_first_trick_is_asked_about_only_where_it_decides():
    command = "score --bid 13 --discards KS --rules napoleon-jp-common --taken"
    open_ = answer(f"{command} 12")
    assert [open_["status"], *(it["status"] for it in open_["cases"])] == ["needs", "won", "lost"]
    assert answer(f"{command} 14")["status"] == "won"


def test_an_answer_says_what_it_rests_on():
    assert "trick 1." in said(answer("trick 5C 2C AC KC 9C --trump H --rules napoleon-jp-common"))
    assert "called card" in said(answer("trick 5C 2C AC KC 9C --trump H TW"))
    assert answer("trick 5C 2C AC KC 9C --trump H")["notes"] == []


def test_names_of_cards_follow_the_table():
    moved = JP.replace(mighty_when_spades="AC")
    assert str(moved.resolve_trick("5C マイティ 裏J", trump="S").cards) == "(5C, AC, JC)"
    assert (
        TW.judge_play("秘書牌", hand="3C 9D", trick="KD", trump="H", called="3C").verdict == "legal"
    )
    state = after(dealt(JP), "bid 13H; passes; 副官 正J")
    assert str(state.called) == "JH"
    with pytest.raises(NotationError, match="the big joker, the little joker"):
        TW.resolve_trick("5C 🃏", trump="H")
    assert JOKER.resolve_trick("5C 🃏", trump="H").winner == 1


def test_the_game_is_named_first_and_the_languages_own_is_heard():
    command = "score --bid 12 --taken 12 --discards KS"
    lines = run(command, LC_ALL="zh_TW.UTF-8").stdout.splitlines()
    assert lines[0].startswith("日本拿破崙")
    assert all(it in lines[2] for it in ("台灣拿破崙", "拿破崙輸"))
    assert answer(command, "ja")["notes"] == []
    assert answer(f"{command} --rules napoleon-jp", "zh-Hant")["notes"] == []
    assert answer("score --bid 12 --taken 14", "zh-Hant")["notes"] == []
    assert "台灣拿破崙" in run("trick 5C 大鬼 --trump H --lang zh-Hant").stderr
    assert "請鬼" in run("follow 9S --hand 'BJ 9S' --trick 3S --trump S --lang zh-Hant").stderr


def test_the_environment_sets_the_default_rules():
    command, usual = "score --bid 12 --taken 12 --discards KS", {"TRICKRULES_RULES": "台灣拿破崙"}
    assert answer(command, **usual)["status"] == "lost"
    assert answer(f"{command} --rules napoleon-jp", **usual)["status"] == "won"
    assert answer("judge 7", **usual)["rules"] == "qk"
    assert run("rules show", **usual).stdout.startswith("Taiwanese Napoleon\n")
    assert run("rules show qk", **usual).stdout.startswith("QK (Prime Daifugo)\n")
    assert "TRICKRULES_RULES" in run(command, TRICKRULES_RULES="nowhere").stderr


def test_what_would_change_it_has_the_presets_values_and_the_questions_cards():
    [change] = answer("follow '2S summon' --hand '2S 4S 7D' --trump S TW --compare")["changes"]
    assert (change["value"], change["is_usual"]) == (["trump 2", "trump 3"], True)
    [change] = answer("follow '9D summon' --hand '9D 4S' --trump S TW --compare")["changes"]
    assert change["value"] == ["9D", "trump 5"]


def test_a_change_that_needs_more_to_be_told_says_so():
    changes = answer("score --bid 13 --taken 12 --discards KS --compare")["changes"]
    assert [change["value"] for change in changes] == ["first_trick", "napoleon"]
    assert "depend on who won the first trick" in changes[0]["explanation"]
    assert answer("score --bid 13 --taken 15 --discards KS --compare")["changes"] == []


def test_the_far_fetched_waits_to_be_asked_for():
    command = "score --bid 13 --taken 12 --discards 2S --set discarded_points=napoleon"
    assert "point_ranks" not in [it["option"] for it in answer(f"{command} --compare")["changes"]]
    assert "point_ranks" in [it["option"] for it in answer(f"{command} --all")["changes"]]
    assert "--all" in run(f"{command} --compare").stdout


@pytest.mark.parametrize(
    ("command", "option", "is_listed"),
    [
        ("score --bid 15 --taken 16 --changed-trump TW", "all_points", False),
        ("follow 9D --hand '3C 9D' --trick KC --trump H --called 3C", "free_cards", True),
        ("judge X --hand X", "joker_finish", True),
        ("judge X --hand X2", "joker_finish", False),
    ],
)
def test_the_deciding_options(command, option, is_listed):
    data = answer(command)
    assert (option in [it["name"] for it in data["options"]]) == is_listed
    assert (option in data["answer"]["options"]) == is_listed


@pytest.mark.parametrize(
    ("rules", "pages"),
    [
        (JP, "en/napoleon-jp ja/napoleon-jp en/napoleon-jp"),
        (TW, "en/napoleon-tw en/napoleon-tw zh-Hant/napoleon-tw"),
        (TW.replace(min_bid=10), "en/napoleon-tw en/napoleon-tw zh-Hant/napoleon-tw"),
    ],
)
def test_links_go_to_the_book_of_the_rules(rules, pages):
    for decision in (
        rules.judge_bid("3"),
        rules.resolve_trick("5C 6C", trump="H"),
        rules.settle(bid=12, points=12),
        after(rules.deal(1), "passes").result,
    ):
        loaded = trickrules.loads(trickrules.dumps(decision))
        assert [loaded.link(lang).partition("/#")[0] for lang in LANGUAGES] == pages.split()


def test_the_command_gives_a_link_that_opens_or_else_the_rule_itself(tmp_path):
    served = run("judge 7 --manual https://example.org/manual").stdout
    assert "https://example.org/manual/en/qk/#qk.prime" in served
    page = tmp_path / "en" / "qk" / "index.html"
    assert f"{page.as_uri()}#qk.prime" in run(f"judge 7 --manual '{tmp_path}'").stdout
    alone = run("judge 7").stdout
    assert ("#qk" in alone, "a number that is not prime is a foul" in alone) == (False, True)


def test_a_ruling_that_names_no_book_still_links():
    stored = json.loads(trickrules.dumps(TW.judge_bid("3")))
    del stored["book"]
    assert trickrules.loads(json.dumps(stored)).link("ja") == "ja/napoleon-jp/#napoleon.bid"


def test_an_answer_is_plain_data_with_things_to_draw():
    told = {"play": "1213", "hand": "QK357", "field": "", "deck_size": "3"}
    reply = ask("judge", QK, told, detail="compare")
    data = reply.as_data("..", store=str)
    assert json.loads(json.dumps(data)) == data
    quick = ask("judge", QK, told, detail="ruling")
    assert (quick.verdict, list(quick.options)) == (reply.verdict, [])
    assert (list(map(str, reply.shown)), data["rule"]["link"]) == (["QK"], "../en/qk/#qk.prime")


@pytest.mark.parametrize(
    ("question", "rules", "told", "cause"),
    [
        ("tricks", JP, {}, "Did you mean 'trick'"),
        ("trick", QK, {}, "not about qk"),
        ("trick", JP, {"cards": "5C"}, "needs the trump"),
        ("bid", JP, {"bid": "13H", "hand": "5C"}, "takes no 'hand'"),
        ("score", JP, {"bid": "13", "points": "many"}, "whole number"),
    ],
)
def test_a_question_that_cannot_be_asked(question, rules, told, cause):
    with pytest.raises(trickrules.TrickrulesError, match=cause):
        ask(question, rules, told)


@pytest.mark.parametrize(
    ("command", "is_reading"),
    [
        ("bid 10H", False),
        ("bid 13", False),
        ("bid 8H --rules napoleon-tw-bridge", False),
        ("follow 5H --hand '5H BJ' --trick 3H --order summon --trump H TW", False),
        ("bid 13H --after 'pass 10C pass pass pass'", True),
    ],
)
def test_only_our_own_readings_are_marked(command, is_reading):
    assert answer(command)["is_reading"] == is_reading


@pytest.mark.parametrize(
    ("command", "lang", "words"),
    [
        (
            "follow ♠5 --hand '♠5 ♥3' --trump 黑桃 --number 1 TW",
            "zh-Hant",
            "首攻不能洗王（王牌是黑桃）",
        ),
        ("score --bid 12 --taken 13 --changed-trump TW", "zh-Hant", "喊12張，改王加2張，合約14張"),
        ("trick 5C 6C 7C 8C 9C --trump H TW", "zh-Hant", "這一墩沒有人頭牌"),
        (
            "trick 5C 🃏 2C 3C 4C --trump H --rules napoleon-jp-joker",
            "ja",
            "\nジョーカーが勝ちます",
        ),
        ("trick 5C AS QH --trump H", "ja", "関係する設定：「役札"),
        ("judge 9=2*5 --deck-size 1", "ja", "1枚を引き、足りない2枚を"),
        ("rules show", "ja", "よろめき返し：なし"),
    ],
)
def test_the_players_words(command, lang, words):
    assert words in run(f"{command} --lang {lang}").stdout
