"""Bots on a host's own clock."""

from __future__ import annotations

from collections.abc import Mapping

from .._clock.hands import Hands, reach_of
from .._clock.timing import NEVER, USUAL_TIMING, Milliseconds, as_time, lengths_of
from .._engine.step import Step
from .._rules.guards import as_state
from .._values.actions import Action, Feint, Grab
from .._values.checks import instance
from .._values.errors import BadValue
from .._values.players import Seat
from .._values.shuffle import as_seed
from .._values.state import State
from ._bot import Bot
from ._scheduler import Scheduler, bots_by_seat
from ._seat import BotSeat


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
        state, seed, self._time = as_state(state), as_seed(seed), as_time(now)
        self._hands = Hands(lengths_of(USUAL_TIMING))
        self._bots = Scheduler(state, self._hands, seed)
        for seat, bot in bots_by_seat(state, bots).items():
            self._bots.seat(BotSeat(bot, seat, seed), self._time)

    @property
    def wakes_at(self) -> float:
        """When a bot next needs `act` to be called; infinity if all are waiting for others."""
        return self._next_at() / 1000

    def act(self) -> Action | None:
        """Go on to the time `wakes_at`, and give the legal action that is then due, if any.

        Hands that land together give a `Race`.

        Raises:
            BotError: If a bot raises, plays an illegal move, or will not move.
        """
        hands, time = self._hands, self._next_at()
        if time == NEVER:
            return None
        self._time = max(self._time, time)
        if hands.next_at() == time:
            landing, action = hands.landing(time), hands.do_next(time)
            for seat in landing:  # whether or not the host plays the touch
                hands.drop(seat)
            return action
        seated = self._bots.wake()
        move, by_stealth = self._bots.ask(seated) if seated else (None, False)
        if type(move) is Feint or type(move) is Grab:
            return hands.reach(move.seat, reach_of(move, by_stealth), time)
        return move

    def observe(self, step: Step, now: float) -> None:
        """Take note of a step, whoever played it.

        Raises:
            BadValue: If it does not follow the last step observed.
        """
        before, state = instance(step, Step, "The step").before, step.state
        if before is not self._bots.state and before != self._bots.state:
            raise BadValue("A driver must observe every step of its game, in order.")
        self._time = max(self._time, as_time(now))
        self._hands.follow(before, state)
        self._bots.observe(step, self._time)

    def _next_at(self) -> Milliseconds:
        return min(self._hands.next_at(), self._bots.wakes_at)
