"""The same environment, for libraries that ask the agents one at a time."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from .._values.checks import short_repr
from .._values.errors import BadValue
from .._values.presets import PENS
from .._values.state import State
from .._values.variant import Variant
from ._parallel import ObservationKind, RenderMode, parallel_env
from ._spaces import as_number


def env(
    variant: Variant = PENS,
    players: int | Iterable[str] = 4,
    max_cycles: int | None = None,
    render_mode: RenderMode | None = None,
    *,
    observation: ObservationKind = "box",
) -> AECEnv:
    """`parallel_env` as a PettingZoo `AECEnv`, with the same arguments.

    A cycle is played when its last agent has acted, so none sees what the others have just done.

    Raises:
        BadValue: If an argument is out of range, or the variant cannot seat so many.
    """
    at_once = parallel_env(variant, players, max_cycles, render_mode, observation=observation)
    return OrderEnforcingWrapper(_InTurn(at_once))


class _InTurn(AECEnv):  # type: ignore[misc]
    """PettingZoo's own conversion will not do: its wrappers need an `AECEnv` as `unwrapped`."""

    def __init__(self, at_once: parallel_env) -> None:
        self._at_once, self.metadata = at_once, at_once.metadata | {"is_parallelizable": True}
        self.possible_agents, self.render_mode = at_once.possible_agents, at_once.render_mode
        self.observation_space, self.action_space = at_once.observation_space, at_once.action_space
        self.state_space, self.state = at_once.state_space, at_once.state
        self.render = at_once.render

    @property
    def game(self) -> State:
        return self._at_once.game

    @game.setter
    def game(self, game: State) -> None:
        self._at_once.game = game

    def reset(self, seed: int | str | None = None, options: dict[str, Any] | None = None) -> None:
        self._observations, self.infos = self._at_once.reset(seed, options)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self._actions: dict[str, int] = {}

    def observe(self, agent: str) -> Any:
        return self._observations[agent]

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise BadValue(
                    f"{agent} has finished, so its action is None, not {short_repr(action)}."
                )
            self._was_dead_step(action)
            return
        # Refuse a bad action now: at the end of the cycle, its agent could not take it back.
        self._actions[agent] = as_number(self.game.variant, action, f"{agent}'s action")
        self._cumulative_rewards[agent] = 0.0
        self._clear_rewards()
        if len(self._actions) < len(self.agents):
            self.agent_selection = self.agents[len(self._actions)]
        else:
            self._play_cycle()

    def _play_cycle(self) -> None:
        results, self._actions = self._at_once.step(self._actions), {}
        self._observations, self.rewards, self.terminations, self.truncations, self.infos = results
        self._accumulate_rewards()
        self.agent_selection = (self._at_once.agents or self.agents)[0]
        self._deads_step_first()
