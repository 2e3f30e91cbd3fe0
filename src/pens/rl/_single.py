"""The environment for one learner: the game of `play`, stopped whenever seat 0 is to be asked."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import gymnasium

from .._engine.view import view
from .._values.actions import Redeal
from .._values.checks import integer, short_repr
from .._values.errors import BadValue, PensError
from .._values.presets import PENS
from .._values.state import State
from .._values.variant import Variant
from ..bots import Collector
from ..bots._bot import Bot, as_bot
from ..bots._loop import SimulatedLoop
from ..bots._seat import BotSeat
from ._parallel import RenderMode, parallel_env, reward_for
from ._policy import Policy, offered_moves
from ._spaces import WAIT, Features, Mask, as_number, features_of, mask_of

_COLLECTOR = Collector()


class single_env(gymnasium.Env[Features, int]):  # noqa: N801 (to match `parallel_env`)
    """A whole game as a Gymnasium `Env`: `play`, with a `Policy` in seat 0 at the usual reflexes.

    Each step answers one call of its `choose`. The actions, `Box` observations, rewards and infos
    are those of `parallel_env`. An episode terminates when the learner is out or has won.

    Args:
        variant: The game to play.
        players: How many play, the learner included, or their names for `render`.
        rival: The bot of which each other seat gets a fresh copy in each game.
        max_cycles: How many steps a game may last. A round that stalls truncates it in any case.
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
        # It is never played: it checks the arguments, and has the spaces and the rendering.
        self._table = parallel_env(variant, players, max_cycles, render_mode)
        self._rival, self.render_mode = as_bot(rival), render_mode
        self.action_space = self._table.action_space("player_0")
        self.observation_space = self._table.observation_space("player_0")
        self._episode: _Episode | None = None
        self._mask = mask_of(variant, ())

    @property
    def game(self) -> State:
        """The `State`, secrets included. Its `seed` gives `play` the same game."""
        return self._table.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        """Deal a game in which the learner has a say. A seed fixes it and the games after it.

        Raises:
            BadValue: If the seed is not a whole number from 0 up, of at most 1,000 digits.
        """
        whole = integer(seed)
        if seed is not None and (whole is None or whole < 0):
            raise BadValue(f"The seed must be a whole number from 0 up, not {short_repr(seed)}.")
        super().reset(seed=whole)
        deal: int | str | None = whole
        self._episode = None
        while not (self._episode and self._episode.woken):
            deal = self.np_random.bytes(16).hex() if deal is None else deal
            self._episode, deal = _Episode(self._table._new_game(deal), self._rival), None
        return self._observe(self._episode, {"masked": False, "overdue": False})

    def step(self, action: int) -> tuple[Features, float, bool, bool, dict[str, Any]]:
        """Answer, and play on until the learner is next asked. A masked action waits.

        Raises:
            BadValue: If there is no such action. Nothing is played.
            BotError: If a rival is at fault, which ends the episode.
            PensError: Before the first `reset`, or once the episode has ended.
        """
        if (episode := self._episode) is None:
            raise PensError("Call reset before the first step of each episode.")
        number, self._episode = as_number(self.game.variant, action), None
        reward, info = episode.answer(number)
        terminated = episode.is_over()
        is_too_long = episode.answers == self._table.max_cycles
        truncated = not terminated and (episode.stalled is not None or is_too_long)
        if not (terminated or truncated):
            self._episode = episode
        observation, info = self._observe(episode, info)
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> Mask:
        """1 for each action that is open to the learner. sb3-contrib looks for this name."""
        return self._mask.copy()

    def render(self) -> Any:
        """Print or return the table, as `render_mode` says. It shows every hand."""
        return self._table.render()

    def _observe(self, episode: _Episode, info: dict[str, Any]) -> tuple[Features, dict[str, Any]]:
        game = self._table.game = episode.stalled or episode.clock.state
        woken = episode.woken
        seen = woken.sees(game) if woken else view(game, 0)
        self._mask = mask_of(
            game.variant, offered_moves(seen, bool(woken and woken.is_only_looking))
        )
        if self.render_mode == "human":
            self.render()
        return features_of(seen), info | {"action_mask": self.action_masks()}


class _Answer:
    """A `choose` that gives what the learner last said."""

    number = WAIT

    def __call__(self, observation: Features, mask: Mask) -> int:
        return self.number


class _Episode(SimulatedLoop):
    """One game. Its policy is asked only once the learner's answer is known."""

    def __init__(self, opening: State, rival: Bot) -> None:
        super().__init__(opening, history=None, manual_seat=0)
        self.answers, self._earned = 0, 0.0
        self.stalled: State | None = None  # the round that was to be dealt again
        for seat in opening.live:
            self.bots.seat(BotSeat(rival if seat else Policy(_Answer()), seat, opening.seed), 0)
        self._play_on()

    def answer(self, number: int) -> tuple[float, dict[str, Any]]:
        """Play to the next question, and give the reward since the last answer, and the info."""
        policy: Any = self.bots.seats[0].bot
        policy._choose.number, self.answers, self.woken = number, self.answers + 1, None
        self.ask(self.bots.seats[0])
        self._play_on()
        reward, self._earned = self._earned, 0.0
        return reward, policy._info

    def is_over(self) -> bool:
        return self.clock.state.players[0].place is not None

    def _play_on(self) -> None:
        while not (self.woken or self.stalled or self.is_over()):
            if played := self.do_next():
                self._earned += reward_for(0, played)
                self.stalled = played.before if type(played.action) is Redeal else None
