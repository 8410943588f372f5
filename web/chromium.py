"""The system's Chromium under Playwright, for the page's tests and its benchmark."""

import os
import shutil

PATH = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


def launch(playwright):
    return playwright.chromium.launch(executable_path=PATH, args=[*_QUIET, "--disable-quic"])
