"""What every command shares: printing to the console, and the flags for rules and language."""

from __future__ import annotations

import codecs
import contextlib
import functools
import io
import json
import locale
import os
import re
import runpy
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click
from attrs import frozen

from trickrules import napoleon
from trickrules.catalog import PRESETS, AnyRules, find, named
from trickrules.cli.wording import CommandTranslator, explained
from trickrules.core.errors import NotationError, RecordError, RulesError, TrickrulesError
from trickrules.core.files import check_outputs, is_standard_output
from trickrules.core.game import GameRules
from trickrules.core.i18n import Names, Translator, language, say
from trickrules.core.option_types import NamedRule
from trickrules.core.ruling import Decision, Ruling
from trickrules.core.text import half_width, keyword, quoted, with_red_suits
from trickrules.disputes import wording
from trickrules.records.text import decoded
from trickrules.records.toml.house_rules import read_file, read_rules

RulesT = TypeVar("RulesT", bound=AnyRules)
Command = Callable[..., None]

_STAND_INS = dict(zip("♣♦♥♠†×“”▸·", 'CDHS+*"">-', strict=True))
# Control codes, and the marks that reverse the text after them or break its line.
_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def prepare() -> None:
    """Let a console that lacks ♠ or Japanese show something else in its place."""
    codecs.register_error("trickrules", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="trickrules")
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # a closed one is an empty one
    if isinstance(sys.stdin, io.TextIOWrapper):  # half of an erased character is only a slip
        sys.stdin.reconfigure(errors="replace")


def echo(text: str = "", *, err: bool = False, in_colour: bool = False) -> None:
    """Print a text. Control codes are escaped, since names and remarks come from files."""
    text = _CONTROLS.sub(lambda match: ascii(match[0]).strip("'"), text)
    # click takes the colours out again unless it is printing to a terminal.
    click.echo(with_red_suits(text) if in_colour and not os.getenv("NO_COLOR") else text, err=err)


def one_line(text: str) -> str:
    """Escape line breaks, so that a player's name cannot pass for a line of our output."""
    return text.replace("\n", "\\n")


def echo_json(data: object) -> None:
    is_unicode = "utf" in (getattr(sys.stdout, "encoding", None) or "").lower()
    text = json.dumps(data, indent=2, ensure_ascii=not is_unicode)
    click.echo(_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def locale_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    try:
        name = next(filter(None, names), None) or locale.getlocale()[0] or "en"
        return language(name)
    except (NotationError, ValueError):
        return "en"


def asked_language(arguments: Sequence[str]) -> str:
    """Find the language for an error that may come before the arguments have been parsed."""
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


@frozen
class Session:
    """What the common options asked for."""

    source: str | None
    settings: tuple[str, ...]
    powers_on: tuple[str, ...]
    powers_off: tuple[str, ...]
    extensions: tuple[Any, ...]
    encoding: str | None
    tr: Translator
    as_json: bool

    @property
    def lang(self) -> str:
        return self.tr.lang

    @property
    def has_changes(self) -> bool:
        return bool(self.settings or self.powers_on or self.powers_off)

    def rules(self) -> AnyRules:
        """Return `--rules`, or else `TRICKRULES_RULES` or the default, with every change made."""
        return self.changed(self._chosen() or napoleon.JAPANESE)

    def rules_of(self, kind: type[RulesT]) -> RulesT:
        """Return the rules for a command that is about one game."""
        rules = self.changed(kind()) if self.is_default(kind) else self.rules()
        if not isinstance(rules, kind):
            raise RulesError(say(f"cli.error.only_for.{kind.game}", source=self.source))
        return rules

    def is_default(self, kind: type) -> bool:
        """Return whether nobody chose this game's rules."""
        return not self.source and not isinstance(self._chosen(), kind)

    def named_rules(self, source: str) -> AnyRules:
        """Return the rules that have this name or title, or read a house-rules file."""
        looks_like_a_path = (Path(source).suffix or "/" in source) and not find(source)
        if source in PRESETS or not (os.path.isfile(source) or looks_like_a_path):  # noqa: PTH113
            return named(source)
        data = read_file(source)
        try:
            try:  # TOML is UTF-8, even when the record beside it needs --encoding
                text = decoded(data)
            except RecordError:
                text = decoded(data, self.encoding)
            return read_rules(text, self.extensions)
        except RecordError as error:
            raise RulesError(say("core.error.at", place=source, cause=error)) from None

    def changed(self, rules: AnyRules) -> AnyRules:
        """Apply `--set`, `--with` and `--without`."""
        rules = rules.settings.replaced(settings_of(self.settings), self.extensions)
        return self.switched(rules, self.powers_on, self.powers_off, "--with / --without")

    def switched(
        self, rules: AnyRules, on: Sequence[str], off: Sequence[str], flags: str
    ) -> AnyRules:
        """Switch powers on and off. `flags` names the flags that asked for it."""
        if not (on or off):
            return rules
        if not isinstance(rules, napoleon.Rules):
            raise RulesError(say("cli.error.no_powers", flags=flags))
        powers = (
            it for it in self.extensions if isinstance(it, napoleon.Power | napoleon.PowerCard)
        )
        own = {keyword(it.name): it for it in powers}
        added, dropped = (
            [rules.power_named(own.get(keyword(name), name)) for name in names]
            for names in (on, off)
        )
        if both := set(map(str, added)) & set(map(str, dropped)):
            raise RulesError(say("cli.error.on_and_off", power=min(both), flags=flags))
        rules = functools.reduce(napoleon.Rules.without_power, dropped, rules)
        return functools.reduce(napoleon.Rules.with_power, added, rules)

    def data(self, thing: object, names: Names = None) -> dict[str, Any]:
        """Convert anything that `dumps` takes to JSON data, with explanations."""
        from trickrules.records.json.writing import as_data

        return as_data(thing, lang=self.lang, names=names)

    def show(self, data: Callable[[], object], lines: Iterable[str]) -> None:
        """Print the lines, or with `--json` the data."""
        if self.as_json:
            echo_json(data())
        else:
            for line in lines:
                echo(line)

    def explain(self, error: TrickrulesError) -> str:
        """Word an error with flags in place of Python's keywords."""
        return explained(error, self.lang)

    def verdict_on(self, decision: Decision, names: Names = None) -> str:
        """Word a decision, starting with its verdict if it has one."""
        text = decision.explain(self.lang, names=names)
        if not isinstance(decision, Ruling):
            return text
        return self.tr("cli.headed", headline=wording.verdict(decision, self.tr), text=text)

    def rules_name(self, rules: GameRules) -> str:
        return wording.rules_name(rules, self.tr)

    def _chosen(self) -> AnyRules | None:
        if self.source:
            return self.named_rules(self.source)
        try:
            return self.named_rules(_usual_source()) if _usual_source() else None
        except TrickrulesError as error:
            raise RulesError(say("cli.error.default_rules", cause=error)) from None


def _usual_source() -> str:
    return os.environ.get("TRICKRULES_RULES", "").strip()


def settings_of(settings: Iterable[str]) -> dict[str, str]:
    """Read `option=value` flags as the arguments of `replace`."""
    options: dict[str, str] = {}
    for setting in settings:
        name, equals, value = half_width(setting).partition("=")
        if not equals:
            raise RulesError(say("cli.error.setting", text=quoted(setting)))
        if keyword(name) in options:
            raise RulesError(say("core.error.given_twice", name=keyword(name)))
        # A list may be typed as a file holds it: ranking=["mighty", "joker"].
        options[keyword(name)] = value.translate(dict.fromkeys(map(ord, "[]\"'")))
    return options


def _own_rules(path: str) -> list[NamedRule]:
    """Run a Python file, and return the own rules that its variables hold."""
    read_file(path)  # refuses a missing file or a folder as any other reader does
    # What the file prints must not spoil --json.
    with _blaming([path]), contextlib.redirect_stdout(sys.stderr):
        variables = runpy.run_path(path)
    found = [it for it in variables.values() if isinstance(it, NamedRule)]
    for rules in variables.values():
        found += rules.settings.named_rules() if isinstance(rules, GameRules) else []
    if not found:
        raise RulesError(say("cli.error.no_extensions", path=path))
    return found


@contextlib.contextmanager
def _blaming(extensions: Sequence[str]) -> Iterator[None]:
    """Turn an exception in the user's own code into an error that names its file and line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        places = [(it.filename, it.lineno) for it in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and extensions:
            places.append((error.filename or extensions[0], error.lineno or 1))
        for path, line in reversed(places):
            if path in extensions:
                text = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
                cause = say("core.error.at_line", line=line, cause=text)
                raise RulesError(say("core.error.at", place=path, cause=cause)) from None
        raise


def options(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Join click's options into one decorator, for several commands to share."""
    return lambda command: functools.reduce(lambda it, add: add(it), decorators[::-1], command)


def common_options(command: Command) -> Command:
    """Add the common options. The command is given a `Session` as its first argument."""
    repeatable = functools.partial(click.option, multiple=True)

    @click.option(
        "--rules",
        "source",
        metavar="NAME|FILE",
        help="Rules by name, or a house-rules file. By default, $TRICKRULES_RULES.",
    )
    @repeatable("--set", "settings", metavar="OPTION=VALUE", help="Change an option.")
    @repeatable("--with", "powers_on", metavar="POWER", help="Switch on a power or a power card.")
    @repeatable("--without", "powers_off", metavar="POWER", help="Switch a power off.")
    @repeatable("--extensions", metavar="FILE.py", help="Run a file of your own rules.")
    @click.option(
        "--encoding", metavar="NAME", help="How files are encoded, such as cp932 or cp950."
    )
    @click.option("--lang", metavar="en|ja|zh-Hant", help="The language. By default, the locale's.")
    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    @functools.wraps(command)
    def with_session(lang: str | None, extensions: tuple[str, ...], **arguments: Any) -> None:
        names = ("source", "settings", "powers_on", "powers_off", "encoding", "as_json")
        session = Session(
            tr=CommandTranslator(lang or locale_language()),
            extensions=tuple(rule for path in extensions for rule in _own_rules(path)),
            **{name: arguments.pop(name) for name in names},
        )
        # Every option that is a single `Path` is an output, and `-` is not a file.
        outputs = [it for it in arguments.values() if isinstance(it, Path) and str(it) != "-"]
        check_outputs(outputs, inputs=[session.source, _usual_source(), *extensions])
        # A file that is written to standard output must not be mixed with our own lines.
        is_taken = any(map(is_standard_output, outputs))
        with (
            _blaming(extensions),
            contextlib.redirect_stdout(sys.stderr if is_taken else sys.stdout),
        ):
            command(session, **arguments)

    return with_session


def example(*commands: str) -> str:
    """Return a command's epilog. `\\b` stops click from wrapping it."""
    return "\b\nExample:\n" + "\n".join(f"  trickrules {command}" for command in commands)
