"""A game on the clock: what falls due, and what follows from each move. `Room` checks the input."""

import math
from collections import deque
from collections.abc import Mapping

from .._bot.base import Bot
from .._bot.errors import BotError
from .._clock.bot_clock import BotClock
from .._clock.timing import Timing
from .._engine.legal import due
from .._engine.step import Step, step
from .._values.actions import Action, Choose, Discard, Draw, Feint, Grab, Race, Redeal, SeatAction
from .._values.errors import PensError
from .._values.players import Seat
from .._values.state import IN_PLAY, Phase, State
from ._agenda import Agenda, Task
from ._players import Cover, Players


class TimedGame:
    def __init__(
        self,
        state: State,
        bots: Mapping[Seat, Bot],
        timing: Timing,
        stand_in: Bot,
        now: float,
    ) -> None:
        self.state, self.now, self._timing, self.stand_in = state, now, timing, stand_in
        self._bots, self._agenda = BotClock(state, bots, state.seed, now, timing), Agenda()
        self.players = Players(set(map(int, bots)), self._bots, self._agenda, timing)
        self.actions: list[Action] = []
        self.times: list[float | None] = []
        self.unreturned: list[Step] = []
        self.errors: deque[PensError] = deque()
        self._enter_phase()
        self._settle()

    def wakes_at(self) -> float:
        bots_wake = self._bots.wakes_at() if self._agenda.paused_at is None else math.inf
        return min(self._agenda.next[0], bots_wake)

    def run_until(self, now: float) -> None:
        """Play all that is due, each thing at its own time. A bot's error is kept for later."""
        now, agenda, bots = max(now, self.now), self._agenda, self._bots
        while True:
            time, task, seat = agenda.next
            bots_wake = bots.wakes_at() if agenda.paused_at is None else math.inf
            if time > now and bots_wake > now:
                break
            try:
                if time <= bots_wake:
                    self.now = time
                    self._carry_on()
                    self._do(task, seat)
                else:
                    self.now = bots_wake
                    if action := bots.act():
                        self._play(action)
            except PensError as error:
                self._keep(error)
            if self.players.live:
                self._settle()
        self.now = now

    def submit(self, action: SeatAction, by_stealth: bool, lag: float) -> None:
        """A player's move, which the rules accept."""
        seat, timing = action.seat, self._timing
        way = timing.stealth if by_stealth else timing.reach
        lands_at = self.now + (way - min(lag, timing.max_lag))
        self._carry_on()
        if isinstance(action, Grab):
            self.players.send_hand(seat, lands_at)
        elif isinstance(action, Feint):
            self.players.bluff(seat, self.now, lands_at)
        if not by_stealth:
            self.players.take_back(seat)
            self._play(Feint(seat) if isinstance(action, Grab) else action)
        self._settle()

    def host(self, action: Action) -> None:
        """The host's move, which the rules accept."""
        self._carry_on()
        self._play(action)
        self._settle()

    def cover(self, seat: Seat, bot: Bot) -> None:
        if seat in self.state.live:
            self._carry_on()
            self._bots.unseat(seat)
            self.players.cover(seat, Cover(bot, for_idleness=False), self.now)
            self._settle()

    def resume(self, seat: Seat) -> None:
        if seat in self.players.covers:
            self._carry_on()
            self.players.take_back(seat)
            self.players.restart_idle_time(seat)
            self._settle()

    def _do(self, task: Task, seat: Seat) -> None:
        action: Action | None = None
        if task is Task.LAND:
            seats = self.players.land(self.now)
            action = Grab(seat) if len(seats) == 1 else Race(dict.fromkeys(seats, 0))
        else:
            self._agenda.cancel(task, seat)
        if task is Task.HOST:
            action = due(self.state)
        elif task is Task.REDEAL:
            action = Redeal()
        elif task is Task.COVER:
            self.players.time_out(seat, self.stand_in, self.now)
        elif task is Task.STAND_IN:
            action = self.players.stand_in(seat, self.now)
        if action:
            self._play(action)

    def _play(self, action: Action) -> None:
        played = step(self.state, action)
        before, state = self.state, played.state
        self.state = state
        self.actions.append(action)
        self.times.append(self.now)
        self.unreturned.append(played)
        self._bots.observe(played, self.now)
        if self.players.live:
            self.players.observe(played)
        if type(action) is Choose:
            if due(state):
                self._agenda.set(Task.HOST, self.now)
        elif type(action) is not Draw and type(action) is not Discard:
            if state.live != before.live:
                self.players.take_roll(state)
            is_new_phase = state.phase not in (before.phase, Phase.SCRAMBLE)
            if is_new_phase or state.round != before.round:
                self._enter_phase()

    def _enter_phase(self) -> None:
        """Set the host's timers for a round just dealt, just ended, or about to be dealt."""
        timing, phase = self._timing, self.state.phase
        self._agenda.cancel(Task.HOST)
        self._agenda.cancel(Task.REDEAL)
        if due(self.state):
            pauses = {Phase.READY: timing.before_deal, Phase.ROUND_OVER: timing.after_round}
            self._agenda.set(Task.HOST, self.now + pauses.get(phase, 0))
        if phase in IN_PLAY and timing.longest_round is not None:
            self._agenda.set(Task.REDEAL, self.now + timing.longest_round)

    def _carry_on(self) -> None:
        """Start the timers again before anything changes. `_settle` may stop them once more."""
        if seconds := self._agenda.carry_on(self.now):
            self._bots.postpone(seconds)

    def _settle(self) -> None:
        if self._agenda.paused_at is None:
            self.players.run_idle_clocks(self.state, self.now)
            if self.players.are_all_away():
                self._agenda.pause(self.now)

    def _keep(self, error: PensError) -> None:
        self.errors.append(error)
        if isinstance(error, BotError):
            self._bots.unseat(error.seat)  # or it would raise again at every call
