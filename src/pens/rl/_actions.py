"""Actions as numbers. Trained policies depend on them, so a number never changes its meaning."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._values.actions import Choose, Discard, Draw, Feint, SeatAction
from .._values.cards import FULL_PACK, JOKER
from .._values.checks import whole_number
from .._values.passing import Stock
from .._values.variant import Variant, has_own_pack

Mask: TypeAlias = NDArray[np.int8]

CARDS = sorted(FULL_PACK)

DRAW_STOCK = 52
"""Draw from the stock. The numbers below it choose or discard a card, from 2c, 2d up to As."""
DRAW_PILE = 53
"""Draw from the pile."""
FEINT = 54
"""Reach for a token without touching it."""
GRAB = 55
"""Touch a token."""
WAIT = 56
"""Do nothing for now. It is never masked."""
PLAY_JOKER = 57
"""Part with a joker. Only a variant with jokers, or a house rule's own pack, has this action."""

_CARD_NUMBERS = {card: number for number, card in enumerate(CARDS)} | {JOKER: PLAY_JOKER}


def has_jokers(variant: Variant) -> bool:
    """A house rule may put one in the pack of any round."""
    return has_own_pack(variant) or (
        isinstance(variant.passing, Stock) and variant.passing.jokers > 0
    )


def action_count(variant: Variant) -> int:
    return (PLAY_JOKER if has_jokers(variant) else WAIT) + 1


def as_number(variant: Variant, action: object, name: str = "The action") -> int:
    return whole_number(action, name, 0, action_count(variant) - 1)


def number_of(action: SeatAction) -> int:
    match action:
        case Choose() | Discard():
            return _CARD_NUMBERS[action.card]
        case Draw():
            return DRAW_STOCK if action.source == "stock" else DRAW_PILE
    return FEINT if isinstance(action, Feint) else GRAB


def mask_of(variant: Variant, legal: Iterable[SeatAction]) -> Mask:
    mask = np.zeros(action_count(variant), np.int8)
    mask[[WAIT, *map(number_of, legal)]] = 1
    return mask
