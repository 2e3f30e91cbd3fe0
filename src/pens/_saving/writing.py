"""From values to JSON.

The text is put together directly, from parts that are often known already. For a view that is
several times as fast as building data for `json.dumps`, so `to_data` parses the text.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Sequence
from json.encoder import encode_basestring_ascii
from operator import attrgetter
from typing import Any, TypeAlias, get_args, overload

import attrs

from .._engine.record import Record
from .._values.actions import Action, Race, SeatAction
from .._values.cards import Card
from .._values.checks import short_repr
from .._values.errors import BadValue, PensError
from .._values.events import Event
from .._values.goal import Goal
from .._values.house_rule import HouseRule
from .._values.players import Player
from .._values.state import Outcome, Phase, State
from .._values.variant import Variant
from .._values.view import View
from .forms import FORMAT, LIMITS, MAX_INTEGER, TAGS, VERSIONED, Stored, fields
from .saved_error import saved_error
from .saved_state import saved

Whole: TypeAlias = State | Record | Variant | View | Stored
Single: TypeAlias = Whole | Action | Event | Player | Outcome | PensError
Writable: TypeAlias = Single | Sequence["Writable"]
Writer: TypeAlias = Callable[[Any], str]

_MOST_REMEMBERED = 4096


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
        text = _WRITERS[kind](value)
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
    return _WRITERS[type(value)](value)


def _list(items: Collection[Any]) -> str:
    if not items:
        return "[]"
    return f"[{','.join([_WRITERS[type(item)](item) for item in items])}]"


def _race(race: Race) -> str:
    """A time that JavaScript would round is written as text."""
    times = [(seat, str(time) if abs(time) > MAX_INTEGER else time) for seat, time in race.times]
    return _template(Race) % _list(times)


def _template(kind: type) -> str:
    members = [f'"type":"{TAGS[kind]}"'] if kind in TAGS else []
    members += [f'"format":{FORMAT}'] if kind in VERSIONED else []
    members += [f'"{key}":%s' for key in fields(kind)]
    return f"{{{','.join(members)}}}"


def _object_writer(kind: type) -> Writer:
    keys, template = tuple(fields(kind)), _template(kind)
    items = attrgetter(*keys) if len(keys) > 1 else lambda value: [getattr(value, k) for k in keys]
    return lambda value: template % tuple([_WRITERS[type(item)](item) for item in items(value)])


def _remembering(write: Writer) -> Writer:
    """Keep the text of values that one view after another shares, which makes it thrice as fast.

    They are known by identity, which is quicker than a hash. Each is kept alive beside its text,
    so its `id` cannot pass to another.
    """
    remembered: dict[int, tuple[str, object]] = {}

    def write_once(value: object) -> str:
        found = remembered.get(id(value))
        if found is None:
            if len(remembered) >= _MOST_REMEMBERED:
                remembered.clear()
            found = remembered[id(value)] = write(value), value
        return found[0]

    return write_once


def _anything_else(value: object) -> str:
    if isinstance(value, Goal | HouseRule):
        return encode_basestring_ascii(value.name)
    if isinstance(value, tuple | list | dict):
        return _list(value.items() if isinstance(value, dict) else value)
    if not isinstance(value, str | int | float):
        raise BadValue(f"{short_repr(value)} cannot be written as JSON.")
    return json.dumps(value)


class _Writers(dict[type, Writer]):
    def __missing__(self, kind: type) -> Writer:
        is_an_object = attrs.has(kind) and not issubclass(kind, Goal | HouseRule)
        return self.setdefault(kind, _object_writer(kind)) if is_an_object else _anything_else


_WRITERS = _Writers(
    {
        type(None): {None: "null"}.__getitem__,
        int: repr,
        str: encode_basestring_ascii,
        Phase: encode_basestring_ascii,
        Card: lambda card: f'"{card._text}"',
        tuple: _list,
        State: lambda state: write(saved(state)),
        Race: _race,
    }
)
_WRITERS.update({k: _remembering(_WRITERS[k]) for k in (Variant, Player, *get_args(SeatAction))})
