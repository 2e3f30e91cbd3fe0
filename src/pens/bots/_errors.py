"""Blaming a bot."""

from .._values.errors import PensError
from .._values.players import Seat
from ._bot import Bot, name_of


class BotError(PensError):
    """A bot is at fault: it raised, played an illegal move, took too long, or would not move.

    From a room, its text is safe to show to players. What the bot said or played could show its
    hand, so that is kept for the traceback.

    Attributes:
        seat: Where it sits.
    """

    __module__ = "pens.bots"

    seat: Seat


def bot_error(bot: Bot, seat: Seat, problem: str, detail: str = "") -> BotError:
    """`detail` goes in a note, which a traceback shows and `str` and `to_json` do not."""
    error = BotError(f"The bot {name_of(bot)!r} in seat {seat} {problem}.")
    error.seat = seat
    if detail:
        error.add_note(detail)
    return error


def in_full(error: PensError) -> str:
    """An error with its detail, for a table of bots alone, where nobody has a hand to hide."""
    notes = getattr(error, "__notes__", ())
    return (
        f"{str(error).removesuffix('.')} ({notes[0].removesuffix('.')})." if notes else str(error)
    )
