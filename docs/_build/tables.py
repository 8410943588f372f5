"""Tables and reference text that come from the code, so that they cannot drift from it."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from site_page import Page, data, heading, inert, table

import trickrules
from trickrules import catalog, napoleon
from trickrules.core.i18n import LANGUAGES

_OTHER_BOOK = {"napoleon-jp": "napoleon-tw", "napoleon-tw": "napoleon-jp"}
# The page of commands describes these once.
_SHARED_OPTIONS = """source settings powers_on powers_off extensions encoding file_encoding lang
as_json""".split()


def differences(page: Page, *names: str) -> str:
    """The options behind a section, under each preset.

    A ruling links to one page whatever rules it was made under, so its reader is told here if
    their preset differs.
    """
    tr, own = page.tr, trickrules.preset(page.preset)
    rule_sets = _presets_of(own.game)
    rows = []
    for name in names:
        groups: dict[str, list[str]] = {}
        for preset, rules in rule_sets.items():
            groups.setdefault(_value(page, rules, name), []).append(preset)
        values = (
            tr("core.sheet.line", label=_codes(presets), value=f"**{value}**")
            if len(groups) > 1
            else page.say("every_preset", value=f"**{value}**")
            for value, presets in groups.items()
        )
        label = tr(f"{own.game}.option.{name}.label")
        rows.append(f"- {label} (`{name}`)" + "".join(f"<br>{value}" for value in values))
    others = [
        preset
        for preset, rules in rule_sets.items()
        if any(_differs(page, own, rules, name) for name in names)
    ]
    summary = page.say("differs", presets=tr.listing(others)) if others else page.say("agrees")
    parts = [f'<details class="presets" data-search-exclude markdown>\n<summary>{summary}</summary>', "\n".join(rows)]
    if book := _OTHER_BOOK.get(page.preset):
        link = page.link(f"en/{book}.md", page.anchor)
        parts.append(f"[{page.say(f'see_{book}')}]({link})")
    return "\n\n".join([*parts, "</details>"])


def _differs(page: Page, own: Any, other: Any, name: str) -> bool:
    """Whether an option makes another rule of the section that has been reached."""
    power = page.anchor.partition(".")[2]
    if name == "ranking" and power in tuple(napoleon.BuiltInPower):
        # Of the ranking, only a power's presence and what beats it are its own rule.
        stronger = [
            power in it and set(it[: it.index(power)])
            for it in (rules.settings.active_members(name) for rules in (own, other))
        ]
        return stronger[0] != stronger[1]
    if name.endswith("_trick_off") and power in tuple(napoleon.BuiltInPower):
        return (power in getattr(own, name)) != (power in getattr(other, name))
    return name in own.diff(other) and not other.settings.is_unused(name)


def presets(page: Page, game: str) -> str:
    rows = [
        [
            f"`{name}`",
            f"**{page.tr(f'{game}.preset.{name}.title')}**<br>"
            + page.tr(f"{game}.preset.{name}.about"),
        ]
        for name in _presets_of(game)
    ]
    return table([page.say("preset"), page.say("about")], rows, "answers")


def documented(page: Page, game: str) -> str:
    """The documented tables. Each file begins with comments on its source and what still differs."""
    rows = []
    for name in catalog.tables(game):
        text = (Path(trickrules.__file__).parent / "tables" / f"{name}.toml").read_text("utf-8")
        notes = " ".join(re.findall(r"(?m)^# (.*)", text.partition("\n\n")[0]))
        _, source, differs = map(inert, re.split(" Source: | Still differs: ", notes, maxsplit=2))
        title, about = (page.tr(f"{game}.preset.{name}.{key}") for key in ("title", "about"))
        rows.append([f"`{name}`", f"**{title}**<br>{about}<br>Source: {source}", differs[0].upper() + differs[1:]])
    return table(["Name", "Rules", "What still differs"], rows, "answers")


def power_cards(page: Page) -> str:
    """The ready-made power cards, each with the power that it stands just above."""
    full = napoleon.JAPANESE.replace(jokers=1).with_power("joker")
    rows = []
    for name in napoleon.POWER_CARDS:
        rules = full.with_power(name.replace("theft", "yoromeki")) if "t_theft" in name else full
        rules = rules.with_power(name)
        power = napoleon.POWER_CARDS[name]
        victim = rules.ranking[rules.ranking.index(power) + 1]
        alone = rules.replace(ranking=[name]).settings.effect_label("ranking", page.tr)
        rows.append([f"`{name}`", alone, rules.settings.member_label("ranking", victim, page.tr)])
    return table([page.say("name"), page.say("power_card"), page.say("victim")], rows, "answers")


def options(page: Page, game: str) -> str:
    """Every preset side by side, then what each option means and takes."""
    tr, rule_sets = page.tr, _presets_of(game)
    first = next(iter(rule_sets.values()))
    rows, sections = [], []
    for name, kind in first.settings.types.items():
        label, anchor = tr(f"{game}.option.{name}.label"), f"{game}-{name}"
        cells = [
            f"**{_value(page, rules, name)}**"
            if name in first.diff(rules)
            else _value(page, rules, name)
            for rules in rule_sets.values()
        ]
        rows.append([f"[{label}](#{anchor})<br>`{name}`", *cells])
        sections += [
            heading(4, f"`{name}`", anchor),
            f"{tr(f'{game}.option.{name}.help')} Its value is {tr.render(kind.allowed())}.",
            "\n".join(
                f"- `{value}`: {tr(key)}"
                for value in [*kind.choices(), "unset"]
                if tr.has(key := f"{game}.option.{name}.values.{value}")
            ),
        ]
    side_by_side = table(["Option", *rule_sets], rows, "side-by-side")
    return "\n\n".join([side_by_side, heading(3, "What each option means", f"{game}-options"), *sections])


def glossary(page: Page, game: str) -> str:
    rows = []
    for english, *translated, rule, meaning in data("glossary")[game]:
        book, _, name = rule.partition("#")
        link = page.link(f"en/{book}.md", f"{game}.{name}")
        rows.append([f"[{english}]({link})", *_in_languages(translated), meaning])
    heads = ["English", *_in_languages(["日本語", "繁體中文"]), "Meaning"]
    return table(heads, rows, "glossary")


def commands(page: Page) -> str:
    from trickrules.cli.main import cli

    return "\n\n".join(_help(cli, "trickrules", None))


def _help(command: click.Command, name: str, parent: click.Context | None) -> Iterator[str]:
    command = copy.copy(command)
    command.params = [it for it in command.params if it.name not in _SHARED_OPTIONS]
    settings = {**command.context_settings, "terminal_width": 80}
    context = click.Context(command, parent, name, **settings)
    yield f"### `{context.command_path}`"
    yield f"```text\n{command.get_help(context)}\n```"
    if isinstance(command, click.Group):
        for each in command.list_commands(context):
            if (found := command.get_command(context, each)) and not found.hidden:
                yield from _help(found, each, context)


def _presets_of(game: str) -> dict[str, Any]:
    return {name: rules for name, rules in trickrules.PRESETS.items() if rules.game == game}


def _value(page: Page, rules: Any, name: str) -> str:
    return str(rules.settings.label(name, page.tr)) + ("&nbsp;†" if name in rules.settings.readings else "")


def _codes(names: list[str]) -> str:
    return " ".join(f"`{name}`" for name in names)


def _in_languages(terms: list[str]) -> list[str]:
    pairs = zip(LANGUAGES[1:], terms, strict=True)
    return [f'<span lang="{lang}">{term}</span>' for lang, term in pairs]
