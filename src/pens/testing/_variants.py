"""Drawing variants."""

from __future__ import annotations

from typing import get_args

from hypothesis import strategies as st

from .._values.cards import MAX_JOKERS, RANKS
from .._values.checks import whole_number
from .._values.goal import GOALS, IN_SEQUENCE, JOKERS_WILD, ONE_SUIT, Goal
from .._values.packs import fewest_packs, is_matched
from .._values.passing import Ring, Stock
from .._values.variant import KNOBS, Direction, Variant

MOST_PLAYERS = 6


def as_format(format: int) -> int:
    return whole_number(format, "format", 1, 2)


def variants(*, format: int = 1) -> st.SearchStrategy[Variant]:
    """Variants with their knobs varied. Each can seat from two to six players.

    Only with `format=2` do they vary in `direction`, `jokers`, `matched` and the `goal`.

    Raises:
        BadValue: If `format` is not 1 or 2.
    """
    of_format_1 = st.integers(2, 8).flatmap(_with_hand_size)
    return of_format_1 if as_format(format) == 1 else of_format_1.flatmap(_with_later_knobs)


def _with_hand_size(size: int) -> st.SearchStrategy[Variant]:
    fewest = fewest_packs(size, MOST_PLAYERS)
    ranks = st.lists(st.sampled_from(RANKS), unique=True, max_size=4).map("".join)
    packs = st.none() | st.integers(fewest, fewest + 1)
    stocks = st.builds(Stock, packs=packs, **_options("starts", "draws", "pace", "when_empty"))
    return st.builds(
        Variant,
        passing=st.builds(Ring, ranks) | stocks,
        hand_size=st.just(size),
        word=st.sampled_from(["", "OX", "PIG"]),
        lives=st.none() | st.integers(1, 3),
        **_options("claim", "ending", "next_dealer"),
    )


def _options(*knobs: str) -> dict[str, st.SearchStrategy[str]]:
    """Hypothesis could infer these, but would draw them in an order that changes between runs."""
    return {knob: st.sampled_from(get_args(KNOBS[knob])) for knob in knobs}


@st.composite
def _with_later_knobs(draw: st.DrawFn, variant: Variant) -> Variant:
    if isinstance(variant.passing, Stock):
        jokers = draw(st.sampled_from([0, 1, 2]) | st.integers(0, MAX_JOKERS))
        variant = variant.replace(jokers=jokers)
        if jokers and draw(st.booleans()):
            variant = variant.replace(matched=True, packs=None)
    return variant.replace(
        direction=draw(st.sampled_from(get_args(Direction))),
        goal=draw(st.sampled_from([goal for goal in GOALS.values() if _suits(goal, variant)])),
    )


def _suits(goal: Goal, variant: Variant) -> bool:
    """Whether the pack surely holds a set. Building the variant to see could take a second."""
    passing = variant.passing
    if goal == JOKERS_WILD:
        return isinstance(passing, Stock) and passing.jokers > 0
    if goal in (ONE_SUIT, IN_SEQUENCE) and is_matched(passing):
        has_aces_and_kings = isinstance(passing, Stock) or not passing.ranks
        return variant.hand_size == 2 and has_aces_and_kings
    return True
