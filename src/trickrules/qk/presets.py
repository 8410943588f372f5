"""The named rule sets of QK. Records name them, so none may ever change."""

from trickrules.qk.rules import Rules

STANDARD = Rules()
"""The preset `qk`."""

_ONLINE = Rules(short_deck="forgive")

_SAPPORO = Rules(sweep="shuffled")

PRESETS = Rules._named(
    {
        "qk": STANDARD,
        "qk-online": _ONLINE,
        "qk-quadruplet": _ONLINE.replace(primes="quadruplet"),
        "qk-sapporo": _SAPPORO,
        "qk-sapporo-light": _SAPPORO.replace(
            hand_size=7, even_copies=3, max_cards=6, hand_limit=20
        ),
        "qk-composite": _ONLINE.replace(composites_only="forfeit", stalemate=False),
        "qk-semiprime": _ONLINE.replace(
            primes="semiprime",
            trivial_factors="foul",
            lone_joker="strongest_unless_factored",
            stalemate=False,
        ),
    }
)
"""Every QK preset, by name."""
