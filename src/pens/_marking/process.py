"""A hand-in's process, and the bot that speaks for it at the marker's table, within its limits."""

import json
import os
import re
import shutil
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from operator import attrgetter
from pathlib import Path
from pickle import Pickler
from random import Random
from subprocess import PIPE, Popen, TimeoutExpired
from time import perf_counter
from typing import Any, Self

import attrs

from .. import _janitor
from .._values import actions
from .._values.errors import PensError
from .._values.events import Event
from .._values.view import View
from ..bots._bot import Bot
from ..bots._seat import global_seed
from .hand_ins import HandIn

MAX_PRINTED = 4000  # bytes
GRACE = 1  # seconds for a process to die, or for its last output to arrive
LOOKS_EVERY = 0.05

# With a thread for every core in each job, NumPy's speed would depend on the number of jobs.
_SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace", "OMP_NUM_THREADS": "1"}
_LIBRARY = f"{Path(__file__).parents[1]}{os.sep}"
_CREATE_NEW_PROCESS_GROUP = 0x200 if sys.platform == "win32" else 0

NAME = "Your bot"  # the same for all, so that a name cannot change a game
LOADING_TIME = 60  # seconds
# All of a hand-in's decisions may take so many time limits, and this share of one more for each.
TIME_LIMITS_IN_ALL, SHARE_FOR_EACH = 60, 1 / 50

_fields_of = attrgetter(*attrs.fields_dict(View))  # these pickle faster than the view itself


class HandInError(PensError):
    """Its text goes on from the word "it"."""

    def __init__(self, problem: str, trace: str = "") -> None:
        super().__init__(problem)
        self.trace = trace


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

    def _on_waking(
        self, view: View, events: Sequence[Event], rng: Random, is_only_looking: bool
    ) -> actions.Action | None:
        if not self.process.is_running:
            self.load()
        new_game = None if self._seed_to_send is None else (rng, self._seed_to_send)
        request = new_game, _fields_of(view), events, is_only_looking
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


class HandInProcess:
    """Once it has been closed, or has been late or died, it may be started again."""

    def __init__(self) -> None:
        self.is_running, self.printed = False, bytearray()

    def start(self, hand_in: HandIn, out: Path, seed: int, seconds: float) -> None:
        self._child = _python("-uPm", f"{__package__}.child", stderr=PIPE)
        self._janitor = _python("-IS", _janitor.__file__, str(self._child.pid))
        folder = Path(os.fsdecode(self._janitor.stdout.readline().rstrip(b"\n"))).resolve()
        self._copy, self._stack_file = folder / "hand-in", folder / "stack"
        self._stack_file.touch()
        # A pickler sends each object once, which makes views cheap. Only up to protocol 3 can it
        # clear its memo without the other end doing so too.
        self._pickler = Pickler(self._child.stdin, protocol=3)
        self._deadline, self._is_closing = inf, threading.Event()
        self._threads = [
            threading.Thread(target=work, daemon=True) for work in (self._watch, self._listen)
        ]
        for thread in self._threads:
            thread.start()
        self.is_running = True
        try:
            self.ask((_copied(hand_in, self._copy, out), self._stack_file, seed), seconds)
        except HandInError:
            self.close()
            raise

    def forget_what_was_sent(self) -> None:
        self._pickler.clear_memo()

    def ask(self, request: object, seconds: float) -> Any:
        self._deadline = deadline = perf_counter() + seconds
        with suppress(OSError):  # if it has died, there will be no reply
            self._pickler.dump(request)
            self._child.stdin.flush()
        line = self._child.stdout.readline()
        self._deadline = inf
        if perf_counter() > deadline:
            self.close()
            raise HandInError(f"took more than {seconds:.3g} s", self._stack)
        if not line:
            with suppress(TimeoutExpired):
                self._child.wait(GRACE)
            self.close()
            status = self._child.returncode
            how = f"signal {-status}" if status < 0 else f"status {status}"
            raise HandInError(f"ended its process with {how}", self._stack)
        reply = int(line) if line[:1].isdigit() else json.loads(line)
        if type(reply) is dict:
            raise HandInError(*map(self._tidied, reply.values()))
        return reply

    def close(self) -> None:
        if self.is_running:
            self.is_running = False
            self._is_closing.set()
            watcher, listener = self._threads
            watcher.join()
            listener.join(GRACE)
            for pipe in self._child.stdin, self._child.stdout, self._janitor.stdout:
                with suppress(OSError):
                    pipe.close()

    def _watch(self) -> None:
        """Wait until the process is late, dead or no longer needed, and then end it."""
        while not self._is_closing.wait(LOOKS_EVERY) and perf_counter() < self._deadline:
            if self._child.poll() is not None:  # a child of its own may hold the pipe open
                break
        if sys.platform != "win32":
            self._child.terminate()  # which has it write where it was
            with suppress(TimeoutExpired):
                self._child.wait(GRACE)
        self._stack = ""
        with suppress(OSError):
            frames = self._stack_file.read_text("ascii", "replace").splitlines(keepends=True)
            self._stack = self._tidied("".join(f for f in reversed(frames) if "hand-in" in f))
        self._janitor.stdin.close()
        self._janitor.wait()
        self._child.wait()

    def _listen(self) -> None:
        with self._child.stderr as output:
            for chunk in iter(output.read1, b""):
                self.printed += chunk[: MAX_PRINTED - len(self.printed)]

    def _tidied(self, trace: str) -> str:
        """With the hand-in's own file names, and without the library's frames."""
        ours = rf'  File "(<frozen import|{re.escape(_LIBRARY)}).*\n(    .*\n)*'
        return re.sub(ours, "", trace).replace(f"{self._copy}{os.sep}", "")


def _copied(hand_in: HandIn, copy: Path, out: Path) -> Path:
    """Copy a hand-in to a new folder, and give its bot's file there."""

    def ignored(folder: str, names: list[str]) -> list[str]:
        return [
            name
            for name in names
            if name.startswith((".", "__pycache__")) or Path(folder, name) == out
        ]

    assert hand_in.file
    try:
        if hand_in.path.is_dir():
            shutil.copytree(hand_in.path.resolve(), copy, ignore=ignored)
        else:
            copy.mkdir()
            shutil.copy(hand_in.file, copy)
    except OSError as error:
        raise HandInError("holds a file that cannot be read") from error
    return copy / hand_in.file.name


def _python(*arguments: str | Path, stderr: int | None = None) -> Any:
    """In a group of its own, so that Ctrl-C passes it by, and its children can be found."""
    return Popen(
        [sys.executable, *arguments],
        stdin=PIPE,
        stdout=PIPE,
        stderr=stderr,
        env=os.environ | _SETTINGS,
        start_new_session=True,
        creationflags=_CREATE_NEW_PROCESS_GROUP,
    )
