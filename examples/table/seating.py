"""Who sits at a table. A seat has one owner from the time it joins a game until that game ends."""

from dataclasses import dataclass, field, replace
from itertools import count, islice

from names import look_of

import pens
from pens.bots import LEVELS, Bot, Collector, Veteran

MAX_SEATS = 8  # as many as the page can draw
STAND_IN = Collector(move_time=0.5, notice_time=0.9, jumpiness=0)  # no bluff costs an absent player


@dataclass(frozen=True)
class Seating:
    """People are known by their clients' keys.

    Attributes:
        guests: The names of those who have sat down, for this game or the next.
        owners: Their seats in this game. Leavers stay in it, so nobody gets a second seat.
            The seats that have no owner are bots'.
        gone: The owners who "left" this game, or were "removed" from it.
        level: Of the bots, as `LEVELS` names it.
    """

    guests: dict[str, str] = field(default_factory=dict)
    owners: dict[str, int] = field(default_factory=dict)
    gone: dict[str, str] = field(default_factory=dict)
    level: str = "normal"

    def with_guest(self, key: str, name: str) -> "Seating":
        return replace(self, guests=self.guests | {key: name})

    def with_owner(self, key: str, seat: int) -> "Seating":
        return replace(self, owners=self.owners | {key: seat})

    def with_gone(self, key: str, how: str | None) -> "Seating":
        others = {other: way for other, way in self.gone.items() if other != key}
        return replace(self, gone=others | {key: how} if how else others)

    def without(self, guest: str) -> "Seating":
        return replace(self, guests={k: name for k, name in self.guests.items() if k != guest})

    def guest_called(self, name: str) -> str | None:
        look = look_of(name)
        return next((key for key, own in self.guests.items() if look_of(own) == look), None)

    def for_a_new_game(self) -> "Seating":
        return replace(self, owners={key: seat for seat, key in enumerate(self.guests)}, gone={})

    def names(self, seats: int) -> list[str]:
        """The guests, then bots to fill the seats, under names that no guest has."""
        people = list(self.guests.values())
        taken = set(map(look_of, people))
        bots = (name for number in count(1) if (name := f"Bot {number}") not in taken)
        return [*people, *islice(bots, max(0, seats - len(people)))]

    def bots(self, state: pens.State) -> dict[int, Bot]:
        free = [seat for seat in range(len(state.players)) if seat not in self.owners.values()]
        return dict.fromkeys(free, Veteran(**LEVELS[self.level]))
