"""The reflex model: when each bot moves, notices and lands a grab.

`play`, `simulate`, `Driver`, `Room` and `Session` all run their bots on this. The order in which it
draws its random delays fixes the games that a seed gives, so it must never change.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from heapq import heappop, heappush
from typing import Literal, NamedTuple, TypeAlias, get_args

from .._bot.base import Bot
from .._bot.reflexes import Reflexes
from .._engine.events import events_of
from .._engine.step import Step
from .._rules.grabbing import is_playing, may_grab
from .._rules.guards import seat_at
from .._values.actions import CardMove, Choose, Discard, Draw, Feint, Grab, PassTick, SeatAction
from .._values.checks import shown
from .._values.errors import BadValue
from .._values.events import Event, Reached, TokenTaken
from .._values.players import Seat
from .._values.state import IN_PLAY, State
from .._values.view import owed_moves
from .seat import Seated, stream
from .timing import USUAL_TIMING, Timing

Timer: TypeAlias = Literal["back", "land", "move", "see a reach", "see a token go"]
_TIMERS: tuple[Timer, ...] = get_args(Timer)
Seating: TypeAlias = Callable[[Bot, Seat, str, Reflexes | None], Seated]

SPREAD = 0.5  # each delay varies by up to this share of its mean, either way
_SHORTEST, _RANGE = 1 - SPREAD, 2 * SPREAD


class _Sneak(NamedTuple):
    """A first touch with no reach, to which nothing has yet drawn the eye."""

    time: float
    before: State


class BotClock:
    """Tell it of every step with `observe`. When the time is `wakes_at`, play what `act` gives."""

    def __init__(
        self,
        state: State,
        bots: Mapping[Seat, Bot],
        seed: str,
        now: float = 0.0,
        timing: Timing = USUAL_TIMING,
        reflexes: Reflexes | None = None,
        seating: Seating = Seated,
    ) -> None:
        if not isinstance(bots, Mapping):
            raise BadValue(f"The bots must be a mapping by seat, not {shown(bots)}.")
        by_seat = {seat_at(state, seat): bot for seat, bot in bots.items()}
        self.seats = {s: seating(by_seat[s], s, seed, reflexes) for s in sorted(by_seat)}
        self._has_readers = any(seated.reads_events for seated in self.seats.values())
        self.state, self.now = state, now
        self.log: list[Event] = []  # what a spectator has seen of this round
        self._seed, self._timing, self._random = seed, timing, stream("clock", seed).random
        self._timers: dict[Timer, dict[Seat, float]] = {timer: {} for timer in _TIMERS}
        self._moves, self.hands = self._timers["move"], self._timers["land"]
        self._queue: list[tuple[float, Seat, Timer]] = []  # may hold timers since cancelled
        self._sneak: _Sneak | None = None
        self.back_at: dict[Seat, float] = {}
        self._waiting: dict[Seat, str] = {}
        self._begin()

    def wakes_at(self) -> float:
        queue = self._queue
        while queue:
            time, seat, timer = queue[0]
            if self._timers[timer].get(seat) == time:
                return time
            heappop(queue)
        return math.inf

    def act(self) -> SeatAction | None:
        """Wake the bot that `wakes_at` has just found, and give its legal action if it has one."""
        self.now, seat, timer = heappop(self._queue)
        del self._timers[timer][seat]
        if timer == "land":
            return Grab(seat) if may_grab(self.state, seat) else None
        if timer == "back":
            reach = self._waiting.pop(seat)
            return Feint(seat) if reach == "feint" else self.start_grab(seat, reach == "sneak")
        is_away = seat in self.back_at and self.now < self.back_at[seat]
        if is_away and timer == "move":
            self._put(seat, timer, self.back_at[seat])
            return None
        seated = self.seats[seat]
        if timer == "see a reach":
            del seated.unnoticed[timer]
        elif timer == "see a token go":
            self._catch_up(seated)
        seen = seated.sees(self.state)
        action = seated.decide(self.state, seen, self.log)
        if is_away and (type(action) is Grab or type(action) is Feint):
            if type(action) is Grab:
                sneaks = seated.reflexes.stealthy and not seen.holders
                self._waiting[seat] = "sneak" if sneaks else "grab"
            self._waiting.setdefault(seat, "feint")
            self._put(seat, "back", self.back_at[seat])
            return None
        if type(action) is Grab:
            return self.start_grab(seat, by_stealth=seated.reflexes.stealthy and not seen.holders)
        if timer != "move" and isinstance(action, CardMove):
            action = None  # it has only looked up, and is asked again when its hands are ready
        if action is None and owed_moves(seen.legal, seen.choice):
            self.ready_hands(seat)
        return action

    def observe(self, played: Step, now: float) -> None:
        before, action, state = played.before, played.action, played.state
        self.now, self.state = now, state
        if type(action) is Choose:
            told: Iterable[Seat] = (action.seat,)
        elif type(action) is Draw:
            told = (action.seat,)
            self.ready_hands(action.seat)
        elif type(action) is Discard:
            told = (action.seat,)
            self.ready_hands(action.seat)
            self.ready_hands(state._table.passes_to[action.seat])
        elif type(action) is PassTick:
            told = state._table.live
            for seat in told:
                self.ready_hands(seat)
        elif state._progress.phase in IN_PLAY and state._table.round == before._table.round:
            self._observe_reaches(played)
            return
        else:
            if self._has_readers:
                self._log(played, state.live)
            self._begin()
            return
        if self._has_readers:
            self._log(played, told)

    def ready_hands(self, seat: Seat, after: float = 0) -> None:
        """Have a bot look at its cards once its hands are free, unless it is going to already."""
        if seat not in self._moves and seat in self.seats and seat not in self.hands:
            self._set(seat, "move", after + self.seats[seat].reflexes.move_time)

    def cancel_move(self, seat: Seat) -> None:
        self._moves.pop(seat, None)

    def start_grab(self, seat: Seat, by_stealth: bool) -> Feint | None:
        """Send a hand on its way, and give the reach that shows it, if any."""
        self._catch_up(self.seats[seat])
        self.cancel_move(seat)
        self._set(seat, "land", self._timing.stealth if by_stealth else self._timing.reach)
        return None if by_stealth else Feint(seat)

    def seat(self, seat: Seat, bot: Bot, now: float) -> None:
        """Put a bot in a seat, leaving the others as they are."""
        self.unseat(seat)
        seated = self.seats[seat] = Seated(bot, seat, self._seed, None)
        self.now, seated.events_read = now, len(self.log)
        self._has_readers |= seated.reads_events
        if not is_playing(self.state, seat):
            return
        self.ready_hands(seat)
        if self._sneak and may_grab(self.state, seat) and seat not in self.hands:
            self.now = self._sneak.time  # the bot takes as long as if it had been here then
            self._set(seat, "see a token go", seated.reflexes.glance_time)
            self.now, seated.unnoticed["see a token go"] = now, (len(self.log), self._sneak.before)
            if self._timers["see a token go"][seat] <= now:
                self._catch_up(seated)

    def unseat(self, seat: Seat) -> None:
        """Take any bot out of a seat. A hand that it has sent on its way still lands."""
        if seated := self.seats.pop(seat, None):
            self._catch_up(seated)
            self.cancel_move(seat)

    def hurry(self, seat: Seat) -> SeatAction | None:
        """The move that a seat owes, which its bot must make at once."""
        if seat in self.hands or not is_playing(self.state, seat):
            return None
        seated = self.seats[seat]
        seen = seated.sees(self.state)
        action = seated.decide(self.state, seen, self.log)
        if type(action) is Grab:
            return self.start_grab(seat, by_stealth=seated.reflexes.stealthy and not seen.holders)
        return action if isinstance(action, CardMove) else seated.insist(self.state, seen)

    def postpone(self, seconds: float) -> None:
        self._queue.clear()
        for timer, times in self._timers.items():
            for seat, time in times.items():
                times[seat] = time + seconds
                heappush(self._queue, (times[seat], seat, timer))
        if self._sneak:
            self._sneak = self._sneak._replace(time=self._sneak.time + seconds)

    def _log(self, played: Step, seats: Iterable[Seat]) -> None:
        """Log a step's events, and give some seats their own versions, with their cards in."""
        before, action, state, logged = played.before, played.action, played.state, len(self.log)
        self.log += events_of(before, action, state, None)
        for seat in seats:
            if (seated := self.seats.get(seat)) and seated.reads_events:
                seated.own_events.update(enumerate(events_of(before, action, state, seat), logged))

    def _begin(self) -> None:
        """Drop all that was under way, and if a round is in play, have every bot look at it."""
        if self._queue or self.log:
            for times in self._timers.values():
                times.clear()
            for seated in self.seats.values():
                seated.close(self.log)
            self.log, self._queue, self._sneak = [], [], None
            self.back_at, self._waiting = {}, {}
        if self.state._progress.phase in IN_PLAY:
            self.seats = {seat: self.seats[seat] for seat in self.state.live if seat in self.seats}
            for seat in self.seats:
                self.ready_hands(seat)

    def _observe_reaches(self, played: Step) -> None:
        before, action, logged = played.before, played.action, len(self.log)
        self._log(played, ())
        for event in self.log[logged:]:
            if type(event) is Reached or type(event) is TokenTaken:
                is_open = type(event) is Reached or event.seat in before.feinting
                if is_open or not before.holders:
                    self._sneak = None if is_open else _Sneak(self.now, before)
                self._alert(self._yet_to_grab(event.seat), event, is_open, (logged, before))
        if type(action) is Feint and self._timing.recovery and action.seat not in self.hands:
            self.back_at[action.seat] = self.now + self._timing.recovery
        if type(action) is Feint or type(action) is Grab:
            there_and_back = 2 * self._timing.reach if type(action) is Feint else 0
            self.ready_hands(action.seat, after=there_and_back)

    def _yet_to_grab(self, other_than: Seat) -> list[Seated]:
        busy = {other_than, *self.state.holders, *self.hands}
        return [self.seats[s] for s in self.state.live if s in self.seats and s not in busy]

    def _alert(
        self, bots: Iterable[Seated], event: Event, is_open: bool, then: tuple[int, State]
    ) -> None:
        """Have each of some bots notice an event, in its own time."""
        for seated in bots:
            # Once a token is gone, whatever draws the eye shows that.
            has_missed_one = isinstance(event, TokenTaken) or "see a token go" in seated.unnoticed
            timer: Timer = "see a token go" if has_missed_one else "see a reach"
            delay = seated.reflexes.notice_time if is_open else seated.reflexes.glance_time
            if self.now + delay * (1 + SPREAD) < self._timers[timer].get(seated.seat, math.inf):
                self._set(seated.seat, timer, delay)
            seated.unnoticed.setdefault(timer, then)

    def _catch_up(self, seated: Seated) -> None:
        seated.unnoticed.clear()
        self._timers["see a reach"].pop(seated.seat, None)
        self._timers["see a token go"].pop(seated.seat, None)

    def _set(self, seat: Seat, timer: Timer, mean_delay: float) -> None:
        self._put(seat, timer, self.now + mean_delay * (_SHORTEST + _RANGE * self._random()))

    def _put(self, seat: Seat, timer: Timer, time: float) -> None:
        self._timers[timer][seat] = time
        heappush(self._queue, (time, seat, timer))
