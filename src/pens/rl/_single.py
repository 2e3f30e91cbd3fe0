"""The environment for one learner, with bots in the other seats."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._engine.legal import legal_actions
from .._engine.step import Step
from .._engine.view import view
from .._values.actions import Draw
from .._values.checks import whole_number
from .._values.errors import PensError
from .._values.events import Event
from .._values.players import Seat
from .._values.presets import PENS
from .._values.state import State
from .._values.variant import Variant
from ..bots import Collector
from ..bots._bot import Bot, as_bot
from ..bots._seat import Seated
from ._actions import WAIT, as_number, mask_of, number_of
from ._observations import Features
from ._parallel import RenderMode, parallel_env

_LEARNER = "player_0"
_COLLECTOR = Collector()


class single_env(gymnasium.Env[Features, int]):  # noqa: N801 (to match `parallel_env`)
    """A whole game as a Gymnasium `Env`, for a learner in seat 0 against bots.

    It has the actions, `Box` observations, rewards and infos of `parallel_env`. An episode
    terminates when the learner is out or has won.

    Args:
        variant: The game to play.
        players: How many play, the learner included, or their names for `render`.
        rival: The bot of which each other seat gets a fresh copy in each game. It acts once a
            cycle, so its times and `stealthy` are ignored.
        max_cycles: How many steps a game may last before it is truncated.
        render_mode: `"ansi"` has `render` return the table as text; `"human"` prints every step.

    Raises:
        BadValue: If an argument is out of range, or the variant cannot seat so many.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        variant: Variant = PENS,
        players: int | Iterable[str] = 4,
        *,
        rival: Bot = _COLLECTOR,
        max_cycles: int | None = None,
        render_mode: RenderMode | None = None,
    ) -> None:
        self._table = parallel_env(variant, players, max_cycles, render_mode)
        self._bot, self.render_mode = as_bot(rival), render_mode
        self._rivals: dict[str, _Rival] = {}
        self.action_space = self._table.action_space(_LEARNER)
        self.observation_space = self._table.observation_space(_LEARNER)

    @property
    def game(self) -> State:
        """The `State`, secrets included."""
        return self._table.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        """Deal a new game. A seed fixes it, the rivals' luck and the games after it.

        Raises:
            BadValue: If the seed is not a whole number of at most 64 bits, from 0 up.
        """
        if seed is not None:
            seed = whole_number(seed, "The seed", 0, 2**64 - 1)
        super().reset(seed=seed)
        observations, infos = self._table.reset(seed)
        self._rivals = {
            agent: _Rival(self._bot, seat, self.game.seed)
            for seat, agent in enumerate(self._table.agents)
            if agent != _LEARNER
        }
        self._tell_the_rivals()
        if self.render_mode == "human":
            self.render()
        return observations[_LEARNER], infos[_LEARNER]

    def step(self, action: int) -> tuple[Features, float, bool, bool, dict[str, Any]]:
        """Play one cycle. The learner waits if its action is masked.

        Raises:
            BadValue: If there is no such action. Nothing is played.
            BotError: If a rival raises, or plays an illegal move.
            PensError: Before the first `reset`, or once the episode has ended.
        """
        if _LEARNER not in self._table.agents:
            raise PensError("Call reset before the first step of each episode.")
        actions = {_LEARNER: as_number(self.game.variant, action)}
        actions |= {a: self._rivals[a].action(self.game) for a in self._table.agents[1:]}
        seen, reward, terminated, truncated, info = (
            by_agent[_LEARNER] for by_agent in self._table.step(actions)
        )
        self._tell_the_rivals()
        return seen, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action that is open to the learner. sb3-contrib looks for this name."""
        return mask_of(self.game.variant, legal_actions(self.game, 0))

    def render(self) -> Any:
        """Print or return the table, as `render_mode` says. It shows every hand."""
        return self._table.render()

    def _tell_the_rivals(self) -> None:
        for rival in self._rivals.values():
            rival.notice(self._table._steps)


class _Rival:
    """A bot with no reflexes: it notices everything at once, and is asked in every cycle."""

    def __init__(self, bot: Bot, seat: Seat, seed: str) -> None:
        self._seat, self._seated = seat, Seated(bot, seat, seed, None)
        self._events: list[Event] = []

    def notice(self, steps: Iterable[Step]) -> None:
        self._events += [event for played in steps for event in played.events(self._seat)]

    def action(self, state: State) -> int:
        seen = view(state, self._seat)
        move = self._seated.decide(state, seen, self._events)
        if isinstance(move, Draw) and move.source is None:
            move = seen.legal[0]  # the first source that is open, as `draw` takes
        return WAIT if move is None else number_of(move)
