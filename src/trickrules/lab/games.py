"""One game, played by bots from its seed."""

from __future__ import annotations

import functools
import hashlib
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from attrs import frozen

from trickrules.bots import Bot, MonteCarlo, Planner, heuristic
from trickrules.catalog import AnyRules, AnyState
from trickrules.core.dealing import checked_seat, seed_bytes
from trickrules.core.errors import IllegalActionError, NotationError, RulesError, TrickrulesError
from trickrules.core.messages import say
from trickrules.core.ruling import Ruling
from trickrules.core.text import quoted

Bots = Bot | Sequence[Bot] | Mapping[int, Bot] | None
"""Bots as a caller may give them."""

MAX_STEPS = 2_000


class BotError(TrickrulesError):
    """A bot raised an exception, or gave an action that is illegal or cannot be read.

    Attributes:
        seed: The game's seed, for `replay`.
        seat: The bot's seat.
        step: How many actions came before. `replay(..., max_steps=step)` stops at that moment.
        ruling: The ruling on an illegal action, or else `None`.
    """

    def __init__(
        self, message: str, *, seed: int, seat: int, step: int, ruling: Ruling | None = None
    ) -> None:
        super().__init__(message)
        self.seed = seed
        self.seat = seat
        self.step = step
        self.ruling = ruling

    def __reduce__(self) -> tuple[Callable[..., BotError], tuple[Any, ...]]:
        facts = {name: getattr(self, name) for name in ("seed", "seat", "step", "ruling")}
        return functools.partial(type(self), **facts), self.args


@frozen
class Setting:
    """Rules, and a bot for each seat."""

    rules: AnyRules
    bots: tuple[Bot, ...]

    @classmethod
    def of(cls, rules: object, bots: Bots) -> Setting:
        rules = checked_rules(rules)
        return cls(rules, _seated(bots, rules.players))

    def play(self, seed: int, max_steps: int) -> AnyState:
        """The game at its end, or at the step limit."""
        state: Any = self.rules.deal(seed)
        # A stream a seat, so that one bot's appetite does not change another's luck.
        rngs = [Random(f"{seed:x} seat {seat}") for seat in range(len(self.bots))]
        for step in range(max_steps):
            if (seat := state.to_act) is None:
                break
            try:
                action = self.bots[seat](state.view(seat), rngs[seat])
            except Exception as error:
                raise self._fault(seed, seat, step, f"raised {error!r}.") from error
            try:
                state = state.apply(action)
            except IllegalActionError as error:
                deed = f"chose {str(action)!r}, which is illegal ({error.ruling.rule}). {error}"
                raise self._fault(seed, seat, step, deed, error.ruling) from None
            except NotationError as error:
                raise self._fault(seed, seat, step, f"gave no action. {error}") from None
            except Exception as error:  # from a user's own rule
                cause = f"In the game with seed {seed}, the rules raised {error!r}."
                raise RulesError(cause) from error
        final: AnyState = state
        return final

    def _fault(
        self, seed: int, seat: int, step: int, deed: str, ruling: Ruling | None = None
    ) -> BotError:
        name = getattr(self.bots[seat], "__name__", None) or quoted(self.bots[seat])
        message = f"In the game with seed {seed}, at step {step}, seat {seat} ({name}) {deed}"
        return BotError(message, seed=seed, seat=seat, step=step, ruling=ruling)


def checked_rules(rules: object) -> AnyRules:
    if isinstance(rules, AnyRules):
        return rules
    raise RulesError(f"Expected rules, such as trickrules.preset('qk'), not {quoted(rules)}.")


def first_seed(seed: object) -> int:
    """Where a run's games start counting, so that runs with nearby seeds share none.

    It has at most 15 digits, which is all that a spreadsheet keeps.
    """
    return int.from_bytes(hashlib.shake_256(b"run:" + seed_bytes(seed)).digest(6))


def _seated(bots: Bots, players: int) -> tuple[Bot, ...]:
    if bots is None or callable(bots):
        bots = [heuristic if bots is None else bots] * players
    elif isinstance(bots, Mapping):
        chosen = {checked_seat("A key of bots", seat, players): bot for seat, bot in bots.items()}
        bots = [chosen.get(seat, heuristic) for seat in range(players)]
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise NotationError(
            f"bots must be a bot, a list with one a seat, or a dict by seat, not {quoted(bots)}."
        )
    if len(bots) != players:
        raise RulesError(say("lab.error.bots", players=players, count=len(bots)))
    for seat, bot in enumerate(bots):
        if isinstance(bot, type) and issubclass(bot, MonteCarlo | Planner):
            raise NotationError(f"That is a class of bots. Make one: {bot.__name__}().")
        if not callable(bot):
            raise NotationError(
                f"The bot of seat {seat} must be a function (view, rng), not {quoted(bot)}."
            )
    return tuple(bots)
