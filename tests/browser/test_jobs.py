"""Each of the page's four jobs, by thumb, in each language, and again with the server gone."""

import tomllib

import pytest

import trickrules

LOCALES = {"en": "en-GB", "ja": "ja-JP", "zh-Hant": "zh-TW"}
OWN_GAME = {"en": "napoleon-jp", "ja": "napoleon-jp", "zh-Hant": "napoleon-tw"}
NAMES = ["<img src=x onerror=alert(1)>", "あき", "小明", "D&D", "Émi"]
POST = """Last night's game, which I lost.

A:(A2457QK)
B:(3469TJX)
A:57[GC]
A:D(8)842,P(35K)
That was careless of him.
B:X[IN]
B:%
"""


def ask(player):
    expect, page = player.expect, player.page
    player.press("question.trick")
    player.tap("trump", "D")
    player.lay("cards", "5C AS QH JD 3C")
    # Yoromeki in the Japanese game. In the Taiwanese one, the only trump.
    winner = "J♦" if player.lang == "zh-Hant" else "Q♥"
    expect(player.answer().get_by_role("heading")).to_contain_text(winner)
    expect(player.answer().get_by_role("img")).to_be_visible()
    link = player.answer().get_by_role("link").evaluate("link => link.href")
    book = f"{player.lang}/{OWN_GAME[player.lang]}/#napoleon."
    assert link.startswith(player.address.removesuffix("referee/") + book)
    expect(page.locator("#changes li").first).to_be_visible()
    player.check_screen()

    player.press("question.follow")
    player.tap("trump", "H")
    player.lay("trick", "KC")
    player.lay("hand", "3C 9D")
    player.lay("play", "9D")
    expect(player.answer().get_by_role("heading")).to_have_attribute("data-status", "illegal")

    player.press("question.bid")
    high, low = ("14", "13") if player.lang == "zh-Hant" else ("14D", "13S")
    player.lay("after", f"pass {high}")
    player.lay("bid", low)
    expect(player.answer().get_by_role("heading")).to_have_attribute("data-status", "illegal")

    player.press("question.score")
    player.write("bid", "13")
    player.write("taken", "12")
    expect(player.answer().get_by_role("heading")).to_have_attribute("data-status", "lost")
    player.field("taken").get_by_text("+").tap()
    expect(player.answer().get_by_role("heading")).to_have_attribute("data-status", "won")

    player.press("question.judge")
    player.tap("play", "9", "A")
    expect(player.answer()).to_contain_text("7 × 13")
    player.tap("play", "=", "7", "*", "X", "|X=", "K")
    expect(player.answer().get_by_role("heading")).to_have_attribute("data-status", "legal")
    player.check_screen()


def change_rules(player):
    expect, page = player.expect, player.page
    player.go("rules")
    page.locator("#preset").select_option("rules=napoleon-tw")
    player.press("change")
    player.field("min_bid").locator("summary").tap()
    player.field("min_bid").get_by_text("+", exact=True).tap()
    player.field("joker_summons").locator("summary").tap()
    player.tap("joker_summons", "trump 5")
    player.check_screen()
    rules = trickrules.preset("napoleon-tw").replace(
        min_bid=10, joker_summons=["trump 5", "trump 3"]
    )
    expect(page.locator("#sheet")).to_have_text(rules.describe(player.lang))
    player.press("sheet")
    assert tomllib.loads(player.saved_file("save_rules")) == {
        "preset": "napoleon-tw",
        "min_bid": 10,
        "joker_summons": ["trump 5", "trump 3"],
    }

    player.open_file("open_rules", b'preset = "napoleon-jp"\nscoring = "flat"\n')
    rules = trickrules.preset("napoleon-jp").replace(scoring="flat")
    expect(page.locator("#sheet")).to_have_text(rules.describe(player.lang))
    player.press("share")
    expect(page.get_by_role("img", name=player.words("qr"))).to_be_visible()
    link = page.get_by_role("textbox", name=player.words("link")).input_value()
    assert link.endswith("#rules=napoleon-jp&rules.scoring=flat&tab=rules")
    player.press("close")


def keep_score(player):
    expect, page = player.expect, player.page
    totals = page.locator("tfoot td")
    player.go("pad")
    for seat, name in enumerate(NAMES):
        player.write(f"name{seat}", name)
    player.press("begin")
    for napoleon, adjutant, taken in [("0", "2", "14"), ("1", "alone", "9")]:
        player.tap("napoleon", napoleon)
        player.tap("adjutant", adjutant)
        player.write("bid", "13")
        player.write("taken", taken)
        player.press("add_deal")
        expect(page.locator("tbody")).to_have_count(int(napoleon) + 1)
    # Under flat scoring, each ally pays or is paid 1.
    expect(totals).to_have_text(["3", "-5", "2", "0", "0"])
    player.check_screen()
    player.press("undo_deal")
    expect(totals).to_have_text(["2", "-1", "1", "-1", "-1"])

    page.wait_for_url("**tab=pad")
    page.reload()
    expect(totals).to_have_text(["2", "-1", "1", "-1", "-1"])
    expect(page.locator("thead th")).to_have_text(NAMES)
    match = trickrules.read_match(player.saved_file("save_pad"))
    assert (match.names, match.totals) == (tuple(NAMES), (2, -1, 1, -1, -1))
    player.press("new_pad")


def replay(player):
    expect, page = player.expect, player.page
    player.go("replay")
    page.locator("#record").fill(POST)
    player.press("read")
    player.press("step_through")
    frame = page.frame_locator("iframe")
    frame.locator("#forward").tap()
    frame.locator("#forward").tap()
    frame.locator("#forward").tap()
    expect(frame.locator("#now")).to_contain_text("2 × 421")
    player.press("close")
    player.check_screen()


@pytest.mark.parametrize("lang", LOCALES)
def test_four_jobs_online_and_offline(phone, server, lang):
    player = phone(lang, LOCALES[lang])
    for is_online in (True, False):
        player.visit()
        title = player.tr(f"napoleon.preset.{OWN_GAME[lang]}.title")
        player.expect(player.page.locator("#in-force")).to_have_text(title)
        for job in (ask, change_rules, keep_score, replay):
            job(player)
        player.expect(player.page.locator("#offline")).to_be_visible()
        if is_online:
            server.shutdown()
            server.server_close()
            player.page.context.set_offline(True)
            player.page.evaluate("localStorage.clear()")
