"""The rules of Japanese Napoleon, Taiwanese Napoleon and QK, with local rules as options."""

from importlib import import_module
from typing import TYPE_CHECKING

from trickrules import _migration, napoleon, qk
from trickrules.catalog import PRESETS, preset
from trickrules.core.draft import Draft
from trickrules.core.errors import (
    IllegalActionError,
    NotationError,
    RecordError,
    RulesError,
    SearchLimitError,
    TrickrulesError,
)
from trickrules.core.forms import Option
from trickrules.core.game import GameResult, GameRules, GameState, GameView
from trickrules.core.i18n import Message
from trickrules.core.pickling import publish
from trickrules.core.ruling import Ruling, UndecidedError, Verdict
from trickrules.disputes.changes import Agreement, Change, what_would_change, where_rules_differ
from trickrules.match.match import Match
from trickrules.match.standings import MatchView
from trickrules.records.api import (
    dumps,
    json_schema,
    load_rules,
    loads,
    read_match,
    read_record,
    read_records,
    write_match,
    write_record,
)
from trickrules.records.record import Record

__all__ = [
    "PRESETS",
    "Agreement",
    "Change",
    "Draft",
    "GameResult",
    "GameRules",
    "GameState",
    "GameView",
    "IllegalActionError",
    "Match",
    "MatchView",
    "Message",
    "NotationError",
    "Option",
    "Record",
    "RecordError",
    "RulesError",
    "Ruling",
    "SearchLimitError",
    "TrickrulesError",
    "UndecidedError",
    "Verdict",
    "dumps",
    "json_schema",
    "load_rules",
    "loads",
    "napoleon",
    "preset",
    "qk",
    "read_match",
    "read_record",
    "read_records",
    "what_would_change",
    "where_rules_differ",
    "write_match",
    "write_record",
]
__version__ = "0.3.0"
_ON_DEMAND = ("analysis", "bots", "lab", "pictures")

if TYPE_CHECKING:
    from trickrules import analysis as analysis
    from trickrules import bots as bots
    from trickrules import lab as lab
    from trickrules import pictures as pictures
else:

    def __getattr__(name):
        """Import a slow package when it is first used, so that `import trickrules` stays quick."""
        if name in _ON_DEMAND:
            return import_module(f"trickrules.{name}")
        raise AttributeError(f"module 'trickrules' has no attribute {name!r}")


publish(globals())

_migration.install()
