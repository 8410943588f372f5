import base64
import hashlib
import random
import shutil
from collections import defaultdict
from html.parser import HTMLParser

import pytest
from pictures.games_to_draw import AWKWARD, JP, QK, TABLES, TW, passed_out, played

from trickrules import Record, TrickrulesError, read_record, write_record
from trickrules.analysis import Review, TurningPoint
from trickrules.core.i18n import LANGUAGES, say
from trickrules.pictures import replay_page


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text, self.latest = defaultdict(list), defaultdict(str), None
        self.feed(source.encode().decode())

    def handle_starttag(self, tag, attrs):
        self.tags[tag].append(dict(attrs))
        self.latest = tag

    def handle_endtag(self, tag):
        self.latest = None

    def handle_data(self, data):
        self.text[self.latest] += data
        self.text["all"] += data

    def picture(self, step):
        strips = self.tags["li"][step]["data-strips"].split()
        return " / ".join(self.tags["svg"][int(strip)]["aria-label"] for strip in strips)


@pytest.mark.parametrize("name", TABLES)
def test_every_move_has_a_picture_and_a_ruling(name):
    state = played(TABLES[name], 80)
    lang = LANGUAGES[len(name) % 3]
    page = Page(replay_page(state, lang=lang))
    assert page.tags["html"] == [{"lang": lang}]
    assert len(page.tags["li"]) == len(state.actions) + 1
    assert all(map(page.picture, range(len(state.actions) + 1)))
    assert (
        state.at(-1).judge(state.actions[-1][1]).explain(lang, names=list("ABCDEFGHIJKL"))
        in page.text["all"]
    )


@pytest.mark.parametrize("name", TABLES)
def test_a_seats_page_depends_on_no_card_that_it_has_not_seen(name):
    for seat, moves in [(0, 12), (1, 30)]:
        state = played(TABLES[name], moves, seed=seat)
        twin = state.view(seat).sample(random.Random(1))
        assert replay_page(twin, seat=seat) == replay_page(state, seat=seat)
        assert twin.hands == state.hands or replay_page(twin) != replay_page(state)


def test_napoleons_own_page_hides_the_adjutant():
    state = played(TW, 18)
    twin = state.view(state.napoleon).sample(random.Random(1))
    assert twin.hands != state.hands
    assert replay_page(twin, seat=state.napoleon) == replay_page(state, seat=state.napoleon)


def test_comments_can_speak_of_hidden_cards_so_a_seat_gets_none():
    state = played(JP, 12)
    record = Record(state, comments=((0, "Seat 3 holds mighty"),))
    assert "holds mighty" in replay_page(record)
    assert replay_page(record, seat=0) == replay_page(state, seat=0)


def test_a_comment_stands_at_its_move():
    source = replay_page(Record(played(QK, 3), comments=((0, "Final"), (2, "Bold"), (2, "Very"))))
    entries = source.split("<li ")[1:]
    assert ["Final" in entry for entry in entries] == [True, False, False, False]
    assert ["Bold" in entry and "Very" in entry for entry in entries] == [False, False, True, False]


def test_made_up_cards_are_announced():
    state = played(QK, 3)
    assert "made up" not in replay_page(Record(state))
    assert "made up" in replay_page(Record(state, filled_in=True))
    assert "made up" in replay_page(Record(state, filled_in=True), seat=1)


def test_discards_that_a_sheet_leaves_out_stay_face_down():
    """Taiwanese rules show the discards and let them raise the contract, so that is unknown too."""
    state = played(TW, 30)
    lines = write_record(state, format="sheet").splitlines()
    kept = [line for line in lines if not line.startswith(("Discards", "Blind"))]
    assert len(kept) < len(lines)
    last = Page(replay_page(read_record("\n".join(kept)))).picture(-1)
    assert last.endswith("Discards (4 cards)")
    assert "Contract" not in last


@pytest.mark.parametrize("rules", [JP, TW, QK])
def test_the_last_picture_says_who_won(rules):
    state = played(rules, 9999)
    page = Page(replay_page(state))
    if rules is QK:
        won = f"Winner: {'AB'[state.result.winners[0]]}"
    else:
        won = "Napoleon wins" if state.result.won else "The allies win"
    assert page.picture(-1).startswith(won)
    assert won not in page.picture(-2)


def test_plays_that_leave_no_trace_on_the_field_are_shown():
    state = QK.start(["572368", "48J"])
    for action in ["57", "6=2*3", "8"]:
        state = state.apply(action)
    page = Page(replay_page(state))
    assert "cleared the field / 5 7 / 57" in page.picture(1)
    assert "Factor cards / 2 × 3" in page.picture(2)
    assert "The foul / 8" in page.picture(3)


def test_a_passed_out_deal_and_a_bare_deal():
    assert "Everyone passed" in Page(replay_page(passed_out(), seat=4)).picture(5)
    assert len(Page(replay_page(JP.deal(1))).tags["li"]) == 1


def test_names_and_comments_stay_text():
    state = played(TW, 99)
    plain = Page(replay_page(Record(state, tuple("abcde"), ((1, "x"),) * 5)))
    page = Page(replay_page(Record(state, tuple(AWKWARD), tuple((1, text) for text in AWKWARD))))
    assert page.tags.keys() == plain.tags.keys()
    assert len(page.tags["script"]) == 1
    assert page.text["script"] == plain.text["script"]
    assert all(text in page.text["p"] for text in AWKWARD[:3])
    assert not set("\x00\x07\x1b\u202e") & set(page.text["all"])


def test_the_page_loads_nothing_and_may_run_only_its_own_script():
    source = replay_page(played(QK, 3))
    page = Page(source)
    assert not any(word in source for word in ["src=", "href=", "url(", "@import", "://"])
    digest = base64.b64encode(hashlib.sha256(page.text["script"].encode()).digest()).decode()
    [policy] = [meta["content"] for meta in page.tags["meta"] if "http-equiv" in meta]
    assert "default-src 'none'" in policy
    assert f"script-src 'sha256-{digest}'" in policy


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("A:(QK)", {}, "needs a record or a state"),
        (JP.deal(1).view(0), {}, "needs a record or a state"),
        (JP.deal(1), {"seat": 5}, "seat"),
        (JP.deal(1), {"seat": "0"}, "seat"),
        (JP.deal(1), {"lang": "fr"}, "no language"),
    ],
)
def test_bad_input(game, options, cause):
    with pytest.raises(TrickrulesError, match=cause):
        replay_page(game, **options)


def test_players_with_no_names_are_lettered():
    text = Page(replay_page(passed_out(), lang="zh-Hant")).text["all"]
    assert ("座位" in text, "E" in text) == (False, True)


def test_a_rule_links_to_the_book_of_its_rules():
    state = played(TW, 1)
    [link] = Page(replay_page(state, base="../manual")).tags["a"]
    assert link["href"].startswith("../manual/en/napoleon-tw/#napoleon.")
    with pytest.raises(TrickrulesError, match="manual's address"):
        replay_page(state, base="javascript:alert(1)//")


def test_a_review_is_told_at_its_moves_and_never_to_a_seat():
    state = played(QK, 3)
    why = (say("qk.event.locked"),)
    seat, action = state.actions[1]
    review = Review(
        turning_points=(TurningPoint(index=1, seat=seat, action=action, better=(), why=why),)
    )
    entries = replay_page(state, review=review).split("<li ")[1:]
    assert [entry.count('class="review"') for entry in entries] == [0, 0, 1, 1]
    assert replay_page(state, review=review, seat=0) == replay_page(state, seat=0)
    with pytest.raises(TrickrulesError, match="this game"):
        replay_page(state.at(1), review=review)


BOXES = """() => ["#table", "#now", "nav", "#table svg:last-child"].map((part) => {
  const { top, bottom } = document.querySelector(part).getBoundingClientRect();
  return [top, bottom];
})"""


@pytest.mark.parametrize(("rules", "lang"), [(TW, "ja"), (QK, "en")])
def test_on_a_phone_the_table_stays_still_and_clear_of_the_buttons(rules, lang):
    playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    state = played(rules, 30)
    record = Record(state, comments=((2, "A long remark. " * 50),))
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page()
        page.set_viewport_size({"width": 390, "height": 720})
        page.set_content(replay_page(record, lang=lang))
        first = page.evaluate(BOXES)
        for _ in state.actions:
            page.keyboard.press("ArrowRight")
            table, words, buttons, last_strip = page.evaluate(BOXES)
            assert [table, words, buttons] == first[:3]
            assert (
                last_strip[1] <= table[1] <= words[0] < words[1] <= buttons[0] < buttons[1] <= 720
            )
