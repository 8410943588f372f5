"""QK (素数大富豪, Prime Daifugo)."""

from trickrules.qk.actions import Action, Discard, Draw, Pass, Play
from trickrules.qk.cards import Card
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
from trickrules.qk.options import PrimeFilter
from trickrules.qk.presets import PRESETS, STANDARD
from trickrules.qk.result import Result
from trickrules.qk.rules import Rules
from trickrules.qk.ruling import Ruling
from trickrules.qk.state import State
from trickrules.qk.table import Phase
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
    "Pass",
    "Passed",
    "Phase",
    "Play",
    "Played",
    "PrimeFilter",
    "Result",
    "Revolved",
    "Rules",
    "Ruling",
    "State",
    "TwinLocked",
    "View",
    "WentOut",
]
