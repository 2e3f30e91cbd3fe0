"""The two kinds of pack, in their order before the shuffle."""

from functools import lru_cache
from itertools import cycle, islice
from math import ceil

from .cards import FULL_PACK, RANKS, SUITS, Card, Cards


@lru_cache(maxsize=64)
def matched_pack(ranks: str, hand_size: int, seats: int) -> Cards:
    """One set for each seat: first of `ranks`, then of the rest from the ace down (rule 2.1)."""
    order = dict.fromkeys(ranks + RANKS)
    return tuple(
        Card(rank, suit)
        for rank in islice(cycle(order), seats)
        for suit in islice(cycle(SUITS), hand_size)
    )


def packs_for_a_set(hand_size: int) -> int:
    return ceil(hand_size / len(SUITS))


def packs_for_a_stock(hand_size: int, seats: int) -> int:
    return seats * hand_size // len(FULL_PACK) + 1


def fewest_packs(hand_size: int, seats: int) -> int:
    """The fewest that hold a set and leave a stock (rule 2.2)."""
    return max(packs_for_a_set(hand_size), packs_for_a_stock(hand_size, seats))


def full_packs(count: int | None, hand_size: int, seats: int) -> Cards:
    return FULL_PACK * (count or fewest_packs(hand_size, seats))
