"""Any variant as a Gymnasium or PettingZoo environment. Needs the `rl` extra."""

try:
    import pettingzoo as _pettingzoo  # type: ignore[import-untyped]  # noqa: F401
except ImportError as error:
    raise ImportError("pens.rl needs PettingZoo, from pens-game's `rl` extra.") from error

from ._in_turn import env
from ._parallel import parallel_env
from ._policy import Policy
from ._single import single_env
from ._spaces import DRAW_PILE, DRAW_STOCK, FEINT, GRAB, PLAY_JOKER, WAIT

__all__ = [
    "DRAW_PILE",
    "DRAW_STOCK",
    "FEINT",
    "GRAB",
    "PLAY_JOKER",
    "WAIT",
    "Policy",
    "env",
    "parallel_env",
    "single_env",
]
