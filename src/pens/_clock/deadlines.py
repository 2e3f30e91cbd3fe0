"""Who keeps the table waiting, and the move that is then made for them (rule 10.7)."""

from .._engine.legal import legal_actions
from .._rules.grabbing import may_grab
from .._values.actions import Choose, Discard, Draw, Grab, SeatAction
from .._values.players import Seat
from .._values.state import State
from .._values.variant import is_set
from .._values.view import owed_moves


def owes_a_move(state: State, seat: Seat) -> bool:
    moves = owed_moves(legal_actions(state, seat), state.chosen[seat])
    return bool(moves) and may_grab(state, seat)


def move_at_the_deadline(state: State, seat: Seat) -> SeatAction:
    hand, first = state.hands[seat], legal_actions(state, seat)[0]
    if is_set(state.variant, hand):
        return Grab(seat)
    if type(first) is Draw:
        return first
    return Choose(seat, hand[-1]) if type(first) is Choose else Discard(seat, hand[-1])
