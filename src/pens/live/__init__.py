"""Games with a clock: a `Room` for a host in real time, and a `Session` to play by hand."""

from .._clock.news import News
from .._clock.snapshot import Snapshot
from .._clock.timing import Timing
from ._room import Room
from ._session import Session

__all__ = ["News", "Room", "Session", "Snapshot", "Timing"]
