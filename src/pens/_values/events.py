"""What a move looks like from one seat. A card that the seat may not know is `None`."""

from typing import TypeAlias, final

import attrs

from .actions import Source
from .cards import Card, Cards
from .immutable import Immutable
from .players import Seat
from .state import Outcome


class Event(Immutable):
    """Any of the things that `Step.events` reports."""

    __slots__ = ()


@final
@attrs.frozen
class Dealt(Event):
    """A round began. `hand` is the viewer's own."""

    round: int
    dealer: Seat
    hand: Cards | None


@final
@attrs.frozen
class Chose(Event):
    """A seat picked its card for the next pass. Only that seat learns the `card`."""

    seat: Seat
    card: Card | None


@final
@attrs.frozen
class Passed(Event):
    """Everyone passed a card on. `gave` and `got` are the viewer's own."""

    gave: Card | None
    got: Card | None


@final
@attrs.frozen
class Drew(Event):
    """A seat drew. Only that seat learns the `card`."""

    seat: Seat
    source: Source
    card: Card | None


@final
@attrs.frozen
class Discarded(Event):
    """A seat discarded. Only that seat learns the `card`."""

    seat: Seat
    card: Card | None


@final
@attrs.frozen
class Reshuffled(Event):
    """The spent cards became a new stock."""


@final
@attrs.frozen
class Reached(Event):
    """A hand moved toward the tokens: a bluff, or the start of a grab (rule 7.3)."""

    seat: Seat


@final
@attrs.frozen
class TokenTaken(Event):
    """A seat took a token."""

    seat: Seat


@final
@attrs.frozen
class RoundEnded(Event):
    """A round was lost, and all `hands` were shown."""

    outcome: Outcome
    hands: tuple[Cards, ...]


@final
@attrs.frozen
class RoundVoided(Event):
    """A round was called off, and nobody is charged."""


@final
@attrs.frozen
class LifeLost(Event):
    """A seat lost a life, for losing a round or as a penalty."""

    seat: Seat
    letters: str
    lives_left: int


@final
@attrs.frozen
class DroppedOut(Event):
    """A seat left the game."""

    seat: Seat
    forfeited: bool


@final
@attrs.frozen
class GameEnded(Event):
    """The game is over."""

    winners: tuple[Seat, ...]


@final
@attrs.frozen
class Joined(Event):
    """A newcomer took a seat between rounds."""

    seat: Seat
    name: str


# A match over this, ending in `assert_never`, fails mypy until it handles a new event.
AnyEvent: TypeAlias = (
    Dealt
    | Chose
    | Passed
    | Drew
    | Discarded
    | Reshuffled
    | Reached
    | TokenTaken
    | RoundEnded
    | RoundVoided
    | LifeLost
    | DroppedOut
    | GameEnded
    | Joined
)
