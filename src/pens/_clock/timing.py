"""How long things take at a table, and how times are counted (rule 10.1)."""

from functools import lru_cache
from math import floor, inf
from typing import Any, NamedTuple, TypeAlias, cast, final

import attrs

from .._values.checks import finite, number, short_repr, whole_number
from .._values.errors import BadValue
from .._values.immutable import Immutable

Milliseconds: TypeAlias = int

NEVER = cast(Milliseconds, inf)  # later than any time
SHORTEST = 0.001
LONGEST = 10**9
LATEST = 10**11


def milliseconds(seconds: float) -> Milliseconds:
    return floor(seconds * 1000 + 0.5)


def as_time(now: object, what: str = "now") -> Milliseconds:
    seconds = now if type(now) is float else finite(now)
    if seconds is None or not -LATEST <= seconds <= LATEST:
        raise BadValue(
            f"{what} must be a time in seconds, at most 10^11 from 0, not {short_repr(now)}."
        )
    return milliseconds(seconds)


@final
@attrs.frozen(repr=False)
class Timing(Immutable):
    """How long things take at a table, in seconds, and how many passes a round may have.

    Attributes:
        reach: From a hand starting to move until it lands.
        stealth: The same, for a grab that shows no reach.
        max_lag: The most by which a slow line shortens a grab. It must be below both of those.
        before_deal: The pause before each deal.
        after_round: The pause while hands are shown, before the loss is charged.
        idle: How long the table waits for a player's card move, or for the end of a scramble;
            `None` is for ever.
        longest_round: How long a round may last before it is dealt again; `None` is for ever.
        recovery: How long a seat's hand is away after a bluff. With 0, a feint costs nothing.
        most_passes: A round is dealt again once every seat has passed so many cards, from 1 to
            10^9; `None` is never.

    Raises:
        BadValue: If a time is negative or not a number, or `max_lag` is too long.
    """

    reach: float = 0.4
    stealth: float = 0.8
    max_lag: float = 0.3
    before_deal: float = 0.8
    after_round: float = 3.5
    idle: float | None = 20.0
    longest_round: float | None = None
    recovery: float = 0.8
    most_passes: int | None = 200

    def __repr__(self) -> str:
        given = [(field, getattr(self, field.name)) for field in attrs.fields(Timing)]
        return f"Timing({', '.join(f'{f.name}={time}' for f, time in given if time != f.default)})"

    def __attrs_post_init__(self) -> None:
        for name, given in attrs.asdict(self, recurse=False).items():
            object.__setattr__(self, name, _as_setting(name, given))
        if self.max_lag >= min(self.reach, self.stealth):
            raise BadValue(
                f"max_lag must be below reach and stealth, but is {self.max_lag}: "
                "a hand cannot land before it sets out."
            )


def _as_setting(name: str, given: Any) -> float | None:
    if given is None and name in ("idle", "longest_round", "most_passes"):
        return None
    if name == "most_passes":
        return whole_number(given, name, 1, LONGEST)
    may_be_zero = name in ("max_lag", "before_deal", "after_round", "recovery")
    return number(given, name, 0 if may_be_zero else SHORTEST, LONGEST)


USUAL_TIMING = Timing()


class Lengths(NamedTuple):
    """A `Timing` as the clock counts it. A length that it lacks is `NEVER`."""

    reach: Milliseconds
    stealth: Milliseconds
    max_lag: Milliseconds
    before_deal: Milliseconds
    after_round: Milliseconds
    idle: Milliseconds
    longest_round: Milliseconds
    recovery: Milliseconds


@lru_cache(maxsize=64)
def lengths_of(timing: Timing) -> Lengths:
    given = [getattr(timing, name) for name in Lengths._fields]
    return Lengths(*[NEVER if seconds is None else milliseconds(seconds) for seconds in given])
