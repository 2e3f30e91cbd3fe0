"""The options with which every bot at a table plays."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from .._clock.timing import USUAL_TIMING, Timing
from .._values.checks import instance, number, one_of
from .._values.players import Seat
from ._reflexes import Reflexes, as_reflexes

OnError: TypeAlias = Literal["raise", "forfeit"]

TIME_LIMITS = (0.001, 3600)

_USUAL_REFLEXES = Reflexes()._asdict().items()


class PlayOptions(NamedTuple):
    reflexes: Reflexes | None
    timing: Timing
    time_limit: float | None

    def replay_keywords(self, seed: str, on_error: OnError | Mapping[Seat, OnError]) -> str:
        """The keywords with which `play` plays a game again."""
        keywords = [f"seed={seed!r}"]
        if self.reflexes is not None:
            settings = self.reflexes._asdict().items()
            changed = dict(item for item in settings if item not in _USUAL_REFLEXES)
            keywords.append(f"reflexes={changed!r}")
        if on_error:
            keywords.append(f"on_error={on_error!r}")
        if self.timing != USUAL_TIMING:
            keywords.append(f"timing={self.timing!r}")
        if self.time_limit is not None:
            keywords.append(f"time_limit={self.time_limit!r}")
        return ", ".join(keywords)


def as_options(
    reflexes: Mapping[str, Any] | None, timing: Timing, time_limit: float | None
) -> PlayOptions:
    return PlayOptions(
        None if reflexes is None else as_reflexes(reflexes),
        instance(timing, Timing, "The timing"),
        None if time_limit is None else number(time_limit, "The time limit", *TIME_LIMITS),
    )


def as_on_error(on_error: object) -> OnError:
    choices: tuple[OnError, ...] = get_args(OnError)
    return one_of(on_error, "on_error", choices)
