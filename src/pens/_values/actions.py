"""The transitions as values, to be listed, sent, stored and applied."""

from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, final, get_args

import attrs

from .cards import Card, CardLike, Cards, CardsLike, as_card, cards
from .checks import MAX_PLAYERS, finite, integer, is_numpy, listed, one_of, short_repr
from .errors import BadValue
from .immutable import Immutable
from .players import Seat, as_name, as_seat

T = TypeVar("T")

Source: TypeAlias = Literal["stock", "pile"]
"""Where a card is drawn from: `"stock"` or `"pile"`."""
BySeat: TypeAlias = Mapping[Seat, T] | tuple[tuple[Seat, T], ...]
RaceTime: TypeAlias = Annotated[float, "or a whole number, of which every digit counts"]

SOURCES: tuple[Source, ...] = ("stock", "pile")


def as_source(source: Source | None) -> Source | None:
    if source is None or (type(source) is str and source in SOURCES):
        return source
    return one_of(source, "The source", SOURCES)


def _as_time(time: Any) -> float:
    number = finite(_in_seconds(time))
    if number is None:
        raise BadValue(f"A time in a race must be a finite number, not {short_repr(time)}.")
    # Whole times are kept as ints: nanoseconds stay exact, and 1.0 is saved just as 1 is.
    if (whole := integer(time)) is not None:
        return whole
    return int(number) if number.is_integer() else number


def _in_seconds(time: Any) -> object:
    """A span of time as a number, and anything else as it is."""
    if is_numpy(time, "timedelta64"):
        try:
            return time / type(time)(1, "s")
        except (TypeError, OverflowError):  # months and years have no fixed length
            return None
    return time.total_seconds() if isinstance(time, timedelta) else time


def _by_seat(given: Any, what: str, convert: Callable[[Any], T]) -> tuple[tuple[Seat, T], ...]:
    if isinstance(given, Mapping):
        given = list(given.items())
    elif isinstance(given, str) or not isinstance(given, Iterable):
        raise BadValue(f"{what} must be a mapping by seat, not {short_repr(given)}.")
    converted: dict[Seat, T] = {}
    for pair in listed(given, what, MAX_PLAYERS):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise BadValue(f"{what} must be a mapping by seat, not {short_repr(given)}.")
        seat = as_seat(pair[0])
        if seat in converted:
            raise BadValue(f"{what} name seat {seat} twice.")
        converted[seat] = convert(pair[1])
    return tuple(sorted(converted.items()))


def _as_hands(hands: BySeat[CardsLike] | None) -> tuple[tuple[Seat, Cards], ...]:
    return () if hands is None else _by_seat(hands, "The hands", cards)


def _as_piles(piles: BySeat[CardsLike] | None) -> tuple[tuple[Seat, Cards], ...]:
    return () if piles is None else _by_seat(piles, "The piles", cards)


def _as_stock(stock: CardsLike | None) -> Cards:
    return () if stock is None else cards(stock)


def as_passes(passes: BySeat[CardLike] | None) -> tuple[tuple[Seat, Card], ...]:
    return () if passes is None else _by_seat(passes, "The cards to pass", as_card)


def _as_times(times: BySeat[float]) -> tuple[tuple[Seat, float], ...]:
    return _by_seat(times, "The times", _as_time)


class Action(Immutable):
    """A move as a value, to list, send, store or `apply`. This is the base of them all.

    Each has the arguments of its function, less the state. Building one raises `BadValue` if a
    seat, card or time is not one; whether the move is allowed is judged when it is played.
    """

    __slots__ = ()


@final
@attrs.frozen(kw_only=True)
class Deal(Action):
    """The host shuffles and deals. Any `hands`, `stock` or `piles` stack the deal, as in `deal`."""

    hands: tuple[tuple[Seat, Cards], ...] = attrs.field(default=None, converter=_as_hands)
    stock: Cards = attrs.field(default=None, converter=_as_stock)
    piles: tuple[tuple[Seat, Cards], ...] = attrs.field(default=None, converter=_as_piles)


@final
@attrs.frozen
class Choose(Action):
    """A seat picks the card that it will pass, in Pens. See `choose`."""

    seat: Seat = attrs.field(converter=as_seat)
    card: Card = attrs.field(converter=as_card)


@final
@attrs.frozen
class PassTick(Action):
    """The host calls the pass, and every seat's chosen card moves on. See `pass_tick`."""

    cards: tuple[tuple[Seat, Card], ...] = attrs.field(default=None, converter=as_passes)


@final
@attrs.frozen
class Draw(Action):
    """A seat takes a card from the `"stock"` or the `"pile"`, in Spoons. See `draw`."""

    seat: Seat = attrs.field(converter=as_seat)
    source: Source | None = attrs.field(default=None, converter=as_source)


@final
@attrs.frozen
class Discard(Action):
    """A seat that has drawn puts a card on its own pile, in Spoons. See `discard`."""

    seat: Seat = attrs.field(converter=as_seat)
    card: Card = attrs.field(converter=as_card)


@final
@attrs.frozen
class Feint(Action):
    """A seat reaches for a token without touching it. See `feint`."""

    seat: Seat = attrs.field(converter=as_seat)


@final
@attrs.frozen
class Grab(Action):
    """A seat touches a token. A first touch with no set loses the round. See `grab`."""

    seat: Seat = attrs.field(converter=as_seat)


@final
@attrs.frozen
class Race(Action):
    """The host plays several seats' grabs in order of their `times`. See `race`."""

    times: tuple[tuple[Seat, RaceTime], ...] = attrs.field(converter=_as_times)


@final
@attrs.frozen
class Eliminate(Action):
    """The host charges the round's loser a life. See `eliminate`."""


@final
@attrs.frozen
class Redeal(Action):
    """The host calls off the round in play, and deals again. See `redeal`."""


@final
@attrs.frozen
class Forfeit(Action):
    """The host takes a seat out of the game. See `forfeit`."""

    seat: Seat = attrs.field(converter=as_seat)


@final
@attrs.frozen
class AddPlayer(Action):
    """The host seats a newcomer between rounds. See `add_player`."""

    name: str = attrs.field(converter=as_name)


@final
@attrs.frozen
class Penalize(Action):
    """The host takes a life from a seat between rounds. See `penalize`."""

    seat: Seat = attrs.field(converter=as_seat)


CardMove: TypeAlias = Choose | Draw | Discard
CARD_MOVES = frozenset(get_args(CardMove))  # to look up a type, which is faster than `isinstance`
SeatAction: TypeAlias = CardMove | Feint | Grab
"""A player's move: `Choose`, `Draw`, `Discard`, `Feint` or `Grab`. Each has a `seat`."""
HostAction: TypeAlias = Deal | PassTick | Race | Eliminate | Redeal | Forfeit | AddPlayer | Penalize
# A match over this, ending in `assert_never`, fails mypy until it handles a new action.
AnyAction: TypeAlias = SeatAction | HostAction
