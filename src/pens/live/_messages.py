"""What a client sends to a room."""

from collections.abc import Mapping
from typing import NamedTuple

from .._saving.decoding import read
from .._saving.parsing import parse_json
from .._saving.reading import read_action
from .._saving.text import MAX_CLIENT_ACTION, Readable
from .._values.actions import SeatAction
from .._values.checks import short_repr
from .._values.errors import BadValue
from .._values.players import Seat


class Move(NamedTuple):
    action: SeatAction
    round: int
    stealth: bool


def read_message(source: Readable, seat: Seat) -> Move | None:
    """A move of that seat, or `None` for a request to resume."""
    data = parse_json(source, MAX_CLIENT_ACTION)
    if isinstance(data, Mapping):
        if data.keys() == {"resume"} and data["resume"] is True:
            return None
        if data.keys() - {"stealth"} == {"round", "action"} and isinstance(data["action"], Mapping):
            return Move(
                read_action(data["action"], seat),
                read(int, data["round"], "round"),
                read(bool, data.get("stealth", False), "stealth"),
            )
    raise BadValue(
        'A message must be like {"round": 1, "action": {"type": "grab"}}, perhaps with '
        f'"stealth": true, or else {{"resume": true}}, not {short_repr(data)}.'
    )
