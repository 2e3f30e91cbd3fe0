"""Everything that the library raises. Each gives its module as `pens`, for tracebacks to show."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .cards import Card


class PensError(Exception):
    """The base of all the library's errors. Its text is one line that names the cause."""

    __module__ = "pens"
    _is_from_own_code = False


class BadValue(PensError, ValueError):
    """A value that cannot be used, such as a seat that is not at the table or a damaged file."""

    __module__ = "pens"


def own_code_error(message: str) -> BadValue:
    """A goal or a house rule has gone wrong, so no player, bot or request is to blame."""
    error = BadValue(message)
    error._is_from_own_code = True
    return error


class Refusal(StrEnum):
    """Why a move was refused. Where several apply, the first is given (rule 1.6).

    The last two come only from a `pens.live.Room`, which puts them straight after `STALE_ROUND`,
    with `PAUSED` first (rule 10.15).
    """

    STALE_ROUND = auto()
    WRONG_PHASE = auto()
    WRONG_GAME = auto()
    SEAT_OUT = auto()
    NOT_YOUR_TURN = auto()
    DRAW_FIRST = auto()
    DISCARD_FIRST = auto()
    CANNOT_DRAW = auto()
    SOURCE_NEEDED = auto()
    NOT_IN_HAND = auto()
    CHOICES_MISSING = auto()
    HAS_TOKEN = auto()
    HAND_ON_ITS_WAY = auto()
    PAUSED = auto()


class IllegalAction(PensError):
    """A move against the rules. `describe` words it for the player who made it.

    Attributes:
        code: Why it was refused.
        seat: The seat that the refusal is about, or `None` if it would be the same for any seat.
        card: The card that the seat does not hold, or `None`.
    """

    __module__ = "pens"
    _phrase: str | None = None  # its key in `PHRASES`, where one code has several

    def __init__(
        self, code: Refusal, message: str, seat: int | None = None, card: Card | None = None
    ) -> None:
        super().__init__(code, message)  # both, so that pickle can rebuild it
        self.code, self.seat, self.card = code, seat, card

    def __str__(self) -> str:
        return str(self.args[1])
