"""Games with a clock: a `Room` for a host in real time, and a `Session` to play by hand."""

from .._clock.timing import Timing
from ._news import News, playback
from ._room import Room
from ._session import Session
from ._snapshot import Snapshot

__all__ = ["News", "Room", "Session", "Snapshot", "Timing", "playback"]
