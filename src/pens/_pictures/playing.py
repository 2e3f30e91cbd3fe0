"""The table as a player has it in a game in real time, with places to click."""

from collections.abc import Iterator
from typing import TypeAlias

import attrs

from .._values.cards import Card
from .._values.players import Seat
from .._values.view import View
from .layout import SEAT_HEIGHT, SEAT_MARGIN, Layout, layout_of
from .markup import Svg, picture
from .scene import Scene, heading, scene_of
from .shapes import CARD_HEIGHT, CARD_STEP, CARD_WIDTH, GOLD, INK, PAPER, back, box, face, label
from .table import HAND_TOP, MIDDLE_RISE, TOKEN_STEP, middle_row, pieces
from .text import as_sentences

Spot: TypeAlias = tuple[str, float, float, float]
"""What lies there, its left and top, and its width. It is as high as a card."""


def players_svg(seen: View, takes_from: Seat | None) -> Svg:
    """It does not point out others' tokens until hands are shown: to spot one go is the game."""
    if not seen.shown:
        seen = attrs.evolve(seen, holders=tuple({seen.seat or 0}.intersection(seen.holders)))
    scene = attrs.evolve(scene_of(seen), has_status=False)
    layout = layout_of(scene)
    spots = [
        f'<rect data-spot="{name}" x="{x:.0f}" y="{y:.0f}" width="{wide}" height="{CARD_HEIGHT}" '
        'fill="transparent"/>'
        for name, x, y, wide in _spots(scene, layout, takes_from)
    ]
    body = "".join([*pieces(scene, layout), *spots])
    return picture(layout.size, f"{heading(seen)}.", as_sentences(scene), body)


def poster(seen: View) -> Svg:
    """What a page shows where the game cannot run. Nobody should take it for the game."""
    scene = attrs.evolve(scene_of(seen), has_status=False)
    layout = layout_of(scene)
    (wide, high), (x, y) = layout.size, layout.centre
    title, advice = "This is only a picture.", "To play, run this cell in a notebook."
    body = (
        f'{box(0, 0, wide, high, "#777")}<g opacity="0.25">{"".join(pieces(scene, layout))}</g>'
        + box(x - 170, y - 45, 340, 90, PAPER)
        + label(x, y - 8, title, 22, INK)
        + label(x, y + 22, advice, 16, INK)
    )
    return picture(layout.size, f"{title} {advice}", "", body)


def arm(seen: View, seat: Seat) -> str:
    """A line from a seat to the tokens, to lay over that picture."""
    layout = layout_of(scene_of(seen))
    (left, top), (x, y) = layout.corners()[seat], layout.centre
    start = left + layout.seat_width / 2, top + SEAT_HEIGHT / 2
    stop = [begin + 0.8 * (end - begin) for begin, end in zip(start, (x, y), strict=True)]
    return (
        f'<path d="M{start[0]:.0f} {start[1]:.0f}L{stop[0]:.0f} {stop[1]:.0f}" pathLength="1" '
        f'stroke="{GOLD}" stroke-width="12" stroke-linecap="round"/>'
    )


def card_svg(card: Card | None) -> str:
    """One card, face down for `None`, to put on a button that has a label of its own."""
    shape = face(1, 1, card) if card else back(1, 1)
    return (
        f'<svg viewBox="0 0 {CARD_WIDTH + 2} {CARD_HEIGHT + 2}" aria-hidden="true" '
        f'font-family="Arial,Helvetica,sans-serif">{shape}</svg>'
    )


def _spots(scene: Scene, layout: Layout, takes_from: Seat | None) -> Iterator[Spot]:
    seen, corners, (x, y) = scene.view, layout.corners(), layout.centre
    stock_left, tokens_left, tokens = middle_row(scene, x)
    yield "grab", tokens_left, y - MIDDLE_RISE, tokens * TOKEN_STEP
    left, top = corners[seen.seat or 0]
    for at in range(len(seen.hand)):
        yield f"card {at}", left + SEAT_MARGIN + at * CARD_STEP, top + HAND_TOP, CARD_WIDTH
    if scene.has_stock and takes_from is not None:
        yield "stock", stock_left, y - MIDDLE_RISE, CARD_WIDTH
        left, top = corners[takes_from]
        pile_left = left + layout.seat_width - SEAT_MARGIN - CARD_WIDTH
        yield "pile", pile_left, top + HAND_TOP, CARD_WIDTH
