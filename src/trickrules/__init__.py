"""The rules of Japanese Napoleon, Taiwanese Napoleon and QK, with local rules as options."""

from trickrules import napoleon, qk
from trickrules.catalog import PRESETS, preset
from trickrules.core.errors import (
    IllegalActionError,
    NotationError,
    RecordError,
    RulesError,
    SearchLimitError,
    TrickrulesError,
)
from trickrules.core.game import GameResult, GameRules, GameState, GameView
from trickrules.core.ruling import Ruling, Verdict
from trickrules.disputes import Agreement, Change, what_would_change, where_rules_differ

__all__ = [
    "PRESETS",
    "Agreement",
    "Change",
    "GameResult",
    "GameRules",
    "GameState",
    "GameView",
    "IllegalActionError",
    "NotationError",
    "RecordError",
    "RulesError",
    "Ruling",
    "SearchLimitError",
    "TrickrulesError",
    "Verdict",
    "napoleon",
    "preset",
    "qk",
    "what_would_change",
    "where_rules_differ",
]
