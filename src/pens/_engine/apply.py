"""From an action to its rule."""

from .._rules.dealing import deal, redeal
from .._rules.drawing import discard, draw
from .._rules.grabbing import feint, grab, race
from .._rules.passing import choose, pass_tick
from .._rules.scoring import eliminate, forfeit
from .._rules.seats import as_state
from .._values.actions import (
    Action,
    Choose,
    Deal,
    Discard,
    Draw,
    Eliminate,
    Feint,
    Forfeit,
    Grab,
    PassTick,
    Race,
    Redeal,
)
from .._values.checks import integer, shown
from .._values.errors import BadValue, IllegalAction, Refusal
from .._values.state import State


def apply(state: State, action: Action, *, round: int | None = None) -> State:
    """Play an action. If `round` is given and is not the state's, it is stale (rule 1.5)."""
    if round is not None:
        _require_round(as_state(state), round)
    match action:
        case Choose():
            return choose(state, action.seat, action.card)
        case Draw():
            return draw(state, action.seat, action.source)
        case Discard():
            return discard(state, action.seat, action.card)
        case PassTick():
            return pass_tick(state, action.cards or None)
        case Feint():
            return feint(state, action.seat)
        case Grab():
            return grab(state, action.seat)
        case Race():
            return race(state, action.times)
        case Deal():
            return deal(state, hands=action.hands, stock=action.stock)
        case Redeal():
            return redeal(state)
        case Eliminate():
            return eliminate(state)
        case Forfeit():
            return forfeit(state, action.seat)
    raise BadValue(f"{shown(action)} is not an action, such as Grab(0).")


def _require_round(state: State, round: int) -> None:
    if integer(round) is None:
        raise BadValue(f"The round must be a whole number, not {shown(round)}.")
    if round != state.round:
        raise IllegalAction(
            Refusal.STALE_ROUND,
            f"That move was meant for another round; this is round {state.round}.",
        )
