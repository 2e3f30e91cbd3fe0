"""Variants and states of formats 1 to 3. A record changed only in its variant."""

from collections.abc import Collection, Mapping
from typing import Any, TypeAlias

from ..._values.checks import MAX_TEXT
from ..._values.variant import letters_of
from ..own_code import names_own_goal
from ..spelling import spelt_like

Data: TypeAlias = dict[str, Any]

# These keys were left out when they had these values, or had yet to be thought of.
_VARIANT: Data = {"direction": "left", "rounds": None, "house_rules": []}
_STOCK: Data = {"jokers": 0, "matched": False, "ranks": ""}
_GOALS_OF_1 = ("of a kind",)
_GOALS_OF_2 = (*_GOALS_OF_1, "jokers wild", "twos wild", "one suit", "in sequence")


def variant(data: Data, format: int, goals: Collection[str]) -> Data:
    data = _VARIANT | data
    passing, word = data["passing"], data["word"]
    if isinstance(passing, Mapping) and spelt_like(passing.get("type"), ["stock"]):
        data["passing"] = _STOCK | dict(passing)

    built_in = _GOALS_OF_1 if format == 1 else _GOALS_OF_2
    data["own_goal"] = names_own_goal(data["goal"], goals, built_in)

    # Each code point of the word was a life, even an accent.
    has_a_life_a_letter = data["lives"] is None and data["rounds"] is None
    is_a_word = isinstance(word, str) and len(word) <= MAX_TEXT
    if has_a_life_a_letter and is_a_word and len(letters_of(word)) != len(word):
        data["lives"] = len(word)
    return data


def state(data: Data) -> Data:
    """The order of the reaches was not kept, so each counts as both before and after the others."""
    feinting = data.pop("feinting")
    return data | {"reaches": feinting * 2 if isinstance(feinting, list | tuple) else feinting}
