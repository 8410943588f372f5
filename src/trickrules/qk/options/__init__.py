"""The options of QK: their `fields`, their `values`, and the `changes` that may be written."""

from trickrules.qk.options.fields import Options
from trickrules.qk.options.values import (
    JokerFinish,
    LoneJoker,
    Penalty,
    PrimeFilter,
    Primes,
    ShortDeck,
)

__all__ = ["JokerFinish", "LoneJoker", "Options", "Penalty", "PrimeFilter", "Primes", "ShortDeck"]
