"""The players' seats: whose hand is on its way, who keeps the table waiting, and who is covered."""

from collections.abc import Iterable
from typing import Any

import attrs

from .._clock.seat_clock import FRESH, RUN_OUT, SeatClock, WaitingReach
from .._clock.timing import Reach, Timing
from .._engine.legal import awaited_from
from .._engine.step import Step
from .._values.actions import CardMove, SeatAction
from .._values.players import Seat
from .._values.state import IN_PLAY, State
from ..bots._bot import Bot
from ..bots._bot_clock import BotClock
from ._casting import DEFAULT_STAND_IN, Casting


class Players:
    """Keeps each `SeatClock` by the rules of time, and seats the stand-ins. It plays no move."""

    def __init__(
        self, clocks: Iterable[SeatClock], casting: Casting, bots: BotClock, timing: Timing
    ) -> None:
        self.clocks = {clock.seat: clock for clock in clocks}
        self.casting, self._bots, self._timing = casting, bots, timing

    @property
    def covered(self) -> tuple[Seat, ...]:
        return tuple(sorted([clock.seat for clock in self._of_players() if clock.cover]))

    def cover_at(self, seat: Seat) -> float | None:
        clock = self.clocks.get(seat)
        return clock.owing.ends_at if clock and not clock.cover else None

    def are_all_away(self) -> bool:
        """Whether every live player is covered for idleness, with no move owed (rule 10.9)."""
        clocks = self._of_players()
        return bool(clocks) and all(
            c.cover == "idle" and c.stand_in_at is None and c.seat not in self._bots.hands
            for c in clocks
        )

    def take_roll(self, state: State) -> None:
        for seat in self.clocks.keys() - set(state.live):
            self._take_back(seat)
            del self.clocks[seat]
        for seat in set(state.live) - self.casting.bot_seats:
            self.clocks.setdefault(seat, SeatClock(seat))

    def observe(self, played: Step) -> None:
        action, state = played.action, played.state
        is_a_deal = state.round != played.before.round
        if isinstance(action, CardMove):
            if action.seat in self.clocks:
                self._restart_idle_time(action.seat)
        elif is_a_deal or state.phase not in IN_PLAY:
            for seat, clock in self.clocks.items():
                if clock.lands_at is not None or clock.waiting:
                    self._end_reach(seat)  # rule 10.6
                self._change(seat, back_at=None, busy_until=None)
                if is_a_deal:
                    self._restart_idle_time(seat)

    # Hands

    def has_a_grab_out(self, seat: Seat) -> bool:
        clock = self.clocks.get(seat, SeatClock(seat))
        is_waiting = clock.waiting is not None and clock.waiting.reach != "feint"
        return clock.lands_at is not None or is_waiting or seat in self._bots.hands

    def is_recovering(self, seat: Seat, now: float) -> bool:
        """Whether a hand is away after a bluff, its player's or a stand-in's (rule 10.11)."""
        return seat in self.clocks and (
            self.clocks[seat].waiting is not None or self._back_at(seat, now) > now
        )

    def move_a_card(self, seat: Seat) -> None:
        self._take_back(seat)

    def reach(self, seat: Seat, reach: Reach, lag: float, now: float) -> bool:
        """Take a player's feint or grab, and say whether it may set out at once (rule 10.12)."""
        clock, sets_out_at = self.clocks[seat], self._back_at(seat, now)
        must_wait = self.is_recovering(seat, now)
        if clock.is_overdue and self._timing.recovery:  # rule 10.13
            must_wait, sets_out_at = True, self._free_at(seat, now)
        waiting = WaitingReach(reach, lag, sets_out_at) if must_wait else None
        self._change(seat, waiting=waiting, returns=True)
        if reach != "sneak":
            self._take_back(seat)
        return not must_wait

    def end_wait(self, seat: Seat) -> WaitingReach | None:
        """The reach that now sets out, unless a stand-in's grab has just done so."""
        waiting = self.clocks[seat].waiting
        self._change(seat, waiting=None)
        return None if seat in self._bots.hands else waiting

    def set_out(self, seat: Seat, reach: Reach, lag: float, now: float) -> None:
        clock, timing = self.clocks[seat], self._timing
        way = timing.stealth if reach == "sneak" else timing.reach
        lands_at = now + (way - min(lag, timing.max_lag))  # rules 10.3 and 10.4
        # A bluff keeps a stand-in waiting as a grab does, or its move would give the bluff away.
        if reach != "feint":
            self._change(seat, lands_at=lands_at, busy_until=lands_at)
        elif timing.recovery:
            back_at = now + timing.recovery
            self._change(seat, back_at=back_at, busy_until=max(back_at, lands_at))
        elif clock.busy_until is None or clock.busy_until <= now:  # or bluffs could hold it off
            self._change(seat, busy_until=lands_at)
        self._bots.unseat(seat)
        self._change(seat, stand_in_at=None)
        if clock.cover and not clock.returns:
            self._call_stand_in(seat, now)  # the host covered the seat while its reach waited
        elif reach != "sneak":
            self._take_back(seat)

    def land(self, time: float) -> list[Seat]:
        """Bring down the hands that land at this time."""
        landing = [seat for seat, clock in self.clocks.items() if clock.lands_at == time]
        for seat in landing:
            self._end_reach(seat)
        return landing

    # Idle time

    def run_idle_clocks(self, state: State, now: float) -> None:
        """A seat's idle time runs while it is awaited, and stands still while not (rule 10.7)."""
        if (whole := self._timing.idle) is None:
            return
        for clock in self._of_players():
            awaited = awaited_from(state, clock.seat)
            idle, owing = clock.idle, clock.owing
            if awaited and clock.stand_in_at is None:
                idle = idle.running(now, whole)
            elif not awaited:
                idle = idle.stopped(now)
            owes_a_card = idle.ends_at is not None and isinstance(awaited[0], CardMove)
            owing = owing.running(now, whole) if owes_a_card else owing.stopped(now)
            if idle is not clock.idle or owing is not clock.owing:
                self._change(clock.seat, idle=idle, owing=owing)

    def time_out(self, seat: Seat, now: float) -> None:
        """A seat has been awaited too long. If a bot has it already, that bot is hurried."""
        clock = self.clocks[seat]
        self._change(seat, cover=clock.cover or "idle", idle=RUN_OUT, owing=RUN_OUT)
        self._call_stand_in(seat, now)
        if clock.waiting:  # the overdue move goes first (rule 10.13)
            waiting = attrs.evolve(clock.waiting, sets_out_at=self._free_at(seat, now))
            self._change(seat, waiting=waiting)

    # Stand-ins

    def cover(self, seat: Seat, bot: Bot | None, now: float) -> None:
        self._bots.unseat(seat)
        self.casting.choose(seat, bot)
        self.clocks.setdefault(seat, SeatClock(seat))
        self._change(seat, cover="host", returns=False)
        self._call_stand_in(seat, now)

    def resume(self, seat: Seat) -> None:
        self._take_back(seat)
        if not self.clocks[seat].is_overdue:  # rule 10.8
            self._restart_idle_time(seat)

    def stand_in(self, seat: Seat, now: float) -> SeatAction | None:
        """Seat the bot that covers a seat, and give the move that is overdue, if one is."""
        self._change(seat, stand_in_at=None)
        if seat not in self._bots.seats:
            self._bots.seat(seat, self.casting.cover_for(seat), now)
        if not self.clocks[seat].is_overdue:
            return None
        move = self._bots.hurry(seat, now)
        self._restart_idle_time(seat)
        return move

    def dismiss(self, seat: Seat, now: float) -> None:
        """Take out a bot that has failed, or it would raise again at every call."""
        self._bots.unseat(seat)
        covered = [clock.seat for clock in self.clocks.values() if clock.cover]
        if seat not in covered:
            return
        if self.casting.cover_for(seat) is DEFAULT_STAND_IN:  # only a faulty goal does that
            self._restart_idle_time(seat)
            return
        for each in self.casting.replace(seat, covered):
            self._bots.unseat(each)
            self._call_stand_in(each, now)

    def _call_stand_in(self, seat: Seat, now: float) -> None:
        self._change(seat, stand_in_at=self._free_at(seat, now))

    def _free_at(self, seat: Seat, now: float) -> float:
        """A stand-in sits down once any hand, in a grab or a bluff, is back (rule 10.8)."""
        busy_until = self.clocks[seat].busy_until
        return max(self._back_at(seat, now), now if busy_until is None else busy_until)

    def _take_back(self, seat: Seat) -> None:
        if self.clocks[seat].cover:
            self._change(seat, cover=None, stand_in_at=None)
            self.casting.choose(seat, None)
            self._bots.unseat(seat)

    def _end_reach(self, seat: Seat) -> None:
        if self.clocks[seat].returns:
            self._take_back(seat)
        self._change(seat, lands_at=None, waiting=None, returns=False)

    def _back_at(self, seat: Seat, now: float) -> float:
        own = self.clocks[seat].back_at
        return max(now, now if own is None else own, self._bots.round.back_at.get(seat, now))

    def _restart_idle_time(self, seat: Seat) -> None:
        self._change(seat, idle=FRESH, owing=FRESH)

    def _of_players(self) -> list[SeatClock]:
        return [clock for seat, clock in self.clocks.items() if seat not in self.casting.bot_seats]

    def _change(self, seat: Seat, **changes: Any) -> None:
        self.clocks[seat] = attrs.evolve(self.clocks[seat], **changes)
