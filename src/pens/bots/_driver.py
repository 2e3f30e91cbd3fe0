"""Bots on a host's own clock."""

from __future__ import annotations

import math
from collections.abc import Mapping

from .._clock.timing import as_time
from .._engine.step import Step
from .._rules.guards import as_state
from .._values.actions import Action
from .._values.checks import instance
from .._values.errors import BadValue
from .._values.players import Seat
from .._values.shuffle import as_seed
from .._values.state import State
from ._bot import Bot
from ._bot_clock import BotClock


class Driver:
    """Plays bots in some seats of a game, for a host that keeps time itself.

    Most hosts want a `pens.live.Room`, which also times the players. Tell a driver of every step
    with `observe`. When the clock reaches `wakes_at`, call `act` and play the action that it gives,
    if any. It can join a game in any state.

    Args:
        state: The game as it stands.
        bots: The bot for each seat that it is to play.
        seed: For the bots' choices and timing.
        now: The time in seconds.

    Raises:
        BadValue: If a seat is not at the table, or its bot is not a `Bot`.
    """

    def __init__(
        self, state: State, bots: Mapping[Seat, Bot], *, seed: int | str, now: float = 0.0
    ) -> None:
        self._clock = BotClock(as_state(state), bots, as_seed(seed), as_time(now))

    @property
    def wakes_at(self) -> float:
        """When a bot next needs `act` to be called; infinity if all are waiting for others."""
        return self._clock.wakes_at()

    def act(self) -> Action | None:
        """Wake the next bot, at the time `wakes_at`, and give its legal action if it has one.

        Raises:
            PensError: If the bot raises, or plays an illegal move.
        """
        return self._clock.act() if self.wakes_at < math.inf else None

    def observe(self, step: Step, now: float) -> None:
        """Take note of a step, whoever played it.

        Raises:
            BadValue: If it does not follow the last step observed.
        """
        before = instance(step, Step, "The step").before
        if before is not self._clock.state and before != self._clock.state:
            raise BadValue("A driver must observe every step of its game, in order.")
        self._clock.observe(step, as_time(now))
