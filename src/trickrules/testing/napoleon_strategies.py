"""Random rules and actions of Napoleon."""

from random import Random
from typing import Any

from hypothesis import reject
from hypothesis import strategies as st

from trickrules import napoleon
from trickrules.core.errors import RulesError
from trickrules.testing.declared import Strategies, changes, some_cards

_SCORES = st.lists(st.integers(-9, 9), min_size=5, max_size=5)
# Where the declared range is too wide to be played, or to matter.
_NAPOLEON: Strategies = {
    "removed_cards": st.lists(st.sampled_from(napoleon.JAPANESE.pack), max_size=8, unique=True),
    "point_ranks": st.sampled_from(["AKQJT", "AKQJ", "AKQ", "AKQJT98765432"]),
    "min_bid": st.integers(1, 13),
    "max_bid": st.none() | st.integers(13, 21),
    "forced_bid": st.none(),  # it is made to fit, below
    "joker_summons": st.lists(st.sampled_from(["3C", "3S", "trump 3", "trump 5"]), max_size=2),
    "bans": st.just(()),  # a user's own rules cannot be loaded without them
    "scores_won": _SCORES,
    "scores_lost": _SCORES,
    "scores_all_points": st.just(()) | _SCORES,
}


def napoleon_rules() -> st.SearchStrategy[napoleon.Rules]:
    """Napoleon's presets, and any combination of its options."""
    return (
        st.sampled_from(list(napoleon.PRESETS.values())) | _varied_napoleon() | _varied_napoleon()
    )


@st.composite
def _varied_napoleon(draw: st.DrawFn) -> napoleon.Rules:
    base = draw(st.sampled_from(list(napoleon.PRESETS.values())))
    options = base._values() | draw(changes(base._kinds(), _NAPOLEON))
    # Options that must fit each other are made to, so that few draws are thrown away.
    cards = 52 + options["jokers"] - len(options["removed_cards"])
    if options["hand_size"] is not None:
        options["hand_size"] = (cards - options["hand_size"] % 2) // options["players"]
    if options["all_pass"] == "forced":
        suit = draw(st.sampled_from(options["bid_suits"] or [None]))
        options["forced_bid"] = napoleon.Bid(draw(st.integers(1, 10)), suit)
    if options["discards_shown"] == "none":
        options["discarded_points_raise_contract"] = False
    if options["scoring"] == "table":
        options |= {name: options[name] or draw(_SCORES) for name in ("scores_won", "scores_lost")}
    try:
        return base.replace(**options)
    except RulesError:
        reject()


def any_action(state: Any, rng: Random) -> napoleon.Action:
    [card], suit = some_cards(state, rng, 1), rng.choice(list(napoleon.Suit))
    size = state.rules.blind_size + rng.choice([0, 0, 0, 1])
    order = rng.choice([None, None, *napoleon.Order])
    candidates: dict[str, list[napoleon.Action]] = {
        "auction": [
            napoleon.Pass() if rng.random() < 0.7 else napoleon.Misdeal(),
            napoleon.Bid(rng.randint(0, 22), rng.choice([None, suit, suit])),
        ],
        "trump": [napoleon.NameTrump(suit)],
        "call": [napoleon.Call(card), napoleon.Call(rng.choice(["BJ", "LJ", "AS"]))],
        "exchange": [napoleon.NameTrump(suit), napoleon.Discard(some_cards(state, rng, size))],
        "play": [napoleon.Play(card), napoleon.Play(card, rng.choice([None, suit]), order)],
    }
    is_timely = state.phase in candidates and rng.random() < 0.85
    return rng.choice(candidates[state.phase if is_timely else rng.choice(list(candidates))])


def odd_move(state: Any, rng: Random) -> tuple[int | None, napoleon.Action]:
    """A seat, and an action that uniform play seldom takes. It may be illegal."""
    seat = rng.randrange(state.rules.players)
    if state.action_count and rng.random() < 0.01:
        return seat, napoleon.Resign()
    if state.rules.bid_order == "free" and (choices := state.legal_actions(seat=seat)):
        return seat, rng.choice(choices[:3])
    return None, napoleon.Pass()
