"""Every preset by name."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, overload

from trickrules import napoleon, qk
from trickrules.core.errors import RulesError
from trickrules.core.text import did_you_mean, keyword, quoted

AnyRules = napoleon.Rules | qk.Rules
AnyState = napoleon.State | qk.State

PRESETS: Mapping[str, AnyRules] = MappingProxyType({**napoleon.PRESETS, **qk.PRESETS})
"""Every preset of every game, by name."""

_NapoleonName = Literal[
    "napoleon-jp", "napoleon-jp-common", "napoleon-jp-joker", "napoleon-tw", "napoleon-tw-bridge"
]


@overload
def preset(name: _NapoleonName) -> napoleon.Rules: ...
@overload
def preset(name: Literal["qk", "qk-online", "qk-quadruplet"]) -> qk.Rules: ...
@overload
def preset(name: str) -> AnyRules: ...
def preset(name: str) -> AnyRules:
    """The rules of this name, such as `napoleon-jp`, `napoleon-tw` or `qk`."""
    text = name if isinstance(name, str) else ""
    if rules := PRESETS.get(keyword(text).replace("_", "-")):
        return rules
    raise RulesError(f"There is no preset {quoted(name)}. {did_you_mean(text, PRESETS)}")
