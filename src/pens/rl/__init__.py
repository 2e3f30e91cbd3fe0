"""Any variant as a PettingZoo environment, for reinforcement learning. Needs the `rl` extra."""

try:
    import pettingzoo as _pettingzoo  # type: ignore[import-untyped]  # noqa: F401
except ImportError as error:
    raise ImportError("pens.rl needs PettingZoo, from pens-game's `rl` extra.") from error

from ._in_turn import env
from ._parallel import parallel_env

__all__ = ["env", "parallel_env"]
