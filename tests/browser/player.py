"""The page as a player meets it: by what its buttons say."""

from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

from trickrules.core.i18n import Translator

# The page ignores the second half of a double tap that lands on something else. Playwright taps
# faster than any thumb, so a second is made to pass at each tap, except within `double_tap`.
_UNHURRIED = """let pauses = 0;
addEventListener("pointerdown", () => { pauses += window.isDoubleTap ? 0 : 1000; }, true);
Object.defineProperty(MouseEvent.prototype, "timeStamp", { get: () => pauses });"""


class Player:
    expect = staticmethod(expect)
    agrees = True  # to whatever the page asks to confirm

    def __init__(self, page, address, lang):
        self.page, self.address, self.lang, self.tr = page, address, lang, Translator(lang)
        page.on("dialog", lambda dialog: dialog.accept() if self.agrees else dialog.dismiss())
        page.add_init_script(_UNHURRIED)

    def visit(self, **parts):
        self.page.goto(self.address + (f"#{urlencode(parts)}" if parts else ""))

    def follow(self, **parts):
        """Follow a link without loading the page again."""
        # The page writes no `&` at the end, so the address always changes.
        self.page.evaluate("(link) => { location.hash = link; }", urlencode(parts) + "&")

    def reload(self):
        """Reload, once the page has had its moment to record the last tap."""
        self.page.wait_for_timeout(300)
        self.page.reload()

    def speak(self, lang):
        self.page.locator("header select").select_option(lang)
        self.lang, self.tr = lang, Translator(lang)

    def wait_for_python(self):
        self.page.wait_for_selector("html[data-python=ready]")

    def words(self, key, **facts):
        return self.tr(f"referee.page.{key}", **facts)

    def button(self, key):
        return self.page.get_by_role("button", name=self.words(key).replace("\n", " "), exact=True)

    def press(self, key):
        self.button(key).tap()

    def go(self, tab):
        self.page.get_by_role("navigation").get_by_text(self.words(f"tab.{tab}"), exact=True).tap()

    def field(self, name):
        return self.page.locator(f"[data-name={name}]")

    def tap(self, name, *keys):
        for key in keys:
            self.field(name).locator(f'[data-key="{key}"]').tap()

    def lay(self, name, cards):
        """Choose a tray, and tap each card's suit and then the card."""
        self.tap(name, "rest")
        self.type(cards)

    def key(self, text):
        return self.page.locator(f'.keypad [data-key="{text}"]').first

    def type(self, keys):
        for key in keys.split():
            for text in [key[-1], key] if key[-1] in "CDHS" else [key]:
                self.key(text).tap()

    def double_tap(self, target):
        """Touch one point of the screen twice, whatever is there by the second time."""
        target.tap(trial=True)
        box = target.bounding_box()
        point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.touchscreen.tap(*point)
        self.page.evaluate("window.isDoubleTap = true")
        self.page.touchscreen.tap(*point)
        self.page.evaluate("window.isDoubleTap = false")

    def write(self, name, text):
        self.field(name).locator("input").fill(text)

    def answer(self):
        """Once it is complete, with what would change it."""
        expect(self.page.locator("#comparison details")).to_be_attached()
        return self.page.locator("#answer")

    def expect_verdict(self, words="", status=None):
        verdict = self.page.locator("#answer[aria-busy=false] .verdict")
        expect(verdict).to_contain_text(words)
        if status:
            expect(verdict).to_have_attribute("data-status", status)

    def expect_cards(self, name, cards):
        faces = self.field(name).locator(".cards .face")
        expect(faces).to_have_text(cards.split())

    def saved_file(self, key):
        with self.page.expect_download() as download:
            self.press(key)
        return Path(download.value.path()).read_text(encoding="utf-8")

    def open_file(self, key, content):
        with self.page.expect_file_chooser() as chooser:
            self.press(key)
        chooser.value.set_files({"name": "file", "mimeType": "text/plain", "buffer": content})

    def storage(self):
        return self.page.evaluate("({...localStorage})")

    def check_screen(self):
        """It fits the phone, and every control has a name for a screen reader."""
        assert self.page.evaluate("document.documentElement.scrollWidth") == 375
        controls = ("- button", "- textbox", "- combobox", "- searchbox")
        lines = map(str.strip, self.page.locator("body").aria_snapshot().splitlines())
        assert [it for it in lines if it.startswith(controls) and it.split()[2:3] < ['"']] == []
