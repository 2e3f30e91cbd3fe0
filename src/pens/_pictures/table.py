"""The table from above, with play running clockwise."""

import math
from collections.abc import Iterator

import attrs

from .._values.passing import Stock
from .._values.players import Seat
from .._values.state import State
from .._values.view import View
from . import shapes
from .scene import Scene, as_text, heading, notes, scene_of, score, status
from .shapes import ALARM, CARD_WIDTH, FELT, GOLD, PALE, PANEL, PAPER, box, fitted, label

SEAT_HEIGHT = 92
CARD_STEP = CARD_WIDTH + 2
GAP = 10
HEADER = 44
TOKEN_STEP = 14
MOST_TOKENS = 12


@attrs.frozen
class Layout:
    """Seats round the edge of a grid, which packs them closer than a circle can."""

    seats: int
    bottom_seat: Seat
    seat_width: int

    @property
    def grid(self) -> tuple[int, int]:
        across = max(3, math.ceil(self.seats / 4))
        return across, max(3, math.ceil(self.seats / 2) + 2 - across)

    @property
    def size(self) -> tuple[int, int]:
        across, down = self.grid
        return across * (self.seat_width + GAP) + GAP, down * (SEAT_HEIGHT + GAP) + GAP + HEADER

    def corners(self) -> list[tuple[int, int]]:
        """The top left corner of each seat."""
        right, bottom = (count - 1 for count in self.grid)
        cells = [(x, bottom) for x in range(right, 0, -1)] + [(0, y) for y in range(bottom, 0, -1)]
        cells += [(right - x, bottom - y) for x, y in cells]
        corners = []
        for seat in range(self.seats):
            share = (seat - self.bottom_seat) % self.seats / self.seats
            x, y = cells[(right // 2 + math.floor(share * len(cells) + 0.5)) % len(cells)]
            corners.append(
                (GAP + x * (self.seat_width + GAP), HEADER + GAP + y * (SEAT_HEIGHT + GAP))
            )
        return corners


def layout_of(seen: View) -> Layout:
    # With a stock, leave room for a drawn card and the pile; without, for a token.
    slots = seen.variant.hand_size + (2.7 if isinstance(seen.variant.passing, Stock) else 0.7)
    return Layout(len(seen.players), seen.seat or 0, max(170, round(slots * CARD_STEP) + 16))


def table_svg(subject: State | View) -> str:
    scene = scene_of(subject)
    title = f"{heading(scene.view)}. {status(scene.view)}"
    return shapes.picture(layout_of(scene.view).size, title, as_text(scene), "".join(pieces(scene)))


def pieces(scene: Scene) -> Iterator[str]:
    """The picture in small pieces, most of which recur from one move to the next."""
    seen, layout = scene.view, layout_of(scene.view)
    wide, high = layout.size
    x, y = wide / 2, (high + HEADER) / 2
    top_wide, top_high = wide - layout.seat_width, high - HEADER - SEAT_HEIGHT
    yield box(0, 0, wide, high, FELT)
    yield (
        f'<rect x="{x - top_wide / 2:.0f}" y="{y - top_high / 2:.0f}" width="{top_wide}" '
        f'height="{top_high}" rx="80" fill="#257052" stroke="#4b9074" stroke-width="2"/>'
    )
    yield label(x, 21, fitted(heading(seen), 13, wide - 2 * GAP), 13, PALE)
    yield label(x, 42, fitted(status(seen), 16, wide - 2 * GAP), 16, PAPER)
    yield "".join(_middle(scene, x, y))
    for seat, corner in enumerate(layout.corners()):
        yield from _seat(scene, seat, *corner, layout.seat_width)


def _middle(scene: Scene, x: float, y: float) -> Iterator[str]:
    seen = scene.view
    if seen.winners:
        return
    drawn = min(seen.tokens_left, MOST_TOKENS)
    stock_width = CARD_WIDTH + 14 if scene.has_stock else 0
    left = x - (drawn * TOKEN_STEP + stock_width) / 2
    if scene.has_stock:
        yield shapes.heap(left, y - 26, seen.stock_size, "stock")
    left += stock_width
    for index in range(drawn):
        yield shapes.token(left + (index + 0.5) * TOKEN_STEP, y - 6, seen.variant.token)
    if drawn:
        yield label(left + drawn * TOKEN_STEP / 2, y + 29, f"{seen.tokens_left} left", 11, PALE)


def _seat(scene: Scene, seat: Seat, x: float, y: float, wide: int) -> Iterator[str]:
    seen, player, said = scene.view, scene.view.players[seat], notes(scene, seat)
    edge = ALARM if "lost" in said else GOLD if seat in (seen.turn, *seen.winners) else "#4b9074"
    yield box(x, y, wide, SEAT_HEIGHT, PANEL, edge)

    letters = fitted(score(seen, seat), 12, wide * 0.5)
    name = fitted(player.name, 14, wide - 22 - 9 * len(letters))
    yield label(x + 8, y + 18, name, 14, PALE if player.out else PAPER, "start")
    yield label(x + wide - 8, y + 18, letters, 12, ALARM, "end")
    is_urgent = "reaching" in said or "winner" in said
    room = wide - 16 - (CARD_STEP if scene.has_stock else 0)
    remark = fitted(", ".join(reversed(said)), 12, room)
    yield label(x + 8, y + 84, remark, 12, GOLD if is_urgent else PALE, "start")

    hand, choice = scene.hands[seat], scene.chosen[seat]
    raised = hand.index(choice) if hand and choice in hand else None
    for index in range(seen.hand_sizes[seat] if hand is None else len(hand)):
        left, top = x + 8 + index * CARD_STEP, y + (23 if index == raised else 29)
        yield shapes.back(left, top) if hand is None else shapes.face(left, top, hand[index])

    right = x + wide - 8
    if scene.has_stock and not player.out:
        right -= CARD_WIDTH
        yield shapes.heap(right, y + 29, seen.pile_sizes[seat], "pile")
    if seat in seen.holders:
        yield shapes.token(right - 10, y + 49, seen.variant.token)
