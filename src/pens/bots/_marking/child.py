"""What runs in a hand-in's process. Each request is a pickle, and each reply a line of JSON.

The requests are the bot's file; and then, for each game, its random numbers, the arguments of each
decision, and `None`. A reply is a move, `None`, or a fault.
"""

import faulthandler
import os
import signal
import sys
import traceback
from collections.abc import Callable
from copy import deepcopy
from json import dumps
from pathlib import Path
from pickle import Unpickler
from random import Random

import attrs

from ..._values.actions import SeatAction
from ..._values.checks import error_summary, short_repr
from ..._values.errors import BadValue
from ..._values.events import Event
from ..._values.view import View
from .global_random import seed_globals
from .loading import StudentBot, only_bot_class, run_file


class _Player:
    def load(self, file: Path, seed: int) -> object:
        os.chdir(file.parent)
        sys.path.insert(0, str(file.parent))
        sys.argv = [file.name]
        seed_globals(seed)
        module = run_file(file)
        try:
            kind = only_bot_class(module)
        except BadValue as error:
            return {"problem": str(error), "traceback": ""}
        seed_globals(seed)  # again, as NumPy may be loaded now
        self._original = StudentBot(kind)
        return None

    def start_game(self, rng: Random, seed: int) -> None:
        seed_globals(seed)
        self._bot, self._rng = deepcopy(self._original), rng

    def act(self, view: View, events: tuple[Event, ...], is_only_looking: bool) -> object:
        vars(self._bot)["_is_only_looking"] = is_only_looking
        action = self._bot.act(view, events, self._rng)
        if action is None:
            return None
        if not isinstance(action, SeatAction):
            return {"problem": f"gave {short_repr(action)}, which is not a move", "traceback": ""}
        if action in view.legal:
            return view.legal.index(action)
        return [type(action).__name__, attrs.asdict(action, recurse=False)]


def main() -> None:
    # The pipes move off descriptors 0 and 1, out of the way of `input` and of printing from C.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def reply(work: Callable[..., object], *arguments: object) -> None:
        try:
            answer = work(*arguments)
        except BaseException as error:  # even `sys.exit` is the bot's fault
            trace = "".join(traceback.format_exception(error))
            answer = {"problem": f"raised {error_summary(error)}", "traceback": trace}
        line = str(answer) if type(answer) is int else dumps(answer, default=str)
        os.write(replies, f"{line}\n".encode())

    player, receive = _Player(), Unpickler(requests).load
    file, last_words, seed = receive()
    _write_the_stack_on_dying(last_words)
    reply(player.load, file, seed)
    while True:
        for request in iter(receive, None):
            reply(player.act, *request)
        receive = Unpickler(requests).load
        reply(player.start_game, *receive())


def _write_the_stack_on_dying(path: Path) -> None:
    descriptor = os.open(path, os.O_WRONLY)
    faulthandler.enable(descriptor, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, descriptor, all_threads=False, chain=True)


if __name__ == "__main__":
    main()
