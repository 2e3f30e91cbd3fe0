"""From an action to its rule."""

from __future__ import annotations

from typing import Never

from .._rules.dealing import deal_stack, redeal
from .._rules.drawing import discard_card, draw_card
from .._rules.grabbing import feint, grab, race
from .._rules.guards import as_state, seat_at
from .._rules.joining import add_player
from .._rules.passing import choose_card, pass_cards
from .._rules.scoring import eliminate, forfeit, penalize
from .._values.actions import (
    Action,
    AddPlayer,
    AnyAction,
    Choose,
    Deal,
    Discard,
    Draw,
    Eliminate,
    Feint,
    Forfeit,
    Grab,
    PassTick,
    Penalize,
    Race,
    Redeal,
)
from .._values.checks import integer, short_repr
from .._values.errors import BadValue, IllegalAction, Refusal
from .._values.state import State


def apply(state: State, action: Action, *, round: int | None = None) -> State:
    """Play an action. If `round` is given and is not the state's, it is stale (rule 1.5).

    Raises:
        IllegalAction: If the rules refuse the action.
        BadValue: If it is not an action, or names a seat that is not at the table.
    """
    if round is not None:
        require_round(as_state(state), round)
    move: AnyAction = action  # type: ignore[assignment]
    # Nearly every move is one of the first four, and asking so takes half the time of a `match`.
    if type(move) is Choose:
        return choose_card(state, seat_at(state, move.seat), move.card)
    if type(move) is Draw:
        return draw_card(state, seat_at(state, move.seat), move.source)
    if type(move) is Discard:
        return discard_card(state, seat_at(state, move.seat), move.card)
    if type(move) is PassTick:
        return pass_cards(as_state(state), move.cards)
    as_state(state)
    match move:
        case Feint():
            return feint(state, move.seat)
        case Grab():
            return grab(state, move.seat)
        case Deal():
            return deal_stack(state, move)
        case Eliminate():
            return eliminate(state)
        case Race():
            return race(state, move.times)
        case Redeal():
            return redeal(state)
        case Forfeit():
            return forfeit(state, move.seat)
        case AddPlayer():
            return add_player(state, move.name)
        case Penalize():
            return penalize(state, move.seat)
        case _:
            raise _not_an_action(move)


def _not_an_action(action: Never) -> BadValue:
    """Its type makes mypy fail until `apply` handles every action."""
    return BadValue(f"{short_repr(action)} is not an action, such as Grab(0).")


def require_round(state: State, round: int) -> None:
    if integer(round) is None:
        raise BadValue(f"The round must be a whole number, not {short_repr(round)}.")
    if round != state.round:
        raise IllegalAction(
            Refusal.STALE_ROUND,
            f"That move was meant for another round; this is round {state.round}.",
        )
