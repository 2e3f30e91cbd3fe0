"""How classes appear in JSON. The writer, the reader and the schema all work from this.

An object has one key for each attribute of its class, so these names are part of the format.
"""

import re
from functools import cache
from typing import Any, get_args

import attrs

from .._clock.news import News
from .._clock.snapshot import Snapshot
from .._engine.record import Record
from .._values.actions import Action, AnyAction
from .._values.events import AnyEvent, Event
from .._values.fields import later_defaults
from .._values.passing import Ring, Stock
from .._values.variant import Variant
from .._values.view import View
from .saved_error import SavedError
from .saved_state import SavedState

MAX_INTEGER = 2**53  # beyond it, JavaScript loses count
TIME_AS_TEXT = "-?[0-9]{1,309}"  # the largest finite time has 309 digits

VERSIONED: tuple[type, ...] = (SavedState, Record, Variant, Snapshot, News)
FAMILIES: dict[type, tuple[type, ...]] = {
    Action: get_args(AnyAction),
    Event: get_args(AnyEvent),
}


def title(kind: type) -> str:
    return {SavedState: "State", SavedError: "PensError"}.get(kind, kind.__name__)


TAGS: dict[type, str] = {
    kind: re.sub("(?<=.)(?=[A-Z])", "_", title(kind)).lower()
    for kind in (*VERSIONED, View, Ring, Stock, *FAMILIES[Action], *FAMILIES[Event])
} | {SavedError: "error"}


@cache
def fields(kind: Any) -> dict[str, Any]:
    """A class's keys, and the type of each."""
    return {field.name: field.type for field in attrs.fields(attrs.resolve_types(kind))}


@cache
def required(kind: Any) -> tuple[str, ...]:
    """An action may leave keys out, and any value those that a later format added."""
    is_action = issubclass(kind, Action)
    keys = (f.name for f in attrs.fields(kind) if not is_action or f.default is attrs.NOTHING)
    return tuple(key for key in keys if key not in later_defaults(kind))


def heading(kind: type) -> tuple[str, ...]:
    """The keys that come before a class's attributes."""
    return ("type",) * (kind in TAGS) + ("format",) * (kind in VERSIONED)
