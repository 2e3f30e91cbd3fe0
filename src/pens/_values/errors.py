"""Everything that the library raises."""

from enum import StrEnum, auto


class PensError(Exception):
    """The base of every error. One about a bad value is a `ValueError` too."""


class BadValue(PensError, ValueError):
    """A value that no position of the game could accept."""


class Refusal(StrEnum):
    """Why a move was refused. Where several apply, the first is given (rule 1.6)."""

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


class IllegalAction(PensError):
    """A move against the rules. `str(error)` is a sentence fit to show the player."""

    def __init__(self, code: Refusal, message: str) -> None:
        super().__init__(code, message)  # both, so that pickle can rebuild it
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])
