"""Slow and failed loading, bad addresses and files, and typing through an IME."""

import re
import shutil
import threading

import pytest

TRICK = {"ask": "trick", "trump": "D", "cards": "5C AS QH JD 3C"}


def test_it_shows_progress_and_takes_taps_while_loading(phone, server):
    player, may_load = phone("ja"), threading.Event()
    server.faults[".wasm"] = lambda _: not may_load.wait(60)
    player.visit()
    player.tap("trump", "D")
    player.lay("cards", "5C AS QH JD 3C")
    player.page.wait_for_function("() => document.querySelector('progress').value > 0")
    player.expect(player.page.locator("#answer")).to_have_text(player.words("wait"))
    may_load.set()
    player.expect_verdict("♥Q")
    player.expect(player.page.get_by_role("progressbar")).to_have_count(0)


@pytest.mark.parametrize(
    ("file", "status", "cause"),
    [
        (".wasm", 404, "pyodide.asm.wasm: HTTP 404|WebAssembly"),
        ("trickrules.zip", 200, "trickrules.zip: 15 / "),
        ("pyodide.asm.js", 500, "pyodide.asm.js"),
        ("worker.js", 404, "worker.js"),
    ],
)
def test_it_says_what_failed_to_load(phone, server, file, status, cause):
    player = phone("zh-Hant")
    server.faults[file] = lambda request: not request.reply(status, {}, b"<h1>Log in</h1>")
    player.visit(**TRICK)
    notice = player.page.locator(".status .notice")
    player.expect(notice).to_contain_text(re.compile(f"無法載入.*({cause})"))
    del server.faults[file]
    server.faults["never"] = None  # so that the errors above stay excused
    player.press("reload")
    player.expect_verdict("♦J")


def test_links_and_files_never_cost_what_was_saved(player):
    page, expect = player.page, player.expect
    player.follow(tab="rules")
    player.open_file("open_rules", b'preset = "napoleon-jp"\nmin_bid = 13')
    expect(page.locator("#in-force")).to_contain_text("house rules")
    kept = player.storage()

    for parts, cause in [
        ({"rules": "poker", **TRICK}, "poker"),
        ({"rules": "napoleon-jp", "rules.min_bid": "many", **TRICK}, "Lowest bid"),
        ({"rules": "napoleon-jp", "rules.<b>x</b>": "1", **TRICK}, "<b>x</b>"),
        ({"rules": "napoleon-jp", "rules.power_cards": "{", **TRICK}, "special cards"),
        ({"rules": "napoleon-jp", "rules.__proto__": "1", **TRICK}, "__proto__"),
        ({"rules": "qk", **TRICK}, "ask=trick"),
        ({"rules.min_bid": "12", **TRICK}, "rules="),
        ({"ask": "constructor"}, "constructor"),
        ({**TRICK, "numbr": "1"}, "numbr=1"),
        ({"tab": "nowhere"}, "nowhere"),
    ]:
        player.follow(**parts)
        expect(page.locator(".notices")).to_contain_text(cause)
        expect(page.locator("#answer")).to_contain_text("Still to enter")
        expect(page.locator("#in-force")).to_contain_text("house rules")

    player.follow(rules="napoleon-tw", **TRICK)
    expect(player.answer().get_by_role("heading")).to_contain_text("J♦")
    player.press("use_own")
    expect(player.answer().get_by_role("heading")).to_contain_text("Q♥")

    for tab, key in [("rules", "open_rules"), ("replay", "open_record")]:
        player.go(tab)
        player.open_file(key, b"\x89PNG\r\n\x1a\n\x00\xff")
        player.press("encoding.cp950")
        expect(page.get_by_role("dialog")).to_contain_text(player.words("wrong_encoding"))
        player.press("close")
    assert player.storage() == kept


@pytest.mark.parametrize(
    ("lang", "steps", "text", "winner"),
    [
        ("ja", ["ｋ", "く", "くらぶ", "くらぶ５"], "クラブ５　ハートのＱ　♠Ａ　♣３　♣４", "♥Q"),
        ("zh-Hant", ["ㄇ", "ㄇㄟˊ", "梅ㄏ"], "梅花5 黑桃A 梅花K 梅花3 梅花4", "♣K"),
    ],
)
def test_typing_through_an_ime(player, lang, steps, text, winner):
    player.speak(lang)
    player.tap("trump", "D")
    player.press("by_typing")
    field, answer = player.field("cards").locator("input"), player.page.locator("#answer")
    field.tap()
    ime, before = player.page.context.new_cdp_session(player.page), answer.text_content()
    for step in steps:
        caret = {"selectionStart": len(step), "selectionEnd": len(step)}
        ime.send("Input.imeSetComposition", {"text": step, **caret})
        assert (field.input_value(), answer.text_content()) == (step, before)
    ime.send("Input.insertText", {"text": text})
    player.expect(player.answer().get_by_role("heading")).to_contain_text(winner)
    assert field.input_value() == text
    player.press("by_tapping")


def test_it_works_and_says_so_when_nothing_can_be_saved(phone):
    player = phone("ja")
    player.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    player.visit()
    player.speak("zh-Hant")
    player.expect(player.page.locator(".notices")).to_contain_text("無法儲存")
    player.go("rules")
    player.page.locator("#preset").select_option("rules=qk")
    player.expect(player.page.locator("#in-force")).to_contain_text("質數大富豪")


def test_the_worker_knows_of_the_touch_screen(player):
    """Pyodide tells an iPad from a Mac by it."""
    [worker] = player.page.workers
    points = "navigator.maxTouchPoints"
    assert worker.evaluate(points) == player.page.evaluate(points) > 0


def test_a_new_release_replaces_the_kept_one(phone, server, site):
    player = phone("en")
    player.visit()
    player.expect(player.page.locator("#offline")).to_be_visible()
    assert sum(server.sent) < 8_000_000
    built = site / "a/b/referee"
    [old] = (path.name for path in built.iterdir() if path.is_dir())

    def renamed(name, kind):
        content = (built / name).read_bytes().replace(old.encode(), b"new")
        return lambda request: not request.reply(200, {"Content-Type": kind}, content)

    shutil.copytree(built / old, built / "new")
    server.faults["referee/"] = renamed("index.html", "text/html")
    server.faults["offline.js"] = renamed("offline.js", "text/javascript")
    player.page.evaluate("""async () => {
        const workers = navigator.serviceWorker;
        const replaced = new Promise((done) => { workers.oncontrollerchange = done; });
        await (await workers.ready).update();
        await replaced;
    }""")
    shutil.rmtree(built / "new")
    player.page.reload()
    player.wait_for_python()
    assert player.page.locator("script[src]").first.get_attribute("src").startswith("new/")
    assert player.page.evaluate("caches.keys()") == [server.page + "new/"]
