"""Rule sets by name: the presets, and the documented tables in `tables/`."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, overload

from trickrules import napoleon, qk
from trickrules.core.checks import did_you_mean
from trickrules.core.errors import RulesError
from trickrules.core.game import GameRules
from trickrules.core.i18n import LANGUAGES, Translator, say
from trickrules.core.parse_words import folded
from trickrules.core.text import keyword, quoted

AnyRules = napoleon.Rules | qk.Rules
AnyState = napoleon.State | qk.State

_BY_NAME: dict[str, AnyRules] = {**napoleon.PRESETS, **qk.PRESETS}

PRESETS: Mapping[str, GameRules] = MappingProxyType(_BY_NAME)
"""Every preset of every game, by name."""

# Each game goes by its plain name in its own country.
_OWN_NAMES = {
    "napoleon-jp": "ナポレオン|日本式ナポレオン",
    "napoleon-tw": "拿破崙|臺灣拿破崙|台湾拿破崙|台湾式ナポレオン",
    "qk": "素数大富豪|質數大富豪|Prime Daifugo",
}

_NapoleonName = Literal[
    "napoleon-jp", "napoleon-jp-common", "napoleon-jp-joker", "napoleon-tw", "napoleon-tw-bridge"
]
_QKName = Literal[
    "qk",
    "qk-online",
    "qk-quadruplet",
    "qk-sapporo",
    "qk-sapporo-light",
    "qk-composite",
    "qk-semiprime",
]


@overload
def preset(name: _NapoleonName) -> napoleon.Rules: ...
@overload
def preset(name: _QKName) -> qk.Rules: ...
@overload
def preset(name: str) -> GameRules: ...
def preset(name: str) -> GameRules:
    """Return the rules of this name.

    It may be a preset such as `napoleon-tw`, a documented table such as `gamefarm`, the title of
    either in any language, or a game's own name such as `素数大富豪`.
    """
    return named(name)


def named(name: object) -> AnyRules:
    text = name if isinstance(name, str) else ""
    if found := find(text):
        return _BY_NAME.get(found) or tables()[found]
    hint = did_you_mean(text, [*PRESETS, *tables()])
    if keyword(text) == "napoleon":  # it is the English name of two games
        hint = say("core.error.choose_from", names=", ".join(napoleon.PRESETS))
    raise RulesError(say("core.error.no_preset", name=quoted(name), hint=hint))


def find(text: str) -> str | None:
    """Return the name of the preset or the table that a player means, if there is one."""
    name = keyword(text).replace("_", "-")
    return name if name in PRESETS or name in tables() else _titles().get(folded(text))


@functools.cache
def tables(game: str | None = None) -> Mapping[str, AnyRules]:
    """Return the rules of programs, sites and tournaments, for every game or for one."""
    import tomllib
    from importlib import resources

    if game:
        return {name: rules for name, rules in tables().items() if rules.game == game}
    found = {}
    for file in sorted((resources.files("trickrules") / "tables").iterdir(), key=str):
        if file.name.endswith(".toml"):
            options = tomllib.loads(file.read_text(encoding="utf-8"))
            base = _BY_NAME[options.pop("preset")]
            found[file.name.removesuffix(".toml")] = base.replace(**options)
    return found


@functools.cache
def _titles() -> dict[str, str]:
    titles = {
        Translator(lang)(f"{rules.game}.preset.{name}.title"): name
        for name, rules in {**tables(), **PRESETS}.items()
        for lang in LANGUAGES
    }
    titles |= {title: name for name, own in _OWN_NAMES.items() for title in own.split("|")}
    return {folded(title): name for title, name in titles.items()}
