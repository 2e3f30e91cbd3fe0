"""Views and states as arrays. An observation is given only a view, so it can hold no secret."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._engine.view import view
from .._rules.dealing import pack_in_play
from .._values.cards import JOKER, MAX_CARDS, Card
from .._values.players import Seat
from .._values.seating import direction_in
from .._values.state import State
from .._values.variant import has_own_pack
from .._values.view import View
from ._actions import CARDS, has_jokers

Features: TypeAlias = NDArray[np.float32]

_PLACES = {card: place for place, card in enumerate([*CARDS, JOKER])}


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
