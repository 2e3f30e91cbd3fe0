"""All that the bots' clock knows, as plain values. A snapshot stores them just as they are.

So their attributes are part of format 3, though no schema describes them.
"""

from typing import Literal, TypeAlias, get_args

import attrs

from .._clock.timing import Reach, Seconds
from .._values.events import Event
from .._values.players import Seat

Noticing: TypeAlias = Literal["see a reach", "see a token go"]
Timer: TypeAlias = Literal["back", "land", "move", Noticing]  # at one moment, in this order
TIMERS: tuple[Timer, ...] = get_args(Timer)


@attrs.define
class Sight:
    """The tokens and the reaching hands as they were, at a place in the round's log."""

    place: int
    holders: tuple[Seat, ...]
    feinting: tuple[Seat, ...]


@attrs.define
class Sneak:
    """A first touch with no reach, to which nothing has yet drawn the eye."""

    time: Seconds
    feinting: tuple[Seat, ...]


@attrs.define
class Round:
    """What is under way in the round in play.

    Attributes:
        timers: When each seat's bot next does each thing.
        log: What a spectator has seen.
        back_at: When each hand that has bluffed is back.
        waiting: The reaches that set out then.
    """

    timers: dict[Timer, dict[Seat, Seconds]] = attrs.Factory(lambda: {t: {} for t in TIMERS})
    log: list[Event] = attrs.Factory(list)
    sneak: Sneak | None = None
    back_at: dict[Seat, Seconds] = attrs.Factory(dict)
    waiting: dict[Seat, Reach] = attrs.Factory(dict)


@attrs.define
class Attention:
    """How far one bot has followed the round's log.

    Attributes:
        read_to: The place in the log of the first event that it has not been given.
        own: Its own versions of unread events, with its cards in, by place.
        left_over: What it never read of earlier logs.
        unnoticed: How things stood before each thing that it has yet to notice, oldest first.
    """

    read_to: int = 0
    own: dict[int, Event] = attrs.Factory(dict)
    left_over: list[Event] = attrs.Factory(list)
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
        if self.left_over:
            events, self.left_over = self.left_over + events, []
        return tuple(events)

    def counting_from(self, first: int) -> "Attention":
        """The same, for a log that has lost its events before this place."""
        own = {place - first: event for place, event in self.own.items()}
        unnoticed = {
            timer: Sight(sight.place - first, sight.holders, sight.feinting)
            for timer, sight in self.unnoticed.items()
        }
        return Attention(self.read_to - first, own, self.left_over, unnoticed)


@attrs.define
class Stream:
    """A `Random`: its words in Base64, and the normal deviate that it may be holding back."""

    words: str
    deviate: Seconds | None


@attrs.define
class BotMemory:
    """One seated bot. `remembered` is a JSON object of its `notes`, and the like."""

    reflexes: tuple[Seconds, Seconds, Seconds, Seconds, bool]
    remembered: str
    stream: Stream
    attention: Attention


@attrs.define
class ClockMemory:
    """A `BotClock`, less its state and its bots' code."""

    round: Round
    stream: Stream
    seated: dict[Seat, BotMemory]


@attrs.define
class RoomMemory:
    """All that concerns a room's bots.

    Attributes:
        seats: Those that were given to bots.
        covered_by: The covers that are not the room's `stand_in`.
        stand_in_failed: Whether the default stand-in has replaced the room's.
    """

    seats: tuple[Seat, ...]
    covered_by: dict[Seat, Literal["the host's choice", "the default"]]
    stand_in_failed: bool
    clock: ClockMemory
