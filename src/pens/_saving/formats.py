"""The format that a value needs: the oldest that can hold it, by the table in `_values/formats`."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import attrs

from .._engine.invariants import signs_of_a_penalty_or_newcomer
from .._engine.record import Record
from .._values.cards import JOKER, Card
from .._values.errors import BadValue
from .._values.fields import later_defaults
from .._values.formats import (
    NEWEST,
    OLDEST,
    SINCE,
    format_of_field,
    format_of_kind,
    format_of_option,
)
from .._values.goal import Goal, LaterGoal
from .._values.state import State
from .forms import MAX_INTEGER

_OF_UPSET_STATES = SINCE["a state that takes a penalty or a newcomer"]

MIGRATIONS: dict[tuple[type, int], Callable[[Mapping[str, Any]], Mapping[str, Any]]] = {}
"""By class and format: a function from an object as it was stored then to the keys of today.

It runs wherever that class is read in that format, before any key is checked. A format that only
adds to the one before needs none.
"""


@cache
def formats_of_keys(kind: Any) -> dict[str, int]:
    """The format that brought in each key of a class."""
    return {field.name: format_of_field(kind, field.name) for field in attrs.fields(kind)}


def is_written_as_text(time: float) -> bool:
    """Whether JavaScript would round a race time that was written as a number."""
    return abs(time) > MAX_INTEGER


def format_of(value: Any, key: str = "") -> int:
    """The oldest format that can hold a value, or the part of one that stands under a key."""
    match value:
        case str():
            return format_of_option(key, value)
        case int():
            return SINCE["a time as text"] if is_written_as_text(value) else OLDEST
        case Card():
            return SINCE["the joker"] if value is JOKER else OLDEST
        case Goal():
            return format_of_option("goal", value.name) if type(value) is LaterGoal else OLDEST
        case tuple():
            return max((format_of(item, key) for item in value), default=OLDEST)
        case State():
            is_upset = any(signs_of_a_penalty_or_newcomer(value))
            return max(format_of(value.variant), _OF_UPSET_STATES if is_upset else OLDEST)
        case Record():
            return format_of((value.variant, *set(value.actions)))
    kind: Any = type(value)
    if not attrs.has(kind):
        return OLDEST
    format, unused = format_of_kind(kind), later_defaults(kind)
    if format == NEWEST:
        return format
    for name, since in formats_of_keys(kind).items():
        item = getattr(value, name)
        if name not in unused or item != unused[name]:
            format = max(format, since, format_of(item, name))
    return format


def require_state_of(format: int, state: State) -> None:
    """Refuse a state that no game of its format could reach, though it has no newer key."""
    if format < _OF_UPSET_STATES and (fault := next(signs_of_a_penalty_or_newcomer(state), None)):
        raise BadValue(
            f"{fault} That needs format {_OF_UPSET_STATES}, but the file says format {format}."
        )
