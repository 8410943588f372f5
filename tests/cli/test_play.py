"""`trickrules play`, driven by what a player types."""

import functools
import re
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

import trickrules
from trickrules import analysis, bots
from trickrules.cli.main import cli
from trickrules.core.i18n import LANGUAGES, Translator

PROMPT = re.compile(r"(?m)^[\w ,]+> .*\n")
TO_THE_END = [""] * 2_000


@pytest.fixture(autouse=True)
def quickly(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(analysis, "review", functools.partial(analysis.review, limit=300))


def play(flags, *lines, code=0, **more):
    result = CliRunner().invoke(
        cli,
        f"play {flags}",
        input="".join(f"{line}\n" for line in lines),
        env={"LC_ALL": "C", "TRICKRULES_RULES": None, "NO_COLOR": None},
        catch_exceptions=False,
        **more,
    )
    assert result.exit_code == code, result.output
    return result.output


def saved():
    return trickrules.read_record(Path("game.toml").read_bytes()).state


@pytest.mark.parametrize("preset", trickrules.PRESETS)
def test_each_preset_is_played_to_its_end(preset):
    said = play(f"--rules {preset} --seed 3 --seat 1 --save game.toml", *TO_THE_END)
    state = saved()
    assert (state.is_over, state.at(0)) == (True, trickrules.preset(preset).deal(3))
    assert state.result.explain(names={1: "Your seat"}) in said
    assert "hindsight" in said


@pytest.mark.parametrize(
    "rules", ["napoleon-jp", "napoleon-tw-bridge", "napoleon-jp --set off_suit_face_down=true"]
)
def test_napoleon_shows_no_card_of_another_hand(rules):
    said = play(f"--rules {rules} --seed 5 --seat 2 --save game.toml", *["hint", ""] * 30)
    game, tr = saved(), Translator()
    turns = [game.at(n) for n, (seat, _) in enumerate(game.actions) if seat == 2]
    screens = PROMPT.split(said)
    assert len(turns) > 10
    for number, state in enumerate(turns):
        secret = {card for seat, hand in enumerate(state.hands) if seat != 2 for card in hand}
        secret -= {state.called, *(game.dealt.rest if state.rules.blind_shown else ())}
        if state.phase == "auction":
            secret |= set(game.dealt.rest)
        elif state.phase == "play" and state.napoleon != 2 and not state.rules.blind_shown:
            secret |= {card for card in state.discards if card.rank and card.rank.isdigit()}
        text = re.sub(r"(?i)(bids|bid of|bid:?) \d+\S*", "", "".join(screens[: 2 * number + 2]))
        shown = set(re.findall(r"\w+[♣♦♥♠]", text))
        assert shown >= {tr.card(str(card)) for card in state.hands[2] if card.suit}
        assert shown.isdisjoint(tr.card(str(card)) for card in secret)


def test_qk_shows_no_card_that_the_bot_draws():
    said = play("--rules qk --seed 3 --bot random", *TO_THE_END[:30])
    draws = re.findall(r"Seat 1 draws (.*)", said)
    assert draws
    assert all(re.match(r"\d+ cards?\b", it) for it in draws)


@pytest.mark.parametrize(("preset", "actions"), [("napoleon-tw", 25), ("qk", 2)])
def test_the_screen_does_not_depend_on_the_hidden_cards(preset, actions, monkeypatch):
    rules, rng, screens = trickrules.preset(preset), Random(0), set()
    state = rules.deal(3)
    for _ in range(actions):
        state = state.apply(bots.heuristic(state.view(state.to_act), rng))
    worlds = [state, *(state.view(state.to_act).sample(rng) for _ in range(2))]
    for world in worlds:
        monkeypatch.setattr(type(rules), "deal", lambda rules, seed, world=world: world)
        screens.add(play(f"--rules {preset} --seed 3 --seat {state.to_act}", "hint", "?", "KKKKK"))
    assert (len(set(worlds)), len(screens)) == (3, 1)


def test_a_slip_or_an_illegal_move_costs_nothing():
    said = play(
        "--seed 3 --save game.toml", "nonsense", "9H", "\x1b[2J", "undo", "help", "?", "hint"
    )
    assert saved().actions == ()
    for part in (
        "'nonsense'",
        "below the lowest bid",
        "not moved yet",
        "pass, bid 10C",
        "You left",
    ):
        assert part in said
    assert "\x1b" not in said


def test_undo_goes_back_to_the_players_last_move():
    play("--seed 3 --save game.toml", "pass", "undo", "20S", "AS", "undo", "quit", "KS")
    assert [str(action) for _, action in saved().actions] == ["bid 20S", *["pass"] * 4]


def test_a_foul_is_explained_and_the_short_plays_are_listed_first():
    said = play("--rules qk --seed 3", "?", "49")
    assert ("draw, pass, 2, 7, " in said, "49 = 7^2" in said) == (True, True)


@pytest.mark.parametrize(
    ("lang", "lines"),
    [("ja", ["ヒント", "ハート11", "待った"]), ("zh-Hant", ["提示", "紅心11", "悔牌"])],
)
def test_it_is_played_in_the_players_language(lang, lines):
    said = play(f"--seed 3 --lang {lang} --save game.toml", *lines, "？", "パス")
    assert Translator(lang)("cli.play.undone") in said
    assert str(saved().actions[0][1]) == "pass"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_phase_has_a_prompt(lang):
    for phase in {*trickrules.napoleon.Phase, *trickrules.qk.Phase} - {"over"}:
        assert all(Translator(lang).has(f"cli.play.{it}.{phase}") for it in ("prompt", "how"))


def test_suits_are_coloured_on_a_terminal():
    assert "\x1b[31mQ♦" in play("--seed 3", color=True)


def test_an_interrupted_game_is_still_saved(monkeypatch):
    def lines(prompt, typed=["pass"]):  # noqa: B006
        if not typed:
            raise KeyboardInterrupt
        return typed.pop()

    monkeypatch.setattr("builtins.input", lines)
    play("--seed 3 --save game.toml", code=130)
    assert str(saved().actions[0][1]) == "pass"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--seat 5", "--seat must be a seat from 0 to 4"),
        ("--bot club", "heuristic"),
        ("--save no/such/game.toml", "no folder"),
        ("--json", "--save"),
    ],
)
def test_what_cannot_work_is_refused_before_the_deal(flags, cause):
    said = play(flags, code=2)
    assert (cause in said, "Seat 1" in said) == (True, False)
