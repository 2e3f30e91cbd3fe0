"""The reasons for which a table pauses its room. Each says whether it is over."""

import math
from dataclasses import dataclass

COUNT_IN = 3  # seconds in which to look at the table again, after a restart
LONG_PAUSE = 300  # seconds


@dataclass
class PlayersPause:
    """It lasts until someone carries on. Once it is long, so may those who are not playing.

    Attributes:
        by: The player's name. It is empty if the file is from a release that did not keep it.
    """

    by: str
    since: float
    is_long: bool = False

    @property
    def wakes_at(self) -> float:
        return math.inf if self.is_long else self.since + LONG_PAUSE

    def advance(self, now: float, all_are_back: bool) -> bool:
        self.is_long = now >= self.since + LONG_PAUSE
        return False


class UnwatchedPause(PlayersPause):
    """The game's only player is not looking at it. The table ends this one, when they are."""


@dataclass
class RestartPause:
    """It ends by itself, a little after the last player's page is back."""

    wakes_at: float = math.inf

    def advance(self, now: float, all_are_back: bool) -> bool:
        self.wakes_at = min(self.wakes_at, now + COUNT_IN) if all_are_back else math.inf
        return self.wakes_at <= now
