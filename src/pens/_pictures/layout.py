"""Where things go in a picture of the table."""

import math

import attrs

from .._values.passing import Stock
from .._values.players import Seat
from .scene import Scene
from .shapes import CARD_STEP, CHIP_HEIGHT

GAP = 14
HEADER, FOOTER = 44, 22
SEAT_HEIGHT, SEAT_MARGIN = 92, 8
PILE_ROW = CHIP_HEIGHT + 2
MOST_PILE_ROWS = 7
NARROW_GAP, NARROW_TOP, NARROWEST = 5, 92, 300


@attrs.frozen
class Layout:
    """Seats round the edge of a grid, which packs them closer than a circle can."""

    seats: int
    bottom_seat: Seat
    seat_width: int
    longest_open_pile: int
    has_footer: bool

    @property
    def cards_across(self) -> int:
        return (self.seat_width - 2 * SEAT_MARGIN) // CARD_STEP

    @property
    def seat_height(self) -> int:
        rows = min(MOST_PILE_ROWS, math.ceil(self.longest_open_pile / self.cards_across))
        return SEAT_HEIGHT + (rows * PILE_ROW + SEAT_MARGIN if rows else 0)

    @property
    def grid(self) -> tuple[int, int]:
        across = max(3, math.ceil(self.seats / 4))
        return across, max(3, math.ceil(self.seats / 2) + 2 - across)

    @property
    def size(self) -> tuple[int, int]:
        across, down = self.grid
        wide, high = across * (self.seat_width + GAP), down * (self.seat_height + GAP)
        return wide + GAP, HEADER + high + GAP + FOOTER * self.has_footer

    @property
    def centre(self) -> tuple[float, float]:
        return self.size[0] / 2, HEADER + (GAP + self.grid[1] * (self.seat_height + GAP)) / 2

    def places(self) -> list[tuple[float, float]]:
        """The middle of each place at the edge, clockwise from the bottom right."""
        right, bottom = (count - 1 for count in self.grid)
        cells = [(x, bottom) for x in range(right, 0, -1)] + [(0, y) for y in range(bottom, 0, -1)]
        cells += [(right - x, bottom - y) for x, y in cells]
        wide, high = self.seat_width + GAP, self.seat_height + GAP
        return [(GAP / 2 + (x + 0.5) * wide, HEADER + GAP / 2 + (y + 0.5) * high) for x, y in cells]

    def corners(self) -> list[tuple[float, float]]:
        """The top left corner of each seat. They go clockwise, so the next is on one's left."""
        places, bottom_middle, corners = self.places(), (self.grid[0] - 1) // 2, []
        for seat in range(self.seats):
            share = (seat - self.bottom_seat) % self.seats / self.seats
            x, y = places[(bottom_middle + math.floor(share * len(places) + 0.5)) % len(places)]
            corners.append((x - self.seat_width / 2, y - self.seat_height / 2))
        return corners


@attrs.frozen
class Columns:
    """The seats on a narrow screen: below the tokens, up any first column and down the last."""

    table: Layout
    across: int

    @property
    def size(self) -> tuple[int, int]:
        wide = self.across * (self.table.seat_width + NARROW_GAP) + NARROW_GAP
        return max(wide, NARROWEST), NARROW_TOP + self._down * (SEAT_HEIGHT + NARROW_GAP)

    @property
    def centre(self) -> tuple[float, float]:
        return self.size[0] / 2, NARROW_TOP - 36

    def corners(self) -> list[tuple[float, float]]:
        step, down, seats = self.table.seat_width + NARROW_GAP, self._down, self.table.seats
        left = (self.size[0] - self.across * step + NARROW_GAP) / 2
        cells = [(0, y) for y in reversed(range(down))] if self.across > 1 else []
        cells += [(self.across - 1, y) for y in range(down)]
        in_order = [cells[(seat - self.table.bottom_seat) % seats] for seat in range(seats)]
        return [(left + x * step, NARROW_TOP + y * (SEAT_HEIGHT + NARROW_GAP)) for x, y in in_order]

    @property
    def _down(self) -> int:
        return math.ceil(self.table.seats / self.across)


def layout_of(scene: Scene) -> Layout:
    seen = scene.view
    # With a stock, leave room for a drawn card and the pile; without, for a token.
    slots = seen.variant.hand_size + (2.7 if isinstance(seen.variant.passing, Stock) else 0.7)
    return Layout(
        seats=len(seen.players),
        bottom_seat=seen.seat or 0,
        seat_width=max(170, round(slots * CARD_STEP) + 2 * SEAT_MARGIN),
        longest_open_pile=max(map(len, scene.piles), default=0),
        has_footer=bool(scene.caption),
    )
