"""The referee page takes a Napoleon sheet."""

from records.test_sheets import RULES, SHEET


def test_a_sheet_is_checked_and_stepped_through(player):
    expect, page = player.expect, player.page
    player.go("replay")
    page.locator("#record").fill(SHEET.replace("4. [♥A]*", "5. [♥A]*"))
    player.press("read")
    expect(page.locator("main")).to_contain_text("trick 4 should come next")

    page.locator("#record").fill(SHEET.replace(RULES, ""))
    player.press("read")
    expect(page.locator("main")).to_contain_text("The sheet names no rules")
    player.press("step_through")
    frame = page.frame_locator("iframe")
    frame.locator("#last").tap()
    expect(frame.locator("#now")).to_contain_text("14 point cards")
