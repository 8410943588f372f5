"""Editing house rules on a small phone, and keeping them."""

import tomllib
from pathlib import Path
from urllib.parse import parse_qsl

OWN_CARD = """preset = "napoleon-jp"
ranking = ["theft", "yoromeki", "mighty", "right_yoromeki", "right_jack", "left_jack"]

[power_cards.theft]
card = "QS"
beside = ["mighty", "QH"]
label = "<i>横取り</i>"
"""


def expect_saved(player, changes):
    key = "localStorage['trickrules.rules.napoleon']"
    player.page.wait_for_function(f"(it) => {key} === it", arg=f"rules=napoleon-jp{changes}")


def finish(player, name, text):
    player.field(name).locator("input").fill("")
    player.page.keyboard.type(text)
    player.page.keyboard.press("Enter")


def test_only_a_finished_value_is_saved_and_a_refusal_stands_beside_it(player):
    player.go("rules")
    finish(player, "min_bid", "13")
    expect_saved(player, "&rules.min_bid=13")
    field = player.field("min_bid")
    before = field.locator("input").bounding_box()
    finish(player, "min_bid", "21")
    player.expect(field.get_by_role("alert")).to_contain_text("“Lowest bid” is 21")
    assert field.locator("input").bounding_box() == before
    player.press("undo")
    player.expect(field.locator("input")).to_have_value("13")
    player.expect(player.page.locator(".bad:visible")).to_have_count(0)
    expect_saved(player, "&rules.min_bid=13")


def test_a_change_that_needs_another_waits_for_it(player):
    player.go("rules")
    player.page.get_by_role("searchbox").fill("all_pass")
    player.tap("all_pass", "forced")
    player.field("all_pass").get_by_role("button", name="Forced bid ›").tap()
    assert player.storage() == {}
    finish(player, "forced_bid", "12C")
    expect_saved(player, "&rules.all_pass=forced&rules.forced_bid=12C")
    player.expect(player.page.locator(".bad:visible")).to_have_count(0)


def test_leaving_at_once_does_not_leave_an_answer_under_the_old_rules(player):
    player.follow(ask="trick", trump="D", cards="5C AS QH 4C 3C")
    player.expect_verdict("Q♥")
    player.go("rules")
    player.field("'power:yoromeki'").get_by_role("switch").evaluate("""(yoromeki) => {
        yoromeki.click();
        document.querySelector("nav [data-key=ask]").click();
    }""")
    player.expect_verdict("A♠")


def test_the_chosen_preset_stays_and_so_do_the_marks(player):
    """With these changes, the nearest preset is napoleon-jp-common."""
    page, expect = player.page, player.expect
    player.go("rules")
    finish(player, "min_bid", "13")
    player.field("'power:same_two'").get_by_role("switch").tap()
    player.tap("discarded_points", "first_trick")
    expect(player.field("discarded_points")).to_contain_class("changed")
    player.tap("scoring", "flat")
    names = ["power:same_two", "min_bid", "discarded_points", "ranking", "scoring"]
    expect(page.locator(".changed")).to_have_count(len(names))
    assert (
        page.locator(".changed").evaluate_all("(rows) => rows.map((it) => it.dataset.name)")
        == names
    )
    expect(page.locator("#in-force")).to_have_text("Japanese Napoleon, with house rules")
    file = player.saved_file("save_rules")
    assert tomllib.loads(file)["preset"] == "napoleon-jp"

    player.press("undo_change")
    expect(page.locator(".changed")).to_have_count(len(names) - 1)
    player.press("reset")
    expect_saved(player, "")
    player.open_file("open_rules", file.encode())
    expect(page.locator(".changed")).to_have_count(len(names))


def test_search(player):
    player.speak("ja")
    player.go("rules")
    search = player.page.get_by_role("searchbox")
    for text in ("セイムツー", "せいむつー"):
        search.fill(text)
        player.expect(player.page.get_by_role("switch", name="セイム2", exact=True)).to_be_visible()
        player.expect(player.field("players")).to_be_hidden()
    search.fill("麻雀")
    player.expect(player.page.get_by_text(player.words("not_found", text="麻雀"))).to_be_visible()


def test_a_double_tap_removes_one_power(player):
    player.go("rules")
    player.double_tap(player.page.get_by_role("button", name="Remove: yoromeki"))
    expect_saved(player, "&rules.ranking=mighty%2Cright_jack%2Cleft_jack")
    player.expect(player.field("ranking").get_by_role("listitem")).to_have_count(3)


def test_it_asks_where_a_new_joker_ranks(player):
    player.go("rules")
    player.field("jokers").get_by_text("+").tap()
    player.expect(player.field("joker_rank")).to_contain_class("open")
    player.tap("joker_rank", "top")
    player.expect(player.field("joker_rank")).not_to_contain_class("open")
    player.follow(ask="trick", trump="D", cards="5C AS QH BJ 3C", number=5)
    player.expect_verdict("joker")


def test_keeping_a_links_rules_asks_first_and_can_be_taken_back(player):
    player.go("rules")
    finish(player, "min_bid", "13")
    expect_saved(player, "&rules.min_bid=13")
    player.follow(**{"rules": "napoleon-jp", "rules.min_bid": "11", "tab": "rules"})
    player.agrees = False
    player.press("keep")
    player.agrees = True
    expect_saved(player, "&rules.min_bid=13")
    player.press("keep")
    expect_saved(player, "&rules.min_bid=11")
    player.page.locator("#preset").select_option("rules=napoleon-jp&rules.min_bid=13")
    expect_saved(player, "&rules.min_bid=13")


def test_two_tabs_add_to_each_others_changes(player):
    player.go("rules")
    other = type(player)(player.page.context.new_page(), player.address, "en")
    other.page.goto(player.page.url)
    finish(player, "min_bid", "13")
    other.expect(other.field("min_bid").locator("input")).to_have_value("13")
    other.tap("scoring", "flat")
    expect_saved(player, "&rules.min_bid=13&rules.scoring=flat")
    for tab in (player, other):
        tab.expect(tab.page.locator(".borrowed")).to_be_empty()
    other.page.close()


def test_power_cards_from_a_file_survive_the_editor_and_a_link(player):
    page = player.page
    player.speak("ja")
    player.go("rules")
    player.open_file("open_rules", OWN_CARD.encode("cp932"))
    player.press("encoding.cp932")
    player.expect(player.field("ranking")).to_contain_text("<i>横取り</i>")
    player.tap("ranking", "left_yoromeki")
    player.expect(player.field("ranking").get_by_role("listitem")).to_have_count(7)
    # The list changes at once, and the rules only when Python has answered.
    player.expect(page.locator("#sheet")).to_contain_text("裏Jよろめき")
    player.press("share")
    link = page.get_by_role("textbox", name=player.words("link")).input_value()
    rules = dict(parse_qsl(link.partition("#")[2])) | {"tab": "ask", "ask": "trick", "trump": "S"}
    page.evaluate("localStorage.clear()")
    player.follow(**rules, cards="5C AS QH QS 3C")
    player.expect_verdict("♠Q")
    player.expect(player.answer()).to_contain_text("<i>横取り</i>")
    player.follow(**rules, cards="5D JC QC 2S 3D")  # the queen stands above the left jack
    player.expect_verdict("♣Q")


def test_the_manuals_advanced_yoromeki(player):
    guide = (Path(__file__).parents[2] / "docs/guides/own-rule.md").read_text(encoding="utf-8")
    file = guide.partition('title="advanced-yoromeki.toml"')[2].partition("```")[0]
    player.go("rules")
    player.open_file("open_rules", file.encode())
    player.expect(player.page.locator("#in-force")).to_contain_text("house rules")
    for cards, winner in [("5C JH QD 2C 3C", "Q♦"), ("5C JH QD QS 3C", "Q♠")]:
        player.follow(ask="trick", trump="H", cards=cards)
        player.expect_verdict(winner)


def test_a_documented_table_by_name(player):
    title = player.tr("napoleon.preset.gamefarm.title")
    player.go("rules")
    player.page.locator("#preset").select_option(label=title)
    finish(player, "min_bid", "17")
    player.expect(player.page.locator("#in-force")).to_have_text(f"{title}, with house rules")
    player.page.wait_for_url("**#rules=gamefarm&rules.min_bid=17&tab=rules")
    player.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player.press("copy")
    copied = player.page.evaluate("navigator.clipboard.readText()")
    assert tomllib.loads(copied) == {"preset": "gamefarm", "min_bid": 17}
