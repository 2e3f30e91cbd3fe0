"""The bots' part of a snapshot, and the checks that a room could have made the whole of one."""

import json
import struct
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias, get_args

import attrs

from .._clock.seat_clock import SeatClock
from .._engine.legal import due
from .._rules.grabbing import may_grab
from .._saving.decoding import read
from .._saving.forms import register
from .._saving.writing import to_data
from .._values.errors import BadValue
from .._values.events import Event
from .._values.players import Seat
from .._values.state import IN_PLAY
from ..bots._bot_clock import SPREAD
from ..bots._memory import TIMERS, ClockMemory, Noticing, RoomMemory, Stream
from ..bots._reflexes import LONGEST_REFLEX, checked
from ..bots._streams import resumed
from ._snapshot import Snapshot

Faults: TypeAlias = Iterator[str]

_ROUNDING = 0.01  # far more than a time loses in being put off


def memory_as_text(memory: RoomMemory) -> str:
    return json.dumps(_as_data(memory), separators=(",", ":"))


def _as_data(value: Any) -> Any:
    if isinstance(value, dict):
        return [[key, _as_data(item)] for key, item in value.items()]
    if isinstance(value, list | tuple):
        return [_as_data(item) for item in value]
    if isinstance(value, Event):
        return to_data(value)
    if attrs.has(type(value)):
        return {key: _as_data(item) for key, item in attrs.asdict(value, recurse=False).items()}
    return value


def checked_memory(snapshot: Snapshot) -> RoomMemory:
    """What a snapshot holds of its bots, once all of it is found to be possible."""
    memory: RoomMemory = read(RoomMemory, _parsed(snapshot.bots, "bots"), "snapshot.bots")
    for fault in _Checks(snapshot, memory).faults():
        raise BadValue(f"snapshot.{fault}.")
    return memory


register(Snapshot, check=checked_memory, limit=2**28)


def _parsed(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise BadValue(f"snapshot.{where} is cut off or damaged.") from None


class _Checks:
    def __init__(self, snapshot: Snapshot, memory: RoomMemory) -> None:
        self._snapshot, self._memory = snapshot, memory
        self._state, self._timing = snapshot.state, snapshot.timing
        self._earliest = snapshot.now if snapshot.stopped_at is None else snapshot.stopped_at
        self._playing = self._state.live if self._state.phase in IN_PLAY else ()
        self._longest_reach = max(self._timing.reach, self._timing.stealth, self._timing.recovery)

    def faults(self) -> Faults:
        yield from self._of_the_room()
        yield from self._of_the_roll()
        for index, clock in enumerate(self._snapshot.seats):
            yield from (f"seats[{index}].{fault}" for fault in self._of_a_seat(clock))
        yield from (f"bots.{fault}" for fault in self._of_the_bots(self._memory.clock))

    def _of_the_room(self) -> Faults:
        snapshot, timing = self._snapshot, self._timing
        if (snapshot.paused is None) != (snapshot.stopped_at is None):
            yield "stopped_at must be a time if the game is paused, and null if not"
        if self._earliest > snapshot.now:
            yield "stopped_at is later than now"
        if (snapshot.due_at is None) != (due(self._state) is None):
            yield "due_at must be a time if a move of the host's is due, and null if not"
        if (snapshot.redeal_at is not None) != bool(self._playing and timing.longest_round):
            yield "redeal_at must be a time while a round with a limit is in play, and null if not"
        longest_pause = max(timing.before_deal, timing.after_round)
        yield from self._timer("due_at", snapshot.due_at, longest_pause)
        yield from self._timer("redeal_at", snapshot.redeal_at, timing.longest_round or 0)

    def _of_the_roll(self) -> Faults:
        snapshot, memory, live = self._snapshot, self._memory, self._state.live
        everyone, clocked = range(len(self._state.players)), [c.seat for c in snapshot.seats]
        covered = [clock.seat for clock in snapshot.seats if clock.cover]
        yield from _among("bots", memory.seats, everyone, "at the table")
        yield from _among("seats", clocked, live, "in the game")
        if clocked != sorted({*live} - {*memory.seats} | {*covered}):
            yield "seats must have each player's seat that is in the game, once and in order"
        yield from _among("bots", memory.covered_by, covered, "covered")
        yield from _among("bots", memory.clock.seated, {*memory.seats, *covered}, "a bot's")

    def _of_a_seat(self, clock: SeatClock) -> Faults:
        idle, longest = self._timing.idle or 0, self._longest_reach
        sets_out_at = clock.waiting.sets_out_at if clock.waiting else None
        yield from self._timer("lands_at", clock.lands_at, longest)
        yield from self._timer("waiting.sets_out_at", sets_out_at, longest)
        yield from self._timer("stand_in_at", clock.stand_in_at, longest)
        yield from self._timer("back_at", clock.back_at, longest, may_be_past=True)
        yield from self._timer("busy_until", clock.busy_until, longest, may_be_past=True)
        for key, countdown in ("idle", clock.idle), ("owing", clock.owing):
            yield from self._timer(f"{key}.ends_at", countdown.ends_at, idle, key == "owing")
            if countdown.left is not None and not 0 <= countdown.left <= idle + _ROUNDING:
                yield f"{key}.left must be from 0 to {idle}, not {countdown.left}"
            if None not in (countdown.ends_at, countdown.left):
                yield f"{key} cannot both run and stand still"
        if clock.stand_in_at is not None and not clock.cover:
            yield "stand_in_at is a time, but the seat is not covered"
        if clock.waiting and (clock.seat not in self._playing or clock.waiting.lag < 0):
            yield "waiting is a reach that the seat cannot have made"
        if clock.lands_at is not None and not (
            clock.seat in self._playing and may_grab(self._state, clock.seat)
        ):
            yield "lands_at is a time, but the seat cannot be grabbing"

    def _of_the_bots(self, memory: ClockMemory) -> Faults:
        round, seated = memory.round, memory.seated
        if round.timers.keys() != {*TIMERS} or round.timers["back"].keys() != round.waiting.keys():
            yield "clock.round lacks a timer"
            return
        longest = (1 + SPREAD) * (LONGEST_REFLEX + 2 * self._longest_reach)
        for timer, times in round.timers.items():
            allowed = self._playing if timer == "land" else seated.keys() & self._playing
            yield from _among("clock.round.timers", times, allowed, "a bot in play")
            for time in times.values():
                yield from self._timer(f"clock.round.timers[{timer!r}]", time, longest)
        for time in round.back_at.values():
            yield from self._timer("clock.round.back_at", time, longest, may_be_past=True)
        named = [*round.back_at, *(round.sneak.feinting if round.sneak else ())]
        yield from _of_a_stream("clock.stream", memory.stream)
        for seat, bot in seated.items():
            where, attention = f"clock.seated[{seat}]", bot.attention
            sights = attention.unnoticed.values()
            named += [each for sight in sights for each in sight.holders + sight.feinting]
            places = [attention.read_to, *attention.own, *(sight.place for sight in sights)]
            is_in_the_log = attention.read_to <= min(places) <= max(places) <= len(round.log)
            noticing = {timer for timer in get_args(Noticing) if seat in round.timers[timer]}
            if not is_in_the_log or noticing != attention.unnoticed.keys():
                yield f"{where}.attention does not fit the round"
            if not isinstance(_parsed(bot.remembered, f"bots.{where}.remembered"), dict):
                yield f"{where}.remembered is damaged"
            try:
                checked(*bot.reflexes)
            except BadValue as error:
                yield f"{where}.reflexes: {error}".rstrip(".")
            yield from _of_a_stream(f"{where}.stream", bot.stream)
        yield from _among("clock", named, self._playing, "in play")

    def _timer(
        self, where: str, time: float | None, longest: float, may_be_past: bool = False
    ) -> Faults:
        if time is not None and time < self._earliest and not may_be_past:
            yield f"{where} is {time}, which has passed: the timers have reached {self._earliest}"
        if time is not None and time > self._earliest + longest + _ROUNDING:
            yield f"{where} is {time}, but can be at most {longest} seconds after {self._earliest}"


def _among(where: str, seats: Iterable[Seat], allowed: Iterable[Seat], what: str) -> Faults:
    for seat in sorted(set(seats).difference(allowed)):
        yield f"{where} names seat {seat}, which is not {what}"


def _of_a_stream(where: str, stream: Stream) -> Faults:
    try:
        resumed(stream)
    except (ValueError, struct.error):
        yield f"{where} is cut off or damaged"
