"""A game on a simulated clock, which jumps from one waking to the next and makes no pauses."""

import math
from collections.abc import Callable, Iterator

from .._engine.legal import due
from .._engine.step import Step, step
from .._values.actions import Action, Redeal
from .._values.errors import PensError
from .._values.goal import OF_A_KIND
from .._values.state import State, Table
from ._bot_clock import BotClock

# A round is called off once bots have been woken this often. Collectors need under a tenth of it.
MOST_WAKINGS = 3000
WAKINGS_PER_SEAT = 200
MAX_STALLS_IN_A_ROW = 100


def wakings(
    clock: BotClock, stops_at_stall: Callable[[], object] = lambda: False
) -> Iterator[Step | None]:
    """Play on to the end of the game, yielding each step, and `None` when a bot does nothing.

    Between two items the caller may play a move of its own, by `play_now`. A round that stalls
    is dealt again, unless `stops_at_stall()` says to leave it to the caller.
    """
    stalls = 0
    while not clock.state.winners:
        table = clock.state._table  # to know the round by identity saves 2% of a game
        wakings_left = MOST_WAKINGS + WAKINGS_PER_SEAT * len(table.live)
        while (state := clock.state)._table is table or _is_same_round(state, table):
            action = due(state)
            if action is None:
                wakings_left -= 1
                if wakings_left >= 0 and clock.wakes_at() < math.inf:
                    action = clock.act()
                elif stops_at_stall():
                    return
                elif (stalls := stalls + 1) < MAX_STALLS_IN_A_ROW:
                    action = Redeal()
                else:
                    raise PensError(_why_it_cannot_finish(state))
            elif state.outcome:
                stalls = 0
            yield None if action is None else play_now(clock, action)


def _is_same_round(state: State, table: Table) -> bool:
    return state.round == table.round and not state.winners


def play_now(clock: BotClock, action: Action) -> Step:
    played = step(clock.state, action)
    clock.observe(played, clock.now)
    return played


def _why_it_cannot_finish(state: State) -> str:
    stalled = f"This table cannot finish: {MAX_STALLS_IN_A_ROW} deals in a row have stalled."
    if state.variant.goal == OF_A_KIND:
        return stalled
    return (
        f"{stalled} Each bot keeps the cards that bring it nearer the goal "
        f"{state.variant.goal.name!r}, so if all need the same few cards, none ever gets them all."
    )
