"""What a bot has yet to notice. A snapshot stores these values just as they are."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal, TypeAlias

import attrs

from .._values.events import Event
from .._values.players import Seat

Noticing: TypeAlias = Literal["see a reach", "see a token go"]
Timer: TypeAlias = Literal["move", Noticing]  # at one moment, in this order


@attrs.define
class Sight:
    """The tokens and the reaching hands as they were, at a place in the table's log of events."""

    place: int
    holders: tuple[Seat, ...]
    reaches: tuple[Seat, ...]


@attrs.define
class Attention:
    """How far one bot has followed the table's log.

    Attributes:
        read_to: The place in the log of the first event that it has not been given.
        own: Its own versions of unread events, with its cards in, by place.
        unnoticed: How things stood before each thing that it has yet to notice, oldest first.
    """

    read_to: int = 0
    own: dict[int, Event] = attrs.Factory(dict)
    unnoticed: dict[Noticing, Sight] = attrs.Factory(dict)

    def last_sight(self) -> Sight:
        return next(iter(self.unnoticed.values()))

    def read(self, log: list[Event]) -> tuple[Event, ...]:
        """The events that the bot has noticed since it last read."""
        start, own = self.read_to, self.own
        stop = self.last_sight().place if self.unnoticed else len(log)
        events = log[start:stop]
        for place in tuple(own):
            if place < stop:
                events[place - start] = own.pop(place)
        self.read_to = max(start, stop)
        return tuple(events)

    def renumbered(self, kept: Sequence[int]) -> "Attention":
        """The same, for a log that has kept only the events at these places."""
        own = {bisect_left(kept, place): event for place, event in self.own.items()}
        unnoticed = {
            timer: Sight(bisect_left(kept, sight.place), sight.holders, sight.reaches)
            for timer, sight in self.unnoticed.items()
        }
        return Attention(bisect_left(kept, self.read_to), own, unnoticed)
