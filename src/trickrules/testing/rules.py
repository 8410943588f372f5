"""Strategies for rules. Values come from the options' own declarations, so none is forgotten."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from hypothesis import reject
from hypothesis import strategies as st

from trickrules import napoleon, qk
from trickrules.core.errors import RulesError
from trickrules.core.kinds import Count, Kind, Several, Unsettable

Strategies = Mapping[str, st.SearchStrategy[Any]]

# Where the declared range is too wide to be played, or to matter.
_NAPOLEON: Strategies = {
    "removed_cards": st.lists(st.sampled_from(napoleon.JAPANESE.pack), max_size=8, unique=True),
    "point_ranks": st.sampled_from(["AKQJT", "AKQJ", "AKQ", "AKQJT98765432"]),
    "min_bid": st.integers(1, 13),
    "max_bid": st.none() | st.integers(13, 21),
    "forced_bid": st.none(),  # it is made to fit, below
    "joker_summons": st.lists(st.sampled_from(["3C", "3S", "trump 3", "trump 5"]), max_size=2),
}
_QK: Strategies = {
    "players": st.integers(2, 6),
    "hand_size": st.integers(1, 11),
    "cut_number": st.sampled_from([57, None, 9, 13]),
    "revolution_number": st.sampled_from([1729, None, 4, 11]),
}


def napoleon_rules() -> st.SearchStrategy[napoleon.Rules]:
    """Napoleon's presets, and any combination of its options."""
    return (
        st.sampled_from(list(napoleon.PRESETS.values())) | _varied_napoleon() | _varied_napoleon()
    )


def qk_rules() -> st.SearchStrategy[qk.Rules]:
    """QK's presets, and any combination of its options."""
    return st.sampled_from(list(qk.PRESETS.values())) | _varied_qk() | _varied_qk()


def any_rules() -> st.SearchStrategy[napoleon.Rules | qk.Rules]:
    """The rules of any game."""
    return napoleon_rules() | qk_rules()


@st.composite
def _varied_napoleon(draw: st.DrawFn) -> napoleon.Rules:
    base = draw(st.sampled_from(list(napoleon.PRESETS.values())))
    options = base._values() | draw(_changes(base._kinds(), _NAPOLEON))
    # Options that must fit each other are made to, so that few draws are thrown away.
    cards = 52 + options["jokers"] - len(options["removed_cards"])
    if options["hand_size"] is not None:
        options["hand_size"] = (cards - options["hand_size"] % 2) // options["players"]
    if options["all_pass"] == "forced":
        suit = draw(st.sampled_from(options["bid_suits"] or [None]))
        options["forced_bid"] = napoleon.Bid(draw(st.integers(1, 10)), suit)
    if options["discards_shown"] == "none":
        options["discarded_points_raise_contract"] = False
    try:
        return base.replace(**options)
    except RulesError:
        reject()


@st.composite
def _varied_qk(draw: st.DrawFn) -> qk.Rules:
    options = qk.STANDARD._values() | draw(_changes(qk.STANDARD._kinds(), _QK))
    cards = options["packs"] * (28 + 6 * options["even_copies"] + options["jokers"])
    options["hand_size"] = min(options["hand_size"], cards // options["players"])
    return qk.STANDARD.replace(**options)


def _changes(kinds: Mapping[str, Kind], special: Strategies) -> st.SearchStrategy[dict[str, Any]]:
    values = {name: special[name] if name in special else _values(kinds[name]) for name in kinds}
    return st.fixed_dictionaries({}, optional=values)


def _values(kind: Kind) -> st.SearchStrategy[Any]:
    match kind:
        case Unsettable():
            return st.none() | _values(kind.kind)
        case Count():
            return st.integers(kind.low, min(kind.high, kind.low + 4))
        case Several():
            return st.lists(_values(kind.member), unique=True)
    return st.sampled_from(kind.offered())  # with none to offer, this fails and is not passed over
