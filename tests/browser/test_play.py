"""The Play tab, by taps."""

import pytest

import trickrules

# The pauses are there for a person to read.
NO_PAUSES = """{
  const later = setTimeout;
  globalThis.setTimeout = (work, wait) => later(work, wait === 700 ? 0 : wait);
}"""
SEEDS = {"napoleon-jp": 0, "napoleon-tw": 0, "qk": 1}  # in the first two, seat 0 is Napoleon
MY_TURN = "#play .tools button:nth-child(2):enabled, #play .taps .primary"


def saved_state(player):
    return trickrules.loads(player.storage()["trickrules.play"].partition(" ")[2])


def go(player, tab):
    player.page.locator(f'nav [data-key="{tab}"]').tap()


def sit_down(player, state, level="heuristic"):
    saved = f"{level} {trickrules.dumps(state)}"
    go(player, "ask")
    player.page.evaluate("text => localStorage.setItem('trickrules.play', text)", saved)
    go(player, "play")
    player.page.wait_for_selector(MY_TURN)


def taps_of(view, action):
    """Spell an action in taps."""
    if view.rules.game == "qk":
        cards, _, values = str(action).removeprefix("discard ").partition("|X=")
        declared = iter(values.replace("|X=", ""))
        if cards in ("draw", "pass"):
            return [cards]
        taps = [f"X={next(declared)}" if it == "X" and values else it for it in cards]
        return taps + ["done"] * (not view.discard_count)
    if view.phase == "exchange" and hasattr(action, "cards"):
        return list(map(str, action.cards))
    drafts = [view.draft()]
    while (draft := drafts.pop()).action != action:
        drafts += map(draft.add, draft.taps[:1] if len(draft.tapped) > 2 else draft.taps)
        drafts = [it for it in drafts if it.action or "discard" not in it.text]
    return draft.tapped


def tap(player, key):
    """Tap a key, and wait until the keys have been drawn again."""
    dock = player.page.locator(".dock").element_handle()
    player.page.locator(f'.dock [data-key="{key}"]:enabled').first.tap()
    player.page.wait_for_function("dock => !dock.isConnected", arg=dock)


@pytest.mark.parametrize(
    ("name", "lang", "level"),
    [
        ("napoleon-jp", "ja", "heuristic"),
        ("napoleon-tw", "zh-Hant", "heuristic"),
        ("qk", "en", "regular"),
    ],
)
def test_a_game_is_played_to_its_end_and_opens_in_replay(phone, name, lang, level):
    player = phone(lang)
    player.page.add_init_script(NO_PAUSES)
    player.visit(rules=name)
    go(player, "play")
    player.page.locator(f'#play [data-key="{level}"]').tap()
    player.page.wait_for_selector(MY_TURN)
    assert saved_state(player).rules == trickrules.preset(name)
    sit_down(player, trickrules.preset(name).deal(SEEDS[name]), level)
    player.check_screen()
    while not (state := saved_state(player)).is_over:
        view = state.view(0)
        for key in taps_of(view, trickrules.bots.heuristic(view, None)):
            if key.startswith("X") and not player.page.locator(f'.taps [data-key="{key}"]').count():
                tap(player, "X")
                if not player.page.locator(f'.taps [data-key="{key}"]').count():
                    continue  # the joker had only one use
            tap(player, key)
        player.page.wait_for_selector(MY_TURN)
        assert saved_state(player).action_count > state.action_count
    names = [
        player.tr("referee.play.you"),
        *(player.tr("referee.play.bot", n=n) for n in range(1, 5)),
    ]
    player.expect(player.page.locator(".dock .words")).to_have_text(
        state.result.explain(lang, names=names)
    )
    player.press("play.replay")
    player.expect(player.page.locator("dialog.replay iframe")).to_be_visible()


def test_slips_cost_nothing_and_the_game_goes_on_offline(phone, server):
    rules = trickrules.preset("napoleon-jp")
    state = rules.deal(7, first=1)
    for action in ["bid 11C", *["pass"] * 4, "call AS", "discard 5S 6H", "TD", "3D", "4D", "2D"]:
        state = state.apply(action)
    player = phone("en")
    words = player.page.locator(".dock .words")
    player.visit()
    sit_down(player, state)

    tap(player, "2H")
    player.expect(words).to_have_text(state.view(0).judge("2H").explain())
    player.press("play.hint")
    player.expect(words).to_contain_text("Play 5♦.")
    assert saved_state(player) == state

    player.expect(player.page.locator("#offline")).to_be_visible()
    server.shutdown()
    server.server_close()
    player.page.context.set_offline(True)
    player.page.reload()
    player.page.wait_for_selector(MY_TURN)
    player.double_tap(player.page.locator('.dock [data-key="5D"]'))
    player.expect(player.button("play.hint")).to_be_disabled()
    player.page.wait_for_selector(MY_TURN)
    assert [str(it) for seat, it in saved_state(player).actions if seat == 0] == ["pass", "play 5D"]
    player.press("play.undo")
    player.expect(player.page.locator('.dock [data-key="5D"]')).to_be_visible()
    assert saved_state(player) == state

    # A spoilt game is refused, and a new one is offered.
    go(player, "ask")
    player.page.evaluate("localStorage.setItem('trickrules.play', 'heuristic {')")
    go(player, "play")
    player.expect(player.page.locator("#play .notice.bad")).to_be_visible()
    player.press("play.start")
    player.page.wait_for_selector(".dock")
