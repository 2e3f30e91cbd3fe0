"""Counting a round's passes, of which too many bring it to its limit (rule 10.10)."""

from .._engine.step import Step
from .._values.actions import Discard
from .._values.players import Seat


class Passes:
    """Each seat's discards, or the pass-ticks, since the deal."""

    def __init__(self, most: int | None) -> None:
        self._most = most
        self.by_seat: dict[Seat, int] = {}

    def count(self, played: Step) -> bool:
        """Take a `Discard` or a `PassTick`, and say whether the round reaches its limit at it."""
        action, state, counts = played.action, played.state, self.by_seat
        for seat in (action.seat,) if type(action) is Discard else state.live:
            counts[seat] = counts.get(seat, 0) + 1
        if self._most is None or (counts[seat] < self._most and not state.holders):
            return False  # as at nearly every pass
        return all(counts.get(s, 0) >= self._most for s in state.live if s not in state.holders)
