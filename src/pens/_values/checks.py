"""Checks of what callers pass in. Each returns the value in its plain form, or says what is wrong.

`what` names the value as the subject of the error's sentence.
"""

import math
import operator
import reprlib
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from itertools import islice
from numbers import Real
from typing import Any, Literal, TypeVar, get_args, get_origin

from .errors import BadValue

T = TypeVar("T")
Word = TypeVar("Word", bound=str)

MAX_PLAYERS = 256
MAX_TEXT = 200

# These could move a terminal's cursor, reverse the text around them, or break an SVG file.
_UNSAFE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_UNSAFE_CHARACTERS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff"

_short = reprlib.Repr()
_short.maxlevel, _short.maxstring, _short.maxother = 2, 60, 60


def short_repr(value: object) -> str:
    """A value as one short, printable line for an error message."""
    try:
        return printable(_short.repr(value))
    except ValueError:  # Python refuses to write out a huge integer
        return "a huge number"


def error_text(error: BaseException) -> str:
    """Another library's or a user's error, as one short line to put inside one of ours."""
    try:
        return printable(str(error)[:200])
    except Exception:
        return "it cannot be shown"


def error_summary(error: BaseException) -> str:
    """Its kind, and what it said if it said anything."""
    said = error_text(error)
    return f"{type(error).__name__} ({said})" if said else type(error).__name__


def printable(line: str) -> str:
    return "".join(ascii(letter)[1:-1] if _is_unsafe(letter) else letter for letter in line)


def _is_unsafe(letter: str) -> bool:
    return unicodedata.category(letter) in _UNSAFE_CATEGORIES or letter in _UNSAFE_CHARACTERS


def instance(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise BadValue(f"{what} must be of type {kind.__name__}, not {short_repr(value)}.")
    return value


def integer(value: Any) -> int | None:
    """The `int` that a value stands for, if any: NumPy's integers count, and bools do not."""
    try:
        return None if _is_a_flag(value) else int(operator.index(value))
    except TypeError:
        return None


def whole_number(value: object, what: str, low: int, high: int) -> int:
    whole = value if type(value) is int else integer(value)
    if whole is None or not low <= whole <= high:
        raise BadValue(
            f"{what} must be a whole number from {low} to {high:,}, not {short_repr(value)}."
        )
    return whole


def finite(value: Any) -> float | None:
    """The finite `float` that a value stands for, if any. Bools and spans of time do not count."""
    if isinstance(value, bool) or not isinstance(value, Real) or is_numpy(value, "timedelta64"):
        return None
    try:
        return float(value) if math.isfinite(value) else None
    except OverflowError:
        return None


def number(value: object, what: str, low: float, high: float) -> float:
    given = value if type(value) is float else finite(value)
    if given is None or not low <= given <= high:
        raise BadValue(f"{what} must be a number from {low} to {high}, not {short_repr(value)}.")
    return given


def flag(value: object, what: str) -> bool:
    if not _is_a_flag(value):
        raise BadValue(f"{what} must be True or False, not {short_repr(value)}.")
    return bool(value)


def _is_a_flag(value: object) -> bool:
    return isinstance(value, bool) or is_numpy(value, "bool", "bool_")


def is_numpy(value: object, *type_names: str) -> bool:
    """Told by name, since the library does not import NumPy."""
    return type(value).__module__ == "numpy" and type(value).__name__ in type_names


def plain(value: str) -> str:
    """The characters of any kind of string. For a member of an enum, `str` would give its name."""
    return str.__str__(value)


def text(value: object, what: str, *, may_be_blank: bool = False, limit: int = MAX_TEXT) -> str:
    if not isinstance(value, str):
        raise BadValue(f"{what} must be text, not {short_repr(value)}.")
    if len(value) > limit:
        raise BadValue(
            f"{what} may have at most {limit:,} characters: {short_repr(value)} has more."
        )
    if value.isascii() and value.isprintable() and value.strip():
        return plain(value)  # most text, without a look at each letter
    if any(map(_is_unsafe, value)):
        raise BadValue(f"{what} must not hold control characters, as {short_repr(value)} does.")
    if not may_be_blank and all(unicodedata.category(letter) in ("Zs", "Cf") for letter in value):
        raise BadValue(f"{what} must not be blank, as {short_repr(value)} is.")
    return plain(value)


def one_of(value: object, what: str, options: Collection[Word]) -> Word:
    if isinstance(value, str):
        for option in options:
            if option == value:
                return option
    allowed = joined([repr(option) for option in options], "or")
    raise BadValue(
        f"{what} must be {allowed}, not {short_repr(value)}.{suggestion(value, options)}"
    )


def suggestion(value: object, options: Iterable[str]) -> str:
    """A sentence that offers the nearest option, or nothing if none is near."""
    from difflib import get_close_matches  # only errors need it, so `import pens` does not pay

    if not isinstance(value, str):
        return ""
    nearest = get_close_matches(value[:MAX_TEXT].lower(), list(options), n=1)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


def listed(value: Any, what: str, limit: int) -> tuple[Any, ...]:
    """The items of a list or the like. A set is refused: its order changes from run to run."""
    try:
        items = None if isinstance(value, str | bytes | Set | Mapping) else iter(value)
    except TypeError:
        items = None
    if items is None:
        raise BadValue(f"{what} must be a list, not {short_repr(value)}.")
    taken = tuple(islice(items, limit + 1))
    if len(taken) > limit:
        raise BadValue(f"{what} may number at most {limit:,}.")
    return taken


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    """Words as in a sentence: "Ann, Bo and Cy"."""
    *most, last = words
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def checking_options(_: type, fields: list[Any]) -> list[Any]:
    """Have each field whose type is a `Literal` take those words alone, and keep them plain."""
    return [
        field.evolve(converter=_option_check(field)) if get_origin(field.type) is Literal else field
        for field in fields
    ]


def _option_check(field: Any) -> Callable[[object], str]:
    def convert(value: Any) -> Any:
        return one_of(value, field.name, get_args(field.type))

    convert.__annotations__["value"] = field.type  # attrs shows this in the class's signature
    return convert
