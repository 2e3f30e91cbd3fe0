"""A seat whose bot has a time limit, and finding the bot that Ctrl-C interrupted."""

from collections.abc import Callable
from traceback import walk_tb
from typing import Any, TypeVar

from .._values.actions import SeatAction
from .._values.players import Seat
from ._bot import Bot
from ._errors import BotError
from ._seat import Seated
from ._watchdog import OutOfTime, Watchdog

T = TypeVar("T")


class Timed(Seated):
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


def seat_deciding(interrupt: KeyboardInterrupt) -> Seated | None:
    """Where Ctrl-C found a bot at work. It is read from the traceback, so play pays nothing."""
    at_work = Seated.decide.__code__, Seated.__init__.__code__, Timed._in_time.__code__
    for frame, _ in walk_tb(interrupt.__traceback__):
        if frame.f_code in at_work:
            seated: Seated = frame.f_locals["self"]
            return seated if hasattr(seated, "seat") else None
    return None
