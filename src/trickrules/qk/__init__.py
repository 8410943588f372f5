"""QK (素数大富豪, Prime Daifugo)."""

from trickrules.core.pickling import publish
from trickrules.qk.actions import Action, Discard, Draw, Pass, Play, Resign, Stop
from trickrules.qk.cards import Card, CardTuple
from trickrules.qk.draft import Draft
from trickrules.qk.events import (
    Dealt,
    Discarded,
    Drew,
    Ended,
    Event,
    FieldCleared,
    Fouled,
    Lost,
    Passed,
    Played,
    Resigned,
    Result,
    Revolved,
    SetUp,
    Stopped,
    TwinLocked,
    WentOut,
)
from trickrules.qk.laws.ruling import Ruling
from trickrules.qk.options import (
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
from trickrules.qk.public_state import Phase
from trickrules.qk.rules import PRESETS, STANDARD, Rules
from trickrules.qk.search import Search
from trickrules.qk.state import State, View

__all__ = [
    "PRESETS",
    "STANDARD",
    "Action",
    "Card",
    "CardTuple",
    "CompositesOnly",
    "Dealt",
    "Discard",
    "Discarded",
    "Draft",
    "Draw",
    "Drew",
    "Ended",
    "Event",
    "FieldCleared",
    "Fouled",
    "JokerFinish",
    "JokerPair",
    "LoneJoker",
    "Lost",
    "Pass",
    "Passed",
    "Penalty",
    "Phase",
    "Play",
    "Played",
    "PrimeFilter",
    "Primes",
    "Resign",
    "Resigned",
    "Result",
    "Revolved",
    "Rules",
    "Ruling",
    "Search",
    "SetUp",
    "ShortDeck",
    "State",
    "Stop",
    "Stopped",
    "Sweep",
    "TrivialFactors",
    "TwinLocked",
    "View",
    "WentOut",
]
publish(globals())
