"""What runs in a hand-in's process.

Each request is a pickle: the name of a method of `_Player`, and its arguments. Each reply is a line
of JSON: what the method gave, or else a dict that tells of a fault, and then the seconds of
processor time and of time on the wall that the hand-in spent deciding.
"""

import faulthandler
import os
import signal
import sys
import traceback
from copy import deepcopy
from json import dumps
from math import inf
from pathlib import Path
from pickle import Unpickler
from random import Random
from time import perf_counter, process_time
from typing import Any

import attrs

from .._values.actions import SeatAction
from .._values.checks import error_summary, short_repr
from .._values.errors import BadValue
from .._values.events import Event
from .._values.view import View
from ..bots._bot import Bot, NotACard, where_is
from ..bots._seat import seed_globals
from .loading import StudentBot, only_bot_class, run_file

_PARAMETERS = {"__init__": "self", "pick": "self, view, rng", "act": "self, view, events, rng"}


class _Player:
    def __init__(self) -> None:
        self.spent = (0.0, 0.0)
        self._kind: type[Bot] = Bot

    def load(self, file: Path, stack_file: Path, seed: int, seconds: float) -> object:
        self._stack = os.open(stack_file, os.O_WRONLY | os.O_APPEND)
        faulthandler.enable(self._stack, all_threads=False)
        self._note_where_it_is_after(seconds)
        os.chdir(file.parent)
        sys.path.insert(0, str(file.parent))
        seed_globals(seed)
        module = run_file(file, is_a_hand_in=True)
        try:
            self._kind = only_bot_class(module)
        except BadValue as error:
            return {"problem": f"it {error}"}
        seed_globals(seed)  # again, as NumPy may be loaded now
        self._bot = self._original = StudentBot(self._kind)
        return None

    def start_game(self, rng: Random, seed: int, time_limit: float) -> None:
        faulthandler.cancel_dump_traceback_later()
        seed_globals(seed)
        self._bot, self._rng = deepcopy(self._original), rng
        self._time_limit, self._timer_set_at = time_limit, -inf

    def ignored_reflexes(self) -> list[str]:
        return sorted(self._bot.ignored_reflexes())

    def act(
        self, fields: tuple[Any, ...], events: tuple[Event, ...], is_only_looking: bool
    ) -> object:
        view, limit = View(*fields), self._time_limit
        if perf_counter() - self._timer_set_at > limit / 10:  # it starts a thread, so not each time
            self._note_where_it_is_after(limit)
        _die_after(limit + 0.05)
        processor, wall = process_time(), perf_counter()
        try:
            action = self._bot._on_waking(view, events, self._rng, is_only_looking)
        finally:
            self.spent = process_time() - processor, perf_counter() - wall
            _die_after(0)
        if action is None:
            return None
        if not isinstance(action, SeatAction):
            return {"problem": f"it gave {short_repr(action)}, which is not a move"}
        if action in view.legal:
            return view.legal.index(action)
        return [type(action).__name__, attrs.asdict(action, recurse=False)]

    def fault(self, error: BaseException) -> dict[str, str]:
        """The commonest mistakes are raised in our code, and so have no line of the student's."""
        if isinstance(error, NotACard):
            return {"problem": str(error)}
        *_, (last_frame, _) = traceback.walk_tb(error.__traceback__)
        if type(error) is TypeError and str(last_frame.f_globals.get("__package__")).startswith(
            "pens."
        ):
            for name, parameters in _PARAMETERS.items():
                if str(error).partition("() ")[0].rpartition(".")[2] == name:
                    method = where_is(getattr(self._kind, name))
                    return {"problem": f"{method} must begin `def {name}({parameters}):`"}
        return {"problem": f"it raised {error_summary(error)}", "trace": traceback.format_exc()}

    def _note_where_it_is_after(self, seconds: float) -> None:
        """A little before the limit, since the process may be killed at it."""
        os.ftruncate(self._stack, 0)
        faulthandler.dump_traceback_later(0.9 * seconds, file=self._stack)
        self._timer_set_at = perf_counter()


def _die_after(processor_seconds: float) -> None:
    """So that an endless loop need not wait for the limit on the wall. 0 calls it off."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, processor_seconds)


def main() -> None:
    # The pipes move off descriptors 0 and 1, out of the way of `input` and of printing from C.
    receive, replies = Unpickler(os.fdopen(os.dup(0), "rb")).load, os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    player = _Player()
    while request := receive():
        player.spent = (0.0, 0.0)
        try:
            reply = getattr(player, request[0])(*request[1:])
        except BaseException as error:  # even `sys.exit` is the bot's fault
            reply = player.fault(error)
        text = str(reply) if type(reply) is int else dumps(reply, default=str)
        os.write(replies, f"[{text},{player.spent[0]:.6f},{player.spent[1]:.6f}]\n".encode())


if __name__ == "__main__":
    main()
