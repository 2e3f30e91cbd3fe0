"""Drawing variants."""

from __future__ import annotations

from typing import Any, Literal, get_args, get_origin

import attrs
from hypothesis import strategies as st

from .._values.cards import MAX_JOKERS, RANKS
from .._values.errors import BadValue
from .._values.goal import GOALS, Goal
from .._values.packs import fewest_packs
from .._values.passing import Ring, Stock
from .._values.variant import MAX_ROUNDS, Variant

MOST_PLAYERS = 6


def variants() -> st.SearchStrategy[Variant]:
    """Variants with all their knobs varied, and built-in goals. Each seats two to six players."""
    return _variants()


@st.composite
def _variants(draw: st.DrawFn) -> Variant:
    size = draw(st.integers(2, 8))
    variant = Variant(
        passing=draw(st.builds(Ring, _ranks()) | _stocks(size)),
        hand_size=size,
        word=draw(st.sampled_from(["", "OX", "PIG"])),
        lives=draw(st.none() | st.integers(1, 3)),
        **draw(_options(Variant)),
    )
    if draw(st.booleans()):
        rounds = draw(st.integers(1, 3) | st.sampled_from([1, 2, 5, MAX_ROUNDS]))
        variant = variant.replace(rounds=rounds, ending="last_one")
    goals = [goal for goal in GOALS.values() if _suits(goal, variant)]
    return variant.replace(goal=draw(st.sampled_from(goals)))


@st.composite
def _stocks(draw: st.DrawFn, size: int) -> Stock:
    knobs = draw(_options(Stock))
    knobs["jokers"] = draw(st.sampled_from([0, 1, 2]) | st.integers(0, MAX_JOKERS))
    if knobs["jokers"] and draw(st.booleans()):
        return Stock(matched=True, ranks=draw(_ranks()), **knobs)
    if draw(st.booleans()):
        knobs["ranks"] = draw(_ranks(2, len(RANKS)))
    fewest = fewest_packs(size, MOST_PLAYERS, knobs.get("ranks", ""))
    return Stock(packs=draw(st.none() | st.integers(fewest, fewest + 1)), **knobs)


def _ranks(fewest: int = 0, most: int = 4) -> st.SearchStrategy[str]:
    return st.lists(st.sampled_from(RANKS), unique=True, min_size=fewest, max_size=most).map(
        "".join
    )


def _options(kind: Any) -> st.SearchStrategy[dict[str, Any]]:
    """A word for each knob that is a choice of words, so a new one needs no line here."""
    return st.fixed_dictionaries(
        {
            knob.name: st.sampled_from(get_args(knob.type))
            for knob in attrs.fields(kind)
            if get_origin(knob.type) is Literal
        }
    )


def _suits(goal: Goal, variant: Variant) -> bool:
    """Whether the pack holds a set."""
    try:
        variant.replace(goal=goal)
    except BadValue:
        return False
    return True
