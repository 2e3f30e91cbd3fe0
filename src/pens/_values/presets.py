"""The games of the family, by settings alone."""

from collections.abc import Mapping
from types import MappingProxyType

from .passing import Stock
from .variant import Variant

PENS = Variant()
"""Pens: all pass at once, and one loss puts a player out."""

SPOONS = Variant(name="Spoons", passing=Stock(), claim="anyone", word="SPOONS", token="spoon")
"""Spoons: draw and discard in turn, and spell S-P-O-O-N-S to go out."""

_PIG = Variant(name="Pig", word="PIG", token="token")

PRESETS: Mapping[str, Variant] = MappingProxyType(
    {
        "pens": PENS,
        "spoons": SPOONS,
        "pig": _PIG,
        "donkey": Variant(
            name="Donkey", word="DONKEY", ending="first_out", next_dealer="loser", token="counter"
        ),
        "tongue": Variant(name="Tongue", ending="last_two", token="token"),
        "quick-spoons": Variant(
            name="Quick Spoons",
            passing=Stock(starts="dealer", draws="first", pace="free", when_empty="reshuffle"),
            word="SPOON",
            token="spoon",
        ),
        "short-pig": _PIG.replace(name="Short Pig", rounds=5),
    }
)
"""The family by name: `pens`, `spoons`, `pig`, `donkey`, `tongue`, `quick-spoons` and
`short-pig`."""
