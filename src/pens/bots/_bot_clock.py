"""The reflex model: when each bot moves, notices and lands a grab.

`play`, `simulate`, `Driver`, `Room` and `Session` all run their bots on this. The order in which it
draws its random delays fixes the games that a seed gives, so it must never change.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from heapq import heappop, heappush
from typing import TypeAlias

import attrs

from .._clock.timing import USUAL_TIMING, Reach, Timing
from .._engine.events import events_of
from .._engine.step import Step
from .._rules.grabbing import is_playing, may_grab
from .._rules.guards import seat_at
from .._values.actions import CardMove, Choose, Discard, Draw, Feint, Grab, PassTick, SeatAction
from .._values.checks import short_repr
from .._values.errors import BadValue
from .._values.events import Event, Reached, TokenTaken
from .._values.players import Seat
from .._values.state import IN_PLAY, State, receiver_from
from .._values.view import View, owed_moves
from ._bot import Bot
from ._memory import ClockMemory, Noticing, Round, Sight, Sneak, Timer
from ._reflexes import Reflexes
from ._seat import Seated
from ._streams import kept, resumed, stream

Seating: TypeAlias = Callable[[Bot, Seat, str, Reflexes | None], Seated]

SPREAD = 0.5  # each delay varies by up to this share of its mean, either way
_SHORTEST, _RANGE = 1 - SPREAD, 2 * SPREAD


def bots_by_seat(state: State, bots: Mapping[Seat, Bot]) -> dict[Seat, Bot]:
    if not isinstance(bots, Mapping):
        raise BadValue(f"The bots must be a mapping by seat, not {short_repr(bots)}.")
    return {seat_at(state, seat): bot for seat, bot in bots.items()}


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
        by_seat = bots_by_seat(state, bots)
        self.seats = {s: seating(by_seat[s], s, seed, reflexes) for s in sorted(by_seat)}
        self._count_readers()
        self.state, self.now = state, now
        self._seed, self._timing, self._rng = seed, timing, stream("clock", seed)
        self._enter(Round())
        self._begin_play()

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
        if timer == "move":
            if seat in self.round.back_at and self._holds_until_back(seat, "move"):
                return None
        elif timer == "land":
            return Grab(seat) if may_grab(self.state, seat) else None
        elif timer == "back":
            return self._set_out(seat, self.round.waiting.pop(seat))
        elif timer == "see a reach":
            del self.seats[seat].attention.unnoticed[timer]
        else:
            self._catch_up(self.seats[seat])
        seated = self.seats[seat]
        seen = seated.sees(self.state)
        action = seated.decide(self.state, seen, self.log)
        if type(action) is Grab or type(action) is Feint:
            return self._reach(seat, _reach_of(action, seated, seen))
        if timer != "move":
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
            self.ready_hands(receiver_from(state, action.seat))
        elif type(action) is PassTick:
            told = state.live
            for seat in told:
                self.ready_hands(seat)
        elif state.phase in IN_PLAY and state.round == before.round:
            self._observe_reaches(played)
            return
        else:
            if self._has_readers:
                self._log(played, state.live)
            if self.log or before.phase in IN_PLAY:
                for seated in self.seats.values():
                    seated.close(self.log)
                self._enter(Round())
            self._begin_play()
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
        self._drop_waiting(seat)
        self._set(seat, "land", self._timing.stealth if by_stealth else self._timing.reach)
        return None if by_stealth else Feint(seat)

    def seat(self, seat: Seat, bot: Bot, now: float) -> None:
        """Put a bot in a seat, leaving the others as they are."""
        self.unseat(seat)
        seated = self.seats[seat] = Seated(bot, seat, self._seed, None)
        self.now, seated.attention.read_to = now, len(self.log)
        self._count_readers()
        if not is_playing(self.state, seat):
            return
        self.ready_hands(seat)
        if (sneak := self.round.sneak) and may_grab(self.state, seat) and seat not in self.hands:
            self.now = sneak.time  # the bot takes as long as if it had been here then
            self._set(seat, "see a token go", seated.reflexes.glance_time)
            self.now = now
            seated.attention.unnoticed["see a token go"] = Sight(len(self.log), (), sneak.feinting)
            if self._timers["see a token go"][seat] <= now:
                self._catch_up(seated)

    def unseat(self, seat: Seat) -> None:
        """Take any bot out of a seat. A hand that it has sent on its way still lands."""
        if seated := self.seats.pop(seat, None):
            self._catch_up(seated)
            self.cancel_move(seat)
            self._drop_waiting(seat)
            self._count_readers()

    def hurry(self, seat: Seat, now: float) -> SeatAction | None:
        """The move that a seat owes, which its bot must make at once."""
        if seat in self.hands or not is_playing(self.state, seat):
            return None
        seated, self.now = self.seats[seat], now
        seen = seated.sees(self.state)
        action = seated.decide(self.state, seen, self.log)
        if type(action) is Grab:
            return self._set_out(seat, _reach_of(action, seated, seen))
        return action if isinstance(action, CardMove) else seated.insist(self.state, seen)

    def put_off(self, seconds: float, now: float) -> None:
        """Move every timer on, as after a pause."""
        round = self.round
        for times in (*round.timers.values(), round.back_at):
            times.update({seat: max(now, time + seconds) for seat, time in times.items()})
        if round.sneak:
            round.sneak.time += seconds
        self._enter(round)

    def memory(self) -> ClockMemory:
        """All that `recall` needs. Of the log, that is only what some bot has yet to read."""
        seated = {seat: self.seats[seat] for seat in self.state.live if seat in self.seats}
        first = min((each.attention.read_to for each in seated.values()), default=len(self.log))
        round = attrs.evolve(self.round, log=self.log[first:])
        bots = {seat: each.memory(first) for seat, each in seated.items()}
        return ClockMemory(round, kept(self._rng), bots)

    def recall(self, memory: ClockMemory) -> None:
        self._enter(memory.round)
        self._rng = resumed(memory.stream)
        for seat, bot in memory.seated.items():
            self.seats[seat].recall(bot)

    def _holds_until_back(self, seat: Seat, timer: Timer) -> bool:
        """If a hand is away after a bluff, set a timer for when it is back (rule 10.11)."""
        is_away = self.round.back_at.get(seat, self.now) > self.now
        if is_away:
            self._put(seat, timer, self.round.back_at[seat])
        return is_away

    def _reach(self, seat: Seat, reach: Reach) -> Feint | None:
        if not self._holds_until_back(seat, "back"):
            return self._set_out(seat, reach)
        if reach != "feint" or seat not in self.round.waiting:  # rule 10.12
            self.round.waiting[seat] = reach
        return None

    def _set_out(self, seat: Seat, reach: Reach) -> Feint | None:
        return Feint(seat) if reach == "feint" else self.start_grab(seat, reach == "sneak")

    def _drop_waiting(self, seat: Seat) -> None:
        if self.round.waiting.pop(seat, None):
            del self._timers["back"][seat]

    def _log(self, played: Step, seats: Iterable[Seat]) -> None:
        """Log a step's events, and give some seats their own versions, with their cards in."""
        before, action, state, logged = played.before, played.action, played.state, len(self.log)
        self.log += events_of(before, action, state, None)
        for seat in seats:
            if (seated := self.seats.get(seat)) and seated.reads_events:
                own = events_of(before, action, state, seat)
                seated.attention.own.update(enumerate(own, logged))

    def _count_readers(self) -> None:
        """Card moves are logged only if some bot would look at them."""
        self._has_readers = any(seated.reads_events for seated in self.seats.values())

    def _enter(self, round: Round) -> None:
        """The queue follows from the round. It may go on to hold timers that are cancelled."""
        self.round, self.log, self._timers = round, round.log, round.timers
        self._moves, self.hands = round.timers["move"], round.timers["land"]
        self._queue: list[tuple[float, Seat, Timer]] = sorted(
            [(time, s, timer) for timer, times in round.timers.items() for s, time in times.items()]
        )

    def _begin_play(self) -> None:
        """If a round is in play, have every bot look at it."""
        if self.state.phase in IN_PLAY:
            self.seats = {seat: self.seats[seat] for seat in self.state.live if seat in self.seats}
            self._count_readers()
            for seat in self.seats:
                self.ready_hands(seat)

    def _observe_reaches(self, played: Step) -> None:
        before, action, logged = played.before, played.action, len(self.log)
        self._log(played, ())
        then = Sight(logged, before.holders, before.feinting)
        for event in self.log[logged:]:
            if type(event) is Reached or type(event) is TokenTaken:
                is_open = type(event) is Reached or event.seat in before.feinting
                if is_open or not before.holders:
                    self.round.sneak = None if is_open else Sneak(self.now, before.feinting)
                self._alert(self._yet_to_grab(event.seat), event, is_open, then)
        recovery = self._timing.recovery  # after a bot's bluff (rule 10.11)
        if recovery and type(action) is Feint and action.seat in self.seats.keys() - self.hands:
            self.round.back_at[action.seat] = self.now + recovery
        if type(action) is Feint or type(action) is Grab:
            there_and_back = 2 * self._timing.reach if type(action) is Feint else 0
            self.ready_hands(action.seat, after=there_and_back)

    def _yet_to_grab(self, other_than: Seat) -> list[Seated]:
        busy = {other_than, *self.state.holders, *self.hands}
        return [self.seats[s] for s in self.state.live if s in self.seats and s not in busy]

    def _alert(self, bots: Iterable[Seated], event: Event, is_open: bool, then: Sight) -> None:
        """Have each of some bots notice an event, in its own time."""
        for seated in bots:
            # Once a token is gone, whatever draws the eye shows that.
            unnoticed = seated.attention.unnoticed
            has_missed_one = isinstance(event, TokenTaken) or "see a token go" in unnoticed
            timer: Noticing = "see a token go" if has_missed_one else "see a reach"
            delay = seated.reflexes.notice_time if is_open else seated.reflexes.glance_time
            if self.now + delay * (1 + SPREAD) < self._timers[timer].get(seated.seat, math.inf):
                self._set(seated.seat, timer, delay)
            unnoticed.setdefault(timer, then)

    def _catch_up(self, seated: Seated) -> None:
        seated.attention.unnoticed.clear()
        self._timers["see a reach"].pop(seated.seat, None)
        self._timers["see a token go"].pop(seated.seat, None)

    def _set(self, seat: Seat, timer: Timer, mean_delay: float) -> None:
        time = self.now + mean_delay * (_SHORTEST + _RANGE * self._rng.random())
        self._timers[timer][seat] = time  # as `_put` does, less a call on every move
        heappush(self._queue, (time, seat, timer))

    def _put(self, seat: Seat, timer: Timer, time: float) -> None:
        self._timers[timer][seat] = time
        heappush(self._queue, (time, seat, timer))


def _reach_of(action: Feint | Grab, seated: Seated, seen: View) -> Reach:
    if type(action) is Feint:
        return "feint"
    return "sneak" if seated.reflexes.stealthy and not seen.holders else "grab"
