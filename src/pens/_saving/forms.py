"""How classes appear in JSON. The writer, the reader and the schema all work from this.

An object has one key for each attribute of its class, so these names are part of the format.
"""

import re
from functools import cache
from typing import Any, get_args

import attrs

from .._values.actions import Action, HostAction, SeatAction
from .._values.events import Event
from .._values.passing import Ring, Stock
from .._values.variant import Variant
from .._values.view import View
from .record import Record
from .saved_state import SavedState

FORMAT = 1
MAX_INTEGER = 2**53  # beyond it, JavaScript loses count

VERSIONED: tuple[type, ...] = (SavedState, Record, Variant)
FAMILIES: dict[type, tuple[type, ...]] = {
    Action: (*get_args(SeatAction), *get_args(HostAction)),
    # attrs rebuilds a class to give it slots, and the first draft may linger among the subclasses.
    Event: tuple(kind for kind in Event.__subclasses__() if "__slots__" in vars(kind)),
}


def title(kind: type) -> str:
    return "State" if kind is SavedState else kind.__name__


TAGS: dict[type, str] = {
    kind: re.sub("(?<=.)(?=[A-Z])", "_", title(kind)).lower()
    for kind in (*VERSIONED, View, Ring, Stock, *FAMILIES[Action], *FAMILIES[Event])
}


@cache
def fields(kind: Any) -> dict[str, Any]:
    """A class's keys, and the type of each."""
    return {field.name: field.type for field in attrs.fields(kind)}


@cache
def required(kind: Any) -> tuple[str, ...]:
    """Only an action may leave keys out. A variant must not lean on defaults, which may change."""
    is_action = issubclass(kind, Action)
    return tuple(f.name for f in attrs.fields(kind) if not is_action or f.default is attrs.NOTHING)
