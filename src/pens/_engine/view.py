"""A seat's view. It is built up from what may be seen, never by deleting from the state."""

from .._rules.passing import yet_to_choose
from .._rules.seats import as_state, seat_at
from .._values.players import Seat
from .._values.state import Phase, State
from .._values.view import View
from .legal import legal_actions


def view(state: State, seat: Seat | None) -> View:
    """What a seat may know of the game (rule 7.1). Seat `None` is a spectator."""
    as_state(state)
    seat = None if seat is None else seat_at(state, seat)
    return View(
        variant=state.variant,
        phase=state.phase,
        round=state.round,
        players=state.players,
        live=state.live,
        dealer=state.dealer,
        turn=state.turn,
        tokens_left=state.tokens_left,
        holders=state.holders,
        feinting=state.feinting,
        outcome=state.outcome,
        winners=state.winners,
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        choice=None if seat is None else state.chosen[seat],
        waiting_for=yet_to_choose(state),
        hand_sizes=tuple(map(len, state.hands)),
        stock_size=len(state.stock),
        pile_sizes=tuple(map(len, state.piles)),
        shown=state.hands if state.phase is Phase.ROUND_OVER else None,
        legal=() if seat is None else legal_actions(state, seat),
    )
