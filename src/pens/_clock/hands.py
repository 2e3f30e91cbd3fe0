"""Hands that go for the tokens: on their way, away after a bluff, or waiting to set out."""

from typing import final

import attrs

from .._engine.record import ReachKind
from .._values.actions import Feint, Grab, Race
from .._values.players import Seat
from .._values.state import State, ends_a_round
from .history import History
from .timing import NEVER, Lengths, Milliseconds


@final
@attrs.frozen
class Reach:
    """A feint or a grab that a seat has sent.

    Attributes:
        kind: Which it is. A `"sneak"` is a grab by stealth.
        lag: The round trip that came with it, in milliseconds.
    """

    kind: ReachKind
    lag: Milliseconds


def reach_of(action: Feint | Grab, by_stealth: bool, lag: Milliseconds = 0) -> Reach:
    return Reach("bluff" if type(action) is Feint else "sneak" if by_stealth else "grab", lag)


@attrs.define
class Hands:
    """Each method that changes a hand gives the action that is then to be played, if any."""

    lengths: Lengths
    lands_at: dict[Seat, Milliseconds] = attrs.Factory(dict)
    back_at: dict[Seat, Milliseconds] = attrs.Factory(dict)
    waiting: dict[Seat, Reach] = attrs.Factory(dict)
    history: History | None = None  # told of each hand that sets out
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
        else:
            way = self.lengths.stealth if reach.kind == "sneak" else self.lengths.reach
            self.lands_at[seat] = time + way - min(reach.lag, self.lengths.max_lag)
        if self.history is not None:
            self.history.note_a_reach(seat, reach.kind, time, self.lands_at.get(seat))
        return None if reach.kind == "sneak" else Feint(seat)

    def next_at(self) -> Milliseconds:
        """When a hand next lands or sets out."""
        if not self.waiting:
            return min(self.lands_at.values()) if self.lands_at else NEVER
        return min([*self.lands_at.values(), *[self.back_at[seat] for seat in self.waiting]])

    def landing(self, time: Milliseconds) -> list[Seat]:
        return [seat for seat, lands_at in self.lands_at.items() if lands_at == time]

    def do_next(self, time: Milliseconds) -> Grab | Race | Feint | None:
        """At `next_at`, hands land, or else a waiting reach sets out (rules 10.2, 10.5, 10.12).

        A hand is on its way until `follow` hears of its touch, which a user's goal may yet fail.
        """
        if seats := self.landing(time):
            return Grab(seats[0]) if len(seats) == 1 else Race(dict.fromkeys(seats, 0))
        seat = min(seat for seat in self.waiting if self.back_at[seat] == time)
        return self.reach(seat, self.waiting.pop(seat), time)

    def follow(self, before: State, after: State) -> None:
        """Drop the reach of a seat that takes a token, and all at a round's end (rule 10.6)."""
        if ends_a_round(before, after):
            for by_seat in self.lands_at, self.waiting, self.back_at, self.grabbing:
                by_seat.clear()
        for seat in after.holders[len(before.holders) :]:
            self.drop(seat)

    def drop(self, seat: Seat) -> None:
        self.lands_at.pop(seat, None)
        self.waiting.pop(seat, None)
        self.grabbing.discard(seat)
