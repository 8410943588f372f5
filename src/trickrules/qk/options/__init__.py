"""The options of QK: their `fields`, their `values`, and the `changes` that may be written."""

from trickrules.qk.options.fields import Options
from trickrules.qk.options.values import (
    CompositesOnly,
    JokerFinish,
    JokerPair,
    LoneJoker,
    Penalty,
    PrimeFilter,
    Primes,
    ShortDeck,
    Sweep,
    TrivialFactors,
)

__all__ = [
    "CompositesOnly",
    "JokerFinish",
    "JokerPair",
    "LoneJoker",
    "Options",
    "Penalty",
    "PrimeFilter",
    "Primes",
    "ShortDeck",
    "Sweep",
    "TrivialFactors",
]
