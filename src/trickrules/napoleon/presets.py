"""The named rule sets of Napoleon. Their values are in `sources`."""

from __future__ import annotations

from collections.abc import Mapping

from trickrules.napoleon.rules import Rules

PRESETS: Mapping[str, Rules] = Rules._presets()
"""Every Napoleon preset, by name."""

JAPANESE = PRESETS["napoleon-jp"]
"""The preset `napoleon-jp`."""

TAIWANESE = PRESETS["napoleon-tw"]
"""The preset `napoleon-tw`."""
