"""Who sits beside whom, and which way the cards go."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import Literal, TypeAlias

from .players import Seat
from .variant import Variant

Side: TypeAlias = Literal["left", "right"]
Neighbours: TypeAlias = dict[Seat, Seat]


def direction_in(variant: Variant, round: int) -> Side:
    """The side to which cards pass in a round (rule 1.7)."""
    if variant.direction == "alternate":
        return "left" if round % 2 else "right"
    return variant.direction


@lru_cache(maxsize=1024)
def neighbours(live: tuple[Seat, ...], direction: Side) -> tuple[Neighbours, Neighbours]:
    """The seat to which each live seat passes, and the seat from which it takes."""
    lefts = {seat: left_of(live, seat) for seat in live}
    rights = {left: seat for seat, left in lefts.items()}
    return (lefts, rights) if direction == "left" else (rights, lefts)


def left_of(live: tuple[Seat, ...], seat: Seat) -> Seat:
    """The next higher live seat, wrapping round (rule 1.1). The seat itself may be out."""
    return live[bisect_right(live, seat) % len(live)]


def right_of(live: tuple[Seat, ...], seat: Seat) -> Seat:
    """The next lower live seat, likewise."""
    return live[bisect_left(live, seat) - 1]
