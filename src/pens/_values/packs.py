"""The packs, in their order before the shuffle."""

from functools import lru_cache
from itertools import cycle, islice
from math import ceil

from .cards import FULL_PACK, JOKER, RANKS, SUITS, Card, Cards
from .passing import Ring, Stock


@lru_cache(maxsize=64)
def pack_of(passing: Ring | Stock, hand_size: int, seats: int) -> Cards:
    """The pack for so many live seats (rules 2.1, 2.2, 2.8, 2.9 and 2.11)."""
    if isinstance(passing, Ring):
        return _one_set_each(passing.ranks, hand_size, seats)
    jokers = (JOKER,) * passing.jokers
    if passing.matched:
        return _one_set_each(passing.ranks, hand_size, seats) + jokers
    packs = passing.packs or fewest_packs(hand_size, seats, passing.ranks)
    return one_pack(passing.ranks) * packs + jokers


def one_pack(ranks: str) -> Cards:
    """The usual pack, in its usual order, less any ranks that are not named (rule 2.11)."""
    return tuple(card for card in FULL_PACK if card.rank in ranks) if ranks else FULL_PACK


def is_matched(passing: Ring | Stock) -> bool:
    """Whether the pack has one set for each live seat, and so shrinks with the table."""
    return isinstance(passing, Ring) or passing.matched


def _one_set_each(first_ranks: str, hand_size: int, seats: int) -> Cards:
    order = dict.fromkeys(first_ranks + RANKS)
    return tuple(
        Card(rank, suit)
        for rank in islice(cycle(order), seats)
        for suit in islice(cycle(SUITS), hand_size)
    )


def packs_for_a_set(hand_size: int) -> int:
    return ceil(hand_size / len(SUITS))


def packs_for_a_stock(hand_size: int, seats: int, ranks: str = "") -> int:
    return seats * hand_size // len(one_pack(ranks)) + 1


def fewest_packs(hand_size: int, seats: int, ranks: str = "") -> int:
    """The fewest that hold a set and leave a stock, with no help from jokers (rule 2.2)."""
    return max(packs_for_a_set(hand_size), packs_for_a_stock(hand_size, seats, ranks))


def has_enough_packs(passing: Ring | Stock, hand_size: int, seats: int) -> bool:
    """Whether a variant that fixes its `packs` can deal to so many and leave a stock."""
    fixed = passing.packs if isinstance(passing, Stock) else None
    return fixed is None or fixed >= packs_for_a_stock(hand_size, seats, passing.ranks)
