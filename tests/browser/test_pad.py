"""The score pad through an evening with latecomers, changed rules and mistakes."""

import trickrules
from trickrules import Match, napoleon, read_match, write_match

NAMES = ["さくら", "健太", "<b>美咲</b>", "Daisuke", "陽菜"]
FLAT = napoleon.JAPANESE.replace(scoring="flat")  # each ally pays or is paid 1


def evening(count, **limits):
    """In each deal, Napoleon is the next person, has the one after as adjutant, and wins."""
    match = Match(FLAT, names=NAMES, **limits)
    for n in range(count):
        match = match.enter(napoleon=n % 5, adjutant=(n + 1) % 5, bid=13, taken=14)
    return match


def press(player, key):
    player.press(f"pad.{key}")


def shows(player, *totals):
    player.expect(player.page.locator("tfoot td")).to_have_text(list(map(str, totals)))


def stored(player):
    return read_match(player.storage()["trickrules.pad"])


def load(player, match):
    """Put a pad in the browser, as an earlier visit would have, and show it."""
    record = match if isinstance(match, str) else write_match(match)
    kept = {"trickrules.pad": record, "trickrules.pad.seen": "rules=napoleon-jp"}
    player.page.evaluate("kept => { Object.assign(localStorage, kept) }", kept)
    player.go("pad")


def opened(phone, lang, match):
    player = phone(lang)
    player.visit()
    load(player, match)
    return player


def fill_in(player, napoleon, adjutant, bid, taken):
    player.tap("napoleon", napoleon)
    player.tap("adjutant", adjutant)
    player.write("bid", str(bid))
    player.write("taken", str(taken))


def test_the_pad_asks_whether_changed_rules_apply_and_names_those_that_it_uses(phone):
    player = phone("zh-Hant")
    page, expect = player.page, player.expect
    label = player.tr("napoleon.option.trump_change_cost.label")
    player.visit(tab="pad")
    expect(player.field("game").locator("[aria-pressed=true]")).to_have_text("台灣拿破崙")
    player.tap("game", "qk")
    expect(player.field("name2")).to_have_count(0)
    player.tap("game", "napoleon-tw")
    player.write("name4", "阿華")
    press(player, "begin")

    def enter_a_changed_trump():
        fill_in(player, 0, 1, 10, 11)
        player.tap("changed_trump", "yes")
        press(player, "add")

    def set_the_cost(cost):
        player.go("rules")
        player.open_file(
            "open_rules", f'preset = "napoleon-tw"\ntrump_change_cost = {cost}'.encode()
        )
        expect(page.locator("#sheet")).to_contain_text(f"{label}：{cost}")
        player.go("pad")

    enter_a_changed_trump()
    shows(player, 0, 0, 1, 1, 1)  # 10 + 2 is more than 11
    set_the_cost(1)
    expect(page.locator("#offer")).to_contain_text("2 → 1")
    expect(player.button("pad.add")).to_have_count(0)
    expect(page.locator("#in-force")).to_be_hidden()
    press(player, "use_ours")
    enter_a_changed_trump()
    shows(player, 1, 1, 1, 1, 1)

    set_the_cost(3)
    press(player, "keep_rules")
    enter_a_changed_trump()
    shows(player, 2, 2, 1, 1, 1)
    expect(page.locator("#pad .panel > .faint")).to_have_text(f"{label}：1")
    press(player, "redeal")
    expect(page.locator("tbody").last).to_contain_text("流局")
    player.check_screen()


def test_people_come_and_go_and_the_totals_stand(phone):
    player = opened(phone, "ja", evening(2, deals=2))
    shows(player, 1, 3, 0, -2, -2)
    press(player, "people")
    player.write("joining", "健太")
    press(player, "save")
    player.expect(player.page.locator("dialog .bad")).to_contain_text("もう使われています")
    player.write("joining", "五郎")
    player.write("name3", "大輔")
    press(player, "save")
    shows(player, 1, 3, 0, -2, -2, 0)
    names = [*NAMES[:3], "大輔", NAMES[4], "五郎"]
    player.expect(player.page.locator("thead th")).to_have_text(names)

    press(player, "one_more")
    player.tap("sitting_out", 0)
    player.expect(player.field("napoleon").get_by_role("button")).to_have_text(names[1:])
    fill_in(player, 5, "alone", 13, 13)
    player.page.wait_for_selector("#offline")
    player.page.context.set_offline(True)
    player.page.reload()
    press(player, "add")
    shows(player, 1, 2, -1, -3, -3, 4)
    press(player, "penalty")
    player.tap("adjust", 5)
    player.write("points", "3")
    press(player, "save")
    shows(player, 1, 2, -1, -3, -3, 1)
    player.check_screen()
    assert read_match(player.saved_file("pad.save_pad")).winners == (1,)


def test_mistakes_are_corrected_and_whatever_is_deleted_can_be_restored(phone):
    player = opened(phone, "en", evening(5))
    page, expect = player.page, player.expect
    shows(player, 0, 0, 0, 0, 0)
    page.locator("tbody").nth(1).tap()
    dialog = page.locator("dialog")
    expect(dialog.locator("[aria-pressed=true]")).to_contain_text(NAMES[1:3])
    expect(dialog.locator("[data-name=taken] input")).to_have_value("14")
    dialog.locator("[data-name=taken] input").fill("12")
    press(player, "save")
    shows(player, 2, -4, -2, 2, 2)
    corrected = stored(player)
    assert corrected.entries[2:] == evening(5).entries[2:]

    fill_in(player, 3, 0, 15, 16)
    for rows in (4, 3):
        press(player, "delete_last")
        expect(page.locator("tbody")).to_have_count(rows)
    expect(player.field("bid").locator("input")).to_have_value("15")
    for rows in (4, 5):
        press(player, "restore")
        expect(page.locator("tbody")).to_have_count(rows)
    assert stored(player) == corrected

    # Even a new pad, with a deal already on it, has not erased the old one.
    press(player, "new")
    press(player, "begin")
    press(player, "redeal")
    expect(page.locator("tbody")).to_have_count(1)
    page.get_by_text(player.words("pad.earlier")).tap()
    page.locator(".version").first.tap()
    shows(player, 2, -4, -2, 2, 2)


def test_two_tabs_that_add_at_the_same_moment_lose_nothing(phone):
    one = opened(phone, "en", evening(0))
    other = type(one)(one.page.context.new_page(), one.address, "en")
    other.visit(tab="pad")
    fill_in(one, 0, 1, 13, 13)
    fill_in(other, 2, 3, 13, 13)
    # Both taps wait for one message, so neither tab has yet heard of the other's deal.
    arm = "it => { window.go = new BroadcastChannel('go'); go.onmessage = () => it.click() }"
    for tab in (one, other):
        tab.button("pad.add").evaluate(arm)
    one.page.evaluate("new BroadcastChannel('go').postMessage('')")
    for tab in (one, other):
        tab.expect(tab.page.locator("tbody")).to_have_count(1)
    second = other if stored(one).results[0].napoleon == 0 else one
    second.expect(second.page.locator(".notices")).to_contain_text(
        second.words("changed_elsewhere")
    )
    press(second, "add")  # its form is still filled
    for tab in (one, other):
        shows(tab, 1, 0, 1, 0, -2)


# The box of each number's text, for each row of numbers.
BOXES = """[...document.querySelectorAll('tfoot tr, .editable tr:first-child')].map(row =>
    [...row.querySelectorAll('td')].filter(cell => cell.textContent).map(cell => {
        const range = new Range();
        range.selectNodeContents(cell);
        return [...range.getClientRects()].map(box => [box.left, box.right]);
    }))"""


def test_every_number_is_whole_and_apart_on_a_small_phone(phone):
    player = phone("ja")
    player.page.set_viewport_size({"width": 360, "height": 640})
    player.visit()
    for names in (NAMES, [*NAMES, "五郎"]):
        match = Match(napoleon.JAPANESE.replace(scoring="margin"), names=names)
        for person in range(len(names)):
            match = match.adjust(person, -430)
        match = match.enter(napoleon=0, alone=True, bid=13, points=13).adjust(0, -1500)
        load(player, match)
        shows(player, -1530, -530, -530, -530, -530, *[-430] * (len(names) - 5))
        for row in player.page.evaluate(BOXES):
            assert {len(lines) for lines in row} == {1}
            edges = [edge for [box] in row for edge in box]
            assert all(
                left - right >= 6 for right, left in zip(edges[1::2], edges[2::2], strict=False)
            )
            assert edges[-1] < 340


def test_it_is_clear_which_file_reopens_and_a_bad_one_costs_nothing(phone):
    player = opened(phone, "en", evening(2))
    page, expect = player.page, player.expect
    sheet, record = player.saved_file("pad.save_sheet"), player.saved_file("pad.save_pad")
    kept, asked = player.storage(), []
    page.on("dialog", asked.append)
    for content, cause in [
        (sheet, "Open the file from “Save to reopen”"),
        (record.replace("taken = 14", "taken = 41"), "41"),
        (trickrules.dumps(FLAT), "not a saved pad"),
    ]:
        player.open_file("pad.open", content.encode())
        expect(page.locator(".notices")).to_contain_text(cause)
    assert (player.storage(), asked) == (kept, [])

    # Copy and paste carry a pad out of a browser that cannot save files.
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    pair = page.get_by_role("group", name=player.words("pad.save_pad"))
    pair.get_by_role("button", name=player.words("copy")).tap()
    page.wait_for_selector(".done")
    copied = page.evaluate("navigator.clipboard.readText()")
    load(player, "spoilt")
    expect(page.locator("#pad .bad")).to_contain_text("cannot be read")
    assert player.saved_file("pad.save_pad") == "spoilt"
    page.locator("summary", has_text=player.words("pad.paste")).tap()
    page.locator("#pad textarea").fill(copied)
    press(player, "open_pasted")
    shows(player, 1, 3, 0, -2, -2)
