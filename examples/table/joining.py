"""When a newcomer can join a game that is under way."""

from seating import MAX_SEATS

import pens


def has_room(state: pens.State) -> bool:
    try:
        pens.new_game(len(state.live) + 1, state.variant, seed=0)
    except pens.BadValue:  # house rules with too few packs
        return False
    return len(state.players) < MAX_SEATS


def next_chance(state: pens.State) -> str:
    """The next "deal", the next "game", or the next "deal or game" if that hangs on who loses."""
    endings = possible_endings(state)
    if not has_room(state) or all(endings):
        return "game"
    return "deal or game" if any(endings) else "deal"


def possible_endings(state: pens.State) -> list[bool]:
    """For each way in which this round may go, whether the game is then over."""
    if state.phase == "ready":
        return [False]
    if state.phase == "round_over":
        return [bool(pens.eliminate(state).winners)]
    if state.variant.rounds and state.round >= state.variant.rounds:
        return [True]
    return [
        state.players[seat].lives_left == 1 and bool(pens.forfeit(state, seat).winners)
        for seat in state.live
    ]
