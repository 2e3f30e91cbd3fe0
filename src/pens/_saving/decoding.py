"""From parsed data to values, led by the types of their attributes.

Since the types lead, a reader never goes deeper than they do, whatever the data holds. One is
built for each type, once.

A reader does not know where it is. Its errors start in mid-sentence (" must be a list"), and each
reader that they pass through puts its own step in front, so good data pays nothing for paths.
"""

import re
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin

from .._engine.record import Record, TimedReach
from .._values.actions import RaceTime
from .._values.cards import EVERY_CARD, Card, as_card
from .._values.checks import finite, integer, short_repr, suggestion
from .._values.errors import BadValue
from .._values.state import State
from .._values.variant import Variant
from .._values.view import View
from .forms import (
    CHECKS,
    FAMILIES,
    FORMAT,
    MAX_INTEGER,
    TAGS,
    TIME_AS_TEXT,
    VERSIONED,
    SavedState,
    fields,
    heading,
    required,
    restored,
    restored_record,
)
from .migrations import upgraded
from .own_code import NO_CODE, OwnCode
from .spelling import folded_word

Reader: TypeAlias = Callable[[Any, OwnCode], Any]

_MOST_KNOWN, _LONGEST_KNOWN = 256, 2000

_CARDS = {str(card): card for card in EVERY_CARD}
_CARDS_OR_NONE: dict[str | None, Card | None] = {None: None} | _CARDS


def read(kind: Any, data: object, where: str, own: OwnCode = NO_CODE) -> Any:
    """Read one value. Every error starts with the path to the place at fault."""
    return at(where, _reader(kind), data, own)


def at(step: str, function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a function, and put a step of the path in front of its error."""
    try:
        return function(*arguments)
    except BadValue as error:
        raise located(error, step) from error.__cause__


def located(error: BadValue, step: str) -> BadValue:
    """The error, with one more step of the path in front."""
    return BadValue(f"{step}{error}")


@cache
def _reader(kind: Any) -> Reader:
    origin, parts = get_origin(kind), get_args(kind)
    if kind in SCALARS:
        return SCALARS[kind]
    if origin is tuple:
        return _list_reader(parts)
    if origin in (list, dict):  # a dict is stored as a list of pairs
        item = parts[0] if origin is list else tuple.__class_getitem__(parts)
        read_items = _list_reader((item, ...))
        return lambda data, own: origin(read_items(data, own))
    if origin in (Union, UnionType):
        kinds = tuple(part for part in parts if part is not NoneType)
        some = _reader(kinds[0]) if len(kinds) == 1 else _family_reader(kinds)
        if NoneType not in parts:
            return some
        return lambda data, own: None if data is None else some(data, own)
    if origin is Literal:
        return _word_reader({word: word for word in parts})
    if issubclass(kind, StrEnum):
        return _word_reader({member.value: member for member in kind})
    if kind is State:
        read_form = _reader(SavedState)
        return lambda data, own: at(": ", restored, read_form(data, own))
    if kind is TimedReach:  # a list, since a record has so many
        read_parts = _list_reader(tuple(fields(kind).values()))
        return lambda data, own: at(": ", TimedReach, *read_parts(data, own))
    if kind is Variant:
        return _cached(_family_reader((kind,)))
    if kind in TAGS or kind in FAMILIES:
        return _family_reader(FAMILIES.get(kind, (kind,)))
    return _object_reader(kind)


def _cached(read_variant: Reader) -> Reader:
    """Many states have the same variant, and to read it anew is a fifth of the cost of one."""
    known: dict[str, Variant] = {}

    def read_once(data: Any, own: OwnCode) -> Any:
        if own is not NO_CODE or type(data) is not dict:  # a name may mean other code in each call
            return read_variant(data, own)
        try:
            text = repr(data)  # unlike equality, it tells 1 from True
        except (RecursionError, ValueError):
            return read_variant(data, own)
        variant = known.get(text) or read_variant(data, own)
        if len(known) >= _MOST_KNOWN:
            known.clear()
        if len(text) <= _LONGEST_KNOWN:
            known[text] = variant
        return variant

    return read_once


def _word_reader(meanings: dict[str, Any]) -> Reader:
    def read_word(data: Any, _: OwnCode) -> Any:
        is_exact = type(data) is str and data in meanings
        return meanings[data if is_exact else folded_word(data, "", meanings)]

    return read_word


def _list_reader(parts: tuple[Any, ...]) -> Reader:
    is_of_any_length = parts[-1] is ...
    readers = [_reader(part) for part in parts if part is not ...]
    quickly = QUICK_LISTS.get(parts[0]) if is_of_any_length else None

    def read_list(data: Any, own: OwnCode) -> tuple[Any, ...]:
        if type(data) is not list and not isinstance(data, list | tuple):
            raise BadValue(f" must be a list, not {short_repr(data)}.")
        if not is_of_any_length and len(data) != len(parts):
            raise BadValue(f" must be a list of {len(parts)}, not {short_repr(data)}.")
        if not data:
            return ()
        if quickly:
            try:
                return tuple(map(quickly, data))
            except (KeyError, TypeError):
                pass  # another spelling, or a fault: look at each item
        items: list[Any] = []
        try:
            for item in data:
                items.append(readers[0 if is_of_any_length else len(items)](item, own))
        except BadValue as error:
            raise located(error, f"[{len(items)}]") from error.__cause__
        return tuple(items)

    return read_list


def _family_reader(kinds: tuple[type, ...]) -> Reader:
    """Reads an object of any of these classes: its `type` says which, and its `format` how."""
    read_tag = _word_reader({TAGS[kind]: kind for kind in kinds})

    def read_member(data: Any, own: OwnCode) -> Any:
        if type(data) is not dict:
            if type(data) in kinds:  # a record's actions are read while it is parsed
                return data
            _require_an_object(data)
        kind = _read_key(data, "type", read_tag)
        if kind in VERSIONED and (format := _read_key(data, "format", read_format)) < FORMAT:
            data = upgraded(TAGS[kind], format, data, own.goals, partial(_read_view, own=own))
        return _object_reader(kind)(data, own)

    return read_member


def _read_view(data: object, own: OwnCode) -> View:
    seen: View = read(View, data, ".view", own)
    return seen


def _read_key(data: Mapping[str, Any], key: str, read_it: Reader) -> Any:
    if key not in data:
        raise BadValue(f" lacks the key {key!r}.")
    return at(f".{key}", read_it, data[key], NO_CODE)


@cache
def _object_reader(kind: type) -> Reader:
    readers = [(key, _reader(part)) for key, part in fields(kind).items()]
    fewest, most, check = {*required(kind)}, {*heading(kind), *fields(kind)}, CHECKS.get(kind)
    build = restored_record if kind is Record else kind

    def read_object(data: Mapping[str, Any], own: OwnCode) -> Any:
        if type(data) is not dict:
            _require_an_object(data)
        if not fewest <= data.keys() <= most:
            raise _wrong_keys(kind, data)
        values = {}
        try:
            for key, read_value in readers:
                if key in data:
                    values[key] = read_value(data[key], own)
        except BadValue as error:
            raise located(error, f".{key}") from error.__cause__
        if kind is Variant:
            values["goal"] = at(".goal", own.goal, values["goal"], values.pop("own_goal"))
            values["house_rules"] = at(".house_rules", own.rules, values["house_rules"])
        try:
            value = build(**values)
            if check:
                check(value)
        except BadValue as error:
            raise located(error, ": ") from error.__cause__
        return value

    return read_object


def _require_an_object(data: object) -> None:
    if not isinstance(data, Mapping):
        raise BadValue(f" must be an object, not {short_repr(data)}.")


def _wrong_keys(kind: type, data: Mapping[str, Any]) -> BadValue:
    for key in data:
        if key not in fields(kind) and key not in heading(kind):
            hint = suggestion(key, fields(kind))
            return BadValue(f" has an unknown key, {short_repr(key)}.{hint}")
    return BadValue(f" lacks the key {next(key for key in required(kind) if key not in data)!r}.")


def read_format(data: object, _: object) -> int:
    number = _whole(data)
    if number > FORMAT:
        raise BadValue(
            f" is {short_repr(data)}, but this release reads up to format {FORMAT}: "
            "it takes a newer pens-game."
        )
    if number < 1:
        raise BadValue(f" must be 1 or more, not {short_repr(data)}.")
    return number


def _whole(data: object) -> int:
    if type(data) is int:
        return data
    # JSON does not tell 4.0 from 4.
    number = int(data) if isinstance(data, float) and data.is_integer() else integer(data)
    if number is None:
        how = " without quotes" if isinstance(data, str) else ""
        raise BadValue(f" must be a whole number{how}, not {short_repr(data)}.")
    return number


def _count(data: object, _: object) -> int:
    number = data if type(data) is int else _whole(data)
    if not 0 <= number <= MAX_INTEGER:
        raise BadValue(f" cannot be {short_repr(data)}.")
    return number


def _race_time(data: object, _: object) -> object:
    is_digits = isinstance(data, str) and re.fullmatch(TIME_AS_TEXT, data)
    return int(str(data)) if is_digits else data  # a Race checks its own times


def _number(data: object, _: object) -> float:
    if (number := finite(data)) is None:
        raise BadValue(f" must be a finite number, not {short_repr(data)}.")
    return number


def _card(data: Any, _: object) -> Card:
    if type(data) is str and data in _CARDS:
        return _CARDS[data]
    try:
        return as_card(data)
    except BadValue as error:
        raise located(error, ": ") from None


def _text(data: object, _: object) -> str:
    if not isinstance(data, str):
        raise BadValue(f" must be text, not {short_repr(data)}.")
    return data


def _flag(data: object, _: object) -> bool:
    if not isinstance(data, bool):
        raise BadValue(f" must be true or false, not {short_repr(data)}.")
    return data


SCALARS: dict[Any, Callable[[object, object], object]] = {
    int: _count,
    float: _number,
    RaceTime: _race_time,
    Card: _card,
    str: _text,
    bool: _flag,
}
"""The readers of simple types, which have no use for their second argument, the user's code."""

QUICK_LISTS: dict[Any, Callable[[Any], object]] = {
    Card: _CARDS.__getitem__,
    Card | None: _CARDS_OR_NONE.__getitem__,
}
"""Look-ups for items spelt as we write them, which read a list of cards five times as fast."""
