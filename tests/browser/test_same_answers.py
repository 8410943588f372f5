"""The page answers every dispute of the manual as the command does, under every preset."""

import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import trickrules
from trickrules import napoleon
from trickrules.cli.main import cli
from trickrules.core.i18n import LANGUAGES

MANUAL = (Path(__file__).parents[2] / "docs" / "disputes.md").read_text(encoding="utf-8")
DISPUTES = [shlex.split(it) for it in re.findall(r"<!-- generated: compare (.+?) -->", MANUAL)]
SUBJECTS = {"trick": "cards", "follow": "play", "bid": "bid", "score": "bid", "judge": "play"}


def command(*arguments):
    result = CliRunner().invoke(cli, [*arguments, "--json"], catch_exceptions=False)
    return json.loads(result.stdout) if result.stdout else {"error": result.stderr}


def questions():
    for kind, *words in DISPUTES:
        if kind == "blind":
            continue
        question = "judge" if kind == "play" else kind
        facts = dict(word.split("=", 1) for word in words[1:])
        facts = {name: facts[name] for name in facts if name not in ("turn", "expect")}
        for name, rules in trickrules.PRESETS.items():
            if isinstance(rules, napoleon.Rules) != (question == "judge"):
                total = {"taken": str(rules.total_points)} if facts.get("taken") == "all" else {}
                yield name, question, words[0], facts | total


def test_every_dispute_is_found():
    assert len(DISPUTES) >= 17


@pytest.mark.parametrize("lang", LANGUAGES)
def test_questions(player, lang):
    """The languages take turns."""
    player.speak(lang)
    for preset, question, subject, facts in list(questions())[LANGUAGES.index(lang) :: 3]:
        flags = [
            "--" + name.replace("_", "-") + ("" if value == "yes" else f"={value}")
            for name, value in facts.items()
        ]
        typed = f"--bid={subject}" if question == "score" else subject
        said = command(question, typed, *flags, "--rules", preset, "--lang", lang, "--compare")
        player.follow(rules=preset, ask=question, **{SUBJECTS[question]: subject}, **facts)
        answer = player.page.locator("#answer")
        if said["status"] == "no_sense":
            player.expect(answer).to_have_text(said["explanation"])
            continue
        player.expect(answer.locator(".why")).to_have_text(said["explanation"])
        player.answer()
        assert answer.get_by_role("heading").text_content() == said["headline"]
        assert answer.locator(".notice").all_text_contents() == said["notes"]
        changes = player.page.locator("#changes li").all_text_contents()
        assert changes == [change["explanation"] for change in said["changes"]]
        if said["rule"]:
            assert (
                answer.get_by_role("link")
                .get_attribute("href")
                .endswith(said["rule"]["link"].split("/", 1)[1])
            )


def test_the_called_card_in_the_blind(player, tmp_path):
    """This dispute is about a whole deal, so it is a replay."""
    player.follow(tab="replay")
    for rules in napoleon.PRESETS.values():
        state = rules.deal(seed=1)
        while state.phase != "play":
            if state.phase == "call":
                state = state.apply(napoleon.Call(state.blind[0]))
            elif state.phase == "exchange":
                state = state.apply(napoleon.Discard(state.at(0).hands[0][: rules.blind_size]))
            else:
                state = state.apply(
                    state.legal_actions()[state.phase == "auction" and not state.bid]
                )
        text = trickrules.write_record(state, names=["Aki", "Ben", "Chie", "Dai", "Emi"])
        (tmp_path / "deal.toml").write_text(text, encoding="utf-8")
        told = CliRunner().invoke(
            cli, ["replay", str(tmp_path / "deal.toml"), "--lang=en", "--moves"]
        )
        player.page.locator("#record").fill(text)
        player.press("read")
        player.press("step_through")
        events = player.page.frame_locator("iframe").locator("li:not(:first-child) .event")
        player.expect(events.first).to_be_attached()
        assert len(lines := events.all_text_contents()) >= len(state.actions)
        assert [line for line in lines if line not in told.stdout] == []
        player.press("close")
