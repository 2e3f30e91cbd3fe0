"""The picture of any value that has one."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Set

from .._engine.record import Record
from .._engine.step import Step
from .._values.cards import Card, Cards, CardsLike, cards
from .._values.checks import flag, short_repr
from .._values.errors import BadValue
from .._values.state import State
from .._values.view import View
from .markup import Svg, picture
from .scene import scene_of
from .shapes import CARD_HEIGHT, CARD_STEP, face
from .table import table_svg
from .text import card_names

CARDS_ACROSS = 13


def to_svg(value: Card | CardsLike | View | State | Step, *, piles: bool = False) -> str:
    """A picture, as the text of an SVG file. In a notebook, the text displays itself.

    Args:
        value: A card, or several as `cards` takes them; a view, which shows only what its seat
            may know; or a state or a step, which shows every hand.
        piles: Whether to turn the piles of a state or a step face up.

    Raises:
        BadValue: If the value is none of these, or if `piles` is asked of cards or a view.
    """
    return svg_of(value, piles)


def svg_of(value: object, piles: bool = False) -> Svg:
    if flag(piles, "piles") and not isinstance(value, State | Step):
        raise BadValue(
            f"Only a State or a Step has piles to turn face up, not {short_repr(value)}."
        )
    if isinstance(value, View | State | Step):
        return table_svg(scene_of(value, piles=bool(piles)))
    if isinstance(value, Card):
        return _cards_svg((value,))
    if isinstance(value, Iterable) and not isinstance(value, Mapping | Set | bytes):
        return _cards_svg(cards(value))
    hint = " For a Record, use to_html." if isinstance(value, Record) else ""
    raise BadValue(f"to_svg draws cards, a View, a State or a Step, not {short_repr(value)}.{hint}")


def _cards_svg(hand: Cards) -> Svg:
    row_step, places = CARD_HEIGHT + 2, max(1, len(hand))
    faces = "".join(
        face(1 + at % CARDS_ACROSS * CARD_STEP, 1 + at // CARDS_ACROSS * row_step, card)
        for at, card in enumerate(hand)
    )
    across, down = min(places, CARDS_ACROSS), math.ceil(places / CARDS_ACROSS)
    size = (2 * across * CARD_STEP, 2 * down * row_step)
    return picture(size, card_names(hand), "", f'<g transform="scale(2)">{faces}</g>')
