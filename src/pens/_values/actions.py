"""The transitions as values, to be listed, sent, stored and applied."""

import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any, Literal, TypeAlias, TypeVar, final

import attrs

from .cards import Card, CardLike, Cards, CardsLike, as_card, cards
from .checks import MAX_PLAYERS, integer, listed, one_of, shown
from .errors import BadValue
from .players import Seat, as_seat

T = TypeVar("T")

Source: TypeAlias = Literal["stock", "pile"]
BySeat: TypeAlias = Mapping[Seat, T] | tuple[tuple[Seat, T], ...]

SOURCES: tuple[Source, ...] = ("stock", "pile")


def as_source(source: Source | None) -> Source | None:
    if source is None or (type(source) is str and source in SOURCES):
        return source
    return one_of(source, "The source", SOURCES)


def _as_time(time: Any) -> float:
    try:
        is_finite = isinstance(time, Real) and not isinstance(time, bool) and math.isfinite(time)
    except OverflowError:
        is_finite = False
    if not is_finite:
        raise BadValue(f"A time in a race must be a finite number, not {shown(time)}.")
    # Whole times are kept as ints: nanoseconds stay exact, and 1.0 is saved just as 1 is.
    if (whole := integer(time)) is not None:
        return whole
    number = float(time)
    return int(number) if number.is_integer() else number


def _by_seat(given: Any, what: str, convert: Callable[[Any], T]) -> tuple[tuple[Seat, T], ...]:
    if isinstance(given, Mapping):
        given = list(given.items())
    elif isinstance(given, str) or not isinstance(given, Iterable):
        raise BadValue(f"{what} must be a mapping by seat, not {shown(given)}.")
    converted: dict[Seat, T] = {}
    for pair in listed(given, what, MAX_PLAYERS):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise BadValue(f"{what} must be a mapping by seat, not {shown(given)}.")
        seat = as_seat(pair[0])
        if seat in converted:
            raise BadValue(f"{what} name seat {seat} twice.")
        converted[seat] = convert(pair[1])
    return tuple(sorted(converted.items()))


def _as_hands(hands: BySeat[CardsLike] | None) -> tuple[tuple[Seat, Cards], ...]:
    return () if hands is None else _by_seat(hands, "The hands", cards)


def _as_stock(stock: CardsLike | None) -> Cards:
    return () if stock is None else cards(stock)


def as_passes(passes: BySeat[CardLike] | None) -> tuple[tuple[Seat, Card], ...]:
    return () if passes is None else _by_seat(passes, "The cards to pass", as_card)


def _as_times(times: BySeat[float]) -> tuple[tuple[Seat, float], ...]:
    return _by_seat(times, "The times", _as_time)


class Action:
    """Any of the eleven actions. Each has the arguments of its function, less the state."""

    __slots__ = ()


@final
@attrs.frozen(kw_only=True)
class Deal(Action):
    """The host's `deal`."""

    hands: tuple[tuple[Seat, Cards], ...] = attrs.field(default=None, converter=_as_hands)
    stock: Cards = attrs.field(default=None, converter=_as_stock)


@final
@attrs.frozen
class Choose(Action):
    """A seat's `choose`."""

    seat: Seat = attrs.field(converter=as_seat)
    card: Card = attrs.field(converter=as_card)


@final
@attrs.frozen
class PassTick(Action):
    """The host's `pass_tick`."""

    cards: tuple[tuple[Seat, Card], ...] = attrs.field(default=None, converter=as_passes)


@final
@attrs.frozen
class Draw(Action):
    """A seat's `draw`."""

    seat: Seat = attrs.field(converter=as_seat)
    source: Source | None = attrs.field(default=None, converter=as_source)


@final
@attrs.frozen
class Discard(Action):
    """A seat's `discard`."""

    seat: Seat = attrs.field(converter=as_seat)
    card: Card = attrs.field(converter=as_card)


@final
@attrs.frozen
class Feint(Action):
    """A seat's `feint`."""

    seat: Seat = attrs.field(converter=as_seat)


@final
@attrs.frozen
class Grab(Action):
    """A seat's `grab`."""

    seat: Seat = attrs.field(converter=as_seat)


@final
@attrs.frozen
class Race(Action):
    """The host's `race`."""

    times: tuple[tuple[Seat, float], ...] = attrs.field(converter=_as_times)


@final
@attrs.frozen
class Eliminate(Action):
    """The host's `eliminate`."""


@final
@attrs.frozen
class Redeal(Action):
    """The host's `redeal`."""


@final
@attrs.frozen
class Forfeit(Action):
    """The host's `forfeit`."""

    seat: Seat = attrs.field(converter=as_seat)


CardMove: TypeAlias = Choose | Draw | Discard
SeatAction: TypeAlias = CardMove | Feint | Grab
HostAction: TypeAlias = Deal | PassTick | Race | Eliminate | Redeal | Forfeit
