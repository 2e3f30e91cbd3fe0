"""One cycle of the game, in which every agent acts at once and nobody can hold up the rest."""

from collections.abc import Iterable, Iterator
from random import Random

from .._engine.legal import due, legal_actions
from .._engine.step import Step, step
from .._values.actions import Grab, Race, SeatAction
from .._values.state import State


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
