"""Hypothesis strategies for games, and a check for your own variant. Needs the `testing` extra.

The strategies keep to what release 1.0 had, so that an older test never meets a joker. Pass
`format=2` to draw directions, jokers, the other `GOALS`, newcomers, penalties and stacked piles,
or `format=3` to add `rounds`, packs of fewer ranks and an opener who deals.
"""

try:
    import hypothesis as _hypothesis  # noqa: F401
except ImportError as error:
    raise ImportError("pens.testing needs Hypothesis, from pens-game's `testing` extra.") from error

from ._actions import actions
from ._check import check_variant
from ._states import states
from ._variants import variants

__all__ = ["actions", "check_variant", "states", "variants"]
