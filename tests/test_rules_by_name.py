"""Finding rules and options by what players call them, and the titles of house-rules files."""

import pytest
from setups import JP, QK, TW

import trickrules
from trickrules import RecordError, catalog
from trickrules.core.i18n import LANGUAGES, Translator
from trickrules.records.toml.house_rules import read_rules

PRESET = 'preset = "napoleon-jp"\n'


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("ナポレオン", JP),
        ("ﾅﾎﾟﾚｵﾝ", JP),
        ("拿破崙", TW),
        ("台灣拿破崙", TW),
        ("素数大富豪", QK),
        ("質數大富豪", QK),
        ("prime daifugo", QK),
    ],
)
def test_a_game_goes_by_its_own_names(name, rules):
    assert trickrules.preset(name) == rules


def test_napoleon_alone_could_be_either_game():
    with pytest.raises(trickrules.RulesError, match=r"Choose from: napoleon-jp, .*napoleon-tw"):
        trickrules.preset("Napoleon")


def test_every_preset_and_table_goes_by_its_name_and_its_titles():
    assert len(catalog.tables()) == 19
    for name, rules in {**trickrules.PRESETS, **catalog.tables()}.items():
        titles = (Translator(lang)(f"{rules.game}.preset.{name}.title") for lang in LANGUAGES)
        assert {catalog.find(text) for text in (name.upper(), *titles)} == {name}
    assert read_rules('preset = "gamefarm"\nmin_bid = 14').opening_lead_bans == ("joker",)
    assert trickrules.preset("guruguru").judge_bid("11S").is_legal


@pytest.mark.parametrize(
    "line",
    [
        *(
            "よろめきなし",
            "セイムツーあり",
            "ジョーカー1枚",
            "宣言は13から",
            "裏Jは使わない",
            "5人用",
        ),
        *(
            "金曜会（正Jが最強）",
            "革命禁止",
            "グロタンカット採用",
            "不能改王",
            "秘書最大",
            "♣4キラー",
        ),
        *("No yoromeki", "We play same two", "Friday club, bids from 13", "ＭＩＧＨＴＹ wins"),
    ],
)
def test_text_that_mentions_a_rule_is_no_title(line):
    with pytest.raises(RecordError, match="mentions a rule") as refusal:
        read_rules(f"金曜会\n{line}\n{PRESET}")
    assert refusal.value.line == 2
    assert read_rules(f"# {line}\n{PRESET}") == JP


@pytest.mark.parametrize(
    "line",
    ["金曜会のナポレオン", "うちのルール 2024年版", "Rules of the Friday club", "我們的拿破崙規則"],
)
def test_a_plain_title_is_skipped(line):
    assert read_rules(f"{line}\n{PRESET}") == JP


def test_toml_1_1_is_accepted():
    table = 'power_cards = {\n a = {card = "4C", label = "\\x41",},\n}\nranking = ["a"]'
    assert read_rules(PRESET + table).ranking[0].label_in("en") == "A"


def test_labels_of_earlier_releases_still_name_their_options():
    old = '"切り直しできる絵札の枚数（上限）" = 1\n"得点計算" = "連合軍が1点ずつやり取り"'
    assert read_rules(PRESET + old) == JP.replace(misdeal=1, scoring="flat")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_form_has_groups_common_rules_and_search_words(lang):
    form = {option.name: option for option in JP.options(lang)}
    assert form["min_bid"].group == form["all_pass"].group != form["ranking"].group
    assert (form["ranking"].is_common, form["blind_open"].is_common) == (True, False)
    assert "セイムツー" in form["ranking"].keywords
    assert [it for it, _, words in form["ranking"].switches if "セイムツー" in words] == [
        "same_two"
    ]
    assert len({option.group for option in QK.options(lang)}) == 5
