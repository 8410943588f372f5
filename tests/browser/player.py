"""The page as a player meets it: by what its buttons say."""

from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

from trickrules.core.i18n import Translator


class Player:
    expect = staticmethod(expect)

    def __init__(self, page, address, lang):
        self.page, self.address, self.lang, self.tr = page, address, lang, Translator(lang)
        page.on("dialog", lambda dialog: dialog.accept())

    def visit(self, **parts):
        self.page.goto(self.address + (f"#{urlencode(parts)}" if parts else ""))

    def wait_for_python(self):
        self.page.wait_for_selector("html[data-python=ready]")

    def words(self, key, **facts):
        return self.tr(f"referee.page.{key}", **facts)

    def button(self, key):
        return self.page.get_by_role("button", name=self.words(key).replace("\n", " "), exact=True)

    def press(self, key):
        self.button(key).tap()

    def go(self, tab):
        self.page.get_by_role("navigation").get_by_text(self.words(f"tab.{tab}")).tap()

    def field(self, name):
        return self.page.locator(f"[data-name={name}]")

    def tap(self, name, *keys):
        for key in keys:
            self.field(name).locator(f'[data-key="{key}"]').tap()

    def lay(self, name, cards):
        """Open a tray, and tap each card's suit and then the card."""
        tray = self.field(name).locator(".cards")
        if tray.get_attribute("aria-expanded") == "false":
            tray.tap()
        for card in cards.split():
            self.tap(name, *([card[-1]] if card[-1] in "CDHS" else []), card)

    def write(self, name, text):
        self.field(name).locator("input").fill(text)

    def answer(self):
        """Once it is complete, with what would change it."""
        expect(self.page.locator("#comparison details")).to_be_attached()
        return self.page.locator("#answer")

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
