"""Reading a record. It may be long, so each action becomes a value as soon as it is parsed."""

from functools import lru_cache
from json import JSONDecoder
from typing import Any

import attrs

from .._engine.record import Record
from .._values.actions import Action
from .._values.errors import BadValue
from .._values.formats import FORMATS
from .decoding import read
from .formats import MIGRATIONS
from .forms import FAMILIES, TAGS
from .goals import Goals
from .parsing import parse_json, without_repeats
from .scalars import read_format
from .text import MAX_RECORD, Readable


def read_record(source: Readable, goals: Goals) -> Any:
    data: Any = parse_json(source, MAX_RECORD, JSONDecoder(object_pairs_hook=_Actions().take))
    if isinstance(data, Action):
        data = {"type": TAGS[type(data)]}
    if data is source or not isinstance(data, dict) or type(data.get("actions")) is not list:
        return read(Record, data, "record", goals)
    record = read(Record, data | {"actions": []}, "record", goals)
    actions, format = data["actions"], read_format(data["format"])
    for index, item in enumerate(actions):
        if not isinstance(item, Action):
            actions[index] = read(Action, item, f"record.actions[{index}]", format=format)
    return attrs.evolve(record, actions=actions)


class _Actions:
    """A hook for the parser, which gives one object for actions that are written alike.

    It never sees the record's format. So it starts with the oldest, and moves on each time that an
    action fails. That action stays as data, for `read_record` to judge by the true format.
    """

    def __init__(self) -> None:
        migrated = {kind for kind, _ in MIGRATIONS}  # what these mean depends on the format
        self._tags = [TAGS[kind] for kind in FAMILIES[Action] if kind not in migrated]
        self._formats = sorted(FORMATS)
        self._read_once = lru_cache(4096, typed=True)(self._read)  # typed, as True is no seat

    def take(self, pairs: list[tuple[str, Any]]) -> object:
        data = without_repeats(pairs)
        if data.get("type") not in self._tags:
            return data
        if not self._formats:
            return None  # an earlier action will be refused, whatever the format
        try:
            return self._read_once(**data)
        except TypeError:  # it holds a list
            return self._read(**data)

    def _read(self, /, **data: object) -> object:
        try:
            return read(Action, data, "", format=self._formats[0])
        except BadValue:
            del self._formats[0]
            return data
