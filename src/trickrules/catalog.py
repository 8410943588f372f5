"""Every preset by name."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, overload

from trickrules import napoleon, qk
from trickrules.core.checks import did_you_mean
from trickrules.core.errors import RulesError
from trickrules.core.game import GameRules
from trickrules.core.i18n import say
from trickrules.core.text import keyword, quoted

AnyRules = napoleon.Rules | qk.Rules
AnyState = napoleon.State | qk.State

_BY_NAME: dict[str, AnyRules] = {**napoleon.PRESETS, **qk.PRESETS}

PRESETS: Mapping[str, GameRules] = MappingProxyType(_BY_NAME)
"""Every preset of every game, by name."""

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
    """The rules of this name, such as `napoleon-jp`, `napoleon-tw` or `qk`."""
    return named(name)


def named(name: object) -> AnyRules:
    text = name if isinstance(name, str) else ""
    if rules := _BY_NAME.get(keyword(text).replace("_", "-")):
        return rules
    raise RulesError(
        say("core.error.no_preset", name=quoted(name), hint=did_you_mean(text, PRESETS))
    )
