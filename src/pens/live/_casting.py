"""Which bot plays which seat."""

from collections.abc import Iterable

from .._values.players import Seat
from ..bots import Collector
from ..bots._bot import Bot

DEFAULT_STAND_IN = Collector(jumpiness=0)  # no bluff should cost an absent player a round


class Casting:
    """The seats that were given to bots, and the bots that cover for others."""

    def __init__(self, bot_seats: Iterable[Seat], stand_in: Bot, has_failed: bool = False) -> None:
        self.bot_seats = frozenset(bot_seats)
        self.stand_in, self.stand_in_failed = stand_in, has_failed
        self.chosen: dict[Seat, Bot] = {}  # the covers that are not `stand_in`

    def cover_for(self, seat: Seat) -> Bot:
        return self.chosen.get(seat, DEFAULT_STAND_IN if self.stand_in_failed else self.stand_in)

    def choose(self, seat: Seat, bot: Bot | None) -> None:
        if bot is None or bot is self.stand_in:
            self.chosen.pop(seat, None)
        else:
            self.chosen[seat] = bot

    def replace(self, failed: Seat, covered: Iterable[Seat]) -> list[Seat]:
        """Put the default in place of a seat's cover, and give every seat whose bot changes."""
        if failed in self.chosen:
            self.chosen[failed] = DEFAULT_STAND_IN
            return [failed]
        self.stand_in_failed = True
        return [seat for seat in covered if seat not in self.chosen]
