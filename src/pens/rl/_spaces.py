"""Actions as numbers, and views and states as arrays.

Trained policies depend on them, so a number never changes its meaning. An observation is given only
a view, so it can hold no secret.
"""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._engine.view import view
from .._rules.dealing import pack_in_play
from .._values.actions import Choose, Discard, Draw, Feint, SeatAction
from .._values.cards import FULL_PACK, JOKER, MAX_CARDS, Card
from .._values.checks import whole_number
from .._values.passing import Stock
from .._values.players import Seat
from .._values.seating import direction_in
from .._values.state import State
from .._values.variant import Variant, has_own_pack
from .._values.view import View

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

Features: TypeAlias = NDArray[np.float32]

_PLACES = {card: place for place, card in enumerate([*CARDS, JOKER])}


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


def features_of(seen: View) -> Features:
    """The hand, then each seat from the viewer's own onward, the way that the cards go."""
    *features, jokers = _counts(seen.hand)
    own, seats = seen.seat or 0, len(seen.players)
    stride = -1 if _goes_right(seen) else 1
    for offset in range(seats):
        features += _seat_features(seen, (own + stride * offset) % seats)
    features += [seen.stock_size, seen.tokens_left]
    if has_jokers(seen.variant):
        features.append(jokers)
    return np.array(features + _rounds_to_come(seen), np.float32)


def state_features(state: State) -> Features:
    """Where every card lies, and all that is public, in seat order."""
    public, features = view(state, None), []
    for seat, choice in enumerate(state.chosen):
        features += _counts(state.hands[seat]) + _counts([choice] if choice else [])
        features += _counts(state.piles[seat]) + _seat_features(public, seat)
        features.append(seat == state.dealer)
    features += [*_counts(state.stock), state.tokens_left, _goes_right(public)]
    return np.array(features + _rounds_to_come(public), np.float32)


def box_for(features: Features, opening: State) -> spaces.Box:
    """A space for such arrays. No number outgrows the largest pack, the lives and the rounds."""
    lives, rounds = opening.players[0].lives_left, opening.variant.rounds or 0
    cards = MAX_CARDS if has_own_pack(opening.variant) else len(pack_in_play(opening))
    return spaces.Box(0, max(cards, lives, rounds), features.shape, np.float32)


def _counts(cards: Iterable[Card]) -> list[int]:
    counts = [0] * len(_PLACES)
    for card in cards:
        counts[_PLACES[card]] += 1
    return counts


def _seat_features(seen: View, seat: Seat) -> list[int]:
    is_live = seat in seen.live
    return [
        is_live,
        seen.players[seat].lives_left,
        seen.hand_sizes[seat],
        seen.pile_sizes[seat],
        seat == seen.turn,
        is_live and bool(seen.waiting_for) and seat not in seen.waiting_for,
        seat in seen.feinting,
        seat in seen.holders,
    ]


def _rounds_to_come(seen: View) -> list[int]:
    """Only a game of a fixed length has this feature, so that older policies still fit."""
    rounds = seen.variant.rounds
    return [max(rounds - seen.round, 0)] if rounds else []


def _goes_right(seen: View) -> bool:
    return direction_in(seen.variant, seen.round) == "right"
