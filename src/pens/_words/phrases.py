"""Phrases that the narrator and the pictures share."""

from collections.abc import Sequence

from .._values.checks import joined
from .._values.players import Player, Seat
from .._values.state import Outcome, Reason

MOST_NAMES = 6


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def a(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def names(players: Sequence[Player], seats: Sequence[Seat]) -> str:
    """The seats' names for a sentence, cut short at a large table."""
    listed = [players[seat].name for seat in seats]
    if len(listed) > MOST_NAMES:
        listed[MOST_NAMES - 1 :] = [f"{len(listed) - MOST_NAMES + 1} others"]
    return joined(listed)


def they(players: Sequence[Player], seats: Sequence[Seat], verb: str) -> str:
    """Names and a regular verb that agrees with them: "Ann wins", "Ann and Bo win"."""
    return f"{names(players, seats)} {verb}{'s' if len(seats) == 1 else ''}"


def how_lost(players: Sequence[Player], outcome: Outcome, token: str) -> str:
    loser = players[outcome.loser].name
    if outcome.reason is Reason.TOO_SLOW:
        return f"{loser} is left without {a(token)}."
    baited = f", baited by {names(players, outcome.baited_by)}" if outcome.baited_by else ""
    return f"{loser} touches {a(token)} with no set{baited}."
