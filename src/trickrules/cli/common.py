"""The options that every command takes: which rules, which language, and whether JSON."""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click
from attrs import frozen

from trickrules import napoleon
from trickrules.catalog import PRESETS, AnyRules, named
from trickrules.cli import console
from trickrules.core.errors import RecordError, RulesError
from trickrules.core.game import GameRules
from trickrules.core.messages import Names, say
from trickrules.core.ruling import Decision, Ruling
from trickrules.core.text import half_width, keyword, quoted
from trickrules.core.voice import Voice
from trickrules.records.house_rules import load_rules

RulesT = TypeVar("RulesT", bound=AnyRules)
Command = Callable[..., None]


@frozen
class Session:
    """What the common options asked for."""

    source: str | None
    settings: tuple[str, ...]
    powers_on: tuple[str, ...]
    powers_off: tuple[str, ...]
    voice: Voice
    as_json: bool

    @property
    def lang(self) -> str:
        return self.voice.lang

    @property
    def has_changes(self) -> bool:
        return bool(self.settings or self.powers_on or self.powers_off)

    def rules(self, default: str = "napoleon-jp") -> AnyRules:
        """`--rules`, or else the default, with every change made."""
        return self.changed(named_rules(self.source or default))

    def rules_of(self, kind: type[RulesT]) -> RulesT:
        """The rules, for a command that is about one game."""
        rules = self.rules(next(iter(kind._presets)))
        if not isinstance(rules, kind):
            raise RulesError(say("cli.error.other_game", game=kind._game, source=self.source))
        return rules

    def changed(self, rules: AnyRules) -> AnyRules:
        rules = rules._replaced(settings_of(self.settings))
        return switched(rules, self.powers_on, self.powers_off, "--with and --without")

    def data(self, thing: object, names: Names = None) -> dict[str, Any]:
        """Anything that `dumps` takes, as JSON data with explanations."""
        from trickrules.records.json_writing import as_data

        return as_data(thing, lang=self.lang, names=names)

    def show(self, data: Callable[[], object], lines: Iterable[str]) -> None:
        """Print the lines, or with `--json` the data."""
        if self.as_json:
            click.echo(json.dumps(data(), indent=2, ensure_ascii=not console.is_unicode()))
        else:
            for line in lines:
                console.echo(line)

    def verdict_on(self, decision: Decision, names: Names = None) -> str:
        """A decision in words, after its verdict if it has one."""
        text = decision.explain(self.lang, names=names)
        return (
            self.voice(f"cli.verdict.{decision.verdict}", text=text)
            if isinstance(decision, Ruling)
            else text
        )

    def rules_name(self, rules: GameRules) -> str:
        name, changed = rules._nearest_preset
        return self.voice("cli.changed_rules", preset=name) if changed else name


def named_rules(source: str) -> AnyRules:
    """A preset by its name, or a house-rules file by its path."""
    is_preset = keyword(source).replace("_", "-") in PRESETS
    if is_preset or not (Path(source).suffix or "/" in source or Path(source).is_file()):
        return named(source)
    try:
        return load_rules(source)
    except RecordError as error:
        raise RulesError(say("core.error.at", place=source, cause=error)) from None


def switched(rules: AnyRules, on: Sequence[str], off: Sequence[str], flags: str) -> AnyRules:
    """The rules with powers switched on and off. `flags` names what asked for that."""
    if not (on or off):
        return rules
    if not isinstance(rules, napoleon.Rules):
        raise RulesError(say("cli.error.no_powers", flags=flags))
    if both := set(map(keyword, on)) & set(map(keyword, off)):
        raise RulesError(say("cli.error.on_and_off", power=min(both), flags=flags))
    rules = functools.reduce(napoleon.Rules.without_power, off, rules)
    return functools.reduce(napoleon.Rules.with_power, on, rules)


def settings_of(settings: Iterable[str]) -> dict[str, str]:
    """`option=value` flags, as `replace` takes them."""
    options: dict[str, str] = {}
    for setting in settings:
        name, equals, value = half_width(setting).partition("=")
        if not equals:
            raise RulesError(say("cli.error.setting", text=quoted(setting)))
        if keyword(name) in options:
            raise RulesError(say("cli.error.set_twice", name=keyword(name)))
        # A list may be typed as a file holds it: ranking=["mighty", "joker"].
        options[keyword(name)] = value.translate(dict.fromkeys(map(ord, "[]\"'")))
    return options


def common_options(command: Command) -> Command:
    """Add the common options. The command is given a `Session` as its first argument."""

    @click.option("--rules", "source", metavar="NAME|FILE", help="A preset or a house-rules file.")
    @click.option(
        "--set", "settings", metavar="OPTION=VALUE", multiple=True, help="Change an option."
    )
    @click.option("--with", "powers_on", metavar="POWER", multiple=True, help="Switch a power on.")
    @click.option(
        "--without", "powers_off", metavar="POWER", multiple=True, help="Switch a power off."
    )
    @click.option("--lang", metavar="en|ja|zh-Hant", help="The language. By default, the locale's.")
    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    @functools.wraps(command)
    def with_session(lang: str | None, **arguments: Any) -> None:
        names = ("source", "settings", "powers_on", "powers_off", "as_json")
        voice = Voice(lang or console.locale_language())
        command(Session(voice=voice, **{name: arguments.pop(name) for name in names}), **arguments)

    return with_session


def example(*commands: str) -> str:
    """A command's epilog. `\\b` stops click from wrapping it."""
    return "\b\nExample:\n" + "\n".join(f"  trickrules {command}" for command in commands)
