"""How classes appear in JSON. The writer, the reader and the schema all work from this.

An object has one key for each attribute of its class, so these names are part of the format.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, get_args

import attrs

from .._engine.record import Record
from .._values.actions import Action, AnyAction
from .._values.events import AnyEvent, Event
from .._values.immutable import Immutable
from .._values.passing import Ring, Stock
from .._values.state import State
from .._values.variant import Variant
from .._values.view import View
from .saved_error import SavedError
from .saved_state import SavedState
from .saved_view import check_view
from .text import MAX_RECORD

FORMAT = 4
MAX_INTEGER = 2**53  # beyond it, JavaScript loses count
TIME_AS_TEXT = "-?[0-9]{1,309}"  # the largest finite time has 309 digits
MAX_VALUE = 2**22

FAMILIES: dict[type, tuple[type, ...]] = {
    Action: get_args(AnyAction),
    Event: get_args(AnyEvent),
}
MEMBERS = (*FAMILIES[Action], *FAMILIES[Event])


def title(kind: type) -> str:
    return {SavedState: "State", SavedError: "PensError"}.get(kind, kind.__name__)


def _tag(kind: type) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", title(kind)).lower()


VERSIONED: list[type] = [SavedState, Record, Variant]
"""The classes that say their `format`."""
TAGS = {kind: _tag(kind) for kind in (*VERSIONED, View, Ring, Stock, *MEMBERS)}
"""The `type` of each class that says one."""
TAGS[SavedError] = "error"
LIMITS: dict[type, int] = {
    **dict.fromkeys((State, Variant, View, *FAMILIES, *MEMBERS), MAX_VALUE),
    Record: MAX_RECORD,
}
"""The classes that `from_json` reads, and the most bytes that it takes for each."""
CHECKS: dict[type, Callable[[Any], object]] = {View: check_view}


class Stored(Immutable):
    """The base of a class that registers here, by which a type checker knows that it is written."""

    __slots__ = ()


Kind = TypeVar("Kind", bound=Stored)


def register(
    kind: type[Kind], *, check: Callable[[Kind], object] | None = None, limit: int = MAX_VALUE
) -> None:
    """Have `to_json` and `from_json` take an attrs class, with a `type` and a `format`.

    Its attributes may be the game's values, scalars, literals, other attrs classes, and tuples,
    lists, dicts and unions of those. `check` gets each value that is read, and may raise
    `BadValue("attribute: what is wrong")`.
    """
    VERSIONED.append(kind)
    TAGS[kind], LIMITS[kind] = _tag(kind), limit
    if check:
        CHECKS[kind] = check


@cache
def fields(kind: Any) -> dict[str, Any]:
    """A class's keys, and the type of each. A variant holds its code by name."""
    keys = {field.name: field.type for field in attrs.fields(attrs.resolve_types(kind))}
    if kind is Variant:
        return keys | {"goal": str, "house_rules": tuple[str, ...], "own_goal": bool}
    return keys


@cache
def required(kind: Any) -> tuple[str, ...]:
    """Only an action may leave keys out."""
    if issubclass(kind, Action):
        return tuple(field.name for field in attrs.fields(kind) if field.default is attrs.NOTHING)
    return tuple(fields(kind))


def heading(kind: type) -> tuple[str, ...]:
    """The keys that come before a class's attributes."""
    return ("type",) * (kind in TAGS) + ("format",) * (kind in VERSIONED)
