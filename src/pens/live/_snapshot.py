"""A room, put down."""

from typing import final

import attrs

from .._clock.seat_clock import SeatClock
from .._clock.timing import Pause, Seconds, Timing
from .._saving.forms import Stored
from .._values.state import State


@final
@attrs.frozen(repr=False, kw_only=True)
class Snapshot(Stored):
    """A game in real time at one moment, with every secret. Get one from a room's `snapshot`.

    Store it with `to_json`, and give it to `Room.restore`. Its times are on the host's clock.

    Attributes:
        state: The game.
        timing: How long things take.
        now: The room's time.
        paused: Why the timers stand still, if they do.
        stopped_at: Since when. They will be put off by the time that has passed since then.
        due_at: When the room deals, calls the pass or charges the loss, whichever is due.
        redeal_at: When the round in play will have lasted too long.
        seats: The timers of the players' seats, in seat order.
        bots: All that concerns the bots, as text that only this library reads.
    """

    state: State
    timing: Timing
    now: Seconds
    paused: Pause | None
    stopped_at: Seconds | None
    due_at: Seconds | None
    redeal_at: Seconds | None
    seats: tuple[SeatClock, ...]
    bots: str

    def __repr__(self) -> str:
        return repr(self.state).replace("State", "Snapshot", 1)
