"""What runs in a hand-in's process.

Each request is a pickle: first the arguments of `load`, and then those of `act`. Each reply is a
line of JSON: `None`, a place in `view.legal`, another move, or a fault.
"""

import faulthandler
import os
import signal
import sys
import traceback
from copy import deepcopy
from json import dumps
from pathlib import Path
from pickle import Unpickler
from random import Random
from typing import Any

import attrs

from .._values.actions import SeatAction
from .._values.checks import error_summary, short_repr
from .._values.errors import BadValue
from .._values.events import Event
from .._values.view import View
from ..bots._seat import seed_globals
from .loading import StudentBot, only_bot_class, run_file


class _Player:
    def load(self, file: Path, stack_file: Path, seed: int) -> object:
        descriptor = os.open(stack_file, os.O_WRONLY)  # for where it was, if it dies
        faulthandler.enable(descriptor, all_threads=False)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGTERM, descriptor, all_threads=False, chain=True)
        os.chdir(file.parent)
        sys.path.insert(0, str(file.parent))
        seed_globals(seed)
        module = run_file(file)
        try:
            kind = only_bot_class(module)
        except BadValue as error:
            return {"problem": str(error)}
        seed_globals(seed)  # again, as NumPy may be loaded now
        self._original = StudentBot(kind)
        return None

    def act(
        self,
        new_game: tuple[Random, int] | None,
        fields: tuple[Any, ...],
        events: tuple[Event, ...],
        is_only_looking: bool,
    ) -> object:
        if new_game:
            self._rng, seed = new_game
            seed_globals(seed)
            self._bot = deepcopy(self._original)
        view = View(*fields)
        action = self._bot._on_waking(view, events, self._rng, is_only_looking)
        if action is None:
            return None
        if not isinstance(action, SeatAction):
            return {"problem": f"gave {short_repr(action)}, which is not a move"}
        if action in view.legal:
            return view.legal.index(action)
        return [type(action).__name__, attrs.asdict(action, recurse=False)]


def main() -> None:
    # The pipes move off descriptors 0 and 1, out of the way of `input` and of printing from C.
    receive, replies = Unpickler(os.fdopen(os.dup(0), "rb")).load, os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    player = _Player()
    work: Any = player.load
    while request := receive():
        try:
            reply = work(*request)
        except BaseException as error:  # even `sys.exit` is the bot's fault
            reply = {"problem": f"raised {error_summary(error)}", "trace": traceback.format_exc()}
        line = str(reply) if type(reply) is int else dumps(reply, default=str)
        os.write(replies, f"{line}\n".encode())
        work = player.act


if __name__ == "__main__":
    main()
