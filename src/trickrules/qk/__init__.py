"""QK (素数大富豪, Prime Daifugo)."""

from trickrules.qk.actions import Action, Discard, Draw, Pass, Play
from trickrules.qk.book.ruling import Ruling
from trickrules.qk.cards import Card
from trickrules.qk.engine.table import Phase
from trickrules.qk.events import (
    Dealt,
    Discarded,
    Drew,
    Ended,
    Event,
    FieldCleared,
    Fouled,
    Passed,
    Played,
    Revolved,
    TwinLocked,
    WentOut,
)
from trickrules.qk.options import JokerFinish, LoneJoker, Penalty, PrimeFilter, Primes, ShortDeck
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
    "Dealt",
    "Discard",
    "Discarded",
    "Draw",
    "Drew",
    "Ended",
    "Event",
    "FieldCleared",
    "Fouled",
    "JokerFinish",
    "LoneJoker",
    "Pass",
    "Passed",
    "Penalty",
    "Phase",
    "Play",
    "Played",
    "PrimeFilter",
    "Primes",
    "Result",
    "Revolved",
    "Rules",
    "Ruling",
    "ShortDeck",
    "State",
    "TwinLocked",
    "View",
    "WentOut",
]
