"""The same environment, for libraries that ask the agents one at a time."""

from __future__ import annotations

from collections.abc import Iterable

from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.conversions import parallel_to_aec_wrapper  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from .._values.checks import short_repr
from .._values.errors import BadValue
from .._values.presets import PENS
from .._values.variant import Variant
from ._parallel import MAX_CYCLES, ObservationKind, RenderMode, parallel_env


def env(
    variant: Variant = PENS,
    players: int | Iterable[str] = 4,
    max_cycles: int = MAX_CYCLES,
    render_mode: RenderMode | None = None,
    *,
    observation: ObservationKind = "box",
) -> AECEnv:
    """`parallel_env` as a PettingZoo `AECEnv`, with the same arguments.

    A cycle is played when its last agent has acted, so none sees what the others have just done.

    Raises:
        BadValue: If an argument is out of range, or the variant cannot seat so many.
    """
    at_once = parallel_env(variant, players, max_cycles, render_mode, observation=observation)
    return OrderEnforcingWrapper(_InTurn(at_once))


class _InTurn(parallel_to_aec_wrapper):  # type: ignore[misc]
    def step(self, action: int | None) -> None:
        """Refuse a bad action now: at the end of the cycle, its agent could not take it back."""
        agent = self.agent_selection
        if not (self.terminations[agent] or self.truncations[agent]):
            action = self.env._as_number(agent, action)
        elif action is not None:
            raise BadValue(
                f"{agent} has finished, so its action is None, not {short_repr(action)}."
            )
        super().step(action)
