"""What a room has to do, and in which order."""

import math
from collections.abc import Iterable
from enum import IntEnum, auto
from typing import TypeAlias

from .._clock.seat_clock import SeatClock
from .._values.players import Seat


class Task(IntEnum):
    """Of tasks that fall due together, the one listed first is done first (rule 10.2)."""

    LAND = auto()
    HOST = auto()
    STAND_IN = auto()
    COVER = auto()
    SET_OUT = auto()
    REDEAL = auto()


Entry: TypeAlias = tuple[float, Task, Seat]

_NO_SEAT = -1
NOTHING: Entry = (math.inf, Task.LAND, _NO_SEAT)


def next_of_the_host(due_at: float | None, redeal_at: float | None) -> Entry:
    if due_at is not None and (redeal_at is None or due_at <= redeal_at):
        return (due_at, Task.HOST, _NO_SEAT)
    return NOTHING if redeal_at is None else (redeal_at, Task.REDEAL, _NO_SEAT)


def next_of_the_seats(clocks: Iterable[SeatClock], hands_only: bool) -> Entry:
    first = NOTHING
    for clock in clocks:
        tasks = [(clock.lands_at, Task.LAND)]
        if clock.waiting:
            tasks += [(clock.waiting.sets_out_at, Task.SET_OUT)]
        if not hands_only:
            tasks += [(clock.stand_in_at, Task.STAND_IN), (clock.idle.ends_at, Task.COVER)]
        for time, task in tasks:
            if time is not None:
                first = min(first, (time, task, clock.seat))
    return first
