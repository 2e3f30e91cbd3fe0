"""The seats that an action names, and the same action for other seats."""

from collections.abc import Mapping
from typing import Any

import attrs

from .._values.actions import Action, Deal, PassTick, Race
from .._values.players import Seat

KEYS_BY_SEAT: dict[type[Action], tuple[str, ...]] = {
    Deal: ("hands", "piles"),
    PassTick: ("cards",),
    Race: ("times",),
}


def seats_named(action: Any) -> list[Seat]:
    if hasattr(action, "seat"):
        return [action.seat]
    return [seat for key in KEYS_BY_SEAT.get(type(action), ()) for seat, _ in getattr(action, key)]


def reseated(action: Any, new_seats: Mapping[Seat, Seat | None]) -> Action:
    """Change some seats. In a mapping by seat, one that changes to `None` is left out."""
    changes: dict[str, Any] = {}
    if hasattr(action, "seat"):
        changes["seat"] = new_seats.get(action.seat, action.seat)
    for key in KEYS_BY_SEAT.get(type(action), ()):
        pairs = [(new_seats.get(seat, seat), item) for seat, item in getattr(action, key)]
        changes[key] = [(seat, item) for seat, item in pairs if seat is not None]
    changed: Action = attrs.evolve(action, **changes)
    return changed
