"""Japanese Napoleon (ナポレオン) and Taiwanese Napoleon (拿破崙): one engine, other options."""

from trickrules.napoleon.actions import Action, Bid, Call, Discard, NameTrump, Order, Pass, Play
from trickrules.napoleon.cards import Card, Suit
from trickrules.napoleon.events import (
    AuctionWon,
    BidMade,
    BlindOpened,
    BlindTaken,
    Called,
    ContractRaised,
    Dealt,
    Discarded,
    Ended,
    Event,
    Ordered,
    Passed,
    Played,
    SidesRevealed,
    TrickWon,
    TrumpNamed,
)
from trickrules.napoleon.powers import TrickSoFar
from trickrules.napoleon.presets import JAPANESE, PRESETS, TAIWANESE
from trickrules.napoleon.rules import Rules
from trickrules.napoleon.scoring import Outcome, Result, Role, Settlement
from trickrules.napoleon.state import State
from trickrules.napoleon.table import Phase
from trickrules.napoleon.trick import Trick
from trickrules.napoleon.values import Power, Scoring
from trickrules.napoleon.view import View

__all__ = [
    "JAPANESE",
    "PRESETS",
    "TAIWANESE",
    "Action",
    "AuctionWon",
    "Bid",
    "BidMade",
    "BlindOpened",
    "BlindTaken",
    "Call",
    "Called",
    "Card",
    "ContractRaised",
    "Dealt",
    "Discard",
    "Discarded",
    "Ended",
    "Event",
    "NameTrump",
    "Order",
    "Ordered",
    "Outcome",
    "Pass",
    "Passed",
    "Phase",
    "Play",
    "Played",
    "Power",
    "Result",
    "Role",
    "Rules",
    "Scoring",
    "Settlement",
    "SidesRevealed",
    "State",
    "Suit",
    "Trick",
    "TrickSoFar",
    "TrickWon",
    "TrumpNamed",
    "View",
]
