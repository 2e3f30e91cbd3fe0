"""A game on the clock: what falls due, and what follows from each move. `Room` checks the input."""

import math
from collections import deque

from .._clock.timing import Pause, Reach, Timing, put_off
from .._engine.legal import due
from .._engine.step import Step, step
from .._values.actions import Action, Choose, Discard, Draw, Feint, Grab, Race, Redeal, SeatAction
from .._values.errors import PensError
from .._values.players import Seat
from .._values.state import IN_PLAY, Phase
from ..bots._bot import Bot
from ..bots._bot_clock import BotClock
from ..bots._errors import BotError
from ._agenda import NOTHING, Task, next_of_the_host, next_of_the_seats
from ._house_rules import BetweenRounds, play_house_rule
from ._players import Players


class TimedGame:
    """Its public attributes are those of a `Snapshot`, and what has yet to be handed out."""

    def __init__(
        self,
        bots: BotClock,
        players: Players,
        timing: Timing,
        between_rounds: BetweenRounds | None,
    ) -> None:
        self.state, self.now, self.timing = bots.state, bots.now, timing
        self.bots, self.players = bots, players
        self.paused: Pause | None = None
        self.stopped_at: float | None = None
        self.due_at: float | None = None
        self.redeal_at: float | None = None
        self.unreturned: list[Step] = []
        self.errors: deque[PensError] = deque()
        self.history: list[tuple[Action, float]] | None = None
        self._between_rounds, self._next = between_rounds, NOTHING

    def begin(self) -> None:
        """Set every timer afresh."""
        self.players.take_roll(self.state)
        self._enter_phase()
        self._settle()

    def wakes_at(self) -> float:
        return min(self._next[0], math.inf if self.paused else self.bots.wakes_at())

    def run_until(self, now: float) -> None:
        """Play all that is due, each thing at its own time (rule 10.1). Errors are kept."""
        now, bots = max(now, self.now), self.bots
        while True:
            time, task, seat = self._next
            bots_wake = math.inf if self.paused else bots.wakes_at()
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
                self.errors.append(error)
                if isinstance(error, BotError):
                    self.players.dismiss(error.seat, self.now)
            finally:
                if self.players.clocks or time <= bots_wake:
                    self._settle()
        self.now = now

    def submit(self, action: SeatAction, by_stealth: bool, lag: float) -> None:
        """A player's move, which the rules accept."""
        self._carry_on()
        if isinstance(action, Feint | Grab):
            reach: Reach = "feint" if type(action) is Feint else "sneak" if by_stealth else "grab"
            if self.players.reach(action.seat, reach, lag, self.now):
                self._set_out(action.seat, reach, lag)
        else:
            self.players.move_a_card(action.seat)
            self._play(action)
        self._settle()

    def host(self, action: Action) -> None:
        """The host's move, which the rules accept."""
        self._carry_on()
        self._play(action)
        self._settle()

    def cover(self, seat: Seat, bot: Bot | None) -> None:
        if seat in self.state.live:
            self._carry_on()
            self.players.cover(seat, bot, self.now)
            self._settle()

    def resume(self, seat: Seat) -> None:
        if seat in self.players.covered:
            self._carry_on()
            self.players.resume(seat)
            self._settle()

    def set_paused(self, paused: Pause | None) -> None:
        self._carry_on()
        self.paused = paused
        self._settle()

    def continue_at(self, time: float) -> None:
        """Call the present moment by another time."""
        self._carry_on()
        seconds, self.now = time - self.now, time
        self._put_off(seconds, hands_too=True)
        self._settle()

    def find_next(self) -> None:
        clocks = self.players.clocks.values()
        if self.paused:
            self._next = next_of_the_seats(clocks if self.paused == "away" else (), hands_only=True)
            return
        self._next = next_of_the_host(self.due_at, self.redeal_at)
        if clocks:
            self._next = min(self._next, next_of_the_seats(clocks, hands_only=False))

    def _do(self, task: Task, seat: Seat) -> None:
        action: Action | None = None
        if task is Task.HOST:
            action, self.due_at = due(self.state), None
        elif task is Task.LAND:
            seats = self.players.land(self.now)  # rule 10.5
            action = Grab(seat) if len(seats) == 1 else Race(dict.fromkeys(seats, 0))
        elif task is Task.STAND_IN:
            action = self.players.stand_in(seat, self.now)
        elif task is Task.COVER:
            self.players.time_out(seat, self.now)
        elif task is Task.REDEAL:
            action, self.redeal_at = Redeal(), None
        elif waiting := self.players.end_wait(seat):
            self._set_out(seat, waiting.reach, waiting.lag)
        if action:
            self._play(action)

    def _set_out(self, seat: Seat, reach: Reach, lag: float) -> None:
        self.players.set_out(seat, reach, lag, self.now)
        if reach != "sneak":
            self._play(Feint(seat))

    def _play(self, action: Action) -> None:
        played = step(self.state, action)
        before, state = self.state, played.state
        self.state = state
        self.unreturned.append(played)
        if self.history is not None:
            self.history.append((action, self.now))
        self.bots.observe(played, self.now)
        if self.players.clocks:
            self.players.observe(played)
        if type(action) is Choose:
            if due(state):
                self.due_at = self.now
                self.find_next()
        elif type(action) is not Draw and type(action) is not Discard:
            if state.live != before.live:
                self.players.take_roll(state)
            is_new_phase = state.phase not in (before.phase, Phase.SCRAMBLE)
            if is_new_phase or state.round != before.round:
                self._enter_phase()
            if is_new_phase and state.phase is Phase.READY and self._between_rounds:
                self._play_house_rule(self._between_rounds, played)

    def _play_house_rule(self, between_rounds: BetweenRounds, played: Step) -> None:
        try:
            play_house_rule(between_rounds, played, self._play, lambda: bool(self.state.winners))
        except PensError as error:
            self.errors.append(error)

    def _enter_phase(self) -> None:
        """Set the host's timers for a round just dealt, just ended, or next (rule 10.10)."""
        timing, phase = self.timing, self.state.phase
        pauses = {Phase.READY: timing.before_deal, Phase.ROUND_OVER: timing.after_round}
        longest = timing.longest_round if phase in IN_PLAY else None
        self.due_at = self.now + pauses.get(phase, 0) if due(self.state) else None
        self.redeal_at = None if longest is None else self.now + longest
        self.find_next()

    def _carry_on(self) -> None:
        """Start the timers again before anything changes. `_settle` may stop them once more."""
        if self.stopped_at is not None:
            self._put_off(self.now - self.stopped_at, hands_too=self.paused == "host")
            self.stopped_at, self.paused = None, "host" if self.paused == "host" else None

    def _put_off(self, seconds: float, hands_too: bool) -> None:
        now, clocks = self.now, self.players.clocks
        self.due_at = put_off(self.due_at, seconds, now)
        self.redeal_at = put_off(self.redeal_at, seconds, now)
        for seat, clock in clocks.items():
            later = clock.with_timers_put_off(seconds, now)
            clocks[seat] = later.with_hand_put_off(seconds, now) if hands_too else later
        self.bots.put_off(seconds, now)

    def _settle(self) -> None:
        """After any change, see whose idle time runs, and whether the timers do at all."""
        if self.players.clocks:
            self.players.run_idle_clocks(self.state, self.now)
            self.paused = self.paused or ("away" if self.players.are_all_away() else None)
        if self.paused:
            self.stopped_at = self.now
        self.find_next()
