"""The signals that ask a command to stop. Each unwinds it, so that it clears up as it goes."""

import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

_STOPS = [sign for sign in signal.Signals if sign.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def signals_as_ctrl_c(received: list[int]) -> Iterator[None]:
    """Have each raise `KeyboardInterrupt`, and add to `received` the numbers of those that came.

    A handler written in Python would be lost if a bot's time limit fired inside it. So this uses
    Python's own, and learns the numbers from the wakeup socket.
    """
    reader, writer = socket.socketpair()
    with reader, writer, ExitStack() as stack:
        reader.setblocking(False)
        writer.setblocking(False)
        if threading.current_thread() is threading.main_thread():
            usual = signal.set_wakeup_fd(writer.fileno(), warn_on_full_buffer=False)
            stack.callback(signal.set_wakeup_fd, usual)
        try:
            with _handled_by(signal.default_int_handler):
                yield
        finally:
            with suppress(BlockingIOError):
                received += [number for number in reader.recv(2**16) if number in _STOPS]


@contextmanager
def signals_held() -> Iterator[None]:
    """Put off stopping until the end of some work that must not be left half done."""
    caught: list[int] = []
    with _handled_by(lambda number, _: caught.append(number)):
        yield
    if caught:
        raise KeyboardInterrupt


@contextmanager
def _handled_by(handler: Callable[[int, Any], object]) -> Iterator[None]:
    with ExitStack() as stack:
        for sign in _STOPS if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(sign) not in (signal.SIG_IGN, None):  # as under `nohup`
                stack.callback(signal.signal, sign, signal.signal(sign, handler))
        yield
