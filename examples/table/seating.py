"""Who sits at a table. A seat has one owner from the time it joins a game until that game ends."""

import unicodedata
from dataclasses import dataclass, field
from itertools import count, islice

import pens
from pens.bots import Bot, Collector, Veteran

MAX_SEATS = 8  # as many as the page can draw
MAX_NAME = 24
BOT = Veteran(move_time=0.5, notice_time=0.9)  # quick with cards, but easy to outgrab
STAND_IN = Collector(move_time=0.5, notice_time=0.9, jumpiness=0)  # no bluff costs an absent player


@dataclass(frozen=True)
class Seating:
    """People are known by their clients' keys.

    Attributes:
        guests: The names of those who have sat down, for this game or the next.
        owners: Their seats in this game. Leavers stay in it, so nobody gets a second seat.
            The seats that have no owner are bots'.
    """

    guests: dict[str, str] = field(default_factory=dict)
    owners: dict[str, int] = field(default_factory=dict)

    def with_guest(self, key: str, name: str) -> "Seating":
        return Seating(self.guests | {key: name}, self.owners)

    def with_owner(self, key: str, seat: int) -> "Seating":
        return Seating(self.guests, self.owners | {key: seat})

    def without(self, guest: str) -> "Seating":
        return Seating({k: name for k, name in self.guests.items() if k != guest}, self.owners)

    def for_a_new_game(self) -> "Seating":
        return Seating(self.guests, {key: seat for seat, key in enumerate(self.guests)})

    def names(self, seats: int) -> list[str]:
        """The guests, then bots to fill the seats, under names that no guest has."""
        people = list(self.guests.values())
        bots = (name for number in count(1) if (name := f"Bot {number}") not in people)
        return [*people, *islice(bots, max(0, seats - len(people)))]

    def bots(self, state: pens.State) -> dict[int, Bot]:
        return {seat: BOT for seat in range(len(state.players)) if seat not in self.owners.values()}


def as_name(typed: str) -> str:
    """A name in the form in which two that look alike are equal.

    Raises:
        PensError: If it is too long, or is not one that the library takes.
    """
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(name) > MAX_NAME:
        raise pens.PensError(f"A name may have at most {MAX_NAME} characters.")
    return pens.AddPlayer(name).name
