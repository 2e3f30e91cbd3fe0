"""The timers of one player's seat in a room, as a value (part 10 of the rules)."""

from typing import Literal, final

import attrs

from .._values.players import Seat
from .timing import Reach, Seconds, put_off


@final
@attrs.frozen
class Countdown:
    """Time that runs down, and may stand still. Both keys are `None` until it first runs.

    Attributes:
        ends_at: When it will run out, if it is running.
        left: What is left of it, if it is standing still.
    """

    ends_at: Seconds | None = None
    left: Seconds | None = None

    def running(self, now: float, whole: float) -> "Countdown":
        if self.ends_at is not None:
            return self
        return Countdown(ends_at=now + (whole if self.left is None else self.left))

    def stopped(self, now: float) -> "Countdown":
        return self if self.ends_at is None else Countdown(left=max(0.0, self.ends_at - now))


FRESH, RUN_OUT = Countdown(), Countdown(left=0.0)


@final
@attrs.frozen
class WaitingReach:
    """A feint or a grab that waits for its hand to come back from a bluff (rule 10.12).

    Attributes:
        reach: Which it is. A `"sneak"` is a grab by stealth.
        lag: The round trip that came with it.
        sets_out_at: When the hand is back, and any overdue move has been made.
    """

    reach: Reach
    lag: Seconds
    sets_out_at: Seconds


@final
@attrs.frozen
class SeatClock:
    """The timers of a live seat that is a player's, or that the host has covered.

    Attributes:
        cover: Why a bot has the seat, if one has: the player was idle, or the host said so.
        stand_in_at: When that bot sits down, and makes any move that is overdue.
        idle: The time until the seat is covered. With none left, its move is overdue.
        owing: The same, counting only while the seat owes a card move. A player may see this one.
        lands_at: When the seat's grab lands.
        back_at: When its hand is back from its latest bluff.
        busy_until: How long a stand-in must wait for its latest reach.
        waiting: The reach that sets out next.
        returns: Whether the player has the seat again when that grab or waiting reach is over.
    """

    seat: Seat
    cover: Literal["idle", "host"] | None = None
    stand_in_at: Seconds | None = None
    idle: Countdown = FRESH
    owing: Countdown = FRESH
    lands_at: Seconds | None = None
    back_at: Seconds | None = None
    busy_until: Seconds | None = None
    waiting: WaitingReach | None = None
    returns: bool = False

    @property
    def is_overdue(self) -> bool:
        return self.idle.left == 0

    def with_timers_put_off(self, seconds: float, now: float) -> "SeatClock":
        idle, owing = (
            Countdown(put_off(each.ends_at, seconds, now), each.left)
            for each in (self.idle, self.owing)
        )
        stand_in_at = put_off(self.stand_in_at, seconds, now)
        return attrs.evolve(self, idle=idle, owing=owing, stand_in_at=stand_in_at)

    def with_hand_put_off(self, seconds: float, now: float) -> "SeatClock":
        waiting = self.waiting
        if waiting:
            waiting = attrs.evolve(waiting, sets_out_at=max(now, waiting.sets_out_at + seconds))
        return attrs.evolve(
            self,
            lands_at=put_off(self.lands_at, seconds, now),
            back_at=put_off(self.back_at, seconds, now),
            busy_until=put_off(self.busy_until, seconds, now),
            waiting=waiting,
        )
