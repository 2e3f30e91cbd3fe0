"""What may happen next: a seat's legal actions, and the host's next one."""

from functools import cache

from .._rules.drawing import has_drawn, may_move, open_sources
from .._rules.grabbing import is_playing, may_grab
from .._rules.passing import all_have_chosen
from .._rules.seats import as_state, seat_at
from .._values.actions import (
    SOURCES,
    Action,
    Choose,
    Deal,
    Discard,
    Draw,
    Eliminate,
    Feint,
    Grab,
    PassTick,
)
from .._values.cards import FULL_PACK
from .._values.passing import Ring
from .._values.players import Seat
from .._values.state import Phase, State

_PASS_TICK = PassTick()
_DUE_BY_PHASE: dict[Phase, Action] = {Phase.READY: Deal(), Phase.ROUND_OVER: Eliminate()}


@cache
class _ActionsOf:
    """Every action of one seat, built once: looking one up is far cheaper than building it."""

    def __init__(self, seat: Seat) -> None:
        self.choose = {card: Choose(seat, card) for card in FULL_PACK}
        self.discard = {card: Discard(seat, card) for card in FULL_PACK}
        self.draw = {source: Draw(seat, source) for source in SOURCES}
        self.feint, self.grab = Feint(seat), Grab(seat)


def legal_actions(state: State, seat: Seat) -> tuple[Action, ...]:
    """The seat's actions that `apply` would accept, each once, and a `Draw` with its source.

    Card moves come first, in hand order and stock before pile; then `Feint`, then `Grab`.
    """
    seat = seat_at(state, seat)
    if not is_playing(state, seat):
        return ()
    own, rules = _ActionsOf(seat), state._table.variant.passing
    legal: list[Action] = []
    if isinstance(rules, Ring):
        legal += map(own.choose.__getitem__, dict.fromkeys(state.hands[seat]))
    elif has_drawn(state, seat):
        legal += map(own.discard.__getitem__, dict.fromkeys(state.hands[seat]))
    elif may_move(state, seat):
        legal += map(own.draw.__getitem__, open_sources(state, rules, seat))
    legal.append(own.feint)
    if may_grab(state, seat):
        legal.append(own.grab)
    return tuple(legal)


def due(state: State) -> Action | None:
    """The host's next action: `Deal`, `PassTick` once all have chosen, `Eliminate`, or `None`."""
    if all_have_chosen(as_state(state)):
        return _PASS_TICK
    return _DUE_BY_PHASE.get(state._contest.phase)
