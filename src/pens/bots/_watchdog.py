"""Stopping a bot, or any call into someone else's code, that goes on for too long.

A second thread raises `OutOfTime` in the first, much as Ctrl-C would. A signal could not do it
alone, since it reaches only the main thread, and not on Windows. A trace function makes code
several times slower, so it serves only in Pyodide, which has no threads.
"""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from math import inf
from threading import Event, RLock, Thread, get_ident, main_thread
from time import perf_counter
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any, TypeVar

from .._values.actions import SeatAction
from .._values.players import Seat
from ._bot import Bot, BotError
from ._seat import BotSeat

T = TypeVar("T")

HAS_THREADS = sys.platform != "emscripten"
LOOKS_EVERY = 0.05
IMPORT_TIME = 60  # seconds more for an import, since one cut short stays broken for every bot

# Threads take turns with the interpreter, so one bot's loop would use up another's time.
_ONE_AT_A_TIME = RLock()


class OutOfTime(BaseException):
    """Not an `Exception`, so that a bot's `except Exception` lets it through."""


class Watchdog:
    """Within `with watchdog.watching():`, no `call` may take more than so many seconds."""

    def __init__(self, seconds: float) -> None:
        import ctypes  # slow to import, and some builds of Python lack it

        self.seconds, self._ctypes = seconds, ctypes
        self._deadline, self._caller = inf, ctypes.c_ulong(0)

    @contextmanager
    def watching(self) -> Iterator[None]:
        is_over = Event()
        with _ONE_AT_A_TIME, ExitStack() as stack:
            # The error cannot land in a sleep or a wait for a lock, until a signal breaks into it.
            can_signal = HAS_THREADS and get_ident() == main_thread().ident
            if sys.platform != "win32" and can_signal:
                usual = signal.signal(signal.SIGURG, lambda *_: None)
                stack.callback(signal.signal, signal.SIGURG, usual or signal.SIG_DFL)
            watch = partial(self._watch, is_over, can_signal)
            thread = Thread(target=watch, name="time limit", daemon=True)
            try:
                if HAS_THREADS:
                    thread.start()
                yield
            finally:
                is_over.set()
                if thread.is_alive():
                    thread.join()

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Raises `OutOfTime` if the function is late, whether it was stopped or came back."""
        # A debugger or a coverage tool is set aside, since an error raised inside it would end it.
        tracer = sys.gettrace()
        self._deadline = perf_counter() + self.seconds
        self._caller = caller = self._ctypes.c_ulong(0)
        try:
            sys.settrace(None if HAS_THREADS else self._trace)
            try:
                caller.value = get_ident()
                return function(*arguments)
            finally:
                caller.value = 0
                self._require_time_left()  # an error already on its way lands in this call
        except OutOfTime as error:
            earlier = error.__context__
            while earlier and not isinstance(earlier, KeyboardInterrupt):
                earlier = earlier.__context__
            if earlier:  # the error landed on top of a Ctrl-C
                raise earlier from None
            raise
        finally:
            sys.settrace(tracer)

    def _require_time_left(self) -> None:
        if perf_counter() > self._deadline:
            raise OutOfTime

    def _must_stop(self, frame: FrameType | None) -> bool:
        overdue = perf_counter() - self._deadline
        return overdue > IMPORT_TIME or (overdue > 0 and not _is_importing(frame))

    def _watch(self, is_over: Event, can_signal: bool) -> None:
        """Raises again at each look, in case the last error was swallowed."""
        raise_in = self._ctypes.pythonapi.PyThreadState_SetAsyncExc
        while not is_over.wait(min(self.seconds, LOOKS_EVERY)):
            # Each call has its own `caller`, which is read only as the error is raised. If that
            # call has ended by then it is 0, which is no thread, and so the next is never hit.
            caller = self._caller
            if (thread := caller.value) and self._must_stop(sys._current_frames().get(thread)):
                raise_in(caller, self._ctypes.py_object(OutOfTime))
                if sys.platform != "win32" and can_signal:
                    signal.pthread_kill(thread, signal.SIGURG)

    def _trace(self, frame: FrameType, event: str, argument: object) -> Any:
        # Only at a line, and not as a generator is closed, which ignores errors.
        if event == "line" and self._must_stop(frame):
            raise OutOfTime
        return self._trace


class TimeLimitedSeat(BotSeat):
    """Limits the time of each decision, and of copying the bot."""

    def __init__(self, watchdog: Watchdog, bot: Bot, seat: Seat, *others: Any) -> None:
        self._watchdog, self.bot, self.seat = watchdog, bot, seat
        self._in_time("to be copied", super().__init__, bot, seat, *others)

    def decide(self, *arguments: Any) -> SeatAction | None:
        return self._in_time("to decide", super().decide, *arguments)

    def _in_time(self, task: str, function: Callable[..., T], *arguments: Any) -> T:
        try:
            return self._watchdog.call(function, *arguments)
        except OutOfTime as error:
            problem = f"took more than its time limit of {self._watchdog.seconds:g} s {task}"
            # If it was stopped, the cause of its fault shows the line that it had reached.
            fault = error.__context__
            raise self.fault(problem) from fault.__cause__ if isinstance(fault, BotError) else None


def seat_deciding(interrupt: KeyboardInterrupt) -> BotSeat | None:
    """Where Ctrl-C found a bot at work. It is read from the traceback, so play pays nothing."""
    at_work = BotSeat.decide.__code__, BotSeat.__init__.__code__, TimeLimitedSeat._in_time.__code__
    for frame, _ in walk_tb(interrupt.__traceback__):
        if frame.f_code in at_work:
            seated: BotSeat = frame.f_locals["self"]
            return seated if hasattr(seated, "seat") else None
    return None


def _is_importing(innermost: FrameType | None) -> bool:
    """Whether the call that is being timed is in the middle of an import."""
    for frame, _ in walk_stack(innermost):
        if frame.f_code is Watchdog.call.__code__:
            break
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
    return False
