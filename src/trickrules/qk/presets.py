"""The named rule sets of QK."""

from __future__ import annotations

from collections.abc import Mapping

from trickrules.qk.rules import Rules

PRESETS: Mapping[str, Rules] = Rules._presets()
"""Every QK preset, by name."""

STANDARD = PRESETS["qk"]
"""The preset `qk`."""
