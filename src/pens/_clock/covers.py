"""Seats whose players are not there (rules 10.8 and 10.9)."""

from collections.abc import Collection, Mapping
from typing import Literal, TypeAlias, final

import attrs

from .._values.players import Seat
from .timing import Lengths, Milliseconds

Cause: TypeAlias = Literal["idle", "host"]


@final
@attrs.frozen
class Cover:
    """A stand-in's charge of a player's seat.

    Attributes:
        cause: Whether the player was idle, or the host said so.
        silent_until: The game time before which the stand-in sends nothing.
    """

    cause: Cause
    silent_until: Milliseconds


def new_cover(cause: Cause, time: Milliseconds, lengths: Lengths) -> Cover:
    """By the end of its silence, any grab that the player had sent has landed (rule 10.8)."""
    return Cover(cause, time + lengths.recovery + max(lengths.reach, lengths.stealth))


def are_all_away(players: Collection[Seat], covers: Mapping[Seat, Cover]) -> bool:
    """Whether a game that is not over waits for its live players (rule 10.9)."""
    return len(covers) == len(players) and any(cover.cause == "idle" for cover in covers.values())
