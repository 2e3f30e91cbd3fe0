"""The bot that sits at the marker's table in place of a hand-in, and holds it to its limits."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any, Self

from ..._values import actions
from ..._values.events import Event
from ..._values.view import View
from .._bot import Bot
from .global_random import global_seed
from .hand_ins import HandIn
from .process import HandInError, HandInProcess

NAME = "Your bot"  # the same for all, so that a name cannot change a game
LOADING_TIME = 60  # seconds
# All of a hand-in's decisions may take so many time limits, and this share of one more for each.
TIME_LIMITS_IN_ALL, SHARE_FOR_EACH = 60, 1 / 50


class Proxy(Bot):
    """Call `start_game` before each game, and `close` at the end."""

    def __init__(self, hand_in: HandIn, out: Path, seed: str, time_limit: float) -> None:
        super().__init__(NAME)
        self.printed = bytearray()
        self.time_left = TIME_LIMITS_IN_ALL * time_limit
        self._loading, self._time_limit = (hand_in, out, global_seed(seed)), time_limit
        self.process = HandInProcess(self.printed)

    def load(self) -> None:
        if not self.process.is_running:
            self.process = HandInProcess(self.printed)
        try:
            self.process.load(*self._loading, LOADING_TIME)
        except HandInError:
            self.process.close()
            raise

    def start_game(self, seed: str) -> None:
        self._new_seed: int | None = global_seed(seed)

    def act(self, view: View, events: Sequence[Event], rng: Random) -> actions.Action | None:
        if not self.process.is_running:
            self.load()
        if self._new_seed is not None:
            self._timed(self.process.start_game, (rng, self._new_seed))
            self._new_seed = None
        is_only_looking = getattr(self, "_is_only_looking", False)
        reply = self._timed(self.process.ask, (view, events, is_only_looking))
        if type(reply) is int:
            return view.legal[reply]
        action: actions.Action | None = reply and getattr(actions, reply[0])(**reply[1])
        return action

    def _timed(self, ask: Callable[[object, float], Any], request: object) -> Any:
        self.time_left += SHARE_FOR_EACH * self._time_limit
        start, seconds = perf_counter(), min(self._time_limit, self.time_left)
        try:
            return ask(request, seconds)
        finally:
            self.time_left -= min(perf_counter() - start, seconds)

    def __deepcopy__(self, memo: object) -> Self:
        return self  # it is the hand-in's process that copies the bot
