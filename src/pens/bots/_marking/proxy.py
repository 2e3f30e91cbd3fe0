"""The bot that sits at the marker's table in place of a hand-in, and holds it to its limits."""

from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Self

import attrs

from ..._values import actions
from ..._values.events import Event
from ..._values.view import View
from .._bot import Bot
from .hand_ins import HandIn
from .loading import global_seed
from .process import HandInProcess

NAME = "Your bot"  # the same for all, so that a name cannot change a game
LOADING_TIME = 60  # seconds
# All of a hand-in's decisions may take so many time limits, and this share of one more for each.
TIME_LIMITS_IN_ALL, SHARE_FOR_EACH = 60, 1 / 50

_fields_of = attrgetter(*attrs.fields_dict(View))  # these pickle faster than the view itself


class Proxy(Bot):
    """Call `load`, then `start_game` before each game, and close the `process` at the end."""

    def __init__(self, hand_in: HandIn, out: Path, seed: str, time_limit: float) -> None:
        super().__init__(NAME)
        self.process = HandInProcess()
        self.time_left, self._time_limit = TIME_LIMITS_IN_ALL * time_limit, time_limit
        self._hand_in, self._out, self._seed = hand_in, out, global_seed(seed)

    def load(self) -> None:
        self.process.start(self._hand_in, self._out, self._seed, LOADING_TIME)

    def start_game(self, seed: str) -> None:
        self._seed_to_send: int | None = global_seed(seed)
        self.process.forget_what_was_sent()

    def act(self, view: View, events: Sequence[Event], rng: Random) -> actions.Action | None:
        if not self.process.is_running:
            self.load()
        new_game = None if self._seed_to_send is None else (rng, self._seed_to_send)
        request = new_game, _fields_of(view), events, self._is_only_looking
        self._seed_to_send = None
        self.time_left += SHARE_FOR_EACH * self._time_limit
        start, seconds = perf_counter(), min(self._time_limit, self.time_left)
        try:
            reply = self.process.ask(request, seconds)
        finally:
            self.time_left -= min(perf_counter() - start, seconds)
        if type(reply) is int:
            return view.legal[reply]
        action: actions.Action | None = reply and getattr(actions, reply[0])(**reply[1])
        return action

    def __deepcopy__(self, memo: object) -> Self:
        return self  # it is the hand-in's process that copies the bot
