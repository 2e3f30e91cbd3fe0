"""One cycle of the game, in which every agent acts at once and nobody can hold up the rest."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from .._engine.legal import due, legal_actions
from .._engine.step import Step, step
from .._values.actions import Grab, Race, SeatAction
from .._values.players import Seat
from .._values.state import Phase, State
from .._values.view import moves_needed

IDLE_CYCLES = 3


class Patience:
    """Counts the cycles for which each seat has kept the table waiting.

    The count starts again at each deal and first touch. So a seat that is being moved for gets no
    head start in the scramble: it loses to anyone who grabs in the first `IDLE_CYCLES` cycles.
    """

    def __init__(self) -> None:
        self._stage: tuple[int, Phase] | None = None
        self._waits: Counter[Seat] = Counter()

    def overdue(self, state: State, seat: Seat, move: SeatAction | None) -> list[SeatAction]:
        """Note a seat's move. Once it has waited too long, give those of which it must make one."""
        if self._stage != (state.round, state.phase):
            self._stage, self._waits = (state.round, state.phase), Counter()
        owed = moves_needed(legal_actions(state, seat), state.chosen[seat], state.holders)
        if move in owed or isinstance(move, Grab):
            self._waits[seat] = 0
        elif owed:
            self._waits[seat] += 1
        return owed if self._waits[seat] > IDLE_CYCLES else []


def play_cycle(state: State, moves: Iterable[SeatAction], rng: Random) -> Iterator[Step]:
    """Play the card moves and feints, then all the grabs as a tie, and then the host's moves."""
    grabs, others = {}, []
    for move in moves:
        if isinstance(move, Grab):
            grabs[move.seat] = 0
        else:
            others.append(move)
    rng.shuffle(others)  # at a free pace two may want the last card; favour no seat
    for move in others:
        if move in legal_actions(state, move.seat):
            yield (played := step(state, move))
            state = played.state
    if grabs:  # before the pass, so that a grab is judged on the hands that the agents saw
        yield (played := step(state, Race(grabs)))
        state = played.state
    while action := due(state):
        yield (played := step(state, action))
        state = played.state
