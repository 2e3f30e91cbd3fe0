"""From values to JSON.

The text is put together directly, from parts that are often known already. For a view that is
several times as fast as building data for `json.dumps`, so `to_data` parses the text.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from json.encoder import encode_basestring_ascii
from operator import attrgetter
from typing import Any, TypeAlias, get_args, overload

from .._clock.news import News
from .._clock.seat_clock import Countdown, SeatClock, WaitingReach
from .._clock.snapshot import Snapshot
from .._clock.timing import Timing
from .._engine.record import Record
from .._values.actions import Action, Race, SeatAction
from .._values.cards import EVERY_CARD, Card
from .._values.checks import short_repr
from .._values.errors import BadValue, PensError
from .._values.events import Event
from .._values.fields import fields_in_use, later_defaults
from .._values.goal import Goal
from .._values.players import Player
from .._values.state import Outcome, Phase, State
from .._values.variant import Variant
from .._values.view import View
from .formats import format_of, is_written_as_text
from .forms import FAMILIES, TAGS, VERSIONED, fields
from .saved_error import SavedError, saved_error
from .saved_state import SavedPlayer, saved

Whole: TypeAlias = State | Record | Variant | View | Snapshot | News
Single: TypeAlias = Whole | Action | Event | Player | Outcome | PensError
Writable: TypeAlias = Single | Sequence["Writable"]
Writer: TypeAlias = Callable[[Any], str]

_SINGLES = {*get_args(Whole), Player, Outcome, *FAMILIES[Action], *FAMILIES[Event]}
_PARTS = (Player, SavedPlayer, Outcome, Timing, SeatClock, Countdown, WaitingReach)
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
        BadValue: If the value is anything else.
    """
    if type(value) in _SINGLES:
        return _WRITERS[type(value)](value)
    if isinstance(value, PensError):
        return _WRITERS[SavedError](saved_error(value))
    if not isinstance(value, list | tuple):
        raise BadValue(
            "Only a State, Record, Variant, View, Snapshot, News, Player, Outcome, action, event "
            f"or PensError is written, or a list of them, not {short_repr(value)}."
        )
    try:
        return f"[{','.join([to_json(item) for item in value])}]"
    except RecursionError:
        raise BadValue("The list is nested too deeply, or holds itself.") from None


def _list(items: tuple[Any, ...]) -> str:
    if not items:
        return "[]"
    return f"[{','.join([_WRITERS[type(item)](item) for item in items])}]"


def _object(kind: type, attributes: dict[str, Any], format: int | None = None) -> str:
    heading = {"type": TAGS[kind]} if kind in TAGS else {}
    keys = heading | ({"format": format} if format else {}) | attributes
    members = [f'"{key}":{_WRITERS[type(item)](item)}' for key, item in keys.items()]
    return f"{{{','.join(members)}}}"


def _any_object(value: Any) -> str:
    kind = type(value)
    return _object(kind, fields_in_use(value), format_of(value) if kind in VERSIONED else None)


def _state(state: State) -> str:
    form = saved(state)
    return _object(type(form), fields_in_use(form), format_of(state))


def _race(race: Race) -> str:
    times = [(seat, str(time) if is_written_as_text(time) else time) for seat, time in race.times]
    return _object(Race, {"times": tuple(times)})


def _object_writer(kind: type) -> Writer:
    """A class whose keys never vary fills in a template, in half the time of `_any_object`."""
    if kind in VERSIONED or later_defaults(kind):
        return _any_object
    keys = tuple(fields(kind))
    template = _object(kind, dict.fromkeys(keys)).replace(":null", ":%s")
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
    if isinstance(value, Goal):
        return encode_basestring_ascii(value.name)
    if isinstance(value, tuple):
        return _list(value)
    if not isinstance(value, str | int | float):
        raise BadValue(f"{short_repr(value)} cannot be written as JSON.")
    return json.dumps(value)


class _Writers(dict[type, Writer]):
    def __missing__(self, _: type) -> Writer:
        return _anything_else


_WRITERS = _Writers(
    {
        type(None): {None: "null"}.__getitem__,
        int: repr,
        str: encode_basestring_ascii,
        Phase: encode_basestring_ascii,
        Card: {card: f'"{card}"' for card in EVERY_CARD}.__getitem__,
        tuple: _list,
    }
)
_WRITERS.update({kind: _object_writer(kind) for kind in (*TAGS, *_PARTS)})
_WRITERS.update({State: _state, Race: _race})
_WRITERS.update({k: _remembering(_WRITERS[k]) for k in (Variant, Player, *get_args(SeatAction))})
