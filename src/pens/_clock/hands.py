"""Hands that go for the tokens: on their way, away after a bluff, or waiting to set out."""

from functools import cache, lru_cache
from typing import Literal, final

import attrs

from .._values.actions import Feint, Grab, Race
from .._values.players import Seat
from .timing import NEVER, Lengths, Milliseconds


@final
@attrs.frozen
class Reach:
    """A feint or a grab that a seat has sent.

    Attributes:
        kind: Which it is. A `"sneak"` is a grab by stealth.
        lag: The round trip that came with it, in milliseconds.
    """

    kind: Literal["bluff", "grab", "sneak"]
    lag: Milliseconds


# Looking these up, and not building them, takes about 1% off a game of Pens.
_reach, _feint, _grab = lru_cache(maxsize=64)(Reach), cache(Feint), cache(Grab)


def reach_of(action: Feint | Grab, by_stealth: bool, lag: Milliseconds = 0) -> Reach:
    return _reach("bluff" if type(action) is Feint else "sneak" if by_stealth else "grab", lag)


@attrs.define
class Hands:
    """Each method that changes a hand gives the action that is then to be played, if any."""

    lengths: Lengths
    lands_at: dict[Seat, Milliseconds] = attrs.Factory(dict)
    back_at: dict[Seat, Milliseconds] = attrs.Factory(dict)
    waiting: dict[Seat, Reach] = attrs.Factory(dict)
    grabbing: set[Seat] = attrs.field(init=False)  # those whose grab is on its way or waiting

    def __attrs_post_init__(self) -> None:
        self.grabbing = {*self.lands_at, *[s for s, r in self.waiting.items() if r.kind != "bluff"]}

    def is_away(self, seat: Seat, time: Milliseconds) -> bool:
        """Whether a hand is not back from a bluff (rule 10.11)."""
        return seat in self.back_at and self.back_at[seat] > time

    def reach(self, seat: Seat, reach: Reach, time: Milliseconds) -> Feint | None:
        """Send a hand for the tokens, at once or when it is back (rules 10.3, 10.4 and 10.12)."""
        if reach.kind != "bluff":
            self.grabbing.add(seat)
        if self.is_away(seat, time):
            self.waiting[seat] = reach
            return None
        if reach.kind == "bluff":
            self.back_at[seat] = time + self.lengths.recovery
            return _feint(seat)
        way = self.lengths.stealth if reach.kind == "sneak" else self.lengths.reach
        self.lands_at[seat] = time + way - min(reach.lag, self.lengths.max_lag)
        return None if reach.kind == "sneak" else _feint(seat)

    def next_landing(self) -> Milliseconds:
        return min(self.lands_at.values()) if self.lands_at else NEVER

    def land(self, time: Milliseconds) -> Grab | Race:
        """Bring down the hands that land at this time (rule 10.5)."""
        seats = [seat for seat, lands_at in self.lands_at.items() if lands_at == time]
        for seat in seats:
            self.drop(seat)
        return _grab(seats[0]) if len(seats) == 1 else Race(dict.fromkeys(seats, 0))

    def next_setting_out(self) -> Milliseconds:
        return min([self.back_at[seat] for seat in self.waiting]) if self.waiting else NEVER

    def set_out(self, time: Milliseconds) -> Feint | None:
        """Send the lowest seat's reach that has waited until this time (rule 10.12)."""
        seat = min(seat for seat in self.waiting if self.back_at[seat] == time)
        return self.reach(seat, self.waiting.pop(seat), time)

    def drop(self, seat: Seat) -> None:
        """Forget any reach that a seat has on its way or waiting."""
        self.lands_at.pop(seat, None)
        self.waiting.pop(seat, None)
        self.grabbing.discard(seat)

    def end_round(self) -> None:
        """Drop every reach, and bring every hand back (rule 10.6)."""
        self.lands_at.clear()
        self.waiting.clear()
        self.back_at.clear()
        self.grabbing.clear()
