"""A game with no players, on a clock that jumps from one thing to the next."""

from functools import lru_cache

import attrs

from .._clock.clock import Clock
from .._clock.timing import NEVER, USUAL_TIMING, Timing
from .._engine.step import Step
from .._values.actions import Choose, Deal, Discard, Draw, Eliminate, Redeal
from .._values.errors import PensError
from .._values.goal import OF_A_KIND
from .._values.players import Seat
from .._values.state import State
from ._timed_game import TimedGame

# A round is called off after so many card moves. Collectors need under a tenth of them.
MOST_CARD_MOVES = 3000
CARD_MOVES_PER_SEAT = 200
MAX_STALLS_IN_A_ROW = 100

_CARD_MOVES = frozenset({Choose, Draw, Discard})


class SimulatedGame(TimedGame):
    """Seat the bots, and call `do_next` until there are winners.

    A round that stalls is dealt again. It is measured in card moves and not in time, so that a bot
    cannot get a new deal by waiting.
    """

    def __init__(
        self, state: State, timing: Timing = USUAL_TIMING, manual_seat: Seat | None = None
    ) -> None:
        super().__init__(Clock(state, _with_no_longest_round(timing), state.live), manual_seat)
        self._card_moves_left = self._stalls_in_a_row = 0

    def stall(self) -> Step | None:
        self._count_a_stall(_why_it_stalls(self.clock.state))
        return self.observe(self.clock.play(Redeal()))

    def observe(self, played: Step | None) -> Step | None:
        if played is None:
            return None
        self.bots.observe(played, self.clock.time)
        kind = type(played.action)
        if kind in _CARD_MOVES:
            self._card_moves_left -= 1
            # A scramble that has a limit goes on, or its loser could escape by moving cards.
            self.has_stalled = self._card_moves_left < 0 and self.clock.limit_at == NEVER
        elif kind is Deal or kind is Redeal:
            self._card_moves_left = MOST_CARD_MOVES + CARD_MOVES_PER_SEAT * len(played.state.live)
            self.has_stalled = False
        elif kind is Eliminate:
            if played.state.variant.rounds or played.state.players != played.before.players:
                self._stalls_in_a_row = 0
            else:
                self._count_a_stall("rounds in a row have cost nobody a life.")
        return played

    def _count_a_stall(self, why: str) -> None:
        self._stalls_in_a_row += 1
        if self._stalls_in_a_row >= MAX_STALLS_IN_A_ROW:
            raise PensError(f"This table cannot finish: {MAX_STALLS_IN_A_ROW} {why}")


@lru_cache(maxsize=64)
def _with_no_longest_round(timing: Timing) -> Timing:
    return attrs.evolve(timing, longest_round=None)


def _why_it_stalls(state: State) -> str:
    if state.variant.goal == OF_A_KIND:
        return "deals in a row have stalled."
    return (
        "deals in a row have stalled. Each bot keeps the cards that bring it nearer the goal "
        f"{state.variant.goal.name!r}, so if all need the same few cards, none ever gets them all."
    )
