"""How long things take at a table."""

import sys
from typing import Any, Literal, TypeAlias, final

import attrs

from .._values.checks import finite, number, short_repr
from .._values.errors import BadValue
from .._values.immutable import Immutable

Seconds: TypeAlias = float
Reach: TypeAlias = Literal["feint", "grab", "sneak"]
Pause: TypeAlias = Literal["host", "away"]

SHORTEST = 0.001
LONGEST = 10**9


def as_time(now: object, what: str = "now") -> float:
    time = now if type(now) is float else finite(now)
    if time is None or not abs(time) <= sys.float_info.max:
        raise BadValue(f"{what} must be a finite number of seconds, not {short_repr(now)}.")
    return time


def put_off(time: float | None, seconds: float, now: float) -> float | None:
    """A timer after a pause. Rounding must not leave it in the past."""
    return None if time is None else max(now, time + seconds)


@final
@attrs.frozen(repr=False)
class Timing(Immutable):
    """How long things take in a `Room`, in seconds.

    Attributes:
        reach: From a hand starting to move until it lands. Bots' grabs take this on average.
        stealth: The same, for a grab that shows no reach.
        max_lag: The most by which a slow line shortens a grab. It must be below both of those.
        before_deal: The pause before each deal.
        after_round: The pause while hands are shown, before the loss is charged.
        idle: How long the table waits for a player before a bot stands in; `None` is for ever.
        longest_round: How long a round may last before it is dealt again; `None` is for ever.
        recovery: How long a seat's hand is away after a bluff. With 0, a feint costs nothing.

    Raises:
        BadValue: If a time is negative or not a number, or `max_lag` is too long.
    """

    reach: Seconds = 0.4
    stealth: Seconds = 0.8
    max_lag: Seconds = 0.3
    before_deal: Seconds = 0.8
    after_round: Seconds = 3.5
    idle: Seconds | None = 20.0
    longest_round: Seconds | None = 600.0
    recovery: Seconds = 0.0

    def __repr__(self) -> str:
        given = [(field, getattr(self, field.name)) for field in attrs.fields(Timing)]
        return f"Timing({', '.join(f'{f.name}={time}' for f, time in given if time != f.default)})"

    def __attrs_post_init__(self) -> None:
        for name, given in attrs.asdict(self, recurse=False).items():
            object.__setattr__(self, name, _as_length(name, given))
        if self.max_lag >= min(self.reach, self.stealth):
            raise BadValue(
                f"max_lag must be below reach and stealth, but is {self.max_lag}: "
                "a hand cannot land before it sets out."
            )


def _as_length(name: str, given: Any) -> float | None:
    if given is None and name in ("idle", "longest_round"):
        return None
    may_be_zero = name in ("max_lag", "before_deal", "after_round", "recovery")
    return number(given, name, 0 if may_be_zero else SHORTEST, LONGEST)


USUAL_TIMING = Timing()
