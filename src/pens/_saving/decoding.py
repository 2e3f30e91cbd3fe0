"""From parsed data to values, led by the types of their attributes.

Since the types lead, a reader never goes deeper than they do, whatever the data holds. One is
built for each type and format, once.

A reader does not know where it is. Its errors start in mid-sentence (" must be a list"), and each
reader that they pass through puts its own step in front, so good data pays nothing for paths.
"""

from collections.abc import Callable, Collection, Mapping
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin

from .._clock.timing import Seconds
from .._values.checks import short_repr, suggestion
from .._values.errors import BadValue
from .._values.formats import NEWEST, OLDEST, format_of_kind, format_of_option
from .._values.goal import Goal
from .._values.state import State
from .._values.variant import Variant
from .formats import MIGRATIONS, formats_of_keys, require_state_of
from .forms import FAMILIES, TAGS, VERSIONED, fields, heading, required
from .goals import Goals, goal_named
from .saved_state import SavedState, restored
from .scalars import QUICK_LISTS, SCALARS, located, read_format, read_seconds, read_time, too_new
from .spelling import folded_word

Reader: TypeAlias = Callable[[Any, Goals], Any]

_MOST_KNOWN, _LONGEST_KNOWN = 256, 2000


def read(kind: Any, data: object, where: str, goals: Goals = (), format: int = NEWEST) -> Any:
    """Read one value. Every error starts with the path to the place at fault."""
    try:
        return _reader(kind, format)(data, goals)
    except BadValue as error:
        raise located(error, where) from error.__cause__


def require_known_keys(kind: type, keys: Collection[str], format: int) -> None:
    known = formats_of_keys(kind)
    for key in keys:
        if key not in known and key not in heading(kind):
            raise BadValue(f" has an unknown key, {short_repr(key)}.{suggestion(key, known)}")
        if known.get(key, OLDEST) > format:
            raise too_new(f"has the key {key!r}", known[key], format)


@cache
def _reader(kind: Any, format: int, key: str = "") -> Reader:
    origin, parts = get_origin(kind), get_args(kind)
    if kind == Seconds:
        return read_seconds
    if origin is tuple:
        return _list_reader(parts, format, key)
    if origin in (list, dict):  # a dict is stored as a list of pairs
        item = parts[0] if origin is list else tuple.__class_getitem__(parts)
        read_items = _list_reader((item, ...), format, key)
        return lambda data, goals: origin(read_items(data, goals))
    if origin in (Union, UnionType):
        kinds = tuple(part for part in parts if part is not NoneType)
        some = _reader(kinds[0], format, key) if len(kinds) == 1 else _family_reader(kinds, format)
        if NoneType not in parts:
            return some
        return lambda data, goals: None if data is None else some(data, goals)
    if origin is Literal:
        return _option_reader({word: word for word in parts}, format, key)
    if issubclass(kind, StrEnum):
        return _option_reader({member.value: member for member in kind}, format, key)
    if kind is Goal:
        return lambda data, goals: goal_named(data, goals, format)
    if kind is float:
        return lambda data, _: read_time(data, format)
    if kind in SCALARS:
        return SCALARS[kind]
    if kind is State:
        return _state_reader(format)
    if kind is Variant:
        return _remembering(_family_reader((kind,), format))
    if kind in TAGS or kind in FAMILIES:
        return _family_reader(FAMILIES.get(kind, (kind,)), format)
    return _object_reader(kind, format)


def _state_reader(format: int) -> Reader:
    read_form = _reader(SavedState, format)

    def read_state(data: Any, goals: Goals) -> State:
        form = read_form(data, goals)
        try:
            state = restored(form)
            require_state_of(read_format(data["format"]), state)
        except BadValue as error:
            raise located(error, ": ") from error.__cause__
        return state

    return read_state


def _remembering(read_variant: Reader) -> Reader:
    """Many states have the same variant, and to read it anew is a fifth of the cost of one."""
    known: dict[str, Variant] = {}

    def read_once(data: Any, goals: Goals) -> Any:
        if goals or type(data) is not dict:  # a name may mean another goal in each call
            return read_variant(data, goals)
        try:
            text = repr(data)  # unlike equality, it tells 1 from True
        except (RecursionError, ValueError):
            return read_variant(data, goals)
        variant = known.get(text) or read_variant(data, goals)
        if len(known) >= _MOST_KNOWN:
            known.clear()
        if len(text) <= _LONGEST_KNOWN:
            known[text] = variant
        return variant

    return read_once


def _word_reader(meanings: dict[str, Any]) -> Reader:
    def read_word(data: Any, _: Goals) -> Any:
        is_exact = type(data) is str and data in meanings
        return meanings[data if is_exact else folded_word(data, "", meanings)]

    return read_word


def _option_reader(meanings: dict[str, Any], format: int, key: str) -> Reader:
    read_word = _word_reader(meanings)

    def read_option(data: Any, goals: Goals) -> Any:
        word = read_word(data, goals)
        if (since := format_of_option(key, word)) > format:
            raise too_new(f"is {str(word)!r}", since, format)
        return word

    has_all = all(format_of_option(key, word) <= format for word in meanings)
    return read_word if has_all else read_option


def _list_reader(parts: tuple[Any, ...], format: int, key: str) -> Reader:
    is_of_any_length = parts[-1] is ...
    readers = [_reader(part, format, key) for part in parts if part is not ...]
    quickly = QUICK_LISTS.get(parts[0]) if is_of_any_length else None

    def read_list(data: Any, goals: Goals) -> tuple[Any, ...]:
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
                items.append(readers[0 if is_of_any_length else len(items)](item, goals))
        except BadValue as error:
            raise located(error, f"[{len(items)}]") from error.__cause__
        return tuple(items)

    return read_list


def _family_reader(kinds: tuple[type, ...], format: int) -> Reader:
    """Reads an object of any of these classes: its `type` says which, and its `format` how."""
    read_tag = _word_reader({TAGS[kind]: kind for kind in kinds})

    def read_member(data: Any, goals: Goals) -> Any:
        if type(data) is not dict:
            _require_an_object(data)
        kind, own_format = _read_key(data, "type", read_tag), format
        if kind in VERSIONED:
            own_format = _read_key(data, "format", lambda number, _: read_format(number))
            if own_format > format:
                raise too_new(f"is a newer {TAGS[kind]}", own_format, format)
        if format_of_kind(kind) > own_format:
            raise too_new(f"has the type {TAGS[kind]!r}", format_of_kind(kind), own_format)
        return _object_reader(kind, own_format)(data, goals)

    return read_member


def _read_key(data: Mapping[str, Any], key: str, read_it: Reader) -> Any:
    if key not in data:
        raise _lacking(key)
    try:
        return read_it(data[key], ())
    except BadValue as error:
        raise located(error, f".{key}") from None


@cache
def _object_reader(kind: type, format: int) -> Reader:
    migrate = MIGRATIONS.get((kind, format))
    held = [key for key, since in formats_of_keys(kind).items() if since <= format]
    readers = [(key, _reader(fields(kind)[key], format, key)) for key in held]
    fewest, most = {*required(kind)}, {*heading(kind), *held}

    def read_object(data: Mapping[str, Any], goals: Goals) -> Any:
        if type(data) is not dict:
            _require_an_object(data)
        if migrate:
            data = migrate(data)
        if not fewest <= data.keys() <= most:
            require_known_keys(kind, data, format)
            raise _lacking(next(key for key in required(kind) if key not in data))
        values = {}
        try:
            for key, read_value in readers:
                if key in data:
                    values[key] = read_value(data[key], goals)
        except BadValue as error:
            raise located(error, f".{key}") from error.__cause__
        try:
            return kind(**values)
        except BadValue as error:
            raise located(error, ": ") from error.__cause__

    return read_object


def _require_an_object(data: object) -> None:
    if not isinstance(data, Mapping):
        raise BadValue(f" must be an object, not {short_repr(data)}.")


def _lacking(key: str) -> BadValue:
    return BadValue(f" lacks the key {key!r}.")
