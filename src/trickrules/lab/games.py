"""One game, played by bots from its seed."""

from __future__ import annotations

import functools
import hashlib
from collections import deque
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from attrs import frozen

from trickrules.bots import Bot
from trickrules.catalog import AnyRules
from trickrules.core.dealing import seed_bytes
from trickrules.core.errors import IllegalActionError, NotationError, RulesError, TrickrulesError
from trickrules.core.ruling import Ruling
from trickrules.core.text import quoted
from trickrules.lab.contracts import Contract
from trickrules.lab.seating import ByRole
from trickrules.lab.starts import Starts, begun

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
    """All but the seed that decides a game.

    Attributes:
        rules: The rules.
        bots: A bot for each seat.
        rotates: Whether the bots move on one seat with each seed.
        start: What is given of the deal.
        leader: The setting whose auction, trump and call are played.
    """

    rules: AnyRules
    bots: tuple[Bot, ...]
    rotates: bool = False
    start: Starts = None
    leader: Setting | None = None

    def shift(self, seed: int) -> int:
        """How many seats to the left of its own each bot sits."""
        return seed % len(self.bots) if self.rotates else 0

    def play(self, seed: int, max_steps: int) -> Any:
        """The game at its end or at the step limit. `None` if its leader's contract is illegal."""
        state, contract = begun(self.rules, self.start, seed)
        game = _Game(self, seed)
        if self.leader is None:
            [last] = deque(game.states(state, contract, max_steps), maxlen=1)
            return last
        contract, game.luck = self.leader._contract(seed, max_steps)
        try:
            [last] = deque(game.states(state, contract, max_steps), maxlen=1)
        except IllegalActionError:
            return None
        is_cut_short = last.phase not in ("play", "over")
        return last if is_cut_short or contract.is_kept_by(last) else None

    def _contract(self, seed: int, max_steps: int) -> tuple[Contract, _Luck]:
        game, states, luck = _Game(self, seed), [], {}
        for state in game.states(*begun(self.rules, self.start, seed), max_steps):
            states.append(state)
            if state.phase in ("exchange", "play"):
                luck[state.phase, state.trump] = [rng.getstate() for rng in game.rngs]
            if state.phase == "play":
                break
        return Contract.of(states), luck


_Luck = dict[tuple[str, str], list[Any]]
"""How a leader's streams stood as each phase began, with its trump."""


class _Game:
    def __init__(self, setting: Setting, seed: int) -> None:
        seats, shift = range(len(setting.bots)), setting.shift(seed)
        self.seed = seed
        self.bots = [setting.bots[seat - shift] for seat in seats]
        # A stream a seat, so that one bot's appetite does not change another's luck.
        self.rngs = [Random(f"{seed:x} seat {seat}") for seat in seats]
        self.luck: _Luck = {}

    def states(self, state: Any, contract: Contract | None, max_steps: int) -> Iterator[Any]:
        """Each state in turn. Only what the contract asks for raises `IllegalActionError`."""
        yield state
        if contract and state.phase == "auction":
            yield (state := contract.won(state))
        for step in range(max_steps):
            if state.is_over:
                return
            if self.luck and (luck := self.luck.pop((state.phase, state.trump), None)):
                for rng, stood in zip(self.rngs, luck, strict=True):
                    rng.setstate(stood)
            if contract is None:
                state = self._after_bot(state, step)
            elif action := contract.dictated(state):
                state = state.apply(action)
            else:
                state = contract.held_to(state, self._after_bot(state, step))
            yield state

    def _after_bot(self, state: Any, step: int) -> Any:
        seat = state.to_act
        try:
            action = self.bots[seat](state.view(seat), self.rngs[seat])
        except Exception as error:
            raise self._fault(state, step, f"raised {error!r}.") from error
        try:
            return state.apply(action)
        except IllegalActionError as error:
            deed = f"chose {str(action)!r}, which is illegal ({error.ruling.rule}). {error}"
            raise self._fault(state, step, deed, error.ruling) from None
        except NotationError as error:
            raise self._fault(state, step, f"gave no action. {error}") from None
        except Exception as error:  # from a user's own rule
            cause = f"In the game with seed {self.seed}, the rules raised {error!r}."
            raise RulesError(cause) from error

    def _fault(self, state: Any, step: int, deed: str, ruling: Ruling | None = None) -> BotError:
        seed, seat = self.seed, state.to_act
        bot = self.bots[seat]
        bot = bot.bot_for(state.view(seat)) if isinstance(bot, ByRole) else bot
        name = getattr(bot, "__name__", None) or quoted(bot)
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
