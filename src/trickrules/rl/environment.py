"""A game behind PettingZoo's turn-based interface. A step is one tap."""

from __future__ import annotations

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from trickrules.core.checks import whole
from trickrules.core.dealing import seed_bytes
from trickrules.core.draft import Draft
from trickrules.core.errors import NotationError
from trickrules.core.game import GameRules, GameState
from trickrules.core.text import quoted
from trickrules.rl.observations import VERSION, layout, observe


def env(rules: GameRules, *, max_actions: int = 2_000, render_mode: str | None = None) -> Any:
    """Make a PettingZoo AEC environment for any rules.

    Its agents are `player_0` and on, and seat 0 goes first. An action is a place in `rules.taps`,
    so an agent keeps the turn until its taps make a move. One that the `action_mask` does not allow
    raises an error and changes nothing. The only reward is each seat's score, at the end.

    `reset(seed=7)` deals `rules.deal(7)`, and fixes the deals of later resets too.
    `reset(options={"start": state})` starts from a state. `env.game` is the whole state, secrets
    included, for records and pictures.

    Args:
        rules: The rules of either game.
        max_actions: After so many moves a game is truncated, with no reward. QK can go on for ever.
        render_mode: With `ansi`, `render()` tells the game so far as a spectator saw it.
    """
    return OrderEnforcingWrapper(_Environment(rules, max_actions, render_mode))


class _Environment(AECEnv):  # type: ignore[misc]
    metadata: dict[str, Any] = {  # noqa: RUF012  # PettingZoo reads and sets it
        "name": f"trickrules_v{VERSION}",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }
    game: GameState
    _draft: Draft

    def __init__(self, rules: GameRules, max_actions: int, render_mode: str | None) -> None:
        super().__init__()
        size = max(part.stop for part in layout(rules).values())
        if render_mode not in (None, "ansi"):
            raise NotationError(f"render_mode must be 'ansi' or None, not {quoted(render_mode)}.")
        self.rules, self.render_mode = rules, render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self._max_actions = whole("max_actions", max_actions, 1)
        self._deals: Random | None = None
        taps = len(rules.taps)
        self.action_spaces = {agent: spaces.Discrete(taps) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (taps,), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        start = (options or {}).get("start")
        fits = isinstance(start, GameState) and start.rules == self.rules and not start.is_over
        if start is not None and not fits:
            raise NotationError(f"start must be a game under way by these rules: {quoted(start)}.")
        if seed is not None:
            self._deals = Random(seed_bytes(seed))
        elif self._deals:
            seed = self._deals.getrandbits(128)
        self.game = start or self.rules.deal(seed)
        self._actions_left = self._max_actions
        self.agents = list(self.possible_agents)
        self.rewards: dict[str, float] = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._begin_turn()

    def observe(self, agent: str) -> dict[str, np.ndarray[Any, Any]]:
        seat = self.possible_agents.index(agent)
        is_tapping = seat == self.game.to_act and self._actions_left > 0
        seen = observe(self._draft if is_tapping else self.game.view(seat).draft())
        # A free auction would let any seat speak, but here seats speak in turn.
        seen["action_mask"] *= is_tapping
        return seen

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if getattr(action, "shape", None) == ():
            action = action.item()  # what a model gives: an array or a tensor of one number
        taps = self.rules.taps
        self._draft = self._draft.add(taps[whole("action", action, 0, len(taps) - 1)])
        if self._draft.action is None:
            return
        self.game = self.game.apply(self._draft.action)
        self._actions_left -= 1
        if result := self.game.result:
            self.rewards = dict(zip(self.agents, result.scores, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif not self._actions_left:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self._begin_turn()

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        return "\n".join(event.explain() for event in self.game.view(None).events)

    def close(self) -> None:
        pass

    def _begin_turn(self) -> None:
        seat = self.game.to_act
        assert seat is not None
        self.agent_selection: str = self.possible_agents[seat]
        self._draft = self.game.view(seat).draft()
