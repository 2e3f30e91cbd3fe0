"""A hand-in's process, and the bot that speaks for it at the marker's table, within its limits."""

import json
import os
import re
import signal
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
from .hand_ins import HandIn, copied

MAX_PRINTED = 4000  # bytes
GRACE = 1  # seconds for a process to die, or for its last output to arrive
LOOKS_EVERY = 0.05

# With a thread for every core in each job, NumPy's speed would depend on the number of jobs.
_SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace", "OMP_NUM_THREADS": "1"}
_LIBRARY = f"{Path(__file__).parents[1]}{os.sep}"
_ESCAPE = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})")
_CREATE_NEW_PROCESS_GROUP = 0x200 if sys.platform == "win32" else 0

NAME = "Your bot"  # the same for all, so that a name cannot change a game
LOADING_TIME = 60  # seconds, and as long for each game's copy of the bot
# All of a hand-in's decisions may take so many time limits, and this share of one more for each.
TIME_LIMITS_IN_ALL, SHARE_FOR_EACH = 60, 1 / 50
# Limits are on processor time. A bot that sleeps, or shares a busy machine, gets so much more.
WALL_FOR_ONE, WALL_IN_ALL = 10, 3

_fields_of = attrgetter(*attrs.fields_dict(View))  # these pickle faster than the view itself


class HandInError(PensError):
    """Its text is a clause, such as "it raised KeyError"."""

    def __init__(self, problem: str, trace: str = "") -> None:
        super().__init__(problem)
        self.trace = trace


@attrs.define
class Budget:
    """The time that a hand-in has spent deciding, in seconds."""

    time_limit: float
    decisions: int = 0
    processor: float = 0
    wall: float = 0

    def is_spent(self, times_over: float = 1) -> bool:
        """Or whether it would be, after so many times these decisions."""
        limits = TIME_LIMITS_IN_ALL + SHARE_FOR_EACH * self.decisions * times_over
        return max(self.processor, self.wall / WALL_IN_ALL) * times_over > limits * self.time_limit


class Proxy(Bot):
    """Call `load`, then `start_game` before each game, and close the `process` at the end."""

    def __init__(self, hand_in: HandIn, seed: str, time_limit: float) -> None:
        super().__init__(NAME)
        self.process, self.budget = HandInProcess(), Budget(time_limit)
        self.ignored_reflexes: set[str] = set()
        self._hand_in, self._seed = hand_in, global_seed(seed)

    def load(self) -> None:
        self.process.start(self._hand_in, self._seed)
        self.note_ignored_reflexes()

    def start_game(self, seed: str) -> None:
        self._seed_to_send: int | None = global_seed(seed)
        self.process.forget_what_was_sent()

    def note_ignored_reflexes(self) -> None:
        self.ignored_reflexes.update(self.process.ask(("ignored_reflexes",), LOADING_TIME))

    def _on_waking(
        self, view: View, events: Sequence[Event], rng: Random, is_only_looking: bool
    ) -> actions.Action | None:
        process, budget, limit = self.process, self.budget, self.budget.time_limit
        if not process.is_running:
            self.load()
        if self._seed_to_send is not None:
            seed, self._seed_to_send = self._seed_to_send, None
            process.ask(("start_game", rng, seed, limit), LOADING_TIME)
        try:
            reply = process.ask(
                ("act", _fields_of(view), events, is_only_looking), limit, is_a_decision=True
            )
        finally:
            processor, wall = process.spent
            budget.decisions += 1
            budget.processor += processor
            budget.wall += wall
        if budget.is_spent():
            raise HandInError("it used up all its time")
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
        self.spent = (0.0, 0.0)  # on the last request, as processor time and on the wall

    def start(self, hand_in: HandIn, seed: int) -> None:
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
            file = copied(hand_in, self._copy)
            self.ask(("load", file, self._stack_file, seed, LOADING_TIME), LOADING_TIME)
        except PensError as error:
            self.close()
            raise error if isinstance(error, HandInError) else HandInError(f"it {error}") from None

    def forget_what_was_sent(self) -> None:
        self._pickler.clear_memo()

    def ask(self, request: object, seconds: float, is_a_decision: bool = False) -> Any:
        """The `seconds` are of processor time for a decision, and otherwise on the wall."""
        on_the_wall = max(seconds * WALL_FOR_ONE, GRACE) if is_a_decision else seconds
        self._deadline = deadline = perf_counter() + on_the_wall
        with suppress(OSError):  # if it has died, there will be no reply
            self._pickler.dump(request)
            self._child.stdin.flush()
        line = self._child.stdout.readline()
        self._deadline, self.spent = inf, (0.0, 0.0)
        if perf_counter() > deadline:
            self.close()
            self.spent = 0.0, on_the_wall
            raise HandInError(f"it took more than {on_the_wall:.3g} s", self._stack)
        if not line:
            raise self._how_it_ended(seconds)
        reply, processor, wall = json.loads(line)
        self.spent = processor, wall
        if processor > seconds:
            raise _too_slow(seconds, self._where_it_was())
        if type(reply) is dict:
            raise HandInError(*map(self._tidied, reply.values()))
        return reply

    def _how_it_ended(self, time_limit: float) -> HandInError:
        with suppress(TimeoutExpired):
            self._child.wait(GRACE)
        self.close()
        status = self._child.returncode
        if sys.platform != "win32" and status == -signal.SIGPROF:
            self.spent = time_limit, time_limit
            return _too_slow(time_limit, self._stack)
        how = f"signal {-status}" if status < 0 else f"status {status}"
        return HandInError(f"it ended its process with {how}", self._stack)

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
        self._stack = self._where_it_was()
        self._janitor.stdin.close()
        self._janitor.wait()
        self._child.wait()

    def _listen(self) -> None:
        with self._child.stderr as output:
            for chunk in iter(output.read1, b""):
                self.printed += chunk[: MAX_PRINTED - len(self.printed)]

    def _where_it_was(self) -> str:
        """The hand-in's own frames in `faulthandler`'s last dump, which escapes all but ASCII."""
        with suppress(OSError):
            dump = re.split("Timeout|Fatal", self._stack_file.read_text("ascii", "replace"))[-1]
            own = rf'File ".*{self._copy.parent.name}.{self._copy.name}.(.*)'
            frames = "".join(f'  File "{rest}\n' for rest in reversed(re.findall(own, dump)))
            return _ESCAPE.sub(lambda found: chr(int(found[0][2:], 16)), frames)
        return ""

    def _tidied(self, trace: str) -> str:
        """With the hand-in's own file names, and without the library's frames."""
        ours = rf'  File "(<frozen import|<attrs|{re.escape(_LIBRARY)}).*\n(    .*\n)*'
        trace = re.sub(ours, "", trace).replace(f"{self._copy}{os.sep}", "")
        return re.sub(r"Traceback \(most recent call last\):\n(?!  File)", "", trace)


def _too_slow(seconds: float, trace: str) -> HandInError:
    return HandInError(f"it took more than {seconds:.3g} s of processor time", trace)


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
