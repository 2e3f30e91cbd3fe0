"""Reading single items: numbers, text, cards and times. Errors are as in `decoding`."""

import re
from collections.abc import Callable
from typing import Any

from .._values.actions import RaceTime
from .._values.cards import EVERY_CARD, Card, as_card
from .._values.checks import finite, integer, short_repr
from .._values.errors import BadValue
from .forms import FORMAT, MAX_INTEGER, TIME_AS_TEXT

_CARDS = {str(card): card for card in EVERY_CARD}
_CARDS_OR_NONE: dict[str | None, Card | None] = {None: None} | _CARDS


def located(error: BadValue, step: str) -> BadValue:
    """The error, with one more step of the path in front."""
    return BadValue(f"{step}{error}")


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
