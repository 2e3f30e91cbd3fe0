"""Seats, and who sits in them."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias, TypeVar, final

import attrs

from .checks import MAX_PLAYERS, integer, listed, short_repr, text, whole_number
from .errors import BadValue
from .immutable import Immutable
from .variant import Variant, letters_of, lives_of

T = TypeVar("T")

Seat: TypeAlias = int
"""A player's place at the table: an `int`, counted from 0 (rule 1.1)."""


@final
@attrs.frozen
class Player(Immutable):
    """One seat's name and score.

    Attributes:
        name: As given to `new_game`.
        losses: Rounds lost.
        letters: As much of the variant's word as the player has earned.
        lives_left: Losses that the player has yet to take; a forfeit does not change it.
        out: Whether the player has dropped out, by losing or by forfeit, or was not first after
            the last of a fixed number of rounds.
        place: `None` while they play; then their rank, with winners at 1 (rules 6.4 and 6.10).
    """

    name: str
    losses: int
    letters: str
    lives_left: int
    out: bool
    place: int | None


_player = lru_cache(maxsize=1024)(Player)  # a tournament meets the same few again and again


def make_player(variant: Variant, name: str, losses: int = 0, place: int | None = None) -> Player:
    """A player, with all that follows from their losses and place (rules 6.1 and 6.2)."""
    is_out = place not in (None, 1)
    letters = "".join(letters_of(variant.word)[:losses])
    return _player(name, losses, letters, lives_of(variant) - losses, is_out, place)


def live_seats(players: tuple[Player, ...]) -> tuple[Seat, ...]:
    return tuple([seat for seat, player in enumerate(players) if not player.out])


def as_seat(seat: Seat) -> Seat:
    return whole_number(seat, "A seat", 0, MAX_PLAYERS - 1)


def as_name(name: str) -> str:
    return text(name, "A name")


def look_of(name: str) -> str:
    """Names that look alike count as the same at a table (rule 1.8)."""
    return unicodedata.normalize("NFC", name.strip())


def as_names(players: int | Iterable[str]) -> tuple[str, ...]:
    """The players' names, given as they are or by a count (rule 1.8)."""
    if integer(players) is not None or not isinstance(players, Iterable):
        count = whole_number(players, "The number of players", 2, MAX_PLAYERS)
        return tuple(f"Player {seat}" for seat in range(count))
    names = [as_name(name) for name in listed(players, "The players' names", MAX_PLAYERS)]
    whole_number(len(names), "The number of players", 2, MAX_PLAYERS)
    seen = set()
    for name in names:
        look = look_of(name)
        if look in seen:
            raise BadValue(f"Two players have the name {short_repr(name)}.")
        seen.add(look)
    return tuple(names)


def put(by_seat: tuple[T, ...], seat: Seat, item: T) -> tuple[T, ...]:
    """A copy with one seat's item changed."""
    items = [*by_seat]
    items[seat] = item
    return tuple(items)
