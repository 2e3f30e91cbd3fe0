"""The JSON Schema, made from the classes. Run this module to print `schema.json` anew."""

import json
from enum import StrEnum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from .._clock.timing import Seconds
from .._values.actions import SeatAction
from .._values.cards import EVERY_CARD, Card
from .._values.checks import MAX_PLAYERS
from .._values.formats import FORMATS, NEWEST, format_of_kind, holds, options_in
from .._values.goal import Goal
from .._values.players import Player
from .._values.state import Outcome, State
from .._values.view import View
from . import descriptions
from .formats import formats_of_keys
from .forms import (
    FAMILIES,
    MAX_INTEGER,
    TAGS,
    TIME_AS_TEXT,
    VERSIONED,
    fields,
    heading,
    required,
    title,
)
from .ranges import SEAT_KEYS, Schema, between, range_of
from .saved_error import SavedError
from .saved_state import SavedState

_SIMPLE: dict[Any, Schema] = {
    int: {"type": "integer", **between(0, MAX_INTEGER)},
    float: {"anyOf": [{"type": "number"}, {"type": "string", "pattern": f"^{TIME_AS_TEXT}$"}]},
    Seconds: {"type": "number"},
    bool: {"type": "boolean"},
    str: {"type": "string"},
    NoneType: {"type": "null"},
    Goal: {"type": "string"},
}


def schema() -> Schema:
    defined = _Definitions()
    kinds = (View, *FAMILIES, *VERSIONED, Player, Outcome, SavedError)
    single = [*map(defined.of_type, kinds), defined.client_action()]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Pens JSON",
        "description": f"What pens-game writes, up to format {NEWEST}, and what a client may send.",
        "anyOf": [*single, {"type": "array", "items": {"$ref": "#"}}],
        "$defs": dict(sorted(defined.by_name.items())),
    }


class _Definitions:
    """Gives the schema of a type, and keeps a definition for each named type that it meets."""

    def __init__(self) -> None:
        self.by_name: dict[str, Schema] = {}

    def of_type(self, kind: Any, is_seat: bool = False) -> Schema:
        origin, parts = get_origin(kind), get_args(kind)
        if kind is State:
            return self.of_type(SavedState)
        if kind is int and is_seat:
            return self._define("Seat", _SIMPLE[int] | between(0, MAX_PLAYERS - 1))
        if kind in _SIMPLE:
            return _SIMPLE[kind]
        if origin is Literal:
            return {"enum": list(parts)}
        if origin in (Union, UnionType):
            either = {"oneOf": [self.of_type(part, is_seat) for part in parts]}
            return self._define("SeatAction", either) if kind == SeatAction else either
        if origin is tuple and parts[-1] is ...:
            return {"type": "array", "items": self.of_type(parts[0], is_seat)}
        if origin is tuple:
            both = self.of_type(int, is_seat=True), self.of_type(parts[1], is_seat)
            # `items` adds nothing here, but tools that do not know `prefixItems` go by it.
            return _pair(*both) | {"items": {"anyOf": list(both)}}
        return self._define(title(kind), self._of_class(kind), kind)

    def client_action(self) -> Schema:
        moves = [self._of_class(kind) for kind in get_args(SeatAction)]
        for move in moves:
            move["required"].remove("seat")
        return self._define("ClientAction", {"oneOf": moves})

    def _define(self, name: str, body: Schema, kind: type | None = None) -> Schema:
        self.by_name[name] = {"description": descriptions.of_kind(name, kind), **body}
        return {"$ref": f"#/$defs/{name}"}

    def _of_class(self, kind: Any) -> Schema:
        if kind is Card:
            return {"type": "string", "enum": [str(card) for card in EVERY_CARD]}
        if issubclass(kind, StrEnum):
            return {"enum": [member.value for member in kind]}
        if kind in FAMILIES:
            return {"oneOf": [self.of_type(member) for member in FAMILIES[kind]]}
        body = {
            "type": "object",
            "properties": {key: self._of_key(kind, key) for key in (*heading(kind), *fields(kind))},
            "required": [*heading(kind), *required(kind)],
            "additionalProperties": False,
        }
        if kind in VERSIONED and (rules := _by_format(kind)):
            body["allOf"] = rules
        return body

    def _of_key(self, kind: type, key: str) -> Schema:
        if key == "type":
            return {"const": TAGS[kind]}
        if key == "format":
            body: Schema = {"enum": _formats_of(kind)}
        else:
            body = _within(self.of_type(fields(kind)[key], key in SEAT_KEYS), range_of(kind, key))
        description = descriptions.of_key(kind, key)
        return {"description": description, **body} if description else body


def _pair(first: Schema, second: Schema) -> Schema:
    return {"type": "array", "prefixItems": [first, second], "minItems": 2, "maxItems": 2}


def _within(body: Schema, limits: Schema) -> Schema:
    if "oneOf" not in body:
        return body | limits
    first, *others = body["oneOf"]
    return {"oneOf": [first | limits, *others]}


def _formats_of(kind: type) -> list[int]:
    return [format for format in FORMATS if format >= format_of_kind(kind)]


def _having(**keys: Schema | bool) -> Schema:
    return {"type": "object", "properties": keys}


def _by_format(kind: type) -> list[Schema]:
    """For each older format, what a value that says that format may not hold."""
    return [
        {"if": _having(format={"const": format}), "then": rules}
        for format in _formats_of(kind)
        if (rules := _keys_in(format, kind))
    ]


def _keys_in(format: int, kind: type) -> Schema:
    rules: dict[str, Schema | bool] = {}
    for key, since in formats_of_keys(kind).items():
        if since > format:
            rules[key] = False
        elif rule := _in(format, fields(kind)[key], key):
            rules[key] = rule
    return _having(**rules) if rules else {}


def _in(format: int, kind: Any, key: str) -> Schema:
    """What more a type must meet under a key, inside a value of a format, if anything."""
    origin, parts = get_origin(kind), FAMILIES.get(kind) or get_args(kind)
    if kind == Seconds:
        return {}
    if kind is float:
        return {} if holds(format, "a time as text") else {"type": "number"}
    if kind is State or kind in VERSIONED:
        return _having(format={"type": "integer", "maximum": format}) if format < NEWEST else {}
    if origin is Literal or (isinstance(kind, type) and issubclass(kind, StrEnum)):
        words = [str(word) for word in parts or kind]
        newer = [word for word in words if word not in options_in(format, key, words)]
        return {"not": {"enum": newer}} if newer else {}
    if origin is tuple and parts[-1] is ...:
        return {"type": "array", "items": each} if (each := _in(format, parts[0], key)) else {}
    if origin is tuple:
        return _pair({}, second) if (second := _in(format, parts[1], key)) else {}
    if parts:
        rules = [rule for part in parts if (rule := _in(format, part, key))]
        if rules and NoneType in parts:
            return {"anyOf": [_SIMPLE[NoneType], {"allOf": rules}]}
        return {"allOf": rules} if rules else {}
    if kind not in TAGS:
        return _keys_in(format, kind) if attrs.has(kind) and kind not in (Card, Goal) else {}
    is_this_kind = _having(type={"const": TAGS[kind]})
    if format_of_kind(kind) > format:
        return {"not": is_this_kind}
    return {"if": is_this_kind, "then": keys} if (keys := _keys_in(format, kind)) else {}


if __name__ == "__main__":
    print(json.dumps(schema(), indent=2))
