"""A seat's view. It is built up from what may be seen, never by deleting from the state."""

from __future__ import annotations

from operator import index
from typing import Any

from .._rules.guards import as_state
from .._rules.passing import yet_to_choose
from .._values.players import Seat
from .._values.state import Phase, State
from .._values.view import UnfrozenView, View
from .legal import legal_actions

_ROUND_OVER = Phase.ROUND_OVER  # looking up a member of an enum is slow before Python 3.12


def view(state: State, seat: Seat | None) -> View:
    """What a seat may know of the game (rule 7.1). Seat `None` is a spectator.

    Raises:
        BadValue: If there is no such seat.
    """
    seen: Any = UnfrozenView()
    if seat is None:
        as_state(state)
        seen.seat, seen.hand, seen.choice, seen.legal = None, (), None, ()
    else:
        seen.legal = legal_actions(state, seat)  # which checks the state and the seat
        seen.seat, seen.hand, seen.choice = index(seat), state.hands[seat], state.chosen[seat]

    table, progress = state._table, state._progress
    seen.variant, seen.players, seen.live = table.variant, table.players, table.live
    seen.round, seen.dealer, seen.turn = table.round, table.dealer, state.turn
    seen.phase, seen.holders, seen.feinting = progress.phase, progress.holders, progress.feinting
    seen.tokens_left, seen.outcome, seen.winners = (
        state.tokens_left,
        progress.outcome,
        state.winners,
    )
    seen.waiting_for = yet_to_choose(state)
    seen.hand_sizes = (*map(len, state.hands),)
    seen.stock_size, seen.pile_sizes = len(state.stock), (*map(len, state.piles),)
    seen.shown = state.hands if progress.phase is _ROUND_OVER else None
    seen.__class__ = View
    frozen: View = seen
    return frozen


def view_as_joined(state: State, seat: Seat | None) -> View:
    """A newcomer is a spectator until they join."""
    return view(state, seat if (seat or 0) < len(state.players) else None)
