"""Entering a question on a small phone, with the slips that a thumb makes."""

import re

TRICK = {"ask": "trick", "trump": "D", "cards": "5C AS QH JD 3C"}


def test_a_card_is_replaced_in_place(player):
    player.tap("trump", "D")
    player.lay("cards", "5C AS KH JD 3C")
    player.expect_verdict("A♠")
    player.tap("cards", "place2")
    player.double_tap(player.key("QH"))
    player.expect_cards("cards", "5♣ A♠ Q♥ J♦ 3♣")
    player.expect(player.answer()).to_contain_text("Player 3")
    player.expect_verdict("Q♥")

    player.tap("cards", "place0")
    player.type("3C")  # it is in the trick already, so the two change places
    player.expect_cards("cards", "3♣ A♠ Q♥ J♦ 5♣")
    player.tap("cards", "place1")
    player.field("cards").get_by_text("⌫").tap()
    player.expect_cards("cards", "3♣ Q♥ J♦ 5♣")


def test_nothing_moves_under_a_double_tap_and_clear_can_be_undone(player):
    player.tap("trump", "D")
    player.lay("cards", "5C AS QH JD")
    player.type("C")
    player.key("3C").tap(trial=True)
    parts = [player.key("3C"), player.button("clear")]
    before = [part.bounding_box() for part in parts]
    player.double_tap(player.key("3C"))
    player.answer()
    player.expect_cards("cards", "5♣ A♠ Q♥ J♦ 3♣")
    assert [part.bounding_box() for part in parts] == before

    player.tap("cards", "rest")
    player.expect(player.key("3C")).to_be_visible()
    player.double_tap(player.button("clear"))
    player.expect_cards("cards", "")
    player.press("undo")
    player.expect_verdict("Q♥")


def test_the_picture_states_only_what_was_given(player):
    player.follow(**TRICK)
    picture = player.answer().get_by_role("img")
    player.expect(picture).to_have_accessible_name(re.compile("^Trump: diamonds / Player 1"))
    player.follow(**TRICK, number=7)
    player.expect(picture).to_have_accessible_name(re.compile("^Trump: diamonds · Trick 7 /"))


def test_a_summons_is_asked_beside_the_led_card(player):
    player.speak("zh-Hant")
    player.tap("trump", "S")
    player.press("question.follow")
    player.expect(player.field("trump").locator("[aria-pressed=true]")).to_contain_text("♠")
    top = "(part) => part.offsetTop"
    keypad = player.page.locator(".keypad").first
    before = keypad.evaluate(top)
    player.lay("trick", "3S")
    player.lay("hand", "BJ 9S")
    player.tap("play", "9S")
    player.expect_verdict("請鬼", "needs")
    assert keypad.evaluate(top) == before
    player.expect(player.page.locator("[data-name=trick] + .lead")).to_contain_text("請鬼")
    player.tap("order", "summon")
    player.expect_verdict(status="illegal")
    player.tap("order", "none")
    player.expect_verdict(status="legal")

    # What was said with a card goes when that card is corrected.
    player.tap("order", "summon")
    player.tap("trick", "place0")
    player.type("4S")
    player.expect_verdict(status="legal")
    player.tap("hand", "place1")
    player.type("8S")
    player.expect(player.page.locator("#answer")).to_contain_text("要出的牌")


def test_a_joker_offers_its_values(player):
    player.press("question.judge")
    player.type("2")
    player.double_tap(player.key("X"))
    values = player.page.locator('.keypad [data-key^="|X="] b:first-child')
    assert sorted(map(int, values.all_text_contents())) == list(range(14))
    player.double_tap(player.key("|X=13"))
    player.type("J")
    player.expect_cards("play", "2 13★ J11")
    player.expect(player.answer()).to_contain_text("21311")
    player.reload()
    player.expect_cards("play", "2 13★ J11")


def test_factors_are_not_wrong_until_they_are_finished(player):
    player.press("question.judge")
    answer = player.page.locator("#answer[aria-busy=false]")
    player.type("K Q")
    for key in "=2^5*4":
        player.type(key)
        player.expect(answer.locator(".faint")).to_contain_text("Go on with the factors")
    player.type("A")
    player.expect_verdict(status="legal")
    player.tap("play", "place8")
    player.type("3")
    player.expect(answer.locator(".faint")).to_contain_text("Go on with the factors")
    player.type("done")
    player.expect_verdict(status="foul")


def test_typed_digits_are_the_fewest_cards_and_a_mended_error_goes(player):
    player.press("question.judge")
    player.press("by_typing")
    player.write("play", "12?")
    player.page.keyboard.press("Enter")
    player.expect(player.page.locator("#answer .bad")).to_be_visible()
    player.write("play", "1213")
    player.expect(player.answer().get_by_role("img")).to_have_accessible_name("Q K / 1213")
    player.expect(player.page.locator(".bad")).to_have_count(0)
    player.press("by_tapping")


def test_discards_are_counted(player):
    """Each discarded point card raises the Taiwanese contract by one."""
    player.follow(rules="napoleon-tw", ask="score", bid=10, taken=11)
    player.field("discards").get_by_text("+").tap()
    player.expect_verdict(status="won")
    player.field("discards").get_by_text("+").tap()
    player.expect_verdict(status="lost")


def test_changing_language_saves_no_rules(player):
    in_force = player.page.locator("#in-force")
    player.tap("trump", "D")
    player.speak("zh-Hant")
    player.expect(in_force).to_have_text("台灣拿破崙")
    player.lay("cards", "5C AS QH JD 3C")
    player.speak("en")  # the answer that is on the screen must not change
    player.expect_verdict("J♦")
    assert player.storage() == {"trickrules.lang": "en"}


def test_back_closes_the_last_thing_and_a_reload_keeps_every_question(player):
    page, expect = player.page, player.expect
    player.follow(**TRICK)
    player.press("question.judge")
    player.type("9 A")
    player.go("rules")
    player.press("share")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    player.press("share")
    player.double_tap(player.button("close"))
    expect(page.locator("nav [aria-current]")).to_have_text("Our rules")
    player.press("share")
    player.reload()
    page.wait_for_function("() => history.state.depth === 0")
    page.go_back()
    player.expect_cards("play", "9 A1")
    player.press("question.trick")
    player.expect_verdict("Q♥")

    page.wait_for_url("**ask=trick**")
    player.follow(ask="trick", trump="S", cards="2C")
    page.go_back()
    player.expect_verdict("Q♥")
