"""Hypothesis strategies for games, and a check for your own variant. Needs the `testing` extra."""

try:
    import hypothesis as _hypothesis  # noqa: F401
except ImportError as error:
    raise ImportError("pens.testing needs Hypothesis, from pens-game's `testing` extra.") from error

from ._actions import actions
from ._check import check_variant
from ._states import states
from ._variants import variants

__all__ = ["actions", "check_variant", "states", "variants"]
