"""From an action's number to the move that is played, so that no learner can freeze a table."""

from collections.abc import Sequence
from random import Random

from .._values.actions import Grab, SeatAction
from .._values.state import Phase, State
from .._values.view import View
from ._actions import WAIT, number_of

MOST_WAITS = 3


class Patience:
    """Counts how often one seat has kept the table waiting, since the deal or the first touch."""

    def __init__(self) -> None:
        self._stage: tuple[int, Phase] | None = None
        self._waits = 0

    def move_for(
        self,
        number: int,
        game: State | View,
        offered: Sequence[SeatAction],
        owed: Sequence[SeatAction],
        rng: Random,
    ) -> tuple[SeatAction | None, dict[str, bool]]:
        """The move, if any, and its info. Once the seat has waited too long, it is one `owed`."""
        if self._stage != (game.round, game.phase):
            self._stage, self._waits = (game.round, game.phase), 0
        move = next((move for move in offered if number_of(move) == number), None)
        if move in owed or type(move) is Grab:
            self._waits = 0
        elif owed:
            self._waits += 1
        is_overdue = bool(owed) and self._waits > MOST_WAITS
        info = {"masked": move is None and number != WAIT, "overdue": is_overdue}
        return rng.choice(owed) if is_overdue else move, info
