"""Parsing a record. It may be long, so each action becomes a value as soon as it is parsed."""

from functools import lru_cache
from json import JSONDecoder
from typing import Any

from .._values.actions import Action
from .._values.errors import BadValue
from .decoding import read
from .forms import FAMILIES, TAGS
from .parsing import parse_json, without_repeats
from .text import MAX_RECORD, Readable

_ACTION_TAGS = [TAGS[kind] for kind in FAMILIES[Action]]


def parse_record(source: Readable) -> object:
    data = parse_json(source, MAX_RECORD, JSONDecoder(object_pairs_hook=_Actions().take))
    return {"type": TAGS[type(data)]} if isinstance(data, Action) else data


class _Actions:
    """A hook for the parser, which gives one object for actions that are written alike.

    An action that cannot be read stays as data, for the record's reader to refuse with its place.
    """

    def __init__(self) -> None:
        self._has_failed = False
        self._read_once = lru_cache(4096, typed=True)(self._read)  # typed, as True is no seat

    def take(self, pairs: list[tuple[str, Any]]) -> object:
        data = without_repeats(pairs)
        if data.get("type") not in _ACTION_TAGS:
            return data
        if self._has_failed:
            return None  # an earlier action will be refused
        try:
            return self._read_once(**data)
        except TypeError:  # it holds a list
            return self._read(**data)

    def _read(self, /, **data: object) -> object:
        try:
            return read(Action, data, "")
        except BadValue:
            self._has_failed = True
            return data
