"""The named rule sets of QK."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from trickrules.qk.rules import Rules

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {name: Rules._preset(name) for name in Rules._sources}
)
"""Every QK preset, by name."""

STANDARD = PRESETS["qk"]
"""The preset `qk`."""
