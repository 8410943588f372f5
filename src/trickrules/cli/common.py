"""What every command shares: printing to the console, and the flags for rules and language."""

from __future__ import annotations

import codecs
import functools
import io
import itertools
import json
import locale
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click
from attrs import frozen

from trickrules import napoleon
from trickrules.catalog import PRESETS, AnyRules, named
from trickrules.core.errors import NotationError, RecordError, RulesError, TrickrulesError
from trickrules.core.game import GameRules
from trickrules.core.i18n import LANGUAGES, Names, Translator, language, say
from trickrules.core.parse_words import folded
from trickrules.core.ruling import Decision, Ruling
from trickrules.core.text import half_width, keyword, quoted
from trickrules.disputes import wording
from trickrules.records.toml.house_rules import load_rules

# Printing to whatever console there is, in the user's language.


_STAND_INS = dict(zip("♣♦♥♠†×“”", 'CDHS+*""', strict=True))
# Control codes, and the marks that turn the text after them around or break its line.
_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def prepare() -> None:
    """Let a console that lacks ♠ or Japanese show something else in its place."""
    codecs.register_error("trickrules", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="trickrules")


def echo(text: str = "", *, err: bool = False) -> None:
    """Print. A record's names and remarks cannot send control codes to the terminal."""
    click.echo(_CONTROLS.sub(lambda match: ascii(match[0]).strip("'"), text), err=err)


def one_line(text: str) -> str:
    """So that a name cannot pass for a line of ours."""
    return text.replace("\n", "\\n")


def echo_json(data: object) -> None:
    text = json.dumps(data, indent=2, ensure_ascii=not is_unicode())
    click.echo(_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def is_unicode() -> bool:
    return "utf" in (getattr(sys.stdout, "encoding", None) or "").lower()


def locale_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    try:
        name = next(filter(None, names), None) or locale.getlocale()[0] or "en"
        return language(name)
    except (NotationError, ValueError):
        return "en"


def asked_language(arguments: Sequence[str]) -> str:
    """The language for an error, which may come before the arguments have been understood."""
    flags = re.findall(r"(?:^|\0)--lang[=\0]([^\0]*)", "\0".join(arguments))
    try:
        return language(flags[-1])
    except (IndexError, NotationError):
        return locale_language()


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(sign, ascii(sign).strip("'")) for sign in missing), error.end


# The options that every command takes: which rules, which language, and whether JSON.


RulesT = TypeVar("RulesT", bound=AnyRules)
Command = Callable[..., None]


@frozen
class Session:
    """What the common options asked for."""

    source: str | None
    settings: tuple[str, ...]
    powers_on: tuple[str, ...]
    powers_off: tuple[str, ...]
    tr: Translator
    as_json: bool

    @property
    def lang(self) -> str:
        return self.tr.lang

    @property
    def has_changes(self) -> bool:
        return bool(self.settings or self.powers_on or self.powers_off)

    def rules(self, default: str = "napoleon-jp") -> AnyRules:
        """`--rules`, or else `TRICKRULES_RULES` or the default, with every change made."""
        return self.changed(named_rules(self.source) if self.source else _usual() or named(default))

    def rules_of(self, kind: type[RulesT]) -> RulesT:
        """The rules, for a command that is about one game."""
        first = next(iter(kind().settings.presets))
        rules = self.changed(named(first)) if self.is_default(kind) else self.rules(first)
        if not isinstance(rules, kind):
            raise RulesError(say("cli.error.other_game", game=kind.game, source=self.source))
        return rules

    def is_default(self, kind: type) -> bool:
        """Whether nobody chose this game's rules."""
        return not self.source and not isinstance(_usual(), kind)

    def changed(self, rules: AnyRules) -> AnyRules:
        rules = rules.settings.replaced(settings_of(self.settings))
        return switched(rules, self.powers_on, self.powers_off, "--with and --without")

    def data(self, thing: object, names: Names = None) -> dict[str, Any]:
        """Anything that `dumps` takes, as JSON data with explanations."""
        from trickrules.records.json.writing import as_data

        return as_data(thing, lang=self.lang, names=names)

    def show(self, data: Callable[[], object], lines: Iterable[str]) -> None:
        """Print the lines, or with `--json` the data."""
        if self.as_json:
            echo_json(data())
        else:
            for line in lines:
                echo(line)

    def verdict_on(self, decision: Decision, names: Names = None) -> str:
        """A decision in words, after its verdict if it has one."""
        text = decision.explain(self.lang, names=names)
        if not isinstance(decision, Ruling):
            return text
        verdict = self.tr(f"disputes.headline.{decision.verdict}")
        return self.tr("cli.headed", headline=verdict, text=text)

    def rules_name(self, rules: GameRules) -> str:
        return wording.rules_name(rules, self.tr)


def _usual() -> AnyRules | None:
    """The rules that the user's table plays, if the environment names them."""
    source = os.environ.get("TRICKRULES_RULES", "").strip()
    try:
        return named_rules(source) if source else None
    except TrickrulesError as error:
        raise RulesError(say("cli.error.default_rules", cause=error)) from None


def named_rules(source: str) -> AnyRules:
    """A preset by its name or its title, or a house-rules file by its path."""
    if keyword(source).replace("_", "-") in PRESETS:
        return named(source)
    for lang, (name, rules) in itertools.product(LANGUAGES, PRESETS.items()):
        if folded(source) == folded(wording.title(rules, Translator(lang))):
            return named(name)
    if not (Path(source).suffix or "/" in source or Path(source).is_file()):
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
    if both := set(map(str, map(rules.power_named, on))) & set(
        map(str, map(rules.power_named, off))
    ):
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

    @click.option(
        "--rules",
        "source",
        metavar="NAME|FILE",
        help="A preset or a house-rules file. By default, $TRICKRULES_RULES.",
    )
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
        tr = Translator(lang or locale_language())
        command(Session(tr=tr, **{name: arguments.pop(name) for name in names}), **arguments)

    return with_session


def example(*commands: str) -> str:
    """A command's epilog. `\\b` stops click from wrapping it."""
    return "\b\nExample:\n" + "\n".join(f"  trickrules {command}" for command in commands)
