"""From values to JSON."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias, get_origin, overload

import attrs

from .._engine.record import Record, TimedReach
from .._values.actions import Action, Race
from .._values.cards import Card
from .._values.checks import short_repr
from .._values.errors import BadValue, PensError
from .._values.events import Event
from .._values.goal import Goal
from .._values.house_rule import HouseRule
from .._values.players import Player
from .._values.state import Outcome, State
from .._values.variant import Variant
from .._values.view import View
from .forms import (
    FORMAT,
    LIMITS,
    MAX_INTEGER,
    TAGS,
    Stored,
    fields,
    heading,
    saved,
    saved_error,
)

Whole: TypeAlias = State | Record | Variant | View | Stored
Single: TypeAlias = Whole | Action | Event | Player | Outcome | PensError
Writable: TypeAlias = Single | Sequence["Writable"]


@overload
def to_data(value: Single) -> dict[str, Any]: ...
@overload
def to_data(value: Sequence[Single]) -> list[dict[str, Any]]: ...
@overload
def to_data(value: Sequence[Writable]) -> list[Any]: ...
def to_data(value: Writable) -> Any:
    """What `to_json` writes, as plain dicts, lists, text and numbers for another JSON writer.

    Raises:
        BadValue: If `to_json` does not take the value.
    """
    return json.loads(to_json(value))


def to_json(value: Writable) -> str:
    """A value as one line of ASCII JSON. Equal values give the same text.

    It takes a `State`, `Record`, `Variant`, `View`, `Snapshot`, `News`, `Player`, `Outcome`,
    action, event or `PensError`, or a list or tuple of them.

    Raises:
        BadValue: If the value is anything else, or is longer than `from_json` would read.
    """
    kind = type(value)
    if limit := LIMITS.get(kind):
        text = write(value)
        if len(text) > limit:
            raise BadValue(
                f"This {kind.__name__} could not be read back: it takes {len(text):,} bytes, "
                f"and the limit is {limit:,}."
            )
        return text
    if kind in (Player, Outcome):
        return write(value)
    if isinstance(value, PensError):
        return write(saved_error(value))
    if not isinstance(value, list | tuple):
        raise BadValue(
            "Only a State, Record, Variant, View, Snapshot, News, Player, Outcome, action, event "
            f"or PensError is written, or a list of them, not {short_repr(value)}."
        )
    try:
        return f"[{','.join([to_json(item) for item in value])}]"
    except RecursionError:
        raise BadValue("The list is nested too deeply, or holds itself.") from None


def write(value: object) -> str:
    """Any part of a value, as `decoding.read` takes it."""
    return _ENCODER.encode(value)


def _as_data(value: Any) -> object:
    """One layer of a value that `json` does not know. It asks again for what is inside."""
    kind: type = type(value)
    if kind is Card:
        return value._text
    if isinstance(value, Goal | HouseRule):
        return value.name
    if kind is State:
        return saved(value)
    if kind is TimedReach:
        return attrs.astuple(value, recurse=False)
    start, keys, mappings = _layout(kind)
    data = start | {key: getattr(value, key) for key in keys}
    for key in mappings:  # as pairs, since their keys need not be text
        data[key] = [*data[key].items()]
    if kind is Race:  # a time that JavaScript would round is written as text
        data["times"] = [(s, str(t) if abs(t) > MAX_INTEGER else t) for s, t in value.times]
    return data


@cache
def _layout(kind: type) -> tuple[dict[str, Any], list[str], list[str]]:
    """A class's heading, its keys, and those of them that hold a dict."""
    if not attrs.has(kind):
        raise BadValue(f"A {kind.__name__} cannot be written as JSON.")
    start = {key: TAGS[kind] if key == "type" else FORMAT for key in heading(kind)}
    types = fields(kind)
    return start, [*types], [key for key in types if get_origin(types[key]) is dict]


_ENCODER = json.JSONEncoder(separators=(",", ":"), default=_as_data, check_circular=False)
