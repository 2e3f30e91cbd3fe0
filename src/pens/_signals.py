"""The signals that ask a command to stop. Each unwinds it, so that it clears up as it goes."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn


class Stopped(KeyboardInterrupt):
    """A kind of Ctrl-C, so that it is never taken for the fault of the bot that it interrupts."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.status = 128 + number


def stop(number: int) -> NoReturn:
    raise Stopped(number)


@contextmanager
def signals_handled(handler: Callable[[int], object]) -> Iterator[None]:
    known = [sign for sign in signal.Signals if sign.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    with ExitStack() as stack:
        for sign in known if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(sign) not in (signal.SIG_IGN, None):  # as under `nohup`
                usual = signal.signal(sign, lambda number, _: handler(number))
                stack.callback(signal.signal, sign, usual)
        yield


@contextmanager
def signals_held() -> Iterator[None]:
    """Put off stopping until the end of some work that must not be left half done."""
    caught: list[int] = []
    with signals_handled(caught.append):
        yield
    if caught:
        stop(caught[0])
