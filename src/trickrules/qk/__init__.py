"""QK (素数大富豪, Prime Daifugo)."""

from trickrules.qk.actions import Action, Discard, Draw, Pass, Play, Resign, Stop
from trickrules.qk.book.ruling import Ruling
from trickrules.qk.cards import Card
from trickrules.qk.draft import Draft
from trickrules.qk.engine.table import Phase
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
    Revolved,
    SetUp,
    Stopped,
    TwinLocked,
    WentOut,
)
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
from trickrules.qk.presets import PRESETS, STANDARD
from trickrules.qk.result import Result
from trickrules.qk.rules import Rules
from trickrules.qk.state import State
from trickrules.qk.view import View

__all__ = [
    "PRESETS",
    "STANDARD",
    "Action",
    "Card",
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
