"""The players' seats: whose hand is on its way, who keeps the table waiting, and who is covered."""

from typing import NamedTuple

from .._bot.base import Bot
from .._clock.bot_clock import BotClock
from .._clock.timing import Timing
from .._engine.legal import awaited_from
from .._engine.step import Step
from .._values.actions import CardMove, SeatAction
from .._values.players import Seat
from .._values.state import IN_PLAY, State
from ._agenda import Agenda, Task


class Cover(NamedTuple):
    bot: Bot
    for_idleness: bool


class Players:
    """Keeps the timers of the seats that were not given to bots. It plays no move itself."""

    def __init__(
        self, bot_seats: set[Seat], bots: BotClock, agenda: Agenda, timing: Timing
    ) -> None:
        self._bot_seats, self._bots, self._agenda, self._timing = bot_seats, bots, agenda, timing
        self.live: list[Seat] = []
        self.covers: dict[Seat, Cover] = {}
        self._idle_left: dict[Seat, float] = {}  # for clocks that are stopped part of the way
        self._busy_until: dict[Seat, float] = {}  # a bluff's hand is out as long as a grab's
        self._back_on_landing: set[Seat] = set()
        self.take_roll(bots.state)

    def take_roll(self, state: State) -> None:
        self.live = [seat for seat in state.live if seat not in self._bot_seats]
        for seat in set(self.covers).difference(state.live):
            self.take_back(seat)

    def is_players(self, seat: Seat) -> bool:
        return seat not in self._bot_seats

    def has_hand_out(self, seat: Seat) -> bool:
        return self._agenda.time_of(Task.LAND, seat) is not None or seat in self._bots.hands

    def are_all_away(self) -> bool:
        """Whether every live player is covered for idleness, and has had their owed move made."""
        return bool(self.live) and all(
            seat in self.covers
            and self.covers[seat].for_idleness
            and self._agenda.time_of(Task.STAND_IN, seat) is None
            and seat not in self._bots.hands
            for seat in self.live
        )

    def send_hand(self, seat: Seat, lands_at: float) -> None:
        self._agenda.set(Task.LAND, lands_at, seat)
        self._agenda.cancel(Task.STAND_IN, seat)
        self._bots.unseat(seat)
        self._busy_until[seat] = lands_at
        self._back_on_landing.add(seat)

    def bluff(self, seat: Seat, now: float, would_land_at: float) -> None:
        """Keep a stand-in waiting as a grab would, or its move would give the bluff away."""
        if self._busy_until.get(seat, now) <= now:  # so that bluffs in a row hold nobody up
            self._busy_until[seat] = would_land_at

    def land(self, time: float) -> list[Seat]:
        """Bring down the hands that land at this time."""
        hands = self._agenda.seats(Task.LAND)
        landing = [seat for seat in hands if self._agenda.time_of(Task.LAND, seat) == time]
        for seat in landing:
            self._end_grab(seat)
        return landing

    def cover(self, seat: Seat, cover: Cover, now: float) -> None:
        self.covers[seat] = cover
        if not cover.for_idleness:
            self._back_on_landing.discard(seat)
        self._call_stand_in(seat, now)

    def time_out(self, seat: Seat, stand_in: Bot, now: float) -> None:
        """A seat has been awaited too long. If a bot has it already, that bot is hurried."""
        self._idle_left[seat] = 0
        self.covers.setdefault(seat, Cover(stand_in, for_idleness=True))
        self._call_stand_in(seat, now)

    def stand_in(self, seat: Seat, now: float) -> SeatAction | None:
        """Seat the bot that covers a seat, and give the move that is overdue, if one is."""
        is_overdue = self._idle_left.get(seat) == 0
        if is_overdue:
            self.restart_idle_time(seat)
        if seat not in self._bots.seats:
            self._bots.seat(seat, self.covers[seat].bot, now)
        self._bots.now = now
        return self._bots.hurry(seat) if is_overdue else None

    def take_back(self, seat: Seat) -> None:
        if self.covers.pop(seat, None):
            self._agenda.cancel(Task.STAND_IN, seat)
            self._bots.unseat(seat)

    def restart_idle_time(self, seat: Seat) -> None:
        self._agenda.cancel(Task.COVER, seat)
        self._idle_left.pop(seat, None)

    def observe(self, played: Step) -> None:
        before, action, state = played.before, played.action, played.state
        if isinstance(action, CardMove):
            self.restart_idle_time(action.seat)
        elif state.phase not in IN_PLAY or state.round != before.round:
            for seat in self._agenda.seats(Task.LAND):
                self._end_grab(seat)
            self._busy_until.clear()

    def run_idle_clocks(self, state: State, now: float) -> None:
        """A seat's idle time runs while it is awaited, and stands still while it is not."""
        if self._timing.idle is None:
            return
        for seat in self.live:
            deadline = self._agenda.time_of(Task.COVER, seat)
            awaited = awaited_from(state, seat)
            if deadline is not None and not awaited:
                self._agenda.cancel(Task.COVER, seat)
                self._idle_left[seat] = deadline - now
            elif deadline is None and awaited and self._agenda.time_of(Task.STAND_IN, seat) is None:
                left = self._idle_left.pop(seat, self._timing.idle)
                self._agenda.set(Task.COVER, now + left, seat)

    def _call_stand_in(self, seat: Seat, now: float) -> None:
        """It sits down once any hand of that seat, in a grab or a bluff, is back."""
        self._agenda.set(Task.STAND_IN, max(now, self._busy_until.get(seat, now)), seat)

    def _end_grab(self, seat: Seat) -> None:
        self._agenda.cancel(Task.LAND, seat)
        if seat in self._back_on_landing:
            self._back_on_landing.remove(seat)
            self.take_back(seat)
