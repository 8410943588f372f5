"""The named rule sets of QK. Records name them, so none may ever change."""

from trickrules.qk.rules import Rules

STANDARD = Rules()
"""The preset `qk`."""

_ONLINE = Rules(short_deck="forgive")

PRESETS = Rules._named(
    {"qk": STANDARD, "qk-online": _ONLINE, "qk-quadruplet": _ONLINE.replace(primes="quadruplet")}
)
"""Every QK preset, by name."""
