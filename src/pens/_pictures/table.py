"""The table from above."""

import math
from collections.abc import Iterator

from .._values.cards import Cards
from .._values.players import Seat
from . import shapes
from .layout import (
    GAP,
    MOST_PILE_ROWS,
    PILE_ROW,
    SEAT_HEIGHT,
    SEAT_MARGIN,
    Columns,
    Layout,
    layout_of,
)
from .markup import Svg, picture
from .scene import Scene, heading, notes, score, status
from .shapes import ALARM, CARD_STEP, CARD_WIDTH, GOLD, PALE, PAPER, TRACK, box, fitted, label
from .text import as_sentences

TOKEN_STEP = 14
MOST_TOKENS = 12
HAND_TOP = 29
MIDDLE_RISE = 26


def table_svg(scene: Scene) -> Svg:
    layout, title = layout_of(scene), f"{heading(scene.view)}. {status(scene.view)}"
    return picture(layout.size, title, as_sentences(scene), "".join(pieces(scene, layout)))


def pieces(scene: Scene, layout: Layout) -> Iterator[str]:
    yield from backdrop(scene, layout)
    yield from middle(scene, *layout.centre)
    for seat, corner in enumerate(layout.corners()[: len(scene.view.players)]):
        yield from seat_panel(scene, seat, *corner, layout)
    if scene.caption:
        wide, high = layout.size
        yield shapes.line(wide / 2, high - GAP, scene.caption, 14, PAPER, wide - 2 * GAP)


def backdrop(scene: Scene, layout: Layout) -> Iterator[str]:
    """The felt, the way that the cards go, and the words at the top."""
    places = layout.places()
    (wide, high), (left, top), (right, bottom) = layout.size, min(places), max(places)
    yield box(0, 0, wide, high, shapes.FELT)
    yield (
        f'<rect x="{left:.0f}" y="{top:.0f}" width="{right - left:.0f}" '
        f'height="{bottom - top:.0f}" rx="46" fill="#257052" stroke="{TRACK}" stroke-width="2"/>'
    )
    if scene.side:
        yield "".join(_arrows(places if scene.side == "left" else places[::-1]))
    x, room = wide / 2, wide - 2 * GAP
    if scene.has_status:
        yield shapes.line(x, 21, _title(scene), 13, PALE, room)
        yield shapes.line(x, 43, status(scene.view), 16, PAPER, room)
    else:
        yield shapes.line(x, 34, _title(scene), 16, PAPER, room)


def narrow_backdrop(scene: Scene, columns: Columns) -> Iterator[str]:
    wide, high = columns.size
    yield box(0, 0, wide, high, shapes.FELT)
    yield shapes.line(wide / 2, 20, _title(scene), 16, PAPER, wide - 2 * GAP)


def _title(scene: Scene) -> str:
    return heading(scene.view) + (f": cards pass {scene.side}" if scene.side else "")


def _arrows(places: list[tuple[float, float]]) -> Iterator[str]:
    for (x, y), (next_x, next_y) in zip(places, places[1:] + places[:1], strict=True):
        degrees = math.degrees(math.atan2(next_y - y, next_x - x))
        yield shapes.arrowhead((x + next_x) / 2, (y + next_y) / 2, degrees)


def middle_row(scene: Scene, x: float) -> tuple[float, float, int]:
    """Where the stock begins, where the tokens begin, and how many of those are drawn."""
    drawn = min(scene.view.tokens_left, MOST_TOKENS)
    stock_width = CARD_WIDTH + 14 if scene.has_stock else 0
    left = x - (drawn * TOKEN_STEP + stock_width) / 2
    return left, left + stock_width, drawn


def middle(scene: Scene, x: float, y: float) -> Iterator[str]:
    seen, (stock_left, left, drawn) = scene.view, middle_row(scene, x)
    if seen.winners:
        return
    if scene.has_stock:
        yield shapes.heap(stock_left, y - MIDDLE_RISE, seen.stock_size, "stock")
    for index in range(drawn):
        yield shapes.token(left + (index + 0.5) * TOKEN_STEP, y - 6, seen.variant.token)
    if drawn:
        yield label(left + drawn * TOKEN_STEP / 2, y + 29, f"{seen.tokens_left} left", 11, PALE)


def seat_panel(scene: Scene, seat: Seat, x: float, y: float, layout: Layout) -> Iterator[str]:
    seen, said = scene.view, notes(scene, seat) + ["set"] * scene.shows_a_set(seat)
    edge = ALARM if "lost" in said else GOLD if seat in (seen.turn, *seen.winners) else TRACK
    yield box(x, y, layout.seat_width, layout.seat_height, shapes.PANEL, edge)

    left, right = x + SEAT_MARGIN, x + layout.seat_width - SEAT_MARGIN
    yield "".join(_nameplate(scene, seat, left, right, y + 18))
    is_urgent = {"reaching", "winner", "set"}.intersection(said)
    room = right - left - (CARD_STEP if scene.has_stock else 0)
    remark = fitted(", ".join(reversed(said)), 12, room)
    yield label(left, y + 85, remark, 12, GOLD if is_urgent else PALE, "start")

    yield from _hand(scene, seat, left, y + HAND_TOP)
    if scene.has_stock and seat in seen.live:
        right -= CARD_WIDTH
        yield shapes.heap(right, y + HAND_TOP, seen.pile_sizes[seat], "pile")
    if seat in seen.holders:
        yield shapes.token(right - 10, y + 49, seen.variant.token)
    if scene.piles:
        yield from _open_pile(scene.piles[seat], left, y + SEAT_HEIGHT + 2, layout.cards_across)


def _nameplate(scene: Scene, seat: Seat, left: float, right: float, y: float) -> Iterator[str]:
    player, badge = scene.view.players[seat], 9 + 7 * len(str(seat))
    yield box(left, y - 13, badge, 16, PALE)
    yield label(left + badge / 2, y - 1, str(seat), 12, shapes.INK)
    left += badge + 5
    letters = fitted(score(scene.view, seat), 12, (right - left) * 0.55)
    name = fitted(player.name, 14, right - left - 12 * shapes.ems(letters) - 4)
    yield label(left, y, name, 14, PALE if player.out else PAPER, "start")
    yield label(right, y, letters, 12, ALARM, "end")


def _hand(scene: Scene, seat: Seat, x: float, y: float) -> Iterator[str]:
    hand, choice = scene.hands[seat], scene.chosen[seat]
    if hand is None:
        yield from (shapes.back(x + at * CARD_STEP, y) for at in range(scene.view.hand_sizes[seat]))
        return
    if scene.shows_a_set(seat):
        yield box(x - 3, y - 3, len(hand) * CARD_STEP + 4, shapes.CARD_HEIGHT + 6, GOLD)
    raised = hand.index(choice) if choice in hand else None
    for at, card in enumerate(hand):
        yield shapes.face(x + at * CARD_STEP, y - 6 * (at == raised), card)


def _open_pile(pile: Cards, x: float, y: float, across: int) -> Iterator[str]:
    """Oldest first. A pile too long for its rows keeps both ends, since draws come from those."""
    room = across * MOST_PILE_ROWS
    left_out = len(pile) - room + 1
    shown = pile if len(pile) <= room else (*pile[:across], None, *pile[across + left_out :])
    for at, card in enumerate(shown):
        left, top = x + at % across * CARD_STEP, y + at // across * PILE_ROW
        if card:
            yield shapes.chip(left, top, card)
        else:
            yield label(left + CARD_WIDTH / 2, top + 12, f"+{left_out}", 11, PALE)
