"""Asking, changing rules and replaying, by thumb, in each language, and with the server gone."""

import tomllib

import trickrules

OWN_GAME = {"en": "napoleon-jp", "ja": "napoleon-jp", "zh-Hant": "napoleon-tw"}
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
    winner = {"en": "Q♥", "ja": "♥Q", "zh-Hant": "♦J"}[player.lang]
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
    player.tap("play", "9D")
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
    player.type("9 A")
    expect(player.answer()).to_contain_text("7 × 13")
    player.type("= 7 * X |X=13")
    expect(player.answer().get_by_role("heading")).to_have_attribute("data-status", "legal")
    player.check_screen()


def change_rules(player):
    expect, page = player.expect, player.page
    player.go("rules")
    page.locator("#preset").select_option("rules=napoleon-tw")
    player.press("change")
    player.field("min_bid").get_by_text("+", exact=True).tap()
    page.get_by_role("searchbox").fill("joker_summons")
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
    assert link.endswith("&openExternalBrowser=1#rules=napoleon-jp&rules.scoring=flat&tab=rules")
    player.press("close")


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


def test_each_job_online_and_offline(phone, server):
    player = phone("zh-Hant", "zh-TW")
    player.visit()
    for lang in ("zh-Hant", "ja", "en"):
        if lang == "ja":
            server.shutdown()
            server.server_close()
            player.page.context.set_offline(True)
            player.visit()
        if lang != player.lang:
            player.page.evaluate("localStorage.clear()")
            player.follow()
            player.speak(lang)
        title = player.tr(f"napoleon.preset.{OWN_GAME[lang]}.title")
        player.expect(player.page.locator("#in-force")).to_have_text(title)
        for job in (ask, change_rules, replay):
            job(player)
        player.expect(player.page.locator("#offline")).to_be_visible()
