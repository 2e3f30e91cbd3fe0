"""Seats that keep an eye on their bots: for moves left unmade, and for time."""

from collections.abc import Callable
from traceback import walk_tb
from typing import Any, TypeVar

from .._values.actions import Choose, Discard, Draw, Grab, SeatAction
from .._values.events import Event
from .._values.players import Seat
from .._values.state import State
from .._values.view import View, moves_needed
from ._bot import Bot
from ._errors import BotError, bot_error
from ._seat import Seated
from ._watchdog import OutOfTime, Watchdog

T = TypeVar("T")

_CARD_MOVES = frozenset({Choose, Discard, Draw})


class Watched(Seated):
    """Counts the wakings in a row in which its bot has owed a move, and offered none."""

    idle_wakings = 0

    def decide(self, state: State, seen: View, log: list[Event]) -> SeatAction | None:
        action = Seated.decide(self, state, seen, log)
        helps = type(action) is Grab or (type(action) in _CARD_MOVES and not seen.holders)
        if not helps and moves_needed(seen.legal, seen.choice, seen.holders):
            self.idle_wakings += 1
        else:
            self.idle_wakings = 0
        return action


class Timed(Watched):
    """Limits the time of each decision, and of copying the bot."""

    def __init__(self, watchdog: Watchdog, bot: Bot, seat: Seat, *others: Any) -> None:
        self._watchdog, self.bot, self.seat = watchdog, bot, seat
        self._in_time("to be copied", super().__init__, bot, seat, *others)

    def _ask(self, *arguments: Any) -> SeatAction | None:
        return self._in_time("to decide", super()._ask, *arguments)

    def _in_time(self, task: str, function: Callable[..., T], *arguments: Any) -> T:
        try:
            return self._watchdog.call(function, *arguments)
        except OutOfTime as error:
            problem = f"took more than its time limit of {self._watchdog.seconds:g} s {task}."
            # If it was stopped, the cause of its fault shows the line that it had reached.
            fault = error.__context__
            cause = fault.__cause__ if isinstance(fault, BotError) else None
            raise bot_error(self.bot, self.seat, problem) from cause


def seat_deciding(interrupt: KeyboardInterrupt) -> Seated | None:
    """Where Ctrl-C found a bot at work. It is read from the traceback, so play pays nothing."""
    for frame, _ in walk_tb(interrupt.__traceback__):
        if frame.f_code in (
            Seated._ask.__code__,
            Timed._in_time.__code__,
            Seated.__init__.__code__,
        ):
            seated: Seated = frame.f_locals["self"]
            return seated if hasattr(seated, "seat") else None
    return None
