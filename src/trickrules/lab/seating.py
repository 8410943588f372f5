"""Which bot sits where."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import attrs

from trickrules import napoleon
from trickrules.bots import Bot, ClubPlayer, Expert, Learner, Planner, heuristic
from trickrules.catalog import AnyRules
from trickrules.core.dealing import checked_seat
from trickrules.core.errors import NotationError, RulesError
from trickrules.core.messages import say
from trickrules.core.text import did_you_mean, quoted
from trickrules.lab.extra import is_installed

Bots = Bot | Sequence[Bot] | Mapping[int, Bot] | Mapping[str, Bot] | None
"""Bots as a caller may give them."""

_ROLES = ("bidder", "napoleon", "adjutant", "ally")

PANELS: Mapping[str, Mapping[str, Bot]] = {
    "napoleon": {
        "learner": Learner(),
        "learner:1": Learner(boldness=1),
        "heuristic": heuristic,
        # Without Numba the expert would turn minutes into hours.
        **({"expert": Expert()} if is_installed("numba") else {}),
    },
    "qk": {
        "club": ClubPlayer(),
        "club:0.5": ClubPlayer(repertoire=0.5),
        "planner:3": Planner(max_size=3),
        "planner:4": Planner(),
    },
}
"""Bots of unlike styles, by their names in the command. The first is each game's default."""


def default_bot(rules: AnyRules) -> Bot:
    return next(iter(PANELS[rules._game].values()))


@attrs.frozen
class ByRole:
    """A seat is a bidder until it knows its role."""

    bidder: Bot
    napoleon: Bot
    adjutant: Bot
    ally: Bot

    def __call__(self, view: Any, rng: Random) -> Any:
        return self.bot_for(view)(view, rng)

    def bot_for(self, view: Any) -> Bot:
        bot: Bot = getattr(self, view.role or "bidder")
        return bot


def seated(bots: Bots, rules: AnyRules) -> tuple[Bot, ...]:
    players, default = rules.players, default_bot(rules)
    if bots is None or callable(bots):
        bots = [default if bots is None else bots] * players
    elif isinstance(bots, Mapping) and any(isinstance(key, str) for key in bots):
        bots = [_by_role(bots, rules)] * players
    elif isinstance(bots, Mapping):
        chosen = {checked_seat("A key of bots", seat, players): bot for seat, bot in bots.items()}
        bots = [chosen.get(seat, default) for seat in range(players)]
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise NotationError(
            "bots must be a bot, a list with one a seat, or a dict by seat or by role, "
            f"not {quoted(bots)}."
        )
    if len(bots) != players:
        raise RulesError(say("lab.error.bots", players=players, count=len(bots)))
    return tuple(_checked(bot, f"seat {seat}") for seat, bot in enumerate(bots))


def _by_role(bots: Mapping[Any, Bot], rules: AnyRules) -> ByRole:
    if not isinstance(rules, napoleon.Rules):
        raise RulesError(say("lab.error.no_roles"))
    for role in bots:
        if role not in _ROLES:
            hint = did_you_mean(str(role), _ROLES)
            raise NotationError(say("lab.error.no_role", name=quoted(role), hint=hint))
    return ByRole(*(_checked(bots.get(role, default_bot(rules)), role) for role in _ROLES))


def _checked(bot: Bot, place: str) -> Bot:
    if isinstance(bot, type) and bot.__module__.startswith("trickrules.bots"):
        raise NotationError(f"That is a class of bots. Make one: {bot.__name__}().")
    if not callable(bot):
        raise NotationError(
            f"The bot of {place} must be a function (view, rng), not {quoted(bot)}."
        )
    return bot
