"""Reading a record on a small phone, and stepping through it."""

import pytest

BAD = "A long remark, which takes more than one row of the box.\nA:(A2457QK)\nB:(3469TJX)\n"
BAD += "\n" * 5 + "A:99\nB:%"
ROWS = """() => [...document.querySelectorAll("#table svg")].map((row) => {
  const { top, bottom } = row.getBoundingClientRect();
  return [top, bottom];
})"""


def test_an_error_marks_its_line_and_the_text_survives(player):
    page, expect = player.page, player.expect
    player.go("replay")
    page.locator("#record").fill(BAD)
    player.press("read")
    marked = page.locator(".numbered .bad")
    expect(marked).to_have_text("A:99")
    page.get_by_role("button", name=player.words("go_to_line", n=9)).tap()
    expect(marked).to_be_in_viewport(ratio=0.9)
    heights = page.locator(".numbered > *").evaluate_all(
        "(all) => all.map((it) => it.scrollHeight)"
    )
    assert heights[0] == heights[1]

    player.press("sample")
    expect(player.button("step_through")).to_be_visible()
    player.press("undo")
    player.reload()
    expect(page.locator("#record")).to_have_value(BAD)
    expect(marked).to_have_text("A:99")
    page.locator("#record").fill(BAD.replace("99", "57"))
    expect(page.locator(".bad")).to_have_count(0)


@pytest.mark.parametrize(("lang", "height"), [("ja", 553), ("zh-Hant", 667)])
def test_the_table_fits_stays_still_and_shows_the_result(player, lang, height):
    page, expect = player.page, player.expect
    page.set_viewport_size({"width": 375, "height": height})
    player.speak(lang)
    player.go("replay")
    player.press("sample")
    player.press("step_through")
    frame = page.frame_locator("iframe")
    table = frame.locator("#table")
    expect(table).to_be_visible()
    rows = table.evaluate(ROWS)
    frame.locator("#slider").fill("30")
    assert table.evaluate(ROWS) == rows
    assert table.evaluate("(it) => it.scrollHeight <= it.clientHeight")
    scale = table.locator("svg").first.bounding_box()["width"] / 360
    name = table.locator("svg").last.locator("text").first
    assert scale * int(name.get_attribute("font-size")) >= 12
    frame.locator("#last").tap()
    assert table.evaluate(ROWS) == rows
    expect(table.locator("svg").first).to_contain_text("勝")

    page.evaluate("history.back()")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(player.button("step_through")).to_be_visible()
