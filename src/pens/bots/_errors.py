"""Blaming a bot."""

from .._values.errors import PensError
from .._values.players import Seat
from ._bot import Bot, name_of


class BotError(PensError):
    """A bot is at fault: it raised, played an illegal move, took too long, or would not move.

    Attributes:
        seat: Where it sits.
    """

    __module__ = "pens.bots"

    seat: Seat


def bot_error(bot: Bot, seat: Seat, problem: str) -> BotError:
    error = BotError(f"The bot {name_of(bot)!r} in seat {seat} {problem}")
    error.seat = seat
    return error
