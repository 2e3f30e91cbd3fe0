"""The JSON Schema, made from the classes."""

from enum import StrEnum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import pens.live  # noqa: F401 (its classes register themselves)
from pens._engine.record import TimedReach
from pens._saving.forms import (
    FAMILIES,
    FORMAT,
    MAX_INTEGER,
    TAGS,
    TIME_AS_TEXT,
    VERSIONED,
    SavedError,
    SavedState,
    fields,
    heading,
    required,
    title,
)
from pens._values.actions import RaceTime, SeatAction
from pens._values.cards import EVERY_CARD, Card
from pens._values.checks import MAX_PLAYERS
from pens._values.players import Player
from pens._values.state import Outcome, State
from pens._values.view import View

from . import descriptions
from .ranges import SEAT_KEYS, Schema, between, range_of

_SIMPLE: dict[Any, Schema] = {
    int: {"type": "integer", **between(0, MAX_INTEGER)},
    RaceTime: {"anyOf": [{"type": "number"}, {"type": "string", "pattern": f"^{TIME_AS_TEXT}$"}]},
    float: {"type": "number"},
    bool: {"type": "boolean"},
    str: {"type": "string"},
    NoneType: {"type": "null"},
}


def schema() -> Schema:
    defined = _Definitions()
    kinds = (View, *FAMILIES, *VERSIONED, Player, Outcome, SavedError)
    single = [*map(defined.of_type, kinds), defined.client_action(), defined.message()]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Pens JSON",
        "description": f"What pens-game writes, in format {FORMAT}, and what a client may send.",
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
            return _fixed_list(*both)
        return self._define(title(kind), self._of_class(kind), kind)

    def client_action(self) -> Schema:
        moves = [self._of_class(kind) for kind in get_args(SeatAction)]
        for move in moves:
            move["required"].remove("seat")
        return self._define("ClientAction", {"oneOf": moves})

    def message(self) -> Schema:
        keys = {"round": _SIMPLE[int], "action": self.client_action(), "stealth": _SIMPLE[bool]}
        move = _object(keys, required=["round", "action"])
        resume = _object({"resume": {"const": True}}, required=["resume"])
        return self._define("Message", {"oneOf": [move, resume]})

    def _define(self, name: str, body: Schema, kind: type | None = None) -> Schema:
        self.by_name[name] = {"description": descriptions.of_kind(name, kind), **body}
        return {"$ref": f"#/$defs/{name}"}

    def _of_class(self, kind: Any) -> Schema:
        if kind is Card:
            return {"type": "string", "enum": [str(card) for card in EVERY_CARD]}
        if issubclass(kind, StrEnum):
            return {"enum": [member.value for member in kind]}
        if kind is TimedReach:
            parts = [self.of_type(part, key in SEAT_KEYS) for key, part in fields(kind).items()]
            return _fixed_list(*parts)
        if kind in FAMILIES:
            return {"oneOf": [self.of_type(member) for member in FAMILIES[kind]]}
        keys = {key: self._of_key(kind, key) for key in (*heading(kind), *fields(kind))}
        return _object(keys, required=[*heading(kind), *required(kind)])

    def _of_key(self, kind: type, key: str) -> Schema:
        if key == "type":
            return {"const": TAGS[kind]}
        if key == "format":
            return {"const": FORMAT}
        body = _within(self.of_type(fields(kind)[key], key in SEAT_KEYS), range_of(kind, key))
        description = descriptions.of_key(kind, key)
        return {"description": description, **body} if description else body


def _object(keys: Schema, required: list[str]) -> Schema:
    return {
        "type": "object",
        "properties": keys,
        "required": required,
        "additionalProperties": False,
    }


def _fixed_list(*parts: Schema) -> Schema:
    size = {"minItems": len(parts), "maxItems": len(parts)}
    # `items` adds nothing here, but tools that do not know `prefixItems` go by it.
    return {"type": "array", "prefixItems": [*parts], **size, "items": {"anyOf": [*parts]}}


def _within(body: Schema, limits: Schema) -> Schema:
    if "oneOf" not in body:
        return body | limits
    first, *others = body["oneOf"]
    return {"oneOf": [first | limits, *others]}
